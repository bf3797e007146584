"""A deck's PDF, with the pages of its file of backs, if it has one, counted on after its own."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.loader.pdf.captions import fold_line, unfolded
from cardgen.loader.pdf.cells import CellLayout
from cardgen.loader.pdf.finding import layouts
from cardgen.loader.pdf.ink import Ink
from cardgen.model.deck import PdfPart
from cardgen.pictures import pdf
from cardgen.pictures.pdf.values import Fingerprint, PageScan, Stroke
from cardgen.storage.cache import file_version


class MeasuredPage(NamedTuple):
    """What a page shows whatever the settings: the layouts that suit it, and any line to fold it on."""

    scan: PageScan
    layouts: list[CellLayout]
    fold: Stroke | None


def open_pdf(path: Path, backs: Path | None = None) -> PdfFiles:
    """The editor reads a deck again after each change, so the last files stay measured."""
    return _opened(path, backs, file_version(path), backs and file_version(backs))


@lru_cache(maxsize=2)
def _opened(path: Path, backs: Path | None, *_versions: object) -> PdfFiles:
    return PdfFiles(path, backs)


class PdfFiles:
    """`own` is how many pages the first file has. Raises DeckError."""

    def __init__(self, path: Path, backs: Path | None = None) -> None:
        self.path, self.backs = path, backs
        for file in (it for it in (path, backs) if it and it.stat().st_size > limits.PDF_INPUT_BYTES):
            message = f"`{file.name}` is larger than the limit of {limits.PDF_INPUT_BYTES // limits.MB} MB"
            raise refusal("limit", Place(file), message, "Split it into several PDFs.")
        self.own, self.flip = pdf.summary(path)
        self.pages = self.own + (pdf.summary(backs).pages if backs else 0)
        self._measured: dict[int, MeasuredPage | None] = {}
        self._fingerprints: dict[PdfPart, Fingerprint] = {}

    def measured(self, numbers: Sequence[int]) -> dict[int, MeasuredPage]:
        """Those of the pages that are not blank."""
        new = [it for it in numbers if it not in self._measured]
        later = pdf.scan(self.backs or self.path, [it - self.own for it in new if it > self.own])
        first = pdf.scan(self.path, [it for it in new if it <= self.own])
        for scan in first + [it._replace(number=it.number + self.own) for it in later]:
            self._measured[scan.number] = _measured(scan)
        return {number: page for number in numbers if (page := self._measured[number])}

    def fingerprints(self, parts: Sequence[PdfPart]) -> list[Fingerprint]:
        for path, is_later in ((self.path, False), (self.backs or self.path, True)):
            new = [it for it in parts if it not in self._fingerprints and (it.page >= self.own) == is_later]
            self._fingerprints |= zip(new, pdf.fingerprints(path, [*map(self.in_its_file, new)]), strict=True)
        return [self._fingerprints[part] for part in parts]

    def in_its_file(self, part: PdfPart) -> PdfPart:
        return part._replace(page=part.page - self.own) if part.page >= self.own else part


def _measured(scan: PageScan) -> MeasuredPage | None:
    if (ink := Ink(scan)).is_blank():
        return None
    if fold := fold_line(scan):
        scan = unfolded(scan, fold)
        ink = Ink(scan)
    return MeasuredPage(scan, layouts(scan, ink), fold)
