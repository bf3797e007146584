"""What was understood of a table that has no deck file, and changing a column's role."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardgen.editing import conflict
from cardgen.editing.editor import Editor
from cardgen.loader.card_source import form_of
from cardgen.loader.infer import infer
from cardgen.loader.infer.settings import ColumnUse
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.files import TableFiles
from cardgen.options.values import read_column_roles


def columns_of(editor: Editor) -> list[dict[str, Any]]:
    return [column._asdict() for column in _columns(editor)]


def set_roles(editor: Editor, roles: Sequence[tuple[str, str]]) -> None:
    """They hold as `--column` does, and print in this order. Raises DeckError."""
    known = {column.name for column in _columns(editor)}
    if not known.issuperset(dict(roles)):
        raise conflict(None, "this column")
    given = read_column_roles(dict(roles), None)
    taken = {role for _, role in given} - {"text", "stat", "back", "off"}
    kept = (it for it in editor.options.columns if it[0] not in dict(given) and it[1] not in taken)
    editor.read_with(replace(editor.options, columns=(*kept, *given)))


def _columns(editor: Editor) -> list[ColumnUse]:
    if form_of(editor.source) != "table":
        return []
    report = LoadReport()
    return infer(editor.source, editor.options, TableFiles(report), report).columns
