"""PDF pages as pixels, so that pictures of cards show what the PDF shows. Only this module knows PDFium."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

#: PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()


def rasterize(pdf: bytes, sizes: Iterable[tuple[int, int]], transparent: bool = False) -> Iterator[Image]:
    """Each page in turn, stretched to exactly its size in pixels: RGB on white, or RGBA."""
    import pypdfium2 as pdfium
    from pypdfium2 import raw

    with _LOCK:
        document = pdfium.PdfDocument(pdf)
    try:
        for number, (width, height) in enumerate(sizes):
            with _LOCK:
                page = document[number]
                kind = raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGR
                bitmap = pdfium.PdfBitmap.new_native(width, height, kind)
                bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, width, height)
                raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_PRINTING)
                image = bitmap.to_pil()
                bitmap.close()
                page.close()
            yield image
    finally:
        with _LOCK:
            document.close()
