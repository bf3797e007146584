"""Draw the pictures of printing.md, from the PDFs that cardgen writes.

Usage: python docs/make_printing_pictures.py [FOLDER]
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageChops, ImageEnhance, ImageOps

import cardgen
from cardgen.box.packing import pack
from cardgen.box.sheets import impose_box
from cardgen.export.images.rasterizer import rasterize
from cardgen.impose import calibration_sheet, impose, impose_for_machine, machine_settings
from cardgen.jobs.export import export_deck
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.model.deck import Correction, PrintSettings
from cardgen.model.geometry import CORNER_RADIUS, MM, Box, Matrix
from cardgen.model.sheets import Mark, Sheet
from cardgen.options import Request

LETTER = PrintSettings()
Named = tuple[str, Image.Image]


def first_page(pdf: bytes, zoom: float) -> Image.Image:
    width, height = LETTER.paper
    return next(rasterize(pdf, [(round(width * zoom), round(height * zoom))]))


def sheet_picture(proof: Proof, sheet: Sheet, zoom: float) -> Image.Image:
    return first_page(proof.document([sheet]).finish(), zoom)


def cropped(image: Image.Image, box: Box) -> Image.Image:
    zoom = image.width / LETTER.paper[0]
    return image.crop(
        (round(box.x * zoom), round(box.y * zoom), round(box.right * zoom), round(box.bottom * zoom))
    )


def thumbnail(image: Image.Image, width: int) -> Image.Image:
    """Scale a picture down, and draw a line around it so that the paper shows on a white page."""
    size = (width, round(image.height * width / image.width))
    return ImageOps.expand(image.resize(size, Image.Resampling.LANCZOS), 1, "#b0b0b0")


def row(images: Sequence[Image.Image], gap: int = 20) -> Image.Image:
    width, height = sum(image.width + gap for image in images) - gap, max(image.height for image in images)
    whole, x = Image.new("RGB", (width, height), "white"), 0
    for image in images:
        whole.paste(image, (x, (height - image.height) // 2))
        x += image.width + gap
    return whole


def first_sheet(proof: Proof, settings: PrintSettings = LETTER, shape: str = "rectangle") -> Sheet:
    """Lay out a sheet with one copy of each card, or all the copies of a token."""
    cards = [card for card in proof.deck.cards if card.format.shape == shape]
    cards = cards if shape == "circle" else [replace(card, count=1) for card in cards]
    return impose(cards, settings, proof.deck.name)[0]


def sheets(bees: Proof) -> Iterator[Named]:
    ways = {
        "bleed": LETTER,
        "touching": replace(LETTER, spacing="touching"),
        "fold": replace(LETTER, layout="fold"),
    }
    for name, settings in ways.items():
        yield f"sheet-{name}", thumbnail(sheet_picture(bees, first_sheet(bees, settings), 1.5), 300)
    cards = [replace(card, count=1) for card in bees.deck.cards]
    sheet = impose_for_machine(cards, machine_settings(LETTER), bees.deck.name)[0]
    cuts = [it.matrix.outline(it.card.format.outline(radius=CORNER_RADIUS)) for it in sheet.placements]
    lines = Sheet(sheet.size, 1, "front", marks=tuple(Mark(cut, 2.5) for cut in cuts))
    image = sheet_picture(bees, sheet, 1.5)
    image.paste("#ff2020", mask=ImageOps.invert(sheet_picture(bees, lines, 1.5).convert("L")))
    yield "cut-machine", thumbnail(image, 400)


def guides(bees: Proof) -> Iterator[Named]:
    hexagons, tokens = (ProofCache().proof(cardgen.load(name)) for name in ("bears-and-bees", "flight-paths"))
    for name, proof, shape, view in (
        ("rectangles", bees, "rectangle", Box(256, 247, 100, 100)),
        ("hexagons", hexagons, "hexagon", Box(130, 110, 200, 200)),
        ("circles", tokens, "circle", Box(10, 10, 130, 130)),
    ):
        yield (
            f"cut-{name}",
            thumbnail(cropped(sheet_picture(proof, first_sheet(proof, shape=shape), 4), view), 300),
        )


def calibration(proof: Proof) -> Named:
    """The second side, drifted by 2 mm and 1 mm, as it shows through the first."""
    sides = calibration_sheet(LETTER.paper, "long", Correction((-2 * MM, -1 * MM)))
    front, back = (
        sheet_picture(proof, calibration_sheet(LETTER.paper, "long")[0], 4),
        sheet_picture(proof, sides[1], 4),
    )
    lit = ImageChops.multiply(front, ImageOps.mirror(back).point(lambda value: 130 + value * 125 // 255))
    return "calibration", row([thumbnail(lit, 460), thumbnail(cropped(lit, Box(30, 40, 100, 85)), 300)])


def box(bees: Proof) -> Iterator[Named]:
    with tempfile.TemporaryDirectory() as folder:
        pdf = export_deck(bees.deck, "box", Request(Path(folder))).files[0].read_bytes()
    sheet = first_page(pdf, 4)
    yield "box-sheet", thumbnail(sheet, 560)
    [(_, [(net, matrix)])] = impose_box(pack(bees.deck.cards, "plain").inside, LETTER, "", "")
    faces = {panel.name: cropped(sheet, matrix.box(panel.box).grown(-0.4)) for panel in net.panels}
    views = [("front", "right", faces["top"]), ("back", "left", faces["top"].rotate(180))]
    yield "box", row([folded_box(faces[wall], faces[side], top) for wall, side, top in views], 60)


def folded_box(wall: Image.Image, side: Image.Image, top: Image.Image) -> Image.Image:
    """Three faces of the folded box, seen from above and from the right."""
    (width, height), depth = wall.size, side.width
    across, back, corner = (0.94, 0.13), (0.55, -0.36), Matrix.move(4, 0.36 * depth + 4)
    size = (round(across[0] * width + back[0] * depth) + 8, round(corner.f + across[1] * width + height) + 4)
    view = Image.new("RGB", size, "white")
    for face, light, matrix in (
        (top, 1.15, Matrix(*across, -back[0], -back[1], back[0] * depth, back[1] * depth)),
        (side, 0.75, Matrix(*back, 0, 1, across[0] * width, across[1] * width)),
        (wall, 1.0, Matrix(*across, 0, 1)),
    ):
        a, b, c, d, e, f = (corner @ matrix).inverse()
        lit = ImageEnhance.Brightness(face).enhance(light).convert("RGBA")
        slanted = lit.transform(size, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BICUBIC)
        view.paste(slanted, mask=slanted)
    return view.reduce(3)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    bees = ProofCache().proof(cardgen.load("bumbling-bees"))
    for name, image in (*sheets(bees), *guides(bees), calibration(bees), *box(bees)):
        image.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent / "images")
