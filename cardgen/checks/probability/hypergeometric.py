"""Exact chances of a hand, for selections that may overlap, and for sums.

Each card adds an amount to each want: 1 if it is counted, or its number for a sum. Cards that add the same
are interchangeable, and form a group. A group of n cards gives j of them to a hand in C(n, j) ways, so the
hands of every size at once are the coefficients of a product of polynomials. Each polynomial is packed into
one integer, which leaves the multiplying to Python's own code.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from cardgen.query.index import DeckIndex
from cardgen.query.readings import Amount, Reading, amount_of, exact
from cardgen.query.terms import Bounds, Selection

#: What a card adds, by the number of each want that it adds to.
Shares = tuple[tuple[int, Amount], ...]
#: How many copies add just that.
Groups = Counter[Shares]
Tallies = tuple[Amount, ...]


class Want(NamedTuple):
    """A hand's number of some `cards`, or else its total of a `field`, is within `bounds`."""

    cards: Selection
    bounds: Bounds
    field: str = ""

    @property
    def text(self) -> str:
        if self.field:
            return f"a total {self.field} of {self.bounds.text}"
        return f"{self.bounds.text} {self.cards.text}"

    def share(self, reading: Reading) -> Amount:
        if not self.field:
            return int(reading.is_in(self.cards))
        amount = amount_of(reading.value(self.field)) or 0
        return int(amount) if amount.denominator == 1 else amount


def shares_in(pile: Selection, wants: Sequence[Want], reading: Reading) -> Shares | None:
    """None if the card cannot be drawn."""
    if not reading.copies_in(pile):
        return None
    return tuple((at, share) for at, want in enumerate(wants) if (share := want.share(reading)))


def grouped(index: DeckIndex, pile: frozenset[int], wants: Sequence[Want]) -> Groups:
    groups: Groups = Counter()
    index.spend(len(pile) * sum(60 if want.field else 1 for want in wants))
    counted = [want.cards.positions(index) for want in wants]
    for position in pile:
        card = index.deck.cards[position]
        amounts = (
            it.share(Reading(card)) if it.field else int(position in counted[at])
            for at, it in enumerate(wants)
        )
        groups[tuple((at, amount) for at, amount in enumerate(amounts) if amount)] += card.count
    return groups


def chances(index: DeckIndex, groups: Groups, wants: Sequence[Want], most: int) -> list[Fraction]:
    """The chance that every want is met, for each hand of 0 to `most` cards from a pile that has as many."""
    size = groups.total()
    width = comb(size, min(most, size // 2)).bit_length()
    ways = _ways(index, +groups, [want.bounds for want in wants], most, width)
    return [Fraction(ways >> (n * width) & ((1 << width) - 1), comb(size, n)) for n in range(most + 1)]


def _ends(bounds: Bounds) -> tuple[Amount | float, Amount | float]:
    def amount(end: float) -> Amount:
        return int(end) if end == int(end) else exact(end)

    low, high = bounds.low, bounds.high
    return -math.inf if low is None else amount(low), math.inf if high is None else amount(high)


def _ways(index: DeckIndex, groups: Groups, wants: list[Bounds], most: int, width: int) -> int:
    """The packed polynomial that counts the hands which meet every want. A coefficient has `width` bits."""
    ends, order = list(map(_ends, wants)), sorted(groups)
    falling = {at for shares in order for at, amount in shares if amount < 0}
    # Past its cap, one more card changes nothing about whether a want is met. A sum that can fall has none.
    caps = [
        math.inf if at in falling else max(0, low if high == math.inf else high + 1)
        for at, (low, high) in enumerate(ends)
    ]
    last = {at: shares for shares in order for at, _ in shares}
    if any(0 not in want for at, want in enumerate(wants) if at not in last):
        return 0
    mask = (1 << (most + 1) * width) - 1
    states: dict[Tallies, int] = {(0,) * len(wants): 1}
    for shares in order:
        cap = math.ceil(
            max((min(most + 1, caps[at] / max(amount, -amount)) for at, amount in shares), default=0)
        )
        terms = [comb(groups[shares], j) << j * width for j in range(min(groups[shares], most) + 1)]
        terms[cap:] = [sum(terms[cap:])] if terms[cap:] else []
        each = sum(5 if type(amount) is int else 100 for _, amount in shares)
        index.spend(len(states) * len(terms) * (10 + each + mask.bit_length() / 60))
        after: dict[Tallies, int] = {}
        for tallies, ways in states.items():
            for drawn, term in enumerate(terms):
                new = list(tallies)
                for at, amount in shares:
                    low, high = ends[at]
                    new[at] = min(new[at] + drawn * amount, caps[at])  # type: ignore[assignment]
                    if last[at] == shares and low <= new[at] <= high:
                        new[at] = 0  # Settled, so hands that differ only here can be counted as one.
                    elif last[at] == shares or (new[at] > high and at not in falling):
                        break
                else:
                    if more := ways * term & mask:
                        after[tuple(new)] = after.get(tuple(new), 0) + more & mask
        states = after
    return sum(states.values())


def totals(index: DeckIndex, groups: Groups, hand: int) -> dict[Amount, Fraction]:
    """The chance of each total of one want, from the lowest up."""
    ways: Counter[tuple[int, Amount]] = Counter({(0, 0): 1})
    for shares, copies in groups.items():
        amount, before, ways = dict(shares).get(0, 0), ways, Counter()
        index.spend(len(before) * min(copies, hand) * (15 if type(amount) is int else 120))
        for (cards, total), times in before.items():
            for drawn in range(min(copies, hand - cards) + 1):
                ways[cards + drawn, total + drawn * amount] += times * comb(copies, drawn)
    hands = comb(groups.total(), hand)
    return {total: Fraction(times, hands) for (cards, total), times in sorted(ways.items()) if cards == hand}


def percent(chance: Fraction, places: int = 2) -> str:
    """`39.95%`. Only what is impossible shows as 0%, and only what is certain as 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    step = Fraction(1, 10**places)
    rounded = round(chance * 100, places)
    sign = {Fraction(0): "<", Fraction(100): ">"}.get(rounded, "")
    return f"{sign}{float(min(max(rounded, step), 100 - step)):.{places}f}%"
