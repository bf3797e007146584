"""Finding what is not the card at a picture's edge: a hairline outline, a sliver of paper, round corners."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

Pixel = Sequence[int]

#: In points. A band along the edge that is any thicker is a border, and belongs to the card.
_HAIRLINE = 2.0
#: Colours whose channels are all nearer than this look the same.
_ALIKE = 16
#: Each row is averaged in this many stretches, so that grain and dashes even out.
_STRETCHES = 18
#: The largest radius of a corner, as a share of the picture's shorter side.
_LARGEST_RADIUS = 0.15
#: A corner that is rounded by no more pixels than this has no arc to measure.
_CHIP = 4
#: How far along the diagonal a round corner starts, as a share of its radius.
_DIAGONAL = 1 - math.sqrt(0.5)


class CardArea(NamedTuple):
    """The part of a picture that is surely the card, in pixels: a box with round corners."""

    left: int
    top: int
    right: int
    bottom: int
    radius: int = 0

    @staticmethod
    def whole(image: Image) -> CardArea:
        return CardArea(0, 0, *image.size)

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom


def card_area(image: Image, zoom: float, inset: float | None, has_margins: bool = False) -> CardArea:
    """Judge an RGB picture that prints at `zoom` pixels to the point. `inset` overrules, in points.

    If it `has_margins`, which its edge must fill, a sliver of what lay beside it is left out too.
    """
    hairline = round(_HAIRLINE * zoom) + 1
    if inset == 0 or min(image.size) < max(8 * hairline, _STRETCHES):
        return CardArea.whole(image)
    if inset is None:
        depths = _line_depths(image, hairline)
    else:
        depths = [min(math.ceil(inset * zoom), min(image.size) // 3)] * 4
    slivers = _slivers(image, 2 * hairline) if has_margins and inset is None else [0] * 4
    left, top, right, bottom = map(max, depths, slivers)
    box = (left, top, image.width - right, image.height - bottom)
    line = min(max(depths), hairline)
    radius = _corner_radius(image.crop(box), outlined=line > 0)
    if radius or min(depths) or _has_chipped_corner(image):
        # An outline goes on round the corner, and a blurred pixel or two lie inside it.
        radius += (line + 1.5) / _DIAGONAL - line
    shorter = min(box[2] - left, box[3] - top)
    return CardArea(*box, min(math.ceil(radius), shorter // 3))


def plain_edge_color(image: Image) -> str | None:
    """`#rrggbb`, if an RGB picture, at a pixel to the point, has one colour as far in as a hairline goes."""
    red, green, blue = _pixel(image, 0, 0)
    ring, depth = image.copy(), math.ceil(_HAIRLINE) + 1
    if min(image.size) > 2 * depth:
        ring.paste((red, green, blue), (depth, depth, image.width - depth, image.height - depth))
    return f"#{red:02x}{green:02x}{blue:02x}" if ring.getcolors(1) else None


def difference(one: Pixel, other: Pixel) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2]))


def pixels_of(image: Image) -> list[Pixel]:
    """An RGB picture's pixels, row by row."""
    data = image.tobytes()
    return [data[at : at + 3] for at in range(0, len(data), 3)]


def _side_rows(image: Image, depth: int) -> list[list[list[Pixel]]]:
    """For the left, top, right and bottom: the rows from the edge inwards, without the corners."""
    from PIL.Image import Resampling, Transpose

    width, height = image.size
    corner = round(min(image.size) * _LARGEST_RADIUS)
    bands = (
        image.crop((0, corner, depth, height - corner)).transpose(Transpose.ROTATE_270),
        image.crop((corner, 0, width - corner, depth)),
        image.crop((width - depth, corner, width, height - corner)).transpose(Transpose.ROTATE_90),
        image.crop((corner, height - depth, width - corner, height)).transpose(Transpose.ROTATE_180),
    )
    sides = [pixels_of(band.resize((_STRETCHES, depth), Resampling.BOX)) for band in bands]
    return [[side[at : at + _STRETCHES] for at in range(0, len(side), _STRETCHES)] for side in sides]


def _line_depths(image: Image, hairline: int) -> list[int]:
    """How many pixels to distrust on the left, top, right and bottom."""
    sides = _side_rows(image, 2 * hairline + 1)
    depths = [_line_depth(rows, 0, hairline) for rows in sides]
    if not any(depths):
        return depths
    # An outline that touches one edge may stand a pixel or two off another.
    return [
        depth or _line_depth(rows, 1, hairline) or _line_depth(rows, 2, hairline)
        for depth, rows in zip(depths, sides, strict=True)
    ]


