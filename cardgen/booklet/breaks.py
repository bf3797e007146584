"""Where a column ends."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from cardgen.booklet.design import Design
from cardgen.booklet.strips import KeepRule, Strip, fitting, height_of

#: The share of a page that may stay empty, to hold together what only reads better so.
_LARGEST_GAP = 0.42
#: In ems: how much longer than its neighbour a column may be, so that the next starts with a heading.
_UNEVEN = 7


def cut(strips: Sequence[Strip], room: float, design: Design) -> int:
    """How many strips go in a column of this height. It may be none."""
    most = fitting(strips, room)
    count = _before(strips, most, KeepRule.LOOSELY)
    if height_of(strips[count:most]) > _LARGEST_GAP * design.area.height:
        return _before(strips, most, KeepRule.FIRMLY)
    return count


def forced_cut(strips: Sequence[Strip], room: float) -> int:
    """For a whole column in which no break is allowed. A repeated header never fills it alone."""
    header = next((at for at, strip in enumerate(strips) if len(strip.resume) == at > 0), 0)
    return max(fitting(strips, room), header + 1)


def even_cut(strips: Sequence[Strip], room: float, columns: int, design: Design) -> int:
    """As `cut`, for the first of several columns that are to end level, and hold no less for it."""

    def left_over(first: int, height: float) -> int:
        rest = rest_after(strips, first)
        for _ in range(columns - 1):
            rest = rest_after(rest, cut(rest, height, design))
        return len(rest)

    most = cut(strips, room, design)
    if columns == 1 or not most:
        return most
    least = left_over(most, room)
    level = bisect_left(range(int(room)), True, key=lambda h: left_over(cut(strips, h, design), h) <= least)
    count = cut(strips, level, design) if level < int(room) else most
    for at in range(1, min(most + 1, len(strips))):
        starts_section = strips[at].bookmark and not strips[at - 1].keep
        near = starts_section and abs(height_of(strips[:at]) - level) <= _UNEVEN * design.em
        if near and left_over(at, room) <= least:
            return at
    return count if count and left_over(count, room) <= least else most


def rest_after(strips: Sequence[Strip], count: int) -> Sequence[Strip]:
    """What starts the next column."""
    return [*strips[count].resume, *strips[count:]] if 0 < count < len(strips) else strips[count:]


def _before(strips: Sequence[Strip], count: int, keep: KeepRule) -> int:
    while 0 < count < len(strips) and strips[count - 1].keep >= keep:
        count -= 1
    return count
