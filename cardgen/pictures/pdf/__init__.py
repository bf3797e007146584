"""The only code that opens a stranger's PDF.

PDFium runs in child processes, which stop at the limits of time and memory.
Measurements, words and pixels come back, and copies of cards that PDFium has painted within those limits.
"""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from PIL.Image import Image

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.deck import PdfPart
from cardgen.model.drawing import PdfObject, Raster
from cardgen.pictures.pdf.values import Fault, Fingerprint, PageScan, Size, Summary, Unreadable
from cardgen.storage.processes import Crashed, OverLimit, Task, call_in_worker

_WORKER = Task("cardgen.pictures.pdf.worker", "answer", "PDFium")
_PROCESSES = 2
#: How many items of each task it takes to repay the start of a second process.
_WORTH_A_PROCESS = {"scan": 4, "look": 24, "sketch": 8, "picture": 2, "page": 4}
_PRINT_AGAIN = "Open it in a PDF viewer, and print only the pages with cards to a new PDF."


def summary(path: Path) -> Summary:
    """Count the pages, and refuse a file that is damaged, locked or too large."""
    found: list[Summary] = _run(path, "summary", [None])
    return found[0]


def scan(path: Path, numbers: Sequence[int]) -> list[PageScan]:
    """Measure what these pages show. They count from 1."""
    return _in_parallel(path, "scan", [(number - 1,) for number in numbers])


def fingerprints(path: Path, parts: Sequence[PdfPart]) -> list[Fingerprint]:
    """Describe each part well enough to compare it with the others."""
    return _in_parallel(path, "look", [(part.page, part) for part in parts])


def sketches(
    path: Path, parts: Sequence[tuple[PdfPart, float, Size]]
) -> list[tuple[Image, PdfObject | None]]:
    """Each part, upright and with a bleed around it: as so many pixels, and as vectors if it can be."""
    return _in_parallel(path, "sketch", [(it[0].page, *it) for it in parts])


def pictures(path: Path, parts: Sequence[tuple[PdfPart, float, Size, bool | None]]) -> list[Raster]:
    """The same as picture files. The last value says whether one may be a JPEG."""
    return _in_parallel(path, "picture", [(it[0].page, *it) for it in parts])


def pages(path: Path, indexes: Sequence[int]) -> list[bytes]:
    """Each whole page as a PNG for the screen."""
    return _in_parallel(path, "page", [(index,) for index in indexes])


def _in_parallel(path: Path, task: str, items: Sequence[Any]) -> list[Any]:
    """Split the items among the processes in runs, so that each loads few pages."""
    size = max(_WORTH_A_PROCESS[task], -(-len(items) // _PROCESSES))
    runs = [items[start : start + size] for start in range(0, len(items), size)]
    with ThreadPoolExecutor(_PROCESSES) as pool:
        done = pool.map(lambda run: _run(path, task, run), runs)
        return [result for results in done for result in results]


def _run(path: Path, task: str, items: Sequence[Any]) -> list[Any]:
    """Do a task of `worker` for each item, in one child process."""
    try:
        seconds, memory = limits.PDF_STEP_SECONDS, limits.PDF_MEMORY
        return list(call_in_worker(_WORKER, path, task, list(items), seconds=seconds, memory=memory))
    except (OverLimit, Crashed):
        raise _refused(path, "costly") from None
    except Unreadable as fault:
        raise _refused(path, fault.args[0]) from None


def _refused(path: Path, fault: Fault) -> DeckError:
    costs = (
        f"{limits.PDF_PAGE_SECONDS} seconds for a page, {limits.PDF_STEP_SECONDS} for all, "
        f"or {limits.PDF_MEMORY // limits.MB:,} MB of memory"
    )
    code, problem, hint = {
        "damaged": ("bad-pdf", "is damaged, or is not a PDF", "Download or export it again."),
        "locked": ("bad-pdf", "is locked with a password", "Ask its maker for a copy without one."),
        "pages": ("limit", f"has more than the limit of {limits.PDF_PAGES} pages", _PRINT_AGAIN),
        "size": (
            "limit",
            f"has a page that is longer than the limit of {limits.PDF_PAGE_INCHES} inches",
            "Export it again at its true size, or leave that page out with `pages:`.",
        ),
        "pixels": (
            "limit",
            f"has a picture or a card of more than the limit of {limits.PICTURE_PIXELS:,} pixels",
            "Export it again at 600 dpi or less, or leave that page out with `pages:`.",
        ),
        "forms": (
            "limit",
            f"has a page that draws more than the limit of {limits.PDF_PAGE_FORMS:,} forms, "
            f"or nests them more than {limits.PDF_FORM_DEPTH} deep",
            "Export it again with its groups flattened, or leave that page out with `pages:`.",
        ),
        "costly": ("limit", f"needs more than the limit of {costs}", _PRINT_AGAIN),
    }[fault]
    return refusal(code, Place(path), f"`{path.name}` {problem}", hint)
