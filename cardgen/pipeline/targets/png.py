"""`--to png`: a picture of each side of each card, and a contact sheet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cardgen import limits
from cardgen.diagnostics import counted, usage_error
from cardgen.export.images.card_images import CONTACT_SHEET, CardImages, ImageOptions
from cardgen.export.images.rasterizer import pixel_size
from cardgen.model.deck import Card, Deck
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.public_names import with_printed_title
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards, side_file

DPI = 300
#: The contact sheet of some cards leaves that of the whole deck in place.
PARTIAL_SHEET = "contact-sheet-only.png"


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    style = ImageOptions(DPI if request.dpi is None else request.dpi, request.bleed, request.transparent)
    proof, cards = proof_and_cards(deck, request, progress)
    formats = list(dict.fromkeys(card.format for card in cards))
    if request.dpi is not None:
        _require_sensible(style.dpi, min(map(style.most_dpi, formats)))
    titled = [with_printed_title(card, proof.faces, number) for number, card in enumerate(cards, 1)]
    images = CardImages(titled, proof.faces, partial(side_file, suffix="png"))
    step = progress("Exporting", len(images))
    files = images.files(style, proof.painter, proof.renderer.label, _title(deck, cards), step)
    sizes: dict[int, dict[str, None]] = {}
    for size in formats:
        dpi = style.dpi_for(size)
        sizes.setdefault(dpi, {})["{} x {}".format(*pixel_size(style.view(size), dpi))] = None
    told = ", and ".join(f"{', '.join(pixels)} px at {dpi} dpi" for dpi, pixels in sizes.items())
    advice = f"{told}, {'with' if style.bleed else 'without'} bleed."
    sheet = PARTIAL_SHEET if request.only else CONTACT_SHEET
    files = (replace(file, name=sheet) if file.name == CONTACT_SHEET else file for file in files)
    return ExportResult(files, proof.diagnostics, [advice, f"{sheet} shows them all."])


def _require_sensible(dpi: int, most: int) -> None:
    if not 1 <= dpi <= most:
        limit = f"a picture may have {limits.PICTURE_PIXELS // 10**6} million pixels"
        raise usage_error(f"`--dpi` must be from 1 to {most} for these cards: {limit}", f"{DPI} suits print.")


def _title(deck: Deck, cards: Sequence[Card]) -> str:
    copies = sum(card.count for card in cards)
    some = f"{copies:,} of " if copies < deck.copies else ""
    return f"{deck.name}: {some}{counted(deck.copies, 'card')}"
