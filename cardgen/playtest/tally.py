"""Games summed up, and what the sums say."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from statistics import NormalDist
from typing import NamedTuple

from cardgen.playtest.table import Scoresheet

#: The winning seats. There are none in a draw, and None is a stall.
Outcome = tuple[int, ...] | None


def margin(comparisons: int = 1) -> float:
    """How many standard errors chance stays within, 19 times in 20, in all of so many comparisons at once."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


class Estimate(NamedTuple):
    value: float
    error: float

    def differs(self, other: Estimate, margin: float) -> bool:
        return abs(self.value - other.value) > margin * math.hypot(self.error, other.error) + 1e-9


class Share(NamedTuple):
    part: float
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    def interval(self, z: float) -> tuple[float, float]:
        """Wilson's."""
        n, p = self.whole, self.value
        middle = (self.part + z * z / 2) / (n + z * z)
        half = z * math.sqrt(max(0, n * p * (1 - p)) + z * z / 4) / (n + z * z)
        return max(0.0, middle - half), min(1.0, middle + half)

    @property
    def estimate(self) -> Estimate:
        low, high = self.interval(2)
        return Estimate(self.value, (high - low) / 4)


@dataclass
class Tally:
    """Every part is a sum or a list, so two tallies add up part by part."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    #: The turns of the games that ended.
    lengths: Counter[int] = field(default_factory=Counter)
    #: The name, the sum and the count of each measure of each game.
    measures: list[tuple[str, float, int]] = field(default_factory=list)
    #: The measures that had other values than True and False.
    amounts: Counter[str] = field(default_factory=Counter)
    drawn: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    #: For each card: see `_add_edges`.
    surplus: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    weight: Counter[str] = field(default_factory=Counter)

    def add(self, other: Tally) -> None:
        for part in fields(self):
            own, more = getattr(self, part.name), getattr(other, part.name)
            (own.extend if isinstance(own, list) else own.update)(more)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    @property
    def stalled(self) -> Share:
        return Share(self.outcomes[None], self.games)

    @property
    def undecided(self) -> Share:
        return Share(self.outcomes[()], self.games)

    def wins(self, seat: int) -> Share:
        """Of the games that somebody won. Several winners share one win."""
        won = {seats: games for seats, games in self.outcomes.items() if seats}
        return Share(sum(n / len(seats) for seats, n in won.items() if seat in seats), sum(won.values()))

    def turns(self, percentile: int) -> int | None:
        """The length that so many in a hundred of the games do not exceed."""
        games, wanted = 0, self.lengths.total() * percentile / 100
        for turns in sorted(self.lengths):
            if (games := games + self.lengths[turns]) >= wanted:
                return turns
        return None

    def mean_turns(self) -> Estimate | None:
        return _mean([(turns, 1) for turns in self.lengths.elements()])

    def measured(self, name: str) -> Estimate | None:
        return _mean([(total, count) for it, total, count in self.measures if it == name])

    def edge(self, card: str) -> Estimate | None:
        """How much more often a seat wins after drawing this card than after drawing another."""
        weight = self.weight[card]
        if weight < _LEAST_DRAWS:
            return None
        return Estimate(self.surplus[card] / weight, math.sqrt(self.squares[card]) / weight)


_LEAST_DRAWS = 20


def _mean(games: Sequence[tuple[float, int]]) -> Estimate | None:
    """From each game's sum and count. The numbers of one game are not independent, but the games are."""
    count = sum(n for _, n in games)
    if not count:
        return None
    mean = math.fsum(total for total, _ in games) / count
    spread = math.hypot(*(total - mean * n for total, n in games))
    return Estimate(mean, spread / count if len(games) >= _LEAST_DRAWS else math.inf)


def tally_of(games: Sequence[tuple[Scoresheet, Outcome]]) -> Tally:
    tally = Tally(Counter(outcome for _, outcome in games))
    for sheet, _ in games:
        tally.measures += ((name, math.fsum(it), len(it)) for name, it in sheet.measures.items())
        tally.amounts.update(name for name, it in sheet.measures.items() if {*map(type, it)} != {bool})
        tally.drawn.update([card for card, _, _ in sheet.draws])
        tally.played.update(sheet.plays)
    ended = [(sheet, winners) for sheet, winners in games if winners is not None]
    tally.lengths.update(sheet.turns for sheet, _ in ended)
    _add_edges(tally, ended)
    return tally


def _add_edges(tally: Tally, games: Sequence[tuple[Scoresheet, tuple[int, ...]]]) -> None:
    """Winners last longer and draw more of every card, so a draw is only compared with those of its moment.

    A card's `surplus` is the wins that followed its draws, less those that their moments would have on
    average. `squares` sums the square of each game's surplus. `weight` is its draws, less the share of them
    that were compared with itself.
    """
    cards: defaultdict[object, list[str]] = defaultdict(list)
    wins: defaultdict[object, float] = defaultdict(float)
    for sheet, winners in games:
        for card, seat, moment in sheet.draws:
            cards[moment].append(card)
            if seat in winners:
                wins[moment] += 1 / len(winners)
    usual = {moment: wins[moment] / len(drawn) for moment, drawn in cards.items()}
    for drawn in cards.values():
        tally.weight.update({card: n - n * n / len(drawn) for card, n in Counter(drawn).items()})
    for sheet, winners in games:
        surplus: defaultdict[str, float] = defaultdict(float)
        for card, seat, moment in sheet.draws:
            surplus[card] += (1 / len(winners) if seat in winners else 0) - usual[moment]
        tally.surplus.update(surplus)
        tally.squares.update({card: it * it for card, it in surplus.items()})
