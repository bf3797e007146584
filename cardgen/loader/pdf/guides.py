"""The sets of cells that a page's crop marks, cut lines and equal areas propose."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from cardgen.loader.pdf.cells import SAME, block_of, centre, clusters, could_be_card, difference, size_of
from cardgen.loader.pdf.ink import Ink, box_of
from cardgen.model.geometry import INCH, Box, Point, Shape
from cardgen.pictures.pdf.values import SMALLEST, PageArea, Stroke, contains, overlap

Span = tuple[float, float]
#: Strokes that are nearer than this lie on one line.
_NEAR = 1.1
#: A dashed line has gaps of at most this length.
_DASH_GAP = 7.0
#: The rows of a table often differ in height by this much.
_UNEVEN = 2.3
_MOST_PLACES = 70
_MOST_DIVISIONS = 4
#: Cards that were placed with their bleed overlap by at most this much.
_MOST_OVERLAP = 0.55 * INCH
_MOST_CELLS = 400


class GuideLine(NamedTuple):
    """The strokes that share a place on one axis, with dashes joined up."""

    at: float
    spans: list[Span]

    def drawn(self, start: float, end: float) -> float:
        """How much of a stretch it covers, from 0 to 1."""
        return sum(max(0, min(end, high) - max(start, low)) for low, high in self.spans) / (end - start)


def from_marks(strokes: Sequence[Stroke], areas: Sequence[PageArea], ink: Ink) -> Iterator[list[Box]]:
    """Grids in which a mark sticks out of the block of cards at every cut."""
    cards = [area.box.grown(-1) for area in areas if could_be_card(area.box[2:])]
    loose = (it for it in _without_rulers(strokes) if not any(contains(card, box_of(it)) for card in cards))
    free = list(filter(ink.is_on_paper, loose))
    upright, level = _lines(free, True), _lines(free, False)
    for columns, rows in product(_divisions(_places(upright)), _divisions(_places(level))):
        cells = cells_between(columns, rows)
        block = block_of(cells)
        columns_marked = _are_marked(upright, columns, block.y, block.bottom)
        if columns_marked and _are_marked(level, rows, block.x, block.right):
            yield cells


def from_lines(strokes: Sequence[Stroke], page: Point) -> Iterator[list[Box]]:
    """Grids of cells that have lines between them. The outer edge may be the page's, or have no line."""
    upright, level = (
        [line for line in _lines(strokes, way) if _longest(line) >= SMALLEST] for way in (True, False)
    )
    across = _divisions(_places(upright, by_length=True), _UNEVEN, (*_ends(level), 0, page[0]))
    down = _divisions(_places(level, by_length=True), _UNEVEN, (*_ends(upright), 0, page[1]))
    for columns, rows in product(across, down):
        ruled = [
            cell
            for cell in cells_between(columns, rows)
            if _is_ruled(upright, (cell.x, cell.right), (cell.y, cell.bottom), columns)
            and _is_ruled(level, (cell.y, cell.bottom), (cell.x, cell.right), rows)
        ]
        if len(ruled) > 1 and not _is_finer(level, rows, columns) and not _is_finer(upright, columns, rows):
            yield ruled


def _is_finer(lines: list[GuideLine], spans: list[Span], across: list[Span]) -> bool:
    """Whether lines across the whole block divide the cells evenly or often, as in a list."""
    whole = [line for line in lines if line.drawn(across[0][0], across[-1][1]) > 0.99]
    through = _through(whole, spans)
    evenly = [(low + (high - low) * share) for low, high in spans for share in (1 / 3, 1 / 2, 2 / 3)]
    dividing = sum(any(_at(through, place)) for place in evenly)
    return len(through) > 2 * len(spans) or dividing >= len(spans)


def _through(lines: list[GuideLine], spans: list[Span]) -> list[GuideLine]:
    """The lines that run through a span, well away from its ends."""
    return [line for line in lines if any(low + 15 < line.at < high - 15 for low, high in spans)]


def cells_between(columns: list[Span], rows: list[Span]) -> list[Box]:
    return [Box(left, top, right - left, bottom - top) for top, bottom in rows for left, right in columns]


def _without_rulers(strokes: Sequence[Stroke]) -> list[Stroke]:
    """Leave out short strokes that stand in a close row, as the ticks of a ruler do."""
    rows: dict[object, list[Stroke]] = {}
    for stroke in strokes:
        if stroke.end - stroke.start < 12:
            for end in (stroke.start, stroke.end):
                rows.setdefault((stroke.upright, round(end)), []).append(stroke)
    ticks = set()
    for row in rows.values():
        places = sorted({round(stroke.at) for stroke in row})
        ticks |= {it for it in row if bisect_right(places, it.at + 38) - bisect_left(places, it.at - 38) > 4}
    return [stroke for stroke in strokes if stroke not in ticks]


def _lines(strokes: Sequence[Stroke], upright: bool) -> list[GuideLine]:
    groups: list[list[Stroke]] = []
    for stroke in sorted(it for it in strokes if it.upright == upright):
        if groups and stroke.at - groups[-1][0].at <= _NEAR:
            groups[-1].append(stroke)
        else:
            groups.append([stroke])
    return [_joined(group) for group in groups]


def _joined(strokes: list[Stroke]) -> GuideLine:
    spans: list[Span] = []
    for start, end in sorted((stroke.start, stroke.end) for stroke in strokes):
        if spans and start - spans[-1][1] <= _DASH_GAP:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    length = sum(it.end - it.start for it in strokes)
    return GuideLine(sum(it.at * (it.end - it.start) for it in strokes) / length, spans)


def _longest(line: GuideLine) -> float:
    return max(end - start for start, end in line.spans)


