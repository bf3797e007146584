"""`--to svg`, `png` and `pdf`: each side of each card by itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.diagnostics import Place, counted, usage_error
from cardgen.export.cropping import Cropper
from cardgen.export.images.card_images import CONTACT_SHEET, CardImages, ImageOptions
from cardgen.export.images.rasterizer import pixel_size
from cardgen.export.pdf import Document, Painter
from cardgen.export.pdf.document import add_cards, sides_of
from cardgen.jobs import Progress
from cardgen.jobs.targets import ExportResult, proof_and_cards, side_file
from cardgen.model.deck import SIDES, Card, Deck, Side
from cardgen.model.geometry import CardFormat, path_data
from cardgen.model.sheets import Artifact
from cardgen.options import Request
from cardgen.render import flattened
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.names import FileNames, size_name
from cardgen.text.printed import printed_name, printed_texts, with_printed_title

if TYPE_CHECKING:
    from cardgen.export.pdf.cmyk import Press

DPI = 300
_BATCH = 8
#: The contact sheet of some cards leaves that of the whole deck in place.
PARTIAL_SHEET = "contact-sheet-only.png"


def to_svg(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    proof, cards = proof_and_cards(deck, request, progress)

    cropper = Cropper(proof.painter)

    def begun(card: Card, side: Side, pool: Executor) -> tuple[str, Future[str]]:
        face, grow = proof.faces[card.id, side], card.format.bleed if request.bleed else 0
        title = printed_name(card, printed_texts(face)) if side == "front" else ""
        cut = "" if card.format.shape == "rectangle" else path_data(card.format.outline(grow))
        face = cropper.cropped_face(face, card.format.outline(grow))
        svg = pool.submit(flattened, face, card.format.extent(grow), title, cut)
        return side_file(card, side, "svg"), svg

    def files() -> Iterator[Artifact]:
        step = progress("Exporting", len(cards))
        with ThreadPoolExecutor(2) as pool:  # Cropping a photo takes longest, and Pillow releases the GIL.
            for some in (cards[at : at + _BATCH] for at in range(0, len(cards), _BATCH)):
                sides = [(card, side) for card in some for side in SIDES if (card.id, side) in proof.faces]
                for name, svg in [begun(card, side, pool) for card, side in sides]:
                    yield Artifact(name, svg.result().encode())
                for _ in some:
                    step()

    return ExportResult(files(), proof.diagnostics)


def to_png(deck: Deck, request: Request, progress: Progress) -> ExportResult:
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


def to_pdf(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    press = _press(request.cmyk) if request.cmyk else None
    proof, cards = proof_and_cards(deck, request, progress)
    sizes: dict[CardFormat, list[Card]] = {}
    for card in cards:
        sizes.setdefault(card.format.same_piece(sizes), []).append(card)
    names, files, advice = FileNames(), [], []
    stem = f"{deck.stem}-cmyk" if press else deck.stem
    colors = f"as PDF/X-1a for {press.name}" if press else "in RGB"
    for size, alike in sizes.items():
        name = f"{stem}-{names.claim(size_name(size))}.pdf" if len(sizes) > 1 else f"{stem}.pdf"
        copies, sides, document = sum(card.count for card in alike), sides_of(alike), proof.document()
        add_cards(document, alike, proof.faces)
        files.append(Artifact(name, partial(_pieces, document, proof.painter, press, progress)))
        order = "each front followed by its back" if len(sides) > 1 else "fronts only"
        advice.append(f"{name}: {counted(copies, 'card')} of {size}, {order}, {colors}.")
        if any(card.format != size for card in alike):
            advice.append("Cards that lie the other way are turned, each back the opposite way to its front.")
    return ExportResult(files, proof.diagnostics, advice)


def _press(profile: Path | bytes) -> Press:
    from cardgen.export.pdf.cmyk import press_of

    if isinstance(profile, bytes):
        return press_of(profile, None)
    return press_of(read_bytes(profile, Place(profile), limits.PROFILE_BYTES), Place(profile))


def _pieces(document: Document, painter: Painter, press: Press | None, progress: Progress) -> Iterator[bytes]:
    step = progress("Exporting", len(document))
    if press:
        from cardgen.export.pdf.cmyk import pdfx_pieces

        return pdfx_pieces(document, painter, press, step)
    Cropper(painter).crop_document(document)
    return document.pieces(step=step)
