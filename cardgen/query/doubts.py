"""Values in doubt, and what else each may stand for: `Red` for `red`, `X` for any number."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from cardgen.diagnostics import NEAR_MISS, NOT_A_NUMBER, Diagnostic, error
from cardgen.model.deck import Card
from cardgen.model.values import NumberAsText, Unsure, UnsureReal, UnsureText, Value, scalar, yes_or_no
from cardgen.query import terms
from cardgen.query.index import DeckIndex, Test
from cardgen.query.values import Lookalikes, items, key, loose, number, parts, shown, words

_NAMES = ("title", "id", "kind", "template", "back", "pile")
#: Beyond any number that can be typed, and any total of them.
_HUGE = 1e40


@dataclass
class Use:
    """What a rule does with one field. That decides which of its values are in doubt."""

    #: The values that the rule names.
    named: set[Hashable] = field(default_factory=set)
    #: The bounds that it holds the field's numbers to.
    bounds: set[float] = field(default_factory=set)
    needs_numbers: bool = False
    #: Whether it compares the values with each other.
    compares: bool = False
    #: The fields that are compared with this one, so that a card with one of them needs all.
    needed_with: set[str] = field(default_factory=set)

    def add(self, test: Test) -> None:
        match test:
            case terms.Either():
                for part in test.tests:
                    self.add(part)
            case terms.Is() | terms.Holds():
                self.named.add(test.value)
            case terms.IsList():
                self.named.update(_flat(test.values))
            case terms.In():
                self.named |= test.allowed
            case terms.Within():
                self.needs_numbers = True
                self.bounds.update(end for end in (test.bounds.low, test.bounds.high) if end is not None)
            case terms.Different():
                self.compares = True

    @property
    def computes(self) -> bool:
        return self.needs_numbers or any(isinstance(word, int | float) for word in self.named)

    def numbers(self) -> list[float]:
        """A number on each bound and on either side of it. Any other fares as one of these does."""
        near = (math.nextafter(end, to) for end in self.bounds for to in (-math.inf, end, math.inf))
        return sorted({-_HUGE, *near, _HUGE})


def _flat(keys: Iterable[Hashable]) -> Iterator[Hashable]:
    for item in keys:
        yield from _flat(item) if isinstance(item, tuple) else [item]


class Mending(NamedTuple):
    """What a field may have been meant to hold, and what to tell the user if that matters."""

    value: Value | None
    doubts: tuple[Diagnostic, ...] = ()


def not_a_number(name: str, value: Value | None) -> Diagnostic:
    hint = "Write a plain number, and put any sign or icon in the template. Or leave such cards out."
    if value is None or value == "":
        return error(NOT_A_NUMBER, None, f"`{name}` is missing, so it cannot be compared", hint)
    typed = f"`{shown(value)}`"
    problem = error(NOT_A_NUMBER, None, f"`{name}` is {typed}, which cannot be compared as a number", hint)
    return problem.or_several(typed, f"`{name}` is {{}}, which cannot be compared as numbers")


def near_miss(name: str, value: Value, meant: Value) -> Diagnostic:
    typed, other = f"`{shown(value)}`", f"`{shown(meant)}`"
    hint = "Spell them alike. If they are meant to differ, name both in one of the deck's `lists:`."
    if key(meant) in ("true", "false"):
        hint = "Write `true` or `false`."
    elif isinstance(value, str) and len(parts(value)) > len(parts(shown(meant))):
        hint = f"For several values, write a list. In a table, name the column `{name}[]`, and use commas."
    problem = error(NEAR_MISS, None, f"`{name}` has {typed}, which does not count as {other}", hint)
    return problem.or_several(typed, f"`{name}` has {{}}, which do not count as {other}")


def on_card(problem: Diagnostic, card: Card, name: str) -> Diagnostic:
    return replace(problem, place=card.places.get(name.partition(".")[0], card.place), cards=(card.id,))


#: For each word in doubt, the words that it may stand for.
Respellings = Mapping[Hashable, list[Hashable]]


class Doubts:
    """Finds a deck's values in doubt. A card that has the doubt's code under `ignore:` means what it says."""

    def __init__(self, index: DeckIndex) -> None:
        self._index = index
        self._lookalikes: dict[str, Lookalikes] = {}
        self._twins: dict[str, Respellings] = {}
        self._mendings: dict[Hashable, dict[int, list[Mending]]] = {}

    def mendings(self, name: str, use: Use) -> Mapping[int, list[Mending]]:
        """By a card's position, each way to read its field. The first is as typed."""
        asked = name, *(frozenset(it) if isinstance(it, set) else it for it in vars(use).values())
        if asked not in self._mendings:
            self._mendings[asked] = self._find(name, use)
        return self._mendings[asked]

    def _find(self, name: str, use: Use) -> dict[int, list[Mending]]:
        index, column = self._index, self._index.column(name)
        respellings = self._respellings(name, use)
        suspects = {at for word in respellings for at in column.holders[word]} | column.unsure
        suspects |= column.joined if column.has_lists else set()
        suspects |= column.not_numbers if use.needs_numbers else set()
        partial = {
            at for other in use.needed_with for at in index.column(other).filled if at not in column.filled
        }
        found = {}
        for at in sorted(suspects | partial):
            card, value = index.deck.cards[at], column.values[at]
            ways = [Mending(value)]
            if value is not None and not index.deck.ignores(NEAR_MISS, card):
                ways += self._respelled(name, value, respellings)
                if column.has_lists or key(value) in respellings:
                    ways += _as_list(name, value, use.named)
            if at in column.unsure:
                ways += [mended for way in ways for mended in _with_each_decimal_sign(way)]
            if use.needs_numbers and not index.deck.ignores(NOT_A_NUMBER, card):
                index.spend(20 * len(ways) * len(use.bounds))
                ways += [mended for way in ways for mended in _with_numbers(name, way, use, at in partial)]
            if len(ways) > 1:
                found[at] = ways
        return found

    def _respelled(self, name: str, value: Value, respellings: Respellings) -> Iterator[Mending]:
        typed = {key(word): word for word in words(value) if key(word) in respellings}
        self._index.spend(40 * math.prod(1 + len(respellings[word]) for word in typed))
        for choice in product(*([word, *respellings[word]] for word in typed)):
            meant = {word: _as_value(new) for word, new in zip(typed, choice, strict=True) if new != word}
            if meant:
                doubts = tuple(near_miss(name, typed[word], new) for word, new in meant.items())
                yield Mending(
                    _replaced(value, {id(it): meant.get(key(it), it) for it in words(value)}), doubts
                )

    def _respellings(self, name: str, use: Use) -> Respellings:
        """A word that the rule itself names is meant, and so are two that the deck's lists name."""
        column, declared = self._index.column(name), self._index.declared
        if use.named and name not in self._lookalikes:
            self._lookalikes[name] = Lookalikes(column.holders, names=name in _NAMES)
        named = use.named.union(*map(column.spellings, use.named))
        found = (
            {word: [*others] for word, others in self._spelled_twice(name).items()} if use.compares else {}
        )
        self._index.spend(10 * (len(use.named) + len(found)))
        for meant in sorted(use.named, key=str):
            if meant not in ("true", "false") or not column.answers:
                for word in self._lookalikes[name].of(meant):
                    found.setdefault(word, []).append(meant)
        respellings = {
            word: [it for it in dict.fromkeys(others) if not (word in declared and it in declared)]
            for word, others in found.items()
            if word not in named
        }
        return {word: others for word, others in respellings.items() if others}

    def _spelled_twice(self, name: str) -> Respellings:
        """Each word with the more usual ones that differ from it only in case, accents or spacing."""
        if name not in self._twins:
            column, deck = self._index.column(name), self._index.deck
            usual: dict[Hashable, list[Hashable]] = {}
            twins = self._twins[name] = {}
            for word, holders in sorted(column.holders.items(), key=lambda item: -len(item[1])):
                is_answer = column.answers and isinstance(word, str)
                alike = usual.setdefault(str(yes_or_no(str(word))) if is_answer else loose(word), [])
                if alike:
                    self._index.spend(len(alike))
                    twins[word] = [*alike]
                if not all(deck.ignores(NEAR_MISS, deck.cards[at]) for at in holders):
                    alike.append(word)
        return self._twins[name]


