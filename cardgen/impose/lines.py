"""Straight lines on a page, and the stretches of them that are free to draw on."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardgen.model.geometry import Outline, Point, polygon

#: From where to where along a line.
Interval = tuple[float, float]


class StraightLine(NamedTuple):
    """The line that runs in the direction (dx, dy), at `offset` from the page's origin."""

    dx: float
    dy: float
    offset: float

    @staticmethod
    def through(start: Point, end: Point) -> StraightLine:
        way = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 180
        dx, dy = round(math.cos(math.radians(way)), 12), round(math.sin(math.radians(way)), 12)
        return StraightLine(dx, dy, start[1] * dx - start[0] * dy)

    def along(self, point: Point) -> float:
        return point[0] * self.dx + point[1] * self.dy

    def at(self, along: float) -> Point:
        return (along * self.dx - self.offset * self.dy, along * self.dy + self.offset * self.dx)

    def inside(self, corners: Sequence[Point]) -> Interval | None:
        """The stretch that lies in a convex polygon."""
        dx, dy, offset = self
        sides = [y * dx - x * dy - offset for x, y in corners]
        hits = []
        for i, side in enumerate(sides):
            if (side > 0) != (sides[i - 1] > 0):
                first, second = self.along(corners[i - 1]), self.along(corners[i])
                hits.append(first + (second - first) * sides[i - 1] / (sides[i - 1] - side))
        return (min(hits), max(hits)) if hits else None

    def drawn(self, intervals: Iterable[Interval]) -> Outline:
        return tuple(step for interval in intervals for step in polygon(map(self.at, interval), closed=False))


def without(whole: Interval, taken: Iterable[Interval | None], shortest: float) -> list[Interval]:
    """What is left of `whole`, in pieces of at least `shortest`."""
    (start, end), left = whole, []
    for low, high in sorted(filter(None, taken)):
        left.append((start, min(low, end)))
        start = max(start, high)
    return [(low, high) for low, high in (*left, (start, end)) if high - low >= shortest]
