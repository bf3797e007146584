"""`markup:`, for tables whose cells hold HTML, or braces and stars that are meant as plain text."""

from __future__ import annotations

import re
from collections import Counter
from html.parser import HTMLParser
from itertools import groupby

from cardgen import limits
from cardgen.diagnostics import Choice, Diagnostic, Place, question, refusal
from cardgen.loader.card_source import CardSource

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
