"""The cards on one page. Marks, lines and patches propose cells, and the ink and the words judge them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cardgen.geometry import INCH, Box, Point, Shape
from cardgen.loader.pdf import sizes
from cardgen.loader.pdf.guides import from_lines, from_marks
from cardgen.loader.pdf.ink import Ink, amount, box_of
from cardgen.loader.pdf.patches import from_patches
from cardgen.loader.pdf.sizes import block_of, centre, clusters, size_of
from cardgen.pdf_pages.values import PageScan, Patch, Stroke, Word

Evidence = Literal["crop marks", "cut lines", "trim box", "edges", "page size", "grid", "other pages"]
#: These show the cut itself. The others show where the art ends, which may be with its bleed.
EXACT: tuple[Evidence, ...] = ("crop marks", "cut lines", "trim box", "other pages")
#: A page up to this size is one card.
_SMALL_PAGE = (4.6 * INCH, 6.6 * INCH)
#: Ink this near to a cell is its bleed.
_BLEED = 14.0
#: More words than this beside the cards make a page of rules.
_PROSE = 120


@dataclass(frozen=True, slots=True)
class Layout:
    """A page's cells, the empty ones too. `share` is how much of its ink they account for.

    `bleeds` is true where the cells seem to include a bleed. `guessed_bleed` is what was then taken off.
    """

    cells: tuple[Box, ...]
    evidence: Evidence
    shape: Shape = "rectangle"
    share: float = 1.0
    bleeds: bool = False
    guessed_bleed: float = 0.0

    @property
    def size(self) -> Point:
        return size_of(self.cells[0])

    @property
    def grid(self) -> tuple[int, int]:
        """How many columns and rows there are."""
        xs, ys = zip(*map(centre, self.cells), strict=True)
        return len(clusters(xs, self.size[0] / 3)), len(clusters(ys, self.size[1] / 3))

    def resized(self, size: Point) -> Layout:
        return replace(self, cells=tuple(sizes.centred(size, cell) for cell in self.cells))


def layouts(scan: PageScan, ink: Ink) -> list[Layout]:
    """The layouts that suit the page, with the best first."""
    if scan.trim and sizes.could_be_card(size_of(scan.trim)):
        return [Layout((scan.trim,), "trim box")]
    found = _judged(scan, ink, scan.strokes, scan.patches)
    if min(scan.size) <= _SMALL_PAGE[0] and max(scan.size) <= _SMALL_PAGE[1]:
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


def _proposals(scan: PageScan, strokes: Sequence[Stroke], patches: Sequence[Patch]) -> Iterator[Layout]:
    yield from (Layout(tuple(cells), "crop marks") for cells in from_marks(strokes, patches))
    yield from (Layout(tuple(cells), "cut lines") for cells in from_lines(strokes, scan.size))
    yield from (Layout(tuple(cells), "edges", shape) for shape, cells in from_patches(patches))


def _judged(scan: PageScan, ink: Ink, strokes: Sequence[Stroke], patches: Sequence[Patch]) -> list[Layout]:
    """The proposals that hold most of the page's ink, and cut through none of its text."""
    lines = (box_of(stroke).grown(1.5) for stroke in strokes)
    art = ink.without([*lines, *(word.box.grown(2) for word in scan.words)])
    total = amount(art) + sum(_weight(word, ink) for word in scan.words)
    ranked = []
    for layout in _proposals(scan, strokes, patches):
        if not sizes.could_be_card(layout.size) or not respects_words(layout.cells, scan.words):
            continue
        cards = [cell for cell in layout.cells if not ink.is_empty(cell)]
        missed = amount(ink.without((cell.grown(_BLEED) for cell in cards), art))
        block = block_of(layout.cells)
        missed += sum(_weight(it, ink) for it in scan.words if not it.box.overlaps(block) and _is_large(it))
        share = 1 - missed / max(1, total)
        known = sizes.named_bleed(layout.size) is not None
        marked = layout.evidence == "crop marks"
        if cards and share >= (0.5 if known or marked else 0.8):
            drawn = layout.evidence != "edges" or ink.edge_share(cards[0]) > 0.4
            exact = sizes.named(layout.size) is not None
            several = len(cards) > 1
            area = round(layout.size[0] + layout.size[1])
            merit = (
                marked,
                known and several,
                len(cards),
                exact,
                known,
                layout.shape != "rectangle",
                drawn,
                area,
            )
            ranked.append((merit, replace(layout, share=share)))
    best = max((layout.share for _, layout in ranked), default=0)
    ranked.sort(key=lambda item: (item[1].share > best - 0.06, item[0]), reverse=True)
    return [_with_bleed_found(layout, patches) for _, layout in ranked]


def _with_bleed_found(layout: Layout, patches: Sequence[Patch]) -> Layout:
    """Look for signs that cells of no named size take in a bleed.

    A hairline that runs a usual bleed inside them is the cut. Art that is clipped at them has lost its
    spare edge, and so may still have its bleed.
    """
    if layout.evidence != "edges" or sizes.named(layout.size):
        return layout
    cell = layout.cells[0]
    for patch in patches:
        across, down = (cell.width - patch.box.width) / 2, (cell.height - patch.box.height) / 2
        if sizes.difference(centre(patch.box), centre(cell)) > 0.5 or abs(across - down) > 1.6:
            continue
        if patch.hairline and any(abs(min(across, down) - it) < 0.2 for it in sizes.USUAL_BLEEDS):
            return replace(layout.resized(size_of(patch.box.grown(-0.1))), evidence="cut lines")
        if patch.turn is not None and -6 < down < -1:
            layout = replace(layout, bleeds=True)
    return layout


def _weight(word: Word, ink: Ink) -> float:
    """About how many pixels of ink a word has."""
    return word.box.width * word.box.height * ink.zoom**2 / 4


def _is_large(word: Word) -> bool:
    """Whether it is more than the small print of a margin."""
    return min(word.box.width, word.box.height) > 9


def respects_words(cells: Sequence[Box], words: Sequence[Word]) -> bool:
    """Whether nearly all the words among the cells are whole inside one, with no prose around them."""
    block = block_of(cells)
    among = [word for word in words if word.box.overlaps(block)]
    roomy = [cell.grown(1.5) for cell in cells]
    cut = sum(not any(_holds(cell, word.box) for cell in roomy) for word in among)
    return cut <= len(among) // 25 and len(words) - len(among) <= _PROSE


def _holds(cell: Box, box: Box) -> bool:
    return cell.x <= box.x and box.right <= cell.right and cell.y <= box.y and box.bottom <= cell.bottom


def upright_turn(cells: Sequence[Box], scan: PageScan) -> int | None:
    """The turn that stands these cards upright, going by how they were placed, or else by their words."""
    whole = [
        patch.turn
        for patch in scan.patches
        if patch.turn is not None
        and any(sizes.difference(centre(patch.box), centre(cell)) < 3 for cell in cells)
        and min(size_of(patch.box)) > 0.9 * min(size_of(cells[0]))
    ]
    written = [word.turn for word in scan.words for cell in cells if word.box.overlaps(cell)]
    # The outermost group comes first, and a picture that is not turned may be of a turned card.
    if whole and whole[0]:
        return whole[0]
    turn, votes = Counter(written).most_common(1)[0] if written else (None, 0)
    return turn if votes > 0.7 * len(written) else None
