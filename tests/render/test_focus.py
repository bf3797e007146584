import pytest
from PIL import Image

from tests.support import face_image, near, one_card

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def portrait():
    """Three bands, from red at the top to blue, with a black square at the left of the middle one."""
    image = Image.new("RGB", (900, 2700), GREEN)
    image.paste(RED, (0, 0, 900, 900))
    image.paste(BLUE, (0, 1800, 900, 2700))
    image.paste((0, 0, 0), (125, 1250, 325, 1450))
    return image


@pytest.mark.parametrize("around", ["{}", '<filter id="f"><feOffset/></filter><g filter="url(#f)">{}</g>'])
@pytest.mark.parametrize(
    ("aim", "middle"),
    [('fit="cover"', GREEN), ('focus="top"', RED), ('focus="50% 85%"', BLUE), ('focus="25% 50%" zoom="2"', (0, 0, 0))],
)  # fmt: skip
def test_the_focus_comes_into_view_and_leaves_no_gap(tmp_path, around, aim, middle):
    body = around.format(f'<image x="40" y="40" width="100" height="100" href="{{{{ art }}}}" {aim}/>')
    proof = one_card(tmp_path, body, "art: a.png", files={"a.png": portrait()})
    image = face_image(proof, zoom=1)
    assert near(image.getpixel((90, 90)), middle)
    assert not any(near(image.getpixel(corner), (255, 255, 255)) for corner in ((42, 42), (138, 138)))
    assert near(image.getpixel((90, 145)), (255, 255, 255))
    is_told = "focus" not in aim and around == "{}"
    assert [item.code for item in proof.diagnostics] == ["art-cropped"] * is_told
