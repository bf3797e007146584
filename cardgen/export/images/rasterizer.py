"""Faces as pixels, a few at a time, so that a large deck needs no more memory than a small one."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cardgen.export.images.pdfium import rasterize
from cardgen.export.pdf import Document, Painter
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import INCH, Box, Matrix, Outline
from cardgen.model.sheets import Mark

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]
Result = TypeVar("Result")

_JOBS_PER_PDF = 200
_PIXELS_PER_PDF = 30_000_000
#: How many pictures, and how many pixels in all, may wait for their turn on a thread.
_WAITING, _WAITING_PIXELS = 6, 30_000_000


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

    def render(self, jobs: Sequence[RasterJob], transparent: bool = False) -> Iterator[Image]:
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

    def canvases(self, drawings: Sequence[Drawing], zoom: float) -> Iterator[Image]:
        """All of each drawing, at so many pixels to the point."""
        return self.render([RasterJob(it, it.box, pixel_size(it.box, zoom * INCH)) for it in drawings])

    def transparent(self, views: Sequence[tuple[Drawing, Box, Size]]) -> Iterator[Image]:
        """A part of each drawing, in RGBA, without paper behind it."""
        return self.render([RasterJob(*view) for view in views], transparent=True)

    def stencil(self, outline: Outline, view: Box, size: Size) -> Image:
        """A mask for a job: 255 inside the outline and 0 outside, with a smooth edge."""
        document, inside = Document(self._painter), Matrix.move(-view.x, -view.y).outline(outline)
        document.add_page((view.width, view.height), marks=[Mark(inside, width=0)])
        [image] = rasterize(document.finish(), [size], transparent=True)
        return image.getchannel("A")


def parallel_map(images: Iterable[Image], convert: Callable[[int, Image], Result]) -> Iterator[Result]:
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
