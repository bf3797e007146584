"""Which file a template's name leads to: the deck's own, a built-in one, or one of the first release."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from jinja2 import nodes

from cardgen import bundled
from cardgen.diagnostics import DeckError
from cardgen.render.templates.first_release import file_names, use_first_files
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import Folder


class TemplateFiles:
    def __init__(self, folder: Folder, cache: Cache, built_ins: Path) -> None:
        self._folder, self._cache = folder, cache
        self._homes = (built_ins, bundled.FIRST_TEMPLATES)
        self._built_in = {name: home / name for home in self._homes[::-1] for name in file_names(home)}
        self._first = {str(file): file for file in bundled.FIRST_TEMPLATES.glob("*.svg")}

    def is_built_in(self, path: Path) -> bool:
        return path.parent in self._homes

    def find(self, name: str) -> Path:
        """What an `include`, an `import` or an `extends` names. Raises DeckError."""
        if name in self._first:
            return self._first[name]
        if name in self._built_in and not self._is_own(name):
            return self._built_in[name]
        return self._cache.read(self._folder.find, name, None, "template", behind_all=True)

    def choose_release(self, tree: nodes.Template, path: Path, data: bytes) -> None:
        """A built-in template, or an exact copy of one, draws on the files that came with it."""
        if path.parent == bundled.FIRST_TEMPLATES or data not in self._todays:
            use_first_files(tree, path, self._is_own)

    @cached_property
    def _todays(self) -> set[bytes]:
        return {file.read_bytes() for file in bundled.TEMPLATES.glob("*.svg")}

    def _is_own(self, name: str) -> bool:
        return self._cache.read(_is_in, self._folder, name, behind_all=True)


def _is_in(folder: Folder, name: str) -> bool:
    try:
        return bool(folder.find(name, None))
    except DeckError:
        return False
