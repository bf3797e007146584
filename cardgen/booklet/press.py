"""What the booklet needs from the stage that draws the cards. The pipeline supplies it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from cardgen.colors import Color
from cardgen.diagnostics import Place
from cardgen.drawing import Drawing, Part, Picture
from cardgen.model import Card, Side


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


class Press(Protocol):
    """It keeps the problems that it meets, and gives None for a picture that it cannot make."""

    def lines(
        self, spans: Sequence[Span], style: Style, width: float, even: bool = False
    ) -> Sequence[TextLine]:
        """None is wider than `width`. With `even` they are as alike in length as they can be."""

    def widths(self, spans: Sequence[Span], style: Style) -> tuple[float, float]:
        """Of the longest word, and of the longest line if none is wrapped."""

    def picture(self, name: str, place: Place) -> Picture | None: ...

    def card(self, card: Card, side: Side) -> Drawing | None: ...
