"""What the Design view asks to have done to a template, from its JSON."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import get_args

from cardgen.diagnostics import Place, refusal
from cardgen.editing import conflict, settings
from cardgen.editing.design import parts, placing, starters
from cardgen.editing.design.markup import Tag
from cardgen.editing.design.template_text import WORDS, TemplateText
from cardgen.editing.editor import Editor
from cardgen.editing.values import Scope
from cardgen.model.geometry import Box
from cardgen.storage.output import Rewrite
from cardgen.text.font_files import read_font_file
from cardgen.web.editor.design import side_of, template_of
from cardgen.web.http import Json


def start(editor: Editor, asked: Json) -> str:
    if asked["scope"] not in get_args(Scope):
        raise ValueError(asked["scope"])
    side, frame = side_of(asked["side"]), str(asked.get("frame", ""))
    path = starters.start(editor, asked["cards"], side, asked["scope"], asked["starter"], frame)
    return f"starting {path.name}"


def change(editor: Editor, asked: Json) -> str:
    """The answer has the `part` that is then to be selected.

    Typing starts again from the file as it was, in which the part had the key that it `began` with.
    """
    deck = editor.deck()
    text = template_of(editor, editor.card(asked["card"]).flat, side_of(asked["side"]))
    if not text or text.path.name != asked["file"]:
        raise conflict(None, "this card's template")
    before, (label, make) = text.data, _CHANGES[asked["change"]]
    key = asked.get("began" if asked["resumes"] else "part")
    tag = text.tidy(
        make(editor, text, text.find(key) if key else text.require_root(), asked), deck.field_names
    )
    editor.write({text.path: Rewrite(before, text.data)})
    asked["answer"].update(part=text.markup.keys[tag], began=key)
    return f"{label} {text.path.name}"


def _numbers(given: list[float]) -> list[float]:
    if not all(math.isfinite(it) and abs(it) < 1e7 for it in given):
        raise ValueError(given)
    return given


def _box(given: list[float]) -> Box:
    x, y, width, height = _numbers(given)
    return Box(x, y, max(0, width), max(0, height))


def _set(_: Editor, text: TemplateText, tag: Tag, asked: Json) -> Tag:
    for name, was in {} if asked["resumes"] else asked.get("was", {}).items():
        if text.value(tag, name) not in (was, asked["values"][name]):
            raise conflict(Place(text.path, tag.line), f"this part's `{name}`")
    words = text.value(tag, WORDS) if WORDS in asked["values"] else None
    tag = text.set(tag, asked["values"])
    tag = parts.keep_hidden_when_empty(text, tag, words) if words else tag
    return text.set(tag, parts.aim_for(text, tag)) if "href" in asked["values"] else tag


def _place(_: Editor, text: TemplateText, tag: Tag, asked: Json) -> Tag:
    [turn] = _numbers([asked.get("turn", 0)])
    return placing.place(text, tag, _box(asked["was"]), _box(asked["box"]), turn)


def _move(_: Editor, text: TemplateText, tag: Tag, asked: Json) -> Tag:
    before = text.find(asked["before"]) if asked.get("before") else None
    return placing.move(text, tag, text.find(asked["into"]), before, asked.get("box") and _box(asked["box"]))


def _add(_: Editor, text: TemplateText, root: Tag, asked: Json) -> Tag:
    """A new part comes last, so the others keep their numbers while it is added."""
    field, (x, y, point) = asked.get("field", ""), _numbers([*asked["at"], asked["point"]])
    part = (parts.FIELD_PARTS if field else parts.NEW_PARTS)[asked["what"]]
    into, before = (
        text.markup.tags.index(text.find(it)) if (it := asked.get(key)) else None
        for key in ("into", "before")
    )
    tag = parts.add(
        text, part, field, parts.Landing((x, y), _box(asked["room"]), point, bool(asked.get("isDark")))
    )
    if into is not None:
        tag = placing.move(
            text, tag, text.markup.tags[into], None if before is None else text.markup.tags[before]
        )
    return text.set(tag, asked.get("values", {}))


def _duplicate(_: Editor, text: TemplateText, tag: Tag, asked: Json) -> Tag:
    copy = parts.duplicate(text, tag)
    return placing.place(text, copy, _box(asked["was"]), _box(asked["box"])) if "box" in asked else copy


def _font(editor: Editor, text: TemplateText, tag: Tag, asked: Json) -> Tag:
    """The files are in the deck's folder by now. The first one names the family."""
    deck = editor.deck()
    fonts = [read_font_file(deck.folder.find(it, None), None)[0] for it in asked["fonts"]]
    if not fonts[0].families:
        raise refusal("bad-font", None, "this font has no name", "Use another.")
    listed = [ref.text for refs in deck.fonts.values() for ref in refs]
    if new := [it for it in asked["fonts"] if it not in listed]:
        settings.set_setting(
            editor, ["fonts", "more"], [*(ref.text for ref in deck.fonts.get("more", ())), *new]
        )
    return text.set(tag, {"font-family": fonts[0].families[0]})


_CHANGES: dict[str, tuple[str, Callable[[Editor, TemplateText, Tag, Json], Tag]]] = {
    "set": ("the change to a part of", _set),
    "place": ("placing a part of", _place),
    "move": ("moving a part of", _move),
    "add": ("adding a part to", _add),
    "duplicate": ("duplicating a part of", _duplicate),
    "font": ("the change to a font of", _font),
    "remove": ("deleting a part of", lambda _, text, tag, asked: parts.remove(text, tag)),
    "if": (
        "the change to a condition in",
        lambda _, text, tag, asked: text.set_rule(tag, "if", asked["rule"]),
    ),
    "for": ("repeating a part of", lambda _, text, tag, asked: parts.repeat(text, tag, asked["rule"])),
    "avoid": (
        "the change to a text of",
        lambda _, text, tag, asked: parts.flow_round(
            text, tag, text.find(it) if (it := asked["other"]) else None
        ),
    ),
}
