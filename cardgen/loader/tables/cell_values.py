"""What the text in a table's cell stands for. Numbers follow the country of whoever saved the table."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from cardgen.diagnostics import Choice, Diagnostic, Place, question
from cardgen.loader.card_source import CardSource
from cardgen.loader.tables.grid import Row
from cardgen.model.values import EITHER_WAY, Integer, NumberAsText, Real, Scalar, read_with, scalar, unsure

DECIMAL_SIGN = "decimal-sign"
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<gap>[.,'’\xa0\u202f])\d{3}(?:(?P=gap)\d{3}){0,4})"
    r"(?:(?!(?P=gap))(?P<sign>[.,])(?P<part>\d{1,18}))?",
    re.ASCII,
)
_DECIMAL = re.compile(r"[+-]?\d{1,18}([.,])\d{1,18}", re.ASCII)
_WITH_UNIT = re.compile(r"\D*(\d[\d.,'’\s]{0,40})\D*")


class CellValues:
    def __init__(self, rows: Sequence[Row], source: CardSource) -> None:
        self._rows, self._source = rows, source
        self._stated = source.choice("decimal", ("point", "comma"))
        self._known: dict[tuple[str, float | None], Scalar] = {}

    def of(self, text: str, stored: float | None = None) -> Scalar:
        """`stored` is the number behind the text, where the file holds one."""
        if (text, stored) not in self._known:
            self._known[text, stored] = self._read(text) if stored is None else _as_shown(text, stored)
        return self._known[text, stored]

    def _read(self, text: str) -> Scalar:
        if not EITHER_WAY.fullmatch(text):
            return _plain(text)
        if self._decimal_sign:
            return read_with(text, self._decimal_sign)
        if DECIMAL_SIGN in self._source.ask.ignored:
            return scalar(text)
        message = f"`{text}` is computed with. Which is the decimal sign in `{self._source.name}`?"
        return unsure(text, replace(self._question, message=message))

    @cached_property
    def _question(self) -> Diagnostic:
        point = Choice("a point, so 1.500 is 1.5 and 1,500 is 1500", {"decimal": "point"})
        comma = Choice("a comma, so 1.500 is 1500 and 1,500 is 1.5", {"decimal": "comma"})
        return self._source.ask.worded(question(DECIMAL_SIGN, Place(self._source.path), "", point, comma))

    @cached_property
    def _decimal_sign(self) -> str | None:
        """The sign in the numbers that leave no doubt, such as `1,5`, if they agree."""
        if self._stated:
            return "." if self._stated == "point" else ","
        cells = (cell for row in self._rows for cell in row.cells.values() if cell.number is None)
        signs = {_sign_shown(cell.text.replace("−", "-")) for cell in cells} - {None}
        return signs.pop() if len(signs) == 1 else None


def _sign_shown(text: str) -> str | None:
    if EITHER_WAY.fullmatch(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        return grouped["sign"] or {".": ",", ",": "."}.get(grouped["gap"])
    return found[1] if (found := _DECIMAL.fullmatch(text)) else None


def _plain(text: str) -> Scalar:
    """A text that can be read in only one way."""
    signed = text.replace("−", "-")
    if grouped := _GROUPED.fullmatch(signed):
        whole = grouped["whole"].replace(grouped["gap"], "")
        return (Real(f"{whole}.{grouped['part']}") if grouped["part"] else Integer(whole)).typed(text)
    return Real(signed.replace(",", ".")).typed(text) if _DECIMAL.fullmatch(signed) else scalar(text)


def _as_shown(text: str, stored: float) -> Scalar:
    """The number that the text shows, which may be rounded. The stored one tells how to read it."""
    if EITHER_WAY.fullmatch(text):
        return min((read_with(text, sign) for sign in ".,"), key=lambda number: abs(number - stored))
    value = _plain(text)
    if isinstance(value, str) and (found := _WITH_UNIT.fullmatch(text)) and found[1] != text:
        size = _as_shown(found[1].strip(), abs(stored))
        # A percentage or a date shows another number than it stores, and stays text.
        if not isinstance(size, str) and abs(size - abs(stored)) <= 0.5 and "%" not in text:
            return NumberAsText.of(text, math.copysign(size, stored))
    return value
