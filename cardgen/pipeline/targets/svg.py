"""`--to svg`: a self-contained file for each side of each card."""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.geometry import path_data
from cardgen.model import SIDES, Artifact, Deck
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import Request, Shipment, checked, side_file, side_files
from cardgen.render import flattened


def ship(deck: Deck, request: Request, progress: Progress) -> Shipment:
    proof, cards = checked(deck, request, progress)

    def files() -> Iterator[Artifact]:
        step = progress("Exporting", len(cards))
        for card in cards:
            grow = card.format.bleed if request.bleed else 0
            cut = "" if card.format.shape == "rectangle" else path_data(card.format.outline(grow))
            for side in SIDES:
                if face := proof.faces.get((card.id, side)):
                    svg = flattened(
                        face, card.format.extent(grow), card.title if side == "front" else "", cut
                    )
                    yield Artifact(side_file(card, side, "svg"), svg.encode())
            step()

    return Shipment(files(), proof.diagnostics, spared=side_files(deck, "svg"))
