"""Which pictures of a folder are fronts and backs, and changing that."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from cardgen.editing import cannot_edit
from cardgen.editing.editor import Editor
from cardgen.editing.review import DeckInput, keys_in, set_keys, set_reading, to_change
from cardgen.loader.pictures.names import natural_order
from cardgen.model.deck import Deck
from cardgen.model.values import PICTURE_SUFFIXES, as_text
from cardgen.storage.deck_folder import pictures_by_folder


def sides_of(deck: Deck, inputs: Sequence[DeckInput]) -> list[dict[Path, str]]:
    """For each input, its pictures as they print, in the words of `sides`."""
    found: list[dict[Path, str]] = []
    for given in inputs:
        path = given.source.path
        cards = [
            it
            for it in deck.cards
            if it.place.file.is_relative_to(path) and it.kind == (given.kind or "card")
        ]
        fronts = defaultdict[Path, list[Path]](list)
        for card in cards:
            if card.back and card.back.text.lower().endswith(PICTURE_SUFFIXES):
                fronts[given.folder.root / card.back.text].append(card.place.file)
        sides = {back: "back" if len(its) > 1 else name_of(its[0], given) for back, its in fronts.items()}
        found.append(sides | {card.place.file: "front" for card in cards})
    listed = {file for sides in found for file in sides}
    for given, sides in sorted(zip(inputs, found, strict=True), key=lambda it: -len(it[0].source.path.parts)):
        unused = {file for files in pictures_by_folder(given.source.path).values() for file in files} - listed
        sides |= dict.fromkeys(unused, "none")
        listed |= unused
    return [
        dict(sorted(it.items(), key=lambda item: (item[0].parent, natural_order(item[0])))) for it in found
    ]


def name_of(file: Path, given: DeckInput) -> str:
    """As `sides` calls it."""
    path = given.source.path
    return Path(os.path.relpath(file, path if path.is_dir() else path.parent)).as_posix()


def set_side(editor: Editor, kind: str, name: str, side: str) -> None:
    """A back takes the place of the one that those cards had. Raises DeckError."""
    [given] = to_change(editor, "folder of pictures", kind)
    sides = {key: as_text(it.plain()) for key, it in keys_in(given.source.given.get("sides")).items()}
    sides = {key: "none" if it == side != "front" else it for key, it in sides.items()}
    set_reading(editor, given, {"sides": sides | {name: side}})
    back = given.keys.get("back")
    if back and name_of(given.folder.root / as_text(back.plain()), given) == name and side != "back":
        set_keys(editor, given.path, {"back": None})
    if "front" not in sides_of(editor.deck(), [given])[0].values():
        raise cannot_edit(None, "that would leave no card here", "Make another picture a front first.")


def set_framed(editor: Editor, is_framed: bool) -> None:
    for given in to_change(editor, "folder of pictures"):
        set_keys(editor, given.path, {"template": "standard" if is_framed else None})
        set_reading(editor, given, {} if is_framed or "fit" in given.source.given else {"fit": "contain"})


def set_bleed(editor: Editor, bleed: str | None) -> None:
    for given in to_change(editor, "folder of pictures"):
        set_reading(editor, given, {"has_bleed": bleed})
