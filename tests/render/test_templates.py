import pytest

from tests.support import one_card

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
