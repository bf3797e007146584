"""A deck's PDF, with the pages of its file of backs, if it has one, counted on after its own."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.model.deck import PdfPart
from cardgen.pictures import pdf
from cardgen.pictures.pdf.values import Fingerprint, PageScan


class PdfFiles:
    """`own` is how many pages the first file has. Raises DeckError."""

    def __init__(self, path: Path, backs: Path | None = None) -> None:
        self.path, self.backs = path, backs
        for file in (it for it in (path, backs) if it and it.stat().st_size > limits.PDF_INPUT_BYTES):
            message = f"`{file.name}` is larger than the limit of {limits.PDF_INPUT_BYTES // limits.MB} MB"
            raise refusal("limit", Place(file), message, "Split it into several PDFs.")
        self.own, self.flip = pdf.summary(path)
        self.pages = self.own + (pdf.summary(backs).pages if backs else 0)

    def scan(self, numbers: Sequence[int]) -> list[PageScan]:
        later = pdf.scan(self.backs or self.path, [it - self.own for it in numbers if it > self.own])
        first = pdf.scan(self.path, [it for it in numbers if it <= self.own])
        return first + [it._replace(number=it.number + self.own) for it in later]

    def fingerprints(self, parts: Sequence[PdfPart]) -> dict[PdfPart, Fingerprint]:
        first, later = [it for it in parts if it.page < self.own], [it for it in parts if it.page >= self.own]
        found = pdf.fingerprints(self.path, first)
        found += pdf.fingerprints(self.backs or self.path, list(map(self.in_its_file, later)))
        return dict(zip(first + later, found, strict=True))

    def in_its_file(self, part: PdfPart) -> PdfPart:
        return part._replace(page=part.page - self.own) if part.page >= self.own else part
