"""Remembering what was drawn, and which files it came from, so that an edit costs only what it changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Set
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")
#: Stands for any file that was looked for in vain. It always counts as changed, since it may have come.
NOT_FOUND = Path("?")


class Files:
    """`used` has the files that the work in hand has read, or would have but for a Memo."""

    def __init__(self) -> None:
        self.used: set[Path] = set()
        self._stamps: dict[Path, object] = {}

    def watch(self, path: Path) -> None:
        """Call it before reading, so that a save in between is not missed."""
        self.used.add(path)
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)

    def take_changed(self) -> set[Path]:
        changed = {path for path, stamp in self._stamps.items() if _stamp(path) != stamp}
        for path in changed:
            del self._stamps[path]
        return changed | ({NOT_FOUND} & self.used)


class Memo(Generic[T]):
    def __init__(self, files: Files, keep: Callable[[T], bool] = lambda _: True) -> None:
        self._files, self._keep = files, keep
        self._known: dict[Hashable, tuple[T, set[Path]]] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        files = self._files
        if known := self._known.get(key):
            files.used |= known[1]
            return known[0]
        outer, files.used = files.used, set()
        try:
            made = make()
        finally:
            used, files.used = files.used, outer
            outer |= used
        if self._keep(made):
            self._known[key] = (made, used)
        return made

    def forget(self, changed: Set[Path]) -> None:
        self._known = {key: known for key, known in self._known.items() if changed.isdisjoint(known[1])}


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
