"""Our own sheets, without their record, read back as the same cards with the right backs."""

import pypdf
import pytest

from tests.loader.pdf.making import codes, numbers, read
from tests.support import run, write

TEMPLATE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">
<rect x="-36" y="-36" width="400" height="500" fill="rgb({{{{ n * 9 }}}}, {rest})"/>
<rect x="30%" y="10%" width="40%" height="20%"/>
</svg>"""
SIZES = {
    "poker": (180, 252),
    "50x75mm": (141.73, 212.6),
    "3x2in": (216, 144),
    "{shape: hexagon, size: 2in}": (166.28, 144),
    "{shape: circle, size: 1.5in}": (108, 108),
}


def sheets(folder, card, count, settings, flags=(), language="en"):
    """Build numbered cards, and keep only the pages of the PDF."""
    width, height = SIZES[card]
    files = {
        "front.svg": TEMPLATE.format(width=width, height=height, rest="60, 200"),
        "back.svg": TEMPLATE.format(width=width, height=height, rest="180, 40"),
        "deck.yaml": f"card: {card}\ntemplate: front.svg\nback: back.svg\nprint: {{{settings}}}\ncards:\n"
        + "".join(f"- n: {number}\n" for number in range(1, count + 1))
        + f"language: {language}\n",
    }
    assert run("build", write(folder, files), "-o", folder / "out", *flags).exit_code == 0
    [built] = folder.glob("out/*/*-cards.pdf")
    writer = pypdf.PdfWriter()
    for page in pypdf.PdfReader(built).pages:
        writer.add_page(page)
    writer.write(folder / "ours.pdf")
    return folder / "ours.pdf"


@pytest.mark.parametrize(
    ("card", "count", "settings", "flags"),
    [
        ("poker", 10, "paper: a4, flip: short, backs: before, marks: none", ()),
        ("poker", 11, "paper: letter, spacing: touching, flip: short, backs: last", ("--offset", "2mm,-1mm")),
        ("50x75mm", 2, "paper: a4, spacing: touching, marks: none", ()),
        ("50x75mm", 5, "paper: legal, layout: fold", ()),
        ("3x2in", 5, "layout: fronts, marks: outline", ()),
        ("{shape: hexagon, size: 2in}", 4, "flip: short", ()),
        ("{shape: circle, size: 1.5in}", 8, "paper: a4", ()),
    ],
)
def test_the_same_cards_come_back(tmp_path, card, count, settings, flags):
    pdf = sheets(tmp_path, card, count, settings, flags)
    [original, *_] = read(tmp_path / "deck.yaml")[0].cards
    deck, told = read(pdf)
    wanted = [number if "fronts" in settings else (number, 100 + number) for number in range(1, count + 1)]
    assert numbers(deck, pdf) == wanted
    assert {str(card.format) for card in deck.cards} == {str(original.format)}
    assert codes(told) == ["pdf-cards"]


@pytest.mark.parametrize(
    ("language", "settings"),
    [
        ("de-CH", "paper: a4, flip: short, backs: before, marks: none"),
        ("de", "layout: fold"),
        ("fr", "flip: short, backs: last"),
        ("fr", "layout: fronts"),
        ("es", "backs: before"),
    ],
)
def test_translated_sheets_come_back(tmp_path, language, settings):
    pdf = sheets(tmp_path, "poker", 3, settings, language=language)
    deck, _ = read(pdf)
    assert numbers(deck, pdf) == [n if "fronts" in settings else (n, 100 + n) for n in (1, 2, 3)]
