"""Which cards go into which PDF: the cards, the boards, and each kind that has its own `print:`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardgen.diagnostics import DeckError, Diagnostic
from cardgen.impose.corrections import correction_for
from cardgen.impose.grid import is_board, needless_splits
from cardgen.impose.sheets import impose
from cardgen.model.deck import Card, Deck
from cardgen.model.drawing import Faces
from cardgen.model.language import Phrases
from cardgen.model.sheets import BOARDS, CARDS, PrintSet, Sheet, sheet_count
from cardgen.options import Request
from cardgen.storage.names import FileNames, slug
from cardgen.text.printed import with_printed_title

#: How the names of a build's other files end.
_TAKEN = re.compile(r"cards|rules|(patch|record)(-.*)?|\d+(-.*)?")


def print_sets(deck: Deck, cards: Iterable[Card], request: Request) -> list[PrintSet]:
    """The sets that have any of these cards, without sheets. A flag wins over a kind's setting."""
    usual = request.over(deck.print)
    large = {size for size in {card.format for card in deck.cards} if is_board(size, usual)}
    names = FileNames()
    if any(card.format in large and card.kind not in deck.kind_print for card in deck.cards):
        names.claim(BOARDS)
    empty: dict[str | bool, PrintSet] = {False: PrintSet(CARDS, (), usual), True: PrintSet(BOARDS, (), usual)}
    for kind, own in deck.kind_print.items():
        name = names.claim(f"kind-{slug(kind)}" if _is_reserved(slug(kind), deck) else slug(kind))
        empty[kind] = PrintSet(name, (), request.over(replace(deck.print, **own)), kind)
    members: dict[str | bool, list[Card]] = {key: [] for key in empty}
    for card in cards:
        members[card.kind if card.kind in deck.kind_print else card.format in large].append(card)
    credit = deck.icon_credit
    return [replace(empty[key], cards=tuple(found), credit=credit) for key, found in members.items() if found]


def _is_reserved(name: str, deck: Deck) -> bool:
    """Whether a file of this name could be another of the deck's, in any language and in any run."""
    tags = [f"{tag}-".lower() for tag in deck.other_languages]
    # The file of `br cards` in `pt` would be that of the cards in `pt-BR`.
    rests = [tag.removeprefix(start) for tag in tags for start in ("", *tags) if tag != start]
    return bool(_TAKEN.fullmatch(name)) or name.startswith(tuple(rests))


def imposed(
    sets: Iterable[PrintSet], faces: Faces, title: str, phrases: Phrases, request: Request
) -> tuple[PrintSet, ...]:
    """The sets with their sheets. Raises DeckError with the problems of them all."""
    done, problems = [], list[Diagnostic]()
    for one in sets:
        try:
            applied = correction_for(one.cards, one.settings, request.offset, request.printer)
            cards = _with_boards_titled(one, faces)
            sheets = impose(
                cards, one.settings, title, applied.correction, split=True, phrases=phrases, credit=one.credit
            )
            done.append(replace(one, sheets=sheets, correction=applied.message))
        except DeckError as failure:
            problems += failure.diagnostics
    if problems:
        raise DeckError(*dict.fromkeys(problems))
    return tuple(done)


def _with_boards_titled(one: PrintSet, faces: Faces) -> list[Card]:
    """The sheets of a split piece are labelled with its title, which must be one that it shows."""
    large = {size for size in {card.format for card in one.cards} if is_board(size, one.settings)}
    return [
        with_printed_title(card, faces, number) if card.format in large else card
        for number, card in enumerate(one.cards, 1)
    ]


def split_notes(sets: Iterable[PrintSet]) -> Iterator[Diagnostic]:
    return (note for one in sets for note in needless_splits(one.cards, one.settings))


def all_sheets(sets: Iterable[PrintSet]) -> tuple[Sheet, ...]:
    """The pages of one set after another, with their sheets numbered through."""
    pages: list[Sheet] = []
    for one in sets:
        before = sheet_count(pages)
        pages += (replace(page, number=page.number + before) for page in one.sheets) if before else one.sheets
    return tuple(pages)


def kinds_without_backs(deck: Deck, request: Request) -> set[str]:
    """The kinds whose settings leave their backs out."""
    return {
        kind
        for kind in {card.kind for card in deck.cards}
        if request.over(replace(deck.print, **deck.kind_print.get(kind, {}))).layout == "fronts"
    }


def corrections_told(sets: Sequence[PrintSet]) -> str:
    """What was done for the printer. That a set has no second side is of no interest where another has."""
    two_sided = [one for one in sets if any(page.side == "back" for page in one.sheets)]
    return " ".join(dict.fromkeys(one.correction for one in two_sided or sets if one.correction))
