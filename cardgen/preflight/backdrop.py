"""Checks that need to see the face: text against what lies behind it, and colour that stops at the trim."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product
from operator import and_, eq, sub
from typing import TYPE_CHECKING

from cardgen.model.colors import Color, contrast
from cardgen.model.drawing import Drawing, Inset, Part, Slot
from cardgen.model.geometry import Box, CardFormat, Point
from cardgen.pictures.pixels import solid

if TYPE_CHECKING:
    from PIL.Image import Image

#: Pixels to the point.
ZOOM = 0.75
_EDGE_SAMPLES = 72
#: How far from the trim line, in points, the colour inside it and outside it is read.
_INSIDE, _OUTSIDE = 2.0, 4.5
_PAPER, _INK = 251, 240
#: Two levels of 255 that are further apart than this look different.
_VISIBLE = 24
#: A text with a filter, such as a drop shadow, stays in the frame: as an unpainted box, and then outlines.
_FILTERED_TEXT = re.compile(r'<g filter="[^>]*><rect fill="none"[^>]*/>(?:<path d="[^>]*/>)+</g>')
#: Pixels, as their reds, their greens and their blues.
Strip = tuple[bytes, bytes, bytes]
#: Two rows of pixels through the middle of a line of text: the first of each, and how far they go on.
Rows = tuple[int, int, int]


def backdrop_of(face: Drawing, card: CardFormat, texts: list[Box]) -> Drawing:
    """The face without its text, and without pictures that touch neither a text nor the edge.

    What is left is the same for most cards of a deck, so that few need to be looked at.
    """

    def matters(slot: Slot) -> bool:
        if not (box := picture_box(slot)) or (face.bleed_made and not texts):
            return False
        return _is_at_edge(box, card) or len(slot.parts) > 1 or any(map(box.overlaps, texts))

    slots = [slot if slot.insets and matters(slot) else slot.box for slot in face.slots]
    return _drawing(face.frame, face.box, tuple(slots))


@lru_cache(maxsize=256)
def _is_at_edge(box: Box, card: CardFormat) -> bool:
    return min(card.depth(*corner) for corner in box.corners()) < 2 * _INSIDE


@lru_cache(maxsize=256)
def _drawing(frame: str, canvas: Box, slots: tuple[Slot | Box, ...]) -> Drawing:
    """A box stands for an empty slot."""
    filled = [Slot(it, ()) if isinstance(it, Box) else it for it in slots]
    return Drawing(without_text(frame), canvas, tuple(filled))


def without_text(frame: str) -> str:
    return _FILTERED_TEXT.sub("", frame) if "<filter" in frame else frame


@lru_cache(maxsize=256)
def picture_box(slot: Slot) -> Box | None:
    """Where a slot's picture lies on the card. None for a text."""
    part = slot.parts[0] if slot.parts else None
    if not isinstance(part, Inset) or part.text:
        return None
    return slot.matrix.box(slot.box if slot.clipped else part.box)


@lru_cache(maxsize=256)
def stand_ins(backdrop: Drawing) -> tuple[Drawing, Drawing]:
    """The backdrop with its pictures all white, and all black. Where the two agree, no picture shows.

    A picture that lies under a text is often hidden there by the text's own panel.
    """
    slots = backdrop.slots
    boxes = [tuple([slot.box if slot.clipped else _reach(part) for part in slot.parts]) for slot in slots]
    return _stand_ins(backdrop.frame, backdrop.box, tuple([slot.box for slot in slots]), tuple(boxes))


def _reach(part: Part) -> Box:
    return part.box if isinstance(part, Inset) else Box(0, 0, 0, 0)


@lru_cache(maxsize=64)
def _stand_ins(
    frame: str, canvas: Box, stubs: tuple[Box, ...], boxes: tuple[tuple[Box, ...], ...]
) -> tuple[Drawing, Drawing]:
    def filled(color: str) -> Drawing:
        parts = (tuple(Inset(solid(color), box) for box in own) for own in boxes)
        return Drawing(frame, canvas, tuple(map(Slot, stubs, parts)))

    return filled("white"), filled("black")


def marked(face: Drawing, areas: Mapping[int, Box], pictures: Container[int]) -> Drawing:
    """The face with a block of a rare colour over each text's area. Only these slots' pictures stay."""
    slots = [slot if at in pictures else Slot(slot.box, ()) for at, slot in enumerate(face.slots)]
    for at in areas.keys() & range(len(slots)):
        block = face.slots[at].matrix.inverse().box(areas[at].grown(_INSIDE))
        slots[at] = Slot(slots[at].box, (Inset(solid("#fb05f3"), block),))
    return replace(face, frame=without_text(face.frame), slots=tuple(slots))


