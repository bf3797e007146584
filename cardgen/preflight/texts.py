"""Preflight of a face's text: the safe zone, its size, its contrast, and whether it can be seen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, zip_longest
from operator import add, attrgetter
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic, warning
from cardgen.model.drawing import Drawing, Run, Slot
from cardgen.model.geometry import Box, CardFormat, Matrix, decimal, size_text
from cardgen.preflight.backdrop import Backdrop, Strip, line_contrast, marked, picture_box, without_text

SMALLEST_TEXT = 6.0
LEAST_CONTRAST = 3.0
#: A fainter text or picture is taken for a watermark, which need not be read.
FAINT = 0.35
#: Glyphs have some air around them, so a line's box may overstep the safe zone by this many points.
_TOLERANCE = 0.75
#: Comparing every two lines of a face that has thousands would take too long.
_MOST_PAIRED = 300
_TOP, _BOTTOM = attrgetter("top"), attrgetter("bottom")


class PrintedLine(NamedTuple):
    slot: Slot
    run: Run
    box: Box


@lru_cache(maxsize=4096)
def lines_of(slot: Slot) -> tuple[PrintedLine, ...]:
    lines = []
    for run in slot.parts:
        if isinstance(run, Run) and not run.stroke and (top := max(map(_TOP, run.words))) > 0:
            height = (top + max(map(_BOTTOM, run.words))) * run.size
            if run.angle:
                turned = slot.matrix @ Matrix.move(run.x, run.y) @ Matrix.turn(run.angle)
                box = turned.box(Box(0, -top * run.size, run.width, height))
            else:
                box = slot.matrix.box(Box(run.x, run.y - top * run.size, run.width, height))
            lines.append(PrintedLine(slot, run, box))
    return tuple(lines)


def text_blocks(faces: list[Drawing], lines: list[list[PrintedLine]]) -> dict[Drawing, Drawing]:
    """For each face that has text, a drawing that is marked wherever a text could show. Faces share them."""
    alike: dict[tuple[str, tuple[tuple[int, Slot], ...]], list[Drawing]] = {}
    for face, found in zip(faces, lines, strict=True):
        if found:
            key = without_text(face.frame), tuple(_pictures_over_text(face, found))
            alike.setdefault(key, []).append(face)
    blocks: dict[Drawing, Drawing] = {}
    for (_, pictures), group in alike.items():
        blocks |= dict.fromkeys(group, marked(group[0], dict(_text_areas(group)), dict(pictures)))
    return blocks


def _pictures_over_text(face: Drawing, lines: list[PrintedLine]) -> Iterator[tuple[int, Slot]]:
    for at, slot in enumerate(face.slots):
        if slot.insets and (box := picture_box(slot)):
            earlier = face.slots[:at]
            if any(box.overlaps(it.box) for it in lines if it.slot in earlier):
                yield at, slot


def _text_areas(faces: list[Drawing]) -> Iterator[tuple[int, Box]]:
    """Each slot's number, and the box around its lines on all of the faces."""
    for at, slots in enumerate(zip_longest(*(face.slots for face in faces))):
        if boxes := [line.box for slot in set(slots) if slot for line in lines_of(slot)]:
            xs, ys, widths, heights = zip(*boxes, strict=True)
            right, bottom = max(map(add, xs, widths)), max(map(add, ys, heights))
            yield at, Box.around([(min(xs), min(ys)), (right, bottom)])


