"""A piece that is larger than the paper: how it is split, and the page of each part, with marks and a map."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from string import ascii_uppercase
from typing import NamedTuple

from cardgen.impose.grid import EPSILON, behind, mirror
from cardgen.impose.labels import BAND, EDGE, small_print
from cardgen.impose.marks import HAIRLINE, HALO, corners, kept_part
from cardgen.impose.plan import PagePlan
from cardgen.model.deck import PrintSettings, Side
from cardgen.model.geometry import IDENTITY, INCH, MM, Box, CardFormat, Matrix, Outline, Point, polygon
from cardgen.model.language import Phrases
from cardgen.model.sheets import Label, Mark

#: How much of the art two neighbouring parts both show. Their seam runs along the middle of it.
OVERLAP = 10 * MM
#: The marks and labels need this much paper, however narrow the margin is.
LEAST_INSET = EDGE + BAND + 0.2
#: With less room than this on a page, the paper or the margin is a mistake.
LEAST_ROOM = 3 * INCH
#: Marks start this far from the art, and end this far from it.
_GAP, _REACH = 1.0, 14.0
#: A seam's diamond: how far its middle is from the art, and half its width.
_DIAMOND_AT, _DIAMOND = 5.0, 3.0
_LARGEST_MAP, _MAP_GAP = 54.0, 6.0
_DASH = 6.0
_CIRCLE_SIDES = 360


class Tile(NamedTuple):
    """One part, in the piece's own points. `shown` is printed, and `own` is that without the overlaps."""

    name: str
    shown: Box
    own: Box


class Tiling(NamedTuple):
    """`turned` parts lie across the page. `whole` is the piece with as much bleed as there is room for."""

    tiles: tuple[Tile, ...]
    turned: bool
    whole: Box


def art_area(settings: PrintSettings) -> Box:
    """The part of a page that a tile may fill."""
    return Box(0, 0, *settings.paper).grown(-max(settings.margin, LEAST_INSET))


def best_tiling(format: CardFormat, settings: PrintSettings) -> Tiling | None:
    """The fewest parts, over both ways of holding the paper. None if the paper is too small for that."""
    area = art_area(settings)
    if min(area.width, area.height) < LEAST_ROOM:
        return None
    return min(_tilings(format, (area.width, area.height)), key=lambda tiling: len(tiling.tiles))


def _tilings(format: CardFormat, room: Point) -> Iterator[Tiling]:
    """Equal parts come first. Unequal ones can spare the empty corners of a hexagon or a circle."""
    bleed = format.extent(format.bleed)
    for turned in (False, True):
        across, down = room[::-1] if turned else room
        for xs, ys in product(_cuts(format.width, -bleed.x, across), _cuts(format.height, -bleed.y, down)):
            whole = Box(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0])
            tiles = (
                _tile(f"{_letters(row)}{column}", Box(left, top, right - left, bottom - top), whole)
                for row, (top, bottom) in enumerate(pairwise(ys))
                for column, (left, right) in enumerate(pairwise(xs), 1)
            )
            yield Tiling(tuple(tile for tile in tiles if _touches(format, tile.own)), turned, whole)


def _cuts(length: float, bleed: float, room: float) -> Iterator[list[float]]:
    """Ways to divide one side: its two ends, and the seams between. Bleed never costs a sheet."""
    step = room - OVERLAP
    count = max(1, math.ceil((length - OVERLAP - EPSILON) / step))
    spare = max(0, count * step + OVERLAP - length)
    bleed = min(bleed, spare / 2)
    spare -= 2 * bleed
    for pitch, shift in ((step - spare / count, 0), (step, spare / 2), (step, 0)):
        seams = (OVERLAP / 2 - bleed - shift + at * pitch for at in range(1, count))
        yield [-bleed, *seams, length + bleed]


def _tile(name: str, own: Box, whole: Box) -> Tile:
    wide = own.grown(OVERLAP / 2)
    first = max(wide.x, whole.x), max(wide.y, whole.y)
    last = min(wide.right, whole.right), min(wide.bottom, whole.bottom)
    return Tile(name, Box.around([first, last]), own)


def _touches(format: CardFormat, box: Box) -> bool:
    """Every shape is deepest at its centre, so the box's nearest point to that decides."""
    x, y = min(max(format.width / 2, box.x), box.right), min(max(format.height / 2, box.y), box.bottom)
    return format.depth(x, y) > EPSILON