class Backdrop:
    def __init__(self, image: Image, canvas: Box) -> None:
        self._bands, self._canvas = [band.tobytes() for band in image.split()], canvas
        self._width, self._height = image.size
        self._behind: dict[Rows, Strip] = {}
        self._covered: dict[tuple[Backdrop, Rows, float], bool] = {}
        self._bleedless: dict[CardFormat, bool] = {}

    def _pixel(self, x: float, y: float) -> bytes:
        column, row = _cell(x, y, self._canvas, self._width, self._height)
        return bytes([band[row * self._width + column] for band in self._bands])

    def rows(self, line: Box) -> Rows:
        """They are the same for all backdrops of one face."""
        (x, y, width, height), columns = line, self._width
        left, top = _cell(x, y + height * 0.3, self._canvas, columns, self._height)
        right, bottom = _cell(x + width, y + height * 0.7, self._canvas, columns, self._height)
        return top * columns + left, bottom * columns + left, right - left

    def behind(self, rows: Rows) -> Strip:
        """A dozen or so pixels from each row."""
        if (strip := self._behind.get(rows)) is None:
            upper, lower = (slice(start, start + rows[2] + 1, max(1, rows[2] // 12)) for start in rows[:2])
            red, green, blue = (band[upper] + band[lower] for band in self._bands)
            strip = self._behind[rows] = red, green, blue
        return strip

    def covers(self, blocks: Backdrop, line: Rows, letter: float) -> bool:
        """Whether a block in a line's place leaves it as it was, for a third of it or a `letter`'s width."""
        if (key := (blocks, line, letter)) not in self._covered:
            self._covered[key] = self._covers(*key)
        return self._covered[key]

    def _covers(self, blocks: Backdrop, line: Rows, letter: float) -> bool:
        rows = [slice(start, start + line[2] + 1) for start in line[:2]]
        if all(min(map(sub, self._bands[1][row], blocks._bands[1][row])) > 0 for row in rows):
            return False  # The block has less green than most colours, which settles nearly every line.
        upper, lower = (bytes(map(eq, self._pixels(row), blocks._pixels(row))) for row in rows)
        stretch = b"\1" * max(3, math.ceil(letter * ZOOM))
        return 3 * sum(upper + lower) > len(upper + lower) or stretch in bytes(map(and_, upper, lower))

    def _pixels(self, row: slice) -> Iterator[tuple[int, ...]]:
        return zip(*(band[row] for band in self._bands), strict=True)

    def edge(self, card: CardFormat) -> list[tuple[int, ...]]:
        """Pixels all round the card, by turns just inside the cut and just beyond it."""
        spots = _edge_spots(card, self._canvas, self._width, self._height)
        return list(zip(*[map(band.__getitem__, spots) for band in self._bands], strict=True))

    def differs_across_cut(self, other: Backdrop, card: CardFormat, box: Box) -> bool:
        """Whether the two differ within a box, both just inside the cut and just beyond it."""
        x, y, width, height = self._canvas
        left, top = _cell(box.x, box.y, self._canvas, self._width, self._height)
        right, bottom = _cell(box.right, box.bottom, self._canvas, self._width, self._height)
        sides = set()
        for row, column in product(range(top, bottom + 1), range(left, right + 1)):
            at = (x + (column + 0.5) * width / self._width, y + (row + 0.5) * height / self._height)
            depth = card.depth(*at)
            near = 0.5 / ZOOM < abs(depth) < _OUTSIDE
            if near and max(map(abs, map(sub, self._pixel(*at), other._pixel(*at)))) > _VISIBLE:
                sides.add(depth > 0)
        return len(sides) == 2

    def lacks_bleed(self, card: CardFormat) -> bool:
        """Whether ink reaches the cut along a stretch of the edge, with bare paper just beyond it."""
        if card not in self._bleedless:
            darkest = list(map(min, self.edge(card)))
            pairs = zip(darkest[::2], darkest[1::2], strict=True)
            stops = sum([inner < _INK and outer >= _PAPER for inner, outer in pairs])
            self._bleedless[card] = stops >= _EDGE_SAMPLES // 12
        return self._bleedless[card]


@lru_cache(maxsize=64)
def _edge_spots(card: CardFormat, canvas: Box, columns: int, rows: int) -> list[int]:
    inside, outside = _around(card, _INSIDE), _around(card, -min(_OUTSIDE, card.bleed - 0.5))
    pairs = zip(inside, outside, strict=True) if card.bleed >= _INSIDE + 1 else ()
    cells = (_cell(x, y, canvas, columns, rows) for pair in pairs for x, y in pair)
    return [row * columns + column for column, row in cells]


def _cell(x: float, y: float, canvas: Box, columns: int, rows: int) -> tuple[int, int]:
    left, top, width, height = canvas
    column, row = int((x - left) / width * columns), int((y - top) / height * rows)
    if 0 <= column < columns and 0 <= row < rows:
        return column, row
    return min(max(column, 0), columns - 1), min(max(row, 0), rows - 1)


@lru_cache(maxsize=4096)
def line_contrast(behind: Strip, color: Color) -> float:
    """The contrast that all but the worst third of a line reaches, so that a stray speck is no alarm."""
    return sorted([_contrast(pixel, color) for pixel in zip(*behind, strict=True)])[len(behind[0]) // 3]


@lru_cache(maxsize=65536)
def _contrast(pixel: tuple[int, ...], color: Color) -> float:
    behind = Color(*(part / 255 for part in pixel))
    return contrast(behind.mixed(color._replace(alpha=1), color.alpha), behind)


def _around(card: CardFormat, depth: float) -> list[Point]:
    """Points all round the card, at one depth inside its trim line."""
    x, y, points = card.width / 2, card.height / 2, []
    for step in range(_EDGE_SAMPLES):
        angle = math.tau * (step + 0.5) / _EDGE_SAMPLES
        dx, dy = math.cos(angle) * x, math.sin(angle) * y
        near, far = 0.0, 3.0
        for _ in range(14):
            middle = (near + far) / 2
            if card.depth(x + dx * middle, y + dy * middle) > depth:
                near = middle
            else:
                far = middle
        points.append((x + dx * near, y + dy * near))
    return points
