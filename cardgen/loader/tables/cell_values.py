"""What the text in a table's cell stands for. Numbers follow the country of whoever saved the table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from cardgen.loader.card_source import CardSource
from cardgen.loader.tables.grid import Row
from cardgen.model.values import Integer, Real, Scalar, scalar

_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<gap>[.,'’\xa0\u202f])\d{3}(?:(?P=gap)\d{3}){0,4})"
    r"(?:(?!(?P=gap))[.,](?P<part>\d{1,18}))?",
    re.ASCII,
)
_DECIMAL = re.compile(r"[+-]?\d{1,18}([.,])\d{1,18}", re.ASCII)


class CellValues:
    def __init__(self, rows: Sequence[Row], source: CardSource) -> None:
        self._rows, self._source = rows, source
        self._known: dict[str, Scalar] = {}

    def of(self, text: str) -> Scalar:
        if text not in self._known:
            self._known[text] = self._read(text) if text[-1:].isdigit() else scalar(text)
        return self._known[text]

    def _read(self, text: str) -> Scalar:
        signed = text.replace("−", "-")
        grouped, decimal = _GROUPED.fullmatch(signed), _DECIMAL.fullmatch(signed)
        if grouped and decimal and self._decimal_sign is None:
            return scalar(text)  # As in a deck file: `1.200` is a decimal, and `1,200` is text.
        if decimal and (not grouped or decimal[1] == self._decimal_sign):
            return Real(signed.replace(",", ".")).typed(text)
        if grouped:
            whole = grouped["whole"].replace(grouped["gap"], "")
            return (Real(f"{whole}.{grouped['part']}") if grouped["part"] else Integer(whole)).typed(text)
        return scalar(text)

    @cached_property
    def _decimal_sign(self) -> str | None:
        """The sign in the numbers that leave no doubt, such as `1,5`, if they agree."""
        if stated := self._source.choice("decimal", ("point", "comma")):
            return "." if stated == "point" else ","
        texts = (cell.text.replace("−", "-") for row in self._rows for cell in row.cells.values())
        signs = {
            found[1] for text in texts if (found := _DECIMAL.fullmatch(text)) and not _GROUPED.fullmatch(text)
        }
        return signs.pop() if len(signs) == 1 else None
