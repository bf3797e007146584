"""Two records compared card by card, for a person to read."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from cardgen.reprint.matching import Likeness, partners
from cardgen.reprint.record import Record, RecordedCard
from cardgen.text.markup import plain
from cardgen.text.printed import letters


class Edit(NamedTuple):
    """A value before and after. `field` is empty for printed words that no field is known for."""

    field: str
    was: str
    now: str


@dataclass(frozen=True)
class Change:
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
