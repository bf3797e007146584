"""Draw the README's picture of each bundled game: its real cards, laid out on a table.

Usage: python docs/make_games.py [FOLDER]
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

import cardgen
from cardgen.export.images.rasterizer import rasterize
from cardgen.jobs.proof import ProofCache
from cardgen.model.deck import Card, Side
from cardgen.model.geometry import CORNER_RADIUS, CardFormat, path_data

PIXELS = 1400
#: A round of The Bears and the Bees, in the order of play, as (card, column, row, sixths of a turn).
HIVE = (
    ("queen", 0, 0, 0),
    ("honeycomb-red-blue", 0, -2, 0),
    ("honeycomb-red-yellow-blue", 1, -1, 5),
    ("honeycomb-blue-purple", 1, 1, 0),
    ("honeycomb-red-purple-yellow", 0, 2, 5),
    ("honeycomb-red-green-yellow", -1, 1, 2),
    ("honeycomb-red-blue-yellow", -1, -1, 5),
    ("worker-purple-3", 2, 0, 0),
    ("drone-green", -2, 0, 0),
    ("worker-blue-1", 2, -2, 0),
    ("drone-blue", 2, 2, 0),
    ("flower-red", -2, -2, 0),
    ("flower-green", -2, 2, 0),
    ("drone-yellow", 3, 1, 0),
    ("flower-purple", 3, -1, 0),
    ("honeycomb-green-purple", -3, 1, 0),
    ("bear", -3, -1, 0),
)


class Laid(NamedTuple):
    """A card, and the SVG transform that takes it to its place on the table."""

    id: str
    at: str
    side: Side = "front"


class Table(NamedTuple):
    width: float
    height: float
    color: str
    lay: Callable[[dict[str, Card]], Iterator[Laid]]


def pile(name: str, at: str) -> Iterator[Laid]:
    return (Laid(name, f"{at} translate({-2 * level} {-3 * level})", "back") for level in range(4))


def fanned_hand(cards: dict[str, Card]) -> Iterator[Laid]:
    by_title = {card.title: card.id for card in cards.values()}
    yield from pile(by_title["Honey"], "translate(22 150) rotate(-9) scale(1.05)")
    yield Laid(by_title["Red Hive"], "translate(1112 118) rotate(9) scale(1.05)")
    hand = ("Hibernate", "Zom Bee", "Look Ahead", "Bumble Gum", "Papa Bear")
    for at, title in enumerate(hand):
        turn = 7.2 * (at - (len(hand) - 1) / 2)
        yield Laid(by_title[title], f"translate(668 1250) rotate({turn}) translate(-108 -1216) scale(1.2)")


def garden(cards: dict[str, Card]) -> Iterator[Laid]:
    """A tree with a fork, grown from left to right. Each start lies on the end before it."""

    def grown(before: str, x: float, y: float, turn: float = 0) -> str:
        return f"{before} translate({x} {y}) rotate({turn}) translate(-90 -225)"

    root = grown("", 58, 300, 90)
    fork = grown(root, 90, 27)
    upper, lower = grown(fork, 30, 30, -32), grown(fork, 150, 30, 32)
    bloom = grown(upper, 90, 27, 32)
    yield Laid("swap-white-peach", root)
    yield Laid("fork-peach-white-black", fork)
    yield Laid("wild-black", upper)
    yield Laid("swap-black-white", lower)
    yield Laid("bloom-black-white-peach", bloom)
    yield Laid("harvest-white-peach-black", grown(bloom, 90, 27))
    for card, (x, y) in ((root, (52, 174)), (root, (128, 134)), (fork, (108, 152)), (bloom, (108, 152))):
        yield Laid("bee-token", f"{card} translate({x} {y}) rotate(-90) translate(-22.5 -22.5)")
    yield from pile("wild-black", "translate(694 290) rotate(-5)")
    yield Laid("bonus-clover-honey", "translate(900 270) rotate(6)")
    supply = ("flower-token-white", "flower-token-peach", "flower-token-black", "honey-token", "honey-token")
    for x, y, turn in ((70, 84, -12), (122, 118, 8), (160, 66, 20), (216, 106, -6), (262, 58, 10)):
        yield Laid("bee-token", f"translate({x} {y}) rotate({turn})")
    for at, token in enumerate(supply):
        yield Laid(token, f"translate({60 + 54 * at + 24 * (at > 2)} {450 + 12 * (at % 2)})")


def hive(cards: dict[str, Card]) -> Iterator[Laid]:
    for name, column, row, turn in HIVE:
        place = f"translate({850 + 157.5 * column} {300 + 91 * row}) rotate({60 * turn})"
        yield Laid(name, f"{place} translate(-103.92 -90)")
    yield Laid("card-aid", "translate(42 310) rotate(-6)")
    yield from pile("bear", "translate(30 66) rotate(-10)")


TABLES = {
    "bumbling-bees": Table(1320, 440, "#f7e6bd", fanned_hand),
    "bears-and-bees": Table(1460, 600, "#1d5c63", hive),
    "flight-paths": Table(1120, 580, "#3d6b45", garden),
}


def draw(name: str, table: Table) -> Image.Image:
    proof = ProofCache().proof(cardgen.load(name))
    cards = {card.id: card for card in proof.deck.cards}
    shapes = [f'<rect width="{table.width}" height="{table.height}" fill="{table.color}"/>']
    pictures = {}
    for laid in table.lay(cards):
        card, key = cards[laid.id], f"{laid.id}/{laid.side}"
        _, _, width, height = card.format.extent()
        pictures[key] = proof.renderer.cut_out(card, laid.side)
        edge = path_data(card.format.outline(0.5, CORNER_RADIUS * (card.format.shape == "rectangle")))
        shapes += (
            f'<path transform="translate(0 2.5) {laid.at}" d="{edge}" opacity="0.3"/>',
            f'<image transform="{laid.at}" width="{width}" height="{height}" href="{key}"/>',
        )
    svg = f'<svg viewBox="0 0 {table.width} {table.height}">{"".join(shapes)}</svg>'
    size = CardFormat("rectangle", table.width, table.height, bleed=0)
    drawing = proof.renderer.drawing(svg, size, pictures.get)
    document = proof.document()
    document.add_drawing(drawing, size.extent(0))
    [image] = rasterize(document.finish(), [(PIXELS, round(PIXELS * table.height / table.width))])
    return image


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in TABLES.items():
        image = draw(name, table).quantize(
            256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE
        )
        image.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent / "images")
