"""Which cards go into which PDF: the cards, the boards, and each kind that has its own `print:`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cardgen.diagnostics import DeckError, Diagnostic, usage_error
from cardgen.impose import impose, is_board, needless_splits
from cardgen.loader import print_settings
from cardgen.model.deck import Card, Correction, Deck, PrintSettings
from cardgen.model.drawing import Faces
from cardgen.model.sheets import Sheet, sheet_count
from cardgen.pipeline.corrections import AppliedCorrection, correction_for
from cardgen.pipeline.proof import Proof
from cardgen.pipeline.public_names import with_printed_title
from cardgen.storage.names import FileNames, slug

CARDS, BOARDS = "cards", "boards"
#: How the names of a build's other files end.
_TAKEN = re.compile(r"cards|rules|(patch|record)(-.*)?|\d+(-.*)?")


@dataclass(frozen=True)
class PrintSet:
    """Cards that go through the printer together. `name` ends their file's name, as in `<deck>-boards.pdf`.

    `kind` is the kind whose own settings these are.
    """

    name: str
    cards: tuple[Card, ...]
    settings: PrintSettings
    kind: str | None = None
    sheets: tuple[Sheet, ...] = ()
    applied: AppliedCorrection = AppliedCorrection()  # noqa: RUF009 (a tuple)


def with_flags(settings: PrintSettings, flags: Mapping[str, str]) -> PrintSettings:
    try:
        return print_settings(settings, flags)
    except ValueError as cause:
        raise usage_error(str(cause)) from None


def print_sets(deck: Deck, cards: Iterable[Card], flags: Mapping[str, str]) -> list[PrintSet]:
    """The sets that have any of these cards, without sheets. A flag wins over a kind's setting."""
    usual = with_flags(deck.print, flags)
    large = {size for size in {card.format for card in deck.cards} if is_board(size, usual)}
    names = FileNames()
    if any(card.format in large and card.kind not in deck.kind_print for card in deck.cards):
        names.claim(BOARDS)
    empty: dict[str | bool, PrintSet] = {False: PrintSet(CARDS, (), usual), True: PrintSet(BOARDS, (), usual)}
    for kind, own in deck.kind_print.items():
        name = names.claim(f"kind-{slug(kind)}" if _is_reserved(slug(kind), deck) else slug(kind))
        empty[kind] = PrintSet(name, (), with_flags(replace(deck.print, **own), flags), kind)
    members: dict[str | bool, list[Card]] = {key: [] for key in empty}
    for card in cards:
        members[card.kind if card.kind in deck.kind_print else card.format in large].append(card)
    return [replace(empty[key], cards=tuple(found)) for key, found in members.items() if found]


def _is_reserved(name: str, deck: Deck) -> bool:
    """Whether a file of this name could be another of the deck's, in any language and in any run."""
    tags = [f"{tag}-".lower() for tag in deck.other_languages]
    # The file of `br cards` in `pt` would be that of the cards in `pt-BR`.
    rests = [tag.removeprefix(start) for tag in tags for start in ("", *tags) if tag != start]
    return bool(_TAKEN.fullmatch(name)) or name.startswith(tuple(rests))


def imposed(
    proof: Proof, sets: Iterable[PrintSet], title: str, offset: Correction | None, printer: str | None
) -> tuple[PrintSet, ...]:
    """The sets with their sheets. Raises DeckError with the problems of them all."""
    done, problems, phrases = [], list[Diagnostic](), proof.deck.phrases
    for one in sets:
        try:
            applied = correction_for(one.cards, one.settings, offset, printer)
            cards = _with_boards_titled(one, proof.faces)
            sheets = impose(cards, one.settings, title, applied.correction, split=True, phrases=phrases)
            done.append(replace(one, sheets=sheets, applied=applied))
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


def kinds_without_backs(deck: Deck, flags: Mapping[str, str]) -> set[str]:
    """The kinds whose settings leave their backs out."""
    return {
        kind
        for kind in {card.kind for card in deck.cards}
        if with_flags(replace(deck.print, **deck.kind_print.get(kind, {})), flags).layout == "fronts"
    }


def corrections_told(sets: Sequence[PrintSet]) -> str:
    """What was done for the printer. That a set has no second side is of no interest where another has."""
    two_sided = [one for one in sets if any(page.side == "back" for page in one.sheets)]
    return " ".join(dict.fromkeys(one.applied.message for one in two_sided or sets if one.applied.message))
