"""Text that flows round shapes, such as a badge in a corner of its box."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from cardgen.text.measure import Paragraph
from cardgen.text.wrapping import SLACK, Obstacle, PlacedLine, TextBox, lines_from

#: A line moves down by so much of its height at a time, until it has room for its first word.
_NUDGE = 0.25
_MOST_NUDGES = 400


def lines_around(
    paragraphs: Sequence[Paragraph], area: TextBox, scale: float, top: float
) -> list[PlacedLine]:
    """The lines from `top` down, each in the widest stretch that the obstacles leave free."""
    placed: list[PlacedLine] = []
    for paragraph in paragraphs:
        size = max([unit.size for unit in paragraph.units], default=area.size)
        step, start, is_done = size * scale * area.line_height, 0, False
        while not is_done:
            for _ in range(_MOST_NUDGES):
                left, room = _free_stretch(area, top, top + step)
                width = room / scale if area.wrap else math.inf
                line = next(lines_from(paragraph, start, width, area.size, area.box.width / scale))
                parts_from_icon = not line.last and line.units[-1].clings
                if (line.width * scale <= room + SLACK and not parts_from_icon) or room == area.box.width:
                    break
                top += step * _NUDGE
            placed.append(PlacedLine(line, left, top, room))
            start, is_done = start + len(line.units), line.last
            top += line.size * scale * area.line_height
        top += area.paragraph_gap * area.size * scale
    return placed


def height_around(paragraphs: Sequence[Paragraph], area: TextBox, scale: float) -> float:
    return bottom_of(lines_around(paragraphs, area, scale, area.box.y), area, scale) - area.box.y


def bottom_of(lines: Sequence[PlacedLine], area: TextBox, scale: float) -> float:
    return lines[-1].top + lines[-1].line.size * scale * area.line_height


def _free_stretch(area: TextBox, top: float, bottom: float) -> tuple[float, float]:
    """The start and the width of the widest free part of a band across the box."""
    box = area.box
    reaches = (_reach(obstacle, top, bottom) for obstacle in area.obstacles)
    taken = sorted(it for it in reaches if it and it[0] < box.right and it[1] > box.x)
    if not taken:
        return box.x, box.width
    stretches, start = [], box.x
    for left, right in [*taken, (box.right, box.right)]:
        stretches.append((start, max(0, left - start)))
        start = max(start, right)
    return max(stretches, key=lambda stretch: stretch[1])


def _reach(obstacle: Obstacle, top: float, bottom: float) -> tuple[float, float] | None:
    """How far left and right a shape and its margin reach within a band."""
    top, bottom = top - obstacle.margin / 2, bottom + obstacle.margin / 2
    xs = [x for x, y in obstacle.outline if top < y < bottom]
    for (x, y), (next_x, next_y) in pairwise(obstacle.outline):
        for edge in (top + 1e-6, bottom - 1e-6):
            if (y < edge) != (next_y < edge):
                xs.append(x + (next_x - x) * (edge - y) / (next_y - y))
    return (min(xs) - obstacle.margin, max(xs) + obstacle.margin) if xs else None
