"""`--to svg`: a self-contained file for each side of each card."""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.export.cropping import Cropper
from cardgen.model.deck import SIDES, Deck
from cardgen.model.geometry import path_data
from cardgen.model.sheets import Artifact
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards, side_file
from cardgen.render import flattened
from cardgen.text.printed import printed_name, printed_texts


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    proof, cards = proof_and_cards(deck, request, progress)

    def files() -> Iterator[Artifact]:
        step = progress("Exporting", len(cards))
        cropper = Cropper(proof.painter)
        for card in cards:
            grow = card.format.bleed if request.bleed else 0
            cut = "" if card.format.shape == "rectangle" else path_data(card.format.outline(grow))
            for side in SIDES:
                if face := proof.faces.get((card.id, side)):
                    title = printed_name(card, printed_texts(face)) if side == "front" else ""
                    face = cropper.cropped_face(face, card.format.outline(grow))
                    svg = flattened(face, card.format.extent(grow), title, cut)
                    yield Artifact(side_file(card, side, "svg"), svg.encode())
            step()

    return ExportResult(files(), proof.diagnostics)
