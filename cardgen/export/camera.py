"""Faces as pixels, a few at a time, so that a large deck needs no more memory than a small one."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cardgen.drawing import Drawing
from cardgen.export.pdf import Document, Painter
from cardgen.export.pixels import rasterize
from cardgen.geometry import INCH, Box, Matrix, Outline
from cardgen.model import Mark

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]
Result = TypeVar("Result")

_SHOTS_PER_PDF = 200
_PIXELS_PER_PDF = 30_000_000
#: How many pictures, and how many pixels in all, may wait for their turn on a thread.
_WAITING, _WAITING_PIXELS = 6, 30_000_000


class Shot(NamedTuple):
    """The part `view` of a face, stretched to `size` pixels. Without a face it is bare paper."""

    face: Drawing | None
    view: Box
    size: Size
    clip: Outline = ()


def pixel_size(view: Box, dpi: float) -> Size:
    return max(1, round(view.width * dpi / INCH)), max(1, round(view.height * dpi / INCH))


def look(face: Drawing | None) -> str:
    """The same for faces that look the same."""
    return face.digest if face else ""


class Camera:
    """`step` is called after each shot."""

    def __init__(self, painter: Painter, step: Callable[[], None] = lambda: None) -> None:
        self._painter, self._step = painter, step

    def shoot(self, shots: Sequence[Shot], transparent: bool = False) -> Iterator[Image]:
        largest = max((shot.size[0] * shot.size[1] for shot in shots), default=1)
        batch = max(1, min(_SHOTS_PER_PDF, _PIXELS_PER_PDF // largest))
        for some in (shots[at : at + batch] for at in range(0, len(shots), batch)):
            document = Document(self._painter)
            for face, view, _, clip in some:
                if face:
                    document.add_drawing(face, view, clip)
                else:
                    document.add_page((view.width, view.height))
            pdf = document.draft(max(shot.size[0] / shot.view.width for shot in some))
            for image in rasterize(pdf, [shot.size for shot in some], transparent):
                yield image
                self._step()

    def canvases(self, drawings: Sequence[Drawing], zoom: float) -> Iterator[Image]:
        """All of each drawing, at so many pixels to the point."""
        return self.shoot([Shot(it, it.box, pixel_size(it.box, zoom * INCH)) for it in drawings])

    def transparent(self, views: Sequence[tuple[Drawing, Box, Size]]) -> Iterator[Image]:
        """A part of each drawing, in RGBA, without paper behind it."""
        return self.shoot([Shot(*view) for view in views], transparent=True)

    def stencil(self, outline: Outline, view: Box, size: Size) -> Image:
        """A mask for a shot: 255 inside the outline and 0 outside, with a smooth edge."""
        document, inside = Document(self._painter), Matrix.move(-view.x, -view.y).outline(outline)
        document.add_page((view.width, view.height), marks=[Mark(inside, width=0)])
        [image] = rasterize(document.finish(), [size], transparent=True)
        return image.getchannel("A")


def developed(images: Iterable[Image], develop: Callable[[int, Image], Result]) -> Iterator[Result]:
    """What `develop` makes of each picture and its number, in order.

    PDFium can draw on only one thread, so the rest of the work goes to others meanwhile.
    """
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(min(3, os.cpu_count() or 1)) as pool:
        for number, image in enumerate(images):
            waiting.append(pool.submit(develop, number, image))
            room = min(_WAITING, _WAITING_PIXELS // (image.width * image.height))
            while len(waiting) > room:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
