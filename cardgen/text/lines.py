"""Measured text into lines: wrapped, shrunk to fit, aligned, and turned into runs to paint."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.model.drawing import Inset, Part, Run, Word
from cardgen.model.geometry import Box
from cardgen.text.measure import Paragraph, Piece, Unit
from cardgen.text.unicode import visual_order

_SHRINK_STEP = 0.02
_SLACK = 1e-6
#: The outline that imitates bold, in ems.
_THICKENING = 0.035
#: The thickness of an underline, in ems.
_BAR = 0.1
_DOWN = {"top": 0.0, "middle": 0.5, "center": 0.5, "bottom": 1.0}


@dataclass(frozen=True, slots=True)
class TextBox:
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


class Line(NamedTuple):
    units: Sequence[Unit]
    width: float
    size: float
    paragraph: Paragraph
    last: bool


class FittedText(NamedTuple):
    """`excess` is 0 if the text fits, else how many times too `wide` or too tall it is at the floor."""

    parts: list[Part]
    excess: float = 0.0
    wide: bool = False


def set_in_box(paragraphs: Sequence[Paragraph], area: TextBox) -> FittedText:
    def excess(scale: float) -> tuple[float, float, list[Line]]:
        lines = wrapped(paragraphs, area.box.width / scale if area.wrap else math.inf, area.size)
        widest = max([line.width for line in lines]) * scale
        return widest / area.box.width, _height(lines, area) * scale / area.box.height, lines

    scale = 1.0
    wide, tall, lines = excess(scale)
    if max(wide, tall) > 1 + _SLACK and area.floor < 1:
        scales = [1 - step * _SHRINK_STEP for step in range(1, math.ceil((1 - area.floor) / _SHRINK_STEP))]
        first = bisect_left(scales, True, key=lambda scale: max(excess(scale)[:2]) <= 1 + _SLACK)
        scale = [*scales, area.floor][first]
        wide, tall, lines = excess(scale)
    if area.balance and area.wrap and len(lines) > len(paragraphs):
        lines = balanced(paragraphs, area.box.width / scale, area.size, len(lines))
    parts = _place(lines, area, scale)
    return (
        FittedText(parts, max(wide, tall), wide > 1 + _SLACK)
        if max(wide, tall) > 1 + _SLACK
        else FittedText(parts)
    )


def unwrapped(paragraphs: Sequence[Paragraph], size: float) -> list[Line]:
    return wrapped(paragraphs, math.inf, size)


def wrapped(paragraphs: Sequence[Paragraph], room: float, size: float) -> list[Line]:
    lines = []
    room += _SLACK
    for paragraph in paragraphs:
        units = paragraph.units
        start, pen, width, largest = 0, 0.0, 0.0, 0.0
        for at, (_, unit_width, _, advance, unit_size, _) in enumerate(units):
            if pen + unit_width > room and at > start:
                lines.append(Line(units[start:at], width, largest, paragraph, False))
                start, pen, largest = at, 0.0, 0.0
            width = pen + unit_width
            pen += advance
            if unit_size > largest:
                largest = unit_size
        lines.append(Line(units[start:], width, largest or size, paragraph, True))
    return lines


def balanced(paragraphs: Sequence[Paragraph], room: float, size: float, count: int) -> list[Line]:
    """The narrowest wrapping that needs no more lines."""
    rooms = [room * share / 32 for share in range(12, 33)]
    first = bisect_left(rooms, True, key=lambda room: len(wrapped(paragraphs, room, size)) <= count)
    return wrapped(paragraphs, rooms[first], size)


def _height(lines: Sequence[Line], area: TextBox) -> float:
    gaps = sum([line.last for line in lines]) - 1 if area.paragraph_gap else 0
    return sum([line.size for line in lines]) * area.line_height + gaps * area.paragraph_gap * area.size


def _place(lines: Sequence[Line], area: TextBox, scale: float) -> list[Part]:
    left, y, width, height = area.box
    if down := _DOWN[area.vertical] if height < math.inf else 0:
        y += (height - _height(lines, area) * scale) * down
    parts: list[Part] = []
    for line in lines:
        step = line.size * scale * area.line_height
        # Capitals are centred in the line, so that `middle` looks centred in any font.
        baseline = y + step / 2 + line.size * scale * area.cap_height / 2
        spare = width - line.width * scale
        stretch = 0.0
        if area.align == "justify" and not line.last:
            stretch = spare / max(1, sum(len(unit.spaces) for unit in line.units[:-1]))
        x = left if stretch else left + spare * share_across(area.align, line.paragraph.right_to_left)
        parts += line_parts(line, x, baseline, scale, stretch)
        y += step + (area.paragraph_gap * area.size * scale if line.last else 0)
    return parts


def share_across(align: str, right_to_left: bool) -> float:
    """How much of a line's spare room lies to its left."""
    if align in ("start", "justify", "end"):
        return float((align == "end") != right_to_left)
    return {"left": 0.0, "center": 0.5, "right": 1.0}[align]


