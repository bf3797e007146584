"""A card as vectors, if a copy of it can be made that paints the very same pixels."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import pypdf
import pypdfium2 as pdfium
from PIL import Image, ImageChops
from pypdfium2 import raw

from cardgen.model.deck import PdfPart
from cardgen.model.drawing import PdfObject
from cardgen.model.geometry import Box, Matrix
from cardgen.pictures.pdf.copying import Content, Instruction
from cardgen.pictures.pdf.page import PdfPage
from cardgen.pictures.pdf.painting import paint, to_pixels
from cardgen.pictures.pdf.resources import Copier, entry
from cardgen.pictures.pdf.scanning import words_on
from cardgen.pictures.pdf.values import contains, overlap
from cardgen.pictures.pdf_file import PdfObjects, numbers

#: What reaches no further than this on to a card, in points, belongs to its neighbour.
_RIM = 0.4
#: By how much, out of 255, rounding alone makes two paintings differ.
_ROUNDING = 4
_WITHOUT_STROKE = {b"B": b"f", b"b": b"f", b"B*": b"f*", b"b*": b"f*"}


class VectorFile:
    def __init__(self, path: Path) -> None:
        self._path, self._copier = path, Copier()
        self._reader: pypdf.PdfReader | None = None
        self._content: tuple[PdfPage, Content] | None = None

    def copy(self, page: PdfPage, part: PdfPart, pixels: Image.Image) -> PdfObject | None:
        """A form that fills the unit square. `pixels` is what the page paints of the part just now."""
        # pypdf fails on files that PDFium reads, and in many ways.
        with suppress(Exception):
            content, area = self._content_of(page), part.box.grown(-_RIM)
            texts = [it for it in content.texts(area) if not _is_clip(it)]
            shows = _text_shows(texts, page, part, pixels)
            hidden = {id(text) for text in texts if not shows(text.box)}
            seen = page.matrix.inverse().box(part.box.grown(2))
            entries = f"/BBox[{numbers((seen.x, seen.y, seen.right, seen.bottom))}]"
            form = content.copy(self._copier, partial(_operator, area, hidden), entries)
            with _page_with(form, page) as copy:
                # A line that shows only in part would bring along the words that are blacked out.
                words = (it for it in words_on(copy) if len(it.text) > 2 and it.text[1].isalnum())
                cores = (it.box.grown(-min(it.box[2:]) / 4) for it in words)
                on_card = (it for it in cores if contains(area, it))
                if _paints_the_same(copy, part, pixels) and all(map(shows, on_card)):
                    return _in_unit_square(form, page, part)
        return None

    def _content_of(self, page: PdfPage) -> Content:
        if not self._content or self._content[0] is not page:
            self._reader = self._reader or pypdf.PdfReader(self._path)
            own = self._reader.pages[page.index]
            resources = entry(own, "/Resources", {})
            self._content = page, Content(own.get_contents(), resources, page.handles, page.matrix)
        return self._content[1]


def _is_clip(text: Instruction) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(text.handle) >= raw.FPDF_TEXTRENDERMODE_FILL_CLIP)


def _text_shows(
    texts: Sequence[Instruction], page: PdfPage, part: PdfPart, pixels: Image.Image
) -> Callable[[Box], bool]:
    """Tells whether the texts change any pixel in a box. They do not if they are invisible or covered."""
    if not texts:
        return lambda _: True
    for text in texts:
        raw.FPDFPageObj_SetIsActive(text.handle, False)
    try:
        changes = ImageChops.difference(pixels, paint(page, part, pixels.size))
    finally:
        for text in texts:
            raw.FPDFPageObj_SetIsActive(text.handle, True)
    matrix = to_pixels(part, pixels.size)

    def shows(box: Box) -> bool:
        x, y, width, height = overlap(matrix.box(box).grown(1), Box(0, 0, *pixels.size))
        return changes.crop((x, y, x + width, y + height)).getbbox() is not None

    return shows


def _operator(area: Box, hidden: set[int], step: Instruction) -> bytes:
    """A cut line has been switched off by now, or has lost its stroke."""
    if not step.box.overlaps(area) or id(step) in hidden:
        return b""
    is_active, fill, stroke = ctypes.c_int(), ctypes.c_int(), ctypes.c_int(1)
    raw.FPDFPageObj_GetIsActive(step.handle, is_active)
    if step.operator in _WITHOUT_STROKE:
        raw.FPDFPath_GetDrawMode(step.handle, fill, stroke)
    if not is_active.value:
        return b""
    return step.operator if stroke.value else _WITHOUT_STROKE[step.operator]


@contextmanager
def _page_with(form: PdfObject, page: PdfPage) -> Iterator[PdfPage]:
    """One like this page, on which only the form is drawn."""
    objects = PdfObjects(draft=True)
    tree, content = objects.reserve(), objects.stream("", b"/Card Do")
    layout = f"/MediaBox[{numbers(page.handle.get_bbox(), 9)}]/Rotate {page.handle.get_rotation()}"
    resources = f"/Resources<</XObject<</Card {objects.copy(form)} 0 R>>>>"
    only = objects.add(f"<</Type/Page/Parent {tree} 0 R{layout}{resources}/Contents {content} 0 R>>")
    objects.add(f"<</Type/Pages/Count 1/Kids[{only} 0 R]>>", tree)
    file = objects.end(objects.add(f"<</Type/Catalog/Pages {tree} 0 R>>"), objects.add("<<>>"))
    with pdfium.PdfDocument(file) as document:
        copy = PdfPage(document, 0)
        copy.straighten, copy.matrix = page.straighten, page.matrix
        yield copy


def _paints_the_same(copy: PdfPage, part: PdfPart, pixels: Image.Image) -> bool:
    """It does not where the page has a hidden layer or a printed annotation, for example."""
    differences = ImageChops.difference(pixels, paint(copy, part, pixels.size))
    rim = round(_RIM * max(pixels.size) / max(part.box[2:])) + 2
    inside = differences.crop((rim, rim, pixels.width - rim, pixels.height - rim))
    return not inside.getbbox() or not inside.point(lambda level: level > _ROUNDING).getbbox()


def _in_unit_square(form: PdfObject, page: PdfPage, part: PdfPart) -> PdfObject:
    """A pattern needs the page's own coordinates, so there are two forms."""
    width, height = size = Matrix.turn(part.turn).box(part.box)[2:]
    matrix = Matrix(1, 0, 0, -1, 0, height) @ to_pixels(part, size) @ page.matrix
    code = f"{numbers(matrix, 6)} cm/Card Do"
    entries = (
        f"/Subtype/Form/BBox[0 0 {numbers(size)}]/Matrix[{numbers((1 / width, 0, 0, 1 / height), 10)} 0 0]"
    )
    return PdfObject.of((entries, "/Resources<</XObject<</Card ", form, ">>>>"), code.encode())
