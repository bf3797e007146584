"""Records of decks and of earlier PDFs, for `diff` and `build --since`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Place, usage_error
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.pdf import Painter
from cardgen.loader import NO_OPTIONS, LoadOptions
from cardgen.model.deck import SIDES, Card
from cardgen.pipeline.decks import PathLike, open_deck
from cardgen.pipeline.print_sets import kinds_without_backs
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.proof import Proof, ProofCache
from cardgen.render import Renderer
from cardgen.render.sources import FaceSources, built_ins_digest
from cardgen.reprint import Record, allowing_for_upgrade, parse_record, record_of, unexplained
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import read_bytes


def printed_record(proof: Proof, cards: Sequence[Card], flags: Mapping[str, str]) -> Record:
    """What goes into each PDF of these cards, however they are shared among the files."""
    one_sided = kinds_without_backs(proof.deck, flags)
    backs = not one_sided.issuperset(card.kind for card in proof.deck.cards)
    return without_backs(record_for(proof, cards, backs), one_sided)


def without_backs(record: Record, kinds: Set[str]) -> Record:
    """In a record that has backs, forget those of the kinds that are printed on one side."""
    cards = (card._replace(back="") if card.kind in kinds else card for card in record.cards)
    return replace(record, cards=tuple(cards)) if record.backs else record


def record_for(proof: Proof, cards: Iterable[Card], backs: bool, every_field: bool = False) -> Record:
    """Only a record that is not stored may have `every_field`."""
    deck, renderer = proof.deck, proof.renderer
    shown = {"title"}.union(*map(renderer.fields_shown, deck.cards))
    unread = frozenset(name for card in deck.cards for name in card.fields if every_field) - shown
    source = FaceSources(renderer).digest
    record = record_of(
        deck.name, cards, proof.faces, shown | unread, backs, renderer.low_ink, source, built_ins_digest()
    )
    looked_up = frozenset(renderer.templates.names_read())
    return replace(record, unread=unread, looked_up=looked_up, language=deck.language)


def after_upgrade(old: Record, new: Record, proof: Proof | None) -> Record:
    """The old record, with the cards marked that only an upgrade has redrawn. `proof` is the new deck's.

    The first release recorded no sources, so the cards in doubt are drawn again with its templates.
    """
    looks = {}
    if proof and (unsure := {card.id for card in unexplained(old, new)}):
        rasterize = Rasterizer(Painter()).transparent
        first = Renderer(proof.deck, new.low_ink, Cache(), rasterize, first_release=True)
        for card in proof.deck.cards:
            if card.id in unsure:
                front, back = (first.face(card, side)[0] for side in SIDES)
                if front and (back or not card.back):
                    looks[card.id] = front.record_digest, back.record_digest if back else ""
    return allowing_for_upgrade(old, new, looks)


def is_pdf(source: PathLike) -> bool:
    return os.fspath(source).lower().endswith(".pdf")


def open_record(source: PathLike, low_ink: bool = False, options: LoadOptions = NO_OPTIONS) -> Record:
    """From a PDF, or from a deck, whose rules need not hold. Raises DeckError."""
    return _open(source, low_ink, options, silent)[0]


def _open(
    source: PathLike, low_ink: bool, options: LoadOptions, progress: Progress
) -> tuple[Record, Proof | None]:
    if is_pdf(source):
        from cardgen.export.pdf.read_record import stored_record

        place = Place(Path(source))
        if not os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            raise usage_error(f"there is no file `{place}`", "Name the cards PDF that you printed.")
        pdf = read_bytes(place.file, place, limits.PDF_BYTES)
        return parse_record(stored_record(pdf, place), place), None
    proof = ProofCache().proof(open_deck(source, options), low_ink, progress)
    proof.require_printable(force=True)
    deck = proof.deck
    record = record_for(proof, deck.cards, backs=True, every_field=True)
    return without_backs(record, kinds_without_backs(deck, {}) if deck.kind_print else set()), proof


def open_pair(
    old: PathLike,
    new: PathLike,
    options: LoadOptions = NO_OPTIONS,
    progress: Progress = silent,
) -> tuple[Record, Record]:
    """A deck is drawn with as much ink as the PDF that it is compared with. Raises DeckError."""
    first, second = (new, old) if is_pdf(new) else (old, new)
    one = _open(first, False, options, progress)
    other = _open(second, one[0].low_ink, options, progress)
    (before, _), (after, proof) = (other, one) if is_pdf(new) else (one, other)
    return after_upgrade(before, after, proof), after
