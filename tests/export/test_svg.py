import base64
import io
import re

import numpy
import pytest
from lxml import etree
from PIL import Image, ImageFilter

from cardgen.export.images.rasterizer import rasterize
from tests.browser import browser, page  # noqa: F401
from tests.export.samples import card, contents, deck_of, exported, picture
from tests.support import needs, proof_of, run, write

ZOOM = 2
DECK = """
    name: Sampler
    cards:
      - id: standard
        title: Fire <script>alert(1)</script>
        text: Deal **3** damage, *then* gain {star}. Żółć & Ελλάδα.
        cost: 2
        art: photo.png
      - id: drawn
        title: Meadow
        template: full-art
        art: art.svg
      - id: tile
        title: Tile
        card: {shape: hexagon, size: 2.5in}
      - id: finished
        template: art.svg
"""
ART = """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252">
    <linearGradient id="sky"><stop stop-color="#39f"/><stop offset="1" stop-color="#fd5"/></linearGradient>
    <rect width="180" height="252" fill="url(#sky)"/><circle cx="60" cy="120" r="40" fill="#c33"/>
    </svg>
"""


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """Exported files, each with what the PDF shows of that side."""
    photo = Image.merge(
        "RGB", [Image.linear_gradient("L").rotate(a).resize((600, 600)) for a in (0, 90, 180)]
    )
    deck = write(
        tmp_path_factory.mktemp("svg") / "game", {"deck.yaml": DECK, "art.svg": ART, "photo.png": photo}
    )
    assert run("export", deck, "--to", "svg", "-o", deck / "out").exit_code == 0
    proof, found = proof_of(deck), {}
    for entry in proof.deck.cards:
        for side in ("front", "back") if entry.id == "standard" else ("front",):
            document, view = proof.document(), entry.format.extent()
            document.add_drawing(proof.faces[entry.id, side], view, entry.format.outline())
            [image] = rasterize(document.finish(), [(round(view.width * ZOOM), round(view.height * ZOOM))])
            found[f"{side}s/{entry.id}.svg"] = (
                (deck / f"out/game/svg/{side}s/{entry.id}.svg").read_bytes(),
                image,
            )
    return found


def assert_alike(name, seen, wanted):
    """Renderers smooth edges in their own ways, so both are blurred."""
    one, other = (
        numpy.asarray(it.convert("RGB").filter(ImageFilter.BoxBlur(3)), int) for it in (seen, wanted)
    )
    assert abs(one - other).mean() < 2, name
    assert abs(one - other).max() < 50, name


def test_it_looks_like_the_pdf_in_cairosvg(samples):
    try:
        import cairosvg
    except OSError:
        needs(False, "the Cairo library")
    for name, (svg, wanted) in samples.items():
        data = cairosvg.svg2png(
            svg, output_width=wanted.width, output_height=wanted.height, background_color="white"
        )
        assert_alike(name, picture(io.BytesIO(data)), wanted)


def test_it_looks_like_the_pdf_in_chromium(samples, page):  # noqa: F811
    for name, (svg, wanted) in samples.items():
        link = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        page.set_content(f'<img width="{wanted.width}" height="{wanted.height}" src="{link}">')
        assert_alike(name, picture(io.BytesIO(page.locator("img").screenshot())), wanted)


def elements(svg):
    """Those of the file, and of every SVG inside it."""
    for element in etree.fromstring(svg).iter(etree.Element):
        yield element
        kind, _, data = element.get("href", "").partition(",")
        if kind == "data:image/svg+xml;base64":
            yield from elements(base64.b64decode(data))


def assert_inert(svg):
    for element in elements(svg):
        assert etree.QName(element).localname not in ("script", "foreignObject", "set", "animate")
        for key, value in element.attrib.items():
            assert not key.lower().startswith("on")
            links = [value] if key.endswith("href") else re.findall(r"url\(['\"]?([^)]*)", value)
            assert all(link.startswith(("#", "data:image/")) for link in links)
        assert element.get("fill-opacity") == "0" or etree.QName(element).localname != "text", "needs no font"


def test_it_needs_no_other_file_and_text_stays_text(samples):
    for svg, _ in samples.values():
        assert_inert(svg)
    root = etree.fromstring(samples["fronts/standard.svg"][0])
    assert root.findtext("{*}title") == "Fire <script>alert(1)</script>"


def test_script_in_a_template_or_its_art_is_left_out(tmp_path):
    script = '<script>alert(1)</script><a href="javascript:alert(1)"><rect onclick="alert(1)" width="9" height="9"/></a>'
    art = ART.replace("</svg>", f"{script}</svg>")
    front = art.replace("</svg>", '<image href="art.svg" x="50" y="50" width="50" height="70"/></svg>')
    deck = deck_of(tmp_path, [card(1)], {"front.svg": front, "art.svg": art})
    assert run("export", deck, "--to", "svg", "-o", tmp_path / "out").exit_code == 0
    assert_inert((tmp_path / "out/game/svg/fronts/c1.svg").read_bytes())


@pytest.mark.parametrize(("flags", "box"), [((), "0 0 180 252"), (("--bleed",), "-9 -9 198 270")])
def test_each_side_is_a_file_at_true_size(tmp_path, flags, box):
    files = contents(exported(deck_of(tmp_path, [card(1), card(2, back=None)]), "svg", *flags))
    assert set(files) == {"fronts/c1.svg", "backs/c1.svg", "fronts/c2.svg"}
    root = etree.fromstring(files["fronts/c1.svg"])
    assert (root.get("viewBox"), root.get("width")) == (box, box.split()[2] + "pt")
