"""Draw the pictures of gallery.md, from the decks in gallery/, and those of the tutorials, from their text.

Usage: python docs/make_gallery.py [FOLDER]
"""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

import cardgen
from cardgen import bundled
from cardgen.export.images.rasterizer import rasterize
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import CardFormat

DOCS = Path(__file__).resolve().parent
PIXELS_PER_POINT = 1.25
GAP = 14
ICONS_IN_A_ROW = 13
CARDS_IN_A_ROW = 6


def cards(proof: Proof) -> Iterator[Drawing]:
    """Each card's front, and its back where the deck chose one."""
    for card in proof.deck.cards:
        yield proof.faces[card.id, "front"] if card.net else proof.renderer.cut_out(card)
        if card.back and card.back.text != "back":
            yield proof.renderer.cut_out(card, "back")


def icons(proof: Proof) -> Drawing:
    names = sorted(path.stem for path in bundled.ICONS.glob("*.svg"))
    width, height = 56 * ICONS_IN_A_ROW + 16, 56 * -(-len(names) // ICONS_IN_A_ROW) + 16
    cells = "".join(
        f'<g transform="translate({8 + i % ICONS_IN_A_ROW * 56} {14 + i // ICONS_IN_A_ROW * 56})">'
        f'<image x="14" width="28" height="28" href="{{{name}}}"/>'
        f'<text y="31" width="56" font-size="11" text-align="center">{name}</text></g>'
        for i, name in enumerate(names)
    )
    paper = f'<rect width="{width}" height="{height}" rx="9" fill="white"/>'
    svg = f'<svg viewBox="0 0 {width} {height}" color="#1d1b22">{paper}{cells}</svg>'
    return proof.renderer.drawing(svg, CardFormat("rectangle", width, height, bleed=0))


def tutorial() -> Proof:
    """The deck whose files the tutorial spells out, each in a block that is headed by its path."""
    page = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in re.findall(r"```\w+ \S+/(\S+)\n(.*?)```", page, re.DOTALL):
            Path(folder, name).write_text(text, encoding="utf-8")
        return ProofCache().proof(cardgen.load(folder))


def layout_steps() -> Iterator[Proof]:
    """The deck of layout.md, with each of its templates in turn."""
    page = (DOCS / "layout.md").read_text(encoding="utf-8")
    [deck], steps = (re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ("yaml", "xml"))
    for step in steps:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "deck.yaml").write_text(deck, encoding="utf-8")
            Path(folder, "card.svg").write_text(step, encoding="utf-8")
            yield ProofCache().proof(cardgen.load(folder))


def save_row(proof: Proof, drawings: Sequence[Drawing], path: Path) -> None:
    document = proof.document()
    for drawing in drawings:
        document.add_drawing(drawing, drawing.box)
    sizes = [(round(d.width * PIXELS_PER_POINT), round(d.height * PIXELS_PER_POINT)) for d in drawings]
    lines = [sizes[at : at + CARDS_IN_A_ROW] for at in range(0, len(sizes), CARDS_IN_A_ROW)]
    width = max(sum(across + GAP for across, _ in line) for line in lines) - GAP
    height = max(down for _, down in sizes)
    sheet = Image.new("RGBA", (width, len(lines) * (height + GAP) - GAP))
    x = 0
    for number, picture in enumerate(rasterize(document.finish(), sizes, transparent=True)):
        line, place = divmod(number, CARDS_IN_A_ROW)
        x = x if place else 0
        sheet.paste(picture, (x, line * (height + GAP) + (height - picture.height) // 2))
        x += picture.width + GAP
    sheet.save(path, optimize=True)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted((DOCS / "gallery").glob("*.yaml")):
        proof = ProofCache().proof(cardgen.load(source))
        proof.require_printable(strict=True)
        save_row(proof, list(cards(proof)), folder / f"gallery-{source.stem}.png")
    save_row(proof, [icons(proof)], folder / "gallery-icons.png")
    for number, proof in enumerate(layout_steps(), 1):
        fronts = [proof.renderer.cut_out(card) for card in proof.deck.cards]
        save_row(proof, fronts, folder / f"layout-{number}.png")
    proof = tutorial()
    fronts = [proof.renderer.cut_out(card) for card in proof.deck.cards]
    save_row(proof, [*fronts, proof.renderer.cut_out(proof.deck.cards[0], "back")], folder / "tutorial.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else DOCS / "images")
