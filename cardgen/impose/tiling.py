"""How a piece that is larger than the paper is split into parts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise, product
from string import ascii_uppercase
from typing import NamedTuple

from cardgen.impose.grid import EPSILON
from cardgen.impose.labels import BAND, EDGE
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import INCH, MM, Box, CardFormat, Point

#: How much of the art two neighbouring parts both show. Their seam runs along the middle of it.
OVERLAP = 10 * MM
#: The marks and labels need this much paper, however narrow the margin is.
LEAST_INSET = EDGE + BAND + 0.2
#: With less room than this on a page, the paper or the margin is a mistake.
LEAST_ROOM = 3 * INCH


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
    return Tile(
        name, Box.around([first, (min(wide.right, whole.right), min(wide.bottom, whole.bottom))]), own
    )


def _touches(format: CardFormat, box: Box) -> bool:
    """Every shape is deepest at its centre, so the box's nearest point to that decides."""
    x, y = min(max(format.width / 2, box.x), box.right), min(max(format.height / 2, box.y), box.bottom)
    return format.depth(x, y) > EPSILON


def _letters(row: int) -> str:
    """A to Z, and then AA, BB and so on."""
    return ascii_uppercase[row % 26] * (row // 26 + 1)
