"""Lengths, sizes and outlines. Everything is in points, with the origin at the top left and y down."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

INCH = 72.0
MM = INCH / 25.4
UNITS = {"in": INCH, '"': INCH, "mm": MM, "cm": 10 * MM, "pt": 1.0}

CORNER_RADIUS = INCH / 8
_LARGEST_CARD = 7 * INCH
SAFE_MARGIN = INCH / 8
#: A regular hexagon's width across the flats, as a share of its width across the points.
FLATS = math.sqrt(3) / 2
#: How far a Bezier handle reaches to draw a quarter circle.
KAPPA = 0.5522847498

Shape = Literal["rectangle", "hexagon", "circle"]
Point = tuple[float, float]
#: Segments as in SVG, all absolute: ("M", (x, y)), ("L", (x, y)), ("C", (x1, y1, x2, y2, x, y)), ("Z", ()).
Outline = tuple[tuple[str, tuple[float, ...]], ...]

CARD_SIZES: dict[str, Point] = {
    "poker": (2.5 * INCH, 3.5 * INCH),
    "trading": (63 * MM, 88 * MM),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "jumbo": (3.5 * INCH, 5.5 * INCH),
    "square": (3.5 * INCH, 3.5 * INCH),
    "small-square": (2.5 * INCH, 2.5 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
    "mini-us": (41 * MM, 63 * MM),
    "mini-euro": (44 * MM, 68 * MM),
    "euro": (59 * MM, 92 * MM),
    "us-game": (56 * MM, 87 * MM),
}
PAPER_SIZES: dict[str, Point] = {
    "letter": (8.5 * INCH, 11 * INCH),
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
    "legal": (8.5 * INCH, 14 * INCH),
    "a3": (297 * MM, 420 * MM),
    "tabloid": (11 * INCH, 17 * INCH),
}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def corners(self) -> tuple[Point, ...]:
        x, y, width, height = self
        return ((x, y), (x + width, y), (x + width, y + height), (x, y + height))

    def overlaps(self, other: Box) -> bool:
        x, y, width, height = self
        left, top, across, down = other
        return y < top + down and top < y + height and x < left + across and left < x + width

    @staticmethod
    def around(points: Iterable[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Matrix(NamedTuple):
    """An affine map, in the order of SVG's `matrix()`. `a @ b` applies `b` first."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def __matmul__(self, other: Matrix) -> Matrix:
        a, b, c, d, e, f = self
        g, h, i, j, k, m = other
        return Matrix(
            a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f
        )

    def point(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self
        return (a * x + c * y + e, b * x + d * y + f)

    def box(self, box: Box) -> Box:
        """The upright box around the mapped one."""
        a, b, c, d, e, f = self
        x, y, width, height = box
        if b == c == 0 and a > 0 and d > 0:
            return Box(a * x + e, d * y + f, a * width, d * height)
        return Box.around(self.point(*corner) for corner in box.corners())

    def outline(self, outline: Outline) -> Outline:
        return tuple(
            (verb, tuple(n for i in range(0, len(xy), 2) for n in self.point(xy[i], xy[i + 1])))
            for verb, xy in outline
        )

    @property
    def zoom(self) -> float:
        a, b, c, d, _, _ = self
        return math.sqrt(abs(a * d - b * c))

    def inverse(self) -> Matrix:
        a, b, c, d, e, f = self
        det = a * d - b * c
        return Matrix(d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)

    @staticmethod
    def move(x: float, y: float) -> Matrix:
        return Matrix(1, 0, 0, 1, x, y)

    @staticmethod
    def scale(x: float, y: float | None = None) -> Matrix:
        return Matrix(x, 0, 0, x if y is None else y)

    @staticmethod
    def turn(degrees: float) -> Matrix:
        """Clockwise as seen on the page."""
        cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
        return Matrix(cos, sin, -sin, cos)


IDENTITY = Matrix()


@dataclass(frozen=True, slots=True)
class CardFormat:
    """A card's shape and its trimmed size. A hexagon has a flat top, so its height is across the flats."""

    shape: Shape = "rectangle"
    width: float = 2.5 * INCH
    height: float = 3.5 * INCH
    bleed: float = INCH / 8

    def extent(self, grow: float = 0.0) -> Box:
        """The box around the outline moved out by `grow`, with the trim's top left corner at the origin."""
        sideways = grow / FLATS if self.shape == "hexagon" else grow
        return Box(-sideways, -grow, self.width + 2 * sideways, self.height + 2 * grow)

    def outline(self, grow: float = 0.0, radius: float = 0.0) -> Outline:
        """The trim line moved out by `grow` (in, if negative), with corners rounded by `radius`."""
        box = self.extent(grow)
        x, y, width, height = box
        if self.shape == "circle":
            return rounded(box.corners(), width / 2)
        if self.shape == "rectangle":
            return rounded(box.corners(), radius)
        steps = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))
        return rounded([(x + width * across, y + height * down) for across, down in steps], radius)

    def depth(self, x: float, y: float) -> float:
        """How far inside the trim line a point lies. Negative outside."""
        dx, dy = abs(x - self.width / 2), abs(y - self.height / 2)
        if self.shape == "circle":
            return self.width / 2 - math.hypot(dx, dy)
        if self.shape == "hexagon":
            return self.height / 2 - max(dy, dx * FLATS + dy / 2)
        return min(self.width / 2 - dx, self.height / 2 - dy)

    @property
    def corner_radius(self) -> float:
        """That of a corner punch, or less on a small piece."""
        return min(CORNER_RADIUS, min(self.width, self.height) / 8)

    def cut_line(self, grow: float = 0.0) -> Outline:
        """The edge of the finished card, moved out by `grow`. Only a rectangle has round corners."""
        return self.outline(grow, self.corner_radius + grow if self.shape == "rectangle" else 0)

    @property
    def safe_margin(self) -> float:
        """How far text should stay from the cut. A token is punched by eye, so it needs less."""
        return min(SAFE_MARGIN, min(self.width, self.height) / 12)

    def turned(self) -> CardFormat:
        """On its side, which is the same piece of paper."""
        return replace(self, width=self.height, height=self.width) if self.shape == "rectangle" else self

    def same_piece(self, known: Container[CardFormat]) -> CardFormat:
        """Itself, or the known format that it is a quarter turn of."""
        return self.turned() if self.turned() in known else self

    def onto(self, other: CardFormat, is_front: bool) -> Matrix:
        """Turns a card that lies across the other format. Seen from behind, the turn goes the other way."""
        if (self.width, self.height) == (other.width, other.height):
            return IDENTITY
        if is_front == (self.width > self.height):
            return Matrix.move(0, self.width) @ Matrix.turn(-90)
        return Matrix.move(self.height, 0) @ Matrix.turn(90)

    @property
    def is_mat(self) -> bool:
        """Whether it is too large to be taken for a card, or to go into a tuck box with them."""
        return max(self.width, self.height) > _LARGEST_CARD

    def __str__(self) -> str:
        if self.shape == "rectangle":
            return size_text(self.width, self.height)
        return f"{size_text(self.height)} {self.shape}"


