"""Orders for print shops: what each shop makes, and an order's pictures, table and MPC Autofill file.

The figures are those of public tools that upload to the shops. docs/exports.md lists them.
"""

from __future__ import annotations

import csv
import io
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from PIL.Image import Image, Transpose

from cardgen.export.images.rasterizer import (
    Rasterizer,
    RasterJob,
    face_digest,
    parallel_map,
    pixel_size,
    with_bleed_filled,
)
from cardgen.export.listing import safe_cell
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Faces
from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, MM, Box, CardFormat, Shape, decimal, size_text
from cardgen.model.nets import Net
from cardgen.model.sheets import Artifact
from cardgen.pictures import png
from cardgen.storage.names import FileNames

DPI = 300
#: How far a card may be from a product's size. Poker and trading cards differ by more.
_TOLERANCE = 0.3 * MM
ORDER_FILE = "order.xml"
#: The shop takes this many cards in a project. The program offers to split a larger order.
PROJECT_CARDS = 612
_STOCK = "(S30) Standard Smooth"
TABLE = "cards.csv"
#: Turned opposite ways, both sides are upright when the card is turned over from left to right.
_TURNS = {"front": Transpose.ROTATE_270, "back": Transpose.ROTATE_90}


@dataclass(frozen=True)
class Product:
    """The trim, upright, lies in the middle of the `pixels`. `confirmed` is false for an estimate.

    `autofill` marks the product that MPC Autofill orders.
    """

    name: str
    shape: Shape
    width: float
    height: float
    pixels: tuple[int, int]
    confirmed: bool = True
    autofill: bool = False

    @property
    def size(self) -> str:
        """As a deck's `size:` takes it."""
        if self.shape != "rectangle":
            return f"{decimal(self.height / INCH, 2)}in"
        return size_text(self.width, self.height).replace(" ", "")

    def turns(self, format: CardFormat) -> bool:
        """Whether the card lies on its side in the shop's picture."""
        return format.shape == "rectangle" and format.width > format.height + _TOLERANCE

    def canvas(self, format: CardFormat) -> Box:
        """The part of the card's face that the shop's picture shows."""
        width, height = (count * INCH / DPI for count in self.pixels[:: -1 if self.turns(format) else 1])
        return Box((format.width - width) / 2, (format.height - height) / 2, width, height)

    def misfit(self, format: CardFormat) -> float:
        if self.shape == format.shape == "hexagon":
            # The shop's hexagons are not quite regular, so any size from its points to its flats fits.
            least, most = sorted((self.width * FLATS, self.height))
            flats = min(max(format.height, least), most)
            return math.dist((format.width, format.height), (flats / FLATS, flats))
        return math.dist(sorted((format.width, format.height)), sorted((self.width, self.height)))


@dataclass(frozen=True)
class Shop:
    name: str
    products: tuple[Product, ...]

    def nearest(self, format: CardFormat) -> list[Product]:
        """The products of the card's shape if there are any, else all, the closest in size first."""
        alike = [product for product in self.products if product.shape == format.shape]
        return sorted(alike or self.products, key=lambda product: product.misfit(format))

    def product_for(self, format: CardFormat) -> Product | None:
        best = self.nearest(format)[0]
        fits = best.shape == format.shape and best.misfit(format) <= _TOLERANCE
        return best if fits and not isinstance(format, Net) else None


def _card(name: str, pixels: tuple[int, int], *inches: float, confirmed: bool = True) -> Product:
    width, height = (length * INCH for length in inches) if inches else CARD_SIZES[name]
    return Product(name, "rectangle", width, height, pixels, confirmed)


def _hexagon(name: str, pixels: tuple[int, int], points: float, flats: float) -> Product:
    return Product(name, "hexagon", points * INCH, flats * INCH, pixels)


def _circle(name: str, pixels: int, inches: float) -> Product:
    return Product(name, "circle", inches * INCH, inches * INCH, (pixels, pixels))


GAME_CRAFTER = Shop(
    "The Game Crafter",
    (
        _card("poker", (825, 1125)),
        Product("euro-poker", "rectangle", *CARD_SIZES["trading"], (825, 1125)),
        _card("bridge", (750, 1125)),
        _card("us-game", (750, 1125)),
        Product("mint-tin", "rectangle", 52 * MM, 87 * MM, (750, 1125)),
        _card("tarot", (900, 1500)),
        _card("jumbo", (1125, 1725)),
        _card("mini", (600, 825)),
        _card("micro", (450, 600), 1.25, 1.75),
        _card("business", (675, 1125), 2, 3.5),
        _card("domino", (600, 1125), 1.75, 3.5),
        _card("square", (1125, 1125)),
        Product("euro-square", "rectangle", 70 * MM, 70 * MM, (900, 900)),
        _card("small-square", (825, 825)),
        _card("small-square-chit", (225, 225), 0.5, 0.5),
        _card("medium-square-chit", (300, 300), 0.75, 0.75),
        _card("large-square-chit", (375, 375), 1, 1),
        _hexagon("hex", (1200, 1050), 3.75, 3.25),
        _hexagon("mini-hex-tile", (450, 450), 1.25, 1.08),
        _hexagon("small-hex-tile", (675, 600), 2, 1.75),
        _hexagon("medium-hex-tile", (825, 750), 2.5, 2.2),
        _circle("circle", 1125, 3.5),
        _circle("mini-circle-tile", 450, 1.25),
        _circle("small-circle-chit", 225, 0.5),
        _circle("medium-circle-chit", 300, 0.75),
        _circle("large-circle-chit", 375, 1),
    ),
)
MAKE_PLAYING_CARDS = Shop(
    "MakePlayingCards",
    (
        _card("poker", (822, 1122)),
        Product("trading", "rectangle", *CARD_SIZES["trading"], (816, 1110), autofill=True),
        _card("bridge", (747, 1122), confirmed=False),
        _card("tarot", (897, 1497), confirmed=False),
        _card("mini", (597, 822), confirmed=False),
        _card("square", (1122, 1122), confirmed=False),
    ),
)


