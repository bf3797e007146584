"""The files that a deck takes its cards from, and changing how each is read. The deck need not load."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardgen.diagnostics import DeckError
from cardgen.editing import conflict, settings
from cardgen.editing.editor import Editor
from cardgen.loader.card_source import ANSWERS, CardSource, Form, read_source
from cardgen.loader.deck import top_of
from cardgen.loader.entry import Keys
from cardgen.loader.locating import folder_of
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.files import TableFiles
from cardgen.model.values import Node, as_text
from cardgen.storage.deck_folder import Folder


class DeckInput(NamedTuple):
    """One `cards:` that names a file or a folder. `keys` stand beside it, in a `kind` or at the `top`."""

    kind: str
    keys: Keys
    top: Keys
    source: CardSource
    folder: Folder
    tables: TableFiles

    @property
    def path(self) -> list[str]:
        """The keys that lead to its `keys`."""
        return ["kinds", self.kind] if self.kind else []


def inputs_of(editor: Editor, report: LoadReport | None = None) -> list[DeckInput]:
    """Without a deck file they are inferred, and the `report` gets its questions. Raises DeckError."""
    report = report or LoadReport()
    folder, tables = folder_of(editor.source, editor.options), TableFiles(report)
    top = top_of(editor.source, editor.options, tables, report)
    found = []
    kinds = {name: keys_in(it) for name, it in keys_in(top.get("kinds")).items()}
    for kind, keys in {"": top, **kinds}.items():
        if "cards" in keys and not isinstance(keys["cards"].value, tuple):
            with suppress(DeckError):  # The deck's own reading tells of it.
                source = read_source(keys["cards"], folder, (), LoadReport())
                found.append(DeckInput(kind, keys, top, source, folder, tables))
    return found


def keys_in(node: Node | None) -> Keys:
    return node.value if node and isinstance(node.value, dict) else {}


def to_change(editor: Editor, form: Form, kind: str | None = None) -> list[DeckInput]:
    """Those of one form, or the one of a kind. An input without a deck file gets one."""
    editor.make_deck_file()
    found = [it for it in inputs_of(editor) if it.source.form == form and kind in (None, it.kind)]
    if not found:
        raise conflict(None, "this file")
    return found


def set_keys(editor: Editor, path: list[str], values: Mapping[str, object]) -> None:
    """A value of None takes its key out."""
    for key, value in values.items():
        with editor.splicing(editor.source) as text:
            settings.splice_in(text, [*path, key], value)


def set_reading(editor: Editor, given: DeckInput, values: Mapping[str, object]) -> None:
    """Set some of the keys that stand beside `file:`."""
    if values and not keys_in(given.keys["cards"]):
        set_keys(editor, given.path, {"cards": {"file": given.source.name}})
    set_keys(editor, [*given.path, "cards"], values)


def answers_given(editor: Editor, inputs: Sequence[DeckInput]) -> dict[str, str]:
    """The settings that have answered a question, and can be taken back. A second table's answer cannot."""
    given = {
        key: it.source.text(key) or ""
        for it in inputs
        for key in ANSWERS.get(it.source.form, ())
        if key in it.source.given
    }
    return {key: it for key, it in given.items() if key != "stacked"} | {
        key: as_text(it) for key, it in editor.options.settings.items()
    }


def forget_answer(editor: Editor, key: str) -> None:
    if key in editor.options.settings:
        kept = {name: it for name, it in editor.options.settings.items() if name != key}
        editor.read_with(replace(editor.options, settings=kept))
        return
    for given in inputs_of(editor):
        if key in ANSWERS.get(given.source.form, ()) and key in given.source.given:
            set_reading(editor, given, {key: None})
