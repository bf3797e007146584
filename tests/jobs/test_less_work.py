"""The short cuts that make a build fast give the same result as the long way."""

import random

from icu4py.breakers import LineBreaker
from PIL import Image

from cardgen.export.cropping.pixels import CELLS, GRID, grown, region_of, widened
from cardgen.export.pdf import paint
from cardgen.preflight.backdrop import without_text
from cardgen.text.unicode import unbreakable_units
from tests.support import proof_of, template, write


def test_titles_with_a_shadow_share_a_process_and_a_backdrop(tmp_path, monkeypatch):
    body = '<filter id="s"><feDropShadow/></filter><text x="30" y="99" filter="url(#s)">{{ title }}</text>'
    text = "template: t.svg\nback: none\ncards: [{title: A}, {title: Be}, {title: Sea}]"
    batches, call = [], paint.call_in_worker

    def counting(task, drawings, **limits):
        batches.append(len(drawings))
        return call(task, drawings, **limits)

    monkeypatch.setattr(paint, "call_in_worker", counting)
    faces = proof_of(write(tmp_path, {"deck.yaml": text, "t.svg": template(body)})).faces.values()
    assert len({face.frame for face in faces}) == max(batches) == 3
    assert len({without_text(face.frame) for face in faces}) == 1


def test_plain_words_break_where_icu_breaks_them():
    dice, letters = random.Random(1), "aZ09ÀÖØöøſß     .,:;!?"
    texts = ["".join(dice.choices(letters, k=dice.randint(1, 8))) for _ in range(4000)]
    for language in ("und", "fr", "fi", "ja"):
        assert [unbreakable_units(it, language) for it in texts] == [
            list(LineBreaker(it, language)) for it in texts
        ]


def test_a_region_is_widened_as_its_mask_would_be():
    mask = Image.new("L", GRID)
    for spot in ((0, 0), (CELLS - 1, 5), (0, 300), (200, 200), (CELLS - 1, CELLS - 1)):
        mask.putpixel(spot, 255)
    assert widened(region_of(mask)) == region_of(grown(mask, 1, 1))
