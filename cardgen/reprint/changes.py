"""Two records compared card by card, for a person to read."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from cardgen.reprint.record import Record, RecordedCard


@dataclass(frozen=True)
class Change:
    """`old` is None for an added card, and `new` for a removed one.

    `fields` are those that differ, and `looks` says which of `size`, `front` and `back` do.
    """

    old: RecordedCard | None
    new: RecordedCard | None
    fields: tuple[str, ...] = ()
    looks: tuple[str, ...] = ()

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
    left, partners = dict(enumerate(old.cards)), dict[int, RecordedCard]()
    # An id follows the title, so a card that is not found by its id may yet be the same card.
    likenesses: tuple[Callable[[RecordedCard], Hashable], ...] = (
        lambda card: (card.id, card.look(backs)),
        lambda card: (card.look(backs), frozenset(card.digests().items())),
        lambda card: card.id,
        lambda card: card.look(backs),
        lambda card: (card.kind, card.title) if card.title else object(),
    )
    for likeness in likenesses:
        waiting: dict[Hashable, deque[int]] = {}
        for at, card in left.items():
            waiting.setdefault(likeness(card), deque()).append(at)
        for at, card in enumerate(new.cards):
            if at not in partners and (alike := waiting.get(likeness(card))):
                partners[at] = left.pop(alike.popleft())
    paired = (_compared(partners.get(at), card, backs) for at, card in enumerate(new.cards))
    return (*(change for change in paired if change.verbs), *(Change(card, None) for card in left.values()))


def _compared(old: RecordedCard | None, new: RecordedCard, backs: bool) -> Change:
    if old is None:
        return Change(None, new)
    sides = zip(("size", "front", "back"), old.look(backs), new.look(backs), strict=True)
    return Change(old, new, tuple(_fields(old, new)), tuple(name for name, was, now in sides if was != now))


def _fields(old: RecordedCard, new: RecordedCard) -> Iterator[str]:
    before, after = old.digests(), new.digests()
    return (name for name in {**after, **before} if before.get(name) != after.get(name))
