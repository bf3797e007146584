"""Finding the cards on one page: by its marks, lines and areas, or by a `grid` that the deck gives."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from PIL import Image, ImageChops

from cardgen.loader.pdf.cells import (
    BLEED_REACH,
    PROSE_WORDS,
    CellLayout,
    block_of,
    could_be_card,
    is_small_page,
    is_small_print,
    named,
    named_bleed,
    placed_on,
    respects_words,
    size_of,
)
from cardgen.loader.pdf.guides import Span, cells_between, from_areas, from_lines, from_marks
from cardgen.loader.pdf.ink import Ink, box_of, ink_profile, inked_pixels
from cardgen.model.geometry import CARD_SIZES, Box, Point
from cardgen.pictures.pdf.values import PageArea, PageScan, PageWord, Stroke, contains

#: A column or row with less ink than this, out of 255, is bare paper.
_BARE = 6
_DARKEST_PAPER = 225
#: How much larger than the deck's card a cell may be, for its bleed and its gutter.
_MOST_SPARE = 30.0


def layouts(scan: PageScan, ink: Ink) -> list[CellLayout]:
    """The layouts that suit the page, best first. Its pixels are searched only if its paths show none."""
    if scan.trim and could_be_card(size_of(scan.trim)):
        return [CellLayout((scan.trim,), "trim box")]
    found = _ranked(scan, ink, scan.strokes, scan.areas)
    if is_small_page(scan.size):
        marked = [it for it in found if it.evidence == "crop marks" and _fills(it, scan.size)]
        several = [it for it in found if len(it.cells) > 1 and named(it.size)]
        return [*marked, *several, CellLayout((Box(0, 0, *scan.size),), "page size"), *found]
    if (
        any(len(it.cells) > 1 or it.evidence == "crop marks" for it in found)
        or len(scan.words) > 3 * PROSE_WORDS
    ):
        return found
    has_picture = any(area.turn is not None for area in scan.areas)
    in_pixels = _ranked(scan, ink, list(ink.strokes()) if has_picture else [], list(ink.areas()))
    drawn = [it for it in in_pixels if it.evidence != "edges" or ink.edge_share(it.cells[0]) > 0.7]
    drawn = [replace(it, in_pixels=True) for it in drawn]
    return sorted([*found, *drawn], key=lambda it: len(it.cells) == 1)


def _fills(layout: CellLayout, page: Point) -> bool:
    """Whether the cells cover a good part of the page."""
    block = block_of(layout.cells)
    return block.width * block.height > page[0] * page[1] / 3


def _proposals(
    scan: PageScan, ink: Ink, strokes: Sequence[Stroke], areas: Sequence[PageArea]
) -> Iterator[CellLayout]:
    yield from (CellLayout(tuple(cells), "crop marks") for cells in from_marks(strokes, areas, ink))
    yield from (CellLayout(tuple(cells), "cut lines") for cells in from_lines(strokes, scan.size))
    yield from (CellLayout(tuple(cells), "edges", shape) for shape, cells in from_areas(areas))


def _ranked(
    scan: PageScan, ink: Ink, strokes: Sequence[Stroke], areas: Sequence[PageArea]
) -> list[CellLayout]:
    """The proposals that hold most of the page's ink and cut through none of its text, the best first."""
    lines = (box_of(stroke).grown(1.5) for stroke in strokes)
    art = ink.without([*lines, *(word.box.grown(2) for word in scan.words)])
    words = [word for word in scan.words if not is_small_print(word, scan.size)]
    total = inked_pixels(art) + _ink_of(words, ink)
    ranked = []
    for layout in _proposals(scan, ink, strokes, areas):
        if not could_be_card(layout.size) or not respects_words(layout.cells, scan):
            continue
        if cards := [cell for cell in layout.cells if not ink.is_empty(cell)]:
            block = block_of(layout.cells)
            missed = inked_pixels(ink.without((cell.grown(BLEED_REACH) for cell in cards), art))
            missed += _ink_of([word for word in words if not word.box.overlaps(block)], ink)
            share, merit = 1 - missed / max(1, total), _merit(layout, cards, ink, areas)
            if share >= (0.5 if merit.marked or merit.usual_size else 0.8):
                ranked.append((merit, replace(layout, ink_share=share)))
    best = max((layout.ink_share for _, layout in ranked), default=0)
    ranked.sort(key=lambda item: (item[1].ink_share > best - 0.06, item[0]), reverse=True)
    found = [layout for _, layout in ranked]
    return sorted(found, key=lambda layout: any(_subdivides(layout, whole) for whole in found))


def _subdivides(layout: CellLayout, whole: CellLayout) -> bool:
    """Whether the cells are parts of another layout's cards, as the halves of dominoes are."""
    if layout.evidence == "crop marks" or whole.evidence != "edges" or len(layout.cells) <= len(whole.cells):
        return False
    is_cards = min(whole.grid) > 1 or named_bleed(whole.size) is not None
    roomy = [cell.grown(3) for cell in whole.cells]
    return is_cards and all(any(contains(card, cell) for card in roomy) for cell in layout.cells)


class _Merit(NamedTuple):
    """What layouts are ranked by, the most important first. A usual size is a named one, with any bleed."""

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


