"""Each mistake in a rules text is told with its line and a hint."""

import pytest

from tests.booklet.booklets import CARDS, made
from tests.support import run, told

WIDE = "|" + "word|" * 60 + "\n|" + "-|" * 60

CASES = [
    ("one\ntwo {coinn}", "2: error[unknown-icon]: there is no icon `{coinn}`", "`{coin}`"),
    ("a\n\n![](card:fire)\n![](card:fyre)", "4: error[missing-picture]: there is no card `fyre`", "`fire`"),
    ("![](card:leaf/back)", "1: error[missing-picture]: the card `leaf` has no back", "front"),
    ("> - a\n>   ![](gone.png)", "2: error[missing-picture]: there is no picture `gone.png`", ""),
    ("![nameless]()", "1: error[missing-picture]: this picture has no name", "card:ID"),
    ("![](my map.png)", "1: error[bad-picture]: this picture's name cannot be read", "angle brackets"),
    ("![](deck.yaml)", "1: error[bad-picture]: cannot read `deck.yaml`", "Save"),
    ("![](../secret.png)", "1: error[outside-deck]: the picture `../secret.png` is outside", "Copy"),
    (
        "![](https://example.org/a.png)",
        "1: error[outside-deck]: the picture `https://example.org/a.png` is on the network",
        "Save",
    ),
    ("a|b\n-|-\nc|d\ne|卡", "4: error[missing-glyph]: no font has the character `卡`", "fonts:"),
    ("```\na\n卡\n```", "3: error[missing-glyph]", "fonts:"),
    ("a\x01b", "1: error[control-character]", "Delete"),
    (
        "\n{{ component }}",
        "2: error[bad-placeholder]: `{{ component }}` means nothing here",
        "{{ components }}",
    ),
    ("See {{ components }}.", "1: error[bad-placeholder]", "line of its own"),
    ("a|b\n-|-\nc|d|lost", "3: error[bad-table]: this row has more cells", "Add a column"),
    ("a\n\n" + WIDE, "3: error[bad-table]: a table of 60 columns is too wide", "Split"),
    ("a\n\n" + ">" * 50 + " lost", "3: error[limit]: lists or quotes are nested too deep", "headings"),
    ("a\n\n[Setup]: shuffle", "3: error[unused-link]", "\\["),
    ("a\nb<br>c<br>", "2: note[raw-html]: HTML is not read", "**bold**"),
    ("", "2: warning[bad-rulebook]: the rulebook `rules.md` is empty", "Write"),
    (None, "2: error[missing-file]: there is no file `rules.md`", ""),
]


@pytest.mark.parametrize(("rules", "expected", "hint"), CASES, ids=[case[1][3:40] for case in CASES])
def test_a_mistake(tmp_path, rules, expected, hint):
    pdf, [problem] = made(tmp_path, rules)
    assert told([problem])[0].startswith(("rules.md:" if rules else "deck.yaml:") + expected)
    assert problem.hint and hint in problem.hint
    assert (pdf is None) == (problem.severity == "error")


@pytest.mark.parametrize("marker", ["> ", "- "])
@pytest.mark.parametrize("depth", [18, 19, 20, 21, 38, 39, 40])
def test_deep_nesting_prints_or_is_refused(tmp_path, marker, depth):
    # An icon that is reported was not dropped.
    _, [problem] = made(tmp_path, marker * depth + "{nothing}")
    assert problem.code in ("limit", "unknown-icon")


def test_a_file_that_is_not_markdown(tmp_path):
    made(tmp_path, "a", files={"rules.pdf": b"%PDF-1.7"})
    deck = tmp_path / "deck.yaml"
    deck.write_text(deck.read_text(encoding="utf-8").replace("rules.md", "rules.pdf"), encoding="utf-8")
    assert "error[bad-rulebook]: the rulebook `rules.pdf` is not Markdown" in run("check", deck).stderr


def test_paper_without_room(tmp_path):
    _, problems = made(tmp_path, "a", paper="35x35mm")
    assert told(problems) == [
        "deck.yaml:2: error[paper-too-small]: paper of 35 x 35 mm has no room for the rules inside its margins"
    ]


def test_a_mistake_in_a_picture_names_both_files(tmp_path):
    files = {"t.svg": '<svg viewBox="0 0 9 9">\n\n<image href="card:gone" width="9" height="9"/></svg>'}
    _, [problem] = made(tmp_path, "a\n![](t.svg)", files=files)
    assert told([problem]) == ["t.svg:3: error[missing-picture]: there is no card `gone`"]
    assert [(place.file.name, place.line) for place, _ in problem.related] == [("rules.md", 2)]


@pytest.mark.parametrize(
    "card",
    ["{id: odd, title: 卡, template: standard}", "{id: odd, template: gone.svg}", "{id: odd, count: lots}"],
)
def test_a_faulty_card_is_not_blamed_on_the_text(tmp_path, card):
    _, problems = made(tmp_path, "![](card:odd)", cards=f"{CARDS}  - {card}\n")
    assert problems == ()


def test_all_mistakes_stop_the_build_together(tmp_path):
    made(tmp_path, "{nothing}\n\n![{nor-this}](card:none)")
    result = run("build", tmp_path, "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr.count("error["), (tmp_path / "out").exists()) == (1, 2, False)
    assert [name for name in ("{nothing}", "{nor-this}", "`none`") if name not in result.stderr] == []
