"""What the text in a table's cell stands for: its numbers, by the country that saved it, and its markup."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from html.parser import HTMLParser
from itertools import groupby

from cardgen import limits
from cardgen.diagnostics import Choice, Diagnostic, Place, question, refusal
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
MARKUPS = ("cardgen", "html", "both", "none")
#: What another program would have read as a line break, a style or a sign.
FOREIGN = re.compile(
    r"\\n|</?(?:b|i|u|em|strong|br|p|div|span|font|li|ul|ol|sub|sup|img)(?: [^<>]{0,300})?/?>"
    r"|&(?:amp|nbsp|lt|gt|quot|apos|#\d{1,6}|#x[0-9a-fA-F]{1,5});"
)
_STARS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_BLOCKS = frozenset(("br", "p", "div", "li", "tr", "hr", "ul", "ol", "h1", "h2", "h3", "h4"))
_UNSEEN = ("style", "script", "rt", "rp")
_DROPPED = frozenset(("u", "s", "span", "font", "a", "sub", "sup", "small", "big", "code", "pre", "center"))
_TABLES = frozenset(("table", "tbody", "thead", "td", "th", "ruby", "rb"))


class CellValues:
    def __init__(self, rows: Sequence[Row], source: CardSource) -> None:
        self._rows, self._source = rows, source
        self._stated = source.choice("decimal", ("point", "comma"))
        self._known: dict[tuple[str, float | None], Scalar] = {}

    def of(self, text: str, stored: float | None = None) -> Scalar:
        """`stored` is the number behind the text, where the file holds one."""
        if (value := self._known.get((text, stored))) is None:
            value = self._known[text, stored] = (
                self._read(text) if stored is None else _as_shown(text, stored)
            )
        return value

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


def in_cardgen_markup(text: str, markup: str, place: Place, source: CardSource) -> str:
    if markup != "both":
        text = re.sub(r"[*{]", r"\\\g<0>", text) if re.search(r"\{[\w-]+\}|\*.*\*", text, re.DOTALL) else text
    if markup == "none" or not re.search(r"[<&\\]", text):
        return text
    if text.count("<") + text.count("&") > limits.CELL_TAGS:
        message = f"this cell has more than the limit of {limits.CELL_TAGS:,} HTML tags"
        raise refusal("limit", place, message, "Shorten it, or name its column under `skip`.")
    reader = _HtmlReader()
    reader.feed(text.replace("\\n", "\n") if markup == "both" else text)
    reader.close()
    if reader.has_picture:
        hint = "To show it as the card's art, put the picture's name in a column of its own."
        asked = question("raw-markup", place, "an `<img>` inside a text cannot be printed. Go on?", hint=hint)
        source.answer("missing_art", asked, {"none": "yes, without it"}, "none")
    return reader.text()


def foreign_markup(found: str, place: Place) -> Diagnostic:
    return question(
        "raw-markup",
        place,
        f"this cell has `{found}`. How is that meant?",
        Choice("as HTML and line breaks", {"markup": "both"}),
        Choice("it prints as typed", {"markup": "cardgen"}),
    )


class _HtmlReader(HTMLParser):
    """Keeps bold, italic, line breaks and list items. What only looks like a tag, as `<name>`, stays."""

    def __init__(self) -> None:
        super().__init__()
        self.has_picture = False
        self._open: Counter[str] = Counter()
        #: Each piece of text, with the stars that go around it.
        self._pieces: list[tuple[str, str]] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.has_picture |= tag == "img"
        if tag in _STARS or tag in _UNSEEN:
            self._open[tag] += 1
        elif tag in _BLOCKS:
            self._pieces.append(("", "\n• " if tag == "li" else "\n"))
        elif tag in ("td", "th", "sup"):
            self.handle_data("^" if tag == "sup" else " ")
        elif tag not in _DROPPED | _TABLES | {"img"}:
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if self._open[tag]:
            self._open[tag] -= 1
        elif tag in _BLOCKS:
            self._pieces.append(("", "\n"))

    def handle_data(self, data: str) -> None:
        styles = {tag for tag, count in self._open.items() if count}
        if styles.isdisjoint(_UNSEEN):
            self._pieces.append(("".join({_STARS[tag] for tag in styles}), data.replace("\xa0", " ")))

    def text(self) -> str:
        parts = []
        for stars, pieces in groupby(self._pieces, lambda piece: piece[0]):
            text = "".join(data for _, data in pieces)
            words = text.strip()
            parts.append(text.replace(words, f"{stars}{words}{stars}") if words else text)
        lines = (" ".join(line.split()) for line in "".join(parts).split("\n"))
        return "\n".join(filter(None, lines))
