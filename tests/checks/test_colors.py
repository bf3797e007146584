import io
import json
import random
import re
from dataclasses import replace
from itertools import combinations

import pytest
import typst
from coloraide import Color
from PIL import Image

from cardgen.checks import check_colors
from cardgen.checks.vision import APART, VISIONS, lab
from tests.checks.decks import load

OKABE_ITO = ["#000000", "#E69F00", "#56B4E9", "#009E73", "#F0E442", "#0072B2", "#D55E00", "#CC79A7"]


def checked(folder, groups, colors=None):
    named = f"colors: {json.dumps(colors)}\n" if colors else ""
    return check_colors(
        load(folder, f"name: C\ncards: [{{title: A}}]\ntell_apart: {json.dumps(groups)}\n{named}")
    )


def reference(color, sight):
    if sight == "grey":
        return Color("srgb-linear", [Color(color).luminance()] * 3).convert("srgb")
    return Color(color) if sight == "typical" else Color(color).filter(sight).convert("srgb").clip()


def test_okabe_ito_passes(tmp_path):
    assert checked(tmp_path, OKABE_ITO) == ()


def test_many_groups_share_one_limit(tmp_path):
    [told] = checked(tmp_path, [[f"#0000{n:02x}" for n in range(64)]] * 10)
    assert (told.code, "20,000 pairs" in told.message) == ("limit", True)


def test_the_usual_red_and_green_do_not(tmp_path):
    (told,) = checked(tmp_path, ["red", "green"], {"red": "#d62728", "green": "#2ca02c"})
    assert (told.code, told.severity, told.place.line) == ("colors-alike", "warning", 3)
    assert re.fullmatch(
        r"`red` and `green` look alike to deutan eyes: they are [45]\.\d apart, and need 10", told.message
    )


@pytest.mark.parametrize(
    "palette",
    [
        ["#d62728", "#2ca02c"],
        ["#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd", "#8c564b"],
        ["#336699", "#336698", "#346699"],
    ],
)
def test_taking_the_suggestions_mends_the_whole_group(tmp_path, palette):
    warnings = checked(tmp_path, palette)
    cures = dict(re.match(r'Change `(.*)` to "(.*)"', told.hint).groups() for told in warnings)
    mended = [cures.get(color, color) for color in palette]
    assert cures
    assert all(Color(old).delta_e(new, method="2000") < 20 for old, new in cures.items())
    assert checked(tmp_path, mended) == ()
    for sight, least in APART.items():
        for one, other in combinations([reference(color, sight) for color in mended], 2):
            assert one.delta_e(other, method="2000") > least - 0.01


def test_only_colours_of_one_group_are_compared(tmp_path):
    assert checked(tmp_path, [["#d62728", "white"], ["#2ca02c", "white"]]) == ()


@pytest.mark.parametrize("white", ["#FFF", "snow", "rgb(0 0 0 / 2%)", "oklch(0.99 0 0)"])
def test_any_css_colour_is_seen_as_on_white_paper(tmp_path, white):
    (told,) = checked(tmp_path, ["white", white])
    assert "look alike even to typical eyes" in told.message


@pytest.mark.parametrize(
    ("group", "code", "message"),
    [
        (["red", "red"], "bad-color", "`red` is compared only with itself"),
        (["red", "color(--mine 1 0 0)"], "bad-color", "is not a colour that can be compared"),
        (
            [f"#0000{n:02x}" for n in range(65)],
            "limit",
            "65 colours to tell apart are more than the limit of 64",
        ),
    ],
)
def test_a_group_that_cannot_be_checked(tmp_path, group, code, message):
    deck = load(tmp_path, "name: C\ncards: [{title: A}]\ntell_apart: [red, blue]\n")
    refs = tuple(replace(deck.tell_apart[0][0], text=text) for text in group)
    (told,) = check_colors(replace(deck, tell_apart=(refs,)))
    assert told.code == code
    assert message in told.message


def test_a_flood_of_pairs_is_cut_short(tmp_path):
    warnings = checked(tmp_path, [f"#0000{n:02x}" for n in range(8)])
    assert warnings[-1].message == "other pairs of colours look alike too: 8 more"


@pytest.mark.parametrize("sight", VISIONS)
def test_the_sums_agree_with_coloraide(sight):
    dice = random.Random(1)
    colors = ["#000000", "#ffffff", "#808080", *(f"#{dice.getrandbits(24):06x}" for _ in range(150))]
    for one, other in zip(colors, reversed(colors), strict=True):
        expected = reference(one, sight).delta_e(reference(other, sight), method="2000")
        assert lab(one, VISIONS[sight]).delta_e(lab(other, VISIONS[sight]), method="2000") == pytest.approx(
            expected, abs=0.02
        )


@pytest.mark.parametrize("sight", VISIONS)
def test_the_svg_filter_shows_what_the_check_sees(sight):
    colors = [*OKABE_ITO, "#ffffff", "#ff8080", "#8080ff"]
    swatches = "".join(
        f'<rect x="{n * 10}" width="10" height="10" fill="{c}"/>' for n, c in enumerate(colors)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="110" height="10"><filter id="f">'
        f'{VISIONS[sight].svg_filter()}</filter><g filter="url(#f)">{swatches}</g></svg>'
    )
    image = f"#image(bytes({json.dumps(svg)}), width: 100%)"
    page = f"#set page(width: 110pt, height: 10pt, margin: 0pt)\n{image}"
    png = typst.compile(page.encode(), format="png", ppi=72, ignore_system_fonts=True)
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    for n, color in enumerate(colors):
        painted = Color("srgb", [channel / 255 for channel in picture.getpixel((n * 10 + 5, 5))])
        assert painted.delta_e(reference(color, sight), method="2000") < 1.5, color
