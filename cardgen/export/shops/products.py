"""What the print shops make, and which of it fits a card.

The figures are those of public tools that upload to the shops. docs/exports.md lists them.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, MM, Box, CardFormat, Shape, decimal, size_text

DPI = 300
#: How far a card may be from a product's size. Poker and trading cards differ by more.
_TOLERANCE = 0.3 * MM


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
        return best if best.shape == format.shape and best.misfit(format) <= _TOLERANCE else None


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
