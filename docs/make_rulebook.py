"""Draw the picture of rulebook.md: the first page of each bundled booklet.

Usage: python docs/make_rulebook.py [FOLDER]
"""

from __future__ import annotations

import sys
from pathlib import Path

from PIL import Image

from cardgen.export.images.rasterizer import rasterize
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.jobs.rulebook import rulebook_pdf

DECKS = ("bumbling-bees", "bears-and-bees", "flight-paths")
WIDTH, HEIGHT, GAP = 442, 572, 10


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    picture = Image.new("RGB", (len(DECKS) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), "#d9d6d0")
    for at, name in enumerate(DECKS):
        deck = open_deck(name)
        pdf, _ = rulebook_pdf(ProofCache().proof(deck), deck.print)
        [page] = rasterize(pdf, [(3 * WIDTH, 3 * HEIGHT)])
        picture.paste(page.reduce(3), (GAP + at * (WIDTH + GAP), GAP))
    small = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(folder / "rulebook.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent / "images")
