"""A finished SVG as pixels, so that its edge can be judged as any picture's is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardgen.drawing import Drawing
from cardgen.geometry import Box
from cardgen.render import svg
from cardgen.render.bleed import on_white
from cardgen.render.edges import has_plain_edge

if TYPE_CHECKING:
    from PIL.Image import Image

#: Gives a part of a drawing as so many pixels, in RGBA.
Rasterize = Callable[[Drawing, Box, tuple[int, int]], "Image"]

#: Pixels to the point.
_ZOOM = 3
_MOST_PIXELS = 1600
#: How many pixels beyond the edge are looked at, for a bleed that the drawing has itself.
_SURROUND = 8


class CloseLook(NamedTuple):
    """`pixels` show the part `box` of the drawing."""

    pixels: Image
    box: Box
    has_own_bleed: bool


def is_plain(face: Drawing, box: Box, rasterize: Rasterize) -> bool:
    """A quick, coarse look, which is enough where the edge of `box` has one colour all round."""
    return has_plain_edge(rasterize(_without_text(face), box, _pixel_size(box, 1)))


def close_look(face: Drawing, box: Box, rasterize: Rasterize) -> CloseLook:
    """The drawing within `box`, less its outermost pixels, which blur where a shape ends at the edge."""
    whole = Box(0, 0, *_pixel_size(box, _ZOOM))
    to_card, view = svg.mapping(whole, box), whole.grown(_SURROUND)
    width, height = round(view.width), round(view.height)
    image = rasterize(_without_text(face), to_card.box(view), (width, height))
    middles = ((0, height // 2), (width // 2, 0), (width - 1, height // 2), (width // 2, height - 1))
    alpha = image.getchannel("A")
    has_own_bleed = all(alpha.getpixel(point) == 255 for point in middles)
    skip = _SURROUND + 1
    pixels = on_white(image.crop((skip, skip, width - skip, height - skip)))
    return CloseLook(pixels, to_card.box(whole.grown(-1)), has_own_bleed)


def _pixel_size(box: Box, zoom: float) -> tuple[int, int]:
    zoom = min(zoom, _MOST_PIXELS / max(box.width, box.height))
    return max(3, round(box.width * zoom)), max(3, round(box.height * zoom))


def _without_text(face: Drawing) -> Drawing:
    """Text has no part in a bleed, and its fonts are slow to load."""
    return replace(face, slots=tuple(replace(slot, parts=slot.insets) for slot in face.slots))
