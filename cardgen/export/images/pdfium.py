"""PDF pages as pixels, so that pictures of cards show what the PDF shows. Only this module knows PDFium."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cardgen.storage.libraries import loading

if TYPE_CHECKING:
    from PIL.Image import Image

#: PDFium is not thread-safe, even across documents.
_LOCK = threading.Lock()


def rasterize(pdf: bytes, sizes: Iterable[tuple[int, int]], transparent: bool = False) -> Iterator[Image]:
    """Each page in turn, stretched to exactly its size in pixels: RGB on white, or RGBA."""
    from PIL import Image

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
