"""`inkscape/card.svg` is as Inkscape 1.2 saved it."""

from pathlib import Path

import pytest

from tests.support import face_image, face_pdf, front, near, one_card, pdf_text, proof_of, solid, told, write

SAVED = (Path(__file__).parent / "inkscape" / "card.svg").read_bytes()


def saved_card(folder, text):
    deck = f"template: card.svg\ncards:\n  - title: R&D\n    cost: 3\n    art: art/a.png\n    text: {text}\n"
    pictures = {"art/a.png": solid("red", (900, 600)), "art/logo one.png": solid("lime")}
    return proof_of(write(folder, {"deck.yaml": deck, "card.svg": SAVED, **pictures}))


def test_a_saved_template_works_untouched(tmp_path):
    text = "A long line of rules that has to wrap inside the rectangle that it flows into."
    proof = saved_card(tmp_path, text)
    assert proof.diagnostics == ()
    assert " ".join(pdf_text(face_pdf(proof)).split()) == f'R&D Costly "thing" {text} Costs 3. none at all'
    flowed = next(slot for slot in front(proof).slots if slot.source.startswith("A long"))
    assert len(flowed.parts) == 4
    assert all(run.x == 22 and run.width <= 196 for run in flowed.parts)
    image = face_image(proof, zoom=25.4 / 72 * 10)
    chosen, linked, embedded, layer = (
        image.getpixel(at) for at in ((70, 300), (460, 810), (550, 810), (20, 300))
    )
    assert near(chosen, (255, 0, 0)) and near(linked, (0, 255, 0)) and near(embedded, (0, 0x72, 0xB2))
    assert near(layer, (0xFF, 0xE9, 0xB8))


def test_text_past_the_flow_rectangle_is_an_error(tmp_path):
    assert told(saved_card(tmp_path, "word " * 90).diagnostics) == [
        "deck.yaml:6: error[text-overflow]: the text does not fit its box, even at 6.8 pt"
    ]


def test_the_older_flow_root_wraps_too(tmp_path):
    body = """<flowRoot style="font-size:10px" transform="translate(5)"><flowRegion><rect x="20" y="20" width="60" height="90"/>
    </flowRegion><flowPara>{{ title }}</flowPara><flowPara style="text-align:end">end</flowPara></flowRoot>"""
    [slot] = front(one_card(tmp_path, body, "title: one two three four five")).slots
    assert [run.text for run in slot.parts] == ["one two three", "four five", "end"]
    assert slot.matrix.point(slot.parts[0].x, 0) == pytest.approx((25, 0))


@pytest.mark.parametrize(
    "shape", ['rect x="40" y="40" width="100" height="100" ry="40"', 'circle cx="90" cy="90" r="50"']
)
def test_a_stand_in_gives_its_shape_and_outline_to_the_picture(tmp_path, shape):
    labelled = (
        f'<{shape} style="fill:gray;stroke:#00f;stroke-width:4"\ninkscape:label="{{{{ art }}}} Cover"/>'
    )
    body = f'<g xmlns:inkscape="urn:inkscape">{labelled}</g>'
    proof = one_card(tmp_path, body, "art: a.png", files={"a.png": solid("red")})
    assert proof.diagnostics == ()
    middle, corner, edge = map(face_image(proof, zoom=1).getpixel, ((90, 90), (44, 44), (40, 90)))
    assert near(middle, (255, 0, 0)) and near(corner, (255, 255, 255)) and near(edge, (0, 0, 255))


def test_a_superscript_is_raised(tmp_path):
    body = '<text x="30" y="50" font-size="20">x<tspan style="font-size:65%;baseline-shift:super">2</tspan></text>'
    [slot] = front(one_card(tmp_path, body)).slots
    assert [run.y for run in slot.parts] == pytest.approx([50, 50 - 13 * 0.712])
