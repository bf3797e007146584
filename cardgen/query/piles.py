"""`piles:`: which copies lie in which pile on the table."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen.diagnostics import UNFILLED, DeckError, Diagnostic, Place, choices_hint, counted, error, warning
from cardgen.model.deck import Card, Deck, Rule
from cardgen.model.values import Node, words_in
from cardgen.query.doubts import Doubts
from cardgen.query.index import DeckIndex
from cardgen.query.reader import Reader, at_key
from cardgen.query.readings import doubts_of
from cardgen.query.syntax import SELECTORS, read_selection
from cardgen.query.values import key

#: What rules and odds test, unless the cards have a field of this name.
PILE = "pile"
_EXAMPLE = "starter: {take: {Deckhand: 7}, sets: 2}"


class Pile(NamedTuple):
    """The table has so many `sets` of it. `copies` are those of one set, by the cards' ids."""

    name: str
    sets: int
    copies: Mapping[str, int]
    problems: tuple[Diagnostic, ...] = ()

    @property
    def size(self) -> int:
        return sum(self.copies.values())


class Piles(NamedTuple):
    """`rest` has the copies that no pile takes."""

    named: tuple[Pile, ...]
    rest: Mapping[str, int]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [it for pile in self.named for it in pile.problems]


def fill_piles(deck: Deck) -> Piles:
    """A copy lies in the first pile that takes it."""
    deck = deck.as_written
    index, left, piles = DeckIndex(deck), {card.id: card.count for card in deck.cards}, []
    for name, node in deck.piles.items() if deck.whole else ():
        reader = Reader(index, Doubts(index))
        try:
            pile = _fill(reader, name, node, left)
        except DeckError as stop:
            piles.append(Pile(name, 1, {}, tuple(replace(it, place=node.place) for it in stop.diagnostics)))
            break
        piles.append(pile._replace(problems=tuple(reader.errors or _doubtful(pile, at_key(node), index))))
    return Piles(tuple(piles), left)


def _fill(reader: Reader, name: str, node: Node, left: dict[str, int]) -> Pile:
    entries = (
        reader.entries(node, "a pile", ("take", *SELECTORS, "sets"), _EXAMPLE) if node.value != {} else {}
    )
    sets = reader.whole_number(entries["sets"], "`sets`", _EXAMPLE, 1) if "sets" in entries else 1
    copies: dict[str, int] = {}

    def move(card: Card, most: int) -> int:
        if n := min(most, left[card.id] // sets):
            left[card.id] -= n * sets
            copies[card.id] = copies.get(card.id, 0) + n
        return n

    for word, amount in _takes(reader, entries.get("take")).items():
        cards = _named(reader, word, at_key(amount))
        wanted = reader.whole_number(amount, f"`{word}`", _EXAMPLE, 0)
        there, lacking = sum(left[card.id] for card in cards), wanted
        for card in cards:
            lacking -= move(card, lacking)
        if cards and lacking:
            each = f"{sets:,} equal sets of {wanted:,}" if sets > 1 else f"{wanted:,}"
            message = f"the pile `{name}` takes {each} `{word}`, and the deck has {there:,} left for it"
            reader.refuse(amount.place, message, "Raise a `count`, or take fewer.", UNFILLED)
    if "cards" in entries or "except" in entries or "take" not in entries:
        selection = read_selection(reader, entries)
        reader.errors += doubts_of(reader.readings.recounting(selection))
        for card in reader.index.cards(reader.index.drawable(selection.positions(reader.index))):
            if (there := left[card.id]) % sets:
                message = (
                    f"{counted(there, 'copy', 'copies')} of {card.title} cannot be shared among {sets:,} sets"
                )
                reader.refuse(entries["sets"].place, message, "Change its `count`, or use `take`.", UNFILLED)
            move(card, there)
    return Pile(name, sets, copies)


def _takes(reader: Reader, node: Node | None) -> dict[str, Node]:
    if node and not (isinstance(node.value, dict) and node.value):
        reader.wrong_shape(node, "`take`", "titles, ids or kinds with their numbers", _EXAMPLE)
    return node.value if node and isinstance(node.value, dict) else {}


def _named(reader: Reader, word: str, place: Place) -> list[Card]:
    index = reader.index
    for field in ("title", "id", "kind"):
        if found := index.column(field).holders.get(key(word)):
            return index.cards(found)
    names = [*index.kinds, *(card.title for card in index.deck.cards)]
    message = f"no card has `{word}` as its title, id or kind"
    reader.refuse(place, message, choices_hint(word, index.to_search(names)), UNFILLED)
    return []


def _doubtful(pile: Pile, place: Place, index: DeckIndex) -> Iterator[Diagnostic]:
    kind = {card.id: card.count for card in index.deck.cards if card.kind == pile.name and card.count}
    if not pile.size:
        hint = "A copy lies in the first pile that takes it. Put this one earlier, or take it out."
        yield warning("empty-pile", place, f"the pile `{pile.name}` gets no cards", hint)
    elif kind and kind != pile.copies:
        message = f"`{pile.name}` is the name of a kind, and this pile has other cards"
        yield error(UNFILLED, place, message, "Give the pile another name.")


def names_a_pile(deck: Deck, words: Collection[str]) -> bool:
    """Whether a rule or a question with these words is about piles. A kind's name means the kind."""
    names = (it for it in (PILE, *deck.piles) if it not in deck.kinds)
    return bool(deck.piles) and PILE not in deck.field_names and any(it in words for it in names)


def is_about_piles(deck: Deck, rule: Rule) -> bool:
    return names_a_pile(deck, {word for case in rule.cases if deck.piles for word in words_in(case.body)})


def by_pile(deck: Deck) -> Deck:
    """Each card once for each pile that it lies in, with the field `pile`. Of several sets, there is one."""
    piles = fill_piles(deck)
    shares = [*((pile.name, pile.copies) for pile in piles.named), ("", piles.rest)]
    cards = (
        replace(card, count=count, fields={**card.fields, PILE: name})
        for card in deck.cards
        for name, copies in shares
        if (count := copies.get(card.id, 0)) or not (name or card.count)
    )
    return replace(deck, cards=tuple(cards))


def counts_by_name(deck: Deck) -> dict[str, int]:
    """The copies of each kind, pile and id."""
    kinds = dict.fromkeys(deck.kinds, 0)
    for card in deck.cards:
        kinds[card.kind] = kinds.get(card.kind, 0) + card.count
    piles = {pile.name: pile.size for pile in fill_piles(deck).named}
    return {card.id: card.count for card in deck.cards} | piles | kinds
