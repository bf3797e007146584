"""Adding, copying and removing parts, and repeating them."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardgen.editing.design import placing, values
from cardgen.editing.design.markup import LAYOUTS, Tag
from cardgen.editing.design.template_text import WORDS, TemplateText
from cardgen.editing.design.values import Value
from cardgen.editing.text_file import Splice
from cardgen.model.geometry import Box, Point
from cardgen.storage.names import numbered


class NewPart(NamedTuple):
    """Its size is in points. `FIELD` stands for a field's name, and `INK` for the colour of words."""

    width: float
    height: float
    markup: str


def _shape(outline: str, width: float = 32, height: float = 32) -> NewPart:
    drawing = f'viewBox="0 0 100 100" preserveAspectRatio="none" fill="#e0a030"><path d="{outline}"/>'
    return NewPart(width, height, f"<svg {drawing}</svg>")


_CENTRED = 'text-align="center" vertical-align="middle"'
_HEADING = f'font-family="title" font-weight="bold" {_CENTRED}'
_DISC = 'padding="3" background="#22304a" radius="999"'
_BADGE = f'<text {_DISC} font-size="15" min-font-size="7" fill="#ffffff" {_HEADING}>'
NEW_PARTS = {
    "text": NewPart(110, 20, '<text font-size="11"INK>Your words</text>'),
    "badge": NewPart(28, 28, f"{_BADGE}1</text>"),
    "picture": NewPart(100, 75, '<image fit="auto"/>'),
    "icon": NewPart(20, 20, "<imageTINT/>"),
    "row": NewPart(140, 26, '<row gap="4" align="center"/>'),
    "column": NewPart(140, 90, '<column gap="4"/>'),
    "box": NewPart(80, 40, '<row background="#2f6690" radius="4"/>'),
    "circle": NewPart(36, 36, '<row background="#b5413c" radius="999"/>'),
    "line": NewPart(120, 1, '<row background="#8a8794"/>'),
    "oval": _shape("M0 50A50 50 0 0 0 100 50 50 50 0 0 0 0 50Z", 60, 36),
    "star": _shape("M50 0 62 38H100L69 61 81 100 50 76 19 100 31 61 0 38H38Z"),
    "hexagon": _shape("M25 0H75L100 50 75 100H25L0 50Z", 37),
    "diamond": _shape("M50 0 100 50 50 100 0 50Z"),
    "shield": _shape("M50 0 100 14V48C100 74 78 92 50 100 22 92 0 74 0 48V14Z", 30, 34),
    "banner": _shape("M0 0H100L94 50 100 100H0L6 50Z", 140, 24),
}
#: By the kind of a field's values.
FIELD_PARTS = {
    "title": NewPart(140, 26, f'<text font-size="16" min-font-size="8" {_HEADING}INK>{{{{ FIELD }}}}</text>'),
    "line": NewPart(120, 18, '<text font-size="10"INK>{{ FIELD }}</text>'),
    "text": NewPart(144, 64, '<text font-size="10"INK>{{ FIELD }}</text>'),
    "number": NewPart(28, 28, _BADGE + "{{ FIELD }}</text>"),
    "picture": NewPart(144, 90, '<image href="{{ FIELD }}" fit="auto"TINT/>'),
    "color": NewPart(80, 20, '<row background="{{ FIELD or \'none\' }}" radius="4"/>'),
    "switch": NewPart(20, 20, '{% if FIELD %}<image href="{bolt}"TINT/>{% endif %}'),
    "list": NewPart(
        144,
        64,
        '<column gap="3" font-size="10"INK>\n'
        "  {% for item in FIELD | each %}<text>{{ item }}</text>{% endfor %}\n"
        "</column>",
    ),
    "pairs": NewPart(
        144,
        48,
        '<column gap="2" font-size="10"INK>\n'
        "  {% for label, item in (FIELD or {}).items() %}"
        "<text>**{{ label }}** {{ item }}</text>{% endfor %}\n"
        "</column>",
    ),
}
_LENGTHS = re.compile(r'\b(font-size|gap|padding|radius)="([\d.]+)"')


class Landing(NamedTuple):
    """Where a new part goes, in the template's units: its middle, the safe zone, and the size of a point."""

    middle: Point
    room: Box
    point: float = 1.0
    is_dark: bool = False


def add(text: TemplateText, part: NewPart, field: str, spot: Landing) -> Tag:
    """On top of all else."""
    words = {
        "FIELD": values.field_name(field) if field else "",
        "INK": ' fill="#ffffff"' if spot.is_dark else "",
        "TINT": ' color="#ffffff"' if spot.is_dark else "",
    }
    markup = _LENGTHS.sub(lambda it: f'{it[1]}="{placing.number(float(it[2]) * spot.point)}"', part.markup)
    room, width, height = spot.room, part.width * spot.point, part.height * spot.point
    width, height = min(width, room.width), min(height, room.height)
    x = max(room.x, min(room.right - width, round(spot.middle[0] - width / 2)))
    y = max(room.y, min(room.bottom - height, round(spot.middle[1] - height / 2)))
    box = "".join(f' {name}="{it}"' for name, it in placing.bounds(Box(x, y, width, height)).items())
    markup = re.sub(r"<[a-z]+", lambda it: it[0] + box, markup, count=1)
    tag = text.put(re.sub("FIELD|INK|TINT", lambda it: words[it[0]], markup), text.require_root())
    return text.set(tag, aim_for(text, tag))


