"""`art_from:`, which finds each card's picture by its name, wherever it lies in the deck's folder."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from cardgen.diagnostics import DeckError, Place, brief, error, listing, note, question, short_path, typed
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Keys
from cardgen.model.values import Node, as_text
from cardgen.spelling import closest
from cardgen.storage.deck_folder import Folder, picture_key, pictures_by_name

ICON = re.compile(r"\{([\w-]+)\}")
#: Looking for a near miss is slow, and more missing pictures than this are no slips.
_MOST_SLIPS = 50
_ART_FOLDERS = ("art", "artwork", "assets", "images", "img", "media")


class ArtFinder:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _pictures(self) -> dict[str, list[str]]:
        """A name in the deck's own folder hides the same name in an allowed folder beside it."""
        root, found = self._folder.root, dict[str, list[str]]()
        for folder in (it for it in self._folder.allowed if it.is_dir() and it.parent == root.parent):
            named = pictures_by_name(folder).items()
            found |= {key: [f"../{folder.name}/{path}" for path in paths] for key, paths in named}
        return found | pictures_by_name(root)

    def find(self, name: str) -> str | None:
        """The path to write as `art`. The name may lack its folder and suffix, and be in another case."""
        given = name.replace("\\", "/")
        try:
            if ICON.fullmatch(name) or not self._folder.find(given, None, "picture").is_dir():
                return given
        except DeckError:
            pass
        path, found = PurePosixPath(given.lower()), self._pictures.get(picture_key(name), [])
        # Of several, the best is the one in a folder of the name given, and then with the suffix given.
        return max(found, key=lambda other: _likeness(path, PurePosixPath(other.lower())), default=None)

    def give_art(self, cards: Sequence[Keys], field: str, source: CardSource) -> None:
        """Set each card's `art` to the picture that its `field` names."""
        cells = [(own, as_text(own[field].plain()), own[field].place) for own in cards if field in own]
        paths = {name: self.find(name) for name in dict.fromkeys(name for _, name, _ in cells)}
        if missing := {name: place for _, name, place in cells if not paths[name]}:
            paths |= self._in_place_of(missing, source)
        for own, name, place in cells:
            own.pop("art", None)
            if path := paths[name]:
                own["art"] = Node(path, place)

    def _in_place_of(self, missing: dict[str, Place], source: CardSource) -> dict[str, str]:
        """The pictures that were meant, if the deck says that the nearest names are right."""
        keys = {
            name: closest(picture_key(name), self._pictures, 0.75) for name in list(missing)[:_MOST_SLIPS]
        }
        nearest = {name: self._pictures[key][0] for name, key in keys.items() if key}
        labels = {"none": "print without art"}
        if len(nearest) == len(missing):
            labels = {"nearest": f"use {listing(map(brief, nearest.values()), most=3)}"} | labels
        names = listing((f"`{brief(name)}`" for name in missing), most=3)
        message = f"there is no picture {names}" if len(missing) == 1 else f"there are no pictures {names}"
        hint = "If the card needs its picture, put that in the table's folder, or correct its name."
        # Only for a table that the user has named: a deck file may learn nothing of other folders.
        if not source.place.line and (beside := self._folder_beside(next(iter(missing)))):
            hint = f"They seem to be in `{short_path(beside)}`. Add `--allow {typed(short_path(beside))}`."
        asked = question("missing-picture", next(iter(missing.values())), f"{message}. What now?", hint=hint)
        if source.answer("missing_art", asked, labels, "none") == "none":
            return {}
        for name, place in missing.items():
            lacking = f"there is no picture `{brief(name)}`"
            source.ask.report.add(
                note("missing-picture", place, f"{lacking}, so `{nearest[name]}` is used")
                if name in nearest
                else error("missing-picture", place, f"{lacking}, and none with a similar name", hint)
            )
        return nearest

    def _folder_beside(self, name: str) -> Path | None:
        """One beside the table's own that is called as pictures' folders are, and has this picture."""
        folders = (self._folder.root.parent / it for word in _ART_FOLDERS for it in (word, word.title()))
        return next((it for it in folders if it.is_dir() and picture_key(name) in pictures_by_name(it)), None)


def _likeness(one: PurePosixPath, other: PurePosixPath) -> tuple[bool, bool]:
    return one.parent.name == other.parent.name, one.suffix == other.suffix
