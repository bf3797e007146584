"""Once cut, a landscape card cannot be told from a portrait one by its back."""

import pytest
from PIL import ImageChops

from cardgen.export.images.rasterizer import rasterize
from cardgen.impose import impose
from cardgen.model.deck import PrintSettings
from tests.support import proof_of, run, solid, write

PORTRAIT, LANDSCAPE = "{title: Up}", "{title: Across, card: poker landscape}"


def marked(size):
    image = solid("navy", size)
    image.paste("gold", (100, 100, 400, 250))
    return image


def drawing(width, height, words=""):
    return (
        f'<svg viewBox="0 0 {width} {height}"><rect x="-20" y="-20" width="300" height="300" fill="navy"/>'
        f'<rect x="20" y="20" width="90" height="30" fill="gold"/><text x="20" y="90" fill="#fff">{words}</text></svg>'
    )


BACKS = {
    "back": None,
    "back-stars": None,
    "portrait.png": marked((750, 1050)),
    "landscape.png": marked((1050, 750)),
    "square.png": marked((1100, 1100)),
    "static.svg": drawing(180, 252),
    "portrait.svg": drawing(180, 252, "{{ deck.name }}"),
    "landscape.svg": drawing(252, 180, "{{ deck.name }}"),
    "any.svg": drawing("{{ card.width }}", "{{ card.height }}", "{{ deck.name }}"),
}


def deck_of(folder, back, *cards, content=None):
    files = {back: content} if (content := content or BACKS.get(back)) else {}
    return write(folder, {"deck.yaml": f"name: Mixed\nback: {back}\ncards: [{', '.join(cards)}]", **files})


def alike(one, other):
    differing = ImageChops.difference(one, other).convert("L").point(lambda value: 255 * (value > 100))
    return one.size == other.size and differing.histogram()[255] < one.width * one.height / 200


def printed_backs(proof, layout):
    sheets = impose(proof.deck.cards, PrintSettings(layout=layout), "")
    pages = rasterize(proof.document(sheets).finish(), [(1224, 1584)] * len(sheets))
    for sheet, page in zip(sheets, pages, strict=True):
        for placed in sheet.placements:
            if placed.side == "back":
                x, y, width, height = (round(2 * n) for n in placed.matrix.box(placed.card.format.extent()))
                yield page.crop((x, y, x + width, y + height))


@pytest.mark.parametrize("back", BACKS)
def test_all_backs_on_a_sheet_are_the_same(tmp_path, back):
    proof = proof_of(deck_of(tmp_path, back, PORTRAIT, LANDSCAPE))
    one, other = printed_backs(proof, "duplex")
    # A half turn makes no difference to a cut card.
    assert alike(one, other.rotate(180) if back.startswith("landscape") else other)


@pytest.mark.parametrize("layout", ["duplex", "fold"])
@pytest.mark.parametrize("cards", [(PORTRAIT, LANDSCAPE), (LANDSCAPE, PORTRAIT)])
def test_in_each_layout_and_whichever_comes_first(tmp_path, layout, cards):
    assert alike(*printed_backs(proof_of(deck_of(tmp_path, "back", *cards)), layout))


@pytest.mark.parametrize("target", ["gamecrafter", "mpc"])
def test_a_shop_gets_the_same_back_for_both(tmp_path, target):
    assert (
        run(
            "export", deck_of(tmp_path, "back", PORTRAIT, LANDSCAPE), "--to", target, "-o", tmp_path / "out"
        ).exit_code
        == 0
    )
    [back] = (tmp_path / "out").rglob("backs/*.png")
    assert back.name == "back.png"


def text_is_level(proof):
    back = proof.faces[proof.deck.cards[-1].id, "back"]
    return {slot.matrix.b == 0 for slot in back.slots if slot.source} == {True}


def test_a_deck_of_landscape_cards_keeps_its_backs(tmp_path):
    assert text_is_level(proof_of(deck_of(tmp_path, "back", LANDSCAPE)))
    assert not text_is_level(proof_of(deck_of(tmp_path, "back", PORTRAIT, LANDSCAPE)))


@pytest.mark.parametrize("back", ["back-answer", "aid", "own.svg"])
def test_a_back_with_a_cards_own_words_reads_as_its_front_does(tmp_path, back):
    own = drawing("{{ card.width }}", "{{ card.height }}", "{{ answer }}") if back == "own.svg" else None
    cards = [
        "{title: A, answer: Oak}",
        "{title: B, answer: Elm}",
        "{title: A, answer: Oak, card: poker landscape}",
    ]
    assert text_is_level(proof_of(deck_of(tmp_path, back, *cards, content=own)))
