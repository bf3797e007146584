"""Templates that were written for another program, or that have no placeholders."""

from html import escape

import pytest

import cardgen
from tests.support import template, write

TABLE = "Card Name,Text,Coin\nLantern,Reveal two tiles.,1\nRope,Climb one cliff.,1\n"
DECK = "template: t.svg\ncards: c.csv\ncolumns: {Card Name: title}\n"


def errors(folder, text, deck=DECK):
    write(
        folder, {"c.csv": TABLE, "deck.yaml": deck, "t.svg": template(f'<text x="20" y="40">{text}</text>')}
    )
    return [item for item in cardgen.check(folder).diagnostics if item.severity == "error"]


@pytest.mark.parametrize(
    "text",
    [
        *map(
            escape, ["$TITLE$", "{Title}", "%title%", "[title]", "${title}", "<<title>>", "«Title»", "$title"]
        ),
        *(
            "<<title>>",
            "%VAR_title%",
            "[[Card Name]]",
            "$NAME$",
            "$TI<tspan>TLE$</tspan>",
            "{{ text }} %CARD_NAME%",
        ),
    ],
)
def test_another_programs_placeholder_is_one_error(tmp_path, text):
    [found] = errors(tmp_path, text)
    assert (found.code, found.place.file.name, found.place.line) == ("foreign-placeholder", "t.svg", 2)
    assert "`{{ title }}`" in found.hint


@pytest.mark.parametrize(
    "text", ["{{ title }} {coin}", "[Title] {{ title }}", "{{ title }} [rare] $5, 5% or 9%"]
)
def test_icons_and_labels_are_no_placeholders(tmp_path, text):
    assert errors(tmp_path, text) == []


def test_it_can_be_meant(tmp_path):
    assert errors(tmp_path, "{{ title }} [text]", DECK + "ignore: [foreign-placeholder]") == []


def test_different_cards_do_not_come_out_alike(tmp_path):
    [found] = errors(tmp_path, "Name here")
    assert found.code == "blank-face" and "`{{ title }}` and `{{ text }}`" in found.hint
    assert errors(tmp_path, "Name here", DECK + "ignore: [blank-card]") == []


@pytest.mark.parametrize(
    "deck",
    [
        "cards: [{title: A, template: t.svg}, {title: B, template: t.svg}]",
        "template: t.svg\ncards: [{title: Coin $n, for_each: {n: [1, 2]}}]",
        "template: t.svg\nback: back-answer\ncards: [{answer: A}, {answer: B}]",
        "template: t.svg\ncards: [{worth: 1}, {worth: 2}]\nrules: {Rich: {total: {worth: 3}}}",
    ],
)
def test_cards_may_share_a_finished_picture(tmp_path, deck):
    assert errors(tmp_path, "Gold", deck) == []


def test_a_folder_of_pictures_prints_as_it_is(tmp_path):
    write(tmp_path, {"blank.svg": template('<text x="20" y="40">[title]</text>')})
    assert cardgen.check(tmp_path).ok
