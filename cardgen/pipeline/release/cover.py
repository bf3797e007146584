"""Which pieces stand on a release's cover, and the cover as a page and as a picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgen.box.cover import WIDTH, CoverArtwork
from cardgen.box.packing import pack
from cardgen.box.style import box_style
from cardgen.export.images.rasterizer import Rasterizer, RasterJob
from cardgen.export.pdf import Document, Layer
from cardgen.model.deck import Card
from cardgen.model.geometry import INCH, Box, CardFormat, Matrix, Point, rounded
from cardgen.pictures import png
from cardgen.pipeline.print_sets import PrintSet
from cardgen.pipeline.proof import Proof

#: Twice the 630 x 500 px that itch.io asks for.
PICTURE_SIZE = (1260, 1000)
_MARGIN, _RADIUS = 0.4 * INCH, 20.0
_MOST_EXTRAS = 5


def cover_artwork(proof: Proof, sets: Sequence[PrintSet]) -> CoverArtwork:
    phrases = proof.deck.phrases
    split = {spot.card.id for one in sets for page in one.sheets if page.part for spot in page.placements}
    cards = [card for one in sets for card in one.cards]
    boards, small = [it for it in cards if it.id in split], [it for it in cards if it.id not in split]
    packing = pack(small or boards, "plain")
    style = box_style(small or boards, packing, proof.faces, proof.sample, proof.renderer.low_ink, phrases)
    contents = [*style.contents] if small else []
    if boards:
        contents.append(phrases.ngettext("{count} board", "{count} boards", sum(it.count for it in boards)))
    main = style.cover[0].format
    others: dict[tuple[str, CardFormat], Card] = {}
    for card in small:
        if card.format != main:
            others.setdefault((card.kind, card.format), card)
    board = max(boards, key=lambda card: card.format.width * card.format.height) if small and boards else None
    extras = list(others.values())[:_MOST_EXTRAS]
    if not small:  # The back of a board says little about a game.
        style = replace(style, cover=(style.cover[0], "front"))
    return CoverArtwork(proof.renderer, replace(style, contents=contents), board, extras)


def add_cover(document: Document, artwork: CoverArtwork, paper: Point, edition: str) -> None:
    """Add the cover page. It stops short of the paper's edge, where no home printer reaches."""
    area = Box(0, 0, *paper).grown(-_MARGIN)
    zoom = area.width / WIDTH
    onto = Matrix.move(area.x, area.y) @ Matrix.scale(zoom)
    drawing = artwork.page(area.height / zoom, edition)
    document.add_page(paper, [Layer(drawing, onto, rounded(area.corners(), _RADIUS))])


def cover_picture(proof: Proof, artwork: CoverArtwork) -> bytes:
    view = Box(0, 0, WIDTH, WIDTH * PICTURE_SIZE[1] / PICTURE_SIZE[0])
    [image] = Rasterizer(proof.painter).render([RasterJob(artwork.picture(view.height), view, PICTURE_SIZE)])
    return png.encode(image, 144)
