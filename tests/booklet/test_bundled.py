"""The bundled games' booklets, and that their pictures show legal play."""

import io
import math
import re
from functools import cache

import pytest
from lxml import etree
from pypdf import PdfReader

from cardgen.jobs.rulebook import rulebook_pdf
from tests.support import pdf_text, proof_of, settings_for

SVG = "{http://www.w3.org/2000/svg}"
proof = cache(proof_of)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("bumbling-bees", ["dino-niko", "24 × Bee", "54 cards in all"]),
        ("bears-and-bees", ["unofficial", "Jeff Beck", "70 × Honeycomb", "108 cards in all"]),
        ("flight-paths", ["working title", "unknown designer", "48 × Bee token"]),
    ],
)
def test_a_bundled_booklet(name, said):
    drawn = proof(name)
    for paper, width in (("letter", 612), ("a4", 595)):
        settings = settings_for(drawn.deck, {"paper": paper})
        pdf, problems = rulebook_pdf(drawn, settings)
        assert problems == ()
        pages = PdfReader(io.BytesIO(pdf), strict=True).pages
        assert len(pages) <= 4, "two sheets, printed on both sides"
        assert {round(page.mediabox.width) for page in pages} == {width}
        assert all(part in " ".join(pdf_text(pdf).split()) for part in [*said, "What we chose"])
        assert pdf.count(b"/Type/FontDescriptor") == pdf.count(b"/FontFile2") == pdf.count(b"/Subtype/Type0")
        assert b"Helvetica" not in pdf
    assert rulebook_pdf(drawn, settings)[0] == pdf


def picture(deck, name):
    return etree.parse(proof(deck).deck.folder.root / "art" / f"table-{name}.svg").getroot()


def laid(group, deck):
    """The card that a group shows, with the group's x, y and angle."""
    name = group.find(SVG + "image").get("href").removeprefix("card:")
    card = next(card for card in proof(deck).deck.cards if card.id == name)
    return card, *map(float, re.findall(r"-?[\d.]+", group.get("transform"))[:3])


@pytest.mark.parametrize(
    ("name", "touching", "clashes"),
    [("start", 1, 0), ("match", 3, 0), ("clash", 3, 1), ("gap", 2, 0), ("bonus", 5, 0), ("bear", 3, 0)],
)
def test_edges_in_the_examples_meet(name, touching, clashes):
    edges = {}
    for group in picture("bears-and-bees", name).iterfind(f"{SVG}g[{SVG}image]"):
        card, x, y, angle = laid(group, "bears-and-bees")
        for side, color in enumerate(card.fields["edges"]):
            way = math.radians(angle + 60 * side)
            edges.setdefault(
                (round((x + 91 * math.sin(way)) / 78.8), round((y - 91 * math.cos(way)) / 45.5)), []
            ).append(color)
    met = [set(pair) for pair in edges.values() if len(pair) == 2]
    assert len(met) == touching
    assert sum(len(pair) == 2 and not pair & {"honey", "bark"} for pair in met) == clashes


@pytest.mark.parametrize("name", ["tree", "branches", "chain"])
def test_starts_cover_ends_and_bees_sit_on_openings(name):
    def spots(card, icons):
        slots = proof("flight-paths").faces[card.id, "front"].slots
        return [
            (s.source[1:-1], s.box.x + s.box.width / 2, s.box.y + s.box.height / 2)
            for s in slots
            if s.source[1:-1] in icons
        ]

    covered = 0
    for group in picture("flight-paths", name).iter(SVG + "g"):
        card, x, y, _ = laid(group, "flight-paths")
        for bee in group.iterfind(f"{SVG}image[@href='card:bee-token']"):
            assert ("opening", float(bee.get("x")) + 22.5, float(bee.get("y")) + 22.5) in spots(
                card, ["opening"]
            )
        if group.getparent().tag == SVG + "g":
            under = laid(group.getparent(), "flight-paths")[0]
            ends = [spot for spot in spots(under, ["white", "black", "peach"]) if spot[2] < 60]
            start = card.fields["start"]
            if len(start) == 1:
                ends = [spot for spot in ends if spot[1:] == (x, y)]
            assert len(ends) == len(start)
            assert "any" in start or sorted(start) == sorted(color for color, _, _ in ends)
            covered += 1
    assert covered
