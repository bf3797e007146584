"""Finding the lines, areas and words on a page, and painting its parts without the lines to cut by."""

from __future__ import annotations

import ctypes
import io
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from heapq import nlargest, nsmallest
from itertools import groupby, islice

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from cardgen import limits
from cardgen.model.deck import PdfPart
from cardgen.model.drawing import ENOUGH_DPI, Raster, digest_of
from cardgen.model.geometry import INCH, Box, Matrix
from cardgen.pictures.pdf.page import THIN, Item, PdfPage, read_box
from cardgen.pictures.pdf.values import (
    SMALLEST,
    THUMBNAIL,
    Fingerprint,
    PageArea,
    PageScan,
    PageWord,
    Stroke,
    Unreadable,
    contains,
    overlap,
)
from cardgen.pictures.pixels import raster_of

_ZOOM = 2
_MOST_PIXELS = 2400
#: These bound the work of finding cards on a page of intricate art.
_MOST_KEPT, _MOST_WORDS = 1000, 5000
#: A line this near to a card's edge is a cut line.
_NEAR = 1.5
#: A cut line's round corner has at most this radius.
_CORNER = 20.0
#: An odd scale, so that round lengths do not fall between two pixels and tip either way.
_FINGERPRINT_ZOOM = 1.4137
#: A face with more colours than this in a sample of its pixels is a photo or a painting.
_LINE_ART_COLORS = 4000


def scan(page: PdfPage) -> PageScan:
    whole = Box(0, 0, *page.size)
    image = paint(page, PdfPart(page.index, whole), min(_ZOOM, _MOST_PIXELS / max(page.size)))
    image.convert("L").save(picture := io.BytesIO(), "PNG", compress_level=1)
    words = list(islice((word for word in _words(page) if word.box.overlaps(whole)), _MOST_WORDS))
    return PageScan(
        page.index + 1,
        page.size,
        _trim(page),
        _strokes(page),
        _large_areas(page),
        words,
        picture.getvalue(),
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


def _words(page: PdfPage) -> Iterator[PageWord]:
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


def paint(page: PdfPage, part: PdfPart, zoom: float) -> Image.Image:
    """Render a part with about `zoom` pixels to the point. No form or script is run."""
    turn = Matrix.turn(part.turn)
    box = turn.box(part.box)
    width, height = max(1, round(box.width * zoom)), max(1, round(box.height * zoom))
    if width * height > limits.PICTURE_PIXELS:
        raise Unreadable("pixels")
    matrix = Matrix.scale(width / box.width, height / box.height) @ Matrix.move(-box.x, -box.y) @ turn
    matrix @= page.straighten
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    flags = raw.FPDF_PRINTING | raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
    view = raw.FS_RECTF(0, 0, width, height)
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page.handle, raw.FS_MATRIX(*matrix), view, flags)
    return Image.frombytes("RGB", (width, height), bitmap.buffer, "raw", "RGBX", bitmap.stride)


def fingerprint(page: PdfPage, part: PdfPart) -> Fingerprint:
    """A part at a low resolution, without its very edge, where a cut line may run."""
    image = paint(page, part._replace(box=part.box.grown(-1.13 * _NEAR)), _FINGERPRINT_ZOOM)
    thumbnail = image.resize((THUMBNAIL, THUMBNAIL), Image.Resampling.BOX)
    return Fingerprint(thumbnail.tobytes(), zlib.compress(image.tobytes(), 1))


def picture(page: PdfPage, part: PdfPart, bleed: float) -> Raster:
    """A face for print: a PNG for line art, and a JPEG for a photo."""
    with _without_cut_lines(page, part.box):
        image = paint(page, part._replace(box=part.box.grown(bleed)), ENOUGH_DPI / INCH)
    sample = image.resize((200, 200), Image.Resampling.NEAREST)
    pixels = digest_of(image.tobytes())
    if sample.getcolors(_LINE_ART_COLORS) is None:
        return raster_of(image, lossy=True, made_from=pixels)
    image.save(packed := io.BytesIO(), "PNG", compress_level=3)
    return Raster(packed.getvalue(), "PNG", image.mode, *image.size, made_from=pixels)


def strokes_of(item: Item) -> list[Stroke]:
    """The thin lines that a path draws. Word processors draw them as filled rectangles."""
    if item.stroked:
        return [stroke for subpath in item.subpaths for stroke in subpath.strokes()]
    thin = (it for it in item.subpaths if min(it.box[2:]) <= THIN < max(it.box[2:]))
    return [subpath.as_stroke() for subpath in thin] if item.filled else []


@contextmanager
def _without_cut_lines(page: PdfPage, trim: Box) -> Iterator[None]:
    """Hide the cut lines and marks around a card while it is painted."""
    around = trim.grown(INCH / 2)
    near = (item for item in page.items if item.box.overlaps(around))
    lines = [item for item in near if _is_cut_line(item, trim) or _is_set_of_marks(item, trim)]
    for item in lines:
        _show(item, False)
    yield
    for item in lines:
        _show(item, True)


def _show(item: Item, shown: bool) -> None:
    """Show or hide a path's lines. A fill that they surround stays."""
    if item.filled and item.stroked:
        raw.FPDFPath_SetDrawMode(item.handle, raw.FPDF_FILLMODE_ALTERNATE, shown)
    else:
        raw.FPDFPageObj_SetIsActive(item.handle, shown)


def _is_set_of_marks(item: Item, trim: Box) -> bool:
    """Whether a path is many thin lines all around the card, of which none comes onto a round one."""
    if not item.stroked or item.filled or len(item.subpaths) < 6 or not contains(item.box, trim):
        return False
    middle = complex(trim.x + trim.width / 2, trim.y + trim.height / 2)
    for start, end in (line for subpath in item.subpaths for line in subpath.lines() if line[0] != line[1]):
        way, to_middle = complex(*end) - complex(*start), middle - complex(*start)
        along = min(1, max(0, (to_middle / way).real))
        if abs(to_middle - along * way) < min(trim.width, trim.height) / 2 - _NEAR:
            return False
    return True


def _is_cut_line(item: Item, trim: Box) -> bool:
    """Whether a path runs in line with an edge of the card, and stays off its face."""
    edges = {True: (trim.x, trim.right), False: (trim.y, trim.bottom)}
    if not any(abs(line.at - edge) <= _NEAR for line in strokes_of(item) for edge in edges[line.upright]):
        return False
    x, y, width, height = trim.grown(-_NEAR)
    face = (
        Box(x + _CORNER, y, width - 2 * _CORNER, height),
        Box(x, y + _CORNER, width, height - 2 * _CORNER),
    )
    drawn = [Box.around(line) for subpath in item.subpaths for line in subpath.lines()]
    drawn += [Box(*point, 0, 0) for subpath in item.subpaths for point, _ in subpath.steps]
    return not any(piece.overlaps(half) for piece in drawn for half in face)
