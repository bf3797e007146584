"""How a PDF states its colours."""

import io

import pypdf
import pytest
from PIL import ImageCms

from tests.support import encoded, face_image, face_pdf, near, one_card, solid

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
TWO_PHOTOS = '<image width="90" height="90" href="a.jpg"/><image y="90" width="90" height="90" href="b.jpg"/>'


def photos(folder, profile):
    colors = {"a.jpg": "red", "b.jpg": "blue"}
    files = {name: encoded(solid(color), "JPEG", icc_profile=profile) for name, color in colors.items()}
    return one_card(folder, TWO_PHOTOS, files=files)


def pictures(pdf):
    [card] = pypdf.PdfReader(io.BytesIO(pdf)).pages[0]["/Resources"]["/XObject"].values()
    return [it.get_object() for it in card["/Resources"]["/XObject"].values()]


def test_a_page_blends_in_rgb(tmp_path):
    page = pypdf.PdfReader(io.BytesIO(face_pdf(one_card(tmp_path, '<circle r="50" opacity=".5"/>')))).pages[0]
    assert page["/Group"] == {"/S": "/Transparency", "/I": True, "/CS": "/DeviceRGB"}


def test_a_profile_is_stored_once(tmp_path):
    proof = photos(tmp_path, SRGB)
    one, other = (it["/ColorSpace"][1] for it in pictures(face_pdf(proof)))
    assert one.idnum == other.idnum
    assert one.get_object().get_data() == SRGB
    assert b"ICC_PROFILE" not in face_pdf(proof)
    assert near(face_image(proof).getpixel((90, 90)), (255, 0, 0))


@pytest.mark.parametrize(
    "profile", [SRGB[:200], SRGB[:128] + bytes(len(SRGB) - 128), b"x" * 16 + b"RGB " * 99]
)
def test_a_damaged_profile_is_left_out(tmp_path, profile):
    pdf = face_pdf(photos(tmp_path, profile))
    assert [it["/ColorSpace"] for it in pictures(pdf)] == ["/DeviceRGB"] * 2
    assert b"ICC_PROFILE" not in pdf
