import pytest
from PIL import ImageOps

from cardgen.model.drawing import Inset, Run
from cardgen.text.unicode import unbreakable_units
from tests.support import face_image, face_pdf, front, one_card, pdf_text

BOX = '<text x="20" y="30" width="140" height="100" font-size="10" {}>{{{{ text }}}}</text>'


def parts(folder, text, attributes=""):
    proof = one_card(folder, BOX.format(attributes), f"text: {text}")
    assert proof.diagnostics == ()
    return front(proof).slots[0].parts


def ink(proof):
    """The box around all that is painted, in points."""
    return [edge / 8 for edge in ImageOps.invert(face_image(proof, zoom=8)).getbbox()]


@pytest.mark.parametrize(
    "typed", ["R&D <Lab>", '"{{ 7*7 }}"', "No", "007", "1.10", "12:30", "true", "'&amp; ]]>'"]
)
def test_values_print_as_typed(tmp_path, typed):
    proof = one_card(tmp_path, BOX.format(""), f"text: {typed}")
    assert pdf_text(face_pdf(proof)) == typed.strip("\"'")


def test_a_number_computes_and_an_absent_field_is_empty(tmp_path):
    body = '<text x="20" y="30">{{ n }} {{ n + 1 }} {{ n / 2 }} [{{ other }}] {{ other > 1 }}</text>'
    proof = one_card(tmp_path, body, "n: 008", "  - {n: 1, other: 2}")
    assert pdf_text(face_pdf(proof)) == "008 9 4 [] false"


def test_text_wraps_inside_its_box_and_keeps_every_word(tmp_path):
    text = "The quick brown fox jumps over the lazy dog. " * 4
    runs = parts(tmp_path, text)
    assert len(runs) > 4
    assert all(run.x == 20 and run.width <= 140 and run.size == 10 for run in runs)
    assert " ".join(run.text for run in runs) == text.strip()


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
@pytest.mark.parametrize(("vertical", "middle"), [("top", 36), ("middle", 80), ("bottom", 124)])
def test_painted_text_is_where_it_was_aligned(tmp_path, align, share, vertical, middle):
    proof = one_card(tmp_path, BOX.format(f'text-align="{align}" vertical-align="{vertical}"'), "text: TAT")
    left, top, right, bottom = ink(proof)
    assert left + (right - left) * share == pytest.approx(20 + 140 * share, abs=0.5)
    assert (top + bottom) / 2 == pytest.approx(middle, abs=0.3)


def test_painted_width_is_the_measured_width_with_kerning(tmp_path):
    proof = one_card(tmp_path, BOX.format(""), "text: TAVAWAY office AVAVAVAVAT")
    [run] = front(proof).slots[0].parts
    assert ink(proof)[2] == pytest.approx(20 + run.width, abs=0.5)
    assert pdf_text(face_pdf(proof)) == "TAVAWAY office AVAVAVAVAT"


def test_justified_lines_reach_both_edges(tmp_path):
    runs = parts(tmp_path, "one two three four five six seven eight nine ten", 'text-align="justify"')
    first_line = [run for run in runs if run.y == runs[0].y]
    assert first_line[-1].x + first_line[-1].width == pytest.approx(160)
    assert runs[-1].x + runs[-1].width < 150


def test_long_text_shrinks_only_as_far_as_it_must(tmp_path):
    runs = parts(tmp_path, "word " * 62)
    assert 8 < runs[0].size < 10
    assert 115 < runs[-1].y < 130


def test_line_breaks_come_from_values_and_not_from_the_template(tmp_path):
    body = '<text x="20" y="30" width="140">\n  A\n  {% if true %}\n  {{ text }}\n  {% endif %}\n</text>'
    proof = one_card(tmp_path, body, 'text: "b  c\\n\\nd"')
    first, second = front(proof).slots[0].parts
    assert (first.text, second.text) == ("A b  c", "d")
    assert second.y - first.y == pytest.approx(2 * 12 * 1.2)


def test_bold_and_italic_use_their_own_fonts(tmp_path):
    names = [run.words[0].font.name for run in parts(tmp_path, "a **b** *c* ***d***") if run.text.strip()]
    assert [name.split("-")[1] for name in names] == ["Regular", "Bold", "Italic", "BoldItalic"]


