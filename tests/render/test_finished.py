"""Finished pictures and SVGs as whole faces: their edges, their own bleed and their shape."""

import random
import re

import pytest
from PIL import Image, ImageDraw

from cardgen.render import flattened
from tests.support import face_image, front, near, proof_of, solid, write

WHITE, BLACK, GREEN, RED = (255, 255, 255), (0, 0, 0), (30, 110, 60), (220, 20, 20)
POKER = (750, 1050)


def folder_deck(folder, pictures, options="", deck=""):
    text = f"back: none\ncards: {{file: faces, {options}}}\n{deck}\n"
    return proof_of(write(folder, {"deck.yaml": text, **{f"faces/{n}": it for n, it in pictures.items()}}))


def svg(body, size=(250, 350)):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}">{body}</svg>'


def outlined(fill, line, width, radius=0, outside=WHITE, size=POKER):
    image = Image.new("RGBA" if len(outside) == 4 else "RGB", size, outside)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, fill, line, width)
    return image


def rim_is(proof, color, depth=0):
    """Whether the whole bleed has this colour, and the card up to `depth` points inside the cut."""
    image = face_image(proof, grow=9, zoom=3)
    reach = (9 + depth) * 3
    image.paste(color, (reach, reach, image.width - reach, image.height - reach))
    return all(near(pixel, color, 24) for _, pixel in image.getcolors(1_000_000))


def codes(proof):
    return [(item.severity, item.code) for item in proof.diagnostics]


def with_sliver():
    image = solid(GREEN, POKER)
    image.paste(WHITE, (0, 0, 2, 1050))
    return image


ROUND_OUTLINE = '<rect x=".5" y=".5" width="249" height="349" rx="12" fill="#1e6e3c" stroke="#000"/>'
FLAWED_EDGES = {
    "outline.png": outlined(GREEN, BLACK, 3),
    "sliver.png": with_sliver(),
    "half-cut-line.png": outlined(GREEN, BLACK, 1, size=(1500, 2100)),
    "clear-corners.png": outlined(GREEN, None, 0, 36, (0, 0, 0, 0)),
    "white-corners.jpg": outlined(GREEN, None, 0, 36),
    "black-corners.jpg": outlined(GREEN, None, 0, 60, BLACK),
    "round-outline.png": outlined(GREEN, BLACK, 3, 45),
    "landscape.png": outlined(GREEN, BLACK, 3, 45, size=(1050, 750)),
    "round-outline.svg": svg(ROUND_OUTLINE),
    "round-join.svg": svg('<rect width="250" height="350" rx="2" fill="#1e6e3c"/>'),
    "round.svg": svg('<rect width="250" height="350" rx="14" fill="#1e6e3c"/>'),
}


@pytest.mark.parametrize("name", FLAWED_EDGES)
def test_the_bleed_comes_from_inside_a_flawed_edge(tmp_path, name):
    proof = folder_deck(tmp_path, {name: FLAWED_EDGES[name]}, deck="card: poker")
    assert codes(proof) == []
    assert rim_is(proof, GREEN, depth=12)


def test_a_white_card_loses_its_round_outline(tmp_path):
    assert rim_is(folder_deck(tmp_path, {"a.png": outlined(WHITE, BLACK, 2, 40)}), WHITE, depth=12)


@pytest.mark.parametrize("radius", [0, 36])
def test_a_border_stays_a_border(tmp_path, radius):
    proof = folder_deck(tmp_path, {"a.png": outlined(GREEN, BLACK, 13, radius)})
    assert rim_is(proof, BLACK, depth=2)
    assert near(face_image(proof).getpixel((10, 250)), GREEN)


@pytest.mark.parametrize(("width", "inset", "bleed"), [(13, "1.5mm", GREEN), (3, "0", BLACK)])
def test_inset_overrules(tmp_path, width, inset, bleed):
    assert rim_is(folder_deck(tmp_path, {"a.png": outlined(GREEN, BLACK, width)}, f"inset: {inset}"), bleed)


