"""`--to pdf`: one side of one card to a page, with its trim and bleed boxes. Each size gets a file."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cardgen.diagnostics import counted
from cardgen.export.cropping import Cropper
from cardgen.export.pdf import Document
from cardgen.export.pdf.document import add_cards, sides_of
from cardgen.model.deck import Card, Deck
from cardgen.model.geometry import CardFormat
from cardgen.model.sheets import Artifact
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards
from cardgen.storage.names import FileNames, size_name


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    proof, cards = proof_and_cards(deck, request, progress)
    sizes: dict[CardFormat, list[Card]] = {}
    for card in cards:
        sizes.setdefault(card.format, []).append(card)
    names, files, advice = FileNames(), [], []
    for size, alike in sizes.items():
        name = f"{deck.stem}-{names.claim(size_name(size))}.pdf" if len(sizes) > 1 else f"{deck.stem}.pdf"
        copies, sides, document = sum(card.count for card in alike), sides_of(alike), proof.document()
        add_cards(document, alike, proof.faces)
        Cropper(proof.painter).crop_document(document)
        files.append(Artifact(name, partial(_pieces, document, progress)))
        order = "each front followed by its back" if len(sides) > 1 else "fronts only"
        advice.append(f"{name}: {counted(copies, 'card')} of {size}, {order}, in RGB.")
    return ExportResult(files, proof.diagnostics, advice)


def _pieces(document: Document, progress: Progress) -> Iterator[bytes]:
    return document.pieces(step=progress("Exporting", len(document)))
