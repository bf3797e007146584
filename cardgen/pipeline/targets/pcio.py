"""`--to pcio`: a room for playingcards.io and VirtualTabletop."""

from __future__ import annotations

from cardgen import limits
from cardgen.diagnostics import Place, error, warning
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.tabletop import piles_of, piles_summary
from cardgen.export.tabletop.pcio import WIDGETS, Room
from cardgen.model.deck import Deck
from cardgen.model.sheets import Artifact
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.public_names import public_cards
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    proof, cards = proof_and_cards(deck, request, progress)
    cards, faces, _ = public_cards(proof, cards)
    piles = piles_of(cards, faces, deck.name)
    room, place, hint = Room(piles, faces), Place(deck.source), "Pick fewer cards with `--only`."
    if len(room) > limits.ROOM_PICTURES:
        message = f"the room would have {len(room):,} pictures, and the limit is {limits.ROOM_PICTURES:,}"
        proof = proof.with_problems([error("limit", place, message, hint)])
    elif room.widgets > WIDGETS:
        message = f"the room has {room.widgets:,} pieces, and playingcards.io holds about {WIDGETS:,}"
        proof = proof.with_problems([warning("crowded-room", place, message, hint)])
    proof.require_printable(request.strict, request.force)
    file = Artifact(
        f"{deck.stem}.pcio", room.file(Rasterizer(proof.painter, progress("Exporting", len(room))))
    )
    advice = [
        piles_summary(piles, deck.print.paper),
        f"Import {file.name} into a new room at playingcards.io, or add it as a game at virtualtabletop.io.",
    ]
    return ExportResult([file], proof.diagnostics, advice)
