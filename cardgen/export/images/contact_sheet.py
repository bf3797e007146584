"""The contact sheet: a whole deck in one picture, each card cut to shape over its name."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image

from cardgen.export.images.pdfium import rasterize
from cardgen.export.images.rasterizer import Rasterizer, Size, pixel_size
from cardgen.export.pdf import Document, Painter
from cardgen.model.drawing import Part
from cardgen.model.geometry import INCH, Box, CardFormat, Matrix, Point, polygon
from cardgen.model.sheets import Label, Mark

_DPI = 100
#: A large deck is shown smaller, to stay within this.
_MOST_PIXELS = 12_000_000
_GAP, _HEAD, _CAPTION, _LEAST_WIDTH = 14.0, 52.0, 16.0, 90.0
_TYPE = 9.5
#: Type that is fewer pixels high than this is only a smudge.
_LEAST_TYPE_PIXELS = 5
_TABLE_GRAY = 0.87


class ContactItem(NamedTuple):
    format: CardFormat
    caption: str


class ContactSheet:
    """The places are laid out at once, and filled from the pictures that the export makes anyway."""

    def __init__(
        self,
        painter: Painter,
        set_label: Callable[[Label], Sequence[Part]],
        title: str,
        items: Sequence[ContactItem],
    ) -> None:
        self._items = items
        (width, height), self._spots = _arranged([it.format for it in items])
        self.dpi = min(_DPI, INCH * math.sqrt(_MOST_PIXELS / (width * height)))
        labels = [Label(title, _GAP, _HEAD - 18, 18, room=width - 2 * _GAP, bold=True)]
        if _TYPE * self.dpi / INCH >= _LEAST_TYPE_PIXELS:
            labels += map(_caption, items, self._spots)
        page, document = Box(0, 0, width, height), Document(painter)
        document.add_page(
            (width, height),
            marks=[Mark(polygon(page.grown(1).corners()), 0, _TABLE_GRAY)],
            lettering=[(Matrix.move(label.x, label.y), set_label(label)) for label in labels],
        )
        [self.image] = rasterize(document.finish(), [pixel_size(page, self.dpi)])
        self._stencils = {
            format: Rasterizer(painter).stencil(format.cut_line(), format.extent(), self._size(format))
            for format in {it.format for it in items}
        }

    def thumbnail(self, picture: Image.Image, view: Box, format: CardFormat) -> Image.Image:
        """A card's small picture, from a large one of the part `view` of its face. Safe on any thread."""
        zoom = Matrix.scale(picture.width / view.width, picture.height / view.height)
        x, y, width, height = (zoom @ Matrix.move(-view.x, -view.y)).box(format.extent())
        trim = (max(0, x), max(0, y), min(picture.width, x + width), min(picture.height, y + height))
        return picture.resize(self._size(format), Image.Resampling.BILINEAR, trim, reducing_gap=1)

    def show(self, number: int, thumbnail: Image.Image) -> None:
        x, y = (round(length * self.dpi / INCH) for length in self._spots[number][:2])
        self.image.paste(thumbnail, (x, y), self._stencils[self._items[number].format])

    def _size(self, format: CardFormat) -> Size:
        return pixel_size(format.extent(), self.dpi)


def _caption(item: ContactItem, spot: Box) -> Label:
    room = max(spot.width, _LEAST_WIDTH)
    return Label(item.caption, spot.x + spot.width / 2, spot.bottom + 12, _TYPE, "middle", room=room)


def _arranged(formats: Sequence[CardFormat]) -> tuple[Point, list[Box]]:
    """The size of a sheet that is a little wider than high, and each card's place on it, in rows."""
    cells = [(max(format.width, _LEAST_WIDTH) + _GAP, format.height + _CAPTION + _GAP) for format in formats]
    limit = max(4 * INCH, math.sqrt(1.6 * sum(width * height for width, height in cells)))
    x, y, right, bottom, spots = 0.0, _HEAD, 4 * INCH, _HEAD, []
    for format, (width, height) in zip(formats, cells, strict=True):
        if x and x + width / 2 > limit:
            x, y = 0.0, bottom
        spots.append(Box(x + (_GAP + width - format.width) / 2, y, format.width, format.height))
        x += width
        right, bottom = max(right, x), max(bottom, y + height)
    return (right + _GAP, bottom), spots
