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
from cardgen.model.findings import Finding
from cardgen.model.geometry import CARD_SIZES, FLATS, parse_size

#: The share of a drawing, and of a photo, that can be cropped before it is missed.
_NOTICEABLE, _MUCH = 0.15, 0.4
OVERFLOW = "text-overflow"
_LARGER_RECTANGLES = ("poker", "tarot", "jumbo", "4x6in", "5x7in", "7x10in")
_LARGER_ROUND = ("2.5in", "3.5in", "5in", "7in")


def cropped_art(face: Drawing | None, card: Card, template: Path) -> Iterator[Finding]:
    """A photo is expected to lose its edges, but an SVG is often a symbol that must be whole."""
    for slot, inset in face.insets() if face else ():
        if not slot.clipped or slot.aimed:
            continue
        is_drawing = (art := slot.source).lower().endswith(".svg")
        shown = slot.box.width * slot.box.height / (inset.box.width * inset.box.height)
        if shown < 1 - (_NOTICEABLE if is_drawing else _MUCH) and card.place_of(art):
            hint = _crop_hint(art, is_drawing, template.parent == bundled.TEMPLATES)
            cropped = note("art-cropped", None, f"`{art}` is cropped to fill its window", hint)
            yield Finding(cropped.or_several(f"`{art}`", "{} are cropped to fill their windows"), art)


def _crop_hint(art: str, is_drawing: bool, built_in: bool) -> str:
    if not built_in:
        return (
            "To keep a part in view, give its `<image>` in the template a `focus`, such as `50% 20%`. "
            'To show it whole, give it `fit="contain"`.'
        )
    hint = "To keep a part in view, give the card an `art_focus`, such as `top` or `70% 20%`."
    if not is_drawing:
        return hint
    name = re.sub(r"[^\w-]+", "-", Path(art).stem)
    return (
        f"{hint} To show a picture whole, list it in a deck file and name it as an icon, "
        f'as in `icons: {{{name}: {art}}}` and `art: "{{{name}}}"`.'
    )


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
        is_larger = width > now.width and height > now.height
        if is_larger and all(fits(replace(it, format=larger)) for it in cards):
            return name
    return None
