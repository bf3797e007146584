"""The files that one edit reads and changes. Nothing is written until the edit is whole."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import yaml

from cardgen.diagnostics import Place
from cardgen.editing.refusals import cannot_edit
from cardgen.editing.table_text import TableText
from cardgen.editing.text_file import TextFile
from cardgen.editing.yaml_text import YamlText
from cardgen.model.deck import TableLayout


class OpenFiles:
    def __init__(self, contents: Mapping[Path, bytes]) -> None:
        """`contents` has the files that may be changed, as the deck was read from them."""
        self._contents = contents
        self._yaml: dict[Path, tuple[TextFile, YamlText]] = {}
        self._tables: dict[Path, TableText] = {}

    def yaml(self, path: Path) -> YamlText:
        if path not in self._yaml:
            file = self._open(path)
            try:
                self._yaml[path] = file, YamlText(file.text, file.can_hold)
            except yaml.YAMLError:
                raise cannot_edit(
                    Place(path), f"`{path.name}` has an error", "Mend it in a text editor."
                ) from None
        return self._yaml[path][1]

    def table(self, layout: TableLayout) -> TableText:
        if layout.file not in self._tables:
            self._tables[layout.file] = TableText(self._open(layout.file, layout.encoding), layout)
        return self._tables[layout.file]

    def changed(self) -> dict[Path, bytes]:
        now = {path: file.spliced(text.splices) for path, (file, text) in self._yaml.items()}
        now |= {path: table.data() for path, table in self._tables.items()}
        return {path: data for path, data in now.items() if data != self._contents[path]}

    def _open(self, path: Path, encoding: str | None = None) -> TextFile:
        if path not in self._contents:
            raise cannot_edit(Place(path), f"`{path.name}` lies outside the deck's folder")
        return TextFile(path, self._contents[path], encoding)
