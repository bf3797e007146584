"""A template's values as the page has them, and as they are written. What the user types stays text.

A value is a text, or one of these:

- `{"field": "color", "otherwise": "navy", "tone": "pale"}` comes from a field.
- `{"way": "down", "colors": [a, b]}` is a gradient.
- `{"line": 12}` is computed by Jinja2 that the page cannot show.
"""

from __future__ import annotations

import html
import re
from collections.abc import Set
from typing import Any

import jinja2
from jinja2 import nodes

from cardgen.diagnostics import brief
from cardgen.editing import cannot_edit
from cardgen.model.values import NAME
from cardgen.template.names import FileFields, without_comments

Value = str | dict[str, Any] | None
TONES = {
    "pale": "mix('white', 0.88)",
    "light": "mix('white', 0.55)",
    "dark": "mix('black', 0.35)",
    "deep": "mix('black', 0.72)",
    "readable": "ink",
}
WAYS = {"down": ' x2="0" y2="1"', "across": "", "slanted": ' y2="1"', "round": ' r="0.7"'}
#: The names that a repeated part has for what it shows.
LOOP_NAMES = ("item", "label")
_FIELD = rf"{NAME}(?:\.{NAME})?"
_HOLE = re.compile(rf"(\{{\{{ *{_FIELD} *\}}\}})")
_BOUND = re.compile(rf"\{{\{{\s*\(?({_FIELD})(?: or ['\"]([^'\"\\]*)['\"])?\)?\s*(?:\|\s*(.+?))?\s*\}}\}}")
_JINJA = re.compile(r"\{[{%#]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0\ufffe\uffff]")
_NOT_FIELDS = {"card", "deck", "loop", "self", "caller"}
_CONDITIONS = {
    "has": '{field} != ""',
    "holds": "{field}",
    "lacks": '{field} == ""',
    "holds-not": "not {field}",
    "is": "{field} == {value}",
}
_REPEATS = {
    "times": "_ in range({field} or 0)",
    "each": "item in {field} | each",
    "pairs": "label, item in ({field} or {{}}).items()",
}


def fields_in(text: str) -> Set[str]:
    """Those that a template reads. There are none while it is broken."""
    try:
        syntax = jinja2.Environment().parse(without_comments(text))
    except (jinja2.TemplateSyntaxError, RecursionError):
        return set()
    called = {it.node.name for it in syntax.find_all(nodes.Call) if isinstance(it.node, nodes.Name)}
    return FileFields(syntax, frozenset()).free - called


def field_name(name: str) -> str:
    head = name.partition(".")[0]
    is_well_formed = re.fullmatch(_FIELD, name) and name not in _NOT_FIELDS
    if is_well_formed and (fields_in(f"{{{{ {name} }}}}") or head in ("card", "deck")):
        return name
    raise cannot_edit(None, f"`{brief(name)}` cannot be a field's name", "Use letters, digits and `_`.")


def escaped(text: str) -> str:
    """Neither XML nor Jinja2 finds anything of its own in it."""
    if found := _NOT_XML.search(text):
        raise cannot_edit(None, f"this holds the control character U+{ord(found[0]):04X}", "Retype it.")
    return re.sub(r"\{(?=[{%#]|\Z)", "&#123;", html.escape(text, quote=False))


def _literal(text: str) -> str:
    """A Jinja2 string that is also safe in an XML attribute."""
    return "'" + re.sub(r"""[\\'"<>&{}\x00-\x1f]""", lambda it: f"\\u{ord(it[0]):04x}", text) + "'"


def written(value: str | dict[str, Any], quote: str = '"') -> str:
    """For an attribute between these quotes."""
    if isinstance(value, str):
        return escaped(" ".join(value.splitlines())).replace(quote, f"&#{ord(quote)};")
    code, otherwise, tone = field_name(value["field"]), value.get("otherwise"), value.get("tone")
    if otherwise:
        code = f"{code} or {_literal(otherwise)}"
    if tone:
        code = f"({code}) | {TONES[tone]}" if otherwise else f"{code} | {TONES[tone]}"
    return "{{ " + (code if quote == '"' else code.replace("'", '"')) + " }}"


def read(raw: str, line: int, fields: Set[str]) -> Value:
    if not _JINJA.search(raw):
        return html.unescape(raw)
    if (found := _BOUND.fullmatch(raw)) and found[1] in {*fields, *LOOP_NAMES}:
        for tone in ("", *TONES):
            value = {"field": found[1], "otherwise": found[2] or "", "tone": tone}
            if _squeezed(written(value)) == _squeezed(raw):
                return value
    return {"line": line}


def _squeezed(code: str) -> str:
    return "".join(code.replace('"', "'").split())


def written_words(words: str) -> str:
    """In the words of a text, `{{ title }}` is a field. All else is what it says."""
    pieces = _HOLE.split(words)
    pieces[::2] = [re.sub(r"\r\n?|\n", "&#x2028;", escaped(it)) for it in pieces[::2]]
    for hole in pieces[1::2]:
        field_name(hole.strip("{} "))
    return "".join(pieces)


def read_words(raw: str, line: int) -> Value:
    if "<" in raw or _JINJA.search(_HOLE.sub(" ", raw)):
        return {"line": line}
    return html.unescape(re.sub(r"\s*\n\s*", " ", raw.strip("\n"))).replace("\u2028", "\n")


def written_gradient(name: str, gradient: dict[str, Any]) -> str:
    first, last = map(written, gradient["colors"])
    tag = "radialGradient" if gradient["way"] == "round" else "linearGradient"
    stops = f'<stop stop-color="{first}"/><stop offset="1" stop-color="{last}"/>'
    return f'<{tag} id="{name}"{WAYS[gradient["way"]]}>{stops}</{tag}>'


def written_wrapper(word: str, rule: dict[str, str]) -> str:
    """The `{% if %}` or `{% for %}` of a rule such as `{"how": "has", "field": "cost"}`."""
    value = rule.get("value", "")
    value = value if re.fullmatch(r"-?(0|[1-9][0-9]{0,8})", value) else _literal(value)
    form = (_CONDITIONS if word == "if" else _REPEATS)[rule["how"]]
    return f"{{% {word} {form.format(field=field_name(rule['field']), value=value)} %}}"


def read_wrapper(word: str, raw: str, line: int) -> dict[str, Any]:
    for how, form in (_CONDITIONS if word == "if" else _REPEATS).items():
        pattern = re.escape(f"{{% {word} {form.format(field='FIELD', value='VALUE')} %}}")
        pattern = pattern.replace("VALUE", r"""(?P<value>-?\d+|'[^']*'|"[^"]*")""")
        if found := re.fullmatch(pattern.replace("FIELD", f"(?P<field>{_FIELD})"), raw):
            typed = found.groupdict().get("value", "")
            value = re.sub(r"\\u00(..)", lambda it: chr(int(it[1], 16)), typed[1:-1])
            return {"how": how, "field": found["field"], "value": value if typed[:1] in "'\"" else typed}
    return {"line": line}