def _merit(layout: CellLayout, cards: list[Box], ink: Ink, areas: Sequence[PageArea]) -> _Merit:
    shaped = layout.shape != "rectangle"
    usual = not shaped and named_bleed(layout.size) is not None
    return _Merit(
        marked=layout.evidence == "crop marks",
        several_of_usual_size=usual and len(cards) > 1,
        cards=len(cards),
        named_size=usual and named(layout.size) is not None,
        usual_size=usual,
        visible_edge=shaped or (ink.is_framed(cards[0]) and ink.is_framed(cards[-1])),
        centred_art=bool(placed_on(cards[:1], areas)),
        breadth=round(min(layout.size)),
        shaped=shaped,
        length=round(max(layout.size)),
    )


def _ink_of(words: Sequence[PageWord], ink: Ink) -> int:
    """About how many pixels of ink these words have."""
    return round(sum(word.box.width * word.box.height for word in words) * ink.zoom**2 / 4)


def divided(scans: Sequence[PageScan], grid: tuple[int, int], size: Point | None) -> CellLayout:
    """Divide into a grid the area where any of these equal pages has ink. `size` is the deck's card size."""
    ink = _inked(scans)
    page = scans[0].size
    spans = [_spans(ink.mask, across, count) for across, count in zip((True, False), grid, strict=True)]
    columns, rows = ([(start / ink.zoom, end / ink.zoom) for start, end in axis] for axis in spans)
    if ink.edge_share(cells_between(columns, rows)[0]) < 0.5:
        columns, rows = _abutting(columns, page[0]), _abutting(rows, page[1])
    layout = CellLayout(tuple(cells_between(columns, rows)), "grid")
    if size and (size[0] > size[1]) != (layout.size[0] > layout.size[1]):
        size = (size[1], size[0])
    # A `size` that is far from the cells' is not the PDF's own, so the cards will be scaled to it.
    spare = [layout.size[axis] - size[axis] for axis in (0, 1)] if size else []
    if size and min(spare) > -2 and max(spare) < _MOST_SPARE:
        return replace(layout.resized(size), evidence="card size")
    return layout


def _inked(scans: Sequence[PageScan]) -> Ink:
    """The ink of all these pages together. The grey of a scanner is paper, and a darker ground is not."""
    inks = (ink if (ink := Ink(scan)).paper > _DARKEST_PAPER else Ink(scan, on_white=True) for scan in scans)
    first = next(inks)
    for ink in inks:
        first.mask = ImageChops.lighter(first.mask, ink.mask)
    return first


def _spans(mask: Image.Image, across: bool, count: int) -> list[Span]:
    """Equal spans over the inked stretch of one axis, with the widest gutters that are bare."""
    shares = ink_profile(mask, across)
    dense = [at for at, share in enumerate(shares) if share >= 0.4 * max(shares)]
    # A part-filled row or column has less ink, but no bare paper parts it from the rest.
    first = shares.rfind(0, 0, dense[0]) + 1
    joined = shares[first : dense[-1]] + shares[dense[-1] :].partition(b"\0")[0]
    inked = [at for at, share in enumerate(joined, first) if share >= 0.12 * max(shares)]
    start, end = (inked[0], inked[-1] + 1) if inked else (0, len(shares))

    def spans(gutter: int) -> list[Span]:
        pitch = (end - start + gutter) / count
        return [(start + step * pitch, start + (step + 1) * pitch - gutter) for step in range(count)]

    def is_bare(gutter: int) -> bool:
        bands = (shares[round(last) + 1 : round(last) + gutter - 1] for _, last in spans(gutter)[:-1])
        return all(max(band, default=0) < max(_BARE, 0.2 * max(shares)) for band in bands)

    widths = range(3, (end - start) // max(1, count - 1) - 2) if count > 1 else ()
    return spans(max(filter(is_bare, widths), default=0))


def _abutting(spans: list[Span], page: float) -> list[Span]:
    """Widen the spans until they touch, for cards with no visible edge. They fill the page if they can."""
    count = len(spans)
    even = [(page * step / count, page * (step + 1) / count) for step in range(count)]
    pitch = (spans[-1][0] - spans[0][0]) / (count - 1) if count > 1 else page
    if abs(pitch - page / count) < 0.04 * pitch:
        return even
    return [((start + end - pitch) / 2, (start + end + pitch) / 2) for start, end in spans]


def likely_grids(scans: Sequence[PageScan]) -> list[tuple[int, int]]:
    """Grids to offer: those that give a named size, that bare bands show, or that come nearest to poker."""
    ink = _inked([scan for scan in scans if scan.size == scans[0].size])
    [(left, right)], [(top, bottom)] = _spans(ink.mask, True, 1), _spans(ink.mask, False, 1)
    width, height = (right - left) / ink.zoom, (bottom - top) / ink.zoom
    cells = {
        (columns, rows): (width / columns, height / rows) for columns, rows in product(range(1, 11), repeat=2)
    }

    def misfit(grid: tuple[int, int]) -> float:
        return sum(
            abs(math.log(a / b)) for a, b in zip(sorted(cells[grid]), CARD_SIZES["poker"], strict=True)
        )

    columns, rows = (_clumps(ink_profile(ink.mask, across), ink.zoom) for across in (True, False))
    parted = (
        [(columns, rows)]
        if 1 < columns * rows <= 60 and could_be_card((width / columns, height / rows))
        else []
    )
    nearest = sorted(cells, key=misfit)
    return [*[grid for grid in nearest if named_bleed(cells[grid]) is not None][:1], *parted, *nearest[:2]]


def _clumps(shares: bytes, zoom: float) -> int:
    """How many runs of ink there are, with a quarter of an inch of paper between them."""
    inked = [at for at, share in enumerate(shares) if share]
    return 1 + sum(after - before > 18 * zoom for before, after in pairwise(inked))
