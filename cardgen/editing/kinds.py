"""Adding, renaming and removing kinds."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cardgen.editing import cannot_edit, cards, settings, sources
from cardgen.editing.editor import Editor
from cardgen.editing.quick_games import entries_in
from cardgen.editing.sources import OpenFiles
from cardgen.editing.values import NewValue, set_values
from cardgen.model.deck import GENERATE, Deck
from cardgen.model.values import Node, as_json


def add(editor: Editor, name: str) -> None:
    _require_free(editor.deck(), name)
    kind = {"cards": [{"title": "New card"}]}
    editor.change(lambda deck, files: settings.splice_at(deck, files, ["kinds", name], kind))


def generator(deck: Deck, kind: str) -> dict[str, object]:
    """What a kind's `generate` says, with the entries of a named list in place of its name."""
    node = settings.node_at(deck, ["kinds", kind, GENERATE])
    given = node.value if node and isinstance(node.value, dict) else {}
    return {key: as_json((_named_list(deck, kind, key) or it).plain()) for key, it in given.items()}


def _named_list(deck: Deck, kind: str, key: str) -> Node | None:
    name = settings.node_at(deck, ["kinds", kind, GENERATE, key])
    is_name = name and key in ("bingo", "one_match")
    return settings.node_at(deck, ["lists", str(name.value)]) if name and is_name else None


def generate(
    editor: Editor, kind: str, is_new: bool, key: str, text: str, more: Mapping[str, object]
) -> None:
    """`text` has what to generate from: one entry to a line, or the name of a list, a file or a folder."""
    if is_new:
        _require_free(editor.deck(), kind)
    source: str | list[str] = entries_in(text)
    if len(source) == 1 or re.fullmatch(r"\d+ to \d+", text.strip()):
        source = text.strip()
    given = {key: source, **more}

    def write(deck: Deck, files: OpenFiles) -> None:
        mapping = None if is_new else sources.kind_mapping(deck, kind, files)
        old = mapping and mapping.get(GENERATE)
        if old and (name := old.get(key)) and _named_list(deck, kind, key) and isinstance(source, list):
            files.yaml(deck.source).update(old, more)
            settings.splice_at(deck, files, ["lists", name.value], source)
        elif old:
            files.yaml(deck.source).update(old, given)
        else:
            keys = {name: it for name, it in given.items() if it is not None}
            settings.splice_at(deck, files, ["kinds", kind, GENERATE], keys)

    editor.change(write)


def rename(editor: Editor, kind: str, name: str) -> None:
    if name.casefold() != kind.casefold():
        _require_free(editor.deck(), name)
    members = _members(editor.deck(), kind)
    if not settings.node_at(editor.deck(), ["kinds", kind]):
        return set_values(editor, [NewValue(it, "kind", name) for it in members])

    def rename_key(deck: Deck, files: OpenFiles) -> None:
        if mapping := sources.kind_mapping(deck, kind, files):
            files.yaml(deck.source).rename(mapping, name)
            if not mapping.get("cards") and strays:  # Without its cards, it would be a card itself.
                files.yaml(deck.source).update(mapping, {"cards": []})

    strays = [
        it
        for it, card in zip(members, editor.cards(members), strict=True)
        if not (card.origin.is_kind or card.origin.is_generated)
    ]
    editor.change_values(rename_key)
    strays = [it for it, card in zip(strays, editor.cards(strays), strict=True) if card.kind != name]
    return set_values(editor, [NewValue(it, "kind", name) for it in strays])


def remove(editor: Editor, kind: str) -> None:
    """With its cards. A table or a folder that they came from stays on the disk."""
    members = _members(editor.deck(), kind)
    if members and editor.card(members[0]).origin.is_generated:
        is_caller = not settings.node_at(editor.deck(), ["kinds", kind, GENERATE])
        path = ["kinds", kind.removesuffix("-caller"), GENERATE, "caller"] if is_caller else ["kinds", kind]
        editor.change(lambda deck, files: settings.splice_at(deck, files, path, False if is_caller else None))
    elif members:
        cards.delete(editor, members)
    else:
        settings.set_setting(editor, ["kinds", kind], None)


def _members(deck: Deck, kind: str) -> list[str]:
    return [deck.identities[card.id] for card in deck.cards if card.kind == kind]


def _require_free(deck: Deck, name: str) -> None:
    if signs := [sign for sign in "{}$" if sign in name]:
        raise cannot_edit(None, f"a kind's name cannot hold `{signs[0]}`", "Leave it out.")
    if not name or name.casefold() in map(str.casefold, deck.kinds):
        message = f"there is a kind `{name}` already" if name else "a kind needs a name"
        raise cannot_edit(None, message, "Type another.")