CLEAN_EDGES = {
    "grain.png": Image.frombytes("RGB", (150, 210), random.Random(1).randbytes(94_500)).resize(POKER),
    "gradient.png": Image.radial_gradient("L").resize(POKER),
    "border.png": outlined(GREEN, WHITE, 30),
    "own-bleed.png": outlined(GREEN, BLACK, 2, size=(825, 1125)),
    "halves.svg": svg('<rect width="250" height="175" fill="red"/>'),
    "drawn-past.svg": svg(f'<rect x="-20" y="-20" width="290" height="390" fill="red"/>{ROUND_OUTLINE}'),
}


@pytest.mark.parametrize("name", CLEAN_EDGES)
def test_a_clean_edge_is_trusted_whole(tmp_path, name):
    judged = folder_deck(tmp_path, {name: CLEAN_EDGES[name]})
    trusted = folder_deck(tmp_path, {}, "inset: 0")
    assert front(judged).digest == front(trusted).digest


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_quarter_inch_of_bleed_is_taken_as_bleed(tmp_path, name):
    drawing = '<rect width="900" height="1200" fill="#dc1414"/><path d="M75 75h750v1050H75z" fill="#1e6e3c"/>'
    picture = svg(drawing, (900, 1200)) if name == "a.svg" else outlined(GREEN, RED, 75, size=(900, 1200))
    proof = folder_deck(tmp_path, {name: picture})
    assert codes(proof) == [("note", "bleed-assumed")]
    assert rim_is(proof, RED, depth=-1)
    assert near(face_image(proof).getpixel((2, 2)), GREEN)


def test_guesses_at_bleed_are_one_note_and_has_bleed_overrules(tmp_path):
    sizes = {"a.png": (864, 1184), "b.png": (825, 1125), "c.png": POKER}
    proof = folder_deck(tmp_path, {name: outlined(GREEN, RED, 30, size=size) for name, size in sizes.items()})
    [guess] = proof.diagnostics
    assert (guess.severity, guess.cards) == ("note", ("card-a", "card-b"))
    assert "`a.png` (3 mm) and `b.png` (0.125 in)" in guess.message
    assert near(face_image(proof).getpixel((180, 4)), GREEN)
    told = folder_deck(tmp_path, {}, "has_bleed: 0")
    assert codes(told) == []
    assert near(face_image(told).getpixel((180, 4)), RED)


def with_corner_mark(suffix, size):
    width, height = size
    if suffix == "svg":
        ground = f'<rect width="{width}" height="{height}" fill="#1e6e3c"/>'
        return svg(ground + '<path d="M12 12h12v12H12z" fill="#dc1414"/>', size)
    image = solid(GREEN, size)
    image.paste(RED, (12, 12, 24, 24))
    return image


def shows_red(proof):
    return any(near(color, RED, 40) for _, color in face_image(proof, zoom=3).getcolors(1_000_000))


@pytest.mark.parametrize("suffix", ["png", "svg"])
@pytest.mark.parametrize(
    ("size", "suited"),
    [((700, 1050), "2.33x3.5in"), ((700, 1200), "tarot"), ((1400, 700), "3.5x1.75in")],
)
def test_another_shape_is_fitted_whole_and_the_size_named_ends_the_note(tmp_path, suffix, size, suited):
    pictures = {f"{n}.{suffix}": with_corner_mark(suffix, size) for n in range(3)}
    proof = folder_deck(tmp_path, pictures, "fit: contain")
    [fitted] = proof.diagnostics
    assert (fitted.severity, fitted.code, len(fitted.cards)) == ("note", "picture-fitted", 3)
    assert re.findall("`--size (.*?)`", fitted.hint) == [suited]
    assert shows_red(proof)
    assert rim_is(proof, GREEN, depth=1)
    assert codes(folder_deck(tmp_path, {}, "fit: contain", f"card: {suited}")) == []


def test_the_size_named_suits_most_fronts(tmp_path):
    sizes = {"a.png": (900, 900), "b.png": (900, 1500), "c.png": (900, 1500), "back.png": (800, 900)}
    files = {name: solid(GREEN, size) for name, size in sizes.items()}
    files["deck.yaml"] = "cards: {file: ., fit: contain, strays: read}"
    [fitted] = proof_of(write(tmp_path, files) / "deck.yaml").diagnostics
    assert "`--size tarot`" in fitted.hint