def _slivers(image: Image, widest: int) -> list[int]:
    """The depth of each band that the opposite side lacks, as where a screenshot was cut too wide."""
    if min(image.size) < 8 * widest:
        return [0] * 4
    depths = [_line_depth(rows, 0, widest) for rows in _side_rows(image, 2 * widest + 1)]
    return [0 if depths[at - 2] else depth for at, depth in enumerate(depths)]


def _line_depth(rows: list[list[Pixel]], first: int, hairline: int) -> int:
    """Where a thin line in the row `first` gives way to steady rows of another colour, or 0."""

    def change(one: list[Pixel], other: list[Pixel], share: float) -> int:
        """The difference that this share of the side reaches."""
        return sorted(map(difference, one, other))[-round(_STRETCHES * share)]

    line = rows[first]
    one_color = change(line, [sorted(line, key=sum)[_STRETCHES // 2]] * _STRETCHES, 0.1) <= _ALIKE
    for depth in range(first + 1, hairline + 1):
        # A line of one colour may match the art in places. Anything else must stand out all along.
        step = change(line, rows[depth], 0.35 if one_color else 0.9)
        further_in = (change(rows[depth], row, 0.35) for row in rows[depth + 1 : depth + hairline + 1])
        if step > _ALIKE and step > _ALIKE + 3 * max(further_in):
            return depth + 2  # Scaling and compression leave ripples beside a line.
    return 0


def _has_chipped_corner(image: Image) -> bool:
    """Whether a corner's very tip is paler than the colour around it, as at a stroke's round join."""
    columns, rows = range(image.width), range(image.height)
    for xs, ys in product((columns, columns[::-1]), (rows, rows[::-1])):
        points = ((0, 0), (_CHIP, 0), (0, _CHIP), (_CHIP, _CHIP), (3 * _CHIP, 0), (0, 3 * _CHIP))
        tip, first, *others = (_pixel(image, xs[x], ys[y]) for x, y in points)
        if min(tip) - min(first) > 2 * _ALIKE and all(difference(first, other) <= 2 for other in others):
            return True
    return False


def _pixel(image: Image, x: int, y: int) -> Pixel:
    return image.getpixel((x, y))  # type: ignore[return-value]


def _corner_radius(image: Image, outlined: bool) -> float:
    """The radius in pixels, where at least two corners are round. The others may be too pale to tell."""
    from PIL.Image import Transpose

    size = round(min(image.size) * _LARGEST_RADIUS) + 4
    right, bottom = image.width - size, image.height - size
    corners = (
        image.crop((0, 0, size, size)),
        image.crop((right, 0, image.width, size)).transpose(Transpose.FLIP_LEFT_RIGHT),
        image.crop((0, bottom, size, image.height)).transpose(Transpose.FLIP_TOP_BOTTOM),
        image.crop((right, bottom, *image.size)).transpose(Transpose.ROTATE_180),
    )
    radii = sorted(_arc_radius(corner, outlined) for corner in corners)
    # A speck can pass for a small round corner, so that takes three.
    needed = 2 if outlined or radii[-1] > size / 5 else 3
    return radii[-1] if radii[-needed] > radii[-1] / 2 else 0.0


def _arc_radius(corner: Image, outlined: bool) -> float:
    """The radius of a top left corner with white or black beyond its arc, or 0 if it is not one."""
    last = corner.width - 1

    def pixel(x: float, y: float) -> Pixel:
        return _pixel(corner, min(int(x), last), min(int(y), last))

    outside = pixel(0, 0)
    if min(difference(outside, (255, 255, 255)), difference(outside, (0, 0, 0))) > 2 * _ALIKE:
        return 0.0
    if not outlined and min(difference(outside, pixel(*end)) for end in ((0, last), (last, 0))) <= _ALIKE:
        return 0.0  # The sides have that colour too, so whatever is round lies within the card.

    def run(x: float, y: float) -> int:
        """How many steps down the diagonal from here stay outside. A JPEG's ripples do not end the run."""
        steps = [difference(outside, pixel(x + step, y + step)) for step in range(last // 3 + 6)]
        ends = (at for at, step in enumerate(steps) if step > max(_ALIKE, max(steps[at : at + 6]) / 2))
        return next(ends, len(steps))

    radius = run(0, 0) / _DIAGONAL
    if radius > last:
        return 0.0
    # Halfway along the corner an arc lies 0.089 of its radius down the diagonal, and a bevel far less.
    runs = (run(radius / 2, 0), run(0, radius / 2))
    return radius if all(abs(found - 0.089 * radius) <= 1.5 + radius / 40 for found in runs) else 0.0
