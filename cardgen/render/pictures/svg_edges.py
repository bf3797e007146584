"""A finished SVG as pixels, so that its edge can be judged as any picture's is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardgen.model.drawing import Drawing
from cardgen.model.geometry import Box
from cardgen.render import svg
from cardgen.render.pictures.bleed import on_white
from cardgen.render.pictures.edges import plain_edge_color

if TYPE_CHECKING:
    from PIL.Image import Image

#: Gives the part of each drawing that lies in a box, as so many pixels, in RGBA.
Rasterize = Callable[[Sequence[tuple[Drawing, Box, tuple[int, int]]]], Iterable["Image"]]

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


class EdgeViewer:
    def __init__(self, rasterize: Rasterize) -> None:
        self._rasterize = rasterize
        self._plain: dict[tuple[str, Box], str | None] = {}

    def prefetch_colors(self, faces: Iterable[tuple[Drawing, Box]]) -> None:
        """Take the coarse look for `plain_color` at many faces, which is far quicker than one by one."""
        unseen = {(face.digest, box): face for face, box in faces if (face.digest, box) not in self._plain}
        views = [(_without_text(face), box, _pixel_size(box, 1)) for (_, box), face in unseen.items()]
        colors = (plain_edge_color(on_white(image)) for image in self._rasterize(views))
        self._plain.update(zip(unseen, colors, strict=True))

    def plain_color(self, face: Drawing, box: Box) -> str | None:
        """The colour of the edge of `box`, if it has just one, and so needs no closer look."""
        self.prefetch_colors([(face, box)])
        return self._plain[face.digest, box]

    def close_look(self, face: Drawing, box: Box) -> CloseLook:
        """The drawing within `box`, less its outermost pixels, which blur where a shape ends at the edge."""
        whole = Box(0, 0, *_pixel_size(box, _ZOOM))
        to_card, view = svg.mapping(whole, box), whole.grown(_SURROUND)
        width, height = round(view.width), round(view.height)
        [image] = self._rasterize([(_without_text(face), to_card.box(view), (width, height))])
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
