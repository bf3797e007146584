"""The pictures in and below a folder, by name, for finding one that is not where a deck says."""

from __future__ import annotations

import os
import unicodedata
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cardgen.storage.deck_folder import PICTURE_SUFFIXES

#: A lone table may lie in a home folder, so the search is bounded.
_MOST_FOLDERS_DEEP = 3
_MOST_ENTRIES = 10_000
_SKIPPED_FOLDERS = ("output", "node_modules")


def pictures_by_name(root: Path) -> dict[str, list[str]]:
    """Map each picture's lower-cased stem to its paths from `root`, with `/`, the shallowest first."""
    root = root.resolve()
    index: dict[str, list[str]] = {}
    for path in _files(root):
        if path.suffix.lower() in PICTURE_SUFFIXES:
            index.setdefault(name_key(path.name), []).append(path.relative_to(root).as_posix())
    return index


def name_key(name: str) -> str:
    """The key under which `pictures_by_name` lists a picture: `Art\\Moth.PNG` and `moth` give `moth`."""
    file = name.strip().replace("\\", "/").rpartition("/")[2]
    file = unicodedata.normalize("NFC", file).lower()
    return file.rpartition(".")[0] if file.endswith(PICTURE_SUFFIXES) else file


def _files(root: Path) -> Iterator[Path]:
    """The visible files, level by level. A link to a folder is not followed, nor one that leads outside."""
    waiting = deque([(root, 0)])
    entries_left = _MOST_ENTRIES
    while waiting and entries_left:
        folder, depth = waiting.popleft()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(islice(listing, entries_left), key=lambda entry: entry.name)
        except OSError:
            continue
        entries_left -= len(entries)
        for entry in entries:
            path = Path(entry.path)
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                if depth < _MOST_FOLDERS_DEEP and entry.name not in _SKIPPED_FOLDERS:
                    waiting.append((path, depth + 1))
            elif not entry.is_symlink() or _is_file_inside(path, root):
                yield path


def _is_file_inside(link: Path, root: Path) -> bool:
    target = Path(os.path.realpath(link))
    return target.is_relative_to(root) and target.is_file()