def _letters(row: int) -> str:
    """A to Z, and then AA, BB and so on."""
    return ascii_uppercase[row % 26] * (row // 26 + 1)


def tile_plans(
    format: CardFormat, tiling: Tiling, settings: PrintSettings, has_back: bool, phrases: Phrases
) -> list[dict[Side, PagePlan]]:
    """The pages of each sheet. A part cannot be folded, so with `fold` the back gets sheets of its own."""
    over = mirror(settings.paper, settings.flip)
    advice = phrases.gettext("Print at actual size (100%), join at the diamonds")
    sheets: list[dict[Side, PagePlan]] = []
    loose_backs: list[dict[Side, PagePlan]] = []

    def page(tile: Tile, side: Side, slot: Matrix, view: Matrix, room: Box) -> PagePlan:
        """`view` takes the tiling's points to the page, and `slot` those of the face."""
        art = view.box(tile.shown)
        seams = tuple(step for mark in _seam_marks(tile, tiling.whole) for step in mark)
        marks = [Mark(view.outline(seams), HAIRLINE)]
        if side == "front" or settings.layout == "fold":
            marks += (it._replace(outline=view.outline(it.outline)) for it in _trim(format, tile, settings))
        map_marks, map_labels, taken = _map(format, tiling, tile, view, room)
        margin = settings.margin if settings.margin >= LEAST_INSET else EDGE
        words = small_print(settings.paper, margin, [art, taken], marks, advice, phrases)
        spot = slot, view.outline(_clip(format, tile.shown))
        kept = tuple(mark for mark in (*marks, *map_marks, *words.marks) if mark.outline)
        return PagePlan(
            [format], {side: (spot,)}, kept, words._replace(labels=(*words.labels, *map_labels)), tile.name
        )

    for tile in tiling.tiles:
        slot, room = _place(tile, tiling.turned, settings)
        sheets.append({"front": page(tile, "front", slot, slot, room)})
        if settings.layout == "duplex" or (settings.layout == "fold" and has_back):
            back = page(tile, "back", behind(slot, format, over), over @ slot, over.box(room))
            if settings.layout == "duplex":
                sheets[-1]["back"] = back
            else:
                loose_backs.append({"front": back})
    return sheets + loose_backs


def _place(tile: Tile, turned: bool, settings: PrintSettings) -> tuple[Matrix, Box]:
    """What takes the piece to this tile's page, and the room for the map: under the art, or beside it."""
    area, turn = art_area(settings), Matrix.turn(-90) if turned else IDENTITY
    art = turn.box(tile.shown)
    spare_x, spare_y = area.width - art.width, area.height - art.height
    size = min(_LARGEST_MAP, max(spare_x, spare_y) - _MAP_GAP)
    middle_x, middle_y = area.x + area.width / 2, area.y + area.height / 2
    if size < BAND:  # The art fills the page, so the map joins the small print.
        room = Box(middle_x - BAND, area.bottom + 0.1, 2 * BAND, BAND)
    elif spare_y >= spare_x:
        room, spare_y = Box(middle_x - size, area.bottom - size, 2 * size, size), spare_y - size - _MAP_GAP
    else:
        room, spare_x = Box(area.right - size, middle_y - size, size, 2 * size), spare_x - size - _MAP_GAP
    return Matrix.move(area.x + spare_x / 2 - art.x, area.y + spare_y / 2 - art.y) @ turn, room


def _clip(format: CardFormat, shown: Box) -> Outline:
    """The part of the piece and its bleed that lies in the box."""
    points = corners(format, format.bleed, _CIRCLE_SIDES)
    for axis, limit, way in ((0, shown.x, -1), (0, shown.right, 1), (1, shown.y, -1), (1, shown.bottom, 1)):
        points = kept_part(points, [(point[axis] - limit) * way for point in points])
    return polygon(points)


def _beside(box: Box, axis: int, at: float) -> Iterator[Matrix]:
    """For each end of the line at this x (axis 0) or y (axis 1), a matrix whose x runs away from the box."""
    ends = (
        [((at, box.y), -90), ((at, box.bottom), 90)]
        if axis == 0
        else [((box.x, at), 180), ((box.right, at), 0)]
    )
    return (Matrix.move(*point) @ Matrix.turn(angle) for point, angle in ends)


def _tick() -> Outline:
    return polygon([(_GAP, 0), (_REACH, 0)], closed=False)


def _seam_marks(tile: Tile, whole: Box) -> Iterator[Outline]:
    """A diamond at both ends of each seam. The cut halves it, and the next part has the other half."""
    ring = [(-_DIAMOND, 0), (0, -_DIAMOND), (_DIAMOND, 0), (0, _DIAMOND)]
    mark = _tick() + polygon([(_DIAMOND_AT + x, y) for x, y in ring])
    own = tile.own
    for axis, seams, ends in (
        (0, (own.x, own.right), (whole.x, whole.right)),
        (1, (own.y, own.bottom), (whole.y, whole.bottom)),
    ):
        for seam, end in zip(seams, ends, strict=True):
            for outward in _beside(tile.shown, axis, seam) if abs(seam - end) > EPSILON else ():
                yield outward.outline(mark)


def _trim(format: CardFormat, tile: Tile, settings: PrintSettings) -> list[Mark]:
    """Guides to the piece's own edge: ticks beside a rectangle, and dashes just outside another shape."""
    shown = tile.shown
    if settings.marks == "none":
        return []
    if format.shape == "rectangle" and settings.marks == "crop":
        lines = [(0, x) for x in (0, format.width) if shown.x - EPSILON <= x <= shown.right + EPSILON]
        lines += [(1, y) for y in (0, format.height) if shown.y - EPSILON <= y <= shown.bottom + EPSILON]
        ticks = (outward.outline(_tick()) for axis, at in lines for outward in _beside(shown, axis, at))
        return [Mark(tuple(step for tick in ticks for step in tick), HAIRLINE)]
    near, pieces = shown.grown(2 * HALO), list(pairwise(_around(format)))
    outline = tuple(
        step
        for ends in pieces[:: 1 if settings.marks == "outline" else 2]
        if all(near.x <= x <= near.right and near.y <= y <= near.bottom for x, y in ends)
        for step in polygon(ends, closed=False)
    )
    return [Mark(outline, HALO, 1), Mark(outline, HAIRLINE)]


def _around(format: CardFormat) -> Iterator[Point]:
    """Points a dash apart, all the way round just outside the trim."""
    if format.shape == "circle":
        middle, count = format.width / 2, round(math.pi * format.width / _DASH)
        for way in (math.tau * at / count for at in range(count + 1)):
            yield middle + (middle + HALO) * math.cos(way), middle + (middle + HALO) * math.sin(way)
        return
    points = corners(format, HALO)
    for (x, y), (u, v) in pairwise([*points, points[0]]):
        count = math.ceil(math.hypot(u - x, v - y) / _DASH)
        yield from ((x + (u - x) * at / count, y + (v - y) * at / count) for at in range(count))
    yield points[0]


def _map(
    format: CardFormat, tiling: Tiling, tile: Tile, view: Matrix, room: Box
) -> tuple[Sequence[Mark], Sequence[Label], Box]:
    """The whole piece, lying as the art does, with this part shaded. The box is what it takes up."""
    whole = view.box(tiling.whole)
    zoom = min(room.width / whole.width, room.height / whole.height)
    onto = Matrix.move(room.x + room.width / 2, room.y + room.height / 2) @ Matrix.scale(zoom)
    onto @= Matrix.move(-whole.x - whole.width / 2, -whole.y - whole.height / 2) @ view
    cells = {other.name: onto.box(other.own) for other in tiling.tiles}
    marks = [
        Mark(polygon(cells[tile.name].corners()), 0, 0.7),
        Mark(tuple(step for cell in cells.values() for step in polygon(cell.corners())), HAIRLINE, 0.3),
        Mark(onto.outline(format.outline()), 0.5),
    ]
    size = min(6.5, *(min(cell.width, cell.height) * 0.62 for cell in cells.values()))
    map_labels = [
        Label(
            name,
            cell.x + cell.width / 2,
            cell.y + cell.height / 2 + size / 3,
            size,
            "middle",
            bold=name == tile.name,
        )
        for name, cell in cells.items()
        if size >= 3.5
    ]
    return marks, map_labels, onto.box(tiling.whole)
