"""The fewest copies to print, and to pull from the box, that turn one deck into another."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from cardgen.reprint.record import Record, RecordedCard


@dataclass(frozen=True)
class Patch:
    """`needed` has the copies to print by id, and `pulled` the old cards with the copies to take out.

    `names` says how to know each of those by sight. `box` is what the box holds afterwards.
    `remarks` are sentences on how the two were compared.
    """

    needed: Mapping[str, int]
    pulled: tuple[RecordedCard, ...]
    names: Mapping[str, str]
    box: Record
    remarks: tuple[str, ...] = ()


def patch_between(old: Record, new: Record, only: Set[str] = frozenset()) -> Patch:
    """Cards are matched by their look alone. With `only`, old cards of other kinds and ids stay."""
    backs, ids = old.backs and new.backs, {card.id for card in new.cards}
    in_play, aside = list[RecordedCard](), list[RecordedCard]()
    for card in old.cards:
        meant = not only or card.id in only or card.kind in only or card.id in ids
        (in_play if meant else aside).append(card)
    needed = {card.id: card.copies for card in _beyond(new.cards, in_play, backs)}
    box = replace(new, cards=(*aside, *new.cards), backs=backs, patches=old.patches + 1)
    pulled = _beyond(in_play, new.cards, backs)
    alike: dict[str, list[RecordedCard]] = {}
    for card in old.cards:
        alike.setdefault(card.title, []).append(card)
    return Patch(
        needed, pulled, {it.id: _name(it, alike[it.title]) for it in pulled}, box, _remarks(old, new)
    )


def _name(card: RecordedCard, namesakes: Sequence[RecordedCard]) -> str:
    """An id is not printed on the card, so cards of one title are told apart by what else they show."""
    telling = (
        f"{name}: {textwrap.shorten(text, 50, placeholder='...')}"
        for name, text in card.fields.items()
        if any(other.fields.get(name) != text for other in namesakes)
    )
    return ", ".join([f"{card.title} ({card.id})" if card.title else card.id, *telling])


def _beyond(
    cards: Sequence[RecordedCard], others: Sequence[RecordedCard], backs: bool
) -> tuple[RecordedCard, ...]:
    """The copies of `cards` that have no double among `others`. A card is matched with its own id first."""
    doubles = Counter[object]()
    for card in others:
        doubles[card.look(backs)] += card.copies
        doubles[card.id, card.look(backs)] += card.copies
    left = [card.copies for card in cards]
    for by_id in (True, False):
        for at, card in enumerate(cards):
            look = card.look(backs)
            found = min(left[at], doubles[look], doubles[(card.id, look) if by_id else look])
            doubles[look] -= found
            left[at] -= found
    return tuple(card._replace(copies=count) for card, count in zip(cards, left, strict=True) if count)


def _remarks(old: Record, new: Record) -> tuple[str, ...]:
    remarks = []
    if old.name != new.name:
        remarks.append(f"The old deck has another name: {old.name}.")
    if old.low_ink != new.low_ink:
        was, cure = ("with", "add") if old.low_ink else ("without", "drop")
        remarks.append(f"The old cards were made {was} --low-ink. To match them, {cure} that flag.")
    if new.backs and not old.backs and any(card.back for card in new.cards):
        remarks.append("The old cards were made without backs. To match them, add --layout fronts.")
    return tuple(remarks)
