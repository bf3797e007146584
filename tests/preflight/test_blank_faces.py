"""A face that would show none of its card's fields stops the build."""

import pytest

import cardgen
from tests.support import pdf_text, template, write

WORDS = "Word,Meaning\nHund,dog\nKatze,\nMaus,mouse"


@pytest.mark.parametrize(
    ("deck", "indent"),
    [
        ("cards: words.csv", ""),
        ("kinds:\n  noun:\n    cards: words.csv", "    "),
        ("cards:\n  - word: Hund\n    meaning: dog", "    "),
    ],
)
def test_the_build_stops_once_with_the_lines_to_paste(tmp_path, deck, indent):
    write(tmp_path, {"words.csv": WORDS, "deck.yaml": deck})
    [problem] = cardgen.check(tmp_path).diagnostics
    assert (problem.code, problem.severity) == ("blank-face", "error")
    lines = [line for line in problem.hint.split("`")[1::2] if ": " in line and "ignore" not in line]
    write(tmp_path, {"deck.yaml": f"\n{indent}".join([deck, *lines])})
    [pdf] = cardgen.build(tmp_path, tmp_path / "out", strict=True).files
    assert {"Hund", "dog"} <= set(pdf_text(pdf.read_bytes()).split())


@pytest.mark.parametrize(
    ("deck", "stops"),
    [
        ("cards: [{for_each: {n: 1 to 3}}]", True),
        ("cards: [{for_each: {n: 1 to 3}}]\nignore: [blank-card]", False),
        ("cards: [{title: A}, {word: B, count: 0}]", False),
        ("kinds: {guest: {points: 1}}\nrules: {One: {cards: {points: 1}, exactly: 1}}", False),
        (
            "template: t.svg\ncards: [{hue: red}, {wild: true}]\nrules: {One: {cards: {wild: true}, exactly: 1}}",
            False,
        ),
        ("template: t.svg\ncards: [{hue: red}, {heu: blue}]", True),
        ("template: plain.svg\ncards: [{title: Joker}]", False),
    ],
)
def test_a_face_that_is_meant_so_prints(tmp_path, deck, stops):
    own = {
        "t.svg": template("<circle r='9' cx='90' cy='90' fill='{{ hue or \"gray\" }}'/>"),
        "plain.svg": template(""),
    }
    found = cardgen.check(write(tmp_path, {"deck.yaml": deck, **own})).diagnostics
    assert [item.code for item in found if item.severity == "error"] == ["blank-face"] * stops
