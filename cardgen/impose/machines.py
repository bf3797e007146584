"""Sheets for cutting machines. A Silhouette finds the cards by our marks, and a Cricut prints its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.diagnostics import DeckError, Diagnostic, error
from cardgen.impose.grid import Grid, best_grid
from cardgen.impose.sheets import impose
from cardgen.model.deck import Card, Correction, PrintSettings, Side
from cardgen.model.geometry import INCH, MM, Box, CardFormat, Matrix, Point, polygon, size_text
from cardgen.model.language import ENGLISH, Phrases
from cardgen.model.sheets import Mark, Placement, Sheet

# Silhouette's marks, as the inkscape-silhouette driver looks for them.
INSET, SQUARE, ARM, THICKNESS = 10 * MM, 5 * MM, 20 * MM, 0.3 * MM
#: Other ink this near to a mark could mislead the machine's sensor.
CLEAR = 3 * MM
#: The largest plain rectangle that Print Then Cut is known to take, and what its marks take of the paper.
_AREA, _FOR_MARKS = (6.75 * INCH, 9.25 * INCH), 1.75 * INCH
#: Room between cards for the bleed that the program adds.
_GAP = INCH / 8


def machine_settings(settings: PrintSettings) -> PrintSettings:
    """The nearest settings that suit a machine, which cuts only between its marks.

    A folded sheet would hide the marks, so `fold` becomes `duplex`. Fronts are printed first, so that a
    printer's correction never moves them away from the outlines.
    """
    return replace(
        settings,
        layout="duplex" if settings.layout == "fold" else settings.layout,
        backs="after" if settings.backs == "before" else settings.backs,
        margin=max(settings.margin, INSET),
        marks="none",
    )


def impose_for_machine(
    cards: Sequence[Card],
    settings: PrintSettings,
    title: str,
    correction: Correction | None = None,
    phrases: Phrases = ENGLISH,
    four_marks: bool = False,
    credit: str = "",
) -> tuple[Sheet, ...]:
    """Pages whose fronts carry registration marks with clear paper around them, by `machine_settings`."""
    marks = _marks(settings.paper, four_marks)
    pages = impose(cards, settings, title, correction, INSET + ARM + CLEAR, phrases, credit=credit)
    return tuple(replace(page, marks=page.marks + marks) if page.side == "front" else page for page in pages)


def _marks(paper: Point, four: bool) -> tuple[Mark, ...]:
    """An L in each corner, or a square and two of them."""
    frame = Box(0, 0, *paper).grown(-INSET)
    left, top, right, bottom = frame.x, frame.y, frame.right, frame.bottom
    angles = [
        [(left, top + ARM), (left, top), (left + ARM, top)],
        [(right - ARM, top), (right, top), (right, top + ARM)],
        [(left, bottom - ARM), (left, bottom), (left + ARM, bottom)],
        [(right - ARM, bottom), (right, bottom), (right, bottom - ARM)],
    ]
    marks = tuple(Mark(polygon(points, closed=False), THICKNESS) for points in angles)
    return marks if four else (Mark(polygon(Box(left, top, SQUARE, SQUARE).corners()), 0), *marks[1:3])


def impose_for_cricut(cards: Sequence[Card], settings: PrintSettings) -> list[Sheet]:
    """The fronts and then the backs, on sheets that are no larger than their cards.

    The program decides where on the paper a picture goes, so backs cannot print behind their fronts.
    Raises DeckError if a card does not fit.
    """
    width, height = (
        max(0, min(most, paper - _FOR_MARKS)) for most, paper in zip(_AREA, settings.paper, strict=True)
    )
    area = replace(settings, paper=(width, height), margin=0, layout="fronts", spacing="bleed")
    piles: dict[CardFormat, list[Card]] = {}
    for card in cards:
        piles.setdefault(replace(card.format, bleed=_GAP / 2), []).extend([card] * card.count)
    grids = {format: grid for format in piles if (grid := best_grid(format, area))}
    if problems := [_too_large(pile, area.paper) for format, pile in piles.items() if format not in grids]:
        raise DeckError(*problems)
    sides: list[Side] = ["front"] if settings.layout == "fronts" else ["front", "back"]
    return [
        _sheet(number, side, grid, batch)
        for side in sides
        for number, (grid, batch) in enumerate(_deal(piles, grids, side), 1)
    ]


def _deal(
    piles: dict[CardFormat, list[Card]], grids: dict[CardFormat, Grid], side: Side
) -> Iterator[tuple[Grid, list[Card]]]:
    for format, grid in grids.items():
        copies = [card for card in piles[format] if side == "front" or card.back]
        yield from ((grid, copies[at : at + grid.capacity]) for at in range(0, len(copies), grid.capacity))


def _sheet(number: int, side: Side, grid: Grid, cards: Sequence[Card]) -> Sheet:
    slots, format = grid.slots(len(cards)), grid.format
    block = Box.around(corner for slot in slots for corner in slot.box(format.extent()).corners())
    slots = [Matrix.move(-block.x, -block.y) @ slot for slot in slots]
    placements = tuple(
        Placement(card, side, slot, slot.outline(format.outline(format.bleed)))
        for card, slot in zip(cards, slots, strict=True)
    )
    return Sheet((block.width, block.height), number, side, placements)


def _too_large(cards: Sequence[Card], area: Point) -> Diagnostic:
    message = f"a card of {cards[0].format} does not fit in the {size_text(*area)} inside a Cricut's marks"
    hint = "Use a smaller `size`, or pick the other cards with `--only`."
    if area != _AREA:
        hint += f" `--paper letter` has room for {size_text(*_AREA)}."
    ids = dict.fromkeys(card.id for card in cards)
    return error("card-too-large", cards[0].place, message, hint).about(*ids)
