"""PDF pages and faces as pixels, a few at a time, so that pictures of cards show what the PDF shows."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from PIL import Image, ImageChops

from cardgen.export.pdf import Document, Painter
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import INCH, Box, Matrix, Outline
from cardgen.model.sheets import Mark
from cardgen.storage.libraries import loading

#: PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()
Size = tuple[int, int]
Result = TypeVar("Result")

_JOBS_PER_PDF = 200
_PIXELS_PER_PDF = 30_000_000
#: How many pictures, and how many pixels in all, may wait for their turn on a thread.
_WAITING, _WAITING_PIXELS = 6, 30_000_000
_ONLY_FULL = [0] * 255 + [255]
_TILE = 128

_Area = tuple[int, int, int, int]


def rasterize(pdf: bytes, sizes: Iterable[Size], transparent: bool = False) -> Iterator[Image.Image]:
    """Each page in turn, stretched to exactly its size in pixels: RGB on white, or RGBA."""
    with loading("PDFium"):
        import pypdfium2 as pdfium
        from pypdfium2 import raw

    mode, layout = ("RGBA", "RGBA") if transparent else ("RGB", "RGBX")
    kind = raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGRx
    with _LOCK:
        document, bitmap = pdfium.PdfDocument(pdf), None
    try:
        for number, size in enumerate(sizes):
            with _LOCK:
                if bitmap is None or (bitmap.width, bitmap.height) != size:
                    bitmap = pdfium.PdfBitmap.new_native(*size, kind, rev_byteorder=True)
                bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, *size)
                page, flags = document[number], raw.FPDF_PRINTING | raw.FPDF_REVERSE_BYTE_ORDER
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, flags)
                page.close()
            yield Image.frombytes(mode, size, bitmap.buffer, "raw", layout, bitmap.stride)
    finally:
        with _LOCK:
            document.close()


class RasterJob(NamedTuple):
    """The part `view` of a face, stretched to `size` pixels. Without a face it is bare paper."""

    face: Drawing | None
    view: Box
    size: Size
    clip: Outline = ()


def pixel_size(view: Box, dpi: float) -> Size:
    return max(1, round(view.width * dpi / INCH)), max(1, round(view.height * dpi / INCH))


def face_digest(face: Drawing | None) -> str:
    """The same for faces that look the same."""
    return face.digest if face else ""


class Rasterizer:
    """`step` is called after each job."""

    def __init__(self, painter: Painter, step: Callable[[], None] = lambda: None) -> None:
        self._painter, self._step = painter, step

    def render(self, jobs: Sequence[RasterJob], transparent: bool = False) -> Iterator[Image.Image]:
        largest = max((job.size[0] * job.size[1] for job in jobs), default=1)
        batch = max(1, min(_JOBS_PER_PDF, _PIXELS_PER_PDF // largest))
        for some in (jobs[at : at + batch] for at in range(0, len(jobs), batch)):
            document = Document(self._painter)
            for face, view, _, clip in some:
                if face:
                    document.add_drawing(face, view, clip)
                else:
                    document.add_page((view.width, view.height))
            pdf = document.draft(max(job.size[0] / job.view.width for job in some))
            for image in rasterize(pdf, [job.size for job in some], transparent):
                yield image
                self._step()

    def canvases(self, drawings: Sequence[Drawing], zoom: float) -> Iterator[Image.Image]:
        """All of each drawing, at so many pixels to the point."""
        return self.render([RasterJob(it, it.box, pixel_size(it.box, zoom * INCH)) for it in drawings])

    def transparent(self, views: Sequence[tuple[Drawing, Box, Size]]) -> Iterator[Image.Image]:
        """A part of each drawing, in RGBA, without paper behind it."""
        return self.render([RasterJob(*view) for view in views], transparent=True)

    def stencil(self, outline: Outline, view: Box, size: Size) -> Image.Image:
        """A mask for a job: 255 inside the outline and 0 outside, with a smooth edge."""
        document, inside = Document(self._painter), Matrix.move(-view.x, -view.y).outline(outline)
        document.add_page((view.width, view.height), marks=[Mark(inside, width=0)])
        [image] = rasterize(document.finish(), [size], transparent=True)
        return image.getchannel("A")


def parallel_map(
    images: Iterable[Image.Image], convert: Callable[[int, Image.Image], Result]
) -> Iterator[Result]:
    """What `convert` makes of each picture and its number, in order.

    PDFium can draw on only one thread, so the rest of the work goes to others meanwhile.
    """
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(min(3, os.cpu_count() or 1)) as pool:
        for number, image in enumerate(images):
            waiting.append(pool.submit(convert, number, image))
            room = min(_WAITING, _WAITING_PIXELS // (image.width * image.height))
            while len(waiting) > room:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def with_bleed_filled(face: Image.Image, inside: Image.Image) -> Image.Image:
    """An RGBA face on white paper, with its outermost colours carried on to the picture's edges.

    `inside` masks the trimmed card, which stays as it is.
    """
    alpha = face.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return face.convert("RGB")
    image = Image.new("RGB", face.size, "white")
    image.paste(face, mask=face)
    image.putalpha(ImageChops.lighter(alpha, inside).point(_ONLY_FULL))
    width, height = image.size
    holes = [
        (x, y, min(x + _TILE, width), min(y + _TILE, height))
        for x in range(0, width, _TILE)
        for y in range(0, height, _TILE)
    ]
    # Each round doubles the band of borrowed colour, and borrows only from that band and the edge.
    reach = 1
    while reach < max(image.size) and (holes := [left for hole in holes if (left := _bare(image, hole))]):
        for x, y in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            for hole in holes:
                beside = image.crop((hole[0] + x, hole[1] + y, hole[2] + x, hole[3] + y))
                image.paste(Image.alpha_composite(beside, image.crop(hole)), hole)
        reach *= 2
    return image.convert("RGB")


def _bare(image: Image.Image, area: _Area) -> _Area | None:
    """The box around what is still unpainted in an area."""
    found = ImageChops.invert(image.crop(area).getchannel("A")).getbbox()
    x, y = area[:2]
    return (x + found[0], y + found[1], x + found[2], y + found[3]) if found else None
