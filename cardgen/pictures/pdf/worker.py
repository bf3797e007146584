"""What the child process does with a PDF."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from PIL.Image import Image
from pypdfium2 import raw

from cardgen import limits
from cardgen.model.deck import PdfPart
from cardgen.model.drawing import PdfObject
from cardgen.pictures.pdf.page import PdfPage
from cardgen.pictures.pdf.painting import fingerprint, for_screen, paint, picture, without_cut_lines
from cardgen.pictures.pdf.scanning import scan
from cardgen.pictures.pdf.values import Size, Summary, Unreadable
from cardgen.storage.processes import restart_clock

_FLIPS: dict[int, str] = {raw.DuplexFlipLongEdge: "long", raw.DuplexFlipShortEdge: "short"}
_MAY_PRINT = 4
_TAIL_BYTES = 4096
_DRAW = re.compile(rb"/([^\s/]{1,127})\s+Do\b")
_ESCAPE = re.compile(rb"#([0-9A-Fa-f]{2})")


def answer(path: Path, task: str, items: list[Any]) -> list[Any]:
    """A result for each item, which is a page's index and the task's arguments. Raises Unreadable."""
    try:
        return _results(path, task, items)
    except (pdfium.PdfiumError, OSError):
        raise Unreadable("damaged") from None


def _results(path: Path, task: str, items: list[Any]) -> list[Any]:
    restart_clock(limits.PDF_PAGE_SECONDS)
    document = _open(path)
    if task == "summary":
        return [Summary(len(document), _FLIPS.get(raw.FPDF_VIEWERREF_GetDuplex(document)))]
    if task == "scan" and has_endless_forms(path, [index + 1 for (index,) in items]):
        raise Unreadable("forms")
    tasks: dict[str, Callable[..., Any]] = {
        "scan": scan,
        "look": fingerprint,
        "picture": picture,
        "page": for_screen,
    }
    work = _sketcher(path) if task == "sketch" else tasks[task]
    results: list[Any] = []
    page: PdfPage | None = None
    for index, *more in items:
        restart_clock(limits.PDF_PAGE_SECONDS)
        if page is None or page.index != index:
            if page:
                page.handle.close()
            page = PdfPage(document, index)
        results.append(work(page, *more))
    return results


def _sketcher(path: Path) -> Callable[..., tuple[Image, PdfObject | None]]:
    from cardgen.pictures.pdf.vectors import VectorFile

    file = VectorFile(path)

    def sketch(page: PdfPage, part: PdfPart, bleed: float, size: Size) -> tuple[Image, PdfObject | None]:
        with without_cut_lines(page, part.box):
            pixels = paint(page, part.grown(bleed), size)
            return pixels, file.copy(page, part.grown(bleed), pixels)

    return sketch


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


def has_endless_forms(path: Path, numbers: Iterable[int]) -> bool:
    """Whether one of these pages draws too many forms, or nests them too deeply. Pages count from 1."""
    import pypdf

    # PDFium reads files that pypdf does not, and the limits of time and memory still hold for those.
    with suppress(Exception), path.open("rb") as file:
        pages = pypdf.PdfReader(file).pages
        for page in (pages[number - 1] for number in numbers):
            resources = page.get("/Resources", pypdf.generic.DictionaryObject()).get_object()
            contents = page.get_contents() if _forms_in(resources) else None
            if contents is not None and _drawn(contents, resources, 0, {}) > limits.PDF_PAGE_FORMS:
                return True
    return False


def _forms_in(resources: Any) -> dict[bytes, Any]:
    named = resources["/XObject"] if "/XObject" in resources else {}  # noqa: SIM401 (`get` follows no reference)
    return {name[1:].encode(): named[name] for name in named if named[name].get("/Subtype") == "/Form"}


def _drawn(stream: Any, resources: Any, depth: int, known: dict[tuple[int, int, int], int]) -> int:
    """How many forms a stream draws, with those that they draw. Too deep a one counts as too many."""
    if depth > limits.PDF_FORM_DEPTH:
        return limits.PDF_PAGE_FORMS + 1
    if (key := (id(stream), id(resources), depth)) not in known:
        forms, total = _forms_in(resources), 0
        for typed, times in Counter(_DRAW.findall(stream.get_data()) if forms else ()).items():
            form = forms.get(_ESCAPE.sub(lambda it: bytes.fromhex(it[1].decode()), typed))
            if form is not None and total <= limits.PDF_PAGE_FORMS:
                own = form.get("/Resources")
                total += times * (1 + _drawn(form, own.get_object() if own else resources, depth + 1, known))
        known[key] = total
    return known[key]
