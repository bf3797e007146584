import pytest
from PIL import ImageStat

from cardgen.jobs.decks import open_deck
from cardgen.jobs.proof import ProofCache
from tests.support import face_image, near, one_card, solid

DARK = """
<linearGradient id="dusk"><stop stop-color="#102"/><stop offset="1" stop-color="#314"/></linearGradient>
<rect x="-36" y="-36" width="252" height="324" fill="url(#dusk)"/>
<circle cx="156" cy="24" r="11" fill="#c01818"/>
<text x="145" y="13" width="22" height="22" text-align="center" vertical-align="middle" fill="white">3</text>
<column x="12" y="40" width="156" height="200" gap="4" fill="#f4f0d0">
  <text font-size="15" padding="4" background="#223">{{ title }}</text>
  <image grow="1" fit="cover" href="night.png"/>
  <text fill="gold">Gain {coin} at dusk.</text>
</column>
"""


def proofs(folder, body):
    full = one_card(folder, body, files={"night.png": solid("#123", (900, 900))})
    return full, ProofCache().proof(open_deck(folder), low_ink=True)


def ink(proof):
    return 255 - ImageStat.Stat(face_image(proof, grow=9).convert("L")).mean[0]


def test_a_dark_card_takes_under_a_quarter_of_the_ink_and_can_be_read(tmp_path):
    full, low = proofs(tmp_path, DARK)
    assert ink(low) < ink(full) / 4
    assert low.diagnostics == ()


def test_small_colour_stays_with_the_words_on_it(tmp_path):
    image = face_image(proofs(tmp_path, DARK)[1], zoom=4)
    assert near(image.getpixel((148 * 4, 24 * 4)), (0xC0, 0x18, 0x18))
    assert image.crop((152 * 4, 20 * 4, 160 * 4, 28 * 4)).convert("L").getextrema()[1] > 240


@pytest.mark.parametrize("asks", [True, False])
def test_a_template_that_asks_is_left_to_itself(tmp_path, asks):
    full, low = proofs(tmp_path, DARK + "{% if deck.low_ink %}{% endif %}" * asks)
    assert (ink(low) == ink(full)) == asks


def test_a_gradient_leaves_an_outline_in_its_colour_and_a_shade_leaves_nothing(tmp_path):
    body = """
    <linearGradient id="a"><stop stop-color="pink"/><stop offset="1" stop-color="#c00000"/></linearGradient>
    <linearGradient id="b"><stop stop-color="#0000"/><stop offset="1" stop-color="#000"/></linearGradient>
    <rect x="20" y="20" width="100" height="60" fill="url(#a)"/>
    <rect x="20" y="120" width="100" height="60" fill="url(#b)"/>"""
    image = face_image(proofs(tmp_path, body)[1], zoom=8)
    assert near(image.getpixel((20 * 8, 50 * 8)), (0xC0, 0, 0))
    assert near(image.getpixel((20 * 8, 150 * 8)), (255, 255, 255))
