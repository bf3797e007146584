"""Guides to cut and fold by, and how much of its bleed each card may paint beside them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from cardgen.impose.grid import EPSILON, neighbours
from cardgen.impose.lines import Interval, StraightLine, without
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import Box, CardFormat, Matrix, Outline, Point, polygon
from cardgen.model.nets import Net
from cardgen.model.sheets import Label, Mark

HAIRLINE = 0.3
#: White under each guide keeps it visible on a dark bleed.
HALO = 0.9
#: How far guides stay from a face, so that a cut that strays a little leaves no ink on the card.
CLEARANCE = 2.0
#: How far guides reach beyond the bleed.
REACH = 14.0
SHORTEST = 3.0
#: Short enough to fall away with a rounded corner.
TICK = 3.5
CIRCLE_SIDES = 48
_PARTING_WORDS = 52.0


def front_marks(
    format: CardFormat, slots: Sequence[Matrix], settings: PrintSettings, paper: Box
) -> tuple[Mark, ...]:
    """The guides on the side that is cut from. `paper` is the part of the page that they may use."""
    if settings.marks == "none" or isinstance(format, Net):  # A net has its own lines.
        return ()
    if settings.marks == "outline":
        return _outlines(format, slots, settings.spacing == "bleed" and format.bleed >= HALO)
    if format.shape == "circle":
        return _haloed(_rings(format, slots))
    printable = Box(0, 0, *settings.paper).grown(EPSILON - settings.margin)
    guides: list[Outline] = []
    for line, cut, free in _guides(format, slots, paper, CLEARANCE):
        ticks = _ticks(line, cut, free, printable) if format.shape == "rectangle" else []
        guides.append(line.drawn(free + ticks))
    return _haloed(guides)


def back_marks(
    format: CardFormat, slots: Sequence[Matrix], settings: PrintSettings, paper: Box
) -> tuple[Mark, ...]:
    """Guides to line up a sheet of backs by. The second side drifts, so they keep out of the bleed too."""
    if settings.marks == "none" or format.shape == "circle" or isinstance(format, Net):
        return ()
    guides = _guides(format, slots, paper, format.bleed + CLEARANCE)
    return _haloed([line.drawn(free) for line, _, free in guides])[1:]


def fold_line(paper: Point, edge: str) -> Mark:
    width, height = paper
    ends = [(width / 2, 0), (width / 2, height)] if edge == "long" else [(0, height / 2), (width, height / 2)]
    return Mark(polygon(ends, closed=False), 0.5, dash=(4, 3))


def parting_lines(
    papers: Sequence[Box], settings: PrintSettings, words: str
) -> tuple[list[Mark], list[Label]]:
    """A line along the top of each part of a shared sheet, with some words in a gap near its start."""
    marks, labels = [], []
    for paper in papers if settings.marks != "none" else ():
        start = settings.margin + 12
        for ends in ((0, start - 3), (start + _PARTING_WORDS + 3, paper.right)):
            marks.append(Mark(polygon([(x, paper.y) for x in ends], closed=False), 0.5, 0.35))
        labels.append(
            Label(words, start + _PARTING_WORDS / 2, paper.y + 1.8, 5.5, "middle", room=_PARTING_WORDS)
        )
    return marks, labels


def cuts(format: CardFormat, slots: Sequence[Matrix]) -> list[tuple[StraightLine, Interval]]:
    """Every straight cut, from the first card that it trims to the last."""
    found: list[tuple[StraightLine, Interval]] = []
    trim = corners(format)
    edges = [(slot.point(*trim[i - 1]), slot.point(*trim[i])) for slot in slots for i in range(len(trim))]
    for line, edge in sorted((StraightLine.through(*edge), edge) for edge in edges):
        ends = [line.along(end) for end in edge]
        if found and math.dist(found[-1][0], line) < EPSILON:
            ends += found.pop()[1]
        found.append((line, (min(ends), max(ends))))
    return found


def _guides(
    format: CardFormat, slots: Sequence[Matrix], paper: Box, clearance: float
) -> Iterator[tuple[StraightLine, Interval, list[Interval]]]:
    """Each cut, with its stretches in and around the block that stay `clearance` away from every card."""
    keep_out = corners(format, clearance)
    cards = [[slot.point(*corner) for corner in keep_out] for slot in slots]
    block = Box.around(point for card in cards for point in card).grown(format.bleed + REACH - clearance)
    for line, cut in cuts(format, slots):
        near, on_paper = line.inside(block.corners()), line.inside(paper.grown(EPSILON).corners())
        if near and on_paper:
            whole = (max(near[0], on_paper[0]), min(near[1], on_paper[1]))
            yield line, cut, without(whole, map(line.inside, cards), SHORTEST)


def _ticks(line: StraightLine, cut: Interval, free: list[Interval], printable: Box) -> list[Interval]:
    """Ticks on the cut itself, at its outer corners, where its guides are beyond the printer's reach."""
    (start, end), (first, last) = cut, line.inside(printable.corners()) or cut
    sure = [(low, high) for low, high in free if min(high, last) - max(low, first) >= SHORTEST]
    third = (end - start) / 3
    ticks = [] if any(low < start + third for low, _ in sure) else [(start - CLEARANCE, start + TICK)]
    return ticks if any(high > end - third for _, high in sure) else [*ticks, (end - TICK, end + CLEARANCE)]


