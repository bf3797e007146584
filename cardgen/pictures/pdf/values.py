"""What is read from someone's PDF. Lengths are points from the top left of the page as it is shown."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise
from typing import Literal, NamedTuple

from PIL import Image

from cardgen.model.deck import PdfPart
from cardgen.model.geometry import FLATS, Box, Matrix, Point, Shape
from cardgen.pictures.png import deflated, inflated

#: Nothing narrower than half an inch is taken for a card.
SMALLEST = 36.0
#: The side of a thumbnail, in pixels.
THUMBNAIL = 32
Fault = Literal["damaged", "locked", "pages", "size", "pixels", "forms", "costly"]
#: A point, and whether a straight line leads to it.
PathStep = tuple[Point, bool]
Size = tuple[int, int]
_LEVEL = 0.1
#: A face with more colours than this in a sample of its pixels is a photo or a painting.
_LINE_ART_COLORS = 4000


class Unreadable(Exception):
    """The PDF cannot be used. Its one argument is the `Fault`."""


class Summary(NamedTuple):
    """A PDF's number of pages, and the edge that it asks a printer to flip on."""

    pages: int
    flip: str | None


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


class Packed(NamedTuple):
    """Pixels that take little room, and are quicker to unpack than a PNG."""

    mode: str
    size: Size
    data: bytes

    def unpacked(self) -> Image.Image:
        return Image.frombytes(self.mode, self.size, inflated(self.data))


def packed(image: Image.Image) -> Packed:
    return Packed(image.mode, image.size, deflated(image.tobytes()))


class PageScan(NamedTuple):
    """All that one page shows. `number` counts from 1, and `picture` is a grey one of it."""

    number: int
    size: Point
    trim: Box | None
    strokes: list[Stroke]
    areas: list[PageArea]
    words: list[PageWord]
    picture: Packed


class Fingerprint(NamedTuple):
    """A face as RGB pixels: a small square of them, and all of them at about 100 dpi, compressed."""

    thumbnail: bytes
    pixels: bytes


class Subpath:
    """One connected piece of a path."""

    def __init__(self, steps: list[PathStep]) -> None:
        self.steps = steps
        self.box = Box.around(point for point, _ in steps)

    def lines(self) -> list[tuple[Point, Point]]:
        return [(start, end) for (start, _), (end, straight) in pairwise(self.steps) if straight]

    def strokes(self) -> list[Stroke]:
        """Its straight pieces that run along an axis."""
        if min(self.box[2:]) < _LEVEL < max(self.box[2:]):
            return [self.as_stroke()]
        found = []
        for (x, y), (u, v) in self.lines():
            if abs(x - u) < _LEVEL < abs(y - v):
                found.append(Stroke(True, x, min(y, v), max(y, v)))
            elif abs(y - v) < _LEVEL < abs(x - u):
                found.append(Stroke(False, y, min(x, u), max(x, u)))
        return found

    def as_stroke(self) -> Stroke:
        """The line that a thin shape stands for."""
        x, y, width, height = self.box
        if width < height:
            return Stroke(True, x + width / 2, y, y + height)
        return Stroke(False, y + height / 2, x, x + width)

    def ring(self) -> Box | None:
        """The circle that it is a dash of, if it is a short arc through three points."""
        if len(self.steps) != 3:
            return None
        start, middle, end = (complex(*point) for point, _ in self.steps)
        bend = (end - middle) / (middle - start) if middle != start else 1
        if abs(abs(bend) - 1) > 0.01 or not 0.02 < abs(cmath.phase(bend)) < 0.3:
            return None
        centre = middle + (end - middle) / (1 - bend)
        return Box(centre.real, centre.imag, 0, 0).grown(abs(middle - centre))

    def shape(self) -> Shape | None:
        """What it outlines, if it is the shape of a card. A rectangle may have round corners."""
        x, y, width, height = self.box
        along_axes = sum(stroke.end - stroke.start for stroke in self.strokes())
        if along_axes > 1.3 * (width + height):
            return "rectangle"
        radii = [math.dist(point, (x + width / 2, y + height / 2)) for point, _ in self.steps]
        if len(radii) < 6 or min(radii) < 0.85 * max(radii):
            return None
        if abs(width - height) < 0.5 and len(radii) > 8:
            return "circle"
        return "hexagon" if abs(min(width, height) - FLATS * max(width, height)) < 0.5 else None


def overlap(first: Box, second: Box) -> Box:
    """What two boxes share. It has no area where they are apart."""
    x, y = max(first.x, second.x), max(first.y, second.y)
    right, bottom = min(first.right, second.right), min(first.bottom, second.bottom)
    return Box(x, y, max(0, right - x), max(0, bottom - y))


def contains(outer: Box, inner: Box) -> bool:
    across = outer.x <= inner.x and inner.right <= outer.right
    return across and outer.y <= inner.y and inner.bottom <= outer.bottom


def size_at(part: PdfPart, zoom: float) -> Size:
    """Of the part stood upright, with about so many pixels to the point."""
    box = Matrix.turn(part.turn).box(part.box)
    return max(1, round(box.width * zoom)), max(1, round(box.height * zoom))


def is_photo(image: Image.Image) -> bool:
    return image.resize((200, 200), Image.Resampling.NEAREST).getcolors(_LINE_ART_COLORS) is None
