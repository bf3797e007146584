"""Anki's "Notes in Plain Text", whose first lines say how to read the rest."""

from __future__ import annotations

import re
from pathlib import Path

from cardgen.loader.tables.delimited import split_rows
from cardgen.loader.tables.grid import Cell, Worksheet, keyed_sheet

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column"
_SETTING = re.compile(rf"#({_KEYS}):(.*)\n?", re.IGNORECASE)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_CLOZE = re.compile(r"\{\{c\d+::((?:(?!::|\}\}|\{\{).)*+)(?:::((?:(?!\}\}|\{\{).)*+))?\}\}", re.DOTALL)
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")


def is_anki_export(text: str) -> bool:
    return _SETTING.match(text) is not None


def anki_sheet(text: str, file: Path) -> Worksheet:
    """A note's first two fields are `question` and `answer`. Its id, type, deck and tags are dropped."""
    settings, start = {}, 0
    while found := _SETTING.match(text, start):
        settings[found[1].lower()], start = found[2].strip(" "), found.end()
    named = settings.get("separator", "tab")
    separator = _SEPARATORS.get(named.strip().lower(), named[:1] or "\t")
    own_columns = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    labels = settings.get("columns", "").split(separator)
    rows = list(split_rows("\n" * text.count("\n", 0, start) + text[start:], separator, file))
    width = max((row.width for row in rows), default=0)
    fields = [index for index in range(width) if str(index + 1) not in own_columns]
    others = (labels[at].strip() if at < len(labels) else f"extra {n}" for n, at in enumerate(fields[2:], 1))
    names = dict(zip(fields, ("question", "answer", *others), strict=False))
    notes = [_note({names[at]: cell for at, cell in row.cells.items() if at in names}) for row in rows]
    sheet = keyed_sheet("", [note for note in notes if note], file, names.values())
    sheet.markup = "html" if settings.get("html", "true").strip() == "true" else "none"
    return sheet


def _note(fields: dict[str, Cell]) -> dict[str, Cell]:
    """Paper has no sound. A cloze has its gaps on the front, and the whole text on the back."""
    silent = ((name, _SOUND.sub("", cell.text).strip(), cell) for name, cell in fields.items())
    note = {name: cell._replace(text=text) for name, text, cell in silent if text}
    if (question := note.get("question")) and _CLOZE.search(question.text):
        extra = f"\n{note['answer'].text}" if "answer" in note else ""
        note["answer"] = question._replace(text=_CLOZE.sub(r"\1", question.text) + extra)
        note["question"] = question._replace(text=_CLOZE.sub(lambda gap: f"[{gap[2] or '…'}]", question.text))
    return note
