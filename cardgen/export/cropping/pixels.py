"""A region of a picture or a drawing, as the cells of a grid, and a pixel picture with only that left.

A region is a number with a bit for each cell, so `|` joins two and `&` gives what they share.
Every step rounds outwards, so that nothing that shows is lost.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps, ImageStat

from cardgen.model.drawing import Raster, digest_of
from cardgen.model.geometry import Box, Matrix, Outline, Point
from cardgen.pictures.pixels import pixels_of, raster_of

Region = int

CELLS = 768
GRID = (CELLS, CELLS)
WHOLE: Region = (1 << CELLS * CELLS) - 1
_NOT_LAST_COLUMN: Region = WHOLE - int.from_bytes((1).to_bytes(CELLS // 8) * CELLS)
_ANY = [0] + [255] * 255
#: A blur that reached further would round a single cell away.
_LONGEST_STEP = 100
_CURVE_STEPS = 16
#: A viewer blends each pixel with its neighbours, so this many stay around those that show.
_FRINGE = 1


def region_of(mask: Image.Image) -> Region:
    """The cells that are not black in a grey picture of the grid's size."""
    return int.from_bytes(mask.point(_ANY, "1").tobytes())


def mask_of(region: Region) -> Image.Image:
    return Image.frombytes("1", GRID, region.to_bytes(CELLS * CELLS // 8)).convert("L")


def grown(mask: Image.Image, across: int, down: int) -> Image.Image:
    """White within so many pixels of whatever is not black."""
    mask = mask.point(_ANY)
    for reach, (x, y) in ((across, (1, 0)), (down, (0, 1))):
        for left in range(min(reach, max(mask.size)), 0, -_LONGEST_STEP):
            step = min(left, _LONGEST_STEP)
            mask = mask.filter(ImageFilter.BoxBlur((x * step, y * step))).point(_ANY)
    return mask


def widened(region: Region) -> Region:
    """With each cell's eight neighbours."""
    region |= (region & _NOT_LAST_COLUMN) >> 1 | (region << 1 & _NOT_LAST_COLUMN)
    return (region | region >> CELLS | region << CELLS) & WHOLE


def from_cells(box: Box) -> Matrix:
    """From the grid to the box that it is stretched over."""
    return Matrix(box.width / CELLS, 0, 0, box.height / CELLS, box.x, box.y)


def inside(outline: Outline, box: Box) -> Region:
    """The part of a box that lies inside an outline."""
    shapes: list[list[Point]] = []
    for verb, numbers in from_cells(box).inverse().outline(outline):
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if verb == "M":
            shapes.append([])
        shapes[-1] += _along_curve([shapes[-1][-1], *points]) if verb == "C" else points
    return _filled(tuple(tuple((math.floor(x), math.floor(y)) for x, y in shape) for shape in shapes))


def _along_curve(points: list[Point]) -> list[Point]:
    def at(t: float) -> Point:
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        x, y = (sum(w * it[axis] for w, it in zip(weights, points, strict=True)) for axis in (0, 1))
        return x, y

    return [at(step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]


@lru_cache(maxsize=64)
def _filled(shapes: tuple[tuple[Point, ...], ...]) -> Region:
    mask = Image.new("L", GRID)
    for shape in shapes:
        ImageDraw.Draw(mask).polygon(shape, fill=255)
    return widened(region_of(mask))


@lru_cache(maxsize=256)
def under(region: Region, placement: Matrix) -> Region:
    """The part of a picture that lies in a drawing's region. `placement` takes its grid to the drawing's."""
    a, b, c, d, e, f = placement
    # Each of the picture's cells is judged at its middle, so the region grows by half of one.
    across, down = math.ceil((abs(a) + abs(c)) / 2), math.ceil((abs(b) + abs(d)) / 2)
    if max(across, down) > CELLS:
        return WHOLE if region else 0
    mask = grown(ImageOps.expand(mask_of(region), (across, down)), across, down)
    return region_of(mask.transform(GRID, Image.Transform.AFFINE, (a, c, e + across, b, d, f + down)))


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
        if self.source.has_alpha:
            return "RGBA"
        return "L" if self.source.mode == "L" else "RGB"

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


@lru_cache(maxsize=16)
def _kept(region: Region, size: tuple[int, int], edges: tuple[int, int, int, int]) -> Image.Image:
    """A mask for the part of a picture within the edges. Photos of one size in one window share it."""
    # Levels with fractions, so that a pixel stays if any one of its cells shows.
    cells = mask_of(region).convert("F")
    left, top, right, bottom = (n * CELLS / size[at % 2] for at, n in enumerate(edges))
    part = (edges[2] - edges[0], edges[3] - edges[1])
    shown = cells.resize(part, Image.Resampling.BOX, (left, top, right, bottom))
    return grown(shown.point(lambda level: level * CELLS * CELLS).convert("L"), _FRINGE, _FRINGE)


@lru_cache(maxsize=4)
def _packed(part: _Part) -> bytes:
    source = replace(part.source, profile=b"") if part.profile else part.source
    whole = pixels_of(source, part.share)
    image = whole.crop(part.edges).convert(part.mode)
    kept = _kept(part.region, whole.size, part.edges)
    if part.mode == "RGBA":
        image = with_alpha(image.convert("RGB"), ImageChops.darker(image.getchannel("A"), kept))
    else:
        image = _plain_outside(image, kept)
    return raster_of(image, part.source.lossy).data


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
