"""What a rule can ask of its cards. Each is read first, and judged only if the whole rule made sense."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from cardgen.diagnostics import Diagnostic, Place, choices_hint, counted, listing
from cardgen.model.deck import Card, Recount, noun_for
from cardgen.model.values import Integer, Node, Value, as_text
from cardgen.query.index import DescribedTest
from cardgen.query.reader import Reader, at_key, listed
from cardgen.query.readings import Reading, doubts_of
from cardgen.query.syntax import read_bounds, read_count, read_tests
from cardgen.query.terms import Selection
from cardgen.query.values import items, key, shown, value_of

Related = tuple[tuple[Place, str], ...]


@dataclass(frozen=True, slots=True)
class Verdict:
    """`found` is a few words for the rule's line. A `breach` says what was expected, and what was there."""

    found: str
    breach: str = ""
    related: Related = ()
    hint: str = ""
    #: The ids of the cards that are themselves at fault. A wrong total of several is no one card's.
    cards: tuple[str, ...] = ()
    recount: Recount | None = None
    #: Without a breach, the values that could make one. With a breach, those that may be its cause.
    doubts: tuple[Diagnostic, ...] = ()


Judge = Callable[[list[Card]], Iterable[Verdict]]

CHANGE_COUNT_HINT = "Change a `count`, or change the rule if the game has changed."
CHANGE_CARD_HINT = "Change the card, or change the rule if the game has changed."
#: The steps that it takes to say where one card is.
STEPS_PER_PLACE = 30


def tally(cards: Iterable[Card]) -> int:
    return sum(card.count for card in cards)


def where_counted(cards: Iterable[Card]) -> Related:
    """Where the cards get their counts. Those made by one `for_each` share a line."""
    groups: dict[Place, list[Card]] = {}
    for card in cards:
        groups.setdefault(card.places.get("count", card.place), []).append(card)
    return tuple(
        (place, f"{_names(group)}: {counted(tally(group), 'copy', 'copies')}")
        for place, group in groups.items()
    )


def _names(cards: Iterable[Card]) -> str:
    return listing(dict.fromkeys(shown(card.title) for card in cards), most=2)


def where_given(field: str, labels: Iterable[tuple[Card, str]]) -> Related:
    groups: dict[tuple[Place, str], list[Card]] = {}
    for card, label in labels:
        groups.setdefault((card.places.get(field.partition(".")[0], card.place), label), []).append(card)
    return tuple((place, f"{_names(group)}: {label}") for (place, label), group in groups.items())


def read_copies(reader: Reader, entries: Mapping[str, Node], selection: Selection) -> Judge:
    bounds = read_bounds(reader, entries, of=selection)
    reader.take_on(bounds)

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        total = tally(cards)
        found = counted(total, noun_for(cards))
        if total in bounds:
            risks = reader.readings.leaving(bounds, total, lambda it: it.copies_in(selection))
            return [Verdict(found, doubts=doubts_of(risks))]
        reader.index.spend(STEPS_PER_PLACE * len(cards))
        breach = f"expected {bounds.text}, found {found} in {selection.text}"
        alone = (cards[0].id,) if len(cards) == 1 else ()
        missed = entries.get("exactly") or entries.get("at_least" if total < (bounds.low or 0) else "at_most")
        recount = Recount(missed.place, total) if missed and isinstance(missed.value, Integer) else None
        found += f", expected {bounds.text}"
        return [Verdict(found, breach, where_counted(cards), CHANGE_COUNT_HINT, alone, recount)]

    return judge


def read_sizes(reader: Reader, parent: Node, entries: Mapping[str, Node], name: str) -> range:
    """How many cards or players. Given bounds, a rule must hold for every size within them."""
    if name not in entries:
        if entries:
            reader.refuse(at_key(parent), f"`{name}` is missing here", f"Add it, as in `{name}: 4`.")
        return range(1, 2)
    node = entries[name]
    bounds = read_count(reader, node, f"`{name}`")
    if bounds.high is None and bounds.low is not None:
        reader.refuse(node.place, f"`{name}` has no upper end", "Give a number, or add `at_most`.")
    if bounds.high == 0:
        reader.cannot_fail(node.place, f"`{name}` is 0", "Give a number from 1 up.")
    most = int(bounds.high or 1)
    return range(min(int(bounds.low or 1), most), most + 1)


