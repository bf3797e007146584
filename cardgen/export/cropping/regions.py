"""A part of a picture or a drawing, as the cells of a square grid that is stretched over it.

A region is a number with a bit for each cell, so `|` joins two and `&` gives what they share.
Every step rounds outwards, so that nothing that shows is lost.
"""

from __future__ import annotations

import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from cardgen.model.geometry import Box, Matrix, Outline, Point

Region = int

CELLS = 768
GRID = (CELLS, CELLS)
WHOLE: Region = (1 << CELLS * CELLS) - 1
_ANY = [0] + [255] * 255
#: A blur that reached further would round a single cell away.
_LONGEST_STEP = 100
_CURVE_STEPS = 16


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
    return region_of(grown(mask, 1, 1))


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
