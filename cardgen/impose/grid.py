"""Where the cards of one format stand on a page, and what to say when they do not fit."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic, error, listing, note
from cardgen.impose.labels import is_metric
from cardgen.model.deck import Card, PrintSettings
from cardgen.model.geometry import (
    FLATS,
    MM,
    PAPER_SIZES,
    Box,
    CardFormat,
    Matrix,
    Point,
    paper_text,
    size_text,
)

#: Far below what a printer can show, and far above rounding: a grid that fits exactly keeps its last row.
EPSILON = 1e-3
#: Paper around the block beyond which more is of no use to marks and labels.
USEFUL_SPARE = 18.0
FOLD_GAP = 2 * MM
#: The narrowest margin worth suggesting: few printers reach further.
LEAST_MARGIN_MM = 3


class Grid(NamedTuple):
    """Rows of cards that fill `block`. Rows run across the page, or down it where the cards are `turned`.

    Every second row starts `shift` further along. `fold` names the edge that a fold runs parallel to.
    """

    format: CardFormat
    block: Box
    turned: bool
    rows: int
    per_row: tuple[int, int]
    pitch: Point
    shift: float
    fold: str | None = None

    @property
    def capacity(self) -> int:
        return (self.rows + 1) // 2 * self.per_row[0] + self.rows // 2 * self.per_row[1]

    def slots(self, count: int) -> list[Matrix]:
        """What takes a face to each of the first `count` places. Turned cards have their tops to the left."""
        x, y = self.block[:2]
        turn = Matrix.move(0, self.format.width) @ Matrix.turn(-90)
        slots = []
        for row, column in islice(self._places(), count):
            along, across = column * self.pitch[0] + row % 2 * self.shift, row * self.pitch[1]
            slots.append(
                Matrix.move(x + across, y + along) @ turn
                if self.turned
                else Matrix.move(x + along, y + across)
            )
        return slots

    def _places(self) -> Iterator[tuple[int, int]]:
        """Rows and columns from the top of the page down, so that spare paper is left in one piece."""
        rows = range(self.rows)
        if not self.turned:
            return ((row, column) for row in rows for column in range(self.per_row[row % 2]))
        order = [*rows[::2], *rows[1::2]] if self.shift else rows
        columns = range(self.per_row[0])
        return ((row, column) for column in columns for row in order if column < self.per_row[row % 2])


def best_grid(format: CardFormat, settings: PrintSettings, corner_size: float = 0.0) -> Grid | None:
    """The grid that holds most cards, and of those the one with room for marks. None if no card fits."""
    best, best_score = None, (0, 0.0)
    for area, fold in areas(format, settings, corner_size):
        for grid in grids_in(format, settings, area, fold):
            spare = min(area.width - grid.block.width, area.height - grid.block.height) / 2
            score = (grid.capacity, round(min(spare, USEFUL_SPARE), 2))
            if best is None or score > best_score:
                best, best_score = grid, score
    return best


def grids_in(format: CardFormat, settings: PrintSettings, area: Box, fold: str | None) -> Iterator[Grid]:
    """Each way to fill an area."""
    gap = 2 * format.bleed if settings.spacing == "bleed" else 0.0
    staggers = {"rectangle": [False], "hexagon": [True], "circle": [False, True]}[format.shape]
    ways = product((False, True), staggers)
    return filter(None, (_fill(format, area, gap, turned, staggered, fold) for turned, staggered in ways))


def areas(format: CardFormat, settings: PrintSettings, corner_size: float) -> list[tuple[Box, str | None]]:
    """The parts of the page that the fronts' trim lines could fill."""
    (width, height), margin = settings.paper, settings.margin
    if settings.layout == "fold":
        taken = margin + max(FOLD_GAP, -format.extent(format.bleed).x)
        return [
            (Box(margin, margin, width / 2 - taken, height - 2 * margin), "long"),
            (Box(margin, margin, width - 2 * margin, height / 2 - taken), "short"),
        ]
    clear = max(margin, corner_size - format.extent(format.bleed).x) if corner_size else margin
    return [(Box(x, y, width - 2 * x, height - 2 * y), None) for x, y in ((margin, clear), (clear, margin))]


def _fill(
    format: CardFormat, area: Box, gap: float, turned: bool, staggered: bool, fold: str | None
) -> Grid | None:
    along, across = (area.height, area.width) if turned else (area.width, area.height)
    # Hexagons meet point to point, so that every edge lies on a line that passes all the other cards.
    cell = format.extent(gap / 2)
    pitch = (cell.width, cell.height * (FLATS if staggered and format.shape == "circle" else 1))
    shift = cell.width / 2 if staggered else 0.0
    per_row = (_how_many(along - format.width, pitch[0]), _how_many(along - shift - format.width, pitch[0]))
    rows = _how_many(across - format.height, pitch[1])
    if not (rows and per_row[0]):
        return None
    if not per_row[1]:
        # Too narrow to stagger. In a single file, a hexagon's slanting cuts must still pass its neighbours.
        pitch, shift = (pitch[0], cell.height * (2 if format.shape == "hexagon" else 1)), 0.0
        rows, per_row = _how_many(across - format.height, pitch[1]), (1, 1)
    last = (per_row[0] - 1) * pitch[0]
    if rows > 1:
        last = max(last, (per_row[1] - 1) * pitch[0] + shift)
    length, depth = last + format.width, (rows - 1) * pitch[1] + format.height
    width, height = (depth, length) if turned else (length, depth)
    x = area.x + (area.width - width) / (1 if fold == "long" else 2)
    y = area.y + (area.height - height) / (1 if fold == "short" else 2)
    return Grid(format, Box(x, y, width, height), turned, rows, per_row, pitch, shift, fold)


