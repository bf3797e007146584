"""What is read from someone's PDF. Lengths are points from the top left of the page as it is shown."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cardgen.model.deck import Flip
from cardgen.model.geometry import Box, Point, Shape

#: Nothing narrower than half an inch is taken for a card.
SMALLEST = 36.0
#: The side of a thumbnail, in pixels.
THUMBNAIL = 32
Fault = Literal["damaged", "locked", "pages", "pixels", "forms", "costly"]


class Unreadable(Exception):
    """The PDF cannot be used. Its one argument is the `Fault`."""


class Summary(NamedTuple):
    """A PDF's number of pages, and the edge that it asks a printer to flip on."""

    pages: int
    flip: Flip | None


class Stroke(NamedTuple):
    """A thin line along an axis. An upright one stands at x = `at`, and a level one at y = `at`."""

    upright: bool
    at: float
    start: float
    end: float


class PageArea(NamedTuple):
    """The extent of an outline, a fill, a clip, a picture or a group.

    `turn` stands a picture or a group upright, and is None for the others. A `hairline` is a thin outline
    with no fill.
    """

    box: Box
    shape: Shape = "rectangle"
    turn: int | None = None
    hairline: bool = False
    clip: bool = False


class PageWord(NamedTuple):
    """A word. Turning the page clockwise by `turn` degrees makes it read level."""

    text: str
    box: Box
    turn: int


class PageScan(NamedTuple):
    """All that one page shows. `number` counts from 1, and `picture` is a grey PNG of it."""

    number: int
    size: Point
    trim: Box | None
    strokes: list[Stroke]
    areas: list[PageArea]
    words: list[PageWord]
    picture: bytes


class Fingerprint(NamedTuple):
    """A face as RGB pixels: a small square of them, and all of them at about 100 dpi, compressed."""

    thumbnail: bytes
    pixels: bytes
