"""Answers to `cardgen odds`, and a deck's `chance:` rules, as tables that a terminal or a chart can show."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate, groupby
from math import ceil, comb, floor, log10

from cardgen import limits
from cardgen.checks.probability.hypergeometric import Want, chances, grouped, percent, shares_in, totals
from cardgen.checks.rules.chance import read_wants
from cardgen.checks.rules.conditions import read_sizes
from cardgen.diagnostics import DeckError, Diagnostic, counted, listing, merged, refusal
from cardgen.model.deck import Card, Deck, RuleCase
from cardgen.model.values import Unsure
from cardgen.query.doubts import Doubts, on_card
from cardgen.query.index import DeckIndex
from cardgen.query.piles import by_pile, fill_piles, is_about_piles, names_a_pile
from cardgen.query.reader import Reader
from cardgen.query.readings import doubts_of, exact
from cardgen.query.syntax import read_percentages, read_selection
from cardgen.query.terms import SOME, Bounds, Selection
from cardgen.query.typed import QuestionReader, read_cards, read_total, read_want
from cardgen.query.values import PROPERTIES, number, shown, value_of

BAD_QUESTION = "bad-question"
USUAL_HAND = 5
USUAL_DRAWS = 5
_MOST_BARS = 16


@dataclass(frozen=True, slots=True)
class Question:
    """What was typed. A hand must meet all of `of` and `totals`; with none, the deck is summed up.

    The pile is the cards in any of `among`, or all, less those in `without`. `draws` follow the `hand`.
    A question that was typed `in_form`, and not on a command line, gets hints that speak of no flags.
    """

    of: tuple[str, ...] = ()
    hand: int | None = None
    draws: int | None = None
    among: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    in_form: bool = False
    totals: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Bar:
    """A chance, or a share of some `copies`. `asked` marks the bars that the question is about."""

    label: str
    chance: Fraction
    copies: int | None = None
    asked: bool = False

    @property
    def percent(self) -> str:
        return percent(self.chance)


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    bars: tuple[Bar, ...]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Odds:
    """`pile` says what is drawn from. `answer` is the question in words with its chance, if one was asked.

    `questions` are about the fields that the summary lacks, since their numbers are in doubt.
    """

    pile: str
    copies: int
    answer: Bar | None
    charts: tuple[Chart, ...]
    questions: tuple[Diagnostic, ...] = ()


def odds(deck: Deck, question: Question | None = None) -> Odds:
    """Raises DeckError, with the code `bad-question` where the question is at fault.

    It also does so for a value in doubt that could change which cards are drawn, or which are wanted.
    """
    question = question or Question()
    typed = (*question.of, *question.among, *question.without)
    words = {
        it.strip(' "') for text in typed for it in (text, *re.split(r"[,=!]| and | or ", text), *text.split())
    }
    has_piles = names_a_pile(deck, words)
    if has_piles and (unsound := [it for it in fill_piles(deck).diagnostics if it.severity == "error"]):
        raise DeckError(*unsound)
    index = DeckIndex(by_pile(deck) if has_piles else deck)
    reader = QuestionReader(index, question.in_form)
    chosen = read_cards(reader, question.among, question.without)
    wants = [Want(*read_want(reader, text)) for text in question.of]
    for text in question.totals:
        field, bounds = read_total(reader, text)
        wants.append(Want(Selection(), bounds, field))
    if reader.errors:
        raise DeckError(*merged(replace(item, code=BAD_QUESTION) for item in reader.errors))
    if doubts := doubts_of(reader.readings.changing(partial(shares_in, chosen, wants))):
        raise DeckError(*merged(doubts))
    pile = index.drawable(chosen.positions(index))
    size = index.copies(pile)
    hand, draws = _sizes(question, size, chosen.text)
    if not wants:
        by_kind = [_hand_by_kind(index, pile, hand)] if question.hand else []
        kinds, spreads, questions = _summary(index, pile)
        return Odds(chosen.text, size, None, (kinds, *by_kind, *spreads), questions)
    held = [want.cards.positions(index) & pile for want in wants]
    names = [
        it.text if cards else f"{it.text} (no card matches that)"
        for it, cards in zip(wants, held, strict=True)
    ]
    together = chances(index, grouped(index, pile, wants), wants, hand + draws)
    charts = [
        _how_much(index, pile, want, hand or draws)
        if want.field
        else _how_many(want.cards.text, index.copies(cards), size, hand or draws, want.bounds)
        for want, cards in zip(wants, held, strict=True)
    ]
    if draws:
        charts.append(_by_draw(together, hand))
    drawn = f"A hand of {hand:,} holds" if hand else f"The first {counted(draws, 'card')} drawn hold"
    answer = Bar(f"{drawn} {listing(names)}", together[hand or draws], asked=True)
    return Odds(chosen.text, size, answer, tuple(charts))


def _sizes(question: Question, size: int, pile: str) -> tuple[int, int]:
    """The hand and the draws after it. Those that were not given shrink to fit the pile."""
    most = min(size, limits.HAND)
    hand = min(USUAL_HAND, most) if question.hand is None else question.hand
    draws = max(0, min(USUAL_DRAWS, most - hand)) if question.draws is None else question.draws
    if not size:
        raise refusal(BAD_QUESTION, None, f"there are no cards to draw in {pile}")
    if min(hand, draws) < 0 or hand + draws == 0:
        raise refusal(BAD_QUESTION, None, "no card is drawn", "Give a hand of 1 or more.")
    if question.draws is not None and not (question.of or question.totals):
        hint = "Say what the hand should hold." if question.in_form else "Add `--of`, as in `--of land`."
        raise refusal(BAD_QUESTION, None, "draws need something to look for", hint)
    if hand + draws > most:
        asked = f"a hand of {hand:,}" + (f" and {counted(draws, 'draw')}" if draws else "")
        limit = f"the {counted(size, 'card')} in {pile}" if most == size else f"the limit of {most:,} cards"
        raise refusal(BAD_QUESTION, None, f"{asked} is more than {limit}")
    return hand, draws


def _how_many(name: str, copies: int, size: int, hand: int, bounds: Bounds) -> Chart:
    held = range(max(0, hand - (size - copies)), min(hand, copies) + 1)
    hands = comb(size, hand)
    bars = [
        Bar(
            f"exactly {n:,}",
            Fraction(comb(copies, n) * comb(size - copies, hand - n), hands),
            asked=n in bounds,
        )
        for n in held
    ]
    alone = percent(sum((bar.chance for bar in bars if bar.asked), Fraction()))
    share = f"{copies:,} of {counted(size, 'card')}"
    note = f"{share}; {hand * copies / size:.2f} on average; {bounds.text} {name}: {alone}"
    return Chart(f"How many {name} in {counted(hand, 'card')}", tuple(bars), note)


def _how_much(index: DeckIndex, pile: frozenset[int], want: Want, hand: int) -> Chart:
    """With many different totals, neighbours share a bar."""
    found = totals(index, grouped(index, pile, [want]), hand)
    each, bars = ceil(len(found) / (2 * _MOST_BARS)), []
    low, high = (None if it is None else exact(it) for it in (want.bounds.low, want.bounds.high))
    keys = {
        it: (at // each, (low is None or it >= low) and (high is None or it <= high))
        for at, it in enumerate(found)
    }
    for (_, asked), group in groupby(found, keys.__getitem__):
        sums = list(group)
        ends = " to ".join(dict.fromkeys(_plain(float(it)) for it in (sums[0], sums[-1])))
        chance = sum((found[it] for it in sums), Fraction())
        bars.append(Bar(ends if len(sums) > 1 else f"exactly {ends}", chance, asked=asked))
    mean = float(sum(total * chance for total, chance in found.items()))
    alone = percent(sum((bar.chance for bar in bars if bar.asked), Fraction()))
    note = f"{mean:.2f} on average; {want.bounds.text}: {alone}"
    return Chart(f"The total {want.field} of {counted(hand, 'card')}", tuple(bars), note)


def _by_draw(together: Sequence[Fraction], hand: int) -> Chart:
    bars = [
        Bar(f"{f'draw {n - hand:,}' if n > hand else 'hand'} ({counted(n, 'card')})", together[n], asked=True)
        for n in range(hand or 1, len(together))
    ]
    return Chart("The chance by each draw", tuple(bars))


def _hand_by_kind(index: DeckIndex, pile: frozenset[int], hand: int) -> Chart:
    copies = _copies_by_kind(index.cards(pile))
    size = copies.total()
    bars = (Bar(kind, 1 - Fraction(comb(size - n, hand), comb(size, hand))) for kind, n in copies.items())
    return Chart(f"A hand of {hand:,} holds {SOME.text}", tuple(bars))


def _copies_by_kind(cards: list[Card]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for card in cards:
        copies[card.kind] += card.count
    return +copies


def _summary(index: DeckIndex, pile: frozenset[int]) -> tuple[Chart, list[Chart], tuple[Diagnostic, ...]]:
    """The kinds, the spread of each field of numbers, and the questions that keep some fields out."""
    cards = [card for card in index.cards(pile) if card.count]
    kinds = _copies_by_kind(cards)
    size = kinds.total()
    spreads, questions = [], []
    for field in index.fields:
        copies: Counter[float] = Counter()
        others = 0
        asked: list[Diagnostic] = []
        for card in () if field in PROPERTIES else cards:
            value = value_of(card, field)
            if isinstance(value, Unsure):
                asked.append(on_card(value.question, card, field))
                value = value.read_with(".")
            if (amount := number(value)) is not None:
                copies[amount] += card.count
            elif value not in (None, ""):
                others += card.count
        # One card called `007` does not make `title` a number.
        if copies and copies.total() >= others:
            questions += asked
            spreads += [] if asked else [_spread(field, copies, others, size)]
    shares = tuple(Bar(kind, Fraction(n, size), n) for kind, n in kinds.items())
    return Chart("Kinds", shares), spreads, merged(questions)


def _spread(field: str, copies: Counter[float], others: int, size: int) -> Chart:
    values, total = sorted(copies), copies.total()
    groups = (
        _binned(copies) if len(values) > _MOST_BARS else {_plain(value): copies[value] for value in values}
    )
    groups |= {"not a number": others} if others else {}
    running = list(zip(values, accumulate(copies[value] for value in values), strict=True))
    median = sum(next(v for v, seen in running if seen > at) for at in ((total - 1) // 2, total // 2)) / 2
    mean = sum(value * n for value, n in copies.items()) / total
    note = (
        f"on {total + others:,} of {counted(size, 'card')}; "
        f"from {_plain(values[0])} to {_plain(values[-1])}; "
        f"mean {_plain(round(mean, 2))}; median {_plain(median)}"
    )
    return Chart(
        field, tuple(Bar(label, Fraction(n, total + others), n) for label, n in groups.items()), note
    )


def _binned(copies: Counter[float]) -> dict[str, int]:
    """Ranges of a round width, for a field with too many values to give each a bar."""
    exact = {Fraction(str(value)): n for value, n in copies.items()}
    least = (max(exact) - min(exact)) / (_MOST_BARS - 1) or Fraction(1)
    unit = Fraction(10) ** (ceil(log10(least)) - 1)
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor >= least)
    bins: Counter[int] = Counter()
    for value, n in exact.items():
        bins[floor(value / step)] += n
    whole = all(value.denominator == 1 for value in exact)

    def label(start: Fraction) -> str:
        end = _plain(float(start + step - 1)) if whole else f"under {_plain(float(start + step))}"
        return f"{_plain(float(start))} to {end}"

    return {label(at * step): bins[at] for at in range(min(bins), max(bins) + 1)}


def _plain(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.15g}"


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
    view = cache(lambda has_piles: DeckIndex(by_pile(deck) if has_piles else deck))
    for rule in deck.rules:
        try:
            index = view(is_about_piles(deck, rule))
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
    wants = [want for want, _ in read_wants(reader, entries)]
    low, high, expected = read_percentages(reader, entries, "chance")
    if reader.errors or not wants or not expected:
        return
    if reader.readings.changing(partial(shares_in, pile, wants)):
        return
    drawn_from = index.drawable(pile.positions(index))
    if hands[-1] > min(index.copies(drawn_from), limits.HAND):
        return
    odds = chances(index, grouped(index, drawn_from, wants), wants, hands[-1])
    for hand in hands:
        label = ", ".join([*map(shown, case.loop.values()), f"hand of {hand:,}"])
        yield Gauge(Bar(label, odds[hand]), low, high, expected)