def line_pieces(line: Line) -> list[Piece]:
    """From left to right."""
    pieces: list[Piece] = []
    for unit in line.units[:-1]:
        pieces += unit.pieces
        pieces += unit.spaces
    if line.units:
        pieces += line.units[-1].pieces
        pieces += line.units[-1].hyphen
    return visual_order(pieces, [piece.level for piece in pieces]) if line.paragraph.reordered else pieces


def line_parts(line: Line, x: float, y: float, scale: float = 1.0, stretch: float = 0.0) -> list[Part]:
    """Neighbours in one font and pen become one run. `stretch` widens each space."""
    parts: list[Part] = []
    words: list[Word] = []
    head, start = None, x
    for piece in line_pieces(line):
        content, pen, width, font, _ = piece
        if head and (stretch or font != head.font or pen is not head.pen):
            parts += runs(head, words, start, y, x - start, scale)
            head = None
        if font:
            if not head:
                head, start, words = piece, x, []
            words.append(content)  # type: ignore[arg-type]
            if stretch and content.text.isspace():
                x += stretch
        elif isinstance(content, Inset) and not pen.hidden:
            left, top, across, down = (length * pen.size * scale for length in content.box)
            parts.append(content._replace(box=Box(x + left, y + top - pen.rise * scale, across, down)))
        x += width * scale
    if head:
        parts += runs(head, words, start, y, x - start, scale)
    return parts


def runs(head: Piece, words: Sequence[Word], x: float, y: float, width: float, scale: float) -> list[Run]:
    """The fill of some words that are all set like `head`, and the outlines that go under or over it."""
    pen, font = head.pen, head.font
    assert font
    if pen.hidden:
        return []
    brush = (
        pen.brush._replace(bars=_bars(pen.decorations, font.shaper.ascent)) if pen.decorations else pen.brush
    )
    fill = Run(
        tuple(words),
        x,
        y - pen.rise * scale,
        pen.size * scale,
        width,
        pen.color,
        0.0,
        font.slanted,
        0.0,
        brush,
    )
    layers = [fill]
    if font.thickened:
        layers.insert(0, fill._replace(stroke=fill.size * _THICKENING, brush=brush._replace(bars=())))
    if pen.stroke and pen.stroke_width > 0:
        stroke_brush = pen.stroke_brush._replace(bars=brush.bars, features=brush.features)
        outline = fill._replace(color=pen.stroke, stroke=pen.stroke_width * scale, brush=stroke_brush)
        layers.insert(0 if pen.stroke_first else len(layers), outline)
    return layers


def _bars(decorations: Sequence[str], ascent: float) -> tuple[tuple[float, float], ...]:
    """Where Chromium draws them."""
    tops = {"underline": _BAR / 2, "overline": -ascent - _BAR / 2, "line-through": -ascent / 3 - _BAR / 2}
    return tuple((tops[name], _BAR) for name in decorations)
