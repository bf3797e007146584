"""Each format of pixel picture gives the same card."""

import base64
import re

import pytest
from PIL import Image

from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.pictures.files import upright_size
from cardgen.render import flattened
from tests.support import encoded, face_image, front, near, one_card, solid

AS_ART = '<image width="64" height="96" href="{{ art }}"/>'
SUFFIXES = sorted({*PICTURE_SUFFIXES} - {".svg", ".heic", ".heif", ".hif"})


def flag():
    image = solid((0, 0, 200), (64, 96))
    image.paste((200, 0, 0), (0, 0, 32, 48))
    return image


def assert_upright(folder, name, content):
    proof = one_card(folder, AS_ART, f"art: {name}", files={name: content})
    image = face_image(proof, zoom=1)
    assert near(image.getpixel((16, 24)), (200, 0, 0)) and near(image.getpixel((48, 24)), (0, 0, 200))
    assert near(image.getpixel((16, 72)), (0, 0, 200))
    assert upright_size(folder / name) == (64, 96)
    [data] = re.findall(r"data:image/\w+;base64,([^\"]+)", flattened(front(proof)))
    assert base64.b64decode(data).startswith((b"\x89PNG", b"\xff\xd8"))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_suffix_is_read(tmp_path, suffix):
    assert_upright(tmp_path, f"a{suffix}", flag())


@pytest.mark.parametrize("kind", ["TIFF", "AVIF"])
def test_a_picture_on_its_side_is_stood_upright(tmp_path, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert_upright(
        tmp_path, f"a.{kind}", encoded(flag().transpose(Image.Transpose.ROTATE_90), kind, exif=exif)
    )


@pytest.mark.parametrize(
    ("mode", "level"),
    [("F", 0.5), ("I;16", 32896), ("LA", (128, 255)), ("CMYK", (0, 0, 0, 127)), ("LAB", (137, 128, 128))],
)
def test_a_tiff_of_any_mode_has_its_grey(tmp_path, mode, level):
    proof = one_card(tmp_path, AS_ART, "art: a.tif", files={"a.tif": solid(level, (64, 96), mode)})
    assert near(face_image(proof, zoom=1).getpixel((30, 30)), (128, 128, 128), 4)


def test_an_avif_in_display_p3_keeps_its_colour(tmp_path):
    data = encoded(solid((200, 80, 60), (64, 96)), "AVIF", quality=95).replace(b"nclx\0\1", b"nclx\0\x0c")
    proof = one_card(tmp_path, AS_ART, "art: a.avif", files={"a.avif": data})
    assert near(face_image(proof, zoom=1).getpixel((30, 30)), (216, 69, 50), 4)


def test_postscript_is_no_picture_whatever_its_name(tmp_path):
    [found] = one_card(tmp_path, AS_ART, "art: a.tif", files={"a.tif": encoded(flag(), "EPS")}).diagnostics
    assert found.code == "bad-picture"
