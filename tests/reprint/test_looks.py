"""The digest of a look follows what is painted, and not how the SVG says it."""

from dataclasses import replace
from functools import partialmethod
from pathlib import Path

import pytest
from PIL import Image

import cardgen
from cardgen.render import svg
from cardgen.render.compose import Blueprint
from cardgen.render.looks import Looks
from tests.support import proof_of, template, write

FADE = '<linearGradient id="{0}"><stop stop-color="{1}"/><stop offset="1"/></linearGradient>'
CLIP = '<clipPath id="{0}"><rect width="{1}" height="90"/></clipPath>'
RECT = '<rect x="30" y="40" width="50" height="60" {}/>'
TEXT = '<text x="30" y="50">Hi</text>'
#: The drawings in one row look alike, and no two rows do.
ROWS = [
    [
        RECT.format('fill="red"'),
        RECT.format('style="fill:#f00" stroke="none" rx="0" stroke-width="3" line-height="2"'),
        '<g fill="red"><g transform="translate(10 40)"><rect x="20" width="50.0" height="60"/></g></g>',
        '<g color="red">' + RECT.format('fill="currentColor"') + "</g>",
        RECT.format('fill="red"')
        + RECT.format('opacity="0"')
        + RECT.format('fill="none"')
        + FADE.format("a", "red"),
    ],
    [RECT.format('fill="blue"')],
    [RECT.format('fill="red" rx="4"'), RECT.format('fill="red" ry="4"')],
    [RECT.format('fill="red" opacity="0.5"'), '<g opacity="0.5">' + RECT.format('fill="red"') + "</g>"],
    [RECT.format('fill="red" stroke="red"')],
    [RECT.format('fill="red" stroke="red" stroke-dasharray="2"')],
    [RECT.format('fill="red" transform="rotate(1)"')],
    [RECT.format('fill="red" transform="translate(0.1)"')],
    [FADE.format(name, "red") + RECT.format(f'fill="url(#{name})"') for name in "ab"],
    [FADE.format("a", "blue") + RECT.format('fill="url(#a)"')],
    [CLIP.format(name, 60) + RECT.format(f'clip-path="url(#{name})"') for name in "ab"],
    [CLIP.format("a", 70) + RECT.format('clip-path="url(#a)"')],
    [CLIP.format("a", 35) + f'<g clip-path="url(#a)">{TEXT}</g>'],
    [TEXT, '<g transform="translate(30)"><text y="50">Hi</text></g>'],
    [TEXT + RECT.format("")],
    [RECT.format("") + TEXT],
    [f'<g opacity="0.5">{TEXT}</g>'],
    *(
        [f'<filter id="f"><feGaussianBlur stdDeviation="{n}"/></filter>' + RECT.format('filter="url(#f)"')]
        for n in "12"
    ),
    *(
        [f'<mask id="m"><circle r="{n}" fill="white"/></mask>' + RECT.format('mask="url(#m)"')]
        for n in (70, 80)
    ),
    *([f'<path d="M0 0H50V{n}Z"/>'] for n in (50, 51)),
]


def test_drawings_have_one_digest_just_if_they_look_alike(tmp_path):
    files = {f"{row}-{at}.svg": body for row, bodies in enumerate(ROWS) for at, body in enumerate(bodies)}
    cards = "".join(f"- {{id: {name}, template: {name}}}\n" for name in files)
    write(tmp_path, {name: template("{# A template #}" + body) for name, body in files.items()})
    proof, looks = proof_of(write(tmp_path, {"deck.yaml": f"back: none\ncards:\n{cards}"})), Looks()
    alike = {}
    for name in files:
        alike.setdefault(looks.of(proof.faces[name, "front"]), []).append(int(name.partition("-")[0]))
    assert list(alike.values()) == [[row] * len(bodies) for row, bodies in enumerate(ROWS)]


@pytest.fixture(params=["as it is", "rewritten"])
def renderer(request, monkeypatch):
    """The rewritten one paints the same, with other ids and another group in each frame."""
    draw = Blueprint.draw

    def otherwise(*args):
        face, findings = draw(*args)
        start = svg.canvas_tag(face.box)
        body = face.frame.removeprefix(start).removesuffix("</svg>").replace("cardgen-box", "box")
        return replace(face, frame=f"{start}<g>{body}</g></svg>"), findings

    if request.param == "rewritten":
        monkeypatch.setattr(Blueprint, "draw", otherwise)


TESTS = Path(__file__).parents[1]
#: Never make these PDFs anew. If one fails, every user's next patch would reprint cards that did not change.
PRINTS = {
    "reprint/format-2": "reprint/format-2/printed.pdf",
    "release/8518e89/decks/market": "release/8518e89/output/market/market-cards.pdf",
}


@pytest.mark.parametrize("deck", PRINTS)
def test_an_unchanged_deck_needs_no_reprint_however_frames_are_written(tmp_path, renderer, deck):
    built = cardgen.build(TESTS / deck, tmp_path, since=TESTS / PRINTS[deck])
    assert (built.cards, built.pull) == (0, {})
    # The digests of format 1 cover the frame's very text, so there the cards count as redrawn.
    assert not built.old_look or "8518e89" in deck


def test_how_a_made_bleed_is_packed_is_no_reason_to_reprint(tmp_path, monkeypatch):
    photos = TESTS / "release/8518e89/decks/photos"
    [printed] = cardgen.build(photos, tmp_path / "first").files
    save = Image.Image.save
    monkeypatch.setattr(Image.Image, "save", partialmethod(save, compress_level=1))
    assert cardgen.build(photos, tmp_path / "second").files[0].read_bytes() != printed.read_bytes()
    assert cardgen.build(photos, tmp_path / "third", since=printed).cards == 0
