"""Painting a part of a page, without the lines to cut it by."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from cardgen import limits
from cardgen.model.deck import PdfPart
from cardgen.model.drawing import Raster, digest_of
from cardgen.model.geometry import INCH, Box, Matrix, Point
from cardgen.pictures.pdf.page import Item, PdfPage, strokes_of
from cardgen.pictures.pdf.values import THUMBNAIL, Fingerprint, Size, Unreadable, contains, is_photo, size_at
from cardgen.pictures.pixels import raster_of
from cardgen.pictures.png import deflated, encode

#: A line this near to a card's edge is a cut line.
_NEAR = 1.5
#: A cut line's round corner has at most this radius.
_CORNER = 20.0
#: An odd scale, so that round lengths do not fall between two pixels and tip either way.
_FINGERPRINT_ZOOM = 1.4137
_SCREEN_PIXELS = 1200


def to_pixels(part: PdfPart, size: Point) -> Matrix:
    """From the page to a picture of the part, upright and of this size."""
    box = Matrix.turn(part.turn).box(part.box)
    scale = Matrix.scale(size[0] / box.width, size[1] / box.height)
    return scale @ Matrix.move(-box.x, -box.y) @ Matrix.turn(part.turn)


def paint(page: PdfPage, part: PdfPart, size: Size) -> Image.Image:
    """No form or script is run."""
    width, height = size
    if width * height > limits.PICTURE_PIXELS:
        raise Unreadable("pixels")
    matrix = to_pixels(part, size) @ page.straighten
    bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    flags = raw.FPDF_PRINTING | raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
    view = raw.FS_RECTF(0, 0, width, height)
    raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page.handle, raw.FS_MATRIX(*matrix), view, flags)
    return Image.frombytes("RGB", size, bitmap.buffer, "raw", "RGBX", bitmap.stride)


def fingerprint(page: PdfPage, part: PdfPart) -> Fingerprint:
    """A part at a low resolution, without its very edge, where a cut line may run."""
    part = part.grown(-1.13 * _NEAR)
    image = paint(page, part, size_at(part, _FINGERPRINT_ZOOM))
    thumbnail = image.resize((THUMBNAIL, THUMBNAIL), Image.Resampling.BOX)
    return Fingerprint(thumbnail.tobytes(), deflated(image.tobytes()))


def for_screen(page: PdfPage) -> bytes:
    whole = PdfPart(page.index, Box(0, 0, *page.size))
    return encode(paint(page, whole, size_at(whole, _SCREEN_PIXELS / max(page.size))))


def picture(page: PdfPage, part: PdfPart, bleed: float, size: Size, lossy: bool | None) -> Raster:
    """A face for print. Unless `lossy` says, it is a PNG for line art, and a JPEG for a photo."""
    with without_cut_lines(page, part.box):
        image = paint(page, part.grown(bleed), size)
    pixels = digest_of(image.tobytes())
    if is_photo(image) if lossy is None else lossy:
        return raster_of(image, lossy=True, made_from=pixels)
    image.save(packed := io.BytesIO(), "PNG", compress_level=3)
    return Raster(packed.getvalue(), "PNG", image.mode, *image.size, made_from=pixels)


@contextmanager
def without_cut_lines(page: PdfPage, trim: Box) -> Iterator[None]:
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
