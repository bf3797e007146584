"""A deck's `chance:` rules as figures to chart: each chance beside the bounds that it must keep."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from cardgen import limits
from cardgen.checks.probability.charts import Bar
from cardgen.checks.probability.hypergeometric import chances
from cardgen.checks.rules.chance import group_in_pile, read_odds, read_wants
from cardgen.checks.rules.conditions import read_sizes
from cardgen.checks.rules.deck_index import DeckIndex
from cardgen.checks.rules.doubts import Doubts
from cardgen.checks.rules.reader import Reader
from cardgen.checks.rules.syntax import read_selection
from cardgen.checks.rules.values import shown
from cardgen.diagnostics import DeckError
from cardgen.model.deck import Deck, RuleCase


@dataclass(frozen=True, slots=True)
class Gauge:
    bar: Bar
    low: Fraction
    high: Fraction
    expected: str

    @property
    def holds(self) -> bool:
        return self.low <= self.bar.chance <= self.high


def rule_gauges(deck: Deck) -> Iterator[tuple[str, list[Gauge]]]:
    """Each rule's sentence, with a gauge for each case and hand. A mistake or a doubt leaves it out."""
    index = DeckIndex(deck)
    for rule in deck.rules:
        try:
            found = [gauge for case in rule.cases for gauge in _read(case, index)]
        except DeckError:
            continue
        if found:
            yield rule.sentence, found


def _read(case: RuleCase, index: DeckIndex) -> Iterator[Gauge]:
    body = case.body.value
    if not isinstance(body, dict) or "chance" not in body or not isinstance(body["chance"].value, dict):
        return
    reader, node, entries = Reader(index, Doubts(index)), body["chance"], body["chance"].value
    pile, hands = read_selection(reader, body), read_sizes(reader, node, entries, "hand")
    wants = list(read_wants(reader, entries))
    low, high, expected = read_odds(reader, entries)
    if reader.errors or not wants or not expected:
        return
    if reader.readings.changing(partial(group_in_pile, pile, [selection for selection, _, _ in wants])):
        return
    drawn_from = pile.positions(index)
    if hands[-1] > min(index.copies(drawn_from), limits.HAND):
        return
    sets = [(selection.positions(index) & drawn_from, bounds) for selection, bounds, _ in wants]
    odds = chances(index, drawn_from, sets, hands[-1])
    for hand in hands:
        label = ", ".join([*map(shown, case.loop.values()), f"hand of {hand:,}"])
        yield Gauge(Bar(label, odds[hand]), low, high, expected)
