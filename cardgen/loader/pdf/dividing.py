"""The cells of a `grid` that the deck gives, on pages that show no line or mark for it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import TYPE_CHECKING

from cardgen.loader.pdf.cells import CellLayout, could_be_card, named_bleed
from cardgen.loader.pdf.guides import Span, cells_between
from cardgen.loader.pdf.ink import Ink, ink_profile
from cardgen.model.geometry import CARD_SIZES, Point
from cardgen.storage.pdf_pages.values import PageScan

if TYPE_CHECKING:
    from PIL.Image import Image

#: A column or row with less ink than this, out of 255, is bare paper.
_BARE = 6
_DARKEST_PAPER = 225
#: How much larger than the deck's card a cell may be, for its bleed and its gutter.
_MOST_SPARE = 30.0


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
    from PIL import ImageChops

    inks = (ink if (ink := Ink(scan)).paper > _DARKEST_PAPER else Ink(scan, on_white=True) for scan in scans)
    first = next(inks)
    for ink in inks:
        first.mask = ImageChops.lighter(first.mask, ink.mask)
    return first


def _spans(mask: Image, across: bool, count: int) -> list[Span]:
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
