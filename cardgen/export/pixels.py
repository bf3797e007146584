"""PDF pages as pixels, so that pictures of cards show what the PDF shows. Only this module knows PDFium."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.Image import Image

#: PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()


def rasterize(pdf: bytes, sizes: Iterable[tuple[int, int]], transparent: bool = False) -> Iterator[Image]:
    """Each page in turn, stretched to exactly its size in pixels: RGB on white, or RGBA."""
    with _opened(pdf) as document:
        for number, size in enumerate(sizes):
            with _LOCK:
                page = document[number]
                image = _image(page, size, transparent)
                page.close()
            yield image


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    import pypdfium2 as pdfium

    with _LOCK:
        document = pdfium.PdfDocument(pdf)
    try:
        yield document
    finally:
        with _LOCK:
            document.close()


def _image(page: Any, size: tuple[int, int], transparent: bool) -> Image:
    from pypdfium2 import PdfBitmap, raw

    bitmap = PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, *size)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_PRINTING)
    image: Image = bitmap.to_pil()
    bitmap.close()
    return image