def _places(lines: list[GuideLine], by_length: bool = False) -> dict[float, float]:
    """Where the lines stand, and how much each counts. Of too many, those that reach furthest are kept."""
    furthest = sorted(lines, key=lambda line: line.spans[0][0] - line.spans[-1][1])
    return {
        line.at: sum(end - start for start, end in line.spans) ** 2 if by_length else 1
        for line in furthest[:_MOST_PLACES]
    }


def _ends(lines: list[GuideLine]) -> Span | tuple[()]:
    """Where the longest line starts and ends."""
    spans = (span for line in lines for span in line.spans)
    return max(spans, key=lambda span: span[1] - span[0], default=())


def _divisions(
    drawn: dict[float, float], uneven: float = _NEAR, edges: Sequence[float] = ()
) -> list[list[Span]]:
    """The best rows of equal spans that start and end on a line or an edge.

    `drawn` has each line's place and weight, and spans may differ in length by `uneven`.
    """
    bare = [edge for edge in clusters(edges, _NEAR) if all(abs(edge - it) > _NEAR for it in drawn)]
    places = sorted([*drawn, *bare])
    spans = [(start, end) for start, end in combinations(places, 2) if end - start >= SMALLEST]
    spans.sort(key=lambda span: span[1] - span[0])
    lengths = [end - start for start, end in spans]
    found: dict[tuple[Span, ...], None] = {}
    for length in clusters(lengths, _NEAR / 2):
        equal = spans[bisect_left(lengths, length - uneven) : bisect_right(lengths, length + uneven)]
        chains: list[list[Span]] = []
        for span in sorted(equal):
            before = [chain for chain in chains if -_NEAR <= span[0] - chain[-1][1] <= 0.4 * length]
            chains.append([*max(before, key=len), span] if before else [span])
        longest = max(chains, key=len)
        found[tuple(longest)] = None

    def merit(chain: tuple[Span, ...]) -> tuple[float, ...]:
        ends = {end for span in chain for end in span}
        return sum(drawn.get(end, 0) for end in ends), sum(end - start for start, end in chain)

    most = sorted(found, key=merit, reverse=True)[:_MOST_DIVISIONS]
    widest = sorted((chain for chain in found if len(chain) > 1), key=lambda chain: -merit(chain)[1])
    return [list(chain) for chain in dict.fromkeys([*most, *widest[:_MOST_DIVISIONS]])]


def _at(lines: list[GuideLine], place: float) -> Iterator[GuideLine]:
    """The lines that stand at this place."""
    return (line for line in lines if abs(line.at - place) <= _NEAR)


def _are_marked(lines: list[GuideLine], spans: list[Span], start: float, end: float) -> bool:
    """Whether the cuts of these spans, and no others, have a mark that sticks out of the block.

    Marks for the bleed or for the middle of a gutter may stand between the spans.
    """

    def sticks_out(line: GuideLine) -> bool:
        near = (span for span in line.spans if span[1] - span[0] > 2)
        return any(low < start - 1.5 or high > end + 1.5 for low, high in near)

    inside = _through(lines, spans)
    crossed = any(line.spans[0][0] < start - 1.5 and line.spans[-1][1] > end + 1.5 for line in inside)
    return not crossed and all(any(map(sticks_out, _at(lines, cut))) for span in spans for cut in span)


def _is_ruled(lines: list[GuideLine], sides: Span, stretch: Span, spans: list[Span]) -> bool:
    """Whether both sides of a cell are drawn. Cells that share their lines need none around the block."""
    abutting = all(after[0] - before[1] <= _NEAR for before, after in pairwise(spans))
    outer = (spans[0][0], spans[-1][1]) if abutting else ()
    needed = (side for side in sides if all(abs(side - edge) > _NEAR for edge in outer))
    return all(any(line.drawn(*stretch) > 0.75 for line in _at(lines, side)) for side in needed)


def from_areas(areas: Sequence[PageArea]) -> Iterator[tuple[Shape, list[Box]]]:
    """Each set of areas that have one shape and size, and that lie side by side."""
    groups: list[list[PageArea]] = []
    for area in areas:
        if could_be_card(size := size_of(area.box)):
            alike = (it for it in groups if it[0].shape == area.shape)
            group = next((it for it in alike if difference(size, size_of(it[0].box)) <= SAME), None)
            if group is None:
                groups.append([area])
            elif len(group) < _MOST_CELLS and all(_apart(area.box, other.box) for other in group):
                group.append(area)
    for group in groups:
        boxes = [area.box for area in group]
        if group[0].shape == "circle":
            # Rings that are drawn just outside touching circles overlap.
            pairs = combinations(map(centre, boxes), 2)
            nearest = min((math.dist(*pair) for pair in pairs), default=math.inf)
            yield "circle", [box.grown(min(0, nearest - box.width) / 2) for box in boxes]
        elif group[0].shape == "hexagon":
            yield "hexagon", boxes
        elif (deepest := _deepest_overlap(boxes)) <= _MOST_OVERLAP and not _interlock(boxes):
            yield "rectangle", [box.grown(-deepest / 2) for box in boxes]


def _apart(first: Box, second: Box) -> bool:
    return difference(centre(first), centre(second)) > 2 * SAME


def _interlock(boxes: list[Box]) -> bool:
    """Whether they overlap in staggered rows, as the boxes around circles and hexagons do."""
    for first, second in combinations(boxes, 2):
        shared = overlap(first, second)
        along = max(shared.width / first.width, shared.height / first.height)
        if min(shared.width, shared.height) > SAME and 0.3 < along < 0.8:
            return True
    return False


def _deepest_overlap(boxes: list[Box]) -> float:
    shared = (overlap(*pair) for pair in combinations(boxes, 2))
    return max((min(box.width, box.height) for box in shared), default=0.0)
