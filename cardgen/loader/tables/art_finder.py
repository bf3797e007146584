"""`art_from:`, which finds each card's picture by its name, wherever it lies in the deck's folder."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import PurePosixPath

from cardgen.diagnostics import DeckError, Diagnostic, Place, warning
from cardgen.loader.report import brief
from cardgen.storage.deck_folder import Folder
from cardgen.storage.picture_index import picture_key, pictures_by_name

ICON = re.compile(r"\{([\w-]+)\}")


class ArtFinder:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _pictures(self) -> dict[str, list[str]]:
        return pictures_by_name(self._folder.root)

    def find(self, name: str) -> str | None:
        """The path to write as `art`. The name may lack its folder and suffix, and be in another case."""
        typed = name.replace("\\", "/")
        try:
            if ICON.fullmatch(name) or self._folder.find(typed, None).is_file():
                return typed
        except DeckError:
            pass
        path, found = PurePosixPath(typed.lower()), self._pictures.get(picture_key(name), [])
        # Of several, the best is the one in a folder of the name given, and then with the suffix given.
        return max(found, key=lambda other: _likeness(path, PurePosixPath(other.lower())), default=None)


def _likeness(one: PurePosixPath, other: PurePosixPath) -> tuple[bool, bool]:
    return one.parent.name == other.parent.name, one.suffix == other.suffix


def no_art(name: str, place: Place) -> Diagnostic:
    hint = "Put the picture in the deck's folder, or empty the cell."
    problem = warning(
        "missing-picture", place, f"there is no picture `{brief(name)}`, so its card has no art", hint
    )
    return problem.or_several(f"`{brief(name)}`", "there are no pictures {}, so their cards have no art")
