"""Editing a copy of a bundled deck, and looking at what it draws."""

import re
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

from PIL import ImageStat

import cardgen
from cardgen import bundled
from cardgen.checks import check_rules
from cardgen.diagnostics import BROKEN
from cardgen.export.images.rasterizer import rasterize
from cardgen.export.pdf import Document, Painter
from cardgen.jobs.proof import ProofCache


def editor(name, tmp_path_factory):
    """A function that loads the deck with a pattern in its file replaced."""
    file = shutil.copytree(bundled.DECKS / name, tmp_path_factory.mktemp("decks") / name) / "deck.yaml"
    source = file.read_text(encoding="utf-8")

    def edit(pattern, replacement):
        text, changes = re.subn(pattern, replacement, source)
        assert changes
        file.write_text(text, encoding="utf-8")
        return cardgen.load(file)

    return edit


def broken_rules(deck):
    results = check_rules(deck)
    return {rule.sentence for rule in results if any(item.code == BROKEN for item in rule.diagnostics)}


def painted(drawings, zoom=1):
    """Each drawing with its bleed, as the PDF shows it."""
    document = Document(Painter())
    for drawing in drawings:
        document.add_drawing(drawing, drawing.box)
    sizes = [(round(drawing.width * zoom), round(drawing.height * zoom)) for drawing in drawings]
    return list(rasterize(document.finish(), sizes))


def readme_script():
    """The names in the script that lays the games out for the README."""
    return runpy.run_path(str(Path(__file__).parents[2] / "docs" / "make_games.py"))


def low_ink_sample(deck):
    """One card of each kind, checked and drawn for `--low-ink`."""
    cards = tuple({card.kind: card for card in deck.cards}.values())
    return ProofCache().proof(replace(deck, cards=cards, rules=()), low_ink=True)


def ink_left(draft, proof):
    """How dark the draft's faces are, as a share of the same faces in the proof."""

    def ink(faces):
        images = painted([faces[key] for key in draft.faces])
        return sum(255 - ImageStat.Stat(image.convert("L")).mean[0] for image in images)

    return ink(draft.faces) / ink(proof.faces)
