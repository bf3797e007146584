"""The pages that no other test runs, and what holds for all of them."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import cardgen
from cardgen import limits
from tests.loader.workbook_files import xlsx
from tests.manual import DOCS, blocks, page
from tests.support import run, solid, write
from tests.text.fonts import make_font

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_clean(files):
    assert cardgen.check(write(Path(), files)).diagnostics == ()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page(path), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", page(target), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_the_readme_names_every_page_and_ci_runs_its_test_command():
    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in page(README)] == []
    [command] = [line for text in blocks(README, "sh") for line in text.splitlines() if "pytest" in line]
    assert command in page(ROOT / ".ci/run")


def test_the_readme_deck_builds_and_its_rule_breaks_as_shown():
    [deck] = blocks(README, "yaml")
    assert_clean({"deck.yaml": deck})
    write(Path(), {"deck.yaml": deck.replace("count: 4", "count: 5")})
    [shown] = blocks(README, "console")
    assert set(shown.splitlines()[1:]) <= set(run("check").output.splitlines())


def test_the_inferred_note_reads_as_shown():
    write(Path(), {"bugs.csv": blocks("inputs.md", "csv")[0]})
    command, *shown = blocks("inputs.md", "console")[0].splitlines()
    assert set(shown) <= set(run(*command.split()[2:]).output.splitlines())


def test_the_question_reads_as_shown():
    write(Path(), {"bugs.csv": blocks("inputs.md#questions", "csv")[0]})
    for step in blocks("inputs.md#questions", "console")[0].split("$ cardgen ")[1:]:
        command, *shown = step.splitlines()
        assert set(shown) <= set(run(*command.split()).output.splitlines())


def test_the_readmes_three_inputs_build():
    sheets = cardgen.build(write(Path("theirs"), {"deck.yaml": "cards: [{title: A, count: 6}]"})).files[0]
    files = {"spells.xlsx": xlsx([["Card", "Effect"], ["A", "B"]]), "scans/a.png": solid("teal", (750, 1050))}
    write(Path(), {**files, "theirs.pdf": sheets.read_bytes()})
    commands = [shlex.split(line, comments=True)[1:] for line in blocks(README, "sh")[0].splitlines()]
    summaries = [run(*command).stdout.split(" on ")[0] for command in commands]
    assert summaries == ["spells: 1 card", "scans: 1 card", "theirs: 6 cards"]


def test_the_api_example_runs(capsys):
    exec(blocks("api.md", "python")[0], {})
    assert capsys.readouterr().out.endswith("bumbling-bees-cards.pdf: 6 sheets\n")


def test_the_template_examples_are_clean():
    art = dict.fromkeys(
        ["art/lighthouse.jpg", "art/fireball.png", "art/logo one.png"], solid("teal", (900, 900))
    )
    assert_clean({"deck.yaml": blocks("pictures.md", "yaml")[0], **art})
    assert_clean({"deck.yaml": blocks("deck-file.md", "yaml")[-1]})
    shutil.copy(ROOT / "tests/render/inkscape/card.svg", "card.svg")
    assert_clean(
        {
            "deck.yaml": blocks("templates.md#templates-from-inkscape", "yaml")[0],
            "art/fireball.png": solid("teal", (900, 600)),
        }
    )
    card = "template: t.svg\ncards: [{title: A, text: B, color: teal, art: art/fireball.png}]"
    assert_clean({"deck.yaml": card, "t.svg": blocks("templates.md", "xml")[0]})


def test_the_fonts_example_is_clean():
    names = ["Cinzel.ttf", "Lora/Lora.ttf", "NotoSansJP.otf", "NotoColorEmoji.ttf"]
    fonts = {f"fonts/{name}": make_font(Path(name).stem) for name in names}
    assert_clean({"deck.yaml": blocks("fonts.md", "yaml")[0] + "cards: [{title: A}]", **fonts})


def test_a_problem_reads_as_shown():
    write(Path(), {"deck.yaml": "name: Duel\ncards:\n  - title: Fireball\n    text: Pay {cion}."})
    assert run("check").stderr == blocks("commands.md", "text")[0]


def test_the_reprint_example_reads_as_shown():
    deck = "cards: [{title: Fire, text: %s, count: 3}, {title: Ice, count: %d}, %s]"
    built = cardgen.build(write(Path("my-game"), {"deck.yaml": deck % ("Burn.", 2, "")}))
    shutil.copy(built.files[0], "last-week-cards.pdf")
    write(Path("my-game"), {"deck.yaml": deck % ("Burn twice.", 3, "{title: Wind}")})
    for step in blocks("reprints.md", "console")[0].split("$ cardgen ")[1:]:
        command, _, shown = step.partition("\n")
        assert run(*shlex.split(command)).stdout.startswith(shown.strip())
    assert Path("output/my-game/my-game-patch.pdf").is_file()


def test_the_limits_are_stated_as_they_are():
    rows = re.findall(r"^\| .* \| ([\d,]+)( MB)? \|$", page("limits.md"), re.MULTILINE)
    stated = [int(number.replace(",", "")) * (limits.MB if unit else 1) for number, unit in rows]
    assert stated == [value for name, value in vars(limits).items() if name.isupper() and name != "MB"]


def test_the_readmes_windows_commands_suit_powershell_5_and_ci_runs_them():
    start, tests = blocks(README, "powershell")[0].splitlines()
    assert "&&" not in start + tests
    assert start in page(ROOT / ".github/workflows/ci.yml")


@pytest.mark.parametrize(
    "workflow", [".github/workflows/ci.yml", ".github/workflows/app.yml", "cardgen/starter/workflow.yml"]
)
def test_the_workflows_use_no_retired_action(workflow):
    oldest = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "download-artifact": 7}
    used = re.findall(r"uses: actions/(\S+)@v(\d+)", page(ROOT / workflow))
    assert used and all(int(version) >= oldest[name] for name, version in used)
