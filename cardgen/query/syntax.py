"""Reads bounds, tests and selections from a rule. They nest: a bound may count a selection with bounds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from cardgen.diagnostics import Place, choices_hint, listing
from cardgen.model.values import Node, as_text, copies_in
from cardgen.query import terms
from cardgen.query.index import DescribedTest
from cardgen.query.reader import Reader, at_key, listed
from cardgen.query.terms import SOME, Bounds, Clause, Selection
from cardgen.query.values import key, number, shown, words

BOUNDS = ("exactly", "at_least", "at_most")
SELECTORS = ("cards", "except")
TESTS = (*BOUNDS, "length", "different", "in", "holds")
_PERCENT = re.compile(r"(\d{1,3}(?:\.(\d{1,12}))?) ?%", re.ASCII)


class Amount(NamedTuple):
    """One end of some bounds. `selection` is what it counts, unless it is a plain number."""

    value: float
    text: str
    selection: Selection | None = None


def read_amount(reader: Reader, node: Node, name: str, counting: bool = True) -> Amount | None:
    """A number, pages, or a selection's count. Where things are counted, it is whole and not negative."""
    if isinstance(node.value, dict):
        selection = read_selection(reader, reader.entries(node, name, SELECTORS, "{cards: spell}"))
        reader.counted.append(selection)
        copies = reader.index.copies(selection.positions(reader.index))
        return Amount(copies, f"{copies:,} (the count of {selection.text})", selection)
    text, value = shown(node.plain()), number(node.plain())
    if value is not None and (not counting or (value >= 0 and value == int(value))):
        return Amount(value, text)
    if "page" in text.lower() and text[0] in "0123456789.":
        try:
            pages = copies_in(text, reader.index.deck.page)
            return Amount(pages, f"{pages:,} ({text})")
        except ValueError as problem:
            reader.refuse(node.place, str(problem), "With `page: 6` at the top of the deck, `2 pages` is 12.")
    elif text in reader.index.kinds:
        reader.wrong_shape(node, name, "a number", f"{{cards: {text}}}")
    else:
        sort = "a whole number from 0 up" if counting else "a number"
        reader.wrong_shape(node, name, f"{sort}, pages or a selection", "at_least: 3")
    return None


def has_bounds(entries: Mapping[str, Node]) -> bool:
    return any(word in entries for word in BOUNDS)


def bound_entries(reader: Reader, entries: Mapping[str, Node]) -> dict[str, Node]:
    """The bounds among a mapping's entries. Since bounds may stand for a number, `exactly` may hold them."""
    found = {word: entries[word] for word in BOUNDS if word in entries}
    exact = found.get("exactly")
    if exact and len(found) > 1:
        hint = "Keep either `exactly`, or `at_least` and `at_most`."
        reader.refuse(at_key(exact), "`exactly` leaves no room for another bound", hint)
    elif exact and isinstance(exact.value, dict) and has_bounds(exact.value):
        return bound_entries(reader, reader.entries(exact, "`exactly`", BOUNDS, "exactly: 3"))
    return found


def read_bounds(
    reader: Reader, entries: Mapping[str, Node], counting: bool = True, of: Selection | None = None
) -> Bounds:
    """The bounds among a mapping's entries. `of` is the selection whose count they hold in."""
    nodes = bound_entries(reader, entries)
    ends = {word: end for word in nodes if (end := read_amount(reader, nodes[word], f"`{word}`", counting))}
    low, high = (ends.get("exactly") or ends.get(word) for word in ("at_least", "at_most"))
    if low and high and low.value > high.value and not (low.selection or high.selection):
        reason = f"nothing is at least {low.text} and at most {high.text}"
        reader.cannot_pass(at_key(nodes["at_least"]), reason, "Are the two bounds swapped?")
    if counting and low and not high and low.value == 0 and not low.selection:
        hint = "Write `at_least: 1` for some, or `exactly: 0` for none."
        reader.cannot_fail(at_key(nodes["at_least"]), "every count is at least 0", hint)
    for word, end in ends.items():
        if of and end.selection and _always_holds(word, of, end.selection):
            reason = f"{of.text} always has {word.replace('_', ' ')} as many cards as {end.selection.text}"
            reader.cannot_fail(at_key(nodes[word]), reason, "Compare it with other cards, or with a number.")
    text = " and ".join(f"{word.replace('_', ' ')} {end.text}" for word, end in ends.items())
    return Bounds(
        low.value if low else None,
        high.value if high else None,
        text,
        *(end.selection if end else None for end in (low, high)),
    )


