"""Warnings for the values that a test passes over: those it cannot compare, and those it nearly matches."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Set
from dataclasses import replace

from cardgen.checks.rules import terms
from cardgen.checks.rules.deck_index import DeckIndex, Test
from cardgen.checks.rules.likeness import Lookalikes, loose, parts
from cardgen.checks.rules.terms import Clause, Selection, fitting, passing
from cardgen.checks.rules.values import items, key, number, shown
from cardgen.diagnostics import Diagnostic, warning
from cardgen.model.deck import Card
from cardgen.model.values import Value

NOT_A_NUMBER = "rule-not-a-number"
NEAR_MISS = "rule-near-miss"
_NAMES = ("title", "id", "kind", "template", "back")

#: Warnings by the card's position in the deck. They have no place in a file yet.
Unsure = Mapping[int, Diagnostic]


def not_a_number(field: str, value: Value | None) -> Diagnostic:
    hint = "Write a plain number, and put any sign or icon in the template. Or leave such cards out."
    if value is None or value == "":
        return warning(NOT_A_NUMBER, None, f"`{field}` is missing, so it cannot be compared", hint)
    typed = f"`{shown(value)}`"
    problem = warning(NOT_A_NUMBER, None, f"`{field}` is {typed}, which cannot be compared as a number", hint)
    return problem.or_several(typed, f"`{field}` is {{}}, which cannot be compared as numbers")


def near_miss(field: str, value: Value, meant: Value) -> Diagnostic:
    typed, other = f"`{shown(value)}`", f"`{shown(meant)}`"
    hint = "Spell them alike. If they are meant to differ, name both in one of the deck's `lists:`."
    if key(meant) in ("true", "false"):
        hint = "Write `true` or `false`."
    elif isinstance(value, str) and len(parts(value)) > len(parts(shown(meant))):
        hint = f"For several values, write a list. In a table, name the column `{field}[]`, and use commas."
    problem = warning(NEAR_MISS, None, f"`{field}` has {typed}, which does not count as {other}", hint)
    return problem.or_several(typed, f"`{field}` has {{}}, which do not count as {other}")


def on_card(problem: Diagnostic, card: Card, field: str) -> Diagnostic:
    return replace(problem, place=card.places.get(field.partition(".")[0], card.place), cards=(card.id,))


class MatchWarnings:
    """Finds the cards that may be in or out of a selection only because a value is mistyped."""

    def __init__(self, index: DeckIndex) -> None:
        self._index = index
        self._lookalikes: dict[str, Lookalikes] = {}
        self._known: dict[Test, Unsure] = {}

    def in_selection(self, selection: Selection, among: Selection | None = None) -> Iterator[Diagnostic]:
        """A card gets no warning if it is in or out for another reason, or is not `among` the others."""
        clauses = (*selection.take, *selection.drop)
        if not any(self._unsure(test) for clause in clauses for test in clause):
            return
        taken, dropped = (
            set().union(*map(self._surely, group)) for group in (selection.take, selection.drop)
        )
        takeable = set().union(*map(self._possibly, selection.take)) - dropped
        if among:
            takeable &= among.positions(self._index)
        for group, open_cards in ((selection.take, takeable - taken), (selection.drop, takeable)):
            for clause in group:
                possible = self._possibly(clause) & open_cards
                for test in sorted(clause, key=lambda test: (test.field, repr(test))):
                    yield from self._placed(test, possible)

    def in_each(self, test: Test, selection: Selection) -> Iterator[Diagnostic]:
        """The warnings for cards that pass the test. One that fails it breaks the rule instead."""
        if self._unsure(test):
            yield from self._placed(test, selection.positions(self._index) & passing(test, self._index))

    def _placed(self, test: Test, positions: Set[int]) -> Iterator[Diagnostic]:
        for position, problem in self._unsure(test).items():
            if position in positions and (card := self._index.deck.cards[position]).count:
                self._index.spend(30)
                yield on_card(problem, card, test.field)

    def _surely(self, clause: Clause) -> Set[int]:
        return fitting(clause, self._index) - {at for test in clause for at in self._unsure(test)}

    def _possibly(self, clause: Clause) -> Set[int]:
        found: Set[int] = self._index.everything
        for test in clause:
            self._index.spend(len(found))
            found = found & (passing(test, self._index) | self._unsure(test).keys())
        return found

    def _unsure(self, test: Test) -> Unsure:
        if test not in self._known:
            self._known[test] = dict(sorted(dict(self._find(test)).items()))
        return self._known[test]

    def _find(self, test: Test) -> Iterator[tuple[int, Diagnostic]]:
        field, values = test.field, self._index.column(test.field).values
        match test:
            case terms.Either():
                sure = set().union(*(self._surely(frozenset([part])) for part in test.tests))
                yield from (
                    it for part in test.tests for it in self._unsure(part).items() if it[0] not in sure
                )
            case terms.Holds():
                yield from self._near(field, [test.value])
            case terms.Is():
                yield from (it for it in self._near(field, [test.value]) if test.fault(values[it[0]]))
            case terms.In():
                yield from self._near(field, test.allowed)
            case terms.IsList():
                yield from (
                    it for it in self._near(field, test.values) if not isinstance(values[it[0]], tuple)
                )
                for at, value in enumerate(values):
                    if (
                        isinstance(value, tuple)
                        and test.fault(value)
                        and loose(key(value)) == loose(test.values)
                    ):
                        yield at, near_miss(field, value, test.text)
            case _:
                for at, value in enumerate(values):
                    if value is not None and (problem := self._in_value(test, value)):
                        yield at, problem

    def _in_value(self, test: Test, value: Value) -> Diagnostic | None:
        if isinstance(test, terms.Within):
            numbers = [number(item) for item in items(value)]
            if None in numbers and all(n is None or n in test.bounds for n in numbers):
                return not_a_number(test.field, value)
        elif isinstance(value, str) and len(parts(value)) > 1 and self._index.column(test.field).has_lists:
            return near_miss(test.field, value, "a list")
        elif isinstance(test, terms.Different):
            first: dict[Hashable, Value] = {}
            for item in items(value):
                other = first.setdefault(loose(key(item)), item)
                if key(other) != key(item) and not self._index.are_both_meant(item, other):
                    return near_miss(test.field, item, other)
        return None

    def _near(self, field: str, wanted: Collection[Hashable]) -> Iterator[tuple[int, Diagnostic]]:
        holders, declared = self._index.column(field).holders, self._index.declared
        if field not in self._lookalikes:
            self._lookalikes[field] = Lookalikes(holders, names=field in _NAMES)
        for meant in sorted(wanted, key=str):
            for word in sorted(self._lookalikes[field].of(meant), key=str):
                if word not in wanted and not (word in declared and meant in declared):
                    self._index.spend(10 + len(holders[word]))
                    problem = near_miss(field, str(word), str(meant))
                    yield from ((at, problem) for at in holders[word])
