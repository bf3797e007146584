"""Checks that need to see the face: text against what lies behind it, and colour that stops at the trim."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from cardgen.colors import Color, contrast
from cardgen.drawing import Drawing, Inset, Slot
from cardgen.geometry import Box, CardFormat, Point

if TYPE_CHECKING:
    from PIL.Image import Image

#: Pixels to the point.
ZOOM = 0.75
_EDGE_SAMPLES = 72
#: How far from the trim line, in points, the colour inside it and outside it is read.
_INSIDE, _OUTSIDE = 2.0, 4.5
_PAPER, _INK = 251, 225


def backdrop_of(face: Drawing, card: CardFormat, texts: list[Box]) -> Drawing:
    """The face without its text, and without pictures that touch neither a text nor the edge.

    What is left is the same for most cards of a deck, so that few need to be looked at.
    """

    def matters(slot: Slot) -> bool:
        part = slot.parts[0]
        if not isinstance(part, Inset) or part.text:
            return False
        box = slot.matrix.box(slot.box if slot.clipped else part.box)
        at_edge = min(card.depth(*corner) for corner in box.corners()) < 2 * _INSIDE
        return at_edge or len(slot.parts) > 1 or any(map(box.overlaps, texts))

    return replace(face, slots=tuple([slot if matters(slot) else Slot(slot.box, ()) for slot in face.slots]))


class Backdrop:
    def __init__(self, image: Image, canvas: Box) -> None:
        self._data, self._canvas = image.tobytes(), canvas
        self._width, self._height = image.size
        self._contrasts: dict[tuple[object, ...], float] = {}

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        left, top, width, height = self._canvas
        column, row = int((x - left) / width * self._width), int((y - top) / height * self._height)
        return min(max(column, 0), self._width - 1), min(max(row, 0), self._height - 1)

    def _pixel(self, column: int, row: int) -> bytes:
        at = 3 * (row * self._width + column)
        return self._data[at : at + 3]

    def contrast(self, box: Box, color: Color) -> float:
        """The contrast that all but the worst third of a line reaches, so that a stray speck is no alarm."""
        left, top = self._cell(box.x, box.y + box.height * 0.3)
        right, bottom = self._cell(box.right, box.y + box.height * 0.7)
        key = (left, top, right, bottom, color)
        if key not in self._contrasts:
            step = 3 * max(1, (right - left) // 12)
            starts = (3 * (row * self._width + left) for row in (top, bottom))
            spots = (at for start in starts for at in range(start, start + 3 * (right - left) + 1, step))
            ratios = sorted([_contrast(self._data[at : at + 3], color) for at in spots])
            self._contrasts[key] = ratios[len(ratios) // 3]
        return self._contrasts[key]

    def lacks_bleed(self, card: CardFormat) -> bool:
        """Whether ink reaches the cut along a stretch of the edge, with bare paper just beyond it."""
        if card.bleed < _INSIDE + 1:
            return False
        inside, outside = _around(card, _INSIDE), _around(card, -min(_OUTSIDE, card.bleed - 0.5))
        stops = sum(
            min(self._pixel(*self._cell(*inner))) < _INK and min(self._pixel(*self._cell(*outer))) >= _PAPER
            for inner, outer in zip(inside, outside, strict=True)
        )
        return stops >= _EDGE_SAMPLES // 12


@lru_cache(maxsize=65536)
def _contrast(pixel: bytes, color: Color) -> float:
    behind = Color(*(part / 255 for part in pixel))
    return contrast(behind.mixed(color._replace(alpha=1), color.alpha), behind)


@lru_cache(maxsize=64)
def _around(card: CardFormat, depth: float) -> list[Point]:
    """Points all round the card, at one depth inside its trim line."""
    x, y, points = card.width / 2, card.height / 2, []
    for step in range(_EDGE_SAMPLES):
        angle = math.tau * (step + 0.5) / _EDGE_SAMPLES
        dx, dy = math.cos(angle) * x, math.sin(angle) * y
        near, far = 0.0, 3.0
        for _ in range(14):
            middle = (near + far) / 2
            near, far = (
                (middle, far) if card.depth(x + dx * middle, y + dy * middle) > depth else (near, middle)
            )
        points.append((x + dx * near, y + dy * near))
    return points
