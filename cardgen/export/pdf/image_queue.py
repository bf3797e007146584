"""Packing a PDF's pixel pictures on other threads, while its pages are written."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from cardgen.export.pdf.images import PdfImage, for_pixels, for_print, upright
from cardgen.export.pdf.objects import PdfObjects
from cardgen.model.drawing import Drawing, Picture
from cardgen.model.raster import Raster

#: By its digest, each picture and the largest zoom that it is drawn at.
Uses = dict[str, tuple[Picture, float]]


def largest_uses(pictures: Iterable[tuple[Picture, float]]) -> Uses:
    """These pictures, each given with a zoom, and all the pictures inside them."""
    largest: Uses = {}
    waiting = list(pictures)
    while waiting:
        picture, zoom = waiting.pop()
        if picture.digest in largest and zoom <= largest[picture.digest][1]:
            continue
        largest[picture.digest] = picture, zoom
        for slot, (inner, box, _) in picture.insets() if isinstance(picture, Drawing) else ():
            stretch = max(box.width / inner.width, box.height / inner.height)
            waiting.append((inner, zoom * slot.matrix.zoom * stretch))
    return largest


class ImageQueue:
    """`pixels` to the point is for a PDF that is only rasterised."""

    def __init__(self, objects: PdfObjects, uses: Uses, pixels: float) -> None:
        self._objects, self._uses, self._pixels = objects, uses, pixels
        self._pool = ThreadPoolExecutor(2)  # Pillow releases the GIL.
        self._waiting: deque[tuple[int, Future[PdfImage]]] = deque()

    def add(self, picture: Raster) -> tuple[int, str]:
        """Start to pack it. Returns its object's number, and the operator that stands it upright."""
        zoom = self._uses[picture.digest][1]
        if self._pixels:
            share = min(1.0, round(zoom * self._pixels, 5))
            job, turn = self._pool.submit(for_pixels, picture, share), ""
        else:
            share = picture.share_needed(picture.width * zoom, picture.height * zoom)
            job, turn = self._pool.submit(for_print, picture, share), upright(picture, share)
        number = self._objects.reserve()
        self._waiting.append((number, job))
        return number, turn

    def write(self, leave: int = 0) -> None:
        """Add the waiting pictures to the PDF, all but the newest `leave`."""
        while len(self._waiting) > leave:
            number, job = self._waiting.popleft()
            job.result().write(self._objects, number)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
