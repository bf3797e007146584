"""Measured text broken into lines."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.model.geometry import Box, Point
from cardgen.text.measure import Paragraph, Unit

SLACK = 1e-6


class Obstacle(NamedTuple):
    """A shape that text keeps its `margin` from. The outline ends where it starts."""

    outline: tuple[Point, ...]
    margin: float


class TextBox(NamedTuple):
    """Where text goes. `floor` is the least share of `size` that it may shrink to."""

    box: Box
    size: float
    cap_height: float
    floor: float = 1.0
    align: str = "start"
    vertical: str = "top"
    line_height: float = 1.2
    paragraph_gap: float = 0.0
    wrap: bool = True
    balance: bool = False
    obstacles: tuple[Obstacle, ...] = ()


class Line(NamedTuple):
    units: Sequence[Unit]
    width: float
    size: float
    paragraph: Paragraph
    last: bool


class PlacedLine(NamedTuple):
    """A line, and the stretch of its box that it may use."""

    line: Line
    left: float
    top: float
    room: float


def unwrapped(paragraphs: Sequence[Paragraph], size: float) -> list[Line]:
    return wrapped(paragraphs, math.inf, size)


def wrapped(paragraphs: Sequence[Paragraph], room: float, size: float) -> list[Line]:
    return [line for paragraph in paragraphs for line in lines_from(paragraph, 0, room, size)]


def lines_from(
    paragraph: Paragraph, start: int, room: float, size: float, widest: float = 0.0
) -> Iterator[Line]:
    """The lines from the unit `start` on. An empty one has the font size `size`.

    `widest` is the room of the widest line that the box has, if that is more than `room`.
    """
    units, room = paragraph.units, room + SLACK
    x = width = largest = 0.0
    for at in range(start, len(units)):
        _, unit_width, _, advance, unit_size, _, clings = units[at]
        needed = unit_width
        if clings and not (at > start and units[at - 1].clings):
            together = _width_together(units, at)
            needed = together if together <= max(room, widest) else needed
        if x + needed > room and at > start:
            yield Line(units[start:at], width, largest, paragraph, False)
            start, x, largest = at, 0.0, 0.0
        width = x + unit_width
        x += advance
        if unit_size > largest:
            largest = unit_size
    yield Line(units[start:], width, largest or size, paragraph, True)


def _width_together(units: Sequence[Unit], at: int) -> float:
    """The width of a unit with those that it clings to."""
    width = 0.0
    while units[at].clings and at + 1 < len(units):
        width += units[at].advance
        at += 1
    return width + units[at].width


def balanced(paragraphs: Sequence[Paragraph], room: float, size: float, count: int) -> list[Line]:
    """The narrowest wrapping that needs no more lines."""
    rooms = [room * share / 32 for share in range(12, 33)]
    first = bisect_left(rooms, True, key=lambda room: len(wrapped(paragraphs, room, size)) <= count)
    return wrapped(paragraphs, rooms[first], size)


def height_of(lines: Sequence[Line], area: TextBox) -> float:
    gaps = sum([line.last for line in lines]) - 1 if area.paragraph_gap else 0
    return sum([line.size for line in lines]) * area.line_height + gaps * area.paragraph_gap * area.size
