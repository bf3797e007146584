"""Fields that a template tests, and fields that no card has."""

import pytest

import cardgen


def told(folder, body, value="No"):
    """What `check` says of a card whose template holds `body`."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 252"><text x="20" y="40">{body}</text></svg>'
    (folder / "t.svg").write_text(svg, encoding="utf-8")
    (folder / "part.svg").write_text("{{ flying }}", encoding="utf-8")
    (folder / "deck.yaml").write_text(f"template: t.svg\ncards: [{{title: A, flying: {value}}}]", "utf-8")
    return [item.message for item in cardgen.check(folder).diagnostics if item.severity == "error"]


@pytest.mark.parametrize(
    ("body", "value", "warned"),
    [
        ("{% if flying %}W{% endif %}", "Yes", False),
        ("{% if flying %}W{% endif %}", "false", False),
        ("{% if flying %}W{% endif %}", "No", True),
        ("{% if title and flying | default(false) %}W{% endif %}", "n", True),
        ("{% macro m(on) %}{% if on %}W{% endif %}{% endmacro %}{{ m(flying) }}", "no", True),
        ("{% if flying == 'Yes' %}W{% endif %}", "No", False),
        ("{% if flying %}{{ flying }}{% endif %}", "No", False),
        ("{% if flying %}{% include 'part.svg' %}{% endif %}", "No", False),
    ],
)
def test_a_no_that_is_only_tested_is_warned_of(tmp_path, body, value, warned):
    assert told(tmp_path, body, value) == []
    found = [item.place.line for item in cardgen.check(tmp_path).diagnostics if item.code == "no-is-true"]
    assert found == [2] * warned


def test_one_run_names_every_unknown_field(tmp_path):
    found = told(tmp_path, "{% if a %}{{ b + 1 }}{% else %}{{ c }}{% endif %}{{ d | default('') }}{{ e }}")
    assert sorted(found) == [f"no card has a field `{name}`" for name in "abce"]
    assert "| default" in cardgen.check(tmp_path).diagnostics[0].hint
