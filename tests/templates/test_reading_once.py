"""A template is read once, whatever the number of cards, and that reading says what stands where."""

import base64
import re
from collections import Counter

import jinja2
import pytest
from lxml import etree

import cardgen
from cardgen import bundled
from cardgen.jobs.printed_words import printed_phrases
from cardgen.model.language import TEMPLATE
from cardgen.render import flattened, svg
from cardgen.render.looks import Looks
from cardgen.template.sandbox import Sandbox
from tests.support import face_pdf, front, one_card, pdf_text, proof_of, renderer_of, solid, template, write

L_AS_RELEASED = "M21.08 50V42.128H22.076V49.148H25.52V50H21.08Z"
SHAPES = {"hex-tile": "{shape: hexagon, size: 2.5in}"}
FRONTS = [name for name in bundled.template_names() if not name.startswith(("back", "bingo", "spot"))]


def deck_of(folder, name, cards):
    rows = "".join(f"Card {n},Draw {n} cards.,A,hearts\n" for n in range(cards))
    text = f"template: {name}\ncard: {SHAPES.get(name, 'poker')}\ncards: cards.csv\nignore: [unused-field]"
    return write(folder, {"deck.yaml": text, "cards.csv": f"title,text,rank,suit\n{rows}"})


def counting(monkeypatch):
    counts = Counter()

    def count(owner, name, what):
        function = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args: counts.update([what]) or function(*args))

    count(jinja2.Environment, "parse", "templates parsed")
    count(Sandbox, "run", "runs")
    count(svg, "parse", "SVGs parsed")
    return counts


@pytest.mark.parametrize("name", FRONTS)
def test_one_more_card_costs_one_run_and_no_parsing(tmp_path, monkeypatch, name):
    counts = counting(monkeypatch)
    cardgen.build(deck_of(tmp_path / "few", name, 2), tmp_path / "out")
    few = counts.copy()
    counts.clear()
    cardgen.build(deck_of(tmp_path / "many", name, 9), tmp_path / "out")
    assert few["templates parsed"] >= 2 <= few["SVGs parsed"]
    assert counts - few == ({} if name == "playing-card" else {"runs": 7})  # Its cards are all alike.


@pytest.mark.parametrize("name", FRONTS)
def test_low_ink_prints_no_other_words(tmp_path, name):
    """`translate` counts on it."""
    fields = "title text flavor footer question type cost power health value stats abilities artist set_mark"
    card = ", ".join(f"{field}: my{field}" for field in fields.split())
    text = f"template: {name}\ncard: {SHAPES.get(name, 'poker')}\ncards: [{{{card}, rank: A, suit: hearts}}]"
    deck = cardgen.load(write(tmp_path, {"deck.yaml": text}))
    filled = (renderer_of(deck, low_ink).templates for low_ink in (False, True))
    full, low = (it.fill(it.find(deck.cards[0].template), deck.cards[0], "front")[0].words() for it in filled)
    assert sorted(full.split()) == sorted(low.split()) != []


@pytest.mark.parametrize(
    "stamp",
    [
        '<text x="20" y="50" stamp="true">v<tspan font-weight="bold">{{ n }}</tspan> final</text>',
        '<text x="20" y="50">{{ title }} <tspan stamp="true">v<tspan fill="red">{{ n }}</tspan> final</tspan></text>',
        '<row><text stamp="true" background="pink"><tspan>v{{ n }}</tspan> final</text><text>{{ title }}</text></row>',
        '<text x="20" y="50" stamp="true"><![CDATA[v{{ n }}]]> final</text>',
        '<{{ "text" }} x="20" y="50" {{ {"stamp": "true"} | xmlattr }}>v{{ n }} final</text>',
    ],
)
def test_a_stamp_may_have_parts(tmp_path, stamp):
    proofs = [one_card(tmp_path / n, stamp, f"title: Ant\nn: {n}") for n in ("7", "1234")]
    assert [it.diagnostics for it in proofs] == [(), ()]
    assert "v1234 final" in pdf_text(face_pdf(proofs[1]))
    assert Looks().of(front(proofs[0])) == Looks().of(front(proofs[1]))


