"""What the child process does with a PDF."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from cardgen import limits
from cardgen.model.deck import Flip
from cardgen.storage.pdf_pages.forms import has_endless_forms
from cardgen.storage.pdf_pages.page import PdfPage
from cardgen.storage.pdf_pages.painting import fingerprint, picture
from cardgen.storage.pdf_pages.scanning import scan
from cardgen.storage.pdf_pages.values import Summary, Unreadable
from cardgen.storage.processes import restart_clock

_FLIPS: dict[int, Flip] = {raw.DuplexFlipLongEdge: "long", raw.DuplexFlipShortEdge: "short"}
_MAY_PRINT = 4
_TAIL_BYTES = 4096


def answer(path: Path, task: str, items: list[Any]) -> list[Any]:
    """A result for each item. Raises Unreadable."""
    try:
        return _results(path, task, items)
    except (pdfium.PdfiumError, OSError):
        raise Unreadable("damaged") from None


def _results(path: Path, task: str, items: list[Any]) -> list[Any]:
    restart_clock(limits.PDF_PAGE_SECONDS)
    document = _open(path)
    if task == "summary":
        return [Summary(len(document), _FLIPS.get(raw.FPDF_VIEWERREF_GetDuplex(document)))]
    if task == "scan" and has_endless_forms(path, items):
        raise Unreadable("forms")
    results: list[Any] = []
    page: PdfPage | None = None
    for item in items:
        restart_clock(limits.PDF_PAGE_SECONDS)
        part, bleed = item if task == "picture" else (item, 0)
        index = item - 1 if task == "scan" else part.page
        if page is None or page.index != index:
            if page:
                page.handle.close()
            page = PdfPage(document, index)
        if task == "scan":
            results.append(scan(page))
        else:
            results.append(fingerprint(page, part) if task == "look" else picture(page, part, bleed))
    return results


def _open(path: Path) -> Any:
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as cause:
        locked = cause.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable("locked" if locked else "damaged") from None
    if not raw.FPDF_GetDocPermissions(document) & _MAY_PRINT:
        raise Unreadable("locked")
    if len(document) > limits.PDF_PAGES:
        raise Unreadable("pages")
    # PDFium mends a file that was cut short, and then shows what is missing as blank.
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _TAIL_BYTES))
        if b"%%EOF" not in file.read():
            raise Unreadable("damaged")
    return document
