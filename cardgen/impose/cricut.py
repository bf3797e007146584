"""Sheets for a Cricut. Its program prints the marks itself, around a picture of the cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.diagnostics import DeckError, Diagnostic, error
from cardgen.impose.grid import Grid, best_grid
from cardgen.model.deck import Card, PrintSettings, Side
from cardgen.model.geometry import INCH, Box, CardFormat, Matrix, Point, size_text
from cardgen.model.sheets import Placement, Sheet

#: The largest plain rectangle that Print Then Cut is known to take, and what its marks take of the paper.
_AREA, _FOR_MARKS = (6.75 * INCH, 9.25 * INCH), 1.75 * INCH
#: Room between cards for the bleed that the program adds.
_GAP = INCH / 8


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
