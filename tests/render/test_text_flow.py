"""Text round shapes, hyphenation and keywords."""

import math

import pytest

from tests.render.layout.boxes import codes, runs
from tests.support import one_card

RULES = "Draw two cards, then discard one of them. " * 5
BADGE = '<circle id="badge" cx="150" cy="60" r="20" fill="gold"/>'
BOX = 'x="10" y="20" width="160" height="120" font-size="10"'


@pytest.mark.parametrize(
    "body",
    [
        f'<text {BOX} avoid="#badge">{RULES}</text>{BADGE}',
        f'<text {BOX} avoid="#badge" vertical-align="middle" text-align="justify">{RULES}</text>{BADGE}',
        f'<column {BOX}><text avoid="#badge">{RULES}</text></column>{BADGE}',
        f'<column x="10" y="0" width="160" height="110" font-size="10" justify="end"><text avoid="#badge">{RULES}</text></column>{BADGE}',
        f'<text {BOX} avoid="#badge">{RULES}</text><g id="badge" transform="translate(150 60) scale(2)"><circle r="10"/></g>',
        f'<text {BOX} avoid="#badge">{RULES}</text><row x="130" y="40"><row id="badge" width="40" height="40" radius="20" background="gold"/></row>',
        f'<defs><rect id="box" {BOX}/></defs><text font-size="10" style="shape-inside:url(#box);shape-subtract:url(#badge)">{RULES}</text>{BADGE}',
    ],
)
def test_text_flows_round_a_badge(tmp_path, body):
    proof = one_card(tmp_path, body)
    lines = runs(proof)
    assert codes(proof) == []
    assert " ".join(line.text for line in lines).split() == RULES.split()
    assert min(math.dist((it.x + it.width, y), (150, 60)) for it in lines for y in (it.y, it.y - 7)) >= 20
    assert max(it.x + it.width for it in lines if 50 < it.y < 75) < 131 < max(it.x + it.width for it in lines)


def test_a_badge_that_a_card_lacks_leaves_the_room(tmp_path):
    text = f'<text {BOX} avoid="#badge">{RULES}</text>'
    without = one_card(tmp_path, text + "{% if title == 'B' %}" + BADGE + "{% endif %}")
    assert codes(without) == []
    assert [it.text for it in runs(without)] == [
        it.text for it in runs(one_card(tmp_path, text.replace("avoid", "id")))
    ]


@pytest.mark.parametrize(
    ("language", "word", "lines"),
    [("de", "Schadenspunktezähler", ["Schadenspunk-", "tezähler"]), ("en", "Extraordinarily counterproductive", ["Extraordinarily", "counterproduc-", "tive"])],
)  # fmt: skip
def test_words_are_hyphenated_in_the_decks_language(tmp_path, language, word, lines):
    body = '<text x="10" y="20" width="70" font-size="10" hyphens="auto">{{ title }}</text>'
    assert [
        it.text for it in runs(one_card(tmp_path, body, f"title: {word}", f"language: {language}"))
    ] == lines


KEYWORDS = "keywords: {Guard: Hit it first., Poison $n: Deal $n., First Guard: Hit it sooner.}"


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [
        ("text: Guard", "<b>Guard<i> (Hit it first.)"),
        ("text: First Guard.", "<b>First Guard<>.<i> (Hit it sooner.)"),
        ('text: "Poison 2\\nGain Guard."', "<b>Poison 2<i> (Deal 2.)<>Gain <b>Guard<>."),
        ("text: Guards and a Vanguard guard", "<>Guards and a Vanguard guard"),
        ("text: Guard\nreminders: false", "<b>Guard"),
        ("text: Guard\ntitle: Guard", "<>Guard"),
    ],
)
def test_keywords_are_bold_and_a_lone_one_has_its_reminder(tmp_path, fields, wanted):
    proof = one_card(tmp_path, f"<text {BOX}>{{{{ text }}}}</text>", fields, KEYWORDS)

    def style(run):
        name = run.words[0].font.name
        return "b" * ("Bold" in name) + "i" * ("It" in name)

    assert "".join(f"<{style(run)}>{run.text}" for run in runs(proof)) == wanted