def _as_value(word: Hashable) -> Value:
    return scalar(str(word))


def _replaced(value: Value, new: Mapping[int, Value]) -> Value:
    """`new` has what to put in place of some of the words, by their identity."""
    if isinstance(value, tuple):
        return tuple(_replaced(item, new) for item in value)
    if isinstance(value, Mapping):
        return {name: _replaced(item, new) for name, item in value.items()}
    return new.get(id(value), value)


def _as_list(name: str, value: Value, named: Set[Hashable]) -> Iterator[Mending]:
    """The text `red, blue` as a list."""
    if isinstance(value, str) and len(parts(value)) > 1 and key(value) not in named:
        spelled = {loose(word): _as_value(word) for word in sorted(named, key=str)}
        typed = [part.strip() for part in parts(value) if part.strip()]
        listed = tuple(it if key(it) in named else spelled.get(loose(key(it)), it) for it in typed)
        yield Mending(listed, (near_miss(name, value, "a list"),))


def _with_each_decimal_sign(way: Mending) -> Iterator[Mending]:
    unsure = [word for word in words(way.value) if isinstance(word, UnsureReal | UnsureText)]
    if unsure and way.value is not None:
        for sign in ".,":
            value = _replaced(way.value, {id(word): word.read_with(sign) for word in unsure})
            yield Mending(value, (*way.doubts, unsure[0].question))


def _with_numbers(name: str, way: Mending, use: Use, is_missing: bool) -> Iterator[Mending]:
    """Each text stays what it is to a test that names it, as `except: {cost: X}` does."""
    odd = [item for item in items(way.value) if number(item) is None and not isinstance(item, Unsure)]
    if not odd and not is_missing and not (use.needed_with and isinstance(way.value, tuple)):
        return
    doubts = (*way.doubts, not_a_number(name, way.value))
    for supposed in use.numbers():
        if isinstance(way.value, tuple) and not use.needed_with:
            mended = (NumberAsText.of(shown(it), supposed) if it in odd else it for it in items(way.value))
            yield Mending(tuple(mended), doubts)
        else:
            typed = way.value if isinstance(way.value, str) else shown(way.value or "")
            yield Mending(NumberAsText.of(typed, supposed), doubts)
