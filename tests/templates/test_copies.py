"""Built-in templates have no privileges, and templates that were written against the release's keep working."""

import re
from pathlib import Path

import pytest

from cardgen import bundled
from tests.support import one_card, run, template, write
from tests.templates.proofs import face, printed, problems, proof_of

FIRST = {file.name: file.read_text(encoding="utf-8") for file in bundled.FIRST_TEMPLATES.glob("*.svg")}
NEEDS = {
    "hex-tile": {"card": {"shape": "hexagon"}},
    "playing-card": {"rank": "Q", "suit": "hearts", "card": "poker"},
    "back-answer": {"answer": "Yes"},
}
CARDS = [{"title": "Owl", "text": "Hunt.", "flavor": "Hoo", "zoom": 2}, {"half": 1}]


def faults(proof):
    """A back, used as a front, shows no field."""
    return [str(it) for it in proof.diagnostics if it.severity == "error" and it.code != "blank-face"]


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
    assert face(copy).record_digest == face(original).record_digest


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


@pytest.mark.parametrize("name", bundled.template_names(bundled.FIRST_TEMPLATES))
def test_a_template_of_the_release_finds_its_parts(tmp_path, name):
    """Between them, these cards reach every part that the release had."""
    full = {
        "title": "Owl",
        "text": "Hunt.",
        "flavor": "Hoo",
        "type": "Bird",
        "art": "{sword}",
        "color": "red",
    }
    shapes = [{}, {"art": ""}, {"card": {"shape": "circle"}}]
    cards = [full | shape | NEEDS.get(name, {}) for shape in shapes]
    write(tmp_path, {"mine.svg": FIRST[f"{name}.svg"] + "{# mine #}"})
    proof = proof_of(tmp_path, cards, template="mine.svg")
    assert faults(proof) == []


@pytest.mark.parametrize("part", sorted(name for name in FIRST if name.startswith("_")))
def test_each_part_of_the_release_can_be_named(tmp_path, part):
    numbers = "half=60, foot=200, split=90, room=60, left=-60, zoom=1, letters=5, top=0, ground='#36a'"
    others = "window=(0, 0, 50, 50), deep='#000', tint='#36a', paper='#fff', badge='#000', on_badge='#fff'"
    others += ", ground='#36a'"
    macros = ", ".join(re.findall(r"macro (\w+)", FIRST[part]))
    use = f'{{% from "{part}" import {macros} with context %}}' if macros else f'{{% include "{part}" %}}'
    use = "".join([use, *(f"{{{{ {name}.name }}}}" for name in macros.split(", ") if name)])
    body = f"{{% with {numbers}, {others} %}}<g transform='translate(90 20)'>{use}</g>{{% endwith %}}"
    write(
        tmp_path,
        {"mine.svg": template(f"<clipPath id='panel'><rect width='9' height='9'/></clipPath>{body}")},
    )
    proof = proof_of(tmp_path, [{"title": "A", "text": "B", "art": "{sword}"}], template="mine.svg")
    assert faults(proof) == []


@pytest.mark.parametrize(
    ("child", "words"),
    [
        ('{% block body %}<text y="{{ foot / 2 }}" x="{{ 40 - half }}">Mine</text>{% endblock %}', "mine"),
        ('{% set title = "Mine" %}', "mine"),
        ("", "owl"),
    ],
)
def test_a_child_of_standard_keeps_its_block_and_variables(tmp_path, child, words):
    write(tmp_path, {"mine.svg": '{% extends "standard.svg" %}' + child})
    assert printed(face(proof_of(tmp_path, [{"title": "Owl"}], template="mine.svg"))) == words
