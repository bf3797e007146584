"""Hints that depend on the card, and on whether its template is one that the user can edit."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from cardgen import bundled
from cardgen.diagnostics import Diagnostic, note
from cardgen.model.deck import Card, Deck
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import CARD_SIZES, FLATS, parse_size
from cardgen.model.values import as_text
from cardgen.render.findings import Finding

#: The share of a drawing that can be cropped before it is missed.
_NOTICEABLE = 0.15
OVERFLOW = "text-overflow"
_LARGER_RECTANGLES = ("poker", "tarot", "jumbo", "4x6in", "5x7in", "7x10in")
_LARGER_ROUND = ("2.5in", "3.5in", "5in", "7in")


def cropped_art(face: Drawing | None, card: Card, template: Path) -> Iterator[Finding]:
    """A photo is expected to be cropped to its window, but an SVG is often a symbol that must be whole."""
    art = as_text(card.fields.get("art", "")).strip()
    if face is None or not art.lower().endswith(".svg"):
        return
    shown = (
        slot.box.width * slot.box.height / (inset.box.width * inset.box.height)
        for slot, inset in face.insets()
        if slot.clipped and slot.source == art
    )
    if min(shown, default=1) > 1 - _NOTICEABLE:
        return
    if template.parent == bundled.TEMPLATES:
        name = re.sub(r"[^\w-]+", "-", Path(art).stem)
        hint = (
            "To show a picture whole, list it in a deck file and name it as an icon, "
            f'as in `icons: {{{name}: {art}}}` and `art: "{{{name}}}"`.'
        )
    else:
        hint = 'To show a picture whole, give its `<image>` in the template `fit="contain"`.'
    cropped = note("art-cropped", None, f"`{art}` is cropped to fill its window", hint)
    yield Finding(cropped.or_several(f"`{art}`", "{} are cropped to fill their windows"), art)


def with_room_hints(problems: list[Diagnostic], deck: Deck, fits: Callable[[Card], bool]) -> list[Diagnostic]:
    """Add to each overflow how to make room. `fits` draws a card, so that the size named is sure to do."""
    crowded = {name for problem in problems if problem.code == OVERFLOW for name in problem.cards}
    if not crowded:
        return problems
    cards, built_in = [card for card in deck.cards if card.id in crowded], bundled.template_names()
    room = " Or give it more room in the template."
    if all(card.template.text in built_in for card in cards):
        size = _size_that_fits(cards, fits)
        room = f" Or use larger cards: `--size {size}`, or `card: {size}` in a deck file." if size else ""

    def with_hint(problem: Diagnostic) -> Diagnostic:
        several = problem.several and problem.several._replace(hint=problem.several.hint + room)
        return replace(problem, hint=problem.hint + room, several=several)

    return [with_hint(problem) if problem.code == OVERFLOW else problem for problem in problems]


def _size_that_fits(cards: list[Card], fits: Callable[[Card], bool]) -> str | None:
    """The smallest of some larger sizes, as it is typed after `--size`."""
    now = cards[0].format
    for name in _LARGER_RECTANGLES if now.shape == "rectangle" else _LARGER_ROUND:
        width, height = parse_size(name, CARD_SIZES)
        if now.shape == "hexagon":
            width = height / FLATS
        elif now.width > now.height:
            name, width, height = f"{name}-landscape", height, width
        larger = replace(now, width=width, height=height)
        if (
            width > now.width
            and height > now.height
            and all(fits(replace(it, format=larger)) for it in cards)
        ):
            return name
    return None
