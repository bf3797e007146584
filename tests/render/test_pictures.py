import io
import random

import pypdf
import pytest
from PIL import Image, ImageCms, ImageOps

from tests.support import encoded, face_image, face_pdf, near, one_card, proof_of, solid, told, write

BOX = '<rect x="-30" y="-30" width="240" height="320" fill="#0f0"/><image x="40" y="76" width="100" height="100" href="{{{{ art }}}}" {}/>'
RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (128, 128, 128)


def with_art(folder, name, data, attributes=""):
    proof = one_card(folder, BOX.format(attributes), f"art: {name}", files={name: data})
    assert [it for it in proof.diagnostics if it.code != "art-cropped"] == []
    return proof


def stored_images(proof):
    reader = pypdf.PdfReader(io.BytesIO(face_pdf(proof)), strict=True)
    objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    return [item for item in objects if isinstance(item, dict) and item.get("/Subtype") == "/Image"]


def quarters(size=(600, 400)):
    image = solid(GREY, size)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    image.paste(BLUE, (size[0] // 2, 0, size[0], size[1] // 2))
    return image


def swapped_profile():
    """sRGB with its red and blue primaries changed over."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"_XYZ").replace(b"bXYZ", b"rXYZ").replace(b"_XYZ", b"bXYZ")


@pytest.mark.parametrize(
    ("name", "data", "color"),
    [
        ("alpha.png", encoded(solid((255, 0, 0, 128), mode="RGBA"), "PNG"), (128, 127, 0)),
        ("palette.png", encoded(solid(RED).convert("P"), "PNG"), RED),
        ("clear.png", encoded(solid(0, mode="P"), "PNG", transparency=0), GREEN),
        ("deep.png", encoded(solid(32896, mode="I;16"), "PNG"), GREY),
        ("grey-alpha.png", encoded(solid((0, 128), mode="LA"), "PNG"), (0, 127, 0)),
        ("bits.png", encoded(solid(0, mode="1"), "PNG"), (0, 0, 0)),
        ("profile.png", encoded(solid(RED), "PNG", icc_profile=swapped_profile()), BLUE),
        ("profile.jpg", encoded(solid(RED), "JPEG", icc_profile=swapped_profile()), BLUE),
        ("cmyk.jpg", encoded(solid((0, 255, 255, 0), mode="CMYK"), "JPEG"), RED),
        ("grey.jpg", encoded(solid(128, mode="L"), "JPEG", progressive=True), GREY),
        ("lossy.webp", encoded(solid((255, 0, 0, 128), mode="RGBA"), "WEBP"), (128, 127, 0)),
        ("misnamed.jpg", encoded(solid(RED), "WEBP", lossless=True), RED),
        ("art.svg", '<svg width="1cm" height="1cm"><circle cx="50%" cy="50%" r="9" fill="red"/></svg>', RED),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_every_kind_of_picture_prints_in_its_colour(tmp_path, name, data, color):
    assert near(face_image(with_art(tmp_path, name, data)).getpixel((180, 252)), color)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_turned_photo_stands_upright(tmp_path, orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(quarters(), kind, exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).resize((100, 100))
    image = face_image(with_art(tmp_path, "a.jpg", data, 'fit="cover"'), zoom=1)
    for x, y in ((25, 25), (75, 25), (25, 75), (75, 75)):
        assert near(image.getpixel((40 + x, 76 + y)), upright.getpixel((x, y)))


@pytest.mark.parametrize(("fit", "above"), [("cover", RED), ("contain", GREEN)])
def test_a_picture_covers_or_fits_its_box_and_stays_in_it(tmp_path, fit, above):
    image = face_image(with_art(tmp_path, "a.png", solid(RED, (800, 400)), f'fit="{fit}"'), zoom=1)
    assert [image.getpixel(at) for at in ((90, 126), (90, 80), (36, 126), (144, 126))] == [
        RED,
        above,
        GREEN,
        GREEN,
    ]


def test_a_jpeg_is_not_compressed_again(tmp_path):
    data = encoded(quarters(), "JPEG")
    assert data in face_pdf(with_art(tmp_path, "a.jpg", data))


def test_a_huge_photo_is_scaled_to_what_the_print_can_show(tmp_path):
    noise = Image.frombytes("RGB", (60, 40), random.Random(1).randbytes(7200)).resize(
        (6000, 4000), Image.NEAREST
    )
    [image] = stored_images(with_art(tmp_path, "a.jpg", encoded(noise, "JPEG")))
    assert image["/Width"] == round(100 / 72 * 600)


def test_a_picture_under_a_filter_is_drawn(tmp_path):
    body = '<filter id="f"><feColorMatrix type="saturate" values="0"/></filter>' + BOX.format(
        'filter="url(#f)"'
    )
    red, green, blue = face_image(
        one_card(tmp_path, body, "art: a.png", files={"a.png": solid(RED)})
    ).getpixel((180, 252))
    assert red == green == blue < 200


@pytest.mark.parametrize(("name", "size"), [("a.png", (750, 1050)), ("a.jpg", (1000, 1400)), ("a.svg", None)])
def test_a_finished_card_gets_its_bleed_from_its_edges(tmp_path, name, size):
    art = '<svg viewBox="0 0 10 14"><path d="M0 0h10v14H0z" fill="grey"/><path d="M0 0h5v7H0z" fill="red"/><path d="M5 0h5v7H5z" fill="blue"/></svg>'
    proof = proof_of(write(tmp_path, {name: quarters(size) if size else art}))
    assert proof.diagnostics == ()
    image = face_image(proof, grow=9, zoom=1)
    expected = {
        (1, 1): RED,
        (1, 60): RED,
        (60, 1): RED,
        (196, 1): BLUE,
        (196, 60): BLUE,
        (99, 268): GREY,
        (196, 268): GREY,
    }
    assert all(near(image.getpixel(at), color) for at, color in expected.items())
    assert near(image.getpixel((96, 60)), RED) and near(image.getpixel((102, 60)), BLUE)


def test_a_finished_card_with_a_bleed_of_its_own_keeps_it(tmp_path):
    picture = solid(RED, (825, 1125))
    picture.paste(BLUE, (38, 38, 788, 1088))
    image = face_image(proof_of(write(tmp_path, {"a.png": picture})), grow=9, zoom=1)
    assert [image.getpixel((x, 100)) for x in (7, 10)] == [RED, BLUE]


def test_a_finished_card_of_another_shape_is_not_cropped_in_silence(tmp_path):
    proof = proof_of(
        write(tmp_path, {"deck.yaml": "cards:\n  - template: a.png\n", "a.png": solid(RED, (900, 1800))})
    )
    assert told(proof.diagnostics) == [
        "deck.yaml:2: warning[picture-cropped]: a picture of 900 x 1800 px loses 30% on a card of 2.5 x 3.5 in"
    ]
