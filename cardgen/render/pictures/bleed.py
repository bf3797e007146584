"""Making a bleed for a finished picture, by carrying its edge outwards."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import TYPE_CHECKING

from cardgen.model.drawing import Drawing, Inset, Slot
from cardgen.model.geometry import Box, path_data, polygon, rounded
from cardgen.pictures.pixels import raster_of
from cardgen.render.pictures.edges import difference, pixels_of

if TYPE_CHECKING:
    from PIL.Image import Image

#: A piece of the bleed, and where it goes.
Tile = tuple["Image", Box]

#: What a record knows each piece by.
EDGE = "the edge"
#: How far an edge strip reaches under the picture, so that no hairline shows between them.
_OVERLAP = 0.5
#: A vector edge is extended by stretching this much of the drawing, in points, across the bleed.
_SLIVER = 0.4
#: A side whose colour changes by more than this, all told, is too busy to be carried far.
_BUSY = 300


def on_white(image: Image) -> Image:
    """The picture as it prints, in RGB."""
    from PIL import Image

    if image.mode == "RGB":
        return image
    if image.mode != "RGBA" or image.getchannel("A").getextrema() == (255, 255):
        return image.convert("RGB")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def edge_strips(pixels: Image, box: Box, canvas: Box) -> Iterator[Tile]:
    """The outermost pixels of each side and corner of a picture that fills `box`, stretched to the canvas."""

    def bands(
        count: int, start: float, end: float, low: float, high: float
    ) -> list[tuple[int, int, float, float]]:
        return [
            (0, 1, low, start - low + _OVERLAP),
            (0, count, start, end - start),
            (count - 1, count, end - _OVERLAP, high - end + _OVERLAP),
        ]

    columns = bands(pixels.width, box.x, box.right, canvas.x, canvas.right)
    rows = bands(pixels.height, box.y, box.bottom, canvas.y, canvas.bottom)
    for column, (left, right, x, width) in enumerate(columns):
        for row, (top, bottom, y, height) in enumerate(rows):
            if (column, row) != (1, 1) and min(width, height) > _OVERLAP:
                yield pixels.crop((left, top, right, bottom)), Box(x, y, width, height)


def fill_corners(pixels: Image, box: Box, radius: int) -> list[Tile]:
    """Paint what lies beyond each round corner with the nearest colour on its arc. Returns the corners."""
    access = pixels.load()
    if not radius or access is None:
        return []
    beyond = []
    for x, y in product(range(radius), repeat=2):
        share = (radius - 1) / math.hypot(radius - x, radius - y)
        if share < 1:
            beyond.append((x, y, round(radius - (radius - x) * share), round(radius - (radius - y) * share)))
    across, down = box.width / pixels.width, box.height / pixels.height
    columns, rows = range(pixels.width), range(pixels.height)
    tiles = []
    for xs, ys in product((columns, columns[::-1]), (rows, rows[::-1])):
        for x, y, arc_x, arc_y in beyond:
            access[xs[x], ys[y]] = access[xs[arc_x], ys[arc_y]]
        left, top = min(xs[:radius]), min(ys[:radius])
        place = Box(box.x + left * across, box.y + top * down, radius * across, radius * down)
        tiles.append((pixels.crop((left, top, left + radius, top + radius)), place))
    return tiles


def smooth_sides(pixels: Image, left_and_right: bool) -> None:
    """Even out two opposite sides of an RGB picture, whose colours are to fill the rest of a card."""
    width, height = pixels.size
    sides = (
        ((0, 0, 1, height), (width - 1, 0, width, height))
        if left_and_right
        else ((0, 0, width, 1), (0, height - 1, width, height))
    )
    for side in sides:
        strip = pixels.crop(side)
        strip.frombytes(_calmed(strip))
        pixels.paste(strip, side)


def _calmed(strip: Image) -> bytes:
    """Bands and gradients stay, and specks go. A busy strip, as of a photo, becomes one colour."""
    colors = pixels_of(strip)
    if colors.count(colors[0]) == len(colors):
        return strip.tobytes()
    step = max(1, len(colors) // 100)
    reach = 7 * step
    windows = (colors[max(at % step, at - reach) : at + reach + 1 : step] for at in range(len(colors)))
    medians = [sorted(window, key=sum)[len(window) // 2] for window in windows]
    if sum(difference(*pair) for pair in pairwise(medians[::step])) > _BUSY:
        medians = [sorted(colors, key=sum)[len(colors) // 2]] * len(colors)
    return b"".join(map(bytes, medians))


def as_insets(tiles: list[Tile]) -> tuple[Inset, ...]:
    return tuple(Inset(raster_of(pixels, made_from=EDGE), box) for pixels, box in tiles)


def only_color(tiles: list[Tile]) -> str | None:
    """`#rrggbb`, if RGB tiles have just one colour between them."""
    colors = set()
    for pixels, _ in tiles:
        data = pixels.tobytes()
        if data != data[:3] * (len(data) // 3):
            return None
        colors.add(f"#{data[:3].hex()}")
    return colors.pop() if len(colors) == 1 else None


def plain_surround(color: str, canvas: Box, box: Box, radius: float) -> str:
    """SVG that fills the canvas around a box with round corners. Inside it, bare paper must still show."""
    hole = rounded(box.grown(-_OVERLAP).corners(), radius)
    return f'<path d="{path_data((*polygon(canvas.corners()), *hole))}" fill="{color}" fill-rule="evenodd"/>'


def vector_slivers(face: Drawing, box: Box) -> list[Slot]:
    """Slivers from just inside `box` on a drawing, stretched out over each side and corner of its canvas."""
    margin = -face.box.x
    zoom = margin / _SLIVER

    def bands(start: float, size: float, whole: float) -> list[tuple[float, float, float, float]]:
        """Each band's start and length, and those of the stretched drawing behind it."""
        end = start + size
        return [
            (start - margin, margin, start - (start + margin) * zoom - margin * 1.5, whole * zoom),
            (start, size, -margin, whole),
            (end, margin, end + margin * 1.5 - (end + margin) * zoom, whole * zoom),
        ]

    return [
        Slot(Box(x, y, width, height).grown(0.05), (Inset(face, Box(left, top, across, down)),), True)
        for column, (x, width, left, across) in enumerate(bands(box.x, box.width, face.width))
        for row, (y, height, top, down) in enumerate(bands(box.y, box.height, face.height))
        if (column, row) != (1, 1)
    ]
