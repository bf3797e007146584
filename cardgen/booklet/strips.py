"""Strips: bands across a column, such as one line of text. Pages break only between them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from cardgen.model.colors import Color
from cardgen.model.drawing import Part
from cardgen.model.geometry import Box, Matrix

Ink = tuple[Matrix, Sequence[Part]]
_SLACK = 1e-6


class KeepRule(IntEnum):
    """How a strip is held in one column with the next. A loose hold gives way to avoid a large gap."""

    NOT = 0
    LOOSELY = 1
    FIRMLY = 2


class Shape(NamedTuple):
    """A rounded box: filled, or only outlined if it has a `stroke` width."""

    box: Box
    color: Color
    radius: float = 0.0
    stroke: float = 0.0

    def moved(self, x: float, y: float) -> Shape:
        return self._replace(box=self.box._replace(x=self.box.x + x, y=self.box.y + y))


class Panel(NamedTuple):
    """A shape that grows to lie behind all the neighbouring strips that have its `key`."""

    key: object
    shape: Shape


@dataclass(frozen=True)
class Strip:
    """`gap` lies above it, except at the head of a column, where `resume` is printed first.

    `bookmark` is a heading's level and words.
    """

    height: float
    ink: tuple[Ink, ...] = ()
    shapes: tuple[Shape, ...] = ()
    panels: tuple[Panel, ...] = ()
    gap: float = 0.0
    keep: KeepRule = KeepRule.NOT
    resume: tuple[Strip, ...] = ()
    bookmark: tuple[int, str] | None = None

    def moved(self, x: float, y: float = 0.0) -> Strip:
        shift = Matrix.move(x, y)
        return replace(
            self,
            ink=tuple((shift @ matrix, parts) for matrix, parts in self.ink),
            shapes=tuple(shape.moved(x, y) for shape in self.shapes),
            panels=tuple(Panel(key, shape.moved(x, 0)) for key, shape in self.panels),
            resume=tuple(strip.moved(x, y) for strip in self.resume),
        )


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - (strips[0].gap if strips else 0)


def moved(strips: Iterable[Strip], x: float) -> list[Strip]:
    return [strip.moved(x) for strip in strips]


def spaced(strips: Sequence[Strip], gap: float) -> list[Strip]:
    """With at least this gap above."""
    return [*(replace(first, gap=max(gap, first.gap)) for first in strips[:1]), *strips[1:]]


def kept(strips: Sequence[Strip], keep: KeepRule = KeepRule.FIRMLY) -> list[Strip]:
    """Each held to the one after it, the last too."""
    return [replace(strip, keep=max(keep, strip.keep)) for strip in strips]


def whole(strips: Sequence[Strip], most: float) -> list[Strip]:
    """Held together, if no taller than `most`."""
    return [*kept(strips[:-1], KeepRule.LOOSELY), *strips[-1:]] if height_of(strips) <= most else list(strips)


def without_widows(strips: Sequence[Strip]) -> list[Strip]:
    """No first or last line alone in a column."""
    last = len(strips) - 1
    return [
        replace(s, keep=KeepRule.FIRMLY) if at in (0, last - 1) and last else s for at, s in enumerate(strips)
    ]


def padded(strips: Sequence[Strip], padding: float) -> list[Strip]:
    return [Strip(padding, keep=KeepRule.FIRMLY), *strips[:-1], *kept(strips[-1:]), Strip(padding)]


def on_panel(strips: Sequence[Strip], shape: Shape, padding: float) -> list[Strip]:
    panel = Panel(object(), shape)

    def backed(strip: Strip) -> Strip:
        return replace(strip, panels=(panel, *strip.panels), resume=tuple(map(backed, strip.resume)))

    inner = [replace(strip, gap=0) for strip in strips[:1]] + list(strips[1:])
    return list(map(backed, padded(inner, padding)))


def stacked(strips: Sequence[Strip]) -> Strip:
    """Strips one under another, as one."""
    ink: list[Ink] = []
    shapes: list[Shape] = []
    panels: dict[object, Shape] = {}
    y = -strips[0].gap if strips else 0.0
    for strip in strips:
        y += strip.gap
        shift = Matrix.move(0, y)
        ink += ((shift @ matrix, parts) for matrix, parts in strip.ink)
        shapes += (shape.moved(0, y) for shape in strip.shapes)
        for key, shape in strip.panels:
            top = panels[key].box.y if key in panels else y
            panels[key] = shape._replace(box=shape.box._replace(y=top, height=y + strip.height - top))
        y += strip.height
    return Strip(y, tuple(ink), (*panels.values(), *shapes))


def beside(cells: Sequence[Sequence[Strip]], most: float) -> list[Strip]:
    """Cells side by side, each already at its x: as one strip, or as several if it is taller than `most`."""
    if max(map(height_of, cells), default=0) > most:
        most = 0
    rests, rows = [list(cell) for cell in cells], []
    while any(rests):
        room = max(most, *(rest[0].height for rest in rests if rest))
        counts = [fitting(rest, room) for rest in rests]
        parts = [stacked(rest[:count]) for rest, count in zip(rests, counts, strict=True)]
        ink, shapes = (ink for p in parts for ink in p.ink), (shape for p in parts for shape in p.shapes)
        rows.append(Strip(max(part.height for part in parts), tuple(ink), tuple(shapes)))
        rests = [rest[count:] for rest, count in zip(rests, counts, strict=True)]
    return without_widows(rows)


def fitting(strips: Sequence[Strip], room: float) -> int:
    """How many fit in this height."""
    for at, strip in enumerate(strips):
        room -= strip.height + (strip.gap if at else 0)
        if room < -_SLACK:
            return at
    return len(strips)
