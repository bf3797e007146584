"""Finding where a picture shows by drawing its place in black and in white, and seeing what differs.

So whatever can hide a picture counts: a clip path, a mask, a viewport, or a shape on top of it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageChops

from cardgen.export.cropping.pixels import GRID, Region, region_of, widened
from cardgen.export.images.rasterizer import Rasterizer, RasterJob
from cardgen.model.drawing import Drawing, Inset, Raster, Slot
from cardgen.pictures.pixels import solid

_BLEND = re.compile(r"mix-blend-mode:\s*(?!normal)[\w-]+")
_COLOR = re.compile(r'( fill| stroke| stop-color)="#[0-9a-f]{6}"')


def on_grid(rasterizer: Rasterizer, drawings: Iterable[Drawing]) -> list[Image.Image]:
    """Each with a pixel to a cell. Layers that blend are drawn half transparent, so that both show."""
    plain = (replace(it, frame=_BLEND.sub("opacity:.5", it.frame)) for it in drawings)
    return list(rasterizer.render([RasterJob(it, it.box, GRID) for it in plain]))


def emptied(drawing: Drawing) -> Drawing:
    """Its frame alone."""
    return Drawing(drawing.frame, drawing.box, tuple(Slot(slot.box, ()) for slot in drawing.slots))


class Windows:
    """The region of a drawing in which a slot shows. Most cards of a deck share a few."""

    def __init__(self, rasterizer: Rasterizer) -> None:
        self._rasterizer = rasterizer
        self._known: dict[str, Region] = {}

    def of(self, drawing: Drawing, number: int) -> Region:
        black = _probe(drawing, number, "black")
        if black.digest not in self._known:
            dark, light = on_grid(self._rasterizer, (black, _probe(drawing, number, "white")))
            change = ImageChops.difference(dark, light).convert("L")
            self._known[black.digest] = widened(region_of(change))
        return self._known[black.digest]


def _probe(drawing: Drawing, number: int, color: str) -> Drawing:
    """One slot is filled with a colour. The others keep only the pictures that may cover it."""
    slots, own = list(emptied(drawing).slots), drawing.slots[number]
    for at, slot in enumerate(drawing.slots[number + 1 :], number + 1):
        is_picture = len(slot.parts) == len(slot.insets)
        if is_picture and slot.matrix.box(slot.box).overlaps(own.matrix.box(own.box)):
            slots[at] = Slot(slot.box, tuple(filter(None, map(_as_cover, slot.insets))), slot.clipped)
    everywhere = own.matrix.inverse().box(drawing.box)
    slots[number] = Slot(own.box, (Inset(solid(color), everywhere),), own.clipped)
    return Drawing(_in_gray(drawing.frame), drawing.box, tuple(slots))


@lru_cache(maxsize=64)
def _in_gray(frame: str) -> str:
    """A shape hides as much in one colour as in another, unless a mask or a filter goes by its colour."""
    return frame if "<mask" in frame or "<filter" in frame else _COLOR.sub(r'\1="#808080"', frame)


def _as_cover(inset: Inset) -> Inset | None:
    picture = inset.picture
    if isinstance(picture, Raster):
        return inset if picture.has_alpha else Inset(solid("gray"), inset.box)
    return None if _BLEND.search(picture.frame) else Inset(emptied(picture), inset.box)
