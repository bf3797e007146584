"""An export holds only what shows of a picture. What must not leave is magenta, which nothing else is."""

import base64
import io
import re
import zipfile

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageDraw

from cardgen.export.cropping import Cropper
from cardgen.export.images.rasterizer import rasterize
from cardgen.render import flattened
from tests.pictures import assert_alike
from tests.support import encoded, front, one_card, run, solid, write

SECRET = (255, 0, 255)


def photo(size=(600, 600), shown=(130, 130, 470, 470), round_=False):
    """Green and blue checks inside `shown`, and the secret around them."""
    checks = Image.fromarray(
        np.uint8([[(0, 160, 40), (20, 60, 160)] * 4, [(20, 60, 160), (0, 160, 40)] * 4] * 4)
    )
    mask, image = Image.new("L", size), solid(SECRET, size)
    getattr(ImageDraw.Draw(mask), "ellipse" if round_ else "rectangle")(shown, fill=255)
    image.paste(checks.resize(size, Image.Resampling.NEAREST), mask=mask)
    return image


def pictures_in(data):
    """Every pixel picture in a file of any kind, as it is stored."""
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return [it for name in archive.namelist() for it in pictures_in(archive.read(name))]
    if data.startswith(b"%PDF"):
        reader = pypdf.PdfReader(io.BytesIO(data))
        objects = (reader.get_object(number) for number in reader.xref[0])
        return [
            it.decode_as_image() for it in objects if hasattr(it, "get") and it.get("/Subtype") == "/Image"
        ]
    if data.startswith((b"\x89PNG", b"\xff\xd8")):
        return [Image.open(io.BytesIO(data))]
    return [
        it
        for found in re.findall(rb";base64,([\w+/=]+)", data)
        for it in pictures_in(base64.b64decode(found))
    ]


def secret_pixels(data):
    stored = (np.asarray(image.convert("RGB"), int) for image in pictures_in(data))
    return sum(int((abs(pixels - SECRET).max(axis=2) < 60).sum()) for pixels in stored)


WHOLE = 'x="0" y="30" width="180" height="180" href="a.png"'
MIDDLE = 'x="45" y="75" width="90" height="90"'
DISC = 'cx="90" cy="120" r="45"'
FILL = '<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1"><use href="#i" transform="translate(-.5 -.5) scale(.003333)"/></pattern><defs><image id="i" width="600" height="600" href="a.png"/></defs>'
HIDDEN_BY = {
    "zoom": f'<image {MIDDLE} zoom="2" href="a.png"/>',
    "a clip path": f'<clipPath id="c"><circle {DISC}/></clipPath><image {WHOLE} clip-path="url(#c)"/>',
    "a turned clip path": f'<clipPath id="c"><rect {MIDDLE}/></clipPath><g transform="rotate(30 90 120)" clip-path="url(#c)"><image {WHOLE}/></g>',
    "a mask": f'<mask id="m"><circle {DISC} fill="#fff"/></mask><image {WHOLE} mask="url(#m)"/>',
    "a viewport": f'<svg {MIDDLE} viewBox="45 75 90 90"><image {WHOLE}/></svg>',
    "the card's edge": '<image x="-150" y="-150" width="480" height="552" fit="stretch" href="a.png"/>',
    "a shape on top": f'<image {WHOLE}/><path d="M-9 0H189V252H-9zM45 75h90v90H45z" fill-rule="evenodd"/>',
    "a picture on top": f'<image {WHOLE}/><image x="-5" y="25" width="190" height="190" href="window.png"/>',
    "an SVG picture's edge": f'<image {MIDDLE} href="inner.svg"/>',
    "a pattern": f'{FILL}<circle {DISC} fill="url(#p)"/>',
    "a filter's clip": f'<filter id="f"><feDropShadow/></filter><clipPath id="c"><circle {DISC}/></clipPath><g clip-path="url(#c)"><image {WHOLE} filter="url(#f)"/></g>',
    "an SVG picture in a filter": f'<filter id="f" x="0" y="0" width="1" height="1"><feColorMatrix type="saturate" values="0"/></filter><image {MIDDLE} href="inner.svg" filter="url(#f)"/>',
    "a blend's clip": f'<rect {MIDDLE} fill="#c84"/><image {MIDDLE} zoom="2" href="a.png" style="mix-blend-mode:color"/>',
    "transparency": f'<image {MIDDLE} href="cut.png"/>',
    "a transparent colour": f'<image {MIDDLE} href="keyed.png"/>',
}


@pytest.mark.parametrize("hider", HIDDEN_BY)
def test_what_is_hidden_is_left_out_and_the_card_looks_the_same(tmp_path, hider):
    is_round = "circle" in HIDDEN_BY[hider]
    window, cut = solid("black", (190, 190), "RGBA"), photo()
    window.paste((0, 0, 0, 0), (50, 50, 140, 140))
    cut.putalpha(window.getchannel("A").point(lambda it: 255 - it).resize(cut.size, Image.Resampling.NEAREST))
    keyed = photo().quantize(4)
    files = {
        "a.png": photo(shown=(120, 120, 480, 480), round_=is_round),
        "window.png": window,
        "cut.png": cut,
        "keyed.png": encoded(keyed, "PNG", transparency=keyed.getpixel((0, 0))),
        "inner.svg": '<svg viewBox="150 150 300 300"><image width="600" height="600" href="a.png"/></svg>',
    }
    proof = one_card(tmp_path, HIDDEN_BY[hider], files=files)
    size, document = proof.deck.cards[0].format, proof.document()
    document.add_drawing(front(proof), size.extent())
    assert secret_pixels(flattened(front(proof)).encode()) > 100_000
    before, cropper = document.finish(), Cropper(proof.painter)
    cropper.crop_document(document)
    after = document.finish()
    fringe = 1400 if hider == "a transparent colour" else 0
    assert secret_pixels(after) <= fringe
    assert secret_pixels(flattened(cropper.cropped_face(front(proof), size.outline())).encode()) <= fringe
    [old], [new] = (rasterize(pdf, [(540, 756)]) for pdf in (before, after))
    assert_alike(new, old, tmp_path)


