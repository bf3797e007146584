"""How much of its bleed each card may paint."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

from cardgen.impose.grid import neighbours
from cardgen.model.geometry import CardFormat, Matrix, Outline, Point, polygon

CIRCLE_SIDES = 48


def clips(format: CardFormat, slots: Sequence[Matrix], touching: bool) -> list[Outline]:
    """Each card's outline with its bleed, on the page. Touching cards share the paper between them evenly."""
    if not (touching and format.bleed):
        whole = format.outline(format.bleed)
        return [slot.outline(whole) for slot in slots]

    @cache
    def share(near: tuple[Point, ...]) -> Outline:
        points = corners(format, format.bleed)
        for step in near:
            points = _nearer_half(points, (format.width / 2, format.height / 2), step)
        return polygon(points)

    around = neighbours(format, slots, format.bleed)
    return [slot.outline(share(tuple(sorted(near)))) for slot, near in zip(slots, around, strict=True)]


def corners(format: CardFormat, grow: float = 0.0, circle_sides: int = CIRCLE_SIDES) -> list[Point]:
    """The outline as a polygon, clockwise. A circle's lies just outside it."""
    if format.shape != "circle":
        return [(xy[0], xy[1]) for _, xy in format.outline(grow) if xy]
    middle, step = format.width / 2, math.tau / circle_sides
    far = (middle + grow) / math.cos(step / 2)
    ways = [(i + 0.5) * step for i in range(circle_sides)]
    return [(middle + far * math.cos(way), middle + far * math.sin(way)) for way in ways]


def _nearer_half(points: list[Point], centre: Point, step: Point) -> list[Point]:
    """The part of a convex polygon that is nearer to `centre` than to a neighbour one `step` away."""
    dx, dy = step
    beyond = [(x - centre[0] - dx / 2) * dx + (y - centre[1] - dy / 2) * dy for x, y in points]
    return kept_part(points, beyond)


def kept_part(points: Sequence[Point], beyond: Sequence[float]) -> list[Point]:
    """A convex polygon cut by a line. `beyond` says how far past the line each corner lies."""
    kept: list[Point] = []
    for i, (x, y) in enumerate(points):
        if beyond[i - 1] * beyond[i] < 0:
            (u, v), part = points[i - 1], beyond[i - 1] / (beyond[i - 1] - beyond[i])
            kept.append((u + (x - u) * part, v + (y - v) * part))
        if beyond[i] <= 0:
            kept.append((x, y))
    return kept
