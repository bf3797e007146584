"""The check stage: rules, odds and colour vision, as pure functions of a deck."""

from cardgen.checks.rules import BROKEN, check_rules

__all__ = ["BROKEN", "check_rules"]
