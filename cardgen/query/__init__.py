"""Choosing cards: for rules, odds, hands and `--only`."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.diagnostics import Place, choices_hint, refusal, usage_error
from cardgen.model.deck import Card, Deck


def only_names(only: Sequence[str]) -> set[str]:
    return {name.strip() for names in only for name in names.split(",")} - {""}


def select_cards(deck: Deck, only: Sequence[str]) -> tuple[Card, ...]:
    """The cards with at least one copy, of the kinds and ids in `only` if it names any."""
    wanted = only_names(only)
    known = dict.fromkeys([*deck.kinds, *(card.id for card in deck.cards)])
    if name := min(wanted - known.keys(), default=""):
        raise usage_error(f"{deck.name} has no kind or card `{name}`", choices_hint(name, known))
    cards = tuple(c for c in deck.cards if c.count and (not wanted or c.id in wanted or c.kind in wanted))
    if not cards:
        place = None if wanted else Place(deck.source)
        raise refusal("nothing-to-print", place, "every card has a count of 0", "Give a card a `count`.")
    return cards
