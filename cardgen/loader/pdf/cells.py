"""A page's cells: the sizes that they can have, and what the page's words and pictures say of them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import Literal

from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, MM, Box, Point, Shape
from cardgen.pictures.pdf.values import SMALLEST, PageArea, PageScan, PageWord, contains

#: Two lengths that differ by less are the same.
SAME = 0.5 * MM
#: Cards on two pages whose sizes differ by less may be each other's fronts and backs.
SAME_CARD = 4.0
#: The bleeds of most print shops, of metric ones and of MakePlayingCards, and two smaller ones.
USUAL_BLEEDS = (INCH / 8, 3 * MM, 0.12 * INCH, 2 * MM, INCH / 16)
_LARGEST = (5.5 * INCH, 8 * INCH)
#: A page up to this size is one card.
_SMALL_PAGE = (4.6 * INCH, 6.6 * INCH)
_MOST_SLENDER = 3.6
Evidence = Literal[
    "crop marks", "cut lines", "trim box", "edges", "page size", "grid", "area", "card size", "other pages"
]
#: These show the cut itself. The others show where the art ends, which may be with its bleed.
EXACT: tuple[Evidence, ...] = ("crop marks", "cut lines", "trim box", "area", "card size", "other pages")
#: Ink this near to a cell is its bleed.
BLEED_REACH = 14.0
#: More words than this beside the cards make a page of rules.
PROSE_WORDS = 120


def size_of(box: Box) -> Point:
    return box.width, box.height


def centre(box: Box) -> Point:
    return box.x + box.width / 2, box.y + box.height / 2


def centred(size: Point, on: Box) -> Box:
    x, y = centre(on)
    return Box(x - size[0] / 2, y - size[1] / 2, *size)


def block_of(boxes: Iterable[Box]) -> Box:
    """The box around all these boxes."""
    return Box.around(corner for box in boxes for corner in box.corners())


def difference(first: Point, second: Point) -> float:
    """The larger of the differences in x and in y."""
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def same_size(first: Point, second: Point, within: float = SAME) -> bool:
    """Whether two sizes agree, either way round."""
    return difference((min(first), max(first)), (min(second), max(second))) <= within


def could_be_card(size: Point) -> bool:
    short, long = sorted(size)
    return SMALLEST <= short <= _LARGEST[0] and long <= min(_LARGEST[1], short * _MOST_SLENDER)


def is_small_page(size: Point) -> bool:
    return min(size) <= _SMALL_PAGE[0] and max(size) <= _SMALL_PAGE[1]


def named(size: Point, within: float = SAME) -> Point | None:
    """The nearest named size, the same way round, if one is near enough."""
    known = [*CARD_SIZES.values(), *((height, width) for width, height in CARD_SIZES.values())]
    nearest = min(known, key=lambda other: difference(size, other))
    return nearest if difference(size, nearest) <= within else None


def named_bleed(size: Point) -> float | None:
    """The usual bleed, or 0, that leaves a named size. None if there is none."""
    if named(size):
        return 0.0
    misfits = {}
    for bleed in USUAL_BLEEDS:
        trim = (size[0] - 2 * bleed, size[1] - 2 * bleed)
        if known := named(trim, SAME / 2):
            misfits[bleed] = difference(trim, known)
    return min(misfits, key=misfits.__getitem__, default=None)


def _is_round(size: Point) -> bool:
    """Whether a person would type this size: in whole millimetres, or in eighths of an inch."""
    return any(all(abs(math.remainder(side, unit)) < 0.06 for side in size) for unit in (MM, INCH / 8))


def tidy(size: Point) -> Point:
    """The size that was meant: a named one, a round one, or the measured one to a tenth of a millimetre."""
    for unit in (INCH / 8, MM):
        rounded = (round(size[0] / unit) * unit, round(size[1] / unit) * unit)
        if difference(size, rounded) < 0.15:
            return named(rounded, 0.01) or rounded
    return named(size) or (round(size[0] / MM, 1) * MM, round(size[1] / MM, 1) * MM)


def clusters(values: Iterable[float], within: float) -> list[float]:
    """The middle of each run of nearly equal values, in order."""
    runs: list[list[float]] = []
    for value in sorted(values):
        if runs and value - runs[-1][0] <= within:
            runs[-1].append(value)
        else:
            runs.append([value])
    return [run[len(run) // 2] for run in runs]


def round_bleed(size: Point, bleeds: Sequence[float] = USUAL_BLEEDS) -> float:
    """The first of these bleeds that leaves a round size, or else the first of all."""
    fitting = (it for it in bleeds if _is_round((size[0] - 2 * it, size[1] - 2 * it)))
    return next(fitting, bleeds[0])


@dataclass(frozen=True)
class CellLayout:
    """A page's cells, the empty ones too. `ink_share` is how much of its ink they account for.

    `bleed` is what has been taken off the cells, and `guessed` is true if nothing showed how much.
    `in_pixels` is true if they were made out in a picture of the page.
    """

    cells: tuple[Box, ...]
    evidence: Evidence
    shape: Shape = "rectangle"
    ink_share: float = 1.0
    bleed: float = 0.0
    guessed: bool = False
    in_pixels: bool = False

    @cached_property
    def size(self) -> Point:
        return median(cell.width for cell in self.cells), median(cell.height for cell in self.cells)

    @property
    def grid(self) -> tuple[int, int]:
        """How many columns and rows there are."""
        xs, ys = zip(*map(centre, self.cells), strict=True)
        return len(clusters(xs, self.size[0] / 3)), len(clusters(ys, self.size[1] / 3))

    def trimmed(self, bleed: float) -> CellLayout:
        """The layout with a bleed taken off each cell, and with their size rounded to the one meant."""
        if self.shape == "rectangle":
            width, height = tidy((max(1, self.size[0] - 2 * bleed), max(1, self.size[1] - 2 * bleed)))
        else:
            width = height = tidy((max(1, min(self.size) - 2 * bleed),) * 2)[0]
        if self.shape == "hexagon":
            width, height = (
                (width / FLATS, height) if self.size[0] > self.size[1] else (width, height / FLATS)
            )
        return replace(self.resized((width, height)), bleed=bleed)

    def resized(self, size: Point) -> CellLayout:
        return replace(self, cells=tuple(centred(size, cell) for cell in self.cells))


def is_small_print(word: PageWord, page: Point) -> bool:
    in_margin = not contains(Box(0, 0, *page).grown(-0.8 * INCH), word.box)
    return in_margin and min(size_of(word.box)) < 10


def respects_words(cells: Sequence[Box], scan: PageScan) -> bool:
    """Whether nearly all the words among the cells are whole inside one, with no prose around them."""
    block = block_of(cells)
    words = [word for word in scan.words if not is_small_print(word, scan.size)]
    among = [word for word in words if word.box.overlaps(block)]
    cores = (word.box.grown(-min(size_of(word.box)) / 3) for word in among)
    cut = sum(not any(contains(cell, core) for cell in cells) for core in cores)
    return cut <= len(among) // 25 and len(words) - len(among) <= PROSE_WORDS


def placed_on(cells: Sequence[Box], areas: Sequence[PageArea]) -> list[PageArea]:
    """The pictures and groups that are each a whole card."""
    return [
        area
        for area in areas
        if area.turn is not None
        and min(size_of(area.box)) > 0.9 * min(size_of(cells[0]))
        and any(difference(centre(area.box), centre(cell)) < 1.5 for cell in cells)
    ]


def upright_turn(cells: Sequence[Box], scan: PageScan) -> int | None:
    """The turn that stands these cards upright, going by how they were placed, or else by their words."""
    placed = placed_on(cells, scan.areas)
    written = [word.turn for word in scan.words for cell in cells if word.box.overlaps(cell)]
    # The outermost group comes first, and a picture that is not turned may be of a turned card.
    if placed and placed[0].turn:
        return placed[0].turn
    turn, votes = Counter(written).most_common(1)[0] if written else (None, 0)
    return turn if votes > 0.7 * len(written) else None
