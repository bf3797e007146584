"""A pixel picture with only one region of it left, and nothing under its transparency."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageStat

from cardgen.export.cropping.regions import CELLS, WHOLE, Region, grown, mask_of
from cardgen.model.geometry import Box
from cardgen.model.raster import Raster, digest_of

#: A viewer blends each pixel with its neighbours, so this many stay around those that show.
_FRINGE = 1


class _Part(NamedTuple):
    """The bytes of a cropped picture. They are made when they are written, so they need not fit in memory.

    `edges` are in the pixels of the source, once that is scaled by `share`.
    """

    source: Raster
    region: Region
    share: float
    edges: tuple[int, int, int, int]

    @property
    def digest(self) -> str:
        recipe = f"{self.source.digest} {self.share} {self.edges} {self.region:x}"
        return digest_of(recipe.encode())

    @property
    def mode(self) -> str:
        return "RGBA" if self.source.has_alpha else "L" if self.source.mode == "L" else "RGB"

    @property
    def profile(self) -> bytes:
        """A JPEG keeps its own colours, as it does when it is whole."""
        return self.source.profile if self.source.format == "JPEG" and self.source.mode == self.mode else b""

    def read(self) -> bytes:
        return _packed(self)


def hides_pixels(picture: Raster, region: Region) -> bool:
    return region != WHOLE or picture.has_alpha


def cropped(picture: Raster, region: Region, share: float) -> tuple[Raster, Box]:
    """The box around a region, scaled by `share`. Also returns where that lies in a picture of size 1 x 1."""
    width, height = max(1, round(picture.width * share)), max(1, round(picture.height * share))
    left, top, right, bottom = mask_of(region).getbbox() or (0, 0, 1, 1)
    left, right = _pixel_range(left, right, width)
    top, bottom = _pixel_range(top, bottom, height)
    part = _Part(picture, region, share, (left, top, right, bottom))
    kind = "JPEG" if part.mode != "RGBA" and picture.lossy else "PNG"
    raster = Raster(part, kind, part.mode, right - left, bottom - top, profile=part.profile)
    return raster, Box(left / width, top / height, raster.width / width, raster.height / height)


def blanked(picture: Raster, region: Region) -> bytes:
    """A file of the same size, with one colour outside the region."""
    return _Part(picture, region, 1, (0, 0, picture.width, picture.height)).read()


def _pixel_range(first_cell: int, end_cell: int, pixels: int) -> tuple[int, int]:
    start, end = math.floor(first_cell * pixels / CELLS), math.ceil(end_cell * pixels / CELLS)
    return max(0, start - _FRINGE), min(pixels, end + _FRINGE)


@lru_cache(maxsize=4)
def _packed(part: _Part) -> bytes:
    source = replace(part.source, profile=b"") if part.profile else part.source
    whole = source.pixels(part.share)
    image = whole.crop(part.edges).convert(part.mode)
    # Levels with fractions, so that a pixel stays if any one of its cells shows.
    cells = mask_of(part.region).convert("F")
    left, top, right, bottom = (n * CELLS / whole.size[at % 2] for at, n in enumerate(part.edges))
    shown = cells.resize(image.size, Image.Resampling.BOX, (left, top, right, bottom))
    kept = grown(shown.point(lambda level: level * CELLS * CELLS).convert("L"), _FRINGE, _FRINGE)
    if part.mode == "RGBA":
        image = with_alpha(image.convert("RGB"), ImageChops.darker(image.getchannel("A"), kept))
    else:
        image = _plain_outside(image, kept)
    return Raster.of(image, part.source.lossy).data


def with_alpha(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """An RGB picture as RGBA, with one colour under all that is fully transparent but for a fringe."""
    image = _plain_outside(image, grown(alpha, _FRINGE, _FRINGE))
    image.putalpha(alpha)
    return image


def _plain_outside(image: Image.Image, kept: Image.Image) -> Image.Image:
    """The colour is the average of what is kept, which leaves the least trace where a viewer blends them."""
    if kept.getextrema() == (255, 255):
        return image
    plain = Image.new(image.mode, image.size, tuple(map(round, ImageStat.Stat(image, kept).mean)))
    plain.paste(image, mask=kept)
    return plain
