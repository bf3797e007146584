"""`card:` and `print:`, and the flags that stand for the keys of `print:`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from cardgen.diagnostics import DeckError, Place, brief, choices_hint, listing, refusal
from cardgen.loader.report import LoadReport, text_of
from cardgen.model import geometry
from cardgen.model.deck import Backs, Finish, Fit, Flip, Layout, Marks, PrintSettings, Spacing
from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, PAPER_SIZES, CardFormat, Point, size_text
from cardgen.model.values import Node
from cardgen.spelling import closest

CARD_KEYS = ("size", "shape", "bleed")
PRINT_KEYS = ("paper", "layout", "flip", "backs", "spacing", "margin", "marks")
CHOICES: dict[str, tuple[str, ...]] = {
    "shape": get_args(geometry.Shape),
    "layout": get_args(Layout),
    "flip": get_args(Flip),
    "backs": get_args(Backs),
    "spacing": get_args(Spacing),
    "marks": get_args(Marks),
}
FINISH_KEYS = ("has_bleed", "inset", "fit")
_CARD_RANGE = (INCH / 8, 48 * INCH)
#: 200 inches is the largest page that a PDF can have.
_PAPER_RANGE = (INCH, 200 * INCH)
_MOST = {"bleed": INCH, "margin": 4 * INCH, "has_bleed": INCH, "inset": INCH / 2}
_TURNED = re.compile(r"(.*\S)[ -](landscape|portrait)")


def print_settings(base: PrintSettings, given: Mapping[str, str]) -> PrintSettings:
    """`base` with the given keys of `print:` changed. Raises ValueError."""
    try:
        return replace(base, **{key: _print_value(key, text, None) for key, text in given.items()})
    except DeckError as refused:
        problem = refused.diagnostics[0]
        raise ValueError(f"{problem.message}. {problem.hint}") from None


def read_print(node: Node, report: LoadReport) -> dict[str, Any]:
    values = {}
    for key, item in report.known(node, "`print`", PRINT_KEYS).items():
        with report.part():
            values[key] = _print_value(key, text_of(item, f"`{key}`"), item.place)
    return values


def is_print(node: Node) -> bool:
    """Whether a kind's `print` is meant as settings. Anything else is a field."""
    return isinstance(node.value, dict) and any(closest(key, PRINT_KEYS, 0.8) for key in node.value)


def _print_value(key: str, text: str, place: Place | None) -> Any:
    if key not in PRINT_KEYS:
        raise refusal(
            "unknown-key", place, f"`print` has no setting `{brief(key)}`", choices_hint(key, PRINT_KEYS)
        )
    if key == "paper":
        return tuple(sorted(_size(text, PAPER_SIZES, _PAPER_RANGE, place)))
    return _length(key, text, place) if key == "margin" else choice(key, text, place)


def read_finish(given: Mapping[str, Node]) -> Finish:
    """Read those of `FINISH_KEYS` that are given."""
    values: dict[str, Any] = {}
    for key in given.keys() & FINISH_KEYS:
        text, place = text_of(given[key], f"`{key}`"), given[key].place
        values[key] = choice(key, text, place, get_args(Fit)) if key == "fit" else _length(key, text, place)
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
                own = choice("shape", text_of(layer["shape"], "`shape`"), layer["shape"].place)
                # A size that was given for another shape says nothing about this one.
                if own != shape:
                    keys.pop("size", None)
                shape = own
        keys |= layer
    if node := keys.get("bleed"):
        with report.part():
            bleed = _length("bleed", text_of(node, "`bleed`"), node.place)
    width, height = CARD_SIZES["poker" if shape == "rectangle" else "small-square"]
    if node := keys.get("size"):
        with report.part():
            width, height = card_size(text_of(node, "`size`"), shape, node.place)
    return CardFormat(
        cast(geometry.Shape, shape), height / FLATS if shape == "hexagon" else width, height, bleed
    )


def card_size(text: str, shape: str, place: Place | None) -> Point:
    turned = _TURNED.fullmatch(" ".join(text.lower().split()))
    width, height = _size(turned[1] if turned else text, CARD_SIZES, _CARD_RANGE, place)
    if shape != "rectangle" and width != height:
        across = "across the flats" if shape == "hexagon" else "across"
        hint = f"Give its size {across}, as in `size: {size_text(min(width, height))}`."
        raise refusal("bad-size", place, f"a {shape} takes one length, not `{brief(text)}`", hint)
    if turned and (turned[2] == "landscape") != (width > height):
        return height, width
    return width, height


def _size(text: str, names: dict[str, Point], allowed: Point, place: Place | None) -> Point:
    try:
        size = geometry.parse_size(text[:100], names)
    except ValueError as cause:
        near = closest(text, names)
        hint = (
            f"Did you mean `{near}`?"
            if near
            else f"Write `63x88mm` or `4x6in`, or use {listing(names, 12, 'or')}."
        )
        raise refusal("bad-size", place, str(cause), hint) from None
    if min(size) < allowed[0] or max(size) > allowed[1]:
        message = f"`{brief(text)}` is not between {size_text(allowed[0])} and {size_text(allowed[1])}"
        raise refusal("bad-size", place, message, "Check the unit.")
    return size


def _length(key: str, text: str, place: Place | None) -> float:
    try:
        length = geometry.parse_length(text[:100])
    except ValueError as cause:
        raise refusal(
            "bad-length", place, str(cause), "Write it like `3mm`, `1/8in`, `0.125in` or `9pt`."
        ) from None
    if not 0 <= length <= _MOST[key]:
        message = f"a {key} of `{brief(text)}` is not between 0 and {size_text(_MOST[key])}"
        raise refusal("bad-length", place, message, "Check the unit.")
    return abs(length)


def choice(key: str, text: str, place: Place | None, choices: Sequence[str] = ()) -> str:
    word, choices = text.strip().lower(), choices or CHOICES[key]
    if word not in choices:
        raise refusal("bad-choice", place, f"`{key}` cannot be `{brief(text)}`", choices_hint(word, choices))
    return word