def polygon(points: Iterable[Point], closed: bool = True) -> Outline:
    segments = [("L" if i else "M", point) for i, point in enumerate(points)]
    return (*segments, ("Z", ())) if closed else tuple(segments)


def rounded(corners: Iterable[Point], radius: float) -> Outline:
    """A convex polygon with each corner replaced by an arc."""
    points = list(corners)
    if radius <= 0:
        return polygon(points)
    segments: list[tuple[str, tuple[float, ...]]] = []
    for i, (x, y) in enumerate(points):
        back, ahead = (math.atan2(p[1] - y, p[0] - x) for p in (points[i - 1], points[(i + 1) % len(points)]))
        bend = math.pi - abs(math.remainder(ahead - back, math.tau))
        reach = radius * math.tan(bend / 2)
        handle = reach - radius * 4 / 3 * math.tan(bend / 4)
        start, first, second, end = (
            (x + far * math.cos(way), y + far * math.sin(way))
            for far, way in ((reach, back), (handle, back), (handle, ahead), (reach, ahead))
        )
        segments += [("L" if i else "M", start), ("C", (*first, *second, *end))]
    return (*segments, ("Z", ()))


def path_data(outline: Outline) -> str:
    """The outline as the `d` of an SVG path."""
    return "".join(verb + " ".join(map(decimal, numbers)) for verb, numbers in outline)


@lru_cache(maxsize=4096)
def decimal(number: float, places: int = 4) -> str:
    """A short plain number, as SVG and PDF both read it."""
    text = f"{number:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def size_text(*lengths: float) -> str:
    """`2.5 x 3.5 in` or `63 x 88 mm`, whichever unit the size was most likely given in."""
    in_inches = all(abs(math.remainder(length / INCH, 1 / 16)) < 1e-6 for length in lengths)
    unit, places = ("in", 4) if in_inches else ("mm", 1)
    return " x ".join(decimal(length / UNITS[unit], places) for length in lengths) + f" {unit}"


def paper_name(paper: Point) -> str:
    """The paper as it is typed after `--paper`."""
    names = (name for name, size in PAPER_SIZES.items() if math.dist(size, paper) < 0.5)
    return next(names, size_text(*paper).replace(" ", ""))


def paper_text(paper: Point) -> str:
    """`Letter`, `A4` or `100 x 150 mm`."""
    name = paper_name(paper)
    return name.title() if name in PAPER_SIZES else size_text(*paper)


_NUMBER = r"(?:(\d{1,6})\s+)?(\d{1,6})/(\d{1,6})|(\d{1,6}(?:[.,]\d{0,12})?|\.\d{1,12})"
_LENGTH = re.compile(rf"([+-]?)(?:{_NUMBER})\s*(in|mm|cm|pt|\")?", re.ASCII)


def parse_length(text: str, unit: str = "") -> float:
    """Read `0.125in`, `1/8in`, `2 1/2 in` or `3 mm`. Only 0 needs no unit. Raises ValueError."""
    found = _LENGTH.fullmatch(text.strip().lower())
    if not found or (found[3] and not int(found[4])):
        raise ValueError(f"`{text}` is not a length")
    sign, whole, above, below, plain, own_unit = found.groups()
    number = float(plain.replace(",", ".")) if plain else int(whole or 0) + int(above) / int(below)
    if number and not (own_unit or unit):
        raise ValueError(f"`{text}` has no unit")
    return (-number if sign == "-" else number) * UNITS[own_unit or unit or "pt"]


def parse_size(text: str, names: dict[str, Point]) -> Point:
    """Read a name, `63x88mm` or `2.5in x 3.5in`. One length alone gives a square. Raises ValueError."""
    key = text.strip().lower()
    if (name := key.replace(" ", "-").replace("_", "-")) in names:
        return names[name]
    parts = re.split("[x×]", key)
    unit = next((unit for unit in UNITS if key.endswith(unit)), "")
    if len(parts) > 2 or not all(_LENGTH.fullmatch(part.strip()) for part in parts):
        raise ValueError(f"`{text}` is not a size")
    width, height = parse_length(parts[0], unit), parse_length(parts[-1], unit)
    if min(width, height) <= 0:
        raise ValueError(f"`{text}` is not a size: it must be more than 0")
    return width, height