def read_deal(reader: Reader, node: Node, selection: Selection) -> Judge:
    deals = []
    for item in listed(node) or (node,):
        entries = reader.entries(item, "`deal`", ("hand", "players"), "deal: {hand: 5, players: 4}")
        deals.append([read_sizes(reader, item, entries, name)[-1] for name in ("hand", "players")])

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        hand, players = max(deals, key=lambda deal: deal[0] * deal[1])
        total, needed = tally([it for it in cards if not it.net]), hand * players
        found = f"{counted(total, 'card')}, {needed:,} needed"
        if total >= needed:
            risks = reader.readings.exceeding(total - needed, lambda it: -it.copies_in(selection))
            return [Verdict(found, doubts=doubts_of(risks))]
        reader.index.spend(STEPS_PER_PLACE * len(cards))
        breach = (
            f"expected at least {needed:,} to deal {hand:,} each to {counted(players, 'player')}, "
            f"found {counted(total, 'card')} in {selection.text}"
        )
        return [Verdict(found, breach, where_counted(cards), CHANGE_COUNT_HINT)]

    return judge


def in_play(reader: Reader, node: Node, name: str, selection: Selection, cards: list[Card]) -> list[Card]:
    """The cards that are printed. With none, there is nothing to judge."""
    printed = [card for card in cards if card.count]
    if not printed:
        hint = "Each has `count: 0`." if cards else "Check `cards` and `except`."
        reader.cannot_fail(at_key(node), f"`{name}` has no cards to look at in {selection.text}", hint)
    return printed


def read_each(reader: Reader, node: Node, selection: Selection) -> Judge:
    if not isinstance(node.value, dict) or not node.value:
        reader.wrong_shape(node, "`each`", "fields and what they must be", "each: {cost: {at_most: 5}}")
    tests = list(read_tests(reader, node.value, choosing=False)) if isinstance(node.value, dict) else []
    for test, place in tests:
        if all(test in clause for clause in selection.take):
            reason = f"the cards were chosen by this very test of `{test.field}`"
            reader.cannot_fail(place, reason, "Choose them by something else, such as their kind.")

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        printed = in_play(reader, node, "each", selection, cards)
        verdicts = (
            _judge_test(reader, test, cards if test.field == "count" else printed) for test, _ in tests
        )
        broken = [verdict for verdict in verdicts if verdict]
        return broken or [
            Verdict(counted(tally(cards), "card"), doubts=doubts_of(reader.readings.changing(fails)))
        ]

    def fails(reading: Reading) -> bool:
        applying = (test for test, _ in tests if reading.card.count or test.field == "count")
        return reading.is_in(selection) and not all(map(reading.passes, applying))

    return judge


def _judge_test(reader: Reader, test: DescribedTest, cards: list[Card]) -> Verdict | None:
    reader.index.spend_on(test.field, cards, 8)
    faults = [(card, fault) for card in cards if (fault := test.fault(value_of(card, test.field)))]
    if not faults:
        return None
    reader.index.spend(STEPS_PER_PLACE * len(faults))
    (first, fault), name = faults[0], f"`{test.field}`"
    more = f", and {counted(len(faults) - 1, 'more card')} wrong" if len(faults) > 1 else ""
    return Verdict(
        f"{test.field} is wrong on {_names(card for card, _ in faults)}",
        f"expected {name} to {test.wanted()}, found that on {shown(first.title)} it {fault}{more}",
        where_given(test.field, ((card, f"{name} {fault}") for card, fault in faults)),
        CHANGE_CARD_HINT,
        tuple(card.id for card, _ in faults),
    )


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
        # A card may lie in several piles.
        cards = list({it.id: it for it in in_play(reader, node, "unique", selection, cards)}.values())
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