def _rings(format: CardFormat, slots: Sequence[Matrix]) -> Iterator[Outline]:
    """A broken ring just outside each circle, to centre a punch in or to follow with scissors."""
    middle = format.width / 2
    far = middle + HALO
    dashes = [
        [(middle + far * math.cos(way), middle + far * math.sin(way)) for way in map(math.radians, ways)]
        for ways in ((centre - 5, centre, centre + 5) for centre in range(0, 360, 30))
    ]
    for slot, near in zip(slots, neighbours(format, slots, HALO), strict=True):
        for dash in dashes:
            if all(format.depth(x - dx, y - dy) < -HALO * 0.6 for dx, dy in near for x, y in dash):
                yield polygon((slot.point(*point) for point in dash), closed=False)


def _outlines(format: CardFormat, slots: Sequence[Matrix], apart: bool) -> tuple[Mark, ...]:
    """A line around each card: just outside the trim, or on the cut itself where cards share it."""

    def around(grow: float, gray: float) -> Mark:
        outline = format.outline(grow)
        return Mark(tuple(step for slot in slots for step in slot.outline(outline)), HAIRLINE, gray)

    return (around(HAIRLINE * 1.5, 1), around(HAIRLINE / 2, 0)) if apart else (around(0, 0.5),)


def _haloed(guides: Iterable[Outline]) -> tuple[Mark, ...]:
    outline = tuple(step for guide in guides for step in guide)
    return (Mark(outline, HALO, 1), Mark(outline, HAIRLINE)) if outline else ()


def clips(format: CardFormat, slots: Sequence[Matrix], touching: bool) -> list[Outline]:
    """Each card's outline with its bleed, on the page. Touching cards share the paper between them evenly."""
    if not (touching and format.bleed):
        whole = format.outline(format.bleed)
        return [slot.outline(whole) for slot in slots]

    @cache
    def share(near: tuple[Point, ...]) -> Outline:
        points = corners(format, format.bleed)
        for step in near:
            points = _nearer_half(points, (format.width / 2, format.height / 2), step)
        return polygon(points)

    around = neighbours(format, slots, format.bleed)
    return [slot.outline(share(tuple(sorted(near)))) for slot, near in zip(slots, around, strict=True)]


def corners(format: CardFormat, grow: float = 0.0, circle_sides: int = CIRCLE_SIDES) -> list[Point]:
    """The outline as a polygon, clockwise. A circle's lies just outside it."""
    if format.shape != "circle":
        return [(xy[0], xy[1]) for _, xy in format.outline(grow) if xy]
    middle, step = format.width / 2, math.tau / circle_sides
    far = (middle + grow) / math.cos(step / 2)
    ways = [(i + 0.5) * step for i in range(circle_sides)]
    return [(middle + far * math.cos(way), middle + far * math.sin(way)) for way in ways]


def _nearer_half(points: list[Point], centre: Point, step: Point) -> list[Point]:
    """The part of a convex polygon that is nearer to `centre` than to a neighbour one `step` away."""
    dx, dy = step
    beyond = [(x - centre[0] - dx / 2) * dx + (y - centre[1] - dy / 2) * dy for x, y in points]
    return kept_part(points, beyond)


def kept_part(points: Sequence[Point], beyond: Sequence[float]) -> list[Point]:
    """A convex polygon cut by a line. `beyond` says how far past the line each corner lies."""
    kept: list[Point] = []
    for i, (x, y) in enumerate(points):
        if beyond[i - 1] * beyond[i] < 0:
            (u, v), part = points[i - 1], beyond[i - 1] / (beyond[i - 1] - beyond[i])
            kept.append((u + (x - u) * part, v + (y - v) * part))
        if beyond[i] <= 0:
            kept.append((x, y))
    return kept
