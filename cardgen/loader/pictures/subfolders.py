"""The folders of pictures inside a folder."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from cardgen import limits
from cardgen.storage.deck_folder import PICTURE_SUFFIXES

_NEVER_CARDS = ("output", "node_modules", "venv", "__MACOSX")


def picture_folders(root: Path) -> list[Path]:
    """The nearest come first. The search is bounded, since `root` may be someone's home folder."""
    found, waiting = [], [root]
    for folder in waiting:
        with suppress(OSError):
            files = sorted(file for file in folder.iterdir() if not file.name.startswith("."))
            if folder != root and any(file.suffix.lower() in PICTURE_SUFFIXES for file in files):
                found.append(folder)
            if len(folder.parts) - len(root.parts) < limits.FOLDER_DEPTH:
                inner = (it for it in files if it.name not in _NEVER_CARDS and not it.is_symlink())
                waiting += [it for it in inner if it.is_dir()][: max(0, limits.FOLDERS - len(waiting))]
    return found
