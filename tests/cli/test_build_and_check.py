import json
import subprocess
import sys
from pathlib import Path

import pytest

import cardgen
from tests.support import run, write

DECK = """
    name: Duel
    cards:
      - title: Fire
        count: 7
        mood: hot
    rules:
      Eight cards: {exactly: 8}
      Some fire: {cards: {title: Fire}, at_least: 2}
"""
SOUND = DECK.replace("count: 7", "count: 8")


@pytest.fixture(autouse=True)
def in_a_deck(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "duel", {"deck.yaml": DECK}))


def test_check_prints_a_line_per_rule_and_every_problem():
    result = run("check")
    assert result.exit_code == 1
    assert [line[:19] for line in result.stdout.splitlines()[1:3]] == [
        "  FAIL  Eight cards",
        "  ok    Some fire (",
    ]
    assert result.stdout.endswith("1 of 2 rules passed, 1 error, 1 warning.\n")
    assert "deck.yaml:7:3: error[rule-broken]" in result.stderr
    assert "deck.yaml:5:11: warning[unused-field]" in result.stderr
    assert "    5 |     mood: hot\n      |           ^\n  hint: " in result.stderr
    assert not Path("output").exists()


def test_check_as_json_and_as_annotations():
    [report] = json.loads(run("check", "--format", "json").stdout)
    assert [(rule["rule"], rule["ok"], rule["line"]) for rule in report["rules"]] == [
        ("Eight cards", False, 7),
        ("Some fire", True, 8),
    ]
    assert [item["code"] for item in report["diagnostics"]] == ["rule-broken", "unused-field"]
    result = run("check", "--format", "github")
    assert (
        result.exit_code == 1 and "::error file=deck.yaml,line=7,col=3,title=rule-broken::" in result.stdout
    )


def test_a_broken_rule_stops_the_build_and_offers_force():
    result = run("build")
    assert result.exit_code == 1 and "add --force" in result.stderr and not Path("output").exists()
    assert run("build", "--force").stdout.startswith("Duel: 7 cards on 2 Letter sheets\n")


@pytest.mark.parametrize("command", ["build", "check"])
def test_strict_lets_a_warning_fail(command):
    write(Path(), {"deck.yaml": SOUND})
    assert (run(command).exit_code, run(command, "--strict").exit_code) == (0, 1)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--paper a4 --flip short", "two-sided, flipping on the short edge"),
        ("--backs last", "turn the sheets over on their long edge, and print pages 3 to 4"),
        ("--layout fold", "Fold each sheet"),
        ("--spacing touching", "8 cards on 1 Letter sheet\n"),
        ("--offset 1mm,-0.5mm", "moved 1 mm right and 0.5 mm up"),
    ],
)
def test_a_build_ends_by_saying_how_to_print(flags, advice):
    write(Path(), {"deck.yaml": SOUND})
    assert advice in run("build", *flags.split()).stdout


@pytest.mark.parametrize(
    "words",
    ["--paper a44", "--layout both", "--margin wide", "--only fyre", "--offset 1mm", "--nope", "gone"],
)
def test_wrong_usage_exits_with_2(words):
    write(Path(), {"deck.yaml": SOUND})
    assert run("build", *words.split()).exit_code == 2


def test_with_no_deck_named_it_builds_all_in_decks_or_lists_the_bundled_ones():
    Path("deck.yaml").unlink()
    result = run("build")
    assert result.exit_code == 2 and "bumbling-bees" in result.stderr
    write(Path("decks"), {"a/deck.yaml": DECK, "b/deck.yaml": SOUND})
    assert run("build").exit_code == 1
    assert [path.name for path in Path("output").rglob("*.pdf")] == ["b-cards.pdf"]


def test_a_deck_cannot_steer_the_terminal_or_a_ci_runner():
    write(Path(), {"deck.yaml": 'name: "::stop-commands::x"\ncards: [{title: "\x1b[2J"}]'})
    for style in ("text", "github"):
        said = run("check", "--format", style, color=True).output
        assert "\x1b[2J" not in said and "\n::stop" not in f"\n{said}"


def test_help_and_version_do_not_load_the_engine():
    script = "import sys, cardgen.cli; print({'jinja2', 'yaml', 'lxml', 'rich', 'cardgen.model'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
    assert run("--version").stdout == f"cardgen {cardgen.__version__}\n"


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"deck.yaml": "paper: a4\ncards: [{title: A}]"}, "hint: Put it under `print:`."),
        ({"deck.yaml": "cards: a.csv", "a.csv": "Name,Text,Cost\nA,x,1\n\nName,Cost,Text\nB,2,y"}, "a.csv:4:1: error[stacked-tables]: row 4 looks like another header"),
    ],
)  # fmt: skip
def test_something_in_the_wrong_place(files, told):
    write(Path(), files)
    assert told in run("check").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_behind_standard_output():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([sys.executable, "-m", "cardgen", "list"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and done.stderr.startswith(b"error[cannot-write]")


def test_a_deck_whose_counts_are_all_0_has_nothing_to_print():
    write(Path(), {"deck.yaml": "cards: [{title: Fire, count: 0}]"})
    for command in ("check", "build"):
        result = run(command)
        assert result.exit_code == 1
        assert "deck.yaml: error[nothing-to-print]: every card has a count of 0" in result.stderr
    assert not Path("output").exists()
