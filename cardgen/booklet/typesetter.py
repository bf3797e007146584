"""The booklet's text as lines, in the deck's fonts, and its pictures."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.diagnostics import DeckError, Diagnostic, Place, error
from cardgen.model.colors import Color
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Drawing, Part, Picture
from cardgen.text.fonts import BOLD
from cardgen.text.lines import line_parts
from cardgen.text.markup import literal
from cardgen.text.measure import Measurer, Paragraph, TextStyle
from cardgen.text.wrapping import balanced, unwrapped, with_words_broken, wrapped

_ICON = re.compile(r"\{[\w-]+\}")
#: An icon is larger than on a card, since the text is small for its line.
_ICON_SCALE = 1.25


class Span(NamedTuple):
    """Text in one style, from one line of a file. It prints as typed, unless it is in the cards' `markup`."""

    text: str
    place: Place | None = None
    bold: bool = False
    italic: bool = False
    accent: bool = False
    markup: bool = False


class Style(NamedTuple):
    """`accent` is the colour of the spans that ask for it. A `title` is in the deck's title font."""

    size: float
    color: Color
    accent: Color
    title: bool = False


class TextLine(NamedTuple):
    """Its parts start at the origin, which is on the baseline."""

    parts: Sequence[Part]
    width: float
    right_to_left: bool


class Typesetter:
    """Breaks text into lines and finds pictures. What goes wrong is collected in `problems`."""

    def __init__(
        self,
        measurer: Measurer,
        find_picture: Callable[[str, Place], tuple[Picture, list[Diagnostic]]],
        draw_card: Callable[[Card, Side], Drawing],
    ) -> None:
        self.problems: list[Diagnostic] = []
        self._measurer, self._find_picture, self._draw_card = measurer, find_picture, draw_card
        self._measured: dict[tuple[tuple[Span, ...], Style], list[Paragraph]] = {}
        self._text_styles: dict[TextStyle, TextStyle] = {}

    def lines(self, spans: Sequence[Span], style: Style, width: float, even: bool = False) -> list[TextLine]:
        """The text as lines no wider than `width`. With `even`, they are as alike in length as can be."""
        paragraphs = [with_words_broken(paragraph, width) for paragraph in self._measure(spans, style)]
        lines = wrapped(paragraphs, width, style.size)
        if even and len(lines) > len(paragraphs):
            lines = balanced(paragraphs, width, style.size, lines)
        set_lines = []
        for line in lines:
            # One icon or letter may be wider than the line.
            scale = width / line.width if line.width > width else 1
            set_lines.append(
                TextLine(line_parts(line, 0, 0, scale), line.width * scale, line.paragraph.right_to_left)
            )
        return set_lines

    def widths(self, spans: Sequence[Span], style: Style) -> tuple[float, float]:
        """The width of the longest word, and that of the longest line if none is wrapped."""
        paragraphs = self._measure(spans, style)
        words = (unit.width for paragraph in paragraphs for unit in paragraph.units)
        lines = (line.width for line in unwrapped(paragraphs, style.size))
        return max(words, default=0), max(lines, default=0)

    def picture(self, name: str, place: Place) -> Picture | None:
        if not name.strip():
            hint = "Write `![caption](picture.png)` or `![caption](card:ID)`."
            self.problems.append(error("missing-picture", place, "this picture has no name", hint))
            return None
        try:
            picture, warnings = self._find_picture(name, place)
        except DeckError as failure:
            for item in failure.diagnostics:
                if not item.cards:  # A card's own problems are told with the card.
                    shown = () if item.place == place else ((place, "the picture is shown here"),)
                    self.problems.append(replace(item, related=item.related + shown))
            return None
        self.problems += warnings
        return picture

    def card(self, card: Card, side: Side) -> Drawing | None:
        try:
            return self._draw_card(card, side)
        except DeckError:  # A card's own problems are told with the card.
            return None

    def _measure(self, spans: Sequence[Span], style: Style) -> list[Paragraph]:
        key = (tuple(spans), style)
        if spans and key not in self._measured:
            measurer, problems = self._measurer, list[Diagnostic]()
            marked = [self._marked(span, style) for span in spans]
            self._measured[key] = measurer.paragraphs(marked, problems)
            for span, alone in zip(spans, marked, strict=True) if problems else ():
                measurer.paragraphs([alone], problems := [])
                # The bundled title font has no italic, and no deck can mend that.
                ours = (item for item in problems if item.place or item.code != "missing-style")
                self.problems += (replace(item, place=item.place or span.place) for item in ours)
        return self._measured.get(key, [])

    def _marked(self, span: Span, style: Style) -> tuple[str, TextStyle]:
        family, color = "title" if style.title else "text", style.accent if span.accent else style.color
        text_style = TextStyle(
            family, style.size, BOLD if span.bold or style.title else 400, span.italic, color=color
        )
        if span.markup and _ICON.fullmatch(span.text) and not style.title:
            text_style = text_style._replace(size=text_style.size * _ICON_SCALE, rise=-0.09 * text_style.size)
        # A word joiner keeps a last backslash from escaping the icon or the star that follows it.
        joiner = "\u2060" if span.text.endswith("\\") else ""
        text = span.text if span.markup else literal(span.text) + joiner
        return text, self._text_styles.setdefault(text_style, text_style)
