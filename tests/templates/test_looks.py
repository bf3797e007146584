"""Every built-in template against its reference picture, and as a copy in a deck's own folder."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from cardgen import bundled
from cardgen.export.images.rasterizer import rasterize
from cardgen.template.names import declared_fields
from tests.pictures import assert_alike, assert_as_reference
from tests.templates.proofs import face, problems, proof_of

REFERENCES = Path(__file__).parent / "references"
SIZES = [{"size": size} for size in ("poker", "mini", "tarot", "3.5x2.5in")]
ROUND = [{"size": "2.5in", "shape": shape} for shape in ("hexagon", "circle")]
FORMATS = {
    "hex-tile": [{"size": size, "shape": "hexagon"} for size in ("1.5in", "2.5in")],
    **dict.fromkeys(("standard", "full-art", "text-only", "token", "aid"), SIZES + ROUND),
}
ORDINARY = {
    "title": "Night Watch",
    "text": "At dusk, gain 1 {coin} for each ship.",
    "flavor": "It never sleeps.",
    "art": "art.svg",
    "color": "#2a6f97",
    "cost": 3,
    "type": "Place",
    "power": 4,
}
FIELDS = {
    "standard": {**ORDINARY, "instant": True, "stats": {"Range": 2, "Crew": 5}},
    "full-art": {**ORDINARY, "instant": True},
    "collectible": {**ORDINARY, "cost": "2 {coin}", "rarity": "rare", "health": 2},
    "text-only": {"title": "Dare", "text": "Hum a tune until somebody names it.", "color": "#f4d35e"},
    "token": {"title": "Gold", "value": 5, "art": "{coin}"},
    "aid": {"title": "Your turn", "text": "{card} Draw a card.\n{coin} Pay for it.", "footer": "Then pass."},
    "hex-tile": {"title": "Port", "art": "art.svg", "edges": ["navy", "gold"] * 3},
    "playing-card": {"rank": 7, "suit": "hearts"},
    "back-answer": {"answer": "the apple"},
    "bingo": {"title": "Bingo", "cells": [1, 22, "owl", "{sun}", "art.svg", "old map", 7, 8, 9], "number": 3},
    "spot": {"symbols": ["{sun}", "{key}", "art.svg", "Boo", 6]},
}


def sample(folder, name, template):
    fields = FIELDS.get(name, {} if name.startswith("back") else ORDINARY)
    cards = [{**fields, "card": size} for size in FORMATS.get(name, SIZES)]
    proof = proof_of(folder, cards, template=template)
    assert problems(proof) == []
    return proof


def side_by_side(proof):
    document, sizes = proof.document(), []
    for number, card in enumerate(proof.deck.cards):
        document.add_drawing(face(proof, number), card.format.extent(), card.format.cut_line())
        sizes.append((round(card.format.width), round(card.format.height)))
    sheet = Image.new("RGB", (sum(wide + 4 for wide, _ in sizes), max(tall for _, tall in sizes)), "silver")
    left = 2
    for picture in rasterize(document.finish(), sizes):
        sheet.paste(picture, (left, 0))
        left += picture.width + 4
    return sheet


@pytest.mark.parametrize("name", bundled.template_names())
def test_it_looks_like_its_reference_picture(tmp_path, name):
    assert_as_reference(side_by_side(sample(tmp_path, name, name)), REFERENCES / f"{name}.png", tmp_path)


@pytest.mark.parametrize("name", [*FORMATS, "back-answer"])
def test_a_copy_looks_the_same(tmp_path, name):
    shutil.copy(bundled.TEMPLATES / f"{name}.svg", tmp_path / "mine.svg")
    with Image.open(REFERENCES / f"{name}.png") as reference:
        assert_alike(side_by_side(sample(tmp_path, name, "mine.svg")), reference, tmp_path)


@pytest.mark.parametrize("name", bundled.template_names())
def test_a_template_shows_the_fields_that_it_declares_and_no_others(tmp_path, name):
    proof = sample(tmp_path, name, name)
    declared = declared_fields((bundled.TEMPLATES / f"{name}.svg").read_text(encoding="utf-8"))
    assert proof.renderer.fields_shown(proof.deck.cards[0]) | {"back_color"} == declared | {"back_color"}