def keep_hidden_when_empty(text: TemplateText, tag: Tag, was: Value) -> Tag:
    """`{{ points }}` hides on a card without points. It must still do so with " VP" typed after it."""
    now = text.value(tag, WORDS)
    lone = re.fullmatch(r"\{\{ (\w+) \}\}", was) if isinstance(was, str) else None
    if not lone or lone[1] in values.LOOP_NAMES or text.rule(tag, "if") or not text.markup.is_whole(tag):
        return tag
    has_grown = isinstance(now, str) and lone[0] in now and now.count("{{") == 1 and now.strip() != was
    return text.set_rule(tag, "if", {"how": "has", "field": lone[1]}) if has_grown else tag


def aim_for(text: TemplateText, tag: Tag) -> dict[str, Value]:
    """The picture of the field `art` is the one that a card's form lets one drag and zoom."""
    aims: dict[str, Value] = {
        it: {"field": f"art_{it}", "otherwise": "", "tone": ""} for it in ("focus", "zoom")
    }
    if text.raw(tag, "href") == "{{ art }}":
        return {name: value for name, value in aims.items() if name not in tag.properties}
    return {name: None for name in aims if text.raw(tag, name) == f"{{{{ art_{name} }}}}"}


def duplicate(text: TemplateText, tag: Tag) -> Tag:
    """The copy comes after it, and has only the ids that it refers to itself."""
    text.require_whole(tag)
    if not tag.parent:
        raise text.refusal(tag.line, "where this part lies")
    (start, end), indent = text.markup.outer(tag), text.markup.indent(tag.start)
    block = original = text.markup[start, end]
    for inner in (it for it in text.markup.tags[::-1] if "id" in it.properties and tag in it.lineage()):
        name, own = text.raw(inner, "id"), inner.properties["id"]
        if f"#{name}" not in original and "{" not in name:
            block = block[: own.whole.start - start] + block[own.whole.end - start :]
    text.splice([Splice(end, end, f"\n{indent}{block}")], 0)
    return next(it for it in text.markup.tags if it.start >= end)


def remove(text: TemplateText, tag: Tag) -> Tag:
    """Gives what held it. No text goes on flowing round it."""
    ids = {f"#{text.raw(it, 'id')}" for it in text.markup.tags if tag in it.lineage()}
    holder = text.splice([text.cutting(tag)], tag.parent.start if tag.parent else 0)
    at = text.markup.tags.index(holder)
    for number, other in enumerate(text.markup.tags):
        if ids.intersection(avoided := text.raw(other, "avoid").split()):
            text.set(text.markup.tags[number], {"avoid": " ".join(it for it in avoided if it not in ids)})
    return text.markup.tags[at]


def repeat(text: TemplateText, tag: Tag, rule: dict[str, str] | None) -> Tag:
    """What is repeated needs a row or a column to stand in. A new one takes the part's place."""
    text.require_whole(tag)
    around = tag.parent.name if tag.parent else ""
    if rule and not text.rule(tag, "for"):
        if rule["how"] == "times" and around != "row":
            tag = placing.enclose(text, tag, "row", 'gap="1" align="center"')
        elif around not in LAYOUTS:
            tag = placing.enclose(text, tag, "column", 'gap="3"')
    shows_items = bool(rule and rule["how"] != "times")
    old = text.rule(tag, "for") or {}
    tag = text.set_rule(tag, "for", rule)
    inside = [at for at, it in enumerate(text.markup.tags) if tag in it.lineage()]
    if not shows_items and old.get("how") in ("each", "pairs"):
        for at in inside:
            _show_whole_list(text, text.markup.tags[at], old["field"])
    tag = text.markup.tags[inside[0]]
    if old and not rule:
        return placing.release(text, tag)
    if shows_items and rule and not re.search(r"\bitem\b", text.markup[tag.start, tag.end]):
        if tag.name == "text" and isinstance(text.value(tag, WORDS), str):
            label = "**{{ label }}** " if rule["how"] == "pairs" else ""
            return text.set(tag, {WORDS: label + "{{ item }}"})
        if tag.name == "image":
            return text.set(tag, {"href": {"field": "item"}})
    return tag


def _show_whole_list(text: TemplateText, tag: Tag, field: str) -> None:
    """Outside its loop, `item` means nothing."""
    if isinstance(words := text.value(tag, WORDS), str) and "{{" in words and not tag.children:
        words = words.replace("**{{ label }}** ", "").replace("{{ item }}", f"{{{{ {field} }}}}")
        text.set(tag, {WORDS: words})
    elif text.raw(tag, "href") == "{{ item }}":
        text.set(tag, {"href": "{star}"})


def flow_round(text: TemplateText, tag: Tag, other: Tag | None) -> Tag:
    """Make a text avoid another part, which needs an id for that."""
    at, name = text.markup.tags.index(tag), other and text.plain(other, "id")
    if other and not name:
        name = next(it for it in numbered("badge") if not text.with_id(it))
        text.set(other, {"id": name})
    return text.set(text.markup.tags[at], {"avoid": f"#{name}" if name else None})
