"""The cards on one page. Marks, lines and patches propose cells, and the ink and the words judge them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import Literal, NamedTuple

from cardgen.geometry import FLATS, INCH, Box, Point, Shape
from cardgen.loader.pdf import sizes
from cardgen.loader.pdf.guides import from_lines, from_marks
from cardgen.loader.pdf.ink import Ink, amount, box_of
from cardgen.loader.pdf.patches import from_patches
from cardgen.loader.pdf.sizes import block_of, centre, clusters, size_of
from cardgen.pdf_pages.paths import contains
from cardgen.pdf_pages.values import PageScan, Patch, Stroke, Word

Evidence = Literal[
    "crop marks", "cut lines", "trim box", "edges", "page size", "grid", "card size", "other pages"
]
#: These show the cut itself. The others show where the art ends, which may be with its bleed.
EXACT: tuple[Evidence, ...] = ("crop marks", "cut lines", "trim box", "card size", "other pages")
#: Ink this near to a cell is its bleed.
BLEED = 14.0
#: More words than this beside the cards make a page of rules.
_PROSE = 120


@dataclass(frozen=True)
class Layout:
    """A page's cells, the empty ones too. `share` is how much of its ink they account for.

    `bleed` is what has been taken off the cells, and `guessed` is true if nothing showed how much.
    """

    cells: tuple[Box, ...]
    evidence: Evidence
    shape: Shape = "rectangle"
    share: float = 1.0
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

    def trimmed(self, bleed: float) -> Layout:
        """With a bleed taken off, and at the size that was meant."""
        if self.shape == "rectangle":
            width, height = sizes.tidy((max(1, self.size[0] - 2 * bleed), max(1, self.size[1] - 2 * bleed)))
        else:
            width = height = sizes.tidy((max(1, min(self.size) - 2 * bleed),) * 2)[0]
        if self.shape == "hexagon":
            width, height = (
                (width / FLATS, height) if self.size[0] > self.size[1] else (width, height / FLATS)
            )
        return replace(self.resized((width, height)), bleed=bleed)

    def resized(self, size: Point) -> Layout:
        return replace(self, cells=tuple(sizes.centred(size, cell) for cell in self.cells))


def layouts(scan: PageScan, ink: Ink) -> list[Layout]:
    """The layouts that suit the page, with the best first."""
    if scan.trim and sizes.could_be_card(size_of(scan.trim)):
        return [Layout((scan.trim,), "trim box")]
    found = _judged(scan, ink, scan.strokes, scan.patches)
    if sizes.is_small_page(scan.size):
        marked = [it for it in found if it.evidence == "crop marks" and _fills(it, scan.size)]
        several = [it for it in found if len(it.cells) > 1 and sizes.named(it.size)]
        return [*marked, *several, Layout((Box(0, 0, *scan.size),), "page size"), *found]
    if any(len(it.cells) > 1 or it.evidence == "crop marks" for it in found) or len(scan.words) > 3 * _PROSE:
        return found
    has_picture = any(patch.turn is not None for patch in scan.patches)
    in_pixels = _judged(scan, ink, list(ink.strokes()) if has_picture else [], list(ink.patches()))
    drawn = [it for it in in_pixels if it.evidence != "edges" or ink.edge_share(it.cells[0]) > 0.7]
    return sorted([*found, *drawn], key=lambda it: len(it.cells) == 1)


def _fills(layout: Layout, page: Point) -> bool:
    block = block_of(layout.cells)
    return block.width * block.height > page[0] * page[1] / 3


def _proposals(
    scan: PageScan, ink: Ink, strokes: Sequence[Stroke], patches: Sequence[Patch]
) -> Iterator[Layout]:
    yield from (Layout(tuple(cells), "crop marks") for cells in from_marks(strokes, patches, ink))
    yield from (Layout(tuple(cells), "cut lines") for cells in from_lines(strokes, scan.size))
    yield from (Layout(tuple(cells), "edges", shape) for shape, cells in from_patches(patches))


def _judged(scan: PageScan, ink: Ink, strokes: Sequence[Stroke], patches: Sequence[Patch]) -> list[Layout]:
    """The proposals that hold most of the page's ink and cut through none of its text, the best first."""
    lines = (box_of(stroke).grown(1.5) for stroke in strokes)
    art = ink.without([*lines, *(word.box.grown(2) for word in scan.words)])
    words = [word for word in scan.words if not _is_small_print(word, scan.size)]
    total = amount(art) + _weight(words, ink)
    ranked = []
    for layout in _proposals(scan, ink, strokes, patches):
        if not sizes.could_be_card(layout.size) or not respects_words(layout.cells, scan):
            continue
        if cards := [cell for cell in layout.cells if not ink.is_empty(cell)]:
            block = block_of(layout.cells)
            missed = amount(ink.without((cell.grown(BLEED) for cell in cards), art))
            missed += _weight([word for word in words if not word.box.overlaps(block)], ink)
            share, merit = 1 - missed / max(1, total), _merit(layout, cards, ink, patches)
            if share >= (0.5 if merit.marked or merit.usual_size else 0.8):
                ranked.append((merit, replace(layout, share=share)))
    best = max((layout.share for _, layout in ranked), default=0)
    ranked.sort(key=lambda item: (item[1].share > best - 0.06, item[0]), reverse=True)
    return [layout for _, layout in ranked]


