"""A small deck around a rules text, and its booklet read back from the PDF."""

import re
from typing import NamedTuple

import pypdfium2

from cardgen.export.images.rasterizer import rasterize
from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from cardgen.jobs.rulebook import rulebook_pdf, rulebook_problems
from tests.support import settings_for, template, write

CARDS = """cards:
  - {id: fire, title: Fire, color: "#ff0000", count: 4}
  - {id: leaf, title: Leaf, color: "#00ff00", count: 2, back: none}
"""
# It asks for `deck.low_ink`, so a card keeps its colour in a low-ink booklet.
FILLED = '<rect x="-20" y="-20" width="220" height="300" fill="COLOR" class="{{ deck.low_ink }}"/>'
FILES = {
    "face.svg": template(FILLED.replace("COLOR", "{{ color }}")),
    "back.svg": template(FILLED.replace("COLOR", "#0000ff")),
}


class Word(NamedTuple):
    """`y` is down from the top of the page."""

    text: str
    page: int
    x: float
    y: float
    right: float
    bottom: float


def made(folder, rules, deck="", cards=CARDS, files=None, low_ink=False, **flags):
    """The PDF and the problems, which are also those that `check` finds."""
    head = "name: Duel\nrulebook: rules.md\ntemplate: face.svg\nback: back.svg\n"
    write(folder, {"deck.yaml": head + deck + "\n" + cards, **FILES, **(files or {})})
    if rules is not None:
        (folder / "rules.md").write_bytes(rules if isinstance(rules, bytes) else rules.encode())
    proof = ProofCache().proof(open_deck(folder), low_ink)
    settings = settings_for(proof.deck, flags)
    pdf, problems = rulebook_pdf(proof, settings)
    assert rulebook_problems(proof, settings) == problems
    return pdf, problems


def booklet(folder, rules, **options):
    pdf, problems = made(folder, rules, **options)
    assert [item for item in problems if item.severity != "note"] == []
    return pdf


def words(pdf):
    found = []
    with pypdfium2.PdfDocument(pdf) as document:
        for number, page in enumerate(document):
            text, height = page.get_textpage(), page.get_height()
            letters = "".join(
                chr(pypdfium2.raw.FPDFText_GetUnicode(text, at)) for at in range(text.count_chars())
            )
            for word in re.finditer(r"\S+", letters):
                left, bottom, right, top = zip(*map(text.get_charbox, range(*word.span())), strict=True)
                found.append(
                    Word(word[0], number, min(left), height - max(top), max(right), height - min(bottom))
                )
    return found


def word(pdf, text):
    [found] = [item for item in words(pdf) if item.text == text]
    return found


def page_image(pdf, size=(306, 396)):
    return next(iter(list(rasterize(pdf, [size]))))


def patch(image, color):
    """The box around the pixels of just this colour."""
    spots = [
        (at % image.width, at // image.width) for at, pixel in enumerate(pixels(image)) if pixel == color
    ]
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def pixels(image):
    data = image.tobytes()
    return list(zip(data[::3], data[1::3], data[2::3], strict=True))
