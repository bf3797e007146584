"""A PNG for each side of each card, and the contact sheet."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from PIL.Image import Image

from cardgen import limits
from cardgen.export.cropping.pixels import with_alpha
from cardgen.export.images import png
from cardgen.export.images.contact_sheet import ContactItem, ContactSheet
from cardgen.export.images.rasterizer import Rasterizer, RasterJob, face_digest, parallel_map, pixel_size
from cardgen.export.pdf import Painter
from cardgen.model.deck import SIDES, Card, Side
from cardgen.model.drawing import Drawing, Faces, Part
from cardgen.model.geometry import INCH, Box, CardFormat
from cardgen.model.sheets import Artifact, Label

CONTACT_SHEET = "contact-sheet.png"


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

        def convert(number: int, image: Image) -> tuple[bytes, Image]:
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
