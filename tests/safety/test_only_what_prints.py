"""A marker stands in every place that does not print, and no output may hold one, however it is packed."""

import base64
import io
import re
import zipfile

import pypdf
import pytest
from openpyxl.comments import Comment
from PIL import Image, PngImagePlugin

from cardgen.options import EXPORTS
from tests.loader.workbook_files import xlsx
from tests.support import encoded, run, solid, write

MARKER = re.compile(rb"secret[\w-]*", re.IGNORECASE)
#: The colour of the part of a photo that is cropped away.
CROPPED = (255, 0, 255)
DECK = """
    # SECRET_yaml_comment
    name: Mystery
    credit: The tests
    rulebook: rules.md
    languages: [de]
    ignore: [unused-field, untranslated, art-cropped]
    colors: {SECRET_colour: teal}
    lists: {SECRET_list: [SECRET_item]}
    kinds:
      suspect:
        template: card.svg
        cards:
          - {title: SECRET_title, text: A tall man., art: art/SECRET_file.jpg, killer: SECRET_field, debug: SECRET_branch}
          - {id: SECRET_id, text: A short woman., art: art/b.png, killer: "no"}
          - {text: A dog., art: art/c.webp}
          - {text: A cat., art: art/d.svg}
          - {title: SECRET_zero, text: SECRET_zero_text, count: 0}
      clue:
        color: SECRET_colour
        cards: {file: clues.xlsx, sheet: Clues, hidden: skip, hidden_columns: skip, struck: skip}
    rules:
      SECRET_rule: {cards: suspect, exactly: 4}
"""
TEMPLATE = """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252">
      <!-- SECRET_template_comment --><title>SECRET_template_title</title>
      <rect id="SECRET_element" class="SECRET_class" x="-20" y="-20" width="220" height="292" fill="ivory"/>
      <image x="30" y="20" width="120" height="120" href="{{ art }}" focus="left"/>
      <text x="20" y="160" width="140" font-size="11">{{ text }}</text>
      <g display="none"><text x="20" y="200">SECRET_layer</text></g>
      {% if deck.version == "draft" %}<text x="20" y="220">{{ debug }}</text>{% endif %}
    </svg>
"""
DRAWING = """
    <svg xmlns="http://www.w3.org/2000/svg" xmlns:e="http://example.org/e" viewBox="0 0 60 60" e:file="SECRET_editor">
      <!-- SECRET_svg_comment --><metadata>SECRET_metadata</metadata><desc>SECRET_desc</desc>
      <g style="display:none"><text y="10">SECRET_hidden_text</text></g>
      <rect id="SECRET_shape" width="60" height="60" fill="green"/>
      <image width="30" height="30" href="data:image/jpeg;base64,{}"/>
    </svg>
"""


def files():
    exif = Image.Exif()
    exif[0x013B] = "SECRET_artist"
    exif.get_ifd(0x8825)[0x0012] = "SECRET_gps"
    about = {"exif": exif, "xmp": b"<x>SECRET_xmp</x>"}
    photo = solid("teal", (1500, 500))
    photo.paste(CROPPED, (900, 0, 1500, 500))
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "SECRET_png_text", zip=True)

    def hide(book):
        book.properties.creator = "SECRET_author"
        book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True
        book.active["A2"].comment = Comment("SECRET_cell_comment", "SECRET_commenter")

    clues = [
        ["title", "text", "flavor", "notes"],
        ["Key", "It is bent.", "SECRET_column", "SECRET_note"],
        ["SECRET_row"],
    ]
    inner = base64.b64encode(encoded(solid("navy", (300, 300)), "JPEG", **about)).decode()
    return {
        "deck.yaml": DECK,
        "card.svg": TEMPLATE,
        "rules.md": "# Mystery\n\nFind out.\n\n{{ components }}\n\n![](art/b.png) ![](art/e.jpg)\n",
        "clues.xlsx": xlsx(edit=hide, Clues=clues, SECRET_sheet=[["title"], ["SECRET_other_sheet"]]),
        "languages/de.po": '# SECRET_translator\nmsgctxt "text"\nmsgid "A dog."\nmsgstr "Ein Hund."\n',
        "art/SECRET_file.jpg": encoded(photo, "JPEG", comment="SECRET_jpeg_comment", **about)
        + b"SECRET_trailer",
        "art/b.png": encoded(solid("olive"), "PNG", pnginfo=text, exif=exif) + b"SECRET_png_trailer",
        "art/c.webp": encoded(photo, "WEBP", **about),
        "art/d.svg": DRAWING.replace("{}", inner),
        "art/e.jpg": encoded(solid("navy"), "JPEG", **about),
    }


def unpacked(data):
    """The bytes, and all that is packed inside them."""
    yield data
    yield data.replace(b"\0", b"")  # UTF-16
    inner = [base64.b64decode(found) for found in re.findall(rb";base64,([\w+/=]+)", data)]
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            inner += map(archive.read, archive.namelist())
    elif data.startswith(b"%PDF"):
        reader = pypdf.PdfReader(io.BytesIO(data))
        objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
        inner += (repr(it).encode() for it in objects)
        inner += (it.get_data() for it in objects if isinstance(it, pypdf.generic.StreamObject))
        inner += (page.extract_text().encode() for page in reader.pages)
        inner += (
            encoded(image.image.convert("RGB"), "BMP") for page in reader.pages for image in page.images
        )
    elif data.startswith(b"\x89PNG"):
        inner.append(repr(Image.open(io.BytesIO(data)).text).encode())
    for part in inner:
        yield from unpacked(part)


def holds_cropped_part(data):
    if not data.startswith((b"\x89PNG", b"\xff\xd8", b"BM", b"RIFF")):
        return False
    try:
        small = Image.open(io.BytesIO(data)).convert("RGB").resize((40, 40), Image.Resampling.NEAREST)
    except OSError:  # A picture with its zeros taken out.
        return False
    return any(red > 230 and green < 30 and blue > 230 for _, (red, green, blue) in small.getcolors(1600))


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return write(tmp_path_factory.mktemp("SECRET_path") / "mystery", files())


def test_the_search_finds_what_is_packed(deck):
    found = {
        it
        for path in deck.rglob("*.*")
        for part in unpacked(path.read_bytes())
        for it in MARKER.findall(part)
    }
    assert {b"SECRET_png_text", b"SECRET_cell_comment", b"SECRET_xmp"} <= found
    assert holds_cropped_part((deck / "art/SECRET_file.jpg").read_bytes())


@pytest.mark.parametrize("target", ["build", *EXPORTS])
def test_no_marker_leaves_the_machine(deck, target):
    output = deck.parent / target
    command = ["build"] if target == "build" else ["export", "--to", target]
    flags = {"tts": ["--base-url", "https://example.org/"], "release": ["--paper", "a4"]}.get(target, [])
    result = run(*command, deck, "-o", output, *flags)
    assert result.exit_code == 0, result.stderr
    written = [path for path in output.rglob("*") if path.is_file()]
    parts = [part for path in written for part in unpacked(path.read_bytes())]
    names = [str(path.relative_to(output)).encode() for path in written]
    assert written
    if target in ("png", "svg"):  # These are for the deck's owner, and their files are named by its ids.
        names, parts = [], [part for part in parts if not part.startswith(b'{\n "format"')]
    assert {found for part in (*parts, *names) for found in MARKER.findall(part)} == set()
    # `build` keeps a JPEG whole, so as not to compress it again.
    assert target == "build" or not any(map(holds_cropped_part, parts))
