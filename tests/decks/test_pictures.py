"""What the three games share: their pictures in the README, and a print in grey."""

from itertools import combinations

import pytest
from PIL import ImageChops, ImageStat

import cardgen
from cardgen import bundled
from cardgen.model.geometry import CardFormat
from tests.decks.workshop import painted, readme_script
from tests.support import renderer_of


@pytest.mark.parametrize("name", bundled.deck_names())
def test_the_readme_lays_out_cards_that_the_deck_has(name):
    cards = {card.id: card for card in cardgen.load(name).cards}
    laid = {card.id for card in readme_script()["TABLES"][name].lay(cards)}
    assert len(laid) > 6
    assert laid <= set(cards)


def test_the_readme_script_draws_a_table():
    script = readme_script()
    picture = script["draw"]("bumbling-bees", script["TABLES"]["bumbling-bees"])
    assert picture.width == 1400
    assert ImageStat.Stat(picture.convert("L")).stddev[0] > 40


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("bumbling-bees", "heart star clover drop"),
        ("bears-and-bees", "red yellow green blue purple honey bark"),
        ("flight-paths", "white black peach any"),
    ],
)
def test_the_symbol_of_each_colour_differs_in_grey(name, symbols):
    renderer, size = renderer_of(cardgen.load(name)), CardFormat("rectangle", 21, 21, bleed=0)
    svg = '<svg viewBox="0 0 21 21"><image width="21" height="21" href="{{{}}}"/></svg>'
    drawings = [renderer.drawing(svg.format(symbol), size) for symbol in symbols.split()]
    greys = [image.convert("L") for image in painted(drawings, zoom=2)]
    for one, other in combinations(greys, 2):
        unlike = sum(ImageChops.difference(one, other).histogram()[48:])
        assert unlike > 0.1 * 42 * 42
