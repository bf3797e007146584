"""The ways to read the cards whose values are in doubt. A rule passes only if it holds in all of them.

Each card is read apart from the others. So a condition need not try every mix of readings: it asks each
card for the reading that is worst for it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Card
from cardgen.model.values import Value
from cardgen.query.doubts import Doubts, Mending, Use, on_card
from cardgen.query.index import DeckIndex, Test
from cardgen.query.terms import Bounds, Selection, passing
from cardgen.query.values import items, number, value_of

Amount = int | Fraction


class Reading(NamedTuple):
    """A card, with some of its fields read otherwise than they are typed."""

    card: Card
    mended: Mapping[str, Mending] = {}

    @property
    def changes(self) -> int:
        return sum(len(way.doubts) for way in self.mended.values())

    def value(self, field: str) -> Value | None:
        return self.mended[field].value if field in self.mended else value_of(self.card, field)

    def passes(self, test: Test) -> bool:
        return not test.fault(self.value(test.field))

    def is_in(self, selection: Selection) -> bool:
        taken = any(all(map(self.passes, clause)) for clause in selection.take)
        return taken and not any(all(map(self.passes, clause)) for clause in selection.drop)

    def copies_in(self, selection: Selection | None) -> int:
        return self.card.count if selection and self.is_in(selection) else 0

    def doubts(self) -> Iterator[Diagnostic]:
        return (on_card(it, self.card, field) for field, way in self.mended.items() for it in way.doubts)


def doubts_of(readings: Iterable[Reading]) -> tuple[Diagnostic, ...]:
    return tuple(dict.fromkeys(doubt for reading in readings for doubt in reading.doubts()))


class Readings:
    """`by_card` has the readings of each card in doubt: first as typed, and then the least changed first."""

    def __init__(
        self, index: DeckIndex, doubts: Doubts, uses: Mapping[str, Use], selections: Iterable[Selection]
    ) -> None:
        """A card is left out if none of the `selections` could choose it."""
        self._index, self._uses = index, uses
        fields = {name: found for name, use in sorted(uses.items()) if (found := doubts.mendings(name, use))}
        in_doubt, chosen = set[int]().union(*fields.values()), set[int]()
        for clause in (clause for selection in selections for clause in selection.take) if fields else ():
            index.spend(len(in_doubt) * (1 + len(clause)))
            possible = (in_doubt & passing(it, index) | fields.get(it.field, {}).keys() for it in clause)
            chosen |= in_doubt.intersection(*possible)
        self.by_card: dict[int, list[Reading]] = {}
        for at in sorted(chosen):
            mendings = {name: found[at] for name, found in fields.items() if at in found}
            index.spend(20 * math.prod(map(len, mendings.values())))
            card, mixes = index.deck.cards[at], product(*mendings.values())
            readings = (Reading(card, dict(zip(mendings, mix, strict=True))) for mix in mixes)
            self.by_card[at] = sorted(readings, key=lambda reading: reading.changes)

    def _each_card(self) -> Iterator[list[Reading]]:
        for readings in self.by_card.values():
            self._index.spend(10 * len(readings) * len(self._uses))
            yield readings

    def changing(self, outcome: Callable[[Reading], Hashable]) -> list[Reading]:
        """For each card that has one, a reading whose outcome is not that of the card as typed."""
        found: list[Reading] = []
        for typed, *others in self._each_card():
            usual = outcome(typed)
            if changed := next((other for other in others if outcome(other) != usual), None):
                found.append(changed)
        return found

    def recounting(self, selection: Selection) -> list[Reading]:
        """The readings that change how many copies a selection has."""
        return self.changing(lambda reading: reading.copies_in(selection))

    def among(self, selection: Selection) -> Iterator[Reading]:
        """Every reading in which a printed card is chosen, with or without a doubt."""
        for at in sorted(selection.positions(self._index) - self.by_card.keys()):
            if (card := self._index.deck.cards[at]).count:
                yield Reading(card)
        yield from (it for readings in self._each_card() for it in readings if it.copies_in(selection))

    def exceeding(self, room: Amount, share: Callable[[Reading], Amount]) -> list[Reading]:
        """The readings that raise the sum of the cards' shares, if they can do so by more than `room`."""
        worst = [(max(readings, key=share), readings[0]) for readings in self._each_card()]
        rise = sum(share(reading) - share(typed) for reading, typed in worst)
        return [reading for reading, typed in worst if reading is not typed] if rise > room else []

    def leaving(self, bounds: Bounds, total: Amount, share: Callable[[Reading], Amount]) -> list[Reading]:
        """The readings that can take a sum out of its bounds, which may count cards themselves."""
        found = []
        if bounds.low is not None:
            found += self.exceeding(
                total - exact(bounds.low), lambda it: it.copies_in(bounds.low_of) - share(it)
            )
        if bounds.high is not None:
            found += self.exceeding(
                exact(bounds.high) - total, lambda it: share(it) - it.copies_in(bounds.high_of)
            )
        return found

    def questions(self, selections: Iterable[Selection]) -> tuple[Diagnostic, ...]:
        """About the numbers such as `1.500` that are computed with, on the cards that may be chosen."""
        selections = list(selections)
        return tuple(
            on_card(question, readings[0].card, field)
            for readings in self._each_card()
            for field in readings[0].mended
            if self._uses[field].computes
            for question in {it for way in readings for it in way.mended[field].doubts if it.choices}
            if any(way.copies_in(selection) for way in readings for selection in selections)
        )


def exact(number: float) -> Fraction:
    """As it was typed, so that 0.1 and 0.2 make 0.3."""
    return Fraction(format(number, ".15g") if isinstance(number, float) else number)


def amount_of(value: Value | None) -> Fraction | None:
    """A list counts as its sum. None if there is no value, or one that is no number."""
    numbers = [number(item) for item in items(value)]
    return sum((exact(n or 0) for n in numbers), Fraction()) if numbers and None not in numbers else None
