"""The `unique:` condition, which asks that no two cards are alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping

from cardgen.checks.rules.conditions import (
    CHANGE_CARD_HINT,
    STEPS_PER_PLACE,
    Judge,
    Verdict,
    in_play,
    where_given,
)
from cardgen.checks.rules.reader import Reader, at_key, listed
from cardgen.checks.rules.readings import Reading, doubts_of
from cardgen.checks.rules.terms import Selection
from cardgen.checks.rules.values import items, key, value_of
from cardgen.diagnostics import choices_hint, counted, listing
from cardgen.model.deck import Card
from cardgen.model.values import Node, Value, as_text


def _turned(value: Value) -> Hashable:
    if not isinstance(value, tuple):
        return key(value)
    ring = tuple(map(key, value))
    return frozenset(ring[start:] + ring[:start] for start in range(len(ring)))


def _any_order(value: Value) -> Hashable:
    return frozenset(Counter(map(key, items(value))).items())


_WAYS: dict[str, Callable[[Value], Hashable]] = {"as is": key, "turned": _turned, "any order": _any_order}


def _read_ways(reader: Reader, node: Node) -> dict[str, str]:
    """The fields that `unique` compares, each with its way of being the same."""
    ways = {}
    for item in listed(node) or (node,):
        if item.value and isinstance(item.value, str):
            reader.know_field(item.value, item.place)
            ways[item.value] = "as is"
        elif item.value and isinstance(item.value, dict):
            for field, way in item.value.items():
                ways[field] = text = as_text(way.plain())
                known = reader.know_field(field, at_key(way))
                if text not in _WAYS:
                    reader.refuse(
                        way.place, f"`unique` cannot compare as `{text}`", choices_hint(text, _WAYS)
                    )
                elif known and text != "as is" and not reader.index.column(field).has_lists:
                    hint = f"Write `unique: {field}`."
                    reader.refuse(way.place, f"`{text}` needs a list, and `{field}` is none", hint)
        else:
            reader.wrong_shape(item, "`unique`", "the fields to compare", "unique: title")
    if "id" in ways:
        reader.cannot_fail(at_key(node), "no two cards have the same `id`", "Compare their `title`.")
    return ways


def _likeness(reading: Reading, ways: Mapping[str, str]) -> Hashable:
    """What two cards that clash have in common. None for a card without any of the fields."""
    values = ["" if (value := reading.value(field)) is None else value for field in ways]
    if all(value == "" for value in values):
        return None
    return tuple(_WAYS[way](value) for way, value in zip(ways.values(), values, strict=True))


def _clashing(readings: Iterable[Reading], ways: Mapping[str, str]) -> Iterator[Reading]:
    alike: dict[Hashable, dict[str, Reading]] = {}
    for reading in readings:
        if likeness := _likeness(reading, ways):
            alike.setdefault(likeness, {}).setdefault(reading.card.id, reading)
    return (reading for group in alike.values() if len(group) > 1 for reading in group.values())


def read_unique(reader: Reader, node: Node, selection: Selection) -> Judge:
    ways = _read_ways(reader, node)
    for field in ways:
        reader.uses[field].compares = True
    names = listing(f"`{field}`" + ("" if way == "as is" else f" ({way})") for field, way in ways.items())

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        cards = in_play(reader, node, "unique", selection, cards)
        for field in ways:
            reader.index.spend_on(field, cards, 20)
        alike: dict[Hashable, list[Card]] = {}
        for card in cards:
            values = [(value_of(card, field), _WAYS[way]) for field, way in ways.items()]
            reader.index.spend(
                sum(len(v) ** 2 for v, way in values if way is _turned and isinstance(v, tuple))
            )
            if likeness := _likeness(Reading(card), ways):
                alike.setdefault(likeness, []).append(card)
        if cards and not alike:
            reason = f"no card in {selection.text} has {names}"
            reader.cannot_fail(at_key(node), reason, "Compare a field that these cards have.")
        twins = [group for group in alike.values() if len(group) > 1]
        if not twins:
            risks = _clashing(reader.readings.among(selection), ways) if reader.readings.by_card else ()
            return [Verdict(f"{len(alike):,} different", doubts=doubts_of(risks))]
        reader.index.spend(STEPS_PER_PLACE * sum(map(len, twins)))
        labels = [
            (card, f"the same as {(group[1] if card is group[0] else group[0]).id}")
            for group in twins
            for card in group
        ]
        found = f"{listing((card.id for card in twins[0]), most=3)} alike"
        more = f", and {counted(len(twins) - 1, 'more such group')}" if len(twins) > 1 else ""
        breach = f"expected no two cards with the same {names}, found {found}{more}"
        ids = tuple(card.id for card, _ in labels)
        return [Verdict(found, breach, where_given(next(iter(ways)), labels), CHANGE_CARD_HINT, ids)]

    return judge
