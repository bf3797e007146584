"""The conditions on a deck's balance: `total`, `average` and `none_better`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from operator import ge

from cardgen.checks.rules.conditions import CHANGE_CARD_HINT, Judge, Verdict, in_play, tally, where_given
from cardgen.diagnostics import counted, listing
from cardgen.model.deck import Card
from cardgen.model.values import Node, Value
from cardgen.query.reader import Reader, at_key, listed
from cardgen.query.readings import Reading, amount_of, doubts_of, exact
from cardgen.query.syntax import read_count
from cardgen.query.terms import Bounds, Selection
from cardgen.query.values import key, number, shown, value_of

_EXAMPLE = "none_better: {more: [attack, health], less: [cost], same: [text]}"

#: Readings of cards by their numbers, of which a larger one is always better.
Scores = dict[tuple[float, ...], list[Reading]]


def _read_sum(name: str, reader: Reader, node: Node, selection: Selection) -> Judge:
    """`total` or `average`. Both count copies, and leave out the cards that lack the field."""
    if not isinstance(node.value, dict) or not node.value:
        hint = f"For example: `{name}: {{attack: 40}}`. To count cards, write `exactly`."
        reader.refuse(node.place, f"`{name}` takes fields and what they must come to", hint)
    wanted: dict[str, Bounds] = {}
    for field, given in node.value.items() if isinstance(node.value, dict) else ():
        if field == "count":
            hint = "To count cards, write `exactly`, `at_least` or `at_most`."
            reader.refuse(at_key(given), f"`{name}` counts each copy already", hint)
        elif know_numbers(reader, field, given):
            wanted[field] = read_count(reader, given, f"the {name} of `{field}`", counting=False)
            reader.uses[field].needs_numbers = True
            if name == "total":
                reader.take_on(wanted[field])

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        cards = [card for card in cards if card.count]
        for field, bounds in wanted.items():
            reader.index.spend_on(field, cards, 60)
            amounts = [(card, it) for card in cards if (it := amount_of(value_of(card, field))) is not None]
            share = partial(_share, field, selection)
            copies = tally(card for card, _ in amounts)
            if not copies and (name == "average" or 0 in bounds):
                reason = f"no card in {selection.text} has a number as its `{field}`"
                reader.cannot_fail(at_key(node), reason, "Check `cards` and `except`.")
                yield Verdict(f"no {field}")
                continue
            total = sum((card.count * amount for card, amount in amounts), Fraction())
            result = float(total / copies if name == "average" else total)
            some = f"{copies:,} of " if copies < tally(cards) else ""
            figure = f"{_figure(result, bounds)} over {some}{counted(tally(cards), 'card')}"
            if result in bounds:
                if name == "total":
                    risks = reader.readings.leaving(bounds, total, share)
                else:
                    risks = _shifting_average(reader, bounds, total, copies, share)
                yield Verdict(f"{name} {field} {figure}", doubts=doubts_of(risks))
                continue
            labels = ((card, f"`{field}` is {float(amount):.15g}") for card, amount in amounts)
            breach = (
                f"expected the {name} of `{field}` to be {bounds.text}, found {figure} in {selection.text}"
            )
            found = f"{name} {field} {figure}, expected {bounds.text}"
            doubts = doubts_of(reader.readings.changing(share))
            yield Verdict(found, breach, where_given(field, labels), CHANGE_CARD_HINT, doubts=doubts)

    return judge


read_total = partial(_read_sum, "total")
read_average = partial(_read_sum, "average")


def know_numbers(reader: Reader, field: str, node: Node) -> bool:
    hint = "Write plain numbers in it, and put any sign or icon in the template."
    return reader.know_field(field, at_key(node)) and reader.know_numbers(field, at_key(node), hint)


def _share(field: str, selection: Selection, reading: Reading, above: Fraction = Fraction()) -> Fraction:
    """What a card adds to a total, or by how much its copies are `above` a number."""
    amount = amount_of(reading.value(field))
    return Fraction() if amount is None else reading.copies_in(selection) * (amount - above)


def _shifting_average(
    reader: Reader, bounds: Bounds, total: Fraction, copies: int, share: Callable[..., Fraction]
) -> list[Reading]:
    """An average is at most 3 where the amounts by which the copies are above 3 come to at most 0."""
    found = []
    for end, limit in ((bounds.low, Bounds(0, None)), (bounds.high, Bounds(None, 0))):
        if end is not None:
            found += reader.readings.leaving(
                limit, total - copies * exact(end), partial(share, above=exact(end))
            )
    return found


def _figure(value: float, bounds: Bounds) -> str:
    """With enough decimals to show on which side of the bounds it is."""
    places = next((n for n in range(2, 12) if (round(value, n) in bounds) == (value in bounds)), 12)
    return f"{value:,.{places}f}".rstrip("0").rstrip(".")


def _read_fields(reader: Reader, node: Node) -> dict[str, str]:
    """Each field of `none_better`, with the key that it stands under."""
    known = len(reader.errors)
    fields: dict[str, str] = {}
    for word, given in reader.entries(node, "`none_better`", ("more", "less", "same"), _EXAMPLE).items():
        for item in listed(given):
            if not (field := item.value) or not isinstance(field, str):
                reader.wrong_shape(item, f"`{word}`", "the names of fields", _EXAMPLE)
            elif (other := fields.setdefault(field, word)) != word:
                reader.refuse(item.place, f"`{field}` is under both `{other}` and `{word}`", "Keep one.")
            elif word != "same":
                know_numbers(reader, field, item)
            elif reader.know_field(field, item.place) and field == "id":
                reader.cannot_fail(item.place, "no two cards have the same `id`", "Take it out of `same`.")
    if len(reader.errors) == known and set(fields.values()) <= {"same"}:
        reader.refuse(at_key(node), "`none_better` needs `more` or `less`", f"For example: `{_EXAMPLE}`.")
    return fields


def read_none_better(reader: Reader, node: Node, selection: Selection) -> Judge:
    fields = _read_fields(reader, node)
    same = [field for field, word in fields.items() if word == "same"]
    signs = {field: 1 if word == "more" else -1 for field, word in fields.items() if word != "same"}

    for field in same:
        reader.uses[field].compares = True
    for field in signs:
        reader.uses[field].needs_numbers = True
        reader.uses[field].needed_with.update(signs)

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        cards = in_play(reader, node, "none_better", selection, cards)
        for field in fields:
            reader.index.spend_on(field, cards, 40)
        groups = _grouped(map(Reading, cards), same, signs)
        if cards and not groups:
            reason = f"no card in {selection.text} has numbers in {listing(f'`{it}`' for it in signs)}"
            reader.cannot_fail(at_key(node), reason, "Compare fields that these cards have.")
        if beaten := [pair for scores in groups.values() for pair in _beaten(reader, scores)]:
            return [_breach(beaten, list(signs))]
        readings = reader.readings.among(selection) if reader.readings.by_card else ()
        risks = [it for scores in _grouped(readings, same, signs).values() for it in _unequal(reader, scores)]
        sizes = [sum(map(len, scores.values())) for scores in groups.values()]
        pairs = sum(n * (n - 1) // 2 for n in sizes)
        return [Verdict(f"{counted(pairs, 'pair')} compared", doubts=doubts_of(risks))]

    return judge


def _given(card: Card, field: str) -> Value:
    return "" if (value := value_of(card, field)) is None else value


def _grouped(readings: Iterable[Reading], same: list[str], signs: dict[str, int]) -> dict[Hashable, Scores]:
    """The cards that have all the numbers, by what they must agree in."""
    groups: dict[Hashable, Scores] = {}
    for reading in readings:
        numbers = ((sign, number(reading.value(field))) for field, sign in signs.items())
        score = tuple(sign * n for sign, n in numbers if n is not None)
        if len(score) == len(signs):
            shared = key(tuple("" if (it := reading.value(field)) is None else it for field in same))
            groups.setdefault(shared, {}).setdefault(score, []).append(reading)
    return groups


def _unequal(reader: Reader, scores: Scores) -> Iterator[Reading]:
    """For each card, a reading with a doubt in which it is better or worse than another card."""
    found: set[str] = set()
    mended = [(score, it) for score, readings in scores.items() for it in readings if it.changes]
    for score, reading in sorted(mended, key=lambda pair: pair[1].changes):
        if reading.card.id not in found:
            reader.index.spend(10 * len(scores))
            ranked = (it for it in scores if all(map(ge, it, score)) != all(map(ge, score, it)))
            rivals = (rival for it in ranked for rival in scores[it] if rival.card is not reading.card)
            if rival := min(rivals, key=lambda it: it.changes, default=None):
                found.add(reading.card.id)
                yield from (reading, rival)


def _beaten(reader: Reader, scores: Scores) -> Iterator[tuple[Card, Card]]:
    """Each card that another is simply better than, with that other."""
    # In this order a score can only be beaten by an earlier one, and then also by one that is unbeaten.
    unbeaten: list[tuple[float, ...]] = []
    for score in sorted(scores, reverse=True):
        reader.index.spend(5 * len(unbeaten))
        if better := next((other for other in unbeaten if all(map(ge, other, score))), None):
            yield from ((it.card, scores[better][0].card) for it in scores[score])
        else:
            unbeaten.append(score)


def _breach(beaten: list[tuple[Card, Card]], fields: list[str]) -> Verdict:
    def told(card: Card) -> str:
        return ", ".join(f"{field} {shown(_given(card, field))}" for field in fields)

    def name(card: Card, other: Card) -> str:
        return card.id if card.title == other.title else shown(card.title)

    worse, better = beaten[0]
    found = f"{name(better, worse)} is better than {name(worse, better)}"
    more = f", and {counted(len(beaten) - 1, 'more card')} beaten" if len(beaten) > 1 else ""
    labels = [(card, f"{told(card)}, beaten by {name(other, card)}") for card, other in beaten]
    labels.insert(1, (better, told(better)))
    breach = f"expected no card to be simply better than another, found that {found}{more}"
    ids = tuple(dict.fromkeys(card.id for card, _ in labels))
    return Verdict(found + more, breach, where_given(fields[0], labels), CHANGE_CARD_HINT, ids)
