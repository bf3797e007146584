"""Small drawings of one feature each. Chromium's picture is the right one, and what differs must be told."""

import base64
import io
from functools import cache
from pathlib import Path

import pytest
import yaml
from PIL import Image, ImageDraw

from cardgen import bundled
from tests.browser import browser  # noqa: F401
from tests.pictures import assert_alike, assert_as_reference, difference
from tests.support import encoded, face_image, front, one_card, proof_of, write

HERE = Path(__file__).parent / "drawings"
ZOOM = 2
ROOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="urn:i" '
    'xmlns:sodipodi="urn:s" viewBox="0 0 180 120" width="180" height="120" font-family="\'Source Sans 3\'" font-size="24">'
)
FONTS = {
    "SourceSans3_400Regular": "font-family:'Source Sans 3'",
    "SourceSans3_700Bold": "font-family:'Source Sans 3';font-weight:bold",
    "SourceSans3_700Bold_Italic": "font-family:'Source Sans 3';font-weight:bold;font-style:italic",
    "DejaVuSans": "font-family:'DejaVu Sans'",
}
#: Chromium keeps the size that a text's pattern had before its font arrived.
PAINT_AGAIN = "document.querySelectorAll('pattern').forEach(it => it.replaceWith(it.cloneNode(true)))"
#: These judge the design, and do not tell of something that was left out.
ADVICE = ("unsafe-text", "small-text", "low-contrast", "hidden-text", "low-resolution", "no-bleed")


def drawings(*names):
    files = (yaml.safe_load((HERE / f"{name}.yaml").read_text(encoding="utf-8")) for name in names)
    return {name: body for file in files for name, body in file.items()}


DRAWN, WARNED = drawings("text", "shapes", "editors"), drawings("warned")


@cache
def rings():
    image = Image.new("RGB", (400, 400), "white")
    pen = ImageDraw.Draw(image)
    for inset in range(0, 200, 40):
        pen.ellipse((inset, inset, 399 - inset, 399 - inset), outline="crimson", width=20)
    pen.rectangle((0, 0, 100, 100), "navy")
    return "data:image/png;base64," + base64.b64encode(encoded(image, "PNG")).decode()


def svg_of(body, more=""):
    return f"{ROOT}{body.replace('PICTURE', rings())}{more}</svg>"


@pytest.fixture(scope="module")
def in_cardgen(tmp_path_factory):
    """Gives the picture, and what was told."""
    deck = "card: {size: 180x120pt, bleed: 0}\nback: none\ncards: [{id: a, template: face.svg}]"
    folder = write(tmp_path_factory.mktemp("cardgen"), {"deck.yaml": deck})

    @cache
    def draw(body):
        proof = proof_of(write(folder, {"face.svg": svg_of(body)}))
        told = [it for it in proof.diagnostics if it.severity != "note" and it.code not in ADVICE]
        return face_image(proof, zoom=2 * ZOOM).reduce(2), told

    return draw


@pytest.fixture(scope="module")
def in_chromium(browser, tmp_path_factory):  # noqa: F811
    tab = browser.new_page(
        viewport={"width": 180, "height": 120}, device_scale_factor=2 * ZOOM, locale="en-US"
    )
    faces = (
        f"@font-face{{{it};src:url({(bundled.FONTS / name).as_uri()}.ttf)}}" for name, it in FONTS.items()
    )
    style = f"<style>{''.join(faces)}text{{text-rendering:geometricPrecision}}</style>"
    file = tmp_path_factory.mktemp("chromium") / "face.svg"

    def draw(body):
        file.write_text(svg_of(body, style), encoding="utf-8")
        tab.goto(file.as_uri())
        tab.evaluate("document.fonts.ready")
        tab.evaluate(PAINT_AGAIN)
        return Image.open(io.BytesIO(tab.screenshot())).convert("RGB").reduce(2)

    return draw


@pytest.mark.parametrize("name", DRAWN)
def test_it_is_drawn_as_in_chromium(name, tmp_path, in_cardgen, in_chromium):
    picture, told = in_cardgen(DRAWN[name])
    assert_alike(picture, in_chromium(DRAWN[name]), tmp_path)
    assert told == []


@pytest.mark.parametrize("name", DRAWN)
def test_it_matches_its_reference_picture(name, tmp_path, in_cardgen):
    assert_as_reference(in_cardgen(DRAWN[name])[0], HERE / f"{name}.png", tmp_path)


@pytest.mark.parametrize("size", ["2em", "150%", "2rem", "larger"])
def test_a_templates_root_font_size_starts_from_the_browsers(size, tmp_path, in_cardgen, in_chromium):
    body = f'<style>:root{{font-size: {size} }}</style><text x="10" y="70">Hag</text><rect width="1rem" height="1em"/>'
    assert_alike(in_cardgen(body + "{# a template #}")[0], in_chromium(body), tmp_path)


def test_a_gradient_that_never_gets_to_repeat_is_written_as_it_is(tmp_path):
    """The records in printed PDFs rest on that."""
    stops = '<stop stop-color="gold"/><stop offset="1" stop-color="navy"/>'
    gradient = f'<radialGradient id="g" fx=".3" spreadMethod="reflect">{stops}</radialGradient>'
    frame = front(one_card(tmp_path, gradient + '<circle cx="90" cy="90" r="40" fill="url(#g)"/>')).frame
    assert frame.count("<radialGradient") == 1 and 'spreadMethod="reflect"' in frame


@pytest.mark.parametrize("name", WARNED)
def test_what_differs_is_told(name, tmp_path, in_cardgen, in_chromium):
    picture, told = in_cardgen(WARNED[name])
    assert difference(picture, in_chromium(WARNED[name])), "It is drawn now, so move it to another file."
    assert [it.code for it in told] == ["unsupported-svg"]