def text_problems(
    lines: list[PrintedLine], card: CardFormat, backdrop: Backdrop, blocks: Backdrop
) -> Iterator[Diagnostic]:
    safe = card.safe_margin - _TOLERANCE
    lines = [it for it in lines if it.slot.opacity and not 0 < it.run.color.alpha * it.slot.opacity < FAINT]
    for line in lines:
        slot, run, box = line
        if (depth := _depth(slot, run, box, card)) < safe:
            where = "runs over the cut" if depth < 0 else "is outside the safe zone"
            hint = f"Keep text {size_text(card.safe_margin)} inside the cut: shorten it, or put it in a box."
            yield warning("unsafe-text", slot.place, f"a text {where}", hint).or_several(
                "over the cut" if depth < 0 else "outside the safe zone", "texts lie {}"
            )
        if (size := run.size * slot.matrix.zoom) < SMALLEST_TEXT - 0.05:
            message = f"a text is smaller than {decimal(SMALLEST_TEXT)} pt, which is hard to read"
            hint = f"It is {decimal(size, 1)} pt. Raise its `font-size` or `min-font-size`."
            yield warning("small-text", slot.place, message, hint).or_several(
                f"{decimal(size, 1)} pt",
                f"texts are smaller than {decimal(SMALLEST_TEXT)} pt, which is hard to read: {{}}",
                "Raise their `font-size` or `min-font-size`.",
            )
        rows = backdrop.rows(box)
        if depth >= 0 and run.color.alpha and backdrop.covers(blocks, rows, size / 2):
            hint = "Move it clear of what covers it, put it later in the file, or widen its `clip-path`."
            yield warning("hidden-text", slot.place, "a text is covered or clipped, wholly or in part", hint)
        elif (
            not _stands_out(line, backdrop.behind(rows))
            and not _outlined(slot, run)
            and not _shadowed(line, lines, backdrop)
        ):
            message = f"a text in {run.color.hex} has too little contrast with what lies behind it"
            hint = f"Aim for {decimal(LEAST_CONTRAST)}:1. `{{{{ color | ink }}}}` picks a fill that reads."
            yield warning("low-contrast", slot.place, message, hint).or_several(
                run.color.hex, "texts in {} have too little contrast with what lies behind them"
            )
    heights = [(it.box.y, it.box.bottom, it) for it in lines[:_MOST_PAIRED]]
    for (top, bottom, one), (other_top, other_bottom, other) in combinations(heights, 2):
        if top < other_bottom and other_top < bottom and _overprint(one, other):
            hint = "Give the box a `height`, so that its text shrinks to fit, or move one of them."
            yield warning("hidden-text", one.slot.place, "a text runs into another", hint)


def _stands_out(line: PrintedLine, behind: Strip) -> bool:
    slot, run, _ = line
    color = run.color._replace(alpha=run.color.alpha * slot.opacity) if slot.opacity < 1 else run.color
    return not color.alpha or line_contrast(behind, color) >= LEAST_CONTRAST - 0.05


def _shadowed(line: PrintedLine, lines: list[PrintedLine], backdrop: Backdrop) -> bool:
    """Whether it is one of two copies of a text, a shadow and its face, of which the other reads."""
    twins = (it for it in lines if it.run.text == line.run.text and it.box.overlaps(line.box))
    return any(_stands_out(twin, backdrop.behind(backdrop.rows(twin.box))) for twin in twins)


def _overprint(one: PrintedLine, other: PrintedLine) -> bool:
    """A number on a symbol, a shadow, and the upright boxes of slanted lines overlap on purpose."""
    if one.slot is other.slot or not one.box.overlaps(other.box):
        return False
    (first, a), (second, b) = ((it.run.text.strip(), it.box) for it in (one, other))
    upright = not any(it.run.angle or abs(it.slot.matrix.a * it.slot.matrix.b) > 1e-6 for it in (one, other))
    across, down = min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)
    deep = min(across, down) > 0.4 * min(a.width, a.height, b.width, b.height)
    return deep and upright and first != second and min(len(first), len(second)) > 2


def _depth(slot: Slot, run: Run, box: Box, card: CardFormat) -> float:
    """How far inside the trim line a line of text stays."""
    if card.shape == "rectangle":
        x, y, width, height = box
        return min(x, y, card.width - (x + width), card.height - (y + height))
    # The upright box around a turned line reaches much further than the line does.
    turned = slot.matrix @ Matrix.move(run.x, run.y) @ Matrix.turn(run.angle)
    top = max(word.top for word in run.words) * run.size
    return min(card.depth(*turned.point(*corner)) for corner in Box(0, -top, run.width, top).corners())


def _outlined(slot: Slot, run: Run) -> bool:
    return any(isinstance(other, Run) and other.stroke and other.color != run.color for other in slot.parts)