def _always_holds(word: str, counted: Selection, bound: Selection) -> bool:
    return (word == "at_most" or bound.inside(counted)) and (word == "at_least" or counted.inside(bound))


def read_count(reader: Reader, node: Node, name: str, counting: bool = True) -> Bounds:
    """A place where a count stands: a number, or bounds."""
    if isinstance(node.value, dict) and not any(word in node.value for word in SELECTORS):
        return read_bounds(reader, reader.entries(node, name, BOUNDS, "{at_least: 2}"), counting)
    amount = read_amount(reader, node, name, counting)
    if not amount:
        return Bounds()
    return Bounds(amount.value, amount.value, f"exactly {amount.text}", amount.selection, amount.selection)


def read_percentages(
    reader: Reader, entries: Mapping[str, Node], name: str
) -> tuple[Fraction, Fraction, str]:
    """The lowest and the highest share that a mapping's bounds allow, and their words."""
    low, high, said = Fraction(0), Fraction(1), []
    nodes = bound_entries(reader, entries)
    for word, node in nodes.items():
        text = shown(node.plain())
        found = _PERCENT.fullmatch(text)
        if not found or (chance := Fraction(found[1]) / 100) > 1:
            value = number(node.plain()) or 50
            example = f"{word}: {value * 100 if 0 < value < 1 else min(abs(value), 100):g}%"
            reader.wrong_shape(node, f"`{word}` in `{name}`", "a percentage from 0% to 100%", example)
            continue
        if word == "exactly":
            # Few chances can be typed in full, so `exactly` means to as many decimals as were typed.
            slack = Fraction(1, 200 * 10 ** len(found[2] or "")) if 0 < chance < 1 else 0
            low, high = chance - slack, chance + slack
        else:
            low, high = (chance, high) if word == "at_least" else (low, chance)
        said.append(f"{word.replace('_', ' ')} {text}")
    expected = " and ".join(said)
    if low > high:
        reader.cannot_pass(at_key(nodes["at_least"]), f"nothing is {expected}", "Are the two bounds swapped?")
    elif said and low == 0 and high == 1:
        place = at_key(next(iter(nodes.values())))
        reader.cannot_fail(place, f"every chance is {expected}", "Give a bound between 0% and 100%.")
    return low, high, expected


def read_selection(reader: Reader, entries: Mapping[str, Node], name: str = "cards") -> Selection:
    """The selection that a mapping's `cards` and `except` make."""
    take, drop = entries.get(name), entries.get("except")
    text = _described(take) if take else "the deck"
    selection = Selection(
        _read_clauses(reader, take, name) if take else (frozenset(),),
        _read_clauses(reader, drop, "except") if drop else (),
        f"{text} except {_described(drop)}" if drop else text,
    )
    reader.index.spend(len(selection.take) * len(selection.drop))
    if drop and selection.is_excluded_by(selection):
        hint = f"Make `except` narrower than `{name}`."
        reader.fixed_outcome(at_key(drop), "`except` takes away every card that could be chosen", hint)
    reader.selections.append(selection)
    return selection


def _described(node: Node) -> str:
    return listing((f"`{shown(item.plain())}`" for item in listed(node)), most=4)


def _read_clauses(reader: Reader, node: Node, name: str) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    for item in listed(node) or (node,):
        if item.value in ("", (), {}):
            reader.wrong_shape(item, f"`{name}`", "a kind, fields, or a list of these", f"{name}: spell")
        elif isinstance(item.value, tuple):
            clauses += _read_clauses(reader, item, name)
        elif isinstance(item.value, dict):
            clauses.append(frozenset(test for test, _ in read_tests(reader, item.value, choosing=True)))
        elif reader.know_kind(kind := as_text(item.value), item.place):
            clauses.append(frozenset([terms.Is("kind", kind, key(kind))]))
            reader.uses["kind"].named.add(key(kind))
    return tuple(clauses)


def read_tests(
    reader: Reader, fields: Mapping[str, Node], choosing: bool, prefix: str = ""
) -> Iterator[tuple[DescribedTest, Place]]:
    """The tests in a mapping of fields, which is either `choosing` cards or judging them."""
    for name, node in fields.items():
        field = prefix + name
        misplaced = f"`{name}` is a word of the rule: move it out of these fields." if name in _WORDS else ""
        if not reader.know_field(field, at_key(node), "" if prefix else misplaced):
            continue
        if isinstance(node.value, dict) and any(
            f"{field}.{part}" in reader.index.fields for part in node.value
        ):
            yield from read_tests(reader, node.value, choosing, f"{field}.")
        else:
            for test in _field_tests(reader, field, node, choosing):
                reader.uses[field].add(test)
                yield test, at_key(node)


