"""The templates for what is not an ordinary card: `hex-tile`, `token` and `aid`."""

import math

import pytest
from PIL import ImageColor

from cardgen.model.geometry import CARD_SIZES
from tests.templates.proofs import face, pixels, printed, problems, proof_of

EDGES = ["crimson", "gold", "#2f7d4f", "navy", "white", "gray"]
HEXAGON = {"shape": "hexagon", "size": "2.5in"}
MARKED = {
    "edges": EDGES,
    "symbols": {"crimson": "flame", "navy": "N", "gray": "G"},
    "patterns": dict(zip(EDGES[1:], ["stripes", "dots", "waves", "checks", "cells"], strict=True)),
}
STEPS = "{card} **Draw** a card.\n{coin} **Play** up to two cards, paying their cost.\nThen discard."
SAMPLES = {
    "hex-tile": (
        [{**HEXAGON, "size": size} for size in ("1.25in", "2.5in", "4in")],
        [
            {},
            MARKED,
            {"title": "Port", "art": "art.svg"},
            {"title": "Mine", "text": "Dig here", "art": "{gem}"},
        ],
    ),
    "token": (
        [{"shape": shape, "size": size} for shape in ("circle", "hexagon") for size in ("5/8in", "2in")]
        + [{"size": "1x1in"}],
        [
            {},
            {"value": 10, "art": "{coin}"},
            {"title": "Gold", "value": 0},
            {"art": "art.svg", "fit": "cover"},
        ],
    ),
    "aid": (
        [{"size": size} for size in (*CARD_SIZES, "3.5x2.5in")] + [HEXAGON, {**HEXAGON, "shape": "circle"}],
        [{"title": "Your turn", "text": STEPS, "footer": "First to 10 wins"}, {"text": "Draw, then play."}],
    ),
}


@pytest.mark.parametrize("template", SAMPLES)
def test_passes_preflight_on_every_size(tmp_path, template):
    sizes, samples = SAMPLES[template]
    cards = [{**fields, "card": size} for size in sizes for fields in samples]
    assert problems(proof_of(tmp_path, cards, template=template)) == []


@pytest.mark.parametrize("low_ink", [False, True])
def test_text_reads_on_every_color(tmp_path, low_ink):
    cards = [
        {"template": template, "card": HEXAGON, "title": "Port", "color": color, **fields}
        for template, fields in (("hex-tile", MARKED), ("token", {}), ("aid", {"text": STEPS}))
        for color in ("white", "black", "yellow", "#7a7a7a", "red")
    ]
    assert problems(proof_of(tmp_path, cards, low_ink)) == []


@pytest.mark.parametrize("low_ink", [False, True])
def test_edges_run_clockwise_from_the_top(tmp_path, low_ink):
    picture = pixels(proof_of(tmp_path, [{"edges": EDGES}], low_ink, template="hex-tile", card=HEXAGON))
    turns = [math.radians(60 * side) for side in range(6)]
    seen = [picture.getpixel((104 + 87 * math.sin(turn), 90 - 87 * math.cos(turn))) for turn in turns]
    assert seen == [ImageColor.getrgb(color) for color in EDGES]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"edges": ["red", "blue"]}, "`edges` must list six colours"),
        ({"edges": "red", "symbols": "flame"}, "`symbols` must name each colour"),
        ({"edges": "red", "patterns": {"red": "plaid"}}, "there is no pattern `plaid`"),
        (
            {"card": {"shape": "circle", "size": "2in"}},
            "`hex-tile` draws hexagons, and this card is a circle",
        ),
        ({"template": "token", "art": "art.svg", "fit": "snug"}, "a picture cannot fit as `snug`"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, fields, message):
    proof = proof_of(tmp_path, [fields], template="hex-tile", card=HEXAGON)
    assert [item.message for item in proof.diagnostics] == [message]


@pytest.mark.parametrize(
    ("template", "fields", "sides"),
    [
        ("token", {"title": "Gold", "value": 1, "back_value": 0}, ["1gold", "0gold"]),
        ("aid", {"title": "Turn", "text": "Draw", "back_text": "Score"}, ["turndraw", "turnscore"]),
    ],
)
def test_the_back_repeats_the_front_but_for_its_own_fields(tmp_path, template, fields, sides):
    proof = proof_of(tmp_path, [fields], template=template, back=template)
    assert [printed(face(proof, side=side)) for side in ("front", "back")] == sides
