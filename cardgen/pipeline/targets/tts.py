"""`--to tts`: sheets and a saved object for Tabletop Simulator."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import quote, urlsplit

from cardgen.diagnostics import counted
from cardgen.export.camera import Camera
from cardgen.export.piles import piles_of
from cardgen.export.tts import SavedObject
from cardgen.model import Deck
from cardgen.pipeline.decks import usage_error
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import Request, Shipment, checked


def ship(deck: Deck, request: Request, progress: Progress) -> Shipment:
    if request.base_url is None:
        base = Path(os.path.realpath(request.output / deck.slug / "tts")).as_uri() + "/"
        where = "Only you will see the pictures. To play with others, put them online and add `--base-url`."
    else:
        base = _web_folder(request.base_url)
        where = f"Upload the other pictures to {base}"
    proof, cards = checked(deck, request, progress)
    piles = piles_of(cards, proof.faces, deck.name)
    saved = SavedObject(piles, proof.faces)
    files = saved.files(Camera(proof.painter, progress("Exporting", len(saved))), deck.slug, base)
    advice = [
        f"{counted(sum(card.count for card in cards), 'card')} in {counted(len(piles), 'pile')}.",
        f"Copy {deck.slug}.json and {deck.slug}.png to Tabletop Simulator's Saves/Saved Objects folder.",
        where,
    ]
    return Shipment(files, proof.diagnostics, advice)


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
