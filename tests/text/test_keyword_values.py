"""What a `$name` in a keyword may stand for."""

import json

import pytest

from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.text.keywords import keywords_of
from tests.support import face_pdf, pdf_text, write


def deck_of(folder, keyword, *texts):
    name = keyword.rpartition(" ")[2]
    cards = [{"title": f"T{at}", "text": text} for at, text in enumerate(texts)]
    return open_deck(
        write(folder, {"deck.yaml": json.dumps({"keywords": {keyword: f"<{name}>"}, "cards": cards})})
    )


@pytest.mark.parametrize("value", ["2", "X", "{coin}", "2{coin}", "+1/+1", "1.5", "2d6", "W6", "III", "½"])
def test_n_stands_for_an_amount(tmp_path, value):
    [found] = keywords_of(deck_of(tmp_path, "Poison $n", "")).find(f"Poison {value}.")
    assert found.reminder == f"<{value}>"


@pytest.mark.parametrize(
    ("keyword", "text", "other_card", "reminders"),
    [
        ("Poison $n", "Poison counters", "", []),
        ("Poison $n", "Poison Ivy", "", []),
        ("Poison $n", "Poison " + "1" * 60 + "-", "", ["<" + "1" * 60 + ">"]),
        ("Poison $amount", "Poison counters", "", []),
        ("Poison $dose", "Poison counters", "Guard, Poison 2.", []),
        ("Poison $dose", "Poison X", "Poison 2", ["<X>"]),
        ("Protection from $color", "Protection from red", "Protection from {flame}", ["<red>"]),
        ("Protection from $x", "Protection from red", "Protection from 2 attacks.", ["<red>"]),
    ],
)
def test_a_name_for_amounts_stands_for_no_word(tmp_path, keyword, text, other_card, reminders):
    found = keywords_of(deck_of(tmp_path, keyword, text, other_card)).find(text)
    assert [it.reminder for it in found] == reminders


def test_the_preview_follows_an_edit_of_another_card(tmp_path):
    cache, texts = ProofCache(), []
    for other in ("Pass.", "Poison 2"):
        proof = cache.proof(deck_of(tmp_path, "Poison $dose", "Poison counters", other))
        texts.append(pdf_text(face_pdf(proof)))
    assert ["<counters>" in it for it in texts] == [True, False]