@pytest.mark.parametrize("filler", range(20, 28))
def test_an_icon_sits_on_the_line_and_wraps_with_its_word(tmp_path, filler):
    found = parts(tmp_path, "x" * filler + " 2{coin}, then")
    at = next(at for at, part in enumerate(found) if isinstance(part, Inset))
    before, icon, after = found[at - 1 : at + 2]
    assert before.y == after.y
    assert before.x + before.width <= icon.box.x < icon.box.right <= after.x <= 160
    assert 0 <= icon.box.bottom - before.y < 2


def test_an_icon_takes_the_colour_of_its_text(tmp_path):
    icon = '<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="currentColor"/></svg>'
    body = '<text x="20" y="100" font-size="80" fill="mine">{{ text }}</text>'
    deck = 'icons: {block: block.svg}\ncolors: {mine: "#0000ff"}'
    proof = one_card(tmp_path, body, 'text: "{block}"', deck, {"block.svg": icon})
    assert face_image(proof).getpixel((120, 140)) == (0, 0, 255)


def test_text_keeps_its_place_in_the_stack_and_its_group_s_effects(tmp_path):
    body = """<clipPath id="c"><rect width="90" height="252"/></clipPath>
    <g opacity="0.5" clip-path="url(#c)"><text x="0" y="200" font-size="200">{{ title }}</text></g>
    <rect y="150" width="180" height="20" fill="#0f0"/>"""
    image = face_image(one_card(tmp_path, body, "title: ██"), zoom=1)
    assert image.getpixel((40, 100)) in ((127,) * 3, (128,) * 3)
    assert image.getpixel((40, 160)) == (0, 255, 0)
    assert image.getpixel((120, 100)) == (255, 255, 255)


def test_gradient_text_is_painted_and_still_searchable(tmp_path):
    body = """<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
    <style>.big {font: 100px text; fill: url(#g)}</style><text class="big" x="10" y="150">{{ title }}</text>"""
    proof = one_card(tmp_path, body, "title: ██")
    left, right = (face_image(proof, zoom=1).getpixel((x, 110)) for x in (15, 155))
    assert left[0] > 200 > 50 > left[2] and right[2] > 200 > 50 > right[0]
    assert pdf_text(face_pdf(proof)) == "██"


def test_text_follows_a_path_and_a_use(tmp_path):
    body = """<defs><path id="p" d="M50 20V230"/><text id="t" x="20" y="30">{{ title }}</text></defs>
    <text><textPath href="#p">{{ title }}</textPath></text><use href="#t" x="60" fill="red"/>"""
    along, used = front(one_card(tmp_path, body, "title: AB")).slots
    assert [(run.text, round(run.x), run.angle) for run in along.parts] == [("A", 50, 90), ("B", 50, 90)]
    assert isinstance(used.parts[0], Run) and used.parts[0].color.hex == "#ff0000"
    assert used.matrix.point(used.parts[0].x, used.parts[0].y) == (80, 30)


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("Gain +1/+1, well-known x-ray 3-4.", ["Gain ", "+1/+1, ", "well-", "known ", "x-ray ", "3-4."]),
        (
            "Quoi ? Pay 2\ufffc\ufffc, soft\xadware",
            ["Quoi ? ", "Pay ", "2\ufffc\ufffc, ", "soft\xad", "ware"],
        ),
        ("ไปโรงเรียน", ["ไป", "โรงเรียน"]),
        ("😀 猫と犬。", ["😀 ", "猫", "と", "犬。"]),
    ],
)
def test_where_a_line_may_break(text, units):
    assert unbreakable_units(text) == units


def test_a_word_breaks_at_a_soft_hyphen_and_shows_a_hyphen_only_there(tmp_path):
    body = '<text x="20" y="20" width="100" height="90" font-size="12">{{ title }}</text>'
    proof = one_card(tmp_path, body, "title: Donau\xaddampf\xadschiff\xadfahrts\xadgesellschafts\xadkapitän")
    runs = front(proof).slots[0].parts
    assert [run.text for run in runs] == ["Donaudampfschiff-", "fahrtsgesellschafts-", "kapitän"]
    assert {run.size for run in runs} == {12}
    assert max(run.width for run in runs) <= 100
