"""A PNG for each side of each card, and the contact sheet."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image

from cardgen import limits
from cardgen.export.cropping.pixels import with_alpha
from cardgen.export.images.rasterizer import (
    Rasterizer,
    RasterJob,
    Size,
    face_digest,
    parallel_map,
    pixel_size,
    rasterize,
)
from cardgen.export.pdf import Document, Painter
from cardgen.model.deck import SIDES, Card, Side
from cardgen.model.drawing import Drawing, Faces, Part
from cardgen.model.geometry import INCH, Box, CardFormat, Matrix, Point, polygon
from cardgen.model.sheets import Artifact, Label, Mark
from cardgen.pictures import png

CONTACT_SHEET = "contact-sheet.png"
_DPI = 100
#: A large deck is shown smaller, to stay within this.
_MOST_PIXELS = 12_000_000
_GAP, _HEAD, _CAPTION, _LEAST_WIDTH = 14.0, 52.0, 16.0, 90.0
_TYPE = 9.5
#: Type that is fewer pixels high than this is only a smudge.
_LEAST_TYPE_PIXELS = 5
_TABLE_GRAY = 0.87


@dataclass(frozen=True)
class ImageOptions:
    dpi: int
    bleed: bool
    transparent: bool

    def grow(self, card: CardFormat) -> float:
        return card.bleed if self.bleed else 0.0

    def view(self, card: CardFormat) -> Box:
        return card.extent(self.grow(card))

    def most_dpi(self, card: CardFormat) -> int:
        """The finest that the limit on a picture's pixels allows."""
        view = self.view(card)
        return int(INCH * math.sqrt(limits.PICTURE_PIXELS / (view.width * view.height)))

    def dpi_for(self, card: CardFormat) -> int:
        return min(self.dpi, self.most_dpi(card))


@dataclass
class _Picture:
    """One look, with all the files and all the places on the contact sheet that show it."""

    face: Drawing
    format: CardFormat
    names: list[str] = field(default_factory=list)
    items: list[int] = field(default_factory=list)


class CardImages:
    """The PNG files of some cards. `name_of` gives the file's name for a side of a card."""

    def __init__(self, cards: Sequence[Card], faces: Faces, name_of: Callable[[Card, Side], str]) -> None:
        pictures: dict[tuple[str, CardFormat], _Picture] = {}
        self._items: list[ContactItem] = []
        backs = Counter(face_digest(faces.get((card.id, "back"))) for card in cards)
        for side in SIDES:
            for card in cards:
                if face := faces.get((card.id, side)):
                    key = (face.digest, card.format)
                    picture = pictures.setdefault(key, _Picture(face, card.format))
                    picture.names.append(name_of(card, side))
                    if side == "front" or not picture.items:
                        picture.items.append(len(self._items))
                        self._items.append(ContactItem(card.format, _caption(card, side, backs[key[0]])))
        self._pictures = list(pictures.values())

    def __len__(self) -> int:
        """How many different pictures it takes."""
        return len(self._pictures)

    def files(
        self,
        options: ImageOptions,
        painter: Painter,
        set_label: Callable[[Label], Sequence[Part]],
        title: str,
        step: Callable[[], None],
    ) -> Iterator[Artifact]:
        rasterizer, sheet = Rasterizer(painter, step), ContactSheet(painter, set_label, title, self._items)
        jobs = [_job(picture, options) for picture in self._pictures]
        stencils = {
            card: rasterizer.stencil(card.cut_line(options.grow(card)), job.view, job.size)
            for card, job in {it.format: job for it, job in zip(self._pictures, jobs, strict=True)}.items()
            if options.transparent
        }

        def convert(number: int, image: Image.Image) -> tuple[bytes, Image.Image]:
            card = self._pictures[number].format
            thumbnail = sheet.thumbnail(image, options.view(card), card)
            if options.transparent:
                image = with_alpha(image, stencils[card])
            return png.encode(image, options.dpi_for(card)), thumbnail

        for (data, thumbnail), it in zip(
            parallel_map(rasterizer.render(jobs), convert), self._pictures, strict=True
        ):
            for number in it.items:
                sheet.show(number, thumbnail)
            yield from (Artifact(name, data) for name in it.names)
        yield Artifact(CONTACT_SHEET, png.encode(sheet.image, sheet.dpi))


def _job(picture: _Picture, options: ImageOptions) -> RasterJob:
    # Under a stencil the colour runs on past the edge, so that no white fringe shows when it is scaled.
    card, view = picture.format, options.view(picture.format)
    clip = () if options.transparent or card.shape == "rectangle" else card.outline(options.grow(card))
    return RasterJob(picture.face, view, pixel_size(view, options.dpi_for(card)), clip)


def _caption(card: Card, side: Side, sharing: int) -> str:
    if side == "back":
        return f"back of {card.title}" if sharing == 1 else f"back of {sharing} designs"
    return f"{card.count} × {card.title}" if card.count > 1 else card.title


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
            labels += map(_label, items, self._spots)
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


def _label(item: ContactItem, spot: Box) -> Label:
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
