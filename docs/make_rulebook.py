"""Draws images/rulebook.png, the first page of each bundled booklet. Run: python docs/make_rulebook.py"""

from pathlib import Path

from PIL import Image

from cardgen.export.images.pdfium import rasterize
from cardgen.pipeline.decks import open_deck
from cardgen.pipeline.proof import ProofCache
from cardgen.pipeline.rulebook import rulebook_pdf

DECKS = ("bumbling-bees", "bears-and-bees", "flight-paths")
WIDTH, HEIGHT, GAP = 442, 572, 10

picture = Image.new("RGB", (len(DECKS) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), "#d9d6d0")
for at, name in enumerate(DECKS):
    deck = open_deck(name)
    pdf, _ = rulebook_pdf(ProofCache().proof(deck), deck.print)
    [page] = rasterize(pdf, [(3 * WIDTH, 3 * HEIGHT)])
    picture.paste(page.reduce(3), (GAP + at * (WIDTH + GAP), GAP))
small = picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
small.save(Path(__file__).parent / "images" / "rulebook.png", optimize=True)
