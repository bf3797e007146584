"""A page's cells, and what its words and pictures say about them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import Literal

from cardgen.loader.pdf import sizes
from cardgen.loader.pdf.sizes import block_of, centre, clusters, size_of
from cardgen.model.geometry import FLATS, INCH, Box, Point, Shape
from cardgen.storage.pdf_pages.paths import contains
from cardgen.storage.pdf_pages.values import PageArea, PageScan, PageWord

Evidence = Literal[
    "crop marks", "cut lines", "trim box", "edges", "page size", "grid", "card size", "other pages"
]
#: These show the cut itself. The others show where the art ends, which may be with its bleed.
EXACT: tuple[Evidence, ...] = ("crop marks", "cut lines", "trim box", "card size", "other pages")
#: Ink this near to a cell is its bleed.
BLEED_REACH = 14.0
#: More words than this beside the cards make a page of rules.
PROSE_WORDS = 120


@dataclass(frozen=True)
class CellLayout:
    """A page's cells, the empty ones too. `ink_share` is how much of its ink they account for.

    `bleed` is what has been taken off the cells, and `guessed` is true if nothing showed how much.
    """

    cells: tuple[Box, ...]
    evidence: Evidence
    shape: Shape = "rectangle"
    ink_share: float = 1.0
    bleed: float = 0.0
    guessed: bool = False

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
            width, height = sizes.tidy((max(1, self.size[0] - 2 * bleed), max(1, self.size[1] - 2 * bleed)))
        else:
            width = height = sizes.tidy((max(1, min(self.size) - 2 * bleed),) * 2)[0]
        if self.shape == "hexagon":
            width, height = (
                (width / FLATS, height) if self.size[0] > self.size[1] else (width, height / FLATS)
            )
        return replace(self.resized((width, height)), bleed=bleed)

    def resized(self, size: Point) -> CellLayout:
        return replace(self, cells=tuple(sizes.centred(size, cell) for cell in self.cells))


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
        and any(sizes.difference(centre(area.box), centre(cell)) < 1.5 for cell in cells)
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
