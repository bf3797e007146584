"""A missing quote or colon is blamed on its own line, and a guess that drops a card is a question."""

import re
from pathlib import Path

import pytest

import cardgen
from cardgen.loader import read_deck

STARTER = (Path(cardgen.__file__).parent / "starter" / "deck.yaml").read_text(encoding="utf-8")


def problems(folder, text):
    (folder / "deck.yaml").write_text(text, encoding="utf-8")
    return read_deck(folder / "deck.yaml")[1]


@pytest.mark.parametrize(("sign", "words"), [(r'"(?=\s)', "quote is not closed"), (r":(?=\s)", "")])
def test_each_slip_in_the_starter_deck(tmp_path, sign, words):
    code = re.sub("# .*", lambda comment: " " * len(comment[0]), STARTER)
    slips = [found.start() for found in re.finditer(sign, code)]
    assert len(slips) > 5
    for at in slips:
        found = problems(tmp_path, STARTER[:at] + STARTER[at + 1 :])
        assert {item.place.line for item in found} == {STARTER.count("\n", 0, at) + 1}
        assert words in found[0].message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('colors: {red: "#c33, blue: "#33c"}', "a quote on this line is not closed"),
        ("colors {red: tomato}", "`colors` has no colon after it"),
    ],
)
def test_a_slip_beside_a_bracket(tmp_path, line, message):
    [found] = problems(tmp_path, f"name: Game\n{line}\ncards: [{{title: A}}]\n")
    assert (found.place.line, found.message) == (2, message)


def test_quoted_text_may_run_over_lines(tmp_path):
    assert not problems(tmp_path, 'cards:\n  - title: "One:\n      two" # a comment\n')


@pytest.mark.parametrize(
    ("name", "text", "severity"),
    [
        ("c.csv", "title,count\nAdd,1\nTake,1\nSum,3\n", "error"),
        ("c.csv", "Imp,2\ntitle,count\nAdd,1\nTake,1\n", "error"),
        ("c.csv", "My game\ntitle,count\nAdd,1\nTake,1\n", "note"),
        ("c.csv", "My words\nHund,dog\nKatze,cat\n", "error"),
        ("c.txt", "2 Imp\n2 Orc\nFIREBALL\n", "error"),
        ("c.txt", "2 Imp\n2 Orc\nFireball (4)\n", "error"),
        ("c.txt", "Units (4)\n2 Imp\n2 Orc\n", "note"),
    ],
)
def test_a_row_that_is_left_out(tmp_path, name, text, severity):
    (tmp_path / name).write_text(text, encoding="utf-8")
    found = read_deck(tmp_path / name)[1]
    assert [item.severity for item in found if item.code == "row-skipped"] == [severity]
