"""The check stage: rules, odds and colour vision, as pure functions of a deck.

Every build passes through here, so each part is imported only when a deck or a caller needs it.
"""

from __future__ import annotations

from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Deck, RuleResult


def check_rules(deck: Deck) -> tuple[RuleResult, ...]:
    """A result for each rule. Only a sound rule that the cards break has the code `rule-broken`."""
    if not deck.rules:
        return ()
    from cardgen.checks.rules.evaluate import evaluate_rules

    return evaluate_rules(deck)


def check_colors(deck: Deck) -> tuple[Diagnostic, ...]:
    """Warnings for the colours in `tell_apart` that look alike to some eyes."""
    if not deck.tell_apart:
        return ()
    from cardgen.checks.vision import compare_colors

    return compare_colors(deck)
