"""Which card of one record is which of another. A PDF holds no ids, so its cards get those of the deck."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from cardgen.reprint.record import Record, RecordedCard
from cardgen.storage.numbering import numbered
from cardgen.text.printed import letters

#: What two cards must share to be taken for one. A card for which it is empty matches no other.
Likeness = Callable[[RecordedCard], Hashable]
#: The id that a card of this kind and this title would get.
MakeId = Callable[[str, str], str]


def partners(
    old: Sequence[RecordedCard], new: Sequence[RecordedCard], likenesses: Iterable[Likeness]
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
    was, now = _gaps(range(len(old)), found), _gaps(range(len(new)), {at: at for at in found.values()})
    return {
        one: other
        for before, gap in was.items()
        if len(gap) == len(now.get(before, ()))
        for one, other in zip(gap, now[before], strict=True)
        # A card whose id follows its title is another card once it has another title.
        if not old[one].name or new[other].id != make_id(new[other].kind, new[other].name)
    }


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
