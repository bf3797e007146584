"""Blocks to strips: paragraphs, headings, lists and quotes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgen.booklet import blocks as b
from cardgen.booklet.components import glossary, set_components
from cardgen.booklet.design import INK
from cardgen.booklet.figures import set_figures
from cardgen.booklet.strips import KeepRule, Shape, Strip, kept, moved, spaced, whole
from cardgen.booklet.tables import set_table
from cardgen.booklet.text_area import LEADING, TextArea
from cardgen.booklet.typesetter import Span
from cardgen.diagnostics import warning
from cardgen.model.geometry import Box, Matrix

#: For each level of heading: its size and the gap above it, in ems.
_HEADINGS = {1: (1.95, 2.0), 2: (1.6, 1.7), 3: (1.18, 1.15)}
#: In ems. A list or a quote that would leave its text less than this is not indented.
_NARROWEST = 6


def set_blocks(blocks: Sequence[b.Block], measure: TextArea) -> list[Strip]:
    strips: list[Strip] = []
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        made = _set(block, measure)
        closes = isinstance(block, b.Text) and isinstance(after, b.Heading | None) and len(made) < 3
        if made and (closes or _introduces(before, block)):
            strips[-1:] = kept(strips[-1:], KeepRule.LOOSELY)
        strips += spaced(made, _gap(before, block, measure.depth) * measure.em)
    return strips


def _introduces(before: b.Block | None, block: b.Block) -> bool:
    return isinstance(before, b.Text) and not isinstance(block, b.Text | b.Heading | b.Divider)


def _gap(before: b.Block | None, block: b.Block, depth: int) -> float:
    if isinstance(before, b.Heading):
        return 0.55 if before.level < 3 or not isinstance(block, b.Text) else 0.25
    if all(isinstance(one, b.Text | b.ListBlock | None) for one in (before, block)):
        return 0.3 if depth and isinstance(block, b.ListBlock) else 0.55
    return 0.9


def _set(block: b.Block, measure: TextArea) -> list[Strip]:
    match block:
        case b.Text():
            return whole(measure.text(block.spans), 4.5 * LEADING * measure.em)
        case b.Heading():
            return _heading(block, measure)
        case b.Figures():
            return set_figures(block.figures, measure)
        case b.ListBlock():
            return _items(block, measure)
        case b.RulesTable():
            return set_table(block, measure, set_blocks)
        case b.Quote():
            return _quote(block.blocks, measure)
        case b.Code():
            style = measure.style._replace(size=measure.design.em * 0.9)
            return _quote([b.Text(block.spans)] if block.spans else [], measure.within(measure.width, style))
        case b.Divider():
            return [Strip(0.8, shapes=(Shape(Box(0, 0, measure.width, 0.8), measure.design.rule),))]
        case b.Components():
            return set_components(measure)
        case b.Glossary():
            if not (entries := list(glossary(measure.deck))):
                message = "the deck has no keywords with reminders to list here"
                hint = "Add `keywords:` to it."
                measure.problems.append(warning("bad-placeholder", block.place, message, hint))
            return set_blocks(entries, measure)


def _heading(heading: b.Heading, measure: TextArea) -> list[Strip]:
    design = measure.design
    scale, gap = _HEADINGS.get(heading.level, (1.0, 0.9))
    strips = measure.text(heading.spans, design.title(scale, INK if heading.level > 3 else None))
    if heading.level < 3:
        weight = 0.6 if design.low_ink else 0.15 * design.em
        line = Shape(Box(0, 0.2 * design.em, measure.width, weight), design.color, weight / 2)
        strips.append(Strip(line.box.bottom, shapes=(line,)))
    words = b.wording(heading.spans) or "".join(span.text for span in heading.spans)
    strips[0] = replace(strips[0], gap=gap * design.em, bookmark=(heading.level, words))
    return kept(strips)


def _quote(blocks: Sequence[b.Block], measure: TextArea) -> list[Strip]:
    side = 0.8 * measure.em if measure.width > (_NARROWEST + 1.6) * measure.em else 0
    inner = moved(set_blocks(blocks, replace(measure, width=measure.width - 2 * side, on_tint=True)), side)
    return whole(measure.tinted(inner, 0.65 * measure.em), measure.short)


def _items(items: b.ListBlock, measure: TextArea) -> list[Strip]:
    numbers = [None if items.start is None else items.start + at for at in range(len(items.items))]
    discs = not (measure.depth or measure.design.low_ink) and (numbers[-1] or 0) < 100
    markers = [_marker(number, discs, measure) for number in numbers]
    indent = max(width for _, width in markers) + 0.5 * measure.em
    hanging = measure.width - indent >= _NARROWEST * measure.em
    start = indent if hanging else 0
    inner = replace(measure, width=measure.width - start, depth=measure.depth + 1)
    strips: list[Strip] = []
    for at, (blocks, (marker, width)) in enumerate(zip(items.items, markers, strict=True)):
        if at in (1, len(markers) - 1):  # Neither the first item nor the last stands alone.
            strips[-1:] = kept(strips[-1:], KeepRule.LOOSELY)
        body = measure.placed(set_blocks(blocks, inner), start, inner.width)
        marker = marker.moved(measure.left_of(indent - 0.5 * measure.em - width, width))
        if hanging and body and isinstance(blocks[0], b.Text | b.Heading | b.Figures):
            body[0] = replace(body[0], ink=marker.ink + body[0].ink, shapes=marker.shapes + body[0].shapes)
        else:
            body.insert(0, replace(marker, keep=KeepRule.FIRMLY if body else KeepRule.NOT))
        strips += [replace(body[0], gap=0.35 * measure.em), *body[1:]]
    return strips


def _marker(number: int | None, disc: bool, measure: TextArea) -> tuple[Strip, float]:
    """A bullet or a number, one line high, and its width."""
    design, em = measure.design, measure.em
    step = em * LEADING
    if number is None:
        dot = Box(0.3 * em, step / 2 - 0.13 * em, 0.38 * em, 0.38 * em)
        shape = Shape(dot, design.strong, dot.width / 2, 0.07 * em if measure.depth % 2 else 0.0)
        return Strip(step, shapes=(shape,)), dot.right
    style = design.title(em / design.em * 0.82, design.on_color) if disc else design.title(em / design.em)
    spans = [Span(str(number) if disc else f"{number}.")]
    width = step if disc else min(measure.width, measure.typesetter.widths(spans, style)[1])
    line = measure.within(width, style, "center").text(spans)[0]
    ink = tuple((Matrix.move(0, (step - line.height) / 2) @ at, parts) for at, parts in line.ink)
    return Strip(step, ink, (Shape(Box(0, 0, step, step), design.color, step / 2),) if disc else ()), width