def test_a_picture_that_a_filter_recolours_keeps_all_that_shows(tmp_path):
    effect = '<filter id="f"><feComponentTransfer><feFuncG type="discrete" tableValues="0 1 0"/><feFuncR type="linear" slope="0"/><feFuncB type="linear" slope="0"/></feComponentTransfer></filter>'
    proof = one_card(tmp_path, f'{effect}<image {WHOLE} filter="url(#f)"/>', files={"a.png": photo()})
    document = proof.document()
    document.add_drawing(front(proof), proof.deck.cards[0].format.extent())
    before = document.finish()
    Cropper(proof.painter).crop_document(document)
    [old], [new] = (rasterize(pdf, [(360, 504)]) for pdf in (before, document.finish()))
    assert_alike(new, old, tmp_path)


@pytest.mark.parametrize("target", ["release --paper a4", "pdf", "svg", "box", "png", "tts", "pcio", "mpc"])
def test_no_target_holds_what_a_focus_or_a_card_crops_away(tmp_path, target):
    wide = photo((1500, 500), (0, 0, 900, 500))
    sideways = Image.Exif()
    sideways[0x0112] = 6
    deck = """
        name: C
        rulebook: rules.md
        cards:
          - {title: Dog, art: wide.jpg, art_focus: left}
          - {title: Cat, art: turned.jpg, art_focus: left}
          - {title: Face, template: face.jpg}
    """
    files = {
        "deck.yaml": deck,
        "rules.md": "# Rules\n\n![](card:card-dog)\n",
        "wide.jpg": wide,
        "turned.jpg": encoded(wide.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=sideways),
        "face.jpg": photo((500, 1500), (0, 330, 500, 1170)),
    }
    result = run("export", write(tmp_path / "deck", files), "--to", *target.split(), "-o", tmp_path / "out")
    assert result.exit_code == 0, result.stderr
    made = [file.read_bytes() for file in (tmp_path / "out").rglob("*") if file.is_file()]
    assert any(map(pictures_in, made))
    assert sum(map(secret_pixels, made)) == 0


@pytest.mark.parametrize(
    "target", [["png", "--transparent"], ["pcio"], ["tts"], ["pdf"], ["svg"], ["gamecrafter"]]
)
def test_a_round_token_leaves_its_corners_behind(tmp_path, target):
    body = '<svg viewBox="0 0 90 90"><image width="90" height="90" href="a.png"/>{# #}</svg>'
    deck = "card: {size: 1.25in, shape: circle, bleed: 1mm}\ntemplate: t.svg\nback: none\ncards: [{title: A}]"
    files = {"deck.yaml": deck, "t.svg": body, "a.png": photo(shown=(-100, -100, 700, 700), round_=True)}
    result = run("export", write(tmp_path / "deck", files), "--to", *target, "-o", tmp_path / "out")
    assert result.exit_code == 0, result.stderr
    assert sum(secret_pixels(it.read_bytes()) for it in (tmp_path / "out").rglob("*") if it.is_file()) == 0


def test_a_photo_is_stored_once_and_a_whole_jpeg_is_not_packed_again(tmp_path):
    deck = "back: none\ncards: [{title: A, art: a.jpg}, {title: B, art: a.jpg}, {title: C, template: b.jpg}]"
    whole = encoded(photo((750, 1050), (0, 0, 750, 1050)), "JPEG")
    write(tmp_path, {"deck.yaml": deck, "a.jpg": photo((1500, 500), (0, 0, 1500, 500)), "b.jpg": whole})
    assert run("export", tmp_path, "--to", "pdf", "-o", tmp_path / "out").exit_code == 0
    [pdf] = (file.read_bytes() for file in (tmp_path / "out").rglob("*.pdf"))
    assert pdf.count(b"/DCTDecode") == 2 and whole[whole.index(b"\xff\xdb") :] in pdf


@pytest.mark.parametrize("name", ["standard", "full-art", "collectible", "hex-tile"])
def test_a_low_ink_thumbnail_shows_nothing_that_the_card_crops_away(tmp_path, name):
    shape = "card: {shape: hexagon, size: 2in}" if name == "hex-tile" else ""
    deck = (
        f"{shape}\ntemplate: {name}\ncards: [{{title: A, text: B, art: a.jpg, art_focus: left, art_zoom: 2}}]"
    )
    write(tmp_path, {"deck.yaml": deck, "a.jpg": photo((1500, 500), (0, 0, 900, 500))})
    assert run("export", tmp_path, "--to", "pdf", "--low-ink", "-o", tmp_path / "out").exit_code == 0
    [pdf] = (file.read_bytes() for file in (tmp_path / "out").rglob("*.pdf"))
    assert pictures_in(pdf) and secret_pixels(pdf) == 0