def order_xml(copies: Sequence[tuple[str, str]]) -> bytes:
    """`copies` has the files of each copy's front and back, from the order file's folder."""
    order = Element("order")
    _add(order, "details", quantity=str(len(copies)), stock=_STOCK, foil="false")
    fronts, backs = (_slots(files) for files in zip(*copies, strict=True))
    usual_back = max(backs, key=lambda file: len(backs[file]))
    del backs[usual_back]
    for tag, slots in (("fronts", fronts), ("backs", backs)):
        side = SubElement(order, tag)
        for file, numbers in slots.items():
            _add(side, "card", id=file, sourceType="Local File", slots=",".join(map(str, numbers)))
    SubElement(order, "cardback").text = usual_back
    indent(order)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(order, "unicode")}\n'.encode()


def _slots(files: Sequence[str]) -> dict[str, list[int]]:
    """The copies that show each file, counted from 0."""
    slots = defaultdict(list)
    for number, file in enumerate(files):
        slots[file].append(number)
    return slots


def _add(parent: Element, tag: str, **children: str) -> None:
    element = SubElement(parent, tag)
    for name, text in children.items():
        SubElement(element, name).text = text


class _Picture(NamedTuple):
    """`turn` is None for a card that stands upright."""

    face_digest: str
    format: CardFormat
    turn: Transpose | None


class ShopOrder:
    def __init__(
        self,
        cards: Sequence[Card],
        faces: Faces,
        products: Mapping[CardFormat, Product],
        shared_backs: Mapping[str, str],
    ) -> None:
        """`shared_backs` has, by id, the portrait card whose back a landscape card also has."""
        by_id = {card.id: card for card in cards}
        self._back_from = {id: by_id[other] for id, other in shared_backs.items() if other in by_id}
        self._cards, self._faces, self._products = cards, faces, products
        self._jobs: dict[_Picture, RasterJob] = {}
        self._files: dict[_Picture, dict[str, None]] = defaultdict(dict)
        self._backs = self._back_names()
        for card in cards:
            self._add(card, "front", self._front(card))
            self._add(self._back_from.get(card.id, card), "back", self._back(card))

    def __len__(self) -> int:
        """How many different pictures it takes."""
        return len(self._jobs)

    def files(self, rasterizer: Rasterizer) -> Iterator[Artifact]:
        pictures, jobs = list(self._jobs), list(self._jobs.values())
        # A pixel that the trim line crosses is half paper, so the mask stays inside it.
        inside = {
            card: rasterizer.stencil(card.outline(-INCH / DPI), job.view, job.size)
            for card, job in {picture.format: job for picture, job in self._jobs.items()}.items()
        }

        def convert(number: int, image: Image) -> bytes:
            _, card, turn = pictures[number]
            image = with_bleed_filled(image, inside[card])
            return png.encode(image if turn is None else image.transpose(turn), DPI)

        images = rasterizer.render(jobs, transparent=True)
        for data, picture in zip(parallel_map(images, convert), pictures, strict=True):
            yield from (Artifact(name, data) for name in self._files[picture])
        yield Artifact(TABLE, self._table())
        if cards := [card for card in self._cards if self._products[card.format].autofill]:
            copies = [(self._front(card), self._back(card)) for card in cards for _ in range(card.count)]
            yield Artifact(ORDER_FILE, order_xml(copies))

    def _picture(self, card: Card, side: Side) -> _Picture:
        if side == "back":
            card = self._back_from.get(card.id, card)
        turn = _TURNS[side] if self._products[card.format].turns(card.format) else None
        return _Picture(face_digest(self._faces.get((card.id, side))), card.format, turn)

    def _add(self, card: Card, side: Side, name: str) -> None:
        picture, view = self._picture(card, side), self._products[card.format].canvas(card.format)
        # Beyond the bleed of a round piece, the corners get its edge's colours and nothing more of its art.
        clip = () if card.format.shape == "rectangle" else card.format.outline(max(-view.x, -view.y))
        self._jobs[picture] = RasterJob(self._faces.get((card.id, side)), view, pixel_size(view, DPI), clip)
        self._files[picture][name] = None

    def _front(self, card: Card) -> str:
        return f"{self._products[card.format].name}/fronts/{card.id}.png"

    def _back(self, card: Card) -> str:
        return f"{self._products[card.format].name}/backs/{self._backs[self._picture(card, 'back')]}.png"

    def _back_names(self) -> dict[_Picture, str]:
        """Shared backs are `back`, `back-2` and so on. One that a single card has is named for that card."""
        owners: dict[_Picture, list[Card]] = defaultdict(list)
        for card in self._cards:
            owners[self._picture(card, "back")].append(card)
        taken: dict[Product, FileNames] = defaultdict(FileNames)
        names = {}
        for back, (first, *others) in owners.items():
            wanted = "back" if others else first.id
            names[back] = taken[self._products[back.format]].claim(wanted if back.face_digest else "blank")
        return names

    def _table(self) -> bytes:
        writer = csv.writer(text := io.StringIO())
        writer.writerow(("id", "title", "product", "quantity", "front", "back"))
        for card in self._cards:
            product = self._products[card.format].name
            row = (card.id, card.title, product, str(card.count), self._front(card), self._back(card))
            writer.writerow(map(safe_cell, row))
        # Without the mark at its start, Excel takes the file for the local code page.
        return text.getvalue().encode("utf-8-sig")
