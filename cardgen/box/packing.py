"""How much room a deck takes in its box."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.model.deck import Card
from cardgen.model.geometry import INCH, MM, CardFormat, Point
from cardgen.model.language import ENGLISH, Phrases

#: How thick one card is: of card stock, of two sheets glued together, and in a sleeve.
STOCKS = {"plain": 0.33 * MM, "glued": 0.5 * MM, "sleeved": 0.53 * MM}
#: How much wider and taller a sleeve is than its card.
SLEEVE = 3 * MM
#: Room to slide the deck in, and for the box's own flaps.
SLACK = 2 * MM
#: A box with a smaller front, or a thinner one, is too fiddly to fold.
SMALLEST_FRONT, THINNEST = (40 * MM, 55 * MM), 8 * MM
#: Pieces of which this many lie side by side are poured in, and then take twice the room of neat layers.
LOOSE_FROM, LOOSE_ROOM = 6, 2
LARGEST_TOKEN = 1.5 * INCH


class InnerSize(NamedTuple):
    """The distances between a box's folds. It opens at the top."""

    width: float
    height: float
    depth: float


class Heap(NamedTuple):
    format: CardFormat
    copies: int

    @property
    def noun(self) -> str:
        if max(self.format.width, self.format.height) <= LARGEST_TOKEN:
            return "token"
        return {"rectangle": "card", "hexagon": "tile", "circle": "round card"}[self.format.shape]

    def counted(self, phrases: Phrases) -> str:
        match self.noun:
            case "token":
                return phrases.ngettext("{count} token", "{count} tokens", self.copies)
            case "tile":
                return phrases.ngettext("{count} tile", "{count} tiles", self.copies)
            case "round card":
                return phrases.ngettext("{count} round card", "{count} round cards", self.copies)
        return phrases.ngettext("{count} card", "{count} cards", self.copies)

    def with_size(self, phrases: Phrases) -> str:
        pieces, across = self.counted(phrases), phrases.size(self.format.height)
        if self.format.shape == "circle":
            # Translators: as in "12 tokens (25 mm circle)".
            return phrases.gettext("{pieces} ({size} circle)", pieces=pieces, size=across)
        if self.format.shape == "hexagon":
            return phrases.gettext("{pieces} ({size} hexagon)", pieces=pieces, size=across)
        size = phrases.size(self.format.width, self.format.height)
        return phrases.gettext("{pieces} ({size})", pieces=pieces, size=size)


@dataclass(frozen=True, slots=True)
class Packing:
    """`piles` start with the one that has most paper in it. `loose` is the depth that small pieces take."""

    piles: tuple[Heap, ...]
    front: Point
    stack: float
    loose: float

    @property
    def inside(self) -> InnerSize:
        width, height = self.front
        return InnerSize(width + SLACK, height + SLACK, max(self.stack + self.loose + SLACK, THINNEST))

    def contents(self, phrases: Phrases = ENGLISH) -> list[str]:
        """`56 cards`, `118 tokens`. Piles that go by the same word give their sizes."""
        alike = Counter(pile.noun for pile in self.piles)
        return [
            pile.with_size(phrases) if alike[pile.noun] > 1 else pile.counted(phrases) for pile in self.piles
        ]


def pack(cards: Sequence[Card], stock: str, measured: float | None = None) -> Packing:
    """All the piles in one stack. `measured` is its height, without any pieces that lie loose beside it."""
    trims: Counter[CardFormat] = Counter()
    for card in cards:
        trims[CardFormat(card.format.shape, card.format.width, card.format.height)] += card.count
    counts: Counter[CardFormat] = Counter()
    for format, copies in trims.most_common():
        counts[format.same_piece(counts)] += copies
    piles = sorted(
        map(Heap._make, counts.items()), key=lambda p: -p.copies * p.format.width * p.format.height
    )
    sizes = [_footprint(pile, stock) for pile in piles]
    short, long = (max(sides) for sides in zip(SMALLEST_FRONT, *sizes, strict=True))
    stacked, layers = 0, 0
    for pile, (across, down) in zip(piles, sizes, strict=True):
        if (side_by_side := int(short / across) * int(long / down)) >= LOOSE_FROM:
            layers += math.ceil(pile.copies * LOOSE_ROOM / side_by_side)
        else:
            stacked += pile.copies
    each = measured / (stacked or counts.total()) if measured else STOCKS[stock]
    main = piles[0].format
    lying = main.shape == "rectangle" and main.width > main.height
    return Packing(tuple(piles), (long, short) if lying else (short, long), stacked * each, layers * each)


def _footprint(pile: Heap, stock: str) -> Point:
    """The short side and the long one. Nobody sleeves a token."""
    extra = SLEEVE if stock == "sleeved" and pile.noun != "token" else 0
    short, long = sorted((pile.format.width, pile.format.height))
    return short + extra, long + extra