_WORDS = (
    *BOUNDS,
    *SELECTORS,
    "each",
    "unique",
    "same",
    "deal",
    "chance",
    "for_each",
    "total",
    "average",
    "none_better",
    "formula",
)


def _field_tests(reader: Reader, field: str, node: Node, choosing: bool) -> Iterator[DescribedTest]:
    if not isinstance(node.value, dict):
        _know_values(reader, field, node)
        if isinstance(value := key(node.plain()), tuple):
            yield terms.IsList(field, shown(node.plain()), value, _spellings(reader, field, value))
        else:
            yield reader.equals(field, node.plain())
        return
    entries = reader.entries(node, f"a test of `{field}`", TESTS, f"{field}: {{at_least: 1}}")
    if has_bounds(entries) and reader.know_numbers(field, node.place):
        yield terms.Within(field, "", read_bounds(reader, entries, counting=field == "count"))
    if part := entries.get("length"):
        unit = "value" if reader.index.column(field).has_lists else "character"
        yield terms.Length(field, "", read_count(reader, part, "`length`"), unit)
    if part := entries.get("different"):
        if not reader.index.column(field).has_lists:
            hint = f"To have it differ from card to card, write `unique: {field}`."
            reader.cannot_fail(at_key(part), f"`different` looks inside a list, and `{field}` is none", hint)
        yield terms.Different(field, "", read_count(reader, part, "`different`"))
    if part := entries.get("in"):
        yield _read_in(reader, field, part, choosing)
    if part := entries.get("holds"):
        yield from _read_holds(reader, field, part)


def _spellings(reader: Reader, field: str, values: Iterable[Hashable]) -> frozenset[Hashable]:
    return frozenset().union(*map(reader.index.column(field).spellings, values))


def _know_values(reader: Reader, field: str, node: Node) -> None:
    if isinstance(node.value, tuple):
        for item in node.value:
            _know_values(reader, field, item)
    else:
        for word in words(node.plain()):
            reader.know_value(field, word, node.place)


def _read_in(reader: Reader, field: str, node: Node, choosing: bool) -> DescribedTest:
    deck = reader.index.deck
    lists = {**({"colors": tuple(deck.colors)} if deck.colors else {}), **deck.lists}
    if isinstance(node.value, str) and node.value and node.value not in lists:
        near = choices_hint(node.value, reader.index.to_search(lists))
        hint = f"{near} For that one value, write `in: [{node.value}]`.".strip()
        reader.refuse(node.place, f"the deck has no list `{node.value}`", hint, "rule-unknown-list")
    elif not node.value or not isinstance(node.value, str | tuple):
        reader.wrong_shape(node, "`in`", "a list or a list's name", "in: [red, blue]")
    allowed = set()
    for item in listed(node):
        allowed |= set(map(key, words(lists.get(item.value, ()) if isinstance(item.value, str) else ())))
        if not (isinstance(item.value, str) and item.value in lists):
            allowed |= set(map(key, words(item.plain())))
            # In `each`, a value that no card has yet is a fair thing to allow, and a typo breaks the rule.
            if choosing and isinstance(node.value, tuple):
                _know_values(reader, field, item)
    reader.index.spend(5 * len(allowed))
    return terms.In(field, shown(node.plain()), _spellings(reader, field, allowed).union(allowed))


def _read_holds(reader: Reader, field: str, node: Node) -> Iterator[DescribedTest]:
    if node.value in ("", (), {}):
        reader.wrong_shape(node, "`holds`", "a value, a list, or values with counts", "holds: {red: 3}")
    elif isinstance(node.value, dict):
        for word, times in node.value.items():
            reader.know_value(field, word, at_key(times))
            yield terms.Holds(field, word, key(word), read_count(reader, times, f"`{word}`"))
    else:
        _know_values(reader, field, node)
        wanted = list(words(node.plain()))
        copies = Counter(map(key, wanted))
        for value, each in {key(word): word for word in wanted}.items():
            least = copies[value]
            bounds = SOME if least == 1 else Bounds(least, None, f"at least {least}")
            yield terms.Holds(field, shown(each), value, bounds)
