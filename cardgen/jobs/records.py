"""Records of decks and of earlier PDFs, for `diff` and `build --since`."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, usage_error
from cardgen.impose.print_sets import kinds_without_backs
from cardgen.jobs import Progress, silent
from cardgen.jobs.decks import PathLike, in_language_of_print, open_deck
from cardgen.jobs.printed import is_printed_file, required_box
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.model.deck import Card, Deck
from cardgen.model.geometry import decimal
from cardgen.model.sheets import PrintSet
from cardgen.options import Request
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.render.looks import Looks
from cardgen.render.sources import FaceSources, built_ins_digest
from cardgen.reprint import (
    FORMAT,
    Record,
    RecordedCard,
    Spot,
    allowing_for_upgrade,
    identified,
    parse_record,
    spelled,
)
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.names import generated_id
from cardgen.text.printed import printed_name, printed_texts


def deck_record(proof: Proof, request: Request, with_fields: bool = True) -> Record:
    """The whole deck, as this request would print it. Only a comparison needs the fields."""
    deck, faces, looks, texts = proof.deck, proof.faces, Looks(), cache(printed_texts)
    sources, drawn_by = FaceSources(proof.renderer, looks), built_ins_digest()
    one_sided = kinds_without_backs(deck, request)

    def entry(number: int, card: Card) -> RecordedCard:
        front, size = faces[card.id, "front"], card.format
        back = None if card.kind in one_sided else faces.get((card.id, "back"))
        return RecordedCard(
            card.id,
            card.kind,
            card.count,
            f"{size.shape} {decimal(size.width, 1)} {decimal(size.height, 1)}",
            looks.of(front),
            looks.of(back) if back else "",
            sources.digest(card, "front", front),
            sources.digest(card, "back", back) if back else "",
            drawn_by,
            spot=Spot(place=number),
            name=printed_name(card, texts(front)),
            front_words=tuple([it.text for it in texts(front)]),
            back_words=tuple([it.text for it in texts(back)]),
            fields=spelled(card.fields) if with_fields else None,
        )

    cards = [card for card in deck.cards if card.count]
    shown = {"title"}.union(*map(proof.renderer.fields_shown, deck.cards) if with_fields else ())
    return Record(
        deck.name,
        tuple(entry(number, card) for number, card in enumerate(cards, 1)),
        not one_sided.issuperset(card.kind for card in deck.cards),
        proof.renderer.low_ink,
        language=deck.language,
        shown=frozenset(shown | proof.renderer.templates.names_read()),
        kind_labels={card.kind: card.kind_label for card in deck.cards},
    )


def narrowed(record: Record, cards: Iterable[Card]) -> Record:
    ids = {card.id for card in cards}
    return replace(record, cards=tuple(card for card in record.cards if card.id in ids))


def on_sheets(record: Record, sets: Sequence[PrintSet]) -> Record:
    """With the spot on these sheets of each card that they print."""
    spots: dict[str, Spot] = {}
    for part, one in enumerate(sets, 1):
        for sheet in one.sheets:
            fronts = (it.card for it in sheet.placements if it.side == "front")
            for place, card in enumerate(fronts, 1):
                if card.id not in spots:
                    spots[card.id] = Spot(record.patches, part, sheet.number, place)
    return replace(record, cards=tuple(it._replace(spot=spots.get(it.id, it.spot)) for it in record.cards))


def without_backs(record: Record, kinds: Set[str]) -> Record:
    """Forget the backs of the kinds that are printed on one side."""
    return replace(record, cards=tuple(it.without_back() if it.kind in kinds else it for it in record.cards))


def comparable(record: Record, other: Record, proof: Proof | None) -> Record:
    """A PDF's record with ids, and in the format of the `other`, whose deck has this `proof`."""
    if record.format == FORMAT:
        return identified(record, other, generated_id) if record.stored else record
    if proof is None:
        return record
    from cardgen.jobs.format_1 import converted

    return converted(record, other, proof)


def is_pdf(source: PathLike) -> bool:
    return os.fspath(source).lower().endswith(".pdf")


def open_record(source: PathLike, deck: Deck, low_ink: bool, options: LoadOptions) -> Record:
    """The earlier state of a `deck`: from a PDF, a `printed.json`, or a deck, whose rules need not hold."""
    if is_printed_file(source):
        return required_box(Path(source), deck).record
    return _open(source, low_ink, options, silent)[0]


def _open(
    source: PathLike, low_ink: bool, options: LoadOptions, progress: Progress, printed_in: str = ""
) -> tuple[Record, Proof | None]:
    if is_pdf(source):
        if not os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            hint = "Name the cards PDF that you printed."
            raise usage_error(f"there is no file `{Place(Path(source))}`", hint)
        return _with_neighbours_words(_read(Path(source)), Path(source)), None
    deck = in_language_of_print(open_deck(source, options), printed_in, options.language)
    proof = ProofCache().proof(deck, low_ink, progress)
    proof.require_printable(force=True)
    return deck_record(proof, Request(layout=None if proof.deck.kind_print else "duplex")), proof


def _read(file: Path) -> Record:
    from cardgen.export.pdf.read_record import stored_record

    place = Place(file)
    return parse_record(stored_record(read_bytes(file, place, limits.PDF_BYTES), place), place)


def _with_neighbours_words(record: Record, file: Path) -> Record:
    """A PDF has the words only of the cards on its pages. The deck's PDFs beside it may show the others."""
    cards = list(record.cards)
    start = glob.escape(file.stem.partition("-")[0])
    for neighbour in sorted(file.parent.glob(f"{start}*.pdf")) if record.format == FORMAT else ():
        if all(card.front_words is not None for card in cards):
            break
        with suppress(DeckError):
            others = _read(neighbour).cards if neighbour != file and neighbour.is_file() else ()
            known = {it.look(record.backs): it for it in others if it.title or it.front_words is not None}
            for at, card in enumerate(cards):
                if card.front_words is None and (same := known.get(card.look(record.backs))):
                    cards[at] = card._replace(
                        name=same.title, front_words=same.front_words, back_words=same.back_words
                    )
    return replace(record, cards=tuple(cards))


def open_pair(
    old: PathLike, new: PathLike, options: LoadOptions = NO_OPTIONS, progress: Progress = silent
) -> tuple[Record, Record]:
    """A deck takes the language and the ink of the PDF that it is compared with. Raises DeckError."""
    if is_pdf(new):
        after, _ = _open(new, False, options, progress)
        before, proof = _open(old, after.low_ink, options, progress, after.language)
        if before.format == FORMAT and before.stored:
            before = comparable(before, after if after.format != FORMAT else Record("", ()), None)
        after = comparable(after, before, proof)
    else:
        if is_printed_file(old):
            before = required_box(Path(old), open_deck(new, options)).record
        else:
            before, _ = _open(old, False, options, progress)
        after, proof = _open(new, before.low_ink, options, progress, before.language)
        before = comparable(before, after, proof)
    return allowing_for_upgrade(before, after), after
