"""`--to pdf`: one side of one card to a page, with its trim and bleed boxes. Each size gets a file."""

from __future__ import annotations

from cardgen.diagnostics import counted
from cardgen.export.names import Names, size_name
from cardgen.export.pages import add_cards, sides_of
from cardgen.geometry import CardFormat
from cardgen.model import Artifact, Card, Deck
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import Request, Shipment, checked


def ship(deck: Deck, request: Request, progress: Progress) -> Shipment:
    proof, cards = checked(deck, request, progress)
    sizes: dict[CardFormat, list[Card]] = {}
    for card in cards:
        sizes.setdefault(card.format, []).append(card)
    names, files, advice = Names(), [], []
    for size, alike in sizes.items():
        name = f"{deck.slug}-{names.claim(size_name(size))}.pdf" if len(sizes) > 1 else f"{deck.slug}.pdf"
        copies, sides, document = sum(card.count for card in alike), sides_of(alike), proof.document()
        add_cards(document, alike, proof.faces)
        files.append(Artifact(name, document.finish(step=progress("Exporting", copies * len(sides)))))
        order = "each front followed by its back" if len(sides) > 1 else "fronts only"
        advice.append(f"{name}: {counted(copies, 'card')} of {size}, {order}, in RGB.")
    return Shipment(files, proof.diagnostics, advice)
