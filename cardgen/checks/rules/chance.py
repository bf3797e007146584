"""The `chance:` condition, which holds the odds of a hand within bounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial

from cardgen import limits
from cardgen.checks.probability.hypergeometric import (
    Groups,
    Shares,
    Want,
    chances,
    grouped,
    percent,
    shares_in,
)
from cardgen.checks.rules.balance import know_numbers
from cardgen.checks.rules.conditions import (
    CHANGE_COUNT_HINT,
    Judge,
    Verdict,
    read_sizes,
    where_counted,
)
from cardgen.diagnostics import Place, counted, listing
from cardgen.model.deck import Card
from cardgen.model.values import Node
from cardgen.query.reader import Reader, at_key, listed
from cardgen.query.readings import Reading, Readings, doubts_of
from cardgen.query.syntax import (
    BOUNDS,
    SELECTORS,
    has_bounds,
    read_bounds,
    read_count,
    read_percentages,
    read_selection,
)
from cardgen.query.terms import NONE, SOME, Bounds, Selection

_EXAMPLE = "chance: {of: land, hand: 7, at_least: 90%}"
_WANTS = ("of", "none_of", "all_of", "total")
#: With more ways than this to read a pile, its doubts are taken to matter without trying them.
_MOST_PILES = 300


def read_chance(reader: Reader, node: Node, pile: Selection) -> Judge:
    known = len(reader.errors)
    entries = reader.entries(node, "`chance`", (*_WANTS, "hand", *BOUNDS), _EXAMPLE)
    if len(reader.errors) == known and not any(word in entries for word in _WANTS):
        reader.refuse(at_key(node), "`chance` does not say of what", f"For example: `{_EXAMPLE}`.")
    elif len(reader.errors) == known and not has_bounds(entries):
        reader.cannot_fail(at_key(node), "`chance` has no bound", "Add one, as in `at_least: 50%`.")
    hands = read_sizes(reader, node, entries, "hand")
    if hands[-1] > limits.HAND:
        message = f"a hand may have up to {limits.HAND:,} cards"
        reader.refuse(entries["hand"].place, message, "Ask about a smaller hand.", "limit")
    placed = list(read_wants(reader, entries))
    wants = [want for want, _ in placed]
    for want, place in placed:
        if not want.field:
            _check_want(reader, want.cards, want.bounds, place, pile, hands)
    low, high, expected = read_percentages(reader, entries, "chance")
    holding, group_of = listing(want.text for want in wants), partial(shares_in, pile, wants)

    def holds_in(groups: Groups) -> bool:
        if groups.total() < hands[-1]:
            return False
        odds = chances(reader.index, groups, wants, hands[-1])
        return all(low <= odds[hand] <= high for hand in hands)

    def judge(cards: list[Card]) -> Iterable[Verdict]:
        index = reader.index
        drawn_from = index.drawable(pile.positions(index))
        total = index.copies(drawn_from)
        if total < hands[-1]:
            found = counted(total, "card")
            breach = f"expected at least {hands[-1]:,} to draw a hand from, found {found} in {pile.text}"
            return [Verdict(f"only {found}", breach, where_counted(cards), CHANGE_COUNT_HINT)]
        groups = grouped(index, drawn_from, wants)
        odds = chances(index, groups, wants, hands[-1])
        for hand in hands:
            if not low <= odds[hand] <= high:
                found = _percent_outside(odds[hand], low, high)
                breach = (
                    f"expected a chance of {expected} that a hand of {hand:,} from {total:,} "
                    f"holds {holding}, found {found}"
                )
                wanted = frozenset().union(*(it.cards.positions(index) for it in wants))
                where = where_counted(index.cards(drawn_from & wanted))
                return [Verdict(f"{found}, expected {expected}", breach, where, CHANGE_COUNT_HINT)]
        risks = reader.readings.changing(group_of)
        # What an unknown number does to a sum is not known from its extremes.
        is_countable = risks and not any(want.field for want in wants)
        piles = _possible_piles(reader.readings, groups, group_of) if is_countable else None
        doubts = () if piles is not None and all(map(holds_in, piles)) else doubts_of(risks)
        return [Verdict(percent(odds[hand]), doubts=doubts) for hand in hands]

    return judge


def _possible_piles(
    readings: Readings, typed: Groups, group_of: Callable[[Reading], Shares | None]
) -> list[Groups] | None:
    """What the pile is in each mix of readings, or None if there are too many."""
    piles = [typed]
    for ways in readings.by_card.values():
        groups = dict.fromkeys(map(group_of, ways))
        shares = [Counter({} if group is None else {group: ways[0].card.count}) for group in groups]
        moved = (pile - shares[0] + share for pile in piles for share in shares)
        piles = list({frozenset(pile.items()): pile for pile in moved}.values()) if shares[1:] else piles
        if len(piles) > _MOST_PILES:
            return None
    return piles


def _percent_outside(chance: Fraction, low: Fraction, high: Fraction) -> str:
    """With enough decimals to show that it is out of bounds."""
    places = next((n for n in range(2, 12) if not low <= round(chance, n + 2) <= high), 12)
    return percent(chance, places)


def _is_counted(node: Node) -> bool:
    return isinstance(node.value, dict) and any(word in node.value for word in SELECTORS)


def read_wants(reader: Reader, entries: Mapping[str, Node]) -> Iterator[tuple[Want, Place]]:
    if sums := entries.get("total"):
        if not isinstance(sums.value, dict) or not sums.value:
            reader.wrong_shape(sums, "`total`", "fields with their bounds", "total: {scrap: {at_least: 3}}")
        for field, node in sums.value.items() if isinstance(sums.value, dict) else ():
            if know_numbers(reader, field, node):
                reader.uses[field].needs_numbers = True
                bounds = read_count(reader, node, f"`{field}`", counting=False)
                yield Want(Selection(), bounds, field), node.place
    nodes = [(word, entries[word]) for word in ("of", "none_of") if word in entries]
    if together := entries.get("all_of"):
        if not isinstance(together.value, tuple) or not together.value:
            reader.wrong_shape(together, "`all_of`", "a list", "all_of: [land, {cards: spell, at_least: 2}]")
        else:
            nodes += [("all_of", item) for item in together.value]
    for word, node in nodes:
        bounds = NONE if word == "none_of" else SOME
        if _is_counted(node):
            known = SELECTORS if word == "none_of" else (*SELECTORS, *BOUNDS)
            parts = reader.entries(node, f"`{word}`", known, _EXAMPLE)
            bounds = read_bounds(reader, parts) if has_bounds(parts) else bounds
            yield Want(read_selection(reader, parts), bounds), node.place
        elif any(map(_is_counted, listed(node))):
            hint = "Write `all_of` for several things that one hand must hold."
            reader.refuse(node.place, "a list here means any of its cards, and takes no counts", hint)
        else:
            yield Want(read_selection(reader, {word: node}, word), bounds), node.place


def _check_want(
    reader: Reader, selection: Selection, bounds: Bounds, place: Place, pile: Selection, hands: range
) -> None:
    """Refuse a want that comes out the same whatever the deck has."""
    hand = f"a hand of {hands[-1]:,}"
    if selection.is_excluded_by(pile):
        reason = f"the rule's `except` keeps {selection.text} out of every hand"
        reader.fixed_outcome(place, reason, "Take it out of `except`, or ask about other cards.")
    elif pile.inside(selection):
        reason = f"every card that can be drawn is in {selection.text}"
        reader.fixed_outcome(place, reason, "The rule's `cards` is the pile that the hand is drawn from.")
    elif bounds.low is not None and bounds.low > hands[-1]:
        reader.fixed_outcome(place, f"{hand} never holds {bounds.text}", "Ask for fewer, or draw more.")
    elif not bounds.low and bounds.high is not None and bounds.high >= hands[-1]:
        reader.fixed_outcome(place, f"{hand} always holds {bounds.text}", "Lower the bound, or draw more.")
