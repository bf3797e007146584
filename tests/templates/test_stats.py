"""`stats` on the built-in templates."""

import pytest

from cardgen.model.geometry import CARD_SIZES
from tests.support import face_pdf, pdf_text, proof_of, write

DECK = """
card: {card}
kinds:
  card:
    template: {template}
    stats: {{Attack: $attack, Health: $health, Flying: $flying, Home: $home}}
    cards:
      - {{title: Owl, text: Hunt., attack: 0, health: 12, flying: true, home: An old oak tree}}
      - {{title: Mole, health: 3, flying: false}}
"""
SHAPES = [*CARD_SIZES, "poker landscape", "{shape: hexagon}", "{shape: circle}"]


def words(tmp_path, deck):
    proof = proof_of(write(tmp_path, {"deck.yaml": deck}))
    assert [str(item) for item in proof.diagnostics] == []
    faces = (proof.faces[card.id, "front"] for card in proof.deck.cards)
    return [set(pdf_text(face_pdf(proof, face)).replace(":", "").split()) for face in faces]


@pytest.mark.parametrize(
    ("template", "card"),
    [
        *(("standard", card) for card in SHAPES),
        ("full-art", "poker"),
        ("text-only", "poker"),
        ("text-only", "mini"),
    ],
)
def test_each_stat_shows_with_its_label_and_empty_ones_are_left_out(tmp_path, template, card):
    owl, mole = words(tmp_path, DECK.format(template=template, card=card))
    assert owl >= {"Owl", "Hunt.", "Attack", "0", "Health", "12", "Flying", "Home", "oak"}
    assert (mole >= {"Mole", "Health", "3"}, mole & {"Attack", "Flying", "Home", "$attack"}) == (True, set())


@pytest.mark.parametrize("label", ["W", "MAXIMUM MANA", "Здоровье", "A label that goes on and on"])
def test_many_stats_fit(tmp_path, label):
    stats = ", ".join(f"{label}{n}: {n * 1111}" for n in range(1, 10))
    [shown] = words(tmp_path, f"cards: [{{title: A, stats: {{{stats}}}}}]")
    assert shown >= {str(n * 1111) for n in range(1, 10)}


@pytest.mark.parametrize("stats", ["3/4", "[3/4]", "{Size: [3/4, x]}"])
def test_a_field_of_that_name_in_another_form_shows_too(tmp_path, stats):
    [shown] = words(tmp_path, f"cards: [{{title: A, stats: {stats}}}]")
    assert shown & {"3/4", "3/4,"}
