"""`--to tts`: sheets and a saved object for Tabletop Simulator."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import quote, urlsplit

from cardgen.diagnostics import counted, usage_error
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.tabletop.piles import piles_of
from cardgen.export.tabletop.tts import SavedObject
from cardgen.model.deck import Deck
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    if request.base_url is None:
        base = Path(os.path.realpath(request.output / deck.slug / deck.in_language("tts"))).as_uri() + "/"
        where = "Only you will see the pictures. To play with others, put them online and add `--base-url`."
    else:
        base = _web_folder(request.base_url)
        where = f"Upload the other pictures to {base}"
    proof, cards = proof_and_cards(deck, request, progress)
    piles = piles_of(cards, proof.faces, deck.name)
    saved = SavedObject(piles, proof.faces)
    files = saved.files(Rasterizer(proof.painter, progress("Exporting", len(saved))), deck.stem, base)
    advice = [
        f"{counted(sum(card.count for card in cards), 'card')} in {counted(len(piles), 'pile')}.",
        f"Copy {deck.stem}.json and {deck.stem}.png to Tabletop Simulator's Saves/Saved Objects folder.",
        where,
    ]
    return ExportResult(files, proof.diagnostics, advice)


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
