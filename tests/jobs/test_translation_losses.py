"""A translation that would make a card say less stops the build."""

import json

import pytest

import cardgen
from tests.support import face_pdf, pdf_text, proof_of, run, write

DECK = """\
name: N
languages: [de]
keywords: {Guard: Hit it first., Poison $n: Lose $n life.}
"""
WORDS = {
    "N": "N",
    "Guard": "Wache",
    "Poison $n": "Gift $n",
    "Hit it first.": "Zuerst.",
    "Lose $n life.": "$n weg.",
}


def deck(folder, text, translation, more="", words=WORDS, settings=""):
    entries = [f"msgid {json.dumps(key)}\nmsgstr {json.dumps(it)}\n" for key, it in words.items()]
    own = f'msgctxt "text"\nmsgid {json.dumps(text)}\nmsgstr {json.dumps(translation)}\n'
    card = (
        f"cards: [{{id: a, title: N, text: {json.dumps(text)}, {more}}}]\nignore: [unused-field, {settings}]"
    )
    return write(folder, {"deck.yaml": DECK + card, "languages/de.po": "".join([own, *entries])})


def problems(folder):
    return [(it.code, it.severity) for it in cardgen.check(folder).diagnostics]


@pytest.mark.parametrize(
    ("text", "translation", "more", "severity"),
    [
        ("Guard", "Wache", "", None),
        ("Guard\nPoison $dose", "Gift $dose\nWache.", "dose: 2", None),
        ("Guard", "Beschuetzer", "", "error"),
        ("Guard\nDraw.", "Guard\nZiehe.", "", "error"),
        ("Guard\nDraw.", "Wache. Ziehe.", "", "error"),
        ("Poison $dose", "Toxin $dose", "dose: 2", "error"),
        ("Poison 2", "Gift zwei", "", "error"),
        ("Guard", "Beschuetzer", "reminders: false", "warning"),
        ("It gains Guard.", "Es wird zum Wachen.", "", "warning"),
        ("Pay {coin}{coin}.", "Zahle {coin}.", "", "error"),
        ("Deal $dose.", "Triff.", "dose: 2", "error"),
        ("$hit.low to $hit.high", "bis $hit.high", "hit: {low: 1, high: 2}", "error"),
        ("Hit $hit.low.", "Triff $hit.tief.", "hit: {low: 1, tief: 1}", None),
    ],
)
def test_what_a_translation_may_lose(tmp_path, text, translation, more, severity):
    found = cardgen.check(deck(tmp_path, text, translation, more)).diagnostics
    assert [(it.code, it.severity) for it in found] == ([("bad-translation", severity)] if severity else [])
    assert all(it.place.file.name == "de.po" and it.place.line == 3 for it in found)


def test_a_keyword_is_missed_in_a_column_and_in_a_list(tmp_path):
    for more in ("text_de: Schutz", "flavor: [Guard], flavor_de: [Schutz]"):
        assert problems(deck(tmp_path, "Guard", "Wache", more)) == [("bad-translation", "error")]


def test_a_keyword_that_is_not_translated_yet_is_named_as_the_cause(tmp_path):
    folder = deck(tmp_path, "Guard", "Wache", words=WORDS | {"Guard": ""})
    [lost] = (it for it in cardgen.check(folder).diagnostics if it.code == "bad-translation")
    assert "Translate the keyword itself" in lost.hint


@pytest.mark.parametrize("translation", ["", "Guard."])
def test_a_text_that_stays_in_the_first_language_keeps_its_reminder(tmp_path, translation):
    proof = proof_of(cardgen.load(deck(tmp_path, "Guard.", translation), lang="de"))
    assert "Guard. (Zuerst.)" in pdf_text(face_pdf(proof))


def test_two_keywords_cannot_share_a_translation(tmp_path):
    folder = deck(tmp_path, "N", "N", words=WORDS | {"Guard": "Gift $n"})
    assert ("repeated-key", "error") in problems(folder)


@pytest.mark.parametrize(
    ("ignored", "status"), [("", 1), ("bad-translation", 0), ("{bad-translation: a}", 0)]
)
def test_only_that_language_is_stopped_and_only_if_the_loss_is_not_meant(tmp_path, ignored, status):
    folder = deck(tmp_path / "n", "Pay {coin}.", "Zahle.", settings=ignored)
    assert run("build", folder, "--lang", "de", "-o", tmp_path).exit_code == status
    assert run("build", folder, "-o", tmp_path).exit_code == 0
