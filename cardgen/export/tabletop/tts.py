"""Tabletop Simulator: gapless sheets of trimmed cards, and a saved object that deals from them."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise
from typing import Any

from PIL import Image

from cardgen.export.cropping.pixels import with_alpha
from cardgen.export.images.rasterizer import (
    Rasterizer,
    RasterJob,
    Size,
    face_digest,
    parallel_map,
    pixel_size,
    with_bleed_filled,
)
from cardgen.export.tabletop import TablePile
from cardgen.model.deck import Card
from cardgen.model.drawing import Drawing, Faces
from cardgen.model.geometry import CARD_SIZES, INCH, CardFormat, Point
from cardgen.model.sheets import Artifact
from cardgen.pictures import png

COLUMNS, ROWS, SHEET_PIXELS = 10, 7, 4096
_DPI = 300
#: A token is looked at enlarged, so its longer side gets at least this many pixels where there is room.
_LEAST_PIXELS = 400
_THUMBNAIL = 256
_TYPES = {"rectangle": 0, "hexagon": 3, "circle": 4}
_PILES_IN_ROW = 8
#: The game's number for such a die, the pixels of a face, and the order of its faces in their picture.
_SIX_SIDES, _DIE_CELL, _DIE_FACES = 1, 682, (2, 4, 5, 1, 3, 6)

_Json = dict[str, Any]


@dataclass(frozen=True)
class _Picture:
    """A file: `faces` fill the cells of `grid` row by row, after so many that are `skipped`."""

    stem: str
    grid: Size
    cell: Size
    format: CardFormat
    faces: Sequence[Drawing | None]
    skipped: int = 0

    def jobs(self) -> list[RasterJob]:
        return [RasterJob(face, self.format.extent(), self.cell) for face in self.faces]

    def without_corners(self, images: Iterator[Image.Image], rasterizer: Rasterizer) -> Iterator[Image.Image]:
        """The game cuts off the corners around a circle or a hexagon, so they get only its edge's colours."""
        if self.format.shape == "rectangle":
            return images
        inside = rasterizer.stencil(self.format.outline(), self.format.extent(), self.cell)
        inside = inside.point(lambda level: 255 * (level > 0))
        return (with_bleed_filled(with_alpha(image, inside), inside) for image in images)

    def pasted(self, images: Iterator[Image.Image]) -> Image.Image:
        (columns, rows), (width, height), first = self.grid, self.cell, next(images)
        # Spare cells get a card's edge colour, which does not show when the game blurs a distant card.
        sheet = Image.new("RGB", (columns * width, rows * height), first.getpixel((0, height // 2)))
        for at, image in enumerate(chain([first], islice(images, len(self.faces) - 1)), self.skipped):
            sheet.paste(image, (at % columns * width, at // columns * height))
        return sheet


@dataclass(frozen=True)
class _Sheet:
    pile: TablePile
    faces: _Picture
    back: _Picture


class SavedObject:
    def __init__(self, piles: Sequence[TablePile], folded: Sequence[Card], faces: Faces) -> None:
        """The `folded` pieces are standees and dice."""
        self._piles, self._folded, self._faces = piles, folded, faces
        self._sheets: list[_Sheet] = []
        self._card_ids: dict[str, int] = {}
        for pile in piles:
            self._lay_out(pile)
        self._pictures = {it.stem: it for sheet in self._sheets for it in (sheet.faces, sheet.back)}
        self._pictures |= {
            it.stem: it for card in folded for it in _textures(card, faces[card.id, "front"].sides)
        }

    def __len__(self) -> int:
        """How many pictures have to be rendered."""
        return sum(len(picture.faces) for picture in self._pictures.values()) + 1

    def files(self, rasterizer: Rasterizer, name: str, base_url: str) -> Iterator[Artifact]:
        """`base_url` is where the pictures will be, with its last slash."""
        pictures, urls = list(self._pictures.values()), {}
        images = rasterizer.render([job for picture in pictures for job in picture.jobs()])
        sheets = (picture.pasted(picture.without_corners(images, rasterizer)) for picture in pictures)
        for data, picture in zip(parallel_map(sheets, lambda _, it: png.encode(it)), pictures, strict=True):
            # The game keeps a picture by its address, so a changed one needs a new name.
            file = f"{picture.stem}-{hashlib.sha256(data).hexdigest()[:10]}.png"
            urls[picture.stem] = base_url + file
            yield Artifact(file, data)
        next(images, None)  # The last step of progress is counted only after its picture.
        decks = {key: _custom_deck(sheet, urls) for key, sheet in enumerate(self._sheets, 1)}
        saved = {"SaveName": "", "ObjectStates": [*self._objects(decks), *self._figures(urls)]}
        yield Artifact(f"{name}.json", (json.dumps(saved, indent=1) + "\n").encode())
        yield Artifact(f"{name}.png", self._thumbnail(rasterizer))

    def _lay_out(self, pile: TablePile) -> None:
        alike: dict[tuple[str, str], list[Card]] = {}
        for card in (it for it in pile.cards if it.id not in self._card_ids):
            sides = (
                face_digest(self._faces[card.id, "front"]),
                face_digest(self._faces.get((card.id, "back"))),
            )
            alike.setdefault(sides, []).append(card)
        if not alike:  # Its cards lie in an earlier pile too.
            return
        # Sheets that share the cards evenly have larger cells than a full one and a nearly empty one.
        cells, size = list(alike.values()), pile.format
        each = math.ceil(len(cells) / math.ceil(len(cells) / (COLUMNS * ROWS)))
        cell = max((_cell(size, grid) for grid in _grids(each)), key=math.prod)
        first = len(self._sheets) + 1
        back = _Picture(f"back-{first}", (1, 1), cell, size, [self._faces.get((pile.cards[0].id, "back"))])
        for key, at in enumerate(range(0, len(cells), each), first):
            ids = [cards[0].id for cards in cells[at : at + each]]
            grid = _tightest(len(ids), cell)
            stem = f"{key}-{grid[0]}x{grid[1]}"
            fronts = _Picture(f"faces-{stem}", grid, cell, size, [self._faces[it, "front"] for it in ids])
            if pile.own_backs:
                back = _Picture(
                    f"backs-{stem}", grid, cell, size, [self._faces.get((it, "back")) for it in ids]
                )
            self._sheets.append(_Sheet(pile, fronts, back))
            for number, cards in enumerate(cells[at : at + each]):
                self._card_ids.update((card.id, 100 * key + number) for card in cards)

    def _objects(self, decks: dict[int, _Json]) -> Iterator[_Json]:
        for pile, (x, z) in zip(self._piles, _centres(self._piles), strict=True):
            shared = _properties(pile, x, z)
            cards = [
                {
                    "Name": "Card",
                    "Nickname": card.title,
                    "GMNotes": card.id,
                    "CardID": self._card_ids[card.id],
                }
                for card in pile.copies
            ]
            ids = [self._card_ids[card.id] for card in pile.copies]
            used = {"CustomDeck": {str(key): decks[key] for key in sorted({it // 100 for it in ids})}}
            if len(cards) == 1:
                yield cards[0] | {"Name": "CardCustom"} | shared | used
            else:
                contents = {"DeckIDs": ids, "ContainedObjects": [card | shared for card in cards]}
                yield {
                    "Name": "DeckCustom",
                    "Nickname": pile.name,
                    **shared,
                    "Hands": False,
                    **used,
                    **contents,
                }

    def _figures(self, urls: dict[str, str]) -> Iterator[_Json]:
        """They stand in rows behind the piles."""
        behind = max((max(it.format.width, it.format.height) / INCH for it in self._piles), default=0) / 2 + 2
        for number, card in enumerate(it for it in self._folded for _ in range(it.count)):
            assert card.net
            first, *others = (urls[it.stem] for it in _textures(card, self._faces[card.id, "front"].sides))
            image = {"ImageURL": first, "ImageSecondaryURL": "".join(others), "WidthScale": 0}
            row, column = divmod(number, 2 * _PILES_IN_ROW)
            place = {"posX": 1.8 * column, "posY": 1.5, "posZ": round(behind + 1.8 * row, 2)}
            turn = {"rotX": 0, "rotY": 180, "rotZ": 0}
            yield {
                "Name": "Figurine_Custom" if others else "Custom_Dice",
                "Nickname": card.title,
                "GMNotes": card.id,
                "Transform": {**place, **turn, "scaleX": 1, "scaleY": 1, "scaleZ": 1},
                "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
                "CustomImage": image if others else image | {"CustomDice": {"Type": _SIX_SIDES}},
            }

    def _thumbnail(self, rasterizer: Rasterizer) -> bytes:
        card = self._piles[0].cards[0] if self._piles else self._folded[0]
        view = card.format.extent()
        size = pixel_size(view, _THUMBNAIL * INCH / max(view.width, view.height))
        [image] = rasterizer.render([RasterJob(self._faces[card.id, "front"], view, size)])
        image = with_alpha(image, rasterizer.stencil(card.format.cut_line(), view, size))
        square = Image.new("RGBA", (_THUMBNAIL, _THUMBNAIL))
        square.paste(image, ((_THUMBNAIL - image.width) // 2, (_THUMBNAIL - image.height) // 2))
        return png.encode(square)


def _textures(card: Card, sides: Sequence[Drawing]) -> list[_Picture]:
    """A figure has a picture for each side. A die has one, whose top third is not used."""
    assert card.net
    size = card.net.side
    if card.net.piece == "standee":
        cell = _cell(size, (1, 1))
        return [
            _Picture(f"figure-{card.id}-{at}", (1, 1), cell, size, [it]) for at, it in enumerate(sides, 1)
        ]
    return [
        _Picture(
            f"die-{card.id}", (3, 3), (_DIE_CELL, _DIE_CELL), size, [sides[it - 1] for it in _DIE_FACES], 3
        )
    ]


def _centres(piles: Sequence[TablePile]) -> Iterator[Point]:
    """Where each pile lies, in rows. Each gets its own room, so a board does not spread the rest."""
    sides = [max(pile.format.width, pile.format.height) / INCH + 0.5 for pile in piles]
    rows = [sides[at : at + _PILES_IN_ROW] for at in range(0, len(sides), _PILES_IN_ROW)]
    for row, depth in zip(rows, _middles([max(row) for row in rows]), strict=True):
        yield from ((x, -depth) for x in _middles(row))


def _middles(lengths: Sequence[float]) -> Iterator[float]:
    """The middle of each length when they lie end to end, with the first at 0."""
    return accumulate(((one + other) / 2 for one, other in pairwise(lengths)), initial=0.0)


def _grids(cards: int) -> list[Size]:
    every = ((columns, rows) for rows in range(2, ROWS + 1) for columns in range(2, COLUMNS + 1))
    return [grid for grid in every if math.prod(grid) >= cards]


def _cell(card: CardFormat, grid: Size) -> Size:
    """The largest useful cell that keeps this grid within a sheet."""
    wanted = max(_DPI, _LEAST_PIXELS * INCH / max(card.width, card.height))
    room = min(SHEET_PIXELS // grid[0] / card.width, SHEET_PIXELS // grid[1] / card.height) * INCH
    return pixel_size(card.extent(), min(wanted, room))


def _tightest(cards: int, cell: Size) -> Size:
    fitting = (it for it in _grids(cards) if max(it[0] * cell[0], it[1] * cell[1]) <= SHEET_PIXELS)
    return min(fitting, key=math.prod)


def _custom_deck(sheet: _Sheet, urls: dict[str, str]) -> _Json:
    return {
        "FaceURL": urls[sheet.faces.stem],
        "BackURL": urls[sheet.back.stem],
        "NumWidth": sheet.faces.grid[0],
        "NumHeight": sheet.faces.grid[1],
        "BackIsHidden": True,
        "UniqueBack": sheet.pile.own_backs,
        "Type": _TYPES[sheet.pile.format.shape],
    }


def _properties(pile: TablePile, x: float, z: float) -> _Json:
    """What a pile and its cards have in common. At scale 1, a card is as high as a poker card."""
    scale = round(pile.format.height / CARD_SIZES["poker"][1], 4)
    place = {"posX": round(x, 2), "posY": 1, "posZ": round(z, 2) or 0}
    turn = {"rotX": 0, "rotY": 180, "rotZ": 0 if pile.face_up else 180}
    return {
        "Transform": {**place, **turn, "scaleX": scale, "scaleY": 1, "scaleZ": scale},
        "HideWhenFaceDown": True,
        "Hands": True,
    }
