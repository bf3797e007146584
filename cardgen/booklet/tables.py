"""Tables: columns as wide as their words need, and a header that is repeated after each break."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from cardgen.booklet import blocks as b
from cardgen.booklet.strips import Shape, Strip, beside, height_of, kept, on_panel, padded, whole
from cardgen.booklet.text_area import TextArea
from cardgen.booklet.typesetter import Style
from cardgen.diagnostics import error
from cardgen.model.geometry import Box

SetBlocks = Callable[[Sequence[b.Block], TextArea], list[Strip]]
#: The sizes to try, against the text around the table, before words are broken.
_SCALES = (0.93, 0.84, 0.75, 0.66)
#: In ems: the room on each side of a cell, and the least and the most that a picture asks for.
_PADDING = 0.5
_PICTURE = (4.0, 6.0)
#: In ems. Prose in a narrower column than this is hard to read.
_PROSE = 7.0


def is_cramped(table: b.RulesTable, measure: TextArea) -> bool:
    """Whether it should have the width of the page."""
    style, head = _styles(measure, _SCALES[0])
    needs = _needs(table, measure, style, head)
    return sum(max(least, min(most, _PROSE * style.size)) for least, most in needs) > measure.width


def set_table(table: b.RulesTable, measure: TextArea, set_blocks: SetBlocks) -> list[Strip]:
    for scale in _SCALES:
        style, head = _styles(measure, scale)
        needs = _needs(table, measure, style, head)
        if sum(least for least, _ in needs) <= measure.width:
            break
    widths, padding = _shared(needs, measure.width), _PADDING * style.size
    if any(width < min(need[0], 3 * style.size) - 0.01 for width, need in zip(widths, needs, strict=True)):
        message = f"a table of {len(widths)} columns is too wide for the paper"
        hint = "Split it in two, or swap its rows and columns."
        measure.problems.append(error("bad-table", table.place, message, hint))
        return []

    def row(cells: Sequence[b.Blocks], style: Style) -> list[Strip]:
        columns, start = [], padding
        for blocks, width, align in zip(cells, widths, table.aligns, strict=True):
            inner = measure.within(max(width - 2 * padding, 1), style, align)
            columns.append(measure.placed(set_blocks(blocks, inner), start, inner.width))
            start += width
        return beside(columns, measure.short)

    header = _header(row(table.rows[0], head), measure)
    repeated = tuple(kept(header)) if height_of(header) <= measure.short else ()
    rows = [_ruled(row(cells, style), measure) for cells in table.rows[1:]]
    if rows:
        header[-1:] = kept(header[-1:])
    body = [replace(strip, resume=repeated) for strips in rows for strip in strips]
    return whole(header + body, measure.short)


def _styles(measure: TextArea, scale: float) -> tuple[Style, Style]:
    """For the cells, and for the header."""
    design = measure.design
    return design.text(scale), design.title(scale, None if design.low_ink else design.on_color)


def _needs(table: b.RulesTable, measure: TextArea, style: Style, head: Style) -> list[tuple[float, float]]:
    """The least and the most width that each column can use."""

    def of(block: b.Block, style: Style) -> tuple[float, float]:
        if isinstance(block, b.Text):
            return measure.typesetter.widths(block.spans, style)
        return _PICTURE[0] * style.size, _PICTURE[1] * style.size

    needs, sides = [], 2 * _PADDING * style.size + 0.01
    for column in zip(*table.rows, strict=True):
        found = [of(block, style if at else head) for at, cell in enumerate(column) for block in cell]
        least, most = map(max, zip((0.0, 0.0), *found, strict=True))
        needs.append((least + sides, most + sides))
    return needs


def _shared(needs: Sequence[tuple[float, float]], room: float) -> list[float]:
    least, most = (list(widths) for widths in zip(*needs, strict=True))
    if sum(most) <= room:
        return [width + (room - sum(most)) / len(most) for width in most]
    if sum(least) > room:
        return _capped([0.0] * len(least), least, room)
    # Short entries get to stay on one line, and then the columns of prose share the rest by their length.
    fair = _capped(least, most, sum(least) + (room - sum(least)) * 0.6)
    share = (room - sum(fair)) / (sum(most) - sum(fair))
    return [low + (high - low) * share for low, high in zip(fair, most, strict=True)]


def _capped(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    """Widths that fill the room, and are as equal as their bounds allow."""
    low, high, widths = 0.0, room, list(least)
    for _ in range(40):
        cap = (low + high) / 2
        widths = [max(a, min(cap, z)) for a, z in zip(least, most, strict=True)]
        low, high = (low, cap) if sum(widths) > room else (cap, high)
    return widths


def _header(strips: Sequence[Strip], measure: TextArea) -> list[Strip]:
    """A header of empty cells, which Markdown needs for a table without one, is only a line."""
    design, em = measure.design, measure.em
    if design.low_ink or not strips:
        line = Strip(0.3 * em, shapes=(Shape(Box(0, 0.3 * em - 0.8, measure.width, 0.8), design.strong),))
        return [*kept(strips), line]
    shape = Shape(Box(0, 0, measure.width, 0), design.color, 0.35 * em)
    return on_panel(kept(strips), shape, 0.33 * em)


def _ruled(strips: Sequence[Strip], measure: TextArea) -> list[Strip]:
    padding = 0.3 * measure.em
    line = Shape(Box(0, padding - 0.5, measure.width, 0.5), measure.design.rule)
    *body, foot = padded(strips or [Strip(measure.em)], padding)
    return [*body, replace(foot, shapes=(line,))]
