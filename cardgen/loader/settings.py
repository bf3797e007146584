"""`card:` and `print:`, and how a finished picture lies on its card."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, cast, get_args

from cardgen.diagnostics import Place, brief, refusal
from cardgen.loader.report import LoadReport, text_of
from cardgen.model import geometry
from cardgen.model.deck import Finish, Fit
from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, MM, CardFormat, Point, size_text
from cardgen.model.nets import Net, NetShape
from cardgen.model.values import Node
from cardgen.options import PRINT_KEYS, read_option
from cardgen.options.values import read_choice, read_length, read_size
from cardgen.spelling import closest

DECK_KEYS = (
    *("format", "name", "credit", "cover", "rulebook", "page", "card", "print"),
    *("template", "back", "fonts", "icons"),
    *("colors", "lists", "cards", "columns", "kinds", "playtest", "piles", "rules", "tell_apart", "ignore"),
    *("version", "language", "languages", "keywords", "extends"),
)
CARD_KEYS = ("size", "shape", "bleed")
SHAPES = (*get_args(geometry.Shape), *get_args(NetShape))
_USUAL_SIZES = {"rectangle": CARD_SIZES["poker"], "standee": (25 * MM, 40 * MM), "die": (20 * MM, 20 * MM)}
FINISH_KEYS = ("has_bleed", "inset", "fit")
_CARD_RANGE = (INCH / 8, 48 * INCH)
_MOST = {"has_bleed": INCH, "inset": INCH / 2}
_TURNED = re.compile(r"(.*\S)[ -](landscape|portrait)")


def read_print(node: Node, report: LoadReport) -> dict[str, Any]:
    values = {}
    for key, item in report.known(node, "`print`", PRINT_KEYS).items():
        with report.part():
            values[key] = read_option(key, text_of(item, f"`{key}`"), item.place)
    return values


def is_print(node: Node) -> bool:
    """Whether a kind's `print` is meant as settings. Anything else is a field."""
    return isinstance(node.value, dict) and any(closest(key, PRINT_KEYS, 0.8) for key in node.value)


def read_finish(given: Mapping[str, Node]) -> Finish:
    """Read those of `FINISH_KEYS` that are given."""
    values: dict[str, Any] = {}
    for key in given.keys() & FINISH_KEYS:
        text, place = text_of(given[key], f"`{key}`"), given[key].place
        values[key] = (
            read_choice(key, text, place, get_args(Fit))
            if key == "fit"
            else read_length(key, _MOST[key], text, place)
        )
    return Finish(**values)


def card_keys(node: Node | None, report: LoadReport) -> dict[str, Node]:
    """The keys of one `card:`. A single value is its size."""
    if node is None:
        return {}
    if not isinstance(node.value, dict | tuple):
        return {"size": node}
    with report.part():
        return report.known(node, "`card`", CARD_KEYS)
    return {}


def card_format(layers: list[dict[str, Node]], report: LoadReport) -> CardFormat:
    """The format from the `card:` of the deck, then of the kind, then of the card."""
    keys: dict[str, Node] = {}
    shape, bleed = "rectangle", CardFormat().bleed
    for layer in layers:
        if "shape" in layer:
            with report.part():
                own = read_choice("shape", text_of(layer["shape"], "`shape`"), layer["shape"].place, SHAPES)
                # A size that was given for another shape says nothing about this one.
                if own != shape:
                    keys.pop("size", None)
                shape = own
        keys |= layer
    if node := keys.get("bleed"):
        with report.part():
            bleed = read_length("bleed", INCH, text_of(node, "`bleed`"), node.place)
    width, height = _USUAL_SIZES.get(shape, CARD_SIZES["small-square"])
    if node := keys.get("size"):
        with report.part():
            width, height = card_size(text_of(node, "`size`"), shape, node.place)
    if shape in get_args(NetShape):
        return Net.of(cast(NetShape, shape), CardFormat("rectangle", width, height, bleed))
    return CardFormat(
        cast(geometry.Shape, shape), height / FLATS if shape == "hexagon" else width, height, bleed
    )


def card_size(text: str, shape: str, place: Place | None) -> Point:
    turned = _TURNED.fullmatch(" ".join(text.lower().split()))
    width, height = read_size(turned[1] if turned else text, CARD_SIZES, _CARD_RANGE, place)
    if shape not in ("rectangle", "standee") and width != height:
        across = "across the flats" if shape == "hexagon" else "across"
        hint = f"Give its size {across}, as in `size: {size_text(min(width, height))}`."
        raise refusal("bad-size", place, f"a {shape} takes one length, not `{brief(text)}`", hint)
    if turned and (turned[2] == "landscape") != (width > height):
        return height, width
    return width, height
