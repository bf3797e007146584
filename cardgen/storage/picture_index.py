"""The pictures in and below a folder."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.storage.deck_folder import PICTURE_SUFFIXES

_SKIPPED_FOLDERS = ("output", "node_modules", "venv")
_HIDDEN = re.compile(r"\.(?!\d)|~\$|__MACOSX")


def is_hidden(file: Path) -> bool:
    """What systems and editors leave in a folder, but not `.45 Revolver.png`."""
    return _HIDDEN.match(file.name) is not None


def pictures_by_folder(root: Path, must_be_whole: bool = False) -> dict[Path, list[Path]]:
    """The nearest folders come first. The search is bounded, since `root` may be someone's home folder."""
    found, waiting = {}, [root]
    for folder in waiting:
        with suppress(OSError):
            files = sorted(file for file in folder.iterdir() if not is_hidden(file))
            if pictures := [file for file in files if file.suffix.lower() in PICTURE_SUFFIXES]:
                found[folder] = pictures
            inner = (it for it in files if it.name not in _SKIPPED_FOLDERS and not it.is_symlink())
            waiting += [it for it in inner if it.is_dir()]
        if len(waiting) > limits.FOLDERS and must_be_whole:
            message = f"`{root.name}` holds more than the limit of {limits.FOLDERS} folders"
            raise refusal("limit", Place(root), message, "Name the folder that has the cards.")
        del waiting[limits.FOLDERS :]
    return found


def picture_folders(root: Path) -> list[Path]:
    """The folders inside `root` that hold pictures."""
    return [folder for folder in pictures_by_folder(root) if folder != root]


def pictures_by_name(root: Path) -> dict[str, list[str]]:
    """Map each picture's `picture_key` to its paths from `root`. A link that leads outside is left out."""
    root = root.resolve()
    index: dict[str, list[str]] = {}
    for pictures in pictures_by_folder(root).values():
        for path in pictures:
            if Path(os.path.realpath(path)).is_relative_to(root) and path.is_file():
                index.setdefault(picture_key(path.name), []).append(path.relative_to(root).as_posix())
    return index


def picture_key(name: str) -> str:
    """A picture's name without its folder, suffix and case: `Art\\Moth.PNG` and `moth` give `moth`."""
    file = name.strip().replace("\\", "/").rpartition("/")[2]
    file = unicodedata.normalize("NFC", file).lower()
    return file.rpartition(".")[0] if file.endswith(PICTURE_SUFFIXES) else file
