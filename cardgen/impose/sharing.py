"""Part-filled sheets of different sizes, put together in bands that one straight cut each sets apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose.grid import Grid, areas, grids_in
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import Box, CardFormat

#: The paper between a band's bleed and the cut that parts it from the next, for its own marks.
_ROOM_FOR_MARKS = 9.0


class Band(NamedTuple):
    """So many cards on a grid. `paper` is the part of the page that is theirs."""

    grid: Grid
    cards: int
    paper: Box


def front_of(settings: PrintSettings, fold: str | None) -> Box:
    """The part of the page that is not folded under."""
    width, height = settings.paper
    return Box(0, 0, width / (2 if fold == "long" else 1), height / (2 if fold == "short" else 1))


def in_bands(
    batches: Sequence[tuple[CardFormat, int]], settings: PrintSettings, corner_size: float
) -> list[Band] | None:
    """A band for each batch, from the top of the page down. None if they do not fit on one."""
    widest = max((format for format, _ in batches), key=lambda it: it.bleed)
    for area, fold in areas(widest, settings, corner_size):
        page, bands = front_of(settings, fold), list[Band]()
        start = 0.0
        for format, count in batches:
            beside = _ROOM_FOR_MARKS - format.extent(format.bleed).y
            top = start + beside if bands else area.y
            grid = _lowest(format, count, settings, Box(area.x, top, area.width, area.bottom - top), fold)
            if grid is None:
                break
            end = grid.block.bottom + beside if len(bands) + 1 < len(batches) else page.bottom
            bands.append(Band(grid, count, page._replace(y=start, height=end - start)))
            start = end
        else:
            return bands
    return None


def _lowest(
    format: CardFormat, count: int, settings: PrintSettings, area: Box, fold: str | None
) -> Grid | None:
    """Of the grids that hold so many cards, the one that takes least of the area's height."""
    found = []
    for grid in grids_in(format, settings, area, fold) if area.height > 0 else ():
        if grid.capacity >= count:
            grid = grid._replace(block=grid.block._replace(y=area.y))
            bottom = max(slot.box(format.extent()).bottom for slot in grid.slots(count))
            found.append(grid._replace(block=grid.block._replace(height=bottom - area.y)))
    return min(found, key=lambda grid: grid.block.height, default=None)
