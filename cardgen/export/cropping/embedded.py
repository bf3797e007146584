"""Cropping the pictures that are part of a frame: those in a pattern, a mask, a marker or a filter.

No matrix says where these land. So each is drawn as a ramp across and as a ramp down, and the grey of every
pixel then tells which part of the picture it shows. A filter can mislead that, so the result is checked.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageMath

from cardgen.export.cropping.pixels import (
    CELLS,
    GRID,
    WHOLE,
    Region,
    blanked,
    grown,
    hides_pixels,
    mask_of,
    region_of,
)
from cardgen.export.cropping.probes import emptied, on_grid
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.model.drawing import Drawing, Raster
from cardgen.pictures.metadata import with_embedded
from cardgen.pictures.pixels import decode_pixels, raster_of

#: In cells. Each is tried in turn around what was seen, until the frame looks as it did.
_MARGINS = (6, 18, 54, 162)
#: Packing a JPEG again changes no cell of the frame by more than this, of 255.
_ALIKE = 8
_LEVELS = 256
#: The ramps start at this grey, since a filter keeps too few of the darker ones apart.
_DARK = 64
_PROBE_PIXELS = 512


class EmbeddedPictures:
    def __init__(self, rasterizer: Rasterizer) -> None:
        self._rasterizer = rasterizer
        self._seen: dict[tuple[str, Region], Region] = {}

    def cropped_frame(self, drawing: Drawing, region: Region) -> str:
        """The frame, whose pictures keep only what shows in this region of it."""
        pictures = _pictures_in(drawing.frame)
        if not pictures:
            return drawing.frame
        drawing = emptied(drawing)
        seen = [self._seen_part(drawing, pictures, number, region) for number in range(len(pictures))]
        for margin in _MARGINS:
            parts = [region_of(grown(mask_of(part), margin, margin)) for part in seen]
            tried = _with_pictures(drawing, map(_blanked, pictures, parts))
            if set(parts) == {WHOLE} or self._look_alike(drawing, tried, region):
                return tried.frame
        return _with_pictures(drawing, (_blanked(picture, WHOLE) for picture in pictures)).frame

    def _seen_part(self, drawing: Drawing, pictures: list[Raster], number: int, region: Region) -> Region:
        def probe(look: str) -> Drawing:
            looks = (look if at == number else "veil" for at in range(len(pictures)))
            return _with_pictures(drawing, map(_stand_in, looks, map(_probe_size, pictures)))

        key = (probe("dark").digest, region)
        if key not in self._seen:
            views = on_grid(self._rasterizer, map(probe, ("dark", "white", "across", "down")))
            self._seen[key] = _places(views, mask_of(region))
        return self._seen[key]

    def _look_alike(self, one: Drawing, other: Drawing, region: Region) -> bool:
        change = ImageChops.difference(*(it.reduce(2) for it in on_grid(self._rasterizer, (one, other))))
        counts = change.histogram(mask_of(region).reduce(2))
        return not any(count for level, count in enumerate(counts) if level % _LEVELS > _ALIKE)


def _pictures_in(frame: str) -> list[Raster]:
    found = []

    def note(data: bytes) -> bytes:
        found.append(decode_pixels(data)[0])
        return data

    with_embedded(frame, note)
    return found


def _with_pictures(drawing: Drawing, files: Iterable[bytes]) -> Drawing:
    waiting = iter(files)
    return replace(drawing, frame=with_embedded(drawing.frame, lambda _: next(waiting)))


def _blanked(picture: Raster, region: Region) -> bytes:
    return blanked(picture, region) if hides_pixels(picture, region) else picture.data


def _probe_size(picture: Raster) -> tuple[int, int]:
    """It has the picture's proportions. The painter would take one that is a pixel high for a stub."""
    zoom = _PROBE_PIXELS / max(picture.width, picture.height)
    return max(2, round(picture.width * zoom)), max(2, round(picture.height * zoom))


@lru_cache(maxsize=32)
def _stand_in(look: str, size: tuple[int, int]) -> bytes:
    """A `veil` stands for each of the other pictures: it hides nothing, and as a mask lets all through."""
    if look in ("across", "down"):
        ramp = Image.linear_gradient("L").point(lambda level: round(_DARK + level * (255 - _DARK) / 255))
        image = ramp.transpose(Image.Transpose.TRANSPOSE) if look == "across" else ramp
    else:
        color = {"dark": f"rgb({_DARK},{_DARK},{_DARK})", "white": "white", "veil": "#ffffff80"}[look]
        image = Image.new("RGBA", (1, 1), color)
    return raster_of(image.resize(size)).data


def _places(views: list[Image.Image], within: Image.Image) -> Region:
    """The parts of the picture that the four views of it show."""
    dark, white, across, down = (view.convert("L") for view in views)
    strength = ImageChops.darker(ImageChops.difference(dark, white), within)
    # A faint pixel, as at a smooth edge, has too few greys to tell its place.
    least = max(level for level, count in enumerate(strength.histogram()) if count) / 3
    clear = strength.point(lambda level: 255 * (level > least))

    def place(views: dict[str, Any]) -> Any:
        return (views["ramp"] - views["dark"]) * (_LEVELS - 1) / (views["white"] - views["dark"])

    x, y = (
        ImageMath.lambda_eval(place, ramp=ramp, dark=dark, white=white).convert("L")
        for ramp in (across, down)
    )
    found: Any = Image.merge("RGB", (x, y, clear)).getcolors(CELLS * CELLS)
    places = Image.new("L", (_LEVELS, _LEVELS))
    ImageDraw.Draw(places).point([(x, y) for _, (x, y, is_clear) in found if is_clear], 255)
    return region_of(places.resize(GRID, Image.Resampling.NEAREST))
