"""The check stage: rules, odds and colour vision, as pure functions of a deck.

Every build passes through here, so each part is imported only when a deck or a caller needs it.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from cardgen.checks.codes import BROKEN, FORCIBLE

if TYPE_CHECKING:
    from cardgen.checks.probability.charts import BAD_QUESTION, Bar, Chart, Odds, Question, odds
    from cardgen.checks.probability.gauges import Gauge, rule_gauges
    from cardgen.checks.vision.simulate import VISIONS, Vision
    from cardgen.diagnostics import Diagnostic
    from cardgen.model.deck import Deck, RuleResult
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = dict.fromkeys(("VISIONS", "Vision"), ".vision.simulate")
        homes |= dict.fromkeys(("Gauge", "rule_gauges"), ".probability.gauges")
        return getattr(import_module(homes.get(name, ".probability.charts"), __name__), name)


__all__ = [
    "BAD_QUESTION",
    "BROKEN",
    "FORCIBLE",
    "VISIONS",
    "Bar",
    "Chart",
    "Gauge",
    "Odds",
    "Question",
    "Vision",
    "check_colors",
    "check_rules",
    "odds",
    "rule_gauges",
]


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
    from cardgen.checks.vision.compare import compare_colors

    return compare_colors(deck)
