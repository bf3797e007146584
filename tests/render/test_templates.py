import pytest

from tests.support import front, one_card

PARTS = {
    "a.svg": "{{ mood }}",
    "id.svg": "{% macro show(it) %}{{ it.id }}{% endmacro %}",
    "seen.svg": "{% macro show() %}{{ mood }}{% endmacro %}",
}
MORE = "  - {title: B, mood: glad, count: 2}\n  - {title: C, mood: sad, count: 3}\n  - {title: D, mood: 007}"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("{{ mood }}", ["7", "glad", "sad", "007"]),
        ("{{ card.count }}", ["1", "2", "3", "1"]),
        ("{{ card['id'][-1] }}", ["a", "b", "c", "d"]),
        ("{% import 'id.svg' as it %}{{ it.show(card)[-1] }}", ["a", "b", "c", "d"]),
        ("{% from 'seen.svg' import show with context %}{{ show() }}", ["7", "glad", "sad", "007"]),
        (
            "{% if card.count > 1 %}{% include 'a' ~ '.svg' %}{% else %}-{% endif %}",
            ["-", "glad", "sad", "-"],
        ),
        ("{% include ['a.svg'] %}", ["7", "glad", "sad", "007"]),
    ],
)
def test_cards_share_a_face_only_if_they_agree_in_all_that_it_reads(tmp_path, code, expected):
    proof = one_card(tmp_path, f'<text x="30" y="50">{code}</text>', "{title: A, mood: 7}", MORE, PARTS)
    assert [proof.faces[card.id, "front"].slots[0].source for card in proof.deck.cards] == expected


@pytest.mark.parametrize(
    ("code", "fields", "expected"),
    [
        ("{{ range }}{{ range(max) | list | length }}{{ max(1, max) }}", "{range: far, max: 2}", "far22"),
        ("{% macro min() %}own{% endmacro %}{{ min() }}", "title: A", "own"),
        ("{{ cost }}", "cost: {red: 2, blue: [1, 2]}", "red: 2, blue: 1, 2"),
        ("<!-- {% for n in range(2) %} -->a<!-- {% endfor %} -->", "title: A", "aa"),
        ('<tspan text-transform="capitalize">{{ title }}</tspan>', "title: it's a **big** day", "It's A Big Day"),
    ],
)  # fmt: skip
def test_a_template_prints(tmp_path, code, fields, expected):
    [slot] = front(one_card(tmp_path, f'<text x="30" y="50">{code}</text>', fields)).slots
    assert "".join(run.text for run in slot.parts) == expected


@pytest.mark.parametrize(
    ("code", "hint"),
    [("{{ kind }}", "`card.kind`"), ("{{ card.cost }}", "`{{ cost }}`"), ("{{ mana-cost }}", "`mana_cost`")],
)
def test_a_name_in_the_wrong_form_gets_the_right_one(tmp_path, code, hint):
    [found] = one_card(tmp_path, code, "{cost: 1, mana-cost: 2}").diagnostics
    assert hint in found.hint


def test_an_edit_that_does_not_show_keeps_the_look(tmp_path):
    bodies = [
        '<rect id="a" x="20" y="30" width="9" height="9"/>',
        '<defs/><rect y="30.0" x="20" id="b" width="9" height="9"/><g style="display:none"><path d="?"/></g>',
        '<rect x="20" y="30.5" width="9" height="9"/>',
    ]
    first, same, other = (front(one_card(tmp_path, body)).digest for body in bodies)
    assert first == same != other


def test_a_decks_colour_is_found_in_any_case(tmp_path):
    body = '<text x="30" y="50" fill="{{ color }}">{{ color | hex }}</text>'
    [slot] = front(one_card(tmp_path, body, "color: Blue", "colors: {blue: '#123456'}")).slots
    assert slot.source == slot.parts[0].color.hex == "#123456"