@pytest.mark.parametrize(
    "image",
    [
        '<image width="99" height="99" href="art/{{ type | first }}.svg"/>',
        '<image width="99" height="99" href="art/{{ type[0] }}.svg"/>',
        '<image width="99" height="99" href="{{ "art/{:.1}.svg".format(type) }}"/>',
        "<style>.x{{ type }} {display:none}</style>"
        '<image class="xZauber" width="99" height="99" href="art/S.svg"/>',
        '<image width="99" height="99" data-note="a > b" href="art/{{ type | list | first }}.svg"/>',
        '{% set file = type | first %}<image width="99" height="99" href="art/{{ file }}.svg"/>',
        '{% set file %}art/{{ type | first }}.svg{% endset %}<image width="99" height="99" href="{{ file }}"/>',
        '{% macro of(it) %}art/{{ it | first }}{% endmacro %}<image width="99" height="99" href="{{ of(type) }}.svg"/>',
    ],
)
def test_a_translation_reaches_the_text_and_never_an_attribute(tmp_path, image):
    files = {
        "deck.yaml": "template: t.svg\nback: none\nlanguages: [de]\ncards: [{type: Spell, type_de: Zauber}]",
        "t.svg": template(image + '<text x="20" y="150">{{ type }}</text>'),
        "art/S.svg": template('<rect width="50" height="50"/>'),
    }
    proof = proof_of(cardgen.load(write(tmp_path, files), lang="de"))
    assert [slot.source for slot in front(proof).slots] == ["art/S.svg", "Zauber"]


def test_each_drawn_box_knows_its_element(tmp_path):
    body = """<column x="10" y="20" width="100" height="90">
      {% for word in ["a", "b"] %}
      <text height="30">{{ word }}</text>
      {% endfor %}
    </column>
    <text x="20" y="200">{{ title }}</text>"""
    face = front(one_card(tmp_path, body))
    boxes = [(it.element.place.line, it.element.number, it.matrix.box(it.box)) for it in face.boxes]
    assert boxes == [(2, 1, (10, 20, 100, 90)), (4, 2, (10, 20, 100, 30)), (4, 2, (10, 50, 100, 30))]
    assert [(slot.element.place.line, slot.element.number) for slot in face.slots] == [(4, 2), (4, 2), (7, 3)]


def test_the_sign_of_a_hole_is_no_hole_in_a_picture(tmp_path):
    art = template('<text x="20" y="50">&#xFDD0;5</text>')
    proof = one_card(tmp_path, '<image width="99" height="99" href="a.svg"/>', files={"a.svg": art})
    assert [slot.source for slot in front(proof).slots] == ["a.svg"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            '<text y="50" x="20">{% filter upper %}{{ title }} <tspan>x</tspan>{% endfilter %}</text>',
            "A & <B> X",
        ),
        ('{% include ["no.svg", "part.svg"] %}{% include "no.svg" ignore missing %}', "part"),
    ],
)
def test_jinja_works_as_it_does_elsewhere(tmp_path, body, words):
    proof = one_card(tmp_path, body, "title: a & <b>", files={"part.svg": '<text x="20" y="50">part</text>'})
    assert [slot.source for slot in front(proof).slots] == [words]


def test_a_computed_tag_has_its_line(tmp_path):
    proof = one_card(tmp_path, '\n<{{ title }} width="9" height="9" fill="nope"/>', "title: rect")
    assert [(it.code, it.place.line) for it in proof.diagnostics] == [("bad-color", 3)]


def test_words_in_cdata_are_offered_for_translation(tmp_path):
    body = '<text x="20" y="50"><![CDATA[Raw <word> here]]></text><text x="20" y="90"><![CDATA[a <b> {{ n }}]]></text>'
    phrases, _ = printed_phrases(one_card(tmp_path, body, "n: 1").deck, "de")
    assert [it.text for it in phrases if it.context == TEMPLATE] == ["Raw <word> here"]


def test_a_frame_keeps_the_outlines_that_printed_decks_have(tmp_path):
    body = '<filter id="f"><feOffset/></filter><text x="20" y="50" filter="url(#f)">{{ title }}</text>'
    assert f'd="{L_AS_RELEASED}"' in front(one_card(tmp_path, body, "title: L")).frame


def test_an_exported_picture_under_a_filter_keeps_its_proportions(tmp_path):
    body = '<filter id="f"><feOffset/></filter><image width="50" height="99" href="{coin}" fit="cover" filter="url(#f)"/>'
    [data] = re.findall('base64,([^"]*)', flattened(front(one_card(tmp_path, body))))
    assert etree.fromstring(base64.b64decode(data)).get("preserveAspectRatio") == "xMidYMid slice"


def test_an_empty_file_is_no_picture_of_another_shape(tmp_path):
    files = {f"{name}.png": solid("red", (750, 1050)) for name in "abc"} | {"d.png": b""}
    assert [it.code for it in proof_of(write(tmp_path, files)).diagnostics if it.severity == "error"] == [
        "bad-picture"
    ]
