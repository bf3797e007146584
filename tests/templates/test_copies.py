"""Built-in templates have no privileges."""

from pathlib import Path

import pytest

from cardgen import bundled
from cardgen.render.looks import Looks
from tests.support import one_card, run, template, write
from tests.templates.proofs import face, printed, problems, proof_of

NEEDS = {
    "hex-tile": {"card": {"shape": "hexagon"}},
    "playing-card": {"rank": "Q", "suit": "hearts", "card": "poker"},
    "back-answer": {"answer": "Yes"},
    "bingo": {"cells": [1, 2, 3, 4]},
    "spot": {"symbols": ["a", "b", "{sun}"]},
}
CARDS = [{"title": "Owl", "text": "Hunt.", "flavor": "Hoo", "zoom": 2}, {"half": 1}]


def outcome(proof):
    said = [(item.code, item.message.replace(".svg", ""), item.cards) for item in proof.diagnostics]
    return said, {key: printed(drawing) for key, drawing in proof.faces.items()}


@pytest.mark.parametrize("name", bundled.template_names())
def test_a_copy_does_what_the_original_does(tmp_path, name):
    cards = [card | NEEDS.get(name, {}) for card in CARDS]
    original = proof_of(tmp_path, cards, template=name)
    assert "unknown-field" not in str(problems(original))
    assert run("copy-template", name, tmp_path).stdout.endswith(f": {name}.svg\n")
    copy = proof_of(tmp_path, cards, template=f"{name}.svg")
    said, words = outcome(original)
    assert outcome(copy) == (said, words)
    assert Looks().of(face(copy)) == Looks().of(face(original))


def test_copying_brings_the_parts_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"_name.svg": "mine"}))
    assert run("copy-template", "back").stdout.endswith("back: back.svg\n")
    assert {file.name for file in Path().iterdir()} == {"back.svg", "_back.svg", "_name.svg"}
    write(tmp_path, {"back.svg": "mine"})
    for wrong in (["back"], ["standart"], ["token", "flight-paths"]):
        assert run("copy-template", *wrong).exit_code == 2
    assert Path("back.svg").read_text() == Path("_name.svg").read_text() == "mine"


@pytest.mark.parametrize(
    "line",
    [
        "{# Fields: a, b #}",
        "{#Fields:a,b-#}",
        "{# Hi #}\n{#- Fields: a,\n  b\n#}",
        "<!-- {# Fields: a b #} -->",
    ],
)
def test_declared_fields_are_optional_in_any_file(tmp_path, line):
    body = line + '<text x="30" y="50">{{ title }}{{ a }}{{ b }}</text>'
    assert one_card(tmp_path, body).diagnostics == ()
    assert one_card(tmp_path, '{% include "p.svg" %}', files={"p.svg": body}).diagnostics == ()


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("{% set size = 1 %}{{ size }}", False),
        ("{% macro m(size) %}{{ size }}{% endmacro %}{{ m(1) }}", False),
        ("{% for size in [1] %}{{ size }}{% endfor %}", False),
        ('{% with size = 1 %}{% include "p.svg" %}{% endwith %}', False),
        ("{% if title %}{% set size = 1 %}{% else %}{% set size = 2 %}{% endif %}{{ size }}", False),
        ("{% set size = size + 1 %}{{ size }}", True),
        ("{% if not title %}{% set size = 1 %}{% endif %}{{ size }}", True),
        ('{% macro m(size) %}{% endmacro %}{% include "p.svg" %}', True),
    ],
)
def test_a_templates_own_variable_is_no_field(tmp_path, code, shown):
    body = f'<text x="30" y="50">{{{{ title }}}} {code}</text>'
    proof = one_card(tmp_path, body, "title: A\nsize: 3", files={"p.svg": "{{ size }}"})
    assert ("size" in proof.renderer.fields_shown(proof.deck.cards[0])) == shown


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('{% extends "standard.svg" %}\n{% block body %}Mine{% endblock %}', "has no block `body`"),
        (template('{% include "_label.svg" %}'), "`_label.svg`"),
    ],
)
def test_naming_a_part_that_is_gone_gets_a_hint(tmp_path, code, message):
    write(tmp_path, {"mine.svg": code})
    [told] = proof_of(tmp_path, [{"title": "Owl"}], template="mine.svg").diagnostics
    assert (told.severity, told.place.file.name, told.place.line) == ("error", "mine.svg", 2)
    assert message in told.message
    assert "cardgen copy-template standard" in told.hint


def test_a_child_of_standard_keeps_its_stats(tmp_path):
    write(tmp_path, {"mine.svg": '{% extends "standard.svg" %}{% set title = "Mine" %}'})
    proof = proof_of(tmp_path, [{"title": "Owl", "stats": {"Wings": 2}}], template="mine.svg")
    assert printed(face(proof)) == "mine2wings"
