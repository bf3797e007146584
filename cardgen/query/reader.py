"""What reading a rule needs throughout: the deck's words, and a list of what is wrong so far."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from cardgen import limits
from cardgen.diagnostics import CANNOT_FAIL, Diagnostic, Place, choices_hint, error
from cardgen.model.values import Integer, Node, Value
from cardgen.query.doubts import Doubts, Use
from cardgen.query.index import DeckIndex
from cardgen.query.readings import Readings
from cardgen.query.terms import Bounds, Is, Selection
from cardgen.query.values import key, shown
from cardgen.spelling import closest


def at_key(node: Node) -> Place:
    return node.key_place or node.place


def listed(node: Node) -> tuple[Node, ...]:
    """The entries of a list, or the one thing that stands in its place."""
    return node.value if isinstance(node.value, tuple) else (node,)


class Reader:
    """Collects what is wrong with a rule while it is read.

    Reading goes on after a mistake, with a harmless stand-in, so that one run tells them all.

    `idle` has the parts that cannot fail. They are kept apart because one idle turn of a `for_each` does no
    harm, and because a stand-in may look idle. `selections` has each one that was read, and `uses` what
    is done with each field. `counted` has the selections whose count stands for a number, where no condition
    has taken on to see what a doubt about that count can do.
    """

    def __init__(self, index: DeckIndex, doubts: Doubts) -> None:
        self.index, self.doubts = index, doubts
        self.selections: list[Selection] = []
        self.counted: list[Selection] = []
        self.uses: defaultdict[str, Use] = defaultdict(Use)
        self.errors: list[Diagnostic] = []
        self.idle: list[Diagnostic] = []

    @cached_property
    def readings(self) -> Readings:
        """Ask for it only once the whole rule is read."""
        return Readings(self.index, self.doubts, self.uses, self.selections)

    def take_on(self, bounds: Bounds) -> None:
        """The caller will see to the doubts about what these bounds count."""
        self.counted = [it for it in self.counted if it is not bounds.low_of and it is not bounds.high_of]

    def equals(self, field: str, value: Value) -> Is:
        return Is(field, shown(value), key(value), self.index.column(field).spellings(key(value)))

    def refuse(self, place: Place | None, message: str, hint: str = "", code: str = "rule-malformed") -> None:
        if len(self.errors) < limits.DECK_ERRORS:
            self.errors.append(error(code, place, message, hint))

    def cannot_fail(self, place: Place, reason: str, hint: str) -> None:
        self.idle.append(error(CANNOT_FAIL, place, f"this cannot fail: {reason}", hint))

    def fixed_outcome(self, place: Place, reason: str, hint: str) -> None:
        """For a part that passes whatever the cards are, or fails whatever they are."""
        self.idle.append(error(CANNOT_FAIL, place, f"this is the same for every deck: {reason}", hint))

    def cannot_pass(self, place: Place, reason: str, hint: str) -> None:
        self.refuse(place, f"this cannot pass: {reason}", hint, "rule-cannot-pass")

    def wrong_shape(self, node: Node, name: str, takes: str, example: str) -> None:
        found = "nothing" if node.value in ("", (), {}) else f"`{shown(node.plain())}`"
        self.refuse(node.place, f"{name} takes {takes}, not {found}", f"For example: `{example}`.")

    def whole_number(self, node: Node, name: str, example: str, least: int, most: float = math.inf) -> int:
        if isinstance(node.value, Integer) and least <= node.value <= most:
            return int(node.value)
        end = "up" if most == math.inf else f"to {most:,}"
        self.wrong_shape(node, name, f"a whole number from {least} {end}", example)
        return least

    def entries(self, node: Node, name: str, known: Collection[str], example: str) -> dict[str, Node]:
        """The known keys of a mapping. Any other key, or no mapping, is a mistake."""
        if not isinstance(node.value, dict) or not node.value:
            self.wrong_shape(node, name, "keys and values", example)
            return {}
        for word, item in node.value.items():
            if word not in known:
                hint = choices_hint(_SYNONYMS.get(word, word), known)
                self.refuse(at_key(item), f"{name} has no key `{word}`", hint, "rule-unknown-key")
        return {word: item for word, item in node.value.items() if word in known}

    def know_kind(self, kind: str, place: Place | None) -> bool:
        if kind in self.index.kinds:
            return True
        hint = choices_hint(kind, self.index.to_search(self.index.kinds))
        for field in () if closest(kind, self.index.kinds, 0.8) else ("title", "id", *self.index.fields):
            self.index.spend(10)
            if kind in self.index.column(field).holders:
                hint = f"To choose cards by their `{field}`, write `{self.spelled(field, kind)}`."
                break
        return self._unknown("kind", kind, place, f"the deck has no kind `{kind}`", hint)

    def spelled(self, field: str, value: str) -> str:
        """How the user would write a test of a field."""
        return f"{{{field}: {value}}}"

    def know_field(self, field: str, place: Place | None, hint: str = "") -> bool:
        if field in self.index.fields:
            return True
        hint = hint or choices_hint(field, self.index.to_search(self.index.fields))
        return self._unknown("field", field, place, f"no card has a field `{field}`", hint)

    def know_value(self, field: str, value: Value, place: Place | None) -> bool:
        """A value is known if it is of the field's sort, or a card has it there, or the deck names it."""
        if field == "kind":
            return self.know_kind(shown(value), place)
        column, word = self.index.column(field), key(value)
        if word in column.holders or word in self.index.declared or word == "":
            return True
        if (isinstance(word, int | float) and column.has_numbers) or (word in _FLAGS and column.has_flags):
            return True
        hint = "If it is right, name it in one of the deck's `lists:`."
        if near := closest(
            str(word), map(str, self.index.to_search([*self.index.declared, *column.holders]))
        ):
            hint = f"Did you mean `{near}`?"
        elif column.holders:
            hint = f"{choices_hint('', _FLAGS if column.has_flags else map(str, column.holders))} {hint}"
        if word in self.index.deck.lists:
            hint = f"To allow any value of that list, write `{field}: {{in: {word}}}`."
        typed = shown(value)
        return self._unknown("value", typed, place, f"no card has `{typed}` as its `{field}`", hint)

    def know_numbers(self, field: str, place: Place | None, hint: str = "") -> bool:
        if self.index.column(field).has_numbers:
            return True
        hint = hint or f"To bound how long it is, write `{field}: {{length: {{at_most: 6}}}}`."
        return self._unknown("value", field, place, f"`{field}` is a number on no card", hint)

    def _unknown(self, what: str, typed: str, place: Place | None, message: str, hint: str) -> bool:
        if place and typed.startswith("$"):
            hint = "A `$name` in a rule must be a name in that rule's own `for_each`."
        self.refuse(place, message, hint, f"rule-unknown-{what}")
        return False


_FLAGS = ("true", "false")
#: Words that people write for a key, with the key that they mean.
_SYNONYMS = {
    "min": "at_least",
    "minimum": "at_least",
    "max": "at_most",
    "maximum": "at_most",
    "count": "exactly",
    "total": "exactly",
    "sum": "total",
    "mean": "average",
    "equals": "exactly",
    "kind": "cards",
    "where": "cards",
    "not": "except",
    "without": "except",
    "every": "each",
    "contains": "holds",
    "has": "holds",
    "one_of": "in",
    "distinct": "different",
}
