"""`--to pcio`: a room for playingcards.io and VirtualTabletop."""

from __future__ import annotations

from cardgen import limits
from cardgen.diagnostics import Place, counted, error, warning
from cardgen.export.camera import Camera
from cardgen.export.pcio import WIDGETS, Room
from cardgen.export.piles import piles_of
from cardgen.model import Artifact, Deck
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import Request, Shipment, checked


def ship(deck: Deck, request: Request, progress: Progress) -> Shipment:
    proof, cards = checked(deck, request, progress)
    piles = piles_of(cards, proof.faces, deck.name)
    room, place, hint = Room(piles, proof.faces), Place(deck.source), "Pick fewer cards with `--only`."
    if len(room) > limits.ROOM_PICTURES:
        message = f"the room would have {len(room):,} pictures, and the limit is {limits.ROOM_PICTURES:,}"
        proof = proof.with_problems([error("limit", place, message, hint)])
    elif room.widgets > WIDGETS:
        message = f"the room has {room.widgets:,} pieces, and playingcards.io holds about {WIDGETS:,}"
        proof = proof.with_problems([warning("crowded-room", place, message, hint)])
    proof.require_printable(request.strict, request.force)
    file = Artifact(f"{deck.slug}.pcio", room.file(Camera(proof.painter, progress("Exporting", len(room)))))
    advice = [
        f"{counted(sum(card.count for card in cards), 'card')} in {counted(len(piles), 'pile')}.",
        f"Import {file.name} into a new room at playingcards.io, or add it as a game at virtualtabletop.io.",
    ]
    return Shipment([file], proof.diagnostics, advice)
