"""Two records compared card by card: which card is which, and how it has changed."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from cardgen.reprint.record import Record, RecordedCard
from cardgen.storage.names import numbered
from cardgen.text.markup import plain
from cardgen.text.printed import letters

#: What two cards must share to be taken for one. A card for which it is empty matches no other.
Likeness = Callable[[RecordedCard], Hashable]
#: The id that a card of this kind and this title would get.
MakeId = Callable[[str, str], str]
_Card = TypeVar("_Card")


class Edit(NamedTuple):
    """A value before and after. `field` is empty for printed words that no field is known for."""

    field: str
    was: str
    now: str


class Change(NamedTuple):
    """`old` is None for an added card, and `new` for a removed one.

    `fields` are those that differ, and `looks` says which of `size`, `front` and `back` do.
    `edits` has the values, as far as they are known.
    """

    old: RecordedCard | None
    new: RecordedCard | None
    fields: tuple[str, ...] = ()
    looks: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()

    @property
    def card(self) -> RecordedCard:
        return next(card for card in (self.new, self.old) if card)

    @property
    def copies(self) -> tuple[int, int]:
        return self.old.copies if self.old else 0, self.new.copies if self.new else 0

    @property
    def verbs(self) -> tuple[str, ...]:
        """A card can be both changed and recounted."""
        if not (self.old and self.new):
            return ("added",) if self.new else ("removed",)
        changed = bool(self.fields or self.looks or self.old.id != self.new.id)
        applies = {"changed": changed, "recounted": self.old.copies != self.new.copies}
        return tuple(verb for verb in applies if applies[verb])


def changes_between(old: Record, new: Record) -> tuple[Change, ...]:
    """In the new deck's order, with the removed cards last."""
    backs = old.backs and new.backs
    # An id follows the title, so a card that is not found by its id may yet be the same card.
    likenesses: tuple[Likeness, ...] = (
        lambda card: (card.id, card.look(backs)),
        lambda card: (card.look(backs), frozenset(card.digests().items())),
        lambda card: card.id,
        lambda card: card.look(backs),
        lambda card: card.title and (card.kind, card.title),
    )
    found = partners(old.cards, new.cards, likenesses)
    paired = (
        _compared(old.cards[found[at]], card, backs, old.shown | new.shown)
        if at in found
        else Change(None, card)
        for at, card in enumerate(new.cards)
    )
    kept = set(found.values())
    removed = (Change(card, None) for at, card in enumerate(old.cards) if at not in kept)
    return (*(change for change in paired if change.verbs), *removed)


def _compared(old: RecordedCard, new: RecordedCard, backs: bool, shown: Set[str]) -> Change:
    sides = zip(("size", "front", "back"), old.look(backs), new.look(backs), strict=True)
    looks = tuple(name for name, was, now in sides if was != now)
    if old.fields is None or new.fields is None:
        edits = tuple(_edits_of_words(old, new, backs, shown)) if looks else ()
        return Change(old, new, tuple(dict.fromkeys(it.field for it in edits if it.field)), looks, edits)
    before, after = old.digests(), new.digests()
    fields = tuple(name for name in {**after, **before} if before.get(name) != after.get(name))
    in_words = (name for name in fields if name not in old.sealed and name not in new.sealed)
    edits = tuple(Edit(name, old.fields.get(name, ""), new.fields.get(name, "")) for name in in_words)
    return Change(old, new, fields, looks, edits)


def _edits_of_words(old: RecordedCard, new: RecordedCard, backs: bool, shown: Set[str]) -> Iterator[Edit]:
    """A PDF knows only the printed words. The field behind them is looked for on the deck's side."""
    if old.front_words is None or new.front_words is None:
        return
    before, after = old.words(backs), new.words(backs)
    values = {name: letters(plain(text)) for name, text in (new.fields or old.fields or {}).items()}
    values = {name: value for name, value in values.items() if value and name in shown}
    for verb, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        pairs = zip_longest(before[start:end], after[new_start:new_end], fillvalue="")
        for was, now in pairs if verb != "equal" else ():
            known, other = (now, was) if new.fields else (was, now)
            yield Edit(_field_behind(letters(known), letters(other), values), was, now)


