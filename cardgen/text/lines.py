"""Measured text into lines: shrunk to fit, aligned, and turned into runs to paint."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from cardgen import bundled
from cardgen.model.colors import Color
from cardgen.model.drawing import Inset, Part, Run, Word
from cardgen.model.geometry import Box
from cardgen.model.sheets import Label
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import Folder
from cardgen.text.fonts import BOLD, FontBook
from cardgen.text.markup import literal
from cardgen.text.measure import Measurer, Paragraph, Piece, TextStyle
from cardgen.text.unicode import visual_order
from cardgen.text.wrapping import (
    SLACK,
    Line,
    PlacedLine,
    TextBox,
    balanced,
    bottom_of,
    height_around,
    height_of,
    lines_around,
    unwrapped,
    wrapped,
)

_SHRINK_STEP = 0.02
#: The outline that imitates bold, in ems.
_THICKENING = 0.035
#: The thickness of an underline, in ems.
_BAR = 0.1
_DOWN = {"top": 0.0, "middle": 0.5, "center": 0.5, "bottom": 1.0}
#: A label shrinks to this share of its size before it is cut short.
_LABEL_FLOOR = 0.75


class FittedText(NamedTuple):
    """`excess` is 0 if the text fits, else how many times too `wide` or too tall it is at the floor."""

    parts: list[Part]
    excess: float = 0.0
    wide: bool = False


def set_in_box(paragraphs: Sequence[Paragraph], area: TextBox, scale: float = 1.0) -> FittedText:
    """It starts at this share of its size, and shrinks from there if it must."""

    def excess(scale: float) -> tuple[float, float, list[Line]]:
        lines = wrapped(paragraphs, area.box.width / scale if area.wrap else math.inf, area.size)
        widest = max([line.width for line in lines]) * scale
        height = height_around(paragraphs, area, scale) if area.obstacles else height_of(lines, area) * scale
        return widest / area.box.width, height / area.box.height, lines

    wide, tall, lines = excess(scale)
    if max(wide, tall) > 1 + SLACK and area.floor < scale:
        steps = range(round((1 - scale) / _SHRINK_STEP) + 1, math.ceil((1 - area.floor) / _SHRINK_STEP))
        scales = [1 - step * _SHRINK_STEP for step in steps]
        first = bisect_left(scales, True, key=lambda scale: max(excess(scale)[:2]) <= 1 + SLACK)
        scale = [*scales, area.floor][first]
        wide, tall, lines = excess(scale)
    if area.balance and area.wrap and len(lines) > len(paragraphs):
        lines = balanced(paragraphs, area.box.width / scale, area.size, lines)
    parts = _parts(_placed_lines(paragraphs, lines, area, scale), area, scale)
    if max(wide, tall) > 1 + SLACK:
        return FittedText(parts, max(wide, tall), wide > 1 + SLACK)
    return FittedText(parts)


def _placed_lines(
    paragraphs: Sequence[Paragraph], lines: Sequence[Line], area: TextBox, scale: float
) -> list[PlacedLine]:
    left, y, width, height = area.box
    down = _DOWN[area.vertical] if height < math.inf else 0
    if area.obstacles:
        at_top = lines_around(paragraphs, area, scale, y)
        drop = (area.box.bottom - bottom_of(at_top, area, scale)) * down if down else 0
        # Lower down it may meet more of a shape, and so grow too tall.
        tries = (
            lines_around(paragraphs, area, scale, y + drop * step / 8) for step in range(8, 0, -1) if drop > 0
        )
        return next((it for it in tries if bottom_of(it, area, scale) <= area.box.bottom + SLACK), at_top)
    if down:
        y += (height - height_of(lines, area) * scale) * down
    placed = []
    for line in lines:
        placed.append(PlacedLine(line, left, y, width))
        gap = area.paragraph_gap * area.size * scale if line.last else 0
        y += line.size * scale * area.line_height + gap
    return placed


def _parts(lines: Sequence[PlacedLine], area: TextBox, scale: float) -> list[Part]:
    parts: list[Part] = []
    for line, left, top, room in lines:
        # Capitals are centred in the line, so that `middle` looks centred in any font.
        baseline = top + line.size * scale * area.line_height / 2 + line.size * scale * area.cap_height / 2
        spare = room - line.width * scale
        stretch = 0.0
        if area.align == "justify" and not line.last:
            stretch = spare / max(1, sum(len(unit.spaces) for unit in line.units[:-1]))
        x = left if stretch else left + spare * share_across(area.align, line.paragraph.right_to_left)
        parts += line_parts(line, x, baseline, scale, stretch)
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
    head, start, last_pen, last_font = None, x, None, None
    for piece in line_pieces(line):
        content, pen, width, font, _ = piece
        if pen is not last_pen or font != last_font or stretch or not font:
            if head:
                parts += runs(head, words, start, y, x - start, scale)
            head = piece if font else None
            start, words = x, []
            last_pen, last_font = pen, font
            if isinstance(content, Inset) and not pen.hidden:
                left, top, across, down = (length * pen.size * scale for length in content.box)
                parts.append(content._replace(box=Box(x + left, y + top - pen.rise * scale, across, down)))
            elif font and stretch and content.text.isspace():
                x += stretch
        words.append(content)  # type: ignore[arg-type]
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
    brush = pen.brush
    if pen.decorations:
        brush = brush._replace(bars=_bars(pen.decorations, font.shaper.ascent))
    baseline, size = y - pen.rise * scale, pen.size * scale
    fill = Run(tuple(words), x, baseline, size, width, pen.color, 0.0, font.slanted, 0.0, brush)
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


def bundled_measurer() -> Measurer:
    """Measures with the bundled fonts, for a sheet that belongs to no deck."""
    return Measurer(FontBook(Folder(bundled.FONTS), {}, {}, Cache()))


def set_label(measurer: Measurer, label: Label) -> list[Part]:
    """A sheet's label, at the origin. What no font has is left out, and what has no room is cut."""
    text = " ".join(label.text.split())
    pen = TextStyle("Source Sans 3", label.size, BOLD if label.bold else 400, color=Color(0.15, 0.15, 0.15))
    room = label.room or math.inf
    while True:
        line = unwrapped(measurer.paragraphs([(literal(text), pen)], []), pen.size)[0]
        if line.width * _LABEL_FLOOR <= room or len(text) < 2:
            break
        text = text[: min(len(text) - 2, int(len(text) * room / line.width / _LABEL_FLOOR))] + "…"
    scale = min(1, room / (line.width or 1))
    across = share_across("center" if label.anchor == "middle" else label.anchor, False)
    parts = line_parts(line, -line.width * scale * across, 0, scale)
    return [part for part in parts if isinstance(part, Run)]
