"""A PDF with one side of one card on each page, for a print shop that lays out its own sheets."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.export.pdf import Document, Layer
from cardgen.model.deck import SIDES, Card, Side
from cardgen.model.drawing import Faces
from cardgen.model.geometry import Matrix


def sides_of(cards: Sequence[Card]) -> tuple[Side, ...]:
    """Once any card has a back, all get a page for one, so that fronts stay on the odd pages."""
    return SIDES if any(card.back for card in cards) else ("front",)


def add_cards(document: Document, cards: Sequence[Card], faces: Faces) -> None:
    sides = sides_of(cards)
    for card in cards:
        size = card.format
        page = size.extent(size.bleed)
        shift = Matrix.move(-page.x, -page.y)
        clip = () if size.shape == "rectangle" else shift.outline(size.outline(size.bleed))
        boxes = {"BleedBox": shift.box(page), "TrimBox": shift.box(size.extent())}
        for side in sides * card.count:
            face = faces.get((card.id, side))
            layers = [Layer(face, shift, clip)] if face else []
            document.add_page((page.width, page.height), layers, boxes=boxes)
