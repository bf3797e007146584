"""The check stage: rules, odds and colour vision, as pure functions of a deck."""

from cardgen.checks.charts import BAD_QUESTION, Bar, Chart, Odds, Question, odds
from cardgen.checks.colors import check_colors
from cardgen.checks.rules import BROKEN, check_rules
from cardgen.checks.vision import VISIONS, Vision

__all__ = [
    "BAD_QUESTION",
    "BROKEN",
    "VISIONS",
    "Bar",
    "Chart",
    "Odds",
    "Question",
    "Vision",
    "check_colors",
    "check_rules",
    "odds",
]