def _field_behind(text: str, other: str, values: dict[str, str]) -> str:
    """The one field that is all of the text, or else the part that the `other` lacks, or else holds it."""
    for names in (
        [name for name, value in values.items() if value == text],
        [name for name, value in values.items() if value in text and value not in other],
        [name for name, value in values.items() if text and text in value],
    ):
        if names:
            return names[0] if len(names) == 1 else ""
    return ""


def partners(
    old: Sequence[_Card], new: Sequence[_Card], likenesses: Iterable[Callable[[_Card], Hashable]]
) -> dict[int, int]:
    """For the index of a new card, that of the old one which has the first of these likenesses with it."""
    left, found = dict(enumerate(old)), dict[int, int]()
    for likeness in likenesses:
        waiting: dict[Hashable, deque[int]] = {}
        for at, card in left.items():
            waiting.setdefault(likeness(card), deque()).append(at)
        for at, card in enumerate(new):
            if at not in found and (key := likeness(card)) and (alike := waiting.get(key)):
                found[at] = alike.popleft()
                del left[found[at]]
    return found


def identified(printed: Record, known: Record, make_id: MakeId) -> Record:
    """A PDF's record, with the id and kind that each card has in the `known` one.

    A card that is not found there gets an id from the words that it shows.
    """
    backs = printed.backs and known.backs
    likenesses: tuple[Likeness, ...] = (
        lambda card: (card.look(backs), card.copies),
        lambda card: card.look(backs),
        lambda card: card.front,
        lambda card: card.front_source and (card.front_source, card.back_source),
        lambda card: card.front_source,
        lambda card: card.words(backs) if card.name else None,
        lambda card: card.name,
    )
    found = {was: now for now, was in partners(printed.cards, known.cards, likenesses).items()}
    found |= _by_place(printed.cards, known.cards, found, make_id)
    taken, cards = {card.id for card in known.cards}, []
    for at, card in enumerate(printed.cards):
        if at in found:
            same = known.cards[found[at]]
            if card.front_words is None and card.front == same.front:
                card = card._replace(name=same.name, front_words=same.front_words, back_words=same.back_words)
            cards.append(card._replace(id=same.id, kind=same.kind))
        else:
            kind = _kind(card, known)
            wanted = make_id(kind, card.name or str(at + 1))
            taken.add(name := next(it for it in numbered(wanted) if it not in taken))
            cards.append(card._replace(id=name, kind=kind))
    return replace(printed, cards=tuple(cards))


def _by_place(
    old: Sequence[RecordedCard], new: Sequence[RecordedCard], found: dict[int, int], make_id: MakeId
) -> dict[int, int]:
    """Cards that no name ties together are the same if as many stand between the same neighbours."""
    return {
        one: other
        for was, now in between_same_neighbours(len(old), len(new), found)
        if len(was) == len(now)
        for one, other in zip(was, now, strict=True)
        # A card whose id follows its title is another card once it has another title.
        if not old[one].name or new[other].id != make_id(new[other].kind, new[other].name)
    }


def between_same_neighbours(
    old: int, new: int, found: dict[int, int]
) -> Iterator[tuple[list[int], list[int]]]:
    """Of so many `old` and `new` cards, the indexes of those that are left, run by run."""
    was, now = _gaps(range(old), found), _gaps(range(new), {at: at for at in found.values()})
    return ((gap, now[before]) for before, gap in was.items() if before in now)


def _gaps(indexes: range, found: dict[int, int]) -> dict[int, list[int]]:
    """The runs of cards without a partner, by the new index of the card before each."""
    gaps: dict[int, list[int]] = {}
    before = -1
    for at in indexes:
        if at in found:
            before = found[at]
        else:
            gaps.setdefault(before, []).append(at)
    return gaps


def _kind(card: RecordedCard, known: Record) -> str:
    """The deck's only kind, or the one that the card names."""
    shown = set(map(letters, card.words(backs=True)))
    labels = known.kind_labels
    return next((kind for kind in labels if len(labels) == 1 or letters(labels[kind]) in shown), "card")
