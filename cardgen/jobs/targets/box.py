"""`--to box`: a tuck box that fits the deck, in the deck's own look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.box.artwork import BoxArtwork
from cardgen.box.net import BLEED
from cardgen.box.packing import SLACK, STOCKS, THINNEST, Packing, pack
from cardgen.box.sheets import Placed, assembly_steps, impose_box
from cardgen.box.style import box_style
from cardgen.diagnostics import counted, refusal
from cardgen.export.cropping import Cropper
from cardgen.export.pdf import Layer
from cardgen.jobs import Progress
from cardgen.jobs.targets import ExportResult, left_out, proof_and_cards
from cardgen.model.deck import Deck
from cardgen.model.geometry import MM, Matrix, decimal, polygon
from cardgen.model.language import ENGLISH, Phrases
from cardgen.model.sheets import Artifact
from cardgen.options import Request


def to_box(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    settings, measured = request.over(deck.print), request.thickness
    stock = request.stock or ("glued" if settings.layout == "fold" else "plain")
    proof, chosen = proof_and_cards(deck, request, progress)
    flat = [card for card in chosen if not card.net]
    cards = [card for card in flat if not card.format.is_mat] or flat
    if not cards:
        raise refusal(
            "nothing-to-print", None, "a tuck box cannot take standees or dice", "Choose some cards too."
        )
    packing, phrases = pack(cards, stock, measured), deck.phrases
    style = box_style(cards, packing, proof.faces, proof.sample, request.low_ink, phrases)
    about = _about(packing, stock, phrases)
    pages = impose_box(packing.inside, settings, deck.name, about, style.dark, phrases)
    artwork = BoxArtwork(proof.renderer, style, BLEED)
    document = proof.document(title=phrases.gettext("{game}: box", game=deck.name))
    for sheet, placed in pages:
        lettering = (
            (Matrix.move(label.x, label.y) @ Matrix.turn(label.angle), proof.renderer.label(label))
            for label in sheet.labels
        )
        document.add_page(sheet.size, _artwork(artwork, placed), sheet.marks, lettering)
    proof = proof.with_problems(artwork.problems)
    proof.require_printable(request.strict, request.force)
    Cropper(proof.painter).crop_document(document)
    pdf = Artifact(f"{deck.stem}-box.pdf", document.finish("one"))
    parts = sum(len(page.nets) for page in pages)
    advice = [
        _about(packing, stock, ENGLISH),
        *left_out(chosen, cards, "a tuck box"),
        *_depth(packing, stock, measured),
        *(["It is too large for this paper in one piece, so it comes in two parts."] if parts > 1 else []),
        f"Print {pdf.name} ({counted(len(pages), 'sheet')}) at actual size (100%), one-sided, on card stock.",
        *assembly_steps(parts),
    ]
    return ExportResult([pdf], proof.diagnostics, advice)


def _about(packing: Packing, stock: str, phrases: Phrases) -> str:
    values = {
        "size": phrases.size(*packing.inside),
        "contents": phrases.listing(packing.contents(phrases), 3),
    }
    if stock == "glued":
        # Translators: it is the cards that are glued, or in sleeves.
        return phrases.gettext("{size} inside, for {contents}, glued from two sheets.", **values)
    if stock == "sleeved":
        return phrases.gettext("{size} inside, for {contents}, in sleeves.", **values)
    # Translators: as in "65 × 90 × 20 mm inside, for 56 cards and 12 tokens."
    return phrases.gettext("{size} inside, for {contents}.", **values)


def _depth(packing: Packing, stock: str, measured: float | None) -> Iterator[str]:
    """Where the depth comes from, since a wrong guess costs a sheet of card."""
    if not measured:
        each = f"The depth allows {decimal(STOCKS[stock] / MM)} mm for each card."
        yield f"{each} To be sure, measure the stack and give --thickness."
    if packing.loose:
        yield f"{decimal(packing.loose / MM, 1)} mm of the depth is for the small pieces, which lie loose."
    if packing.stack + packing.loose + SLACK < THINNEST:
        yield "It is deeper than the deck needs, since a thinner box would be hard to fold."


def _artwork(artwork: BoxArtwork, placed: Sequence[Placed]) -> Iterator[Layer]:
    for net, matrix in placed:
        bounds = net.bounds
        yield Layer(artwork.ground(bounds, net.printed, net.glue), matrix @ Matrix.move(bounds.x, bounds.y))
        for name, box, paint in net.panels:
            clip = matrix.outline(polygon(paint.corners()))
            yield Layer(artwork.panel(name, box.width, box.height), matrix @ Matrix.move(box.x, box.y), clip)
