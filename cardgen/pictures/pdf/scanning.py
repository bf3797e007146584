"""Finding the lines, areas and words on a page."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterator
from heapq import nlargest, nsmallest
from itertools import groupby, islice

from pypdfium2 import raw

from cardgen.model.deck import PdfPart
from cardgen.model.geometry import Box, Matrix
from cardgen.pictures.pdf.page import Item, PdfPage, read_box, strokes_of
from cardgen.pictures.pdf.painting import paint
from cardgen.pictures.pdf.values import (
    SMALLEST,
    PageArea,
    PageScan,
    PageWord,
    Stroke,
    overlap,
    packed,
    size_at,
)

_ZOOM = 2
_MOST_PIXELS = 2400
#: These bound the work of finding cards on a page of intricate art.
_MOST_KEPT, _MOST_WORDS = 1000, 5000


def scan(page: PdfPage) -> PageScan:
    whole = Box(0, 0, *page.size)
    part = PdfPart(page.index, whole)
    image = paint(page, part, size_at(part, min(_ZOOM, _MOST_PIXELS / max(page.size))))
    words = list(islice((word for word in words_on(page) if word.box.overlaps(whole)), _MOST_WORDS))
    return PageScan(
        page.index + 1,
        page.size,
        _trim(page),
        _strokes(page),
        _large_areas(page),
        words,
        packed(image.convert("L")),
    )


def _strokes(page: PdfPage) -> list[Stroke]:
    """The page's thin lines. Of too many, the longest and outermost are kept, as cut lines and marks."""
    strokes = list(dict.fromkeys(stroke for item in page.items for stroke in strokes_of(item)))

    def margin(stroke: Stroke) -> float:
        return min(stroke.start, page.size[stroke.upright] - stroke.end)

    kept = {
        *nlargest(_MOST_KEPT, strokes, lambda it: it.end - it.start),
        *nsmallest(_MOST_KEPT, strokes, margin),
    }
    return [stroke for stroke in strokes if stroke in kept]


def _large_areas(page: PdfPage) -> list[PageArea]:
    """The largest areas, in the order in which they are drawn."""
    areas = dict.fromkeys(area for item in page.items for area in _areas(item))
    kept = set(nlargest(_MOST_KEPT, areas, lambda it: min(it.box.width, it.box.height)))
    return [it for it in areas if it in kept and min(it.box.width, it.box.height) >= SMALLEST]


def _trim(page: PdfPage) -> Box | None:
    """The page's TrimBox, where that is smaller than the page."""
    trim = overlap(page.matrix.box(read_box(raw.FPDFPage_GetTrimBox, page.handle)), Box(0, 0, *page.size))
    smaller = trim.width + trim.height < sum(page.size) - 2
    return trim if smaller and min(trim.width, trim.height) >= SMALLEST else None


def _areas(item: Item) -> Iterator[PageArea]:
    if item.kind != raw.FPDF_PAGEOBJ_PATH:
        yield PageArea(item.box, turn=_turn(item.matrix))
    clips = [(it, PageArea(overlap(it.box, item.view), clip=True)) for it in item.clips]
    drawn = [(it, PageArea(overlap(it.box, item.box), hairline=item.hairline)) for it in item.subpaths]
    for outline, area in (*clips, *drawn):
        if min(area.box.width, area.box.height) >= SMALLEST and (shape := outline.shape()):
            yield area._replace(shape=shape)
    rings = (subpath.ring() for subpath in item.subpaths if item.hairline)
    yield from (PageArea(ring, "circle", hairline=True) for ring in rings if ring)


def _turn(matrix: Matrix) -> int:
    """The clockwise quarter turn that makes what was drawn with this matrix level."""
    return -round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) * 90 % 360


def words_on(page: PdfPage) -> Iterator[PageWord]:
    text = page.handle.get_textpage()
    codes = (raw.FPDFText_GetUnicode(text, at) for at in range(text.count_chars()))
    letters = [chr(min(code, 0xFFFF)) for code in codes]
    left, right, bottom, top = sides = [ctypes.c_double() for _ in range(4)]
    drawn = raw.FS_MATRIX()
    for is_space, run in groupby(range(len(letters)), lambda at: letters[at].isspace()):
        if is_space:
            continue
        places, corners = list(run), []
        for at in (places[0], places[-1]):
            raw.FPDFText_GetCharBox(text, at, *sides)
            corners += [
                page.matrix.point(left.value, top.value),
                page.matrix.point(right.value, bottom.value),
            ]
        raw.FPDFText_GetMatrix(text, places[0], drawn)
        turn = _turn(page.matrix @ Matrix(drawn.a, drawn.b, drawn.c, drawn.d))
        yield PageWord("".join(letters[at] for at in places), Box.around(corners), turn)
