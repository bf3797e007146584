"""A room for playingcards.io, which VirtualTabletop also opens: a ZIP of widgets and their pictures."""

from __future__ import annotations

import hashlib
import json
import uuid
from collections.abc import Iterator, Sequence
from typing import Any

from PIL.Image import Image

from cardgen.export.cropping.pixels import with_alpha
from cardgen.export.images.rasterizer import (
    Rasterizer,
    RasterJob,
    Size,
    face_digest,
    parallel_map,
    pixel_size,
)
from cardgen.export.tabletop import TablePile
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Faces
from cardgen.model.geometry import CARD_SIZES, INCH, CardFormat
from cardgen.model.sheets import Artifact
from cardgen.pictures import png
from cardgen.storage.output import zipped

#: About as many as playingcards.io lets a room hold.
WIDGETS = 1_200
#: The part of the table above the hand, and the room's units to the point.
_TABLE, _ZOOM = (1600, 800), 160 / CARD_SIZES["poker"][1]
#: What a pile needs beside its cards: a gap, its label above, and its button below.
_AROUND = (40, 90)
#: A pile of small pieces still needs this much for its label and its button.
_LEAST_ROOM = 90
_RIM = 4
#: VirtualTabletop drops a picture of 2 MB or more, and one of this many pixels a side stays under that.
_MOST_PIXELS = 700
_LEAST_PIXELS, _DPI = 256, 180

_Json = dict[str, Any]
_SIDES: dict[str, Side] = {"face": "front", "back": "back"}
_Key = tuple[str, CardFormat]


class Room:
    def __init__(self, piles: Sequence[TablePile], faces: Faces) -> None:
        self._piles, self._faces = piles, faces
        self._jobs = {
            self._key(pile, card, side): RasterJob(
                faces.get((card.id, side)), pile.format.extent(), _pixels(pile)
            )
            for pile in piles
            for card in pile.cards
            for side in _SIDES.values()
        }

    def __len__(self) -> int:
        """How many different pictures it takes."""
        return len(self._jobs)

    @property
    def widgets(self) -> int:
        return 1 + sum(2 + len(pile.copies) for pile in self._piles)

    def file(self, rasterizer: Rasterizer) -> bytes:
        return zipped(self._parts(rasterizer))

    def _parts(self, rasterizer: Rasterizer) -> Iterator[Artifact]:
        links: dict[_Key, str] = {}
        for data, key in zip(self._pictures(rasterizer), self._jobs, strict=True):
            name = f"userassets/{hashlib.sha256(data).hexdigest()[:16]}.png"
            if (link := f"package://{name}") not in links.values():
                yield Artifact(name, data)
            links[key] = link
        widgets = [{"id": "hand", "type": "hand", "x": 50, "y": 820}]
        zoom, spots = _arranged([pile.format for pile in self._piles])
        for number, (pile, spot) in enumerate(zip(self._piles, spots, strict=True)):
            widgets += self._pile(pile, str(number), spot, _units(pile.format, zoom), links)
        stacked = [widget | {"z": z} for z, widget in enumerate(widgets, 1)]
        yield Artifact("widgets.json", json.dumps(stacked).encode())

    def _key(self, pile: TablePile, card: Card, side: Side) -> _Key:
        return face_digest(self._faces.get((card.id, side))), pile.format

    def _pictures(self, rasterizer: Rasterizer) -> Iterator[bytes]:
        formats = [card for _, card in self._jobs]
        stencils = {
            pile.format: rasterizer.stencil(pile.format.cut_line(), pile.format.extent(), _pixels(pile))
            for pile in {pile.format: pile for pile in self._piles}.values()
            if pile.format.shape != "rectangle"
        }

        def convert(number: int, image: Image) -> bytes:
            if formats[number] in stencils:
                image = with_alpha(image, stencils[formats[number]])
            return png.encode(image)

        return parallel_map(rasterizer.render(list(self._jobs.values())), convert)

    def _pile(
        self, pile: TablePile, seed: str, spot: Size, size: Size, links: dict[_Key, str]
    ) -> Iterator[_Json]:
        """A holder with a button to recall and shuffle, the deck that defines its cards, and each copy."""
        holder, deck, (x, y), (width, height) = _id("holder", seed), _id("deck", seed), spot, size
        frame = {"x": x, "y": y, "width": width + 2 * _RIM, "height": height + 2 * _RIM}
        yield {"id": holder, "type": "cardPile", **frame, "label": pile.name, "hasShuffleButton": True}
        held = {"parent": holder, "x": x + _RIM, "y": y + _RIM}
        types = {
            card.id: {"label": card.title} | {k: links[self._key(pile, card, s)] for k, s in _SIDES.items()}
            for card in pile.cards
        }
        yield {
            "id": deck,
            "type": "cardDeck",
            **held,
            "cardWidth": width,
            "cardHeight": height,
            "enlarge": True,
            # VirtualTabletop puts a white rectangle under every card, but not under a piece.
            **({} if pile.format.shape == "rectangle" else {"collectionType": "pieces"}),
            "cardTypes": types,
            **{f"{field}Template": _template(field, pile.format, size) for field in _SIDES},
        }
        # The last widget lies on top.
        for number, card in enumerate(reversed(pile.copies)):
            copy = {"deck": deck, "cardType": card.id, "faceup": pile.face_up}
            yield {"id": _id("card", seed, str(number)), "type": "card", **held, **copy}


def _template(field: str, card: CardFormat, size: Size) -> _Json:
    boxed = card.shape == "rectangle"
    picture = {"type": "image", "x": 0, "y": 0, "w": size[0], "h": size[1], "valueType": "dynamic"}
    picture |= {"value": field, "color": "white" if boxed else "transparent"}
    return {"includeBorder": False, "includeRadius": boxed, "objects": [picture]}


def _pixels(pile: TablePile) -> Size:
    inches = max(pile.format.width, pile.format.height) / INCH
    return pixel_size(pile.format.extent(), min(max(inches * _DPI, _LEAST_PIXELS), _MOST_PIXELS) / inches)


def _units(card: CardFormat, zoom: float) -> Size:
    return pixel_size(card.extent(), zoom * INCH)


def _arranged(piles: Sequence[CardFormat]) -> tuple[float, list[Size]]:
    """The cards' scale, and each pile's corner. Cards shrink, to half at most, before piles overlap."""
    for share in (1, 0.85, 0.7, 0.5):
        corners, bottom = _in_rows([_units(format, _ZOOM * share) for format in piles])
        if bottom <= _TABLE[1]:
            break
    # Where even that is too large, the rows move up until the last one ends with the table.
    last_row = corners[-1][1]
    squeeze = max(0, 1 - (bottom - _TABLE[1]) / last_row) if last_row and bottom > _TABLE[1] else 1
    return _ZOOM * share, [(x, 40 + round(y * squeeze)) for x, y in corners]


def _in_rows(sizes: Sequence[Size]) -> tuple[list[Size], int]:
    """Each pile's corner when they fill the table row by row, and where the last row ends."""
    corners, x, y, bottom = list[Size](), _AROUND[0], 0, 0
    for size in sizes:
        width, height = (max(_LEAST_ROOM, size[axis]) + _AROUND[axis] for axis in (0, 1))
        if x + width > _TABLE[0] and corners:
            x, y = _AROUND[0], bottom
        corners.append((x, y))
        x, bottom = x + width, max(bottom, y + height)
    return corners, bottom


def _id(*words: str) -> str:
    """Shaped like a random UUID, but the same every time."""
    return str(uuid.UUID(bytes=hashlib.sha256(" ".join(words).encode()).digest()[:16], version=4))
