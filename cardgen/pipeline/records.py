"""Records of decks and of earlier PDFs, for `diff` and `build --since`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Place, usage_error
from cardgen.loader import NO_OPTIONS, LoadOptions
from cardgen.model.deck import Card, PrintSettings
from cardgen.pipeline.decks import PathLike, open_deck
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.proof import Proof, ProofCache
from cardgen.reprint import Record, parse_record, record_of
from cardgen.storage.deck_folder import read_bytes


def record_for(proof: Proof, cards: Iterable[Card], settings: PrintSettings) -> Record:
    """What goes into a PDF of these cards."""
    shown = {"title"}.union(*map(proof.renderer.fields_shown, proof.deck.cards))
    backs, low_ink = settings.layout != "fronts", proof.renderer.low_ink
    return record_of(proof.deck.name, cards, proof.faces, shown, backs, low_ink)


def is_pdf(source: PathLike) -> bool:
    return os.fspath(source).lower().endswith(".pdf")


def open_record(
    source: PathLike,
    low_ink: bool = False,
    options: LoadOptions = NO_OPTIONS,
    progress: Progress = silent,
) -> Record:
    """From a PDF, or from a deck, whose rules need not hold. Raises DeckError."""
    if is_pdf(source):
        from cardgen.export.pdf.read_record import stored_record

        place = Place(Path(source))
        if not os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            raise usage_error(f"there is no file `{place}`", "Name the cards PDF that you printed.")
        return parse_record(stored_record(read_bytes(place.file, place, limits.PDF_BYTES), place), place)
    proof = ProofCache().proof(open_deck(source, options), low_ink, progress)
    proof.require_printable(force=True)
    every_field = {name for card in proof.deck.cards for name in card.fields}
    return record_of(proof.deck.name, proof.deck.cards, proof.faces, every_field, True, low_ink)


def open_pair(
    old: PathLike,
    new: PathLike,
    options: LoadOptions = NO_OPTIONS,
    progress: Progress = silent,
) -> tuple[Record, Record]:
    """A deck is drawn with as much ink as the PDF that it is compared with. Raises DeckError."""
    first, second = (new, old) if is_pdf(new) else (old, new)
    one = open_record(first, False, options, progress)
    other = open_record(second, one.low_ink, options, progress)
    return (other, one) if is_pdf(new) else (one, other)
