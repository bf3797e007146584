"""Exact chances of a hand, for selections that may overlap.

Cards that belong to the same selections are interchangeable, and form a group. A group of n cards gives j
of them to a hand in C(n, j) ways, so the hands of every size at once are the coefficients of a product of
polynomials. Each polynomial is packed into one integer, which leaves the multiplying to Python's own code.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from cardgen.query.index import DeckIndex
from cardgen.query.terms import Bounds

Want = tuple[frozenset[int], Bounds]
#: How many copies count towards just these wants.
Groups = Counter[tuple[int, ...]]
Tallies = tuple[int, ...]


def chances(index: DeckIndex, pile: frozenset[int], wants: Sequence[Want], most: int) -> list[Fraction]:
    """The chance that every want is met, for each hand of 0 to `most` cards from a pile that has as many."""
    return chances_in(index, grouped(index, pile, wants), [bounds for _, bounds in wants], most)


def grouped(index: DeckIndex, pile: frozenset[int], wants: Sequence[Want]) -> Groups:
    groups: Groups = Counter()
    index.spend(len(pile) * len(wants))
    for position in pile:
        members = tuple(at for at, (cards, _) in enumerate(wants) if position in cards)
        groups[members] += index.deck.cards[position].count
    return groups


def chances_in(index: DeckIndex, groups: Groups, wants: list[Bounds], most: int) -> list[Fraction]:
    size = groups.total()
    width = comb(size, min(most, size // 2)).bit_length()
    ways = _ways(index, +groups, wants, most, width)
    return [Fraction(ways >> (n * width) & ((1 << width) - 1), comb(size, n)) for n in range(most + 1)]


def _ways(index: DeckIndex, groups: Groups, wants: list[Bounds], most: int, width: int) -> int:
    """The packed polynomial that counts the hands which meet every want. A coefficient has `width` bits."""
    # Past its cap, one more card changes nothing about whether a want is met.
    caps = [min(int(want.low or 0) if want.high is None else int(want.high) + 1, most + 1) for want in wants]
    order = sorted(groups)
    last = {at: members for members in order for at in members}
    if any(0 not in want for at, want in enumerate(wants) if at not in last):
        return 0
    mask = (1 << (most + 1) * width) - 1
    states: dict[Tallies, int] = {(0,) * len(wants): 1}
    for members in order:
        cap = max((caps[at] for at in members), default=0)
        terms = [comb(groups[members], j) << j * width for j in range(min(groups[members], most) + 1)]
        terms[cap:] = [sum(terms[cap:])] if terms[cap:] else []
        index.spend(len(states) * len(terms) * (10 + len(members) * 5 + mask.bit_length() / 60))
        after: dict[Tallies, int] = {}
        for tallies, ways in states.items():
            for drawn, term in enumerate(terms):
                new = list(tallies)
                for at in members:
                    new[at] = min(new[at] + drawn, caps[at])
                    high = wants[at].high
                    if last[at] == members and new[at] in wants[at]:
                        new[at] = 0  # Settled, so hands that differ only here can be counted as one.
                    elif last[at] == members or (high is not None and new[at] > high):
                        break
                else:
                    after[tuple(new)] = after.get(tuple(new), 0) + (ways * term & mask) & mask
        states = after
    return sum(states.values())


def percent(chance: Fraction, places: int = 2) -> str:
    """`39.95%`. Only what is impossible shows as 0%, and only what is certain as 100%."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    step = Fraction(1, 10**places)
    rounded = round(chance * 100, places)
    sign = "<" if rounded == 0 else ">" if rounded == 100 else ""
    return f"{sign}{float(min(max(rounded, step), 100 - step)):.{places}f}%"
