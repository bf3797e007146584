"""`extends:`, by which a deck takes the settings of another, and the defaults of its kinds."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import brief, refusal
from cardgen.loader.entry import Keys
from cardgen.loader.generating import is_generator
from cardgen.loader.keywords import names_table
from cardgen.loader.locating import DECK_FILES, is_deck_file
from cardgen.loader.report import one_or_more, text_of
from cardgen.model.deck import GENERATE
from cardgen.model.values import PICTURE_SUFFIXES, Node
from cardgen.storage.deck_folder import TABLE_SUFFIXES, Folder

_NOT_INHERITED = ("piles", "playtest", "extends", "cards", "columns", "rules", "rulebook")
_MERGED_BY_KEY = ("print", "lists", "fonts")
_JOINED = ("icons", "ignore", "fonts")


class DeckFile(NamedTuple):
    path: Path
    top: Keys


def chain_of(deck: DeckFile, folder: Folder, read: Callable[[Path], Keys]) -> list[DeckFile]:
    """The file and all that it extends, the first base first. Their paths start from the deck's folder."""
    chain = [deck]
    while node := chain[0].top.get("extends"):
        path = _base_file(node, chain[0].path.parent, folder)
        if path in (paths := [file.path for file in reversed(chain)]):
            circle = " -> ".join(file.name for file in (*paths[paths.index(path) :], path))
            hint = "Take `extends` out of the base game's file."
            raise refusal("bad-extends", node.place, f"a deck cannot extend itself: {circle}", hint)
        if len(chain) > limits.EXTENDS_DEPTH:
            message = f"the deck extends more than the limit of {limits.EXTENDS_DEPTH} files"
            raise refusal("limit", node.place, message, "Extend the base game directly.")
        chain.insert(0, DeckFile(path, read(path)))
    return chain


def _base_file(node: Node, home: Path, folder: Folder) -> Path:
    name = text_of(node, "`extends`")
    path = folder.find(name, node.place, base=home)
    if path.is_dir() and (file := next((it for it in DECK_FILES if os.path.lexists(path / it)), None)):
        path = folder.find(file, node.place, base=path)
    if not is_deck_file(path):
        hint = "Name the base game's YAML file, as in `extends: deck.yaml`."
        raise refusal("bad-extends", node.place, f"`{brief(name)}` is not a deck file", hint)
    return path


def rebased(file: DeckFile, folder: Folder) -> Keys:
    """A file's keys, with the paths that it gives made to start from the deck's folder."""
    home = file.path.parent
    if home == folder.root:
        return file.top
    prefix = Path(os.path.relpath(home, folder.root)) if home.drive == folder.root.drive else home

    def moved(node: Node, is_path: Callable[[str], bool]) -> Node:
        if isinstance(node.value, dict):
            return replace(node, value={key: moved(item, is_path) for key, item in node.value.items()})
        if isinstance(node.value, tuple):
            return replace(node, value=tuple(moved(item, is_path) for item in node.value))
        text = node.value.strip().replace("\\", "/") if isinstance(node.value, str) else ""
        return replace(node, value=(prefix / text).as_posix()) if text and is_path(text) else node

    def is_there(text: str) -> bool:
        """Else it may be a built-in template, an installed font, or just a card's text."""
        return folder.holds(Path(os.path.realpath(home / text))) and os.path.lexists(home / text)

    def is_picture(text: str) -> bool:
        return text.lower().endswith(PICTURE_SUFFIXES) and is_there(text)

    def is_table(text: str) -> bool:
        return text.lower().endswith(TABLE_SUFFIXES)

    tests = dict.fromkeys(("template", "back", "kinds", "lists", "cover"), is_picture)
    tests |= {"fonts": is_there, "icons": is_there}
    if "keywords" in file.top and names_table(file.top["keywords"]):
        tests["keywords"] = is_table
    return {key: moved(node, tests[key]) if key in tests else node for key, node in file.top.items()}


def extended(base: Keys, own: Keys) -> Keys:
    """A deck's keys over those of its base. The base's kinds stay, but without their cards."""
    top = own | {key: node for key, node in base.items() if key not in (*own, *_NOT_INHERITED)}
    for key in base.keys() & own.keys():
        both = base[key].value, own[key].value
        if key == "card":
            top[key] = _card(base[key], own[key])
        elif key in _MERGED_BY_KEY and isinstance(both[0], dict) and isinstance(both[1], dict):
            top[key] = replace(own[key], value=both[0] | both[1])
        elif key in _JOINED and not (key == "fonts" and any(isinstance(it, dict) for it in both)):
            top[key] = replace(own[key], value=one_or_more(base[key]) + one_or_more(own[key]))
    if "kinds" in base and (given := _keys(own.get("kinds"))) is not None:
        kinds = {name: _without_cards(body) for name, body in (_keys(base["kinds"]) or {}).items()}
        merged = {name: _kind(kinds.get(name), body) for name, body in given.items()}
        others = {name: body for name, body in kinds.items() if name not in given}
        top["kinds"] = replace(top["kinds"], value=merged | others)
    return top | _columns(base, own)


def _keys(node: Node | None) -> Keys | None:
    """None for what is not a mapping, which is reported when it is read."""
    if node is None:
        return {}
    return node.value if isinstance(node.value, dict) else None


def _without_cards(kind: Node) -> Node:
    keys = _keys(kind)
    if keys is None:
        return kind
    kept = {key: node for key, node in keys.items() if not (key == GENERATE and is_generator(node))}
    return replace(kind, value=kept | {"cards": Node((), kind.place)})


def _kind(base: Node | None, own: Node) -> Node:
    inherited, keys = _keys(base), _keys(own)
    if inherited is None or keys is None:
        return own
    merged = {key: node for key, node in inherited.items() if key not in ("cards", "columns")} | keys
    if "card" in inherited and "card" in keys:
        merged["card"] = _card(inherited["card"], keys["card"])
    return replace(own, value=merged | _columns(inherited, keys))


def _columns(base: Keys, own: Keys) -> Keys:
    """A table takes the base's names for its columns, unless it has its own."""
    cards = own.get("cards")
    file = (_keys(cards) or {}).get("file", cards)
    is_table = file and isinstance(file.value, str) and file.value.lower().endswith(TABLE_SUFFIXES)
    return {"columns": base["columns"]} if is_table and "columns" in base.keys() - own.keys() else {}


def _card(base: Node, own: Node) -> Node:
    """A size that was given for another shape is not inherited."""
    inherited, keys = (it.value if isinstance(it.value, dict) else {"size": it} for it in (base, own))
    shape = inherited["shape"].value if "shape" in inherited else "rectangle"
    if "shape" in keys and keys["shape"].value != shape:
        inherited = {key: node for key, node in inherited.items() if key != "size"}
    return replace(own, value=inherited | keys)
