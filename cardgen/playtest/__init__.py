"""Playtests. A `game.py` uses what `__all__` names; see docs/playtest.md."""

from cardgen.playtest.table import GameCard, Table

__all__ = ["GameCard", "Table"]
