"""A deck as rules look at it: which cards have which values, and which words mean something in it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Protocol, TypeVar

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.model.deck import Card, Deck
from cardgen.model.values import Unsure, Value, yes_or_no
from cardgen.query.values import PROPERTIES, items, key, number, parts, value_of, words

T = TypeVar("T")


class Test(Protocol):
    """Something that one field of a card passes or fails."""

    @property
    def field(self) -> str: ...

    def fault(self, value: Value | None) -> str:
        """What is wrong with the value, in words that follow the field's name. Nothing if it passes."""


class DescribedTest(Test, Protocol):
    """A test that a rule can put into words."""

    def wanted(self) -> str:
        """What passes, in words that follow "expected the field to"."""


def _field_names(fields: Mapping[str, Value], prefix: str = "") -> Iterator[str]:
    for name, value in fields.items():
        yield prefix + name
        if isinstance(value, Mapping):
            yield from _field_names(value, f"{prefix}{name}.")


class FieldIndex:
    """One field of every card. Cards are known by their position in the deck."""

    def __init__(self, values: list[Value | None]) -> None:
        self.values = values
        self.holders: dict[Hashable, set[int]] = {}
        #: What it costs to look at each card's value.
        self.weights = [1] * len(values)
        for position, value in enumerate(values):
            for word in words(value):
                self.weights[position] += 1 + len(word) // 200 if isinstance(word, str) else 1
                self.holders.setdefault(key(word), set()).add(position)
        self.has_lists = any(isinstance(value, tuple) for value in values)
        #: Whether it holds only words for yes and no, which then count as `true` and `false`.
        self.answers = bool(self.holders) and all(yes_or_no(str(word)) is not None for word in self.holders)
        self.has_flags = self.answers or "true" in self.holders or "false" in self.holders

    def spellings(self, word: Hashable) -> frozenset[Hashable]:
        """What counts as `true` or `false` here, beside that word itself. Nothing for any other word."""
        if not self.answers or word not in ("true", "false"):
            return frozenset()
        return frozenset(it for it in self.holders if yes_or_no(str(it)) == (word == "true")) - {word}

    def _where(self, test: Callable[[Value], object]) -> set[int]:
        return {at for at, value in enumerate(self.values) if value is not None and test(value)}

    @cached_property
    def has_numbers(self) -> bool:
        found = (word for value in self.values for word in words(value))
        return any(number(word) is not None or isinstance(word, Unsure) for word in found)

    @cached_property
    def filled(self) -> set[int]:
        return self._where(lambda value: value != "")

    @cached_property
    def not_numbers(self) -> set[int]:
        """The cards that have anything but one number."""
        return self._where(lambda value: value != "" and number(value) is None)

    @cached_property
    def unsure(self) -> set[int]:
        return self._where(lambda value: any(isinstance(item, Unsure) for item in items(value)))

    @cached_property
    def joined(self) -> set[int]:
        """The cards with a text that reads like a list."""
        return self._where(lambda value: isinstance(value, str) and len(parts(value)) > 1)


class DeckIndex:
    """Looks up a deck's cards by their values, and counts the work against the limit.

    Each lookup is made once, however many rules and turns of a `for_each` ask for it.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.everything = frozenset(range(len(deck.cards)))
        self._columns: dict[str, FieldIndex] = {}
        self._passing: dict[Test, frozenset[int]] = {}
        self._steps = 0.0

    def spend(self, steps: float) -> None:
        """Count work before it is done. A step is about what it takes to put one card in a set."""
        self._steps += steps
        if self._steps > limits.CHECK_STEPS:
            hint = "Use a shorter `for_each`, a smaller hand, or fewer selections that overlap."
            raise refusal("limit", None, "this takes too much work to count exactly", hint)

    def spend_on(self, field: str, cards: Iterable[Card], steps: int) -> None:
        """Count the work of looking at each value that these cards have in a field."""
        weights = self.column(field).weights
        self.spend(steps * sum(weights[self._positions[card.id]] for card in cards))

    def to_search(self, names: Collection[T]) -> Collection[T]:
        """Count the work of searching these names for a near miss, and return them."""
        self.spend(100 * len(names))
        return names

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {card.id: position for position, card in enumerate(self.deck.cards)}

    @cached_property
    def fields(self) -> dict[str, None]:
        names = (name for card in self.deck.cards for name in _field_names(card.fields))
        return dict.fromkeys([*names, *PROPERTIES])

    @cached_property
    def kinds(self) -> dict[str, None]:
        return dict.fromkeys([*self.deck.kinds, *(card.kind for card in self.deck.cards)])

    @cached_property
    def declared(self) -> dict[Hashable, None]:
        """Values that the deck names, whether or not a card has them today."""
        return dict.fromkeys(
            map(key, [*words(tuple(self.deck.lists.values())), *self.deck.colors, *self.deck.piles])
        )

    def column(self, field: str) -> FieldIndex:
        if field not in self._columns:
            self.spend(10 * len(self.everything))
            self._columns[field] = FieldIndex([value_of(card, field) for card in self.deck.cards])
        return self._columns[field]

    def passing(self, test: Test) -> frozenset[int]:
        if test not in self._passing:
            self.spend(8 * sum(self.column(test.field).weights))
            values = enumerate(self.column(test.field).values)
            self._passing[test] = frozenset(position for position, value in values if not test.fault(value))
        return self._passing[test]

    def cards(self, positions: Iterable[int]) -> list[Card]:
        return [self.deck.cards[position] for position in sorted(positions)]

    def drawable(self, positions: Iterable[int]) -> frozenset[int]:
        """Nobody shuffles a standee or a die into a pile."""
        return frozenset(it for it in positions if not self.deck.cards[it].net)

    def copies(self, positions: Iterable[int]) -> int:
        return sum(self.deck.cards[position].count for position in positions)
