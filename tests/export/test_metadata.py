"""Only a picture's pixels and its colour profile reach an output."""

import base64
import io
import re
import zipfile
import zlib
from contextlib import suppress

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from cardgen.pictures.metadata import bare
from cardgen.render import flattened
from tests.support import encoded, front, one_card, run, template, write

PIXELS = Image.merge("RGB", [Image.linear_gradient("L").rotate(turn) for turn in (0, 90, 180)])
EXIF = Image.Exif()
EXIF[0x013B] = "SECRET artist"
EXIF.get_ifd(0x8825)[0x12] = "SECRET place"
ARTWORK = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:SECRET" viewBox="0 0 80 60" e:file="SECRET" class="SECRET">
<!-- SECRET --><?SECRET x?><metadata>SECRET</metadata><title>SECRET</title><desc>SECRET</desc>
<linearGradient id="SECRET-ramp"><stop stop-color="red"/></linearGradient>
<filter id="SECRET-blur"><feOffset result="SECRET"/><feOffset in="SECRET"/></filter>
<g style="display:none"><text y="9">SECRET</text><path id="SECRET-used" d="M0 0h5v5z"/><path d="M777 0h5v5z"/></g>
<g opacity="0"><text y="9">SECRET</text><path d="M777 0h5v5z"/></g><path visibility="hidden" d="M777 0h5v5z"/>
<defs><path id="spare" d="M777 0h5v5z"/></defs><use href="#SECRET-used"/>
<rect width="80" height="60" aria-label="SECRET" name="SECRET" style="fill:url('#SECRET-ramp');--SECRET:1;-x-note:SECRET"/>
<image width="20" height="20" href="a.jpg"/><image x="20" width="20" height="20" href="data:image/jpeg;base64,%s"/>
<rect x="50" width="9" height="9" filter="url(#SECRET-blur)"/></svg>"""


def segment(kind, data):
    return bytes([0xFF, kind]) + (len(data) + 2).to_bytes(2) + data


def jpeg(**options):
    data = encoded(PIXELS, "JPEG", exif=EXIF, comment="SECRET", xmp=b"SECRET", **options)
    thumbnail = segment(0xE0, b"JFXX\0\x10SECRET\xff\xd9") + segment(0xED, b"Photoshop 3.0\0SECRET")
    last_scan = data.rindex(b"\xff\xda")
    late = segment(0xFE, b"SECRET") + b"\xff"
    return data[:2] + thumbnail + data[2:last_scan] + late + data[last_scan:] + b"SECRET" + data


def png():
    words = PngImagePlugin.PngInfo()
    words.add_text("Author", "SECRET")
    words.add(b"prVt", b"SECRET", after_idat=True)
    return encoded(PIXELS, "PNG", exif=EXIF, pnginfo=words) + b"SECRET"


def unpacked(data):
    """A file's bytes, and those of all that is packed or encoded in it."""
    inner = [base64.b64decode(found) for found in re.findall(rb";base64,([\w+/=]+)", data)]
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            inner += map(archive.read, archive.namelist())
    for stream in re.findall(rb"\nstream\n(.*?)\nendstream", data, re.DOTALL):
        with suppress(zlib.error):
            inner.append(zlib.decompress(stream))
    return b"".join([data, *map(unpacked, inner)])


@pytest.mark.parametrize(
    "data", [jpeg(), jpeg(progressive=True), jpeg(keep_rgb=True, restart_marker_rows=1), png()], ids=range(4)
)
def test_a_bare_file_has_the_same_pixels(data):
    assert b"SECRET" not in bare(data)
    assert Image.open(io.BytesIO(bare(data))).tobytes() == Image.open(io.BytesIO(data)).tobytes()


@pytest.mark.parametrize("command", ["build", "release --paper a4 --low-ink", "pdf", "svg", "box"])
def test_no_output_has_a_pictures_metadata(tmp_path, command):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    pictures = {
        "a.jpg": jpeg(),
        "b.jpg": jpeg(icc_profile=profile),
        "c.png": png(),
        "d.webp": encoded(PIXELS, "WEBP", exif=EXIF, xmp=b"SECRET"),
        "e.tif": encoded(PIXELS, "TIFF", description="SECRET"),
        "f.gif": encoded(PIXELS, "GIF", comment="SECRET"),
        "g.svg": ARTWORK % base64.b64encode(jpeg()).decode(),
    }
    images = "".join(
        f'<image y="{at * 30}" width="30" height="30" href="{it}"/>' for at, it in enumerate(pictures)
    )
    embedded = '<image width="9" height="9" href="a.jpg"/><image y="9" width="9" height="9" href="c.png"/>'
    pattern = f'<pattern id="p" width="1" height="1">{embedded}</pattern><rect x="60" width="30" height="240" fill="url(#p)"/>'
    files = {
        "deck.yaml": "rulebook: rules.md\nback: a.jpg\ncards: [{title: A, template: t.svg}, {title: B, art: g.svg}]",
        "t.svg": template(images + pattern + "{# #}"),
        "rules.md": "# Rules\n\n" + "\n\n".join(f"![]({name})" for name in pictures),
    }
    words = ["build"] if command == "build" else ["export", "--to", *command.split()]
    result = run(*words, write(tmp_path / "deck", files | pictures), "-o", tmp_path / "out")
    assert result.exit_code == 0, result.stderr
    made = b"".join(unpacked(it.read_bytes()) for it in (tmp_path / "out").rglob("*") if it.is_file())
    assert b"JFIF" in made
    assert not re.findall(rb".{0,40}SECRET", made) and "SECRET".encode("utf-16-be").hex().encode() not in made
    if command == "build":
        assert bare(jpeg()) in made and profile in made


def test_an_exported_svg_keeps_only_the_shapes_that_draw(tmp_path):
    files = {"a.jpg": jpeg(), "g.svg": ARTWORK % base64.b64encode(jpeg()).decode()}
    proof = one_card(tmp_path, '<image width="80" height="60" href="g.svg"/>', files=files)
    text = unpacked(flattened(front(proof)).encode())
    assert b"M777" not in text and b"M0 0h5v5z" in text
    ids, links = (set(re.findall(pattern, text)) for pattern in (rb' id="(\w+)"', rb'(?:url\(|href=")#(\w+)'))
    assert ids == links and len(ids) == 3
