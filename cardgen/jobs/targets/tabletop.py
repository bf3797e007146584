"""`--to tts` and `pcio`: a saved object for Tabletop Simulator, and a room for playingcards.io."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from cardgen import limits
from cardgen.diagnostics import Place, counted, error, usage_error, warning
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.public_names import public_cards
from cardgen.export.tabletop import TablePile, flattened, piles_of, piles_summary
from cardgen.export.tabletop.pcio import WIDGETS, Room
from cardgen.export.tabletop.tts import SavedObject
from cardgen.jobs import Progress
from cardgen.jobs.export import export_folder
from cardgen.jobs.proof import Proof
from cardgen.jobs.targets import ExportResult, proof_and_cards
from cardgen.model.deck import Card, Deck
from cardgen.model.drawing import Faces
from cardgen.model.sheets import Artifact
from cardgen.options import Request


def to_tts(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    if request.base_url is None:
        base = _local_folder(export_folder(deck, "tts", request).path)
        where = (
            "The object names this folder, and only you will see the pictures. To play with others, choose "
            "Upload All in the game's Cloud Manager, or put them online and add `--base-url`."
        )
    else:
        base = _web_folder(request.base_url)
        where = f"Upload the other pictures to {base}"
    proof, cards = proof_and_cards(deck, request, progress)
    piles, folded, faces = _on_the_table(proof, cards)
    saved = SavedObject(piles, folded, faces)
    files = saved.files(Rasterizer(proof.painter, progress("Exporting", len(saved))), deck.stem, base)
    advice = [piles_summary(piles, deck.print.paper)] if piles else []
    if folded:
        advice.append(f"{counted(sum(it.count for it in folded), 'figure or die', 'figures and dice')}.")
    advice += [
        f"Copy {deck.stem}.json and {deck.stem}.png to Tabletop Simulator's Saves/Saved Objects folder.",
        where,
    ]
    return ExportResult(files, proof.diagnostics, advice)


def _on_the_table(proof: Proof, cards: Sequence[Card]) -> tuple[list[TablePile], list[Card], Faces]:
    """The piles, the standees and dice, and all their faces."""
    cards, faces, ids = public_cards(cards, proof.faces, proof.deck.name)
    declared = [
        pile._replace(copies={ids[it]: n for it, n in pile.copies.items() if it in ids})
        for pile in proof.piles.named
    ]
    flat, folded = [it for it in cards if not it.net], [it for it in cards if it.net]
    return piles_of(flat, faces, proof.deck.name, declared), folded, faces


def _local_folder(folder: Path) -> str:
    """The address with a last slash. Saves spell a path as it is, so only `%`, `#` and `?` stay escaped."""
    address = Path(os.path.realpath(folder)).as_uri()
    return unquote(re.sub("%(25|23|3F)", r"%25\1", address)) + "/"


def _web_folder(typed: str) -> str:
    """The address with a last slash, for a file's name to follow."""
    try:
        parts = urlsplit(typed.strip())
        if parts.scheme in ("http", "https") and parts.hostname and not set("?#") & set(typed):
            path = quote(parts.path.rstrip("/"), safe="/%:@!$&'()*+,;=")
            return f"{parts.scheme}://{parts.netloc}{path}/"
    except ValueError:
        pass
    raise usage_error(
        f"`--base-url` needs the web address of a folder, and `{typed}` is not one",
        "Give one such as https://example.org/my-game/, with no `?` or `#` in it.",
    )


def to_pcio(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    proof, cards = proof_and_cards(deck, request, progress)
    piles, folded, faces = _on_the_table(proof, cards)
    for card in folded:
        flat, its_faces = flattened(card, faces[card.id, "front"].sides)
        piles, faces = piles + flat, {**faces, **its_faces}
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
    advice = [piles_summary(piles, deck.print.paper)]
    if any(it.net and it.net.piece == "die" for it in folded):
        advice.append("A die is a pile of its six faces: shuffle it, and turn one up.")
    advice.append(
        f"Import {file.name} into a new room at playingcards.io, or add it as a game at virtualtabletop.io."
    )
    return ExportResult([file], proof.diagnostics, advice)
