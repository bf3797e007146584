"""Fields that a template tests, and fields that no card has."""

import pytest

import cardgen
from cardgen.jobs.proof import ProofCache
from cardgen.loader.languages import translated
from tests.support import face_pdf, pdf_text, proof_of, template, write


def told(folder, body):
    """What `check` says of a card whose template holds `body`."""
    write(folder, {"t.svg": template(f'<text x="20" y="40">{body}</text>')})
    write(folder, {"deck.yaml": "template: t.svg\ncards: [{title: A}]"})
    return [item.message for item in cardgen.check(folder).diagnostics if item.severity == "error"]


def drawn(folder, body, values, more="", language="en"):
    """What each card shows, or the codes of the errors."""
    cards = "".join(f"  - {{title: C{at}, flying: {value}}}\n" for at, value in enumerate(values))
    files = {"t.svg": template(f'<text x="20" y="40">({body})</text>')}
    write(folder, {**files, "deck.yaml": f"template: t.svg\nback: none\n{more}\ncards:\n{cards}"})
    proof = ProofCache().proof(translated(cardgen.load(folder), language))
    errors = [item.code for item in proof.diagnostics if item.severity == "error"]
    return errors or "".join(pdf_text(face_pdf(proof, face)) for face in proof.faces.values())


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("{% if flying %}W{% endif %}{{ flying }}", "(Wx)(No)(-)"),
        ("{% if title and flying | default(false) %}W{% endif %}", "(W)()()"),
        ("{% macro m(on) %}{% if on %}W{% endif %}{% endmacro %}{{ m(flying) }}", "(W)()()"),
        ("{% set walks = not flying %}{{ 'F' if walks }}", "()(F)(F)"),
        ("{{ [flying] | select | list | length }}", "(1)(0)(0)"),
        ("{{ flying is true }} {{ flying == false }}", "(true false)(false true)(false true)"),
        ("{% if flying == 'No' %}N{% endif %}{{ flying | upper }}", "(X)(NNO)(-)"),
        ("{% if flying %}W{{ flying }}{% else %}F{{ flying }}{% endif %}", "(Wx)(FNo)(F-)"),
        ("{% if flying %}Flies: {{ flying }}{% endif %}", "(Flies: x)(Flies: No)(Flies: -)"),
        ("{{ flying or '?' }}", "(x)(No)(-)"),
    ],
)
def test_words_for_yes_and_no_are_true_and_false_and_print_as_typed(tmp_path, body, shown):
    assert drawn(tmp_path, body, ["x", "No", "'-'"]) == shown


def test_a_no_among_other_text_stops_only_where_it_is_tested(tmp_path):
    values, badge = ["N", "NE"], "{% if flying %}W{% endif %}"
    assert drawn(tmp_path, badge, values) == ["no-is-true"]
    assert drawn(tmp_path, badge, values, "ignore: [no-is-true]") == "(W)(W)"
    assert drawn(tmp_path, "{% if flying != '' %}W{% endif %}{{ flying | plain }}", values) == "(WN)(WNE)"


def test_a_part_of_a_field_is_a_switch_too(tmp_path):
    values = ["{high: Yes, name: Owl}", "{high: Nein, name: Hen}"]
    assert drawn(tmp_path, "{{ flying.name }}{{ '!' if flying.high }}", values) == "(Owl!)(Hen)"


def test_a_translated_no_is_still_false(tmp_path):
    values = ["No, flying_pl: Nie", "false, flying_pl: Nie", "Yes, flying_pl: Tak"]
    body = "{{ flying }}{{ '!' if flying }}"
    assert drawn(tmp_path, body, values, "languages: [pl]", "pl") == "(Nie)(Nie)(Tak!)"


def test_a_translated_no_still_switches_reminders_off(tmp_path):
    deck = """
        languages: [pl]
        keywords: {Haste: It acts at once.}
        cards: [{title: A, text: Haste, reminders: No, reminders_pl: Nie}]
    """
    proof = ProofCache().proof(translated(cardgen.load(write(tmp_path, {"deck.yaml": deck})), "pl"))
    assert "Haste" in (text := pdf_text(face_pdf(proof))) and "once" not in text


def test_the_built_in_badge_is_only_for_a_yes(tmp_path):
    words = ["", "No", "Nein", "-", "N", "Yes", "x", "at night"]
    rows = "".join(f"c{at},Wall,{word}\n" for at, word in enumerate(words))
    proof = proof_of(write(tmp_path, {"c.csv": f"id,title,instant\n{rows}", "deck.yaml": "cards: c.csv"}))
    frames = [proof.faces[card.id, "front"].frame for card in proof.deck.cards]
    assert [frame != frames[0] for frame in frames] == [False] * 5 + [True] * 3
    assert [card.fields.get("instant", "") for card in proof.deck.cards] == words


@pytest.mark.parametrize("name", ["standard", "full-art", "collectible", "text-only", "token", "back-answer"])
def test_built_in_templates_print_a_no_as_any_text(tmp_path, name):
    fields = "title: W, text: W, flavor: W, type: W, cost: W, power: W, value: W, answer: W, stats: {Big: W}"
    cards = ", ".join(f"{{{fields.replace('W', word)}}}" for word in ("No", "Ox"))
    proof = proof_of(write(tmp_path, {"deck.yaml": f"template: {name}\nback: none\ncards: [{cards}]"}))
    no, other = (pdf_text(face_pdf(proof, face)).lower() for face in proof.faces.values())
    assert no.count("no") == other.count("ox") > 0


def test_one_run_names_every_unknown_field(tmp_path):
    found = told(tmp_path, "{% if a %}{{ b + 1 }}{% else %}{{ c }}{% endif %}{{ d | default('') }}{{ e }}")
    assert sorted(found) == [f"no card has a field `{name}`" for name in "abce"]
    assert "| default" in cardgen.check(tmp_path).diagnostics[0].hint
