"""Measured text broken into lines: at a width, inside a word that is too long, and round shapes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.drawing import Glyph, Word
from cardgen.model.geometry import Box, Point
from cardgen.text.measure import Paragraph, Piece, Unit

SLACK = 1e-6
#: A line moves down by so much of its height at a time, until it has room for its first word.
_NUDGE = 0.25
_MOST_NUDGES = 400


class Obstacle:
    """A shape that text keeps its `margin` from. The outline ends where it starts."""

    def __init__(self, outline: tuple[Point, ...], margin: float) -> None:
        self.outline, self.margin = outline, margin
        self._top, self._bottom = min(y for _, y in outline), max(y for _, y in outline)
        self.reach = lru_cache(maxsize=256)(self._reach)

    def _reach(self, top: float, bottom: float) -> tuple[float, float] | None:
        """How far left and right it and its margin reach within a band."""
        top, bottom = top - self.margin / 2, bottom + self.margin / 2
        if bottom < self._top or top > self._bottom:
            return None
        xs = [x for x, y in self.outline if top < y < bottom]
        for (x, y), (next_x, next_y) in pairwise(self.outline):
            for edge in (top + 1e-6, bottom - 1e-6):
                if (y < edge) != (next_y < edge):
                    xs.append(x + (next_x - x) * (edge - y) / (next_y - y))
        return (min(xs) - self.margin, max(xs) + self.margin) if xs else None


#: Equal shapes give one obstacle, so that a text is flowed round them only once.
obstacle = lru_cache(maxsize=256)(Obstacle)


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


def balanced(paragraphs: Sequence[Paragraph], room: float, size: float, lines: list[Line]) -> list[Line]:
    """The narrowest wrapping that needs no more than these lines."""
    average = sum([line.width for line in lines]) / len(lines)
    longest_word = max([unit.width for line in lines for unit in line.units], default=0)
    least = average - size / 2 if longest_word < average - size / 2 else 0
    tries = (
        wrapped(paragraphs, room * share / 32, size) for share in range(12, 32) if room * share / 32 >= least
    )
    return next((it for it in tries if len(it) <= len(lines)), lines)


def height_of(lines: Sequence[Line], area: TextBox) -> float:
    gaps = sum([line.last for line in lines]) - 1 if area.paragraph_gap else 0
    return sum([line.size for line in lines]) * area.line_height + gaps * area.paragraph_gap * area.size


def with_words_broken(paragraph: Paragraph, width: float) -> Paragraph:
    """A word that is longer than the line may break after any letter."""
    if all(unit.width <= width + SLACK for unit in paragraph.units):
        return paragraph
    units: list[Unit] = []
    for unit in paragraph.units:
        if unit.width <= width + SLACK:
            units.append(unit)
            continue
        apart = (letter for piece in unit.pieces for letter in letters(piece))
        units += (Unit((letter,), letter.width, (), letter.width, unit.size) for letter in apart)
        units[-1] = units[-1]._replace(
            spaces=unit.spaces, advance=units[-1].width + sum(space.width for space in unit.spaces)
        )
    return paragraph._replace(units=units)


def letters(piece: Piece) -> Iterator[Piece]:
    """In the order of reading, with the shapes that they have in the whole word."""
    if not isinstance(word := piece.content, Word) or not word.glyphs:
        yield piece
        return
    clusters: list[list[Glyph]] = []
    for glyph in word.glyphs:
        if glyph.text or not clusters:
            clusters.append([])
        clusters[-1].append(glyph)
    for glyphs in clusters[::-1] if piece.level % 2 else clusters:
        width = sum(glyph.advance for glyph in glyphs)
        letter = replace(word, text=glyphs[0].text, glyphs=tuple(glyphs), width=width)
        yield piece._replace(content=letter, width=width * piece.pen.size)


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
    reaches = (it.reach(top, bottom) for it in area.obstacles)
    taken = sorted(it for it in reaches if it and it[0] < box.right and it[1] > box.x)
    if not taken:
        return box.x, box.width
    stretches, start = [], box.x
    for left, right in [*taken, (box.right, box.right)]:
        stretches.append((start, max(0, left - start)))
        start = max(start, right)
    return max(stretches, key=lambda stretch: stretch[1])
