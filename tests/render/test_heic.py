"""`turned.heic` is stored as 96 x 64 px, grey with a red upper left quarter.

It is marked to be turned a quarter clockwise, and its colour profile changes red and blue over.
"""

import io
from pathlib import Path

import pillow_heif
import pytest

from cardgen import limits
from cardgen.render import flattened
from tests.support import face_image, front, near, one_card, proof_of, solid, write

PHOTO = Path(__file__).with_name("turned.heic").read_bytes()
AS_ART = '<image x="40" y="40" width="16" height="24" href="{{ art }}"/>'


@pytest.mark.parametrize("name", ["IMG_1.HEIC", "misnamed.jpg"])
def test_a_photo_is_a_face_upright_and_in_its_colours(tmp_path, name):
    proof = proof_of(write(tmp_path, {name: PHOTO}))
    size = proof.deck.cards[0].format
    assert size.height > size.width
    image = face_image(proof, zoom=1)
    assert near(image.getpixel((135, 60)), (0, 0, 255), 25)
    assert near(image.getpixel((45, 60)), (128, 128, 128), 25)


def test_a_landscape_photo_makes_a_landscape_card(tmp_path):
    angle = PHOTO.index(b"irot") + 4
    size = (
        proof_of(write(tmp_path, {"a.heic": PHOTO[:angle] + b"\0" + PHOTO[angle + 1 :]})).deck.cards[0].format
    )
    assert size.width > size.height


def test_a_photo_is_art_and_goes_into_an_svg_as_a_jpeg(tmp_path):
    proof = one_card(tmp_path, AS_ART, "art: a.heic", files={"a.heic": PHOTO})
    assert proof.diagnostics == ()
    assert "data:image/jpeg;" in flattened(front(proof))


def test_a_photo_that_is_cut_short_or_too_large_is_refused(tmp_path, monkeypatch):
    [cut] = one_card(tmp_path, AS_ART, "art: a.heic", files={"a.heic": PHOTO[:-40]}).diagnostics
    assert cut.code == "bad-picture"
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 1000)
    [large] = one_card(tmp_path, AS_ART, "art: a.heic", files={"a.heic": PHOTO}).diagnostics
    assert large.code == "limit"


def test_a_photo_whose_metadata_is_damaged_does_not_end_cardgen(tmp_path):
    proof = proof_of(write(tmp_path, {"a.heic": PHOTO.replace(b"Exif", b"\xffxif", 1)}))
    assert proof.faces or [it.code for it in proof.diagnostics] == ["bad-picture"]


def test_a_photo_that_takes_too_long_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HEIC_SECONDS", 0)
    [found] = one_card(tmp_path, AS_ART, "art: a.heic", files={"a.heic": PHOTO}).diagnostics
    assert found.code == "bad-picture" and "more than 0 seconds" in found.message


@pytest.mark.parametrize(
    ("primaries", "transfer", "stored", "printed"),
    [
        (1, 13, (200, 80, 60), (200, 80, 60)),
        (12, 13, (200, 80, 60), (216, 69, 50)),  # Display P3
        (9, 16, (112, 112, 112), (135, 135, 135)),  # HDR: 49 of the 203 cd/m² of white
    ],
)
def test_nclx_colour_is_read(tmp_path, primaries, transfer, stored, printed):
    photo = pillow_heif.from_pillow(solid(stored, (64, 96)))
    photo.save(file := io.BytesIO(), color_primaries=primaries, transfer_characteristics=transfer, quality=95)
    proof = one_card(tmp_path, AS_ART, "art: a.heic", files={"a.heic": file.getvalue()})
    assert near(face_image(proof, zoom=1).getpixel((48, 52)), printed, 4)