def test_a_busy_side_is_not_smeared_across_the_margin(tmp_path):
    grain = Image.frombytes("RGB", (20, 40), random.Random(1).randbytes(2400)).resize((600, 1200))
    image = face_image(folder_deck(tmp_path, {"a.png": grain}, "fit: contain"))
    assert len(image.crop((5, 20, 40, 480)).getcolors()) == 1


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_cropping_is_one_warning_that_names_fitting(tmp_path, suffix):
    proof = folder_deck(tmp_path, {f"{n}.{suffix}": with_corner_mark(suffix, (700, 1050)) for n in range(3)})
    assert codes(proof) == [("warning", "picture-cropped")]
    assert "fit: contain" in proof.diagnostics[0].hint
    assert not shows_red(proof)


def test_what_lies_beside_a_fitted_svgs_page_stays_off_the_card(tmp_path):
    scrap = svg('<rect x="-40" y="99" width="30" height="30" fill="#dc1414"/>', (150, 300))
    assert not shows_red(folder_deck(tmp_path, {"a.svg": scrap}, "fit: contain"))


def test_a_fitted_svg_stays_vector(tmp_path):
    proof = folder_deck(tmp_path, {"a.svg": with_corner_mark("svg", (200, 300))}, "fit: contain")
    assert "<image" not in flattened(front(proof))


@pytest.mark.parametrize("radius", [0, 16])
def test_an_svg_without_a_background_keeps_bare_paper_inside_its_border(tmp_path, radius):
    border = f'<rect x="5" y="5" width="190" height="290" rx="{radius}" fill="none" stroke="#000" stroke-width="10"/>'
    proof = folder_deck(tmp_path, {"a.svg": svg(border, (200, 300))}, "fit: contain")
    assert rim_is(proof, BLACK, depth=2)
    assert face_image(proof).getpixel((180, 252)) == WHITE


def template_deck(folder, size, margin, template="t.svg", card="poker"):
    inner = f'x="{margin}" y="{margin}" width="{size[0] - 2 * margin}" height="{size[1] - 2 * margin}"'
    body = f'<rect width="100%" height="100%" fill="#dc1414"/><rect {inner} fill="{{{{ tint }}}}"/>'
    deck = f"card: {card}\ntemplate: {template}\nback: none\ncards: [{{tint: '#1e6e3c'}}]"
    return proof_of(write(folder, {"deck.yaml": deck, "t.svg": svg(body, size)}))


@pytest.mark.parametrize(
    ("size", "margin", "card"),
    [
        ((825, 1125), 37.5, "poker"),
        ((198, 270), 9, "poker"),
        ((69, 94), 3, "trading"),
        ((900, 1500), 37.5, "tarot"),
        ((825, 1125), 37.5, "{bleed: 5mm}"),
    ],
)
def test_a_template_drawn_with_its_bleed_is_understood(tmp_path, size, margin, card):
    proof = template_deck(tmp_path, size, margin, card=card)
    assert codes(proof) == [("note", "bleed-assumed")]
    assert near(face_image(proof).getpixel((2, 2)), GREEN)
    wide = face_image(proof, grow=proof.deck.cards[0].format.bleed)
    assert near(wide.getpixel((1, 1)), RED)


def test_a_template_of_the_cards_own_shape_has_a_bleed_only_if_told(tmp_path):
    unsure = template_deck(tmp_path, (1125, 1125), 37.5, card="square")
    assert ("note", "bleed-assumed") in codes(unsure)
    assert near(face_image(unsure).getpixel((2, 2)), RED)
    told = template_deck(tmp_path, (1125, 1125), 37.5, "{file: t.svg, has_bleed: 0.125in}", "square")
    assert codes(told) == []
    assert near(face_image(told).getpixel((2, 2)), GREEN)


def test_a_finished_svg_may_refer_to_what_is_not_there(tmp_path):
    pictures = {f"{n}.svg": svg(f'<rect width="250" height="350" fill="url(#gone{n})"/>') for n in range(3)}
    proof = folder_deck(tmp_path, pictures)
    assert codes(proof) == [("warning", "dangling-reference")]
    assert face_image(proof).getcolors() == [(360 * 504, WHITE)]
