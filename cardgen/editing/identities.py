"""Which card is which, from one reading of a deck to the next.

A card's id follows its title, and its place moves with every edit above it. Its *identity* does neither.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from cardgen import limits
from cardgen.model.deck import Card
from cardgen.model.values import as_key
from cardgen.reprint.changes import between_same_neighbours, partners
from cardgen.storage.names import numbered

#: Where a run of changed cards has another length than before, so many of them are compared.
_NEAR = 50


class Seen(NamedTuple):
    """A card at one reading. `values` are as typed, so that a new title is one change, whatever names it."""

    id: str
    values: frozenset[tuple[str, object]]


def seen(card: Card) -> Seen:
    typed = {**card.origin.turn, **card.origin.typed}
    values = {name: as_key(node.plain()) for name, node in typed.items()}
    back = card.back and card.back.text
    values |= {"kind": card.kind, "count": card.count, "template": card.template.text, "back": back}
    return Seen(card.id, frozenset(values.items()))


class Identities:
    """In doubt, a card is a new one. An edit is then refused, and never goes to a stranger."""

    def __init__(self) -> None:
        self.cards: Mapping[str, Seen] = {}
        #: A card that is cut from a file and pasted back is the same card.
        self._gone: dict[str, Seen] = {}
        self._given: set[str] = set()

    def identify(self, cards: Sequence[Card], expected: Sequence[str] | None = None) -> dict[str, str]:
        """The identity for each id. Whoever made the change may say what is `expected`, in order."""
        now = list(map(seen, cards))
        if expected is None or len(expected) != len(now):
            found = self._recognised(now)
            expected = [found.get(at) or self._new(card.id) for at, card in enumerate(now)]
        before, self.cards = {**self._gone, **self.cards}, dict(zip(expected, now, strict=True))
        gone = [item for item in before.items() if item[0] not in self.cards]
        self._gone = dict(gone[-limits.CARDS :])
        return {card.id: identity for identity, card in self.cards.items()}

    def _recognised(self, now: Sequence[Seen]) -> dict[int, str]:
        """By its values, by its id, or as the one card between its neighbours that has one other value."""
        names, old = [*self.cards, *self._gone], [*self.cards.values(), *self._gone.values()]
        found = partners(old, now, (lambda card: card, lambda card: card.values, lambda card: card.id))
        stayed = {was: at for at, was in found.items() if was < len(self.cards)}
        for before, run in between_same_neighbours(len(self.cards), len(now), stayed):
            after = [at for at in run if at not in found]
            pairs = (
                product(before[:_NEAR], after[:_NEAR])
                if len(before) != len(after)
                else zip(before, after, strict=True)
            )
            close = [
                (was, at)
                for was, at in pairs
                if len({name for name, _ in old[was].values ^ now[at].values}) == 1
            ]
            olds, news = Counter(was for was, _ in close), Counter(at for _, at in close)
            found |= {at: was for was, at in close if olds[was] == news[at] == 1}
        return {at: names[was] for at, was in found.items()}

    def _new(self, card: str) -> str:
        """Any text would do. The card's first id is one that a person can read."""
        self._given.add(identity := next(it for it in numbered(card, "~") if it not in self._given))
        return identity
