"""The terms that rules and questions are made of: bounds, tests of a field, and selections of cards."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Set
from dataclasses import dataclass

from cardgen.diagnostics import counted
from cardgen.model.values import Value, as_text
from cardgen.query.index import DeckIndex, Test
from cardgen.query.values import items, key, number, shown, words


@dataclass(frozen=True, slots=True)
class Bounds:
    """Both ends are included. `text` says it in words: `at least 2`.

    `low_of` and `high_of` are the cards that an end counts, unless it is a plain number.
    """

    low: float | None = None
    high: float | None = None
    text: str = dataclasses.field(default="", compare=False)
    low_of: Selection | None = dataclasses.field(default=None, compare=False)
    high_of: Selection | None = dataclasses.field(default=None, compare=False)

    def __contains__(self, value: float) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)


SOME = Bounds(1, None, "at least 1")
NONE = Bounds(0, 0, "no")


def _is(value: Value | None) -> str:
    if value is None:
        return "is missing"
    return "is empty" if value == "" else f"is `{shown(value)}`"


@dataclass(frozen=True, slots=True)
class _FieldTest:
    field: str
    text: str = dataclasses.field(compare=False)


@dataclass(frozen=True, slots=True)
class Is(_FieldTest):
    """The field is this value, or holds it. A card without the field counts as `false` and as empty."""

    value: Hashable
    #: The field's other words for it, where it is `true` or `false`.
    spellings: frozenset[Hashable] = frozenset()

    def fault(self, value: Value | None) -> str:
        if value is None or value == "":
            return "" if self.value in ("false", "") else _is(value)
        found = (word == self.value or word in self.spellings for word in map(key, words(value)))
        return "" if any(found) else _is(value)

    def wanted(self) -> str:
        return f"be or hold `{self.text}`"


@dataclass(frozen=True, slots=True)
class IsList(_FieldTest):
    """A list field is this very list, and any other field is one of its values."""

    values: tuple[Hashable, ...]
    spellings: frozenset[Hashable] = frozenset()

    def fault(self, value: Value | None) -> str:
        if isinstance(value, tuple):
            return "" if key(value) == self.values else _is(value)
        return "" if value is not None and key(value) in (*self.values, *self.spellings) else _is(value)

    def wanted(self) -> str:
        return f"match `{self.text}`"


@dataclass(frozen=True, slots=True)
class Within(_FieldTest):
    bounds: Bounds

    def fault(self, value: Value | None) -> str:
        numbers = [number(item) for item in items(value)]
        return "" if numbers and all(n is not None and n in self.bounds for n in numbers) else _is(value)

    def wanted(self) -> str:
        return f"be {self.bounds.text}"


@dataclass(frozen=True, slots=True)
class Length(_FieldTest):
    """Counts values at any depth, or characters in a field that is a list on no card."""

    bounds: Bounds
    unit: str

    def fault(self, value: Value | None) -> str:
        length = sum(len(as_text(item)) if self.unit == "character" else 1 for item in items(value))
        if length in self.bounds:
            return ""
        return _is(value) if value is None else f"has {counted(length, self.unit)}"

    def wanted(self) -> str:
        return f"have a length of {self.bounds.text}"


@dataclass(frozen=True, slots=True)
class Different(_FieldTest):
    bounds: Bounds

    def fault(self, value: Value | None) -> str:
        different = len(set(map(key, items(value))))
        return "" if different in self.bounds else f"has {counted(different, 'different value')}"

    def wanted(self) -> str:
        return f"have {self.bounds.text} different {'value' if self.bounds.high == 1 else 'values'}"


@dataclass(frozen=True, slots=True)
class In(_FieldTest):
    allowed: frozenset[Hashable]

    def fault(self, value: Value | None) -> str:
        if value is None or value == "":
            return _is(value)
        stray = next((word for word in words(value) if key(word) not in self.allowed), None)
        if stray is None:
            return ""
        return f"holds `{shown(stray)}`" if isinstance(value, tuple) else _is(value)

    def wanted(self) -> str:
        return f"come from `{self.text}`"


@dataclass(frozen=True, slots=True)
class Holds(_FieldTest):
    value: Hashable
    bounds: Bounds

    def fault(self, value: Value | None) -> str:
        times = sum(key(word) == self.value for word in words(value))
        return "" if times in self.bounds else f"holds {times or 'no'} `{self.text}`"

    def wanted(self) -> str:
        return f"hold {self.bounds.text} `{self.text}`"


@dataclass(frozen=True, slots=True)
class Either:
    """Passes where any of its tests does, or with `wanted` false, where none does."""

    field: str
    tests: tuple[Test, ...]
    wanted: bool

    def fault(self, value: Value | None) -> str:
        return "" if any(not test.fault(value) for test in self.tests) == self.wanted else "differs"


# A card must pass every test of a clause, so the empty clause is the whole deck.
Clause = frozenset[Test]


@dataclass(frozen=True, slots=True)
class Selection:
    """The cards that fit any clause of `take` and none of `drop`."""

    take: tuple[Clause, ...] = (frozenset(),)
    drop: tuple[Clause, ...] = ()
    text: str = dataclasses.field(default="the deck", compare=False)

    def positions(self, index: DeckIndex) -> frozenset[int]:
        taken = frozenset().union(*(fitting(clause, index) for clause in self.take))
        index.spend(len(taken) * (5 + len(self.take) + len(self.drop)))
        return taken.difference(*(fitting(clause, index) for clause in self.drop))

    def inside(self, other: Selection) -> bool:
        """Whether these cards are among the other's in every deck there could be."""
        return _covered(self.take, other.take) and _covered(other.drop, self.drop)

    def is_excluded_by(self, other: Selection) -> bool:
        """Whether the other's `except` removes all these cards, in every deck there could be."""
        return _covered(self.take, other.drop)


def _covered(clauses: tuple[Clause, ...], by: tuple[Clause, ...]) -> bool:
    return all(any(wider <= clause for wider in by) for clause in clauses)


def fitting(clause: Clause, index: DeckIndex) -> Set[int]:
    """The positions of the cards that pass every test of the clause."""
    smallest, *rest = sorted((passing(test, index) for test in clause), key=len) or [index.everything]
    for others in rest:
        smallest = smallest & others
    return smallest


def passing(test: Test, index: DeckIndex) -> Set[int]:
    """The positions of the cards that pass the test."""
    # Looked up, not searched for: a `for_each` may ask this once for every card.
    if isinstance(test, Is) and test.value not in ("false", "") and not test.spellings:
        return index.column(test.field).holders.get(test.value, frozenset())
    return index.passing(test)
