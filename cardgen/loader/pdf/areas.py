"""Sets of cells that equal outlines, pictures and groups propose."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from cardgen.loader.pdf.sizes import SAME, centre, could_be_card, difference, size_of
from cardgen.model.geometry import INCH, Box, Shape
from cardgen.storage.pdf_pages.paths import overlap
from cardgen.storage.pdf_pages.values import PageArea

#: Cards that were placed with their bleed overlap by at most this much.
_MOST_OVERLAP = 0.55 * INCH
_MOST_CELLS = 400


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