class _Merit(NamedTuple):
    """What speaks for a layout, from the weightiest down. A usual size is a named one, with any bleed."""

    marked: bool
    several_of_usual_size: bool
    cards: int
    named_size: bool
    usual_size: bool
    visible_edge: bool
    centred_art: bool
    breadth: int
    shaped: bool
    length: int


def _merit(layout: Layout, cards: list[Box], ink: Ink, patches: Sequence[Patch]) -> _Merit:
    shaped = layout.shape != "rectangle"
    usual = not shaped and sizes.named_bleed(layout.size) is not None
    return _Merit(
        marked=layout.evidence == "crop marks",
        several_of_usual_size=usual and len(cards) > 1,
        cards=len(cards),
        named_size=usual and sizes.named(layout.size) is not None,
        usual_size=usual,
        visible_edge=shaped or layout.evidence != "edges" or ink.edge_share(cards[0]) > 0.4,
        centred_art=bool(_placed_on(cards[:1], patches)),
        breadth=round(min(layout.size)),
        shaped=shaped,
        length=round(max(layout.size)),
    )


def _weight(words: Sequence[Word], ink: Ink) -> int:
    """About how many pixels of ink these words have."""
    return round(sum(word.box.width * word.box.height for word in words) * ink.zoom**2 / 4)


def _is_small_print(word: Word, page: Point) -> bool:
    in_margin = not contains(Box(0, 0, *page).grown(-0.8 * INCH), word.box)
    return in_margin and min(size_of(word.box)) < 10


def respects_words(cells: Sequence[Box], scan: PageScan) -> bool:
    """Whether nearly all the words among the cells are whole inside one, with no prose around them."""
    block = block_of(cells)
    words = [word for word in scan.words if not _is_small_print(word, scan.size)]
    among = [word for word in words if word.box.overlaps(block)]
    cores = (word.box.grown(-min(size_of(word.box)) / 3) for word in among)
    cut = sum(not any(contains(cell, core) for cell in cells) for core in cores)
    return cut <= len(among) // 25 and len(words) - len(among) <= _PROSE


def _placed_on(cells: Sequence[Box], patches: Sequence[Patch]) -> list[Patch]:
    """The pictures and groups that are each a whole card."""
    return [
        patch
        for patch in patches
        if patch.turn is not None
        and min(size_of(patch.box)) > 0.9 * min(size_of(cells[0]))
        and any(sizes.difference(centre(patch.box), centre(cell)) < 1.5 for cell in cells)
    ]


def upright_turn(cells: Sequence[Box], scan: PageScan) -> int | None:
    """The turn that stands these cards upright, going by how they were placed, or else by their words."""
    placed = _placed_on(cells, scan.patches)
    written = [word.turn for word in scan.words for cell in cells if word.box.overlaps(cell)]
    # The outermost group comes first, and a picture that is not turned may be of a turned card.
    if placed and placed[0].turn:
        return placed[0].turn
    turn, votes = Counter(written).most_common(1)[0] if written else (None, 0)
    return turn if votes > 0.7 * len(written) else None