def _how_many(spare: float, pitch: float) -> int:
    """How many cards fit in a line that has `spare` left after the first."""
    return max(0, math.floor((spare + EPSILON) / pitch) + 1)


def mirror(paper: Point, edge: str) -> Matrix:
    """Takes a point on the page to the one behind it, once the sheet is turned over or folded."""
    return Matrix(-1, 0, 0, 1, paper[0], 0) if edge == "long" else Matrix(1, 0, 0, -1, 0, paper[1])


def behind(slot: Matrix, format: CardFormat, over: Matrix) -> Matrix:
    """Where the back of the card at `slot` goes: top to top, and not mirrored."""
    return over @ slot @ Matrix(-1, 0, 0, 1, format.width, 0)


def neighbours(format: CardFormat, slots: Sequence[Matrix], reach: float) -> list[list[Point]]:
    """For each card, how far across and down its own face the cards within about `reach` of it are moved."""
    width, height = format.extent(reach)[2:]
    back = slots[0].inverse()
    spots = [back.point(slot.e, slot.f) for slot in slots]
    cells: defaultdict[Point, list[Point]] = defaultdict(list)
    for x, y in spots:
        cells[x // width, y // height].append((x, y))
    return [
        [
            (round(u - x, 6), round(v - y, 6))
            for i, j in product((-1, 0, 1), repeat=2)
            for u, v in cells.get((x // width + i, y // height + j), ())
            if (u, v) != (x, y) and abs(u - x) < width - EPSILON and abs(v - y) < height - EPSILON
        ]
        for x, y in spots
    ]


def is_board(format: CardFormat, settings: PrintSettings) -> bool:
    """Whether it is too large for a whole page, and so must be split."""
    return best_grid(format, replace(settings, layout="fronts")) is None


def needless_splits(cards: Sequence[Card], settings: PrintSettings) -> Iterator[Diagnostic]:
    """A note for each size that a narrower margin would keep in one piece."""
    for format, card in {card.format: card for card in reversed(cards)}.items():
        margins = other_margins(settings) if is_board(format, settings) else {}
        if flag := next((flag for flag, tried in margins.items() if best_grid(format, tried)), None):
            paper = paper_text(settings.paper)
            message = f"a piece of {format} is split over several sheets, since it just fails to fit {paper}"
            yield note("split-piece", card.place, message, f"To keep it whole, use {flag}.")


def too_large(cards: Sequence[Card], settings: PrintSettings, corner_size: float) -> Diagnostic:
    """The error for cards of one format that no grid holds, with only the fixes that would work."""
    format = cards[0].format
    where = "half of the" if settings.layout == "fold" else "the"
    limit = "the registration marks" if corner_size else f"a margin of {size_text(settings.margin)}"
    message = f"a card of {format} does not fit on {where} {size_text(*settings.paper)} paper, inside {limit}"
    fixes = listing([*_fixes(format, settings, corner_size), "a smaller `size`"], joint="or")
    hint = f"Use {fixes}. Or pick the other cards with `--only`." if corner_size else f"Use {fixes}."
    ids = dict.fromkeys(card.id for card in cards)
    return error("card-too-large", cards[0].place, message, hint).about(*ids)


def other_margins(settings: PrintSettings) -> dict[str, PrintSettings]:
    """Narrower margins to try, widest first, each under its flag."""
    margins = range(int(min(settings.margin / MM, 25)), LEAST_MARGIN_MM - 1, -1)
    return {f"`--margin {mm}mm`": replace(settings, margin=mm * MM) for mm in margins}


def other_papers(settings: PrintSettings) -> dict[str, PrintSettings]:
    """Papers to try, each under its flag. Someone with A4 can buy A3, and someone with Letter, Tabloid."""
    metric = is_metric(settings.paper)
    papers = sorted(PAPER_SIZES.items(), key=lambda item: (is_metric(item[1]) != metric, item[1]))
    return {f"`--paper {name}`": replace(settings, paper=size) for name, size in papers}


def _fixes(format: CardFormat, settings: PrintSettings, corner_size: float) -> list[str]:
    unfolded = {"`--layout duplex`": replace(settings, layout="duplex")}
    choices = (unfolded, {} if corner_size else other_margins(settings), other_papers(settings))
    working = (
        [flag for flag, tried in group.items() if best_grid(format, tried, corner_size)] for group in choices
    )
    return [flags[0] for flags in working if flags]
