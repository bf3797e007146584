"""What a deck file says beside its cards. A setting is known by its path of keys, such as `colors`, `red`."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.diagnostics import Place
from cardgen.editing import Typed, cannot_edit, sources
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.editing.yaml_text import YamlText
from cardgen.loader.keywords import names_table
from cardgen.model.deck import Deck
from cardgen.model.values import Node, as_text


def node_at(deck: Deck, path: Sequence[str]) -> Node | None:
    """Only from the deck's own file, and not from one that it extends."""
    node = deck.trees[deck.source].tree if deck.source in deck.trees else None
    for key in path:
        node = node.value.get(key) if node and isinstance(node.value, dict) else None
    return node


def path_to(deck: Deck, path: list[str], place: Place) -> list[str]:
    """One key further, to the entry that holds this place. It stays if the setting has no entries."""
    node, at = node_at(deck, path), (place.line, place.column)
    entries = node.value.items() if node and isinstance(node.value, dict) else ()
    begun = [key for key, it in entries if it.key_place and (it.key_place.line, it.key_place.column) <= at]
    return path + begun[-1:]


def value_at(deck: Deck, path: Sequence[str]) -> Typed:
    """As the page shows it. Where the deck's own file does not say, it is what holds all the same."""
    if node := node_at(deck, path):
        return sources.typed(node.plain())
    words: dict[tuple[str, ...], str] = {
        ("name",): deck.name,
        ("credit",): deck.credit,
        ("version",): deck.version,
    }
    listed = {"colors": deck.colors, "keywords": deck.keywords}.get(path[0], {})
    return words.get(tuple(path)) or listed.get(path[-1], "")


def has_keyword_table(deck: Deck) -> bool:
    return bool((node := node_at(deck, ["keywords"])) and names_table(node))


def set_setting(editor: Editor, path: Sequence[str], value: object) -> None:
    """A value of None takes the setting out."""
    if len(path) > 1:
        editor.change_values(lambda deck, files: _as_mapping(deck, files, path[0]))
    deck = editor.deck()
    if value is None and value_at(deck, path) and not node_at(deck, path) and deck.base_files:
        raise cannot_edit(Place(deck.base_files[-1]), "this comes from the game that this deck extends", "")
    editor.change_values(lambda deck, files: splice_at(deck, files, path, value))


def splice_at(deck: Deck, files: OpenFiles, path: Sequence[str], value: object) -> None:
    sources.deck_mapping(deck, files)
    splice_in(files.yaml(deck.source), path, value)


def splice_in(text: YamlText, path: Sequence[str], value: object) -> None:
    """Mappings on the way are made where they are missing, and go where they would be left empty."""
    mapping, (key, *rest) = text.spans.root, path
    while rest and (inner := mapping.get(key)) and inner.kind == "mapping":
        mapping, (key, *rest) = inner, rest
    if rest and (inner := mapping.get(key)) and (inner.children or inner.value or inner.kind == "alias"):
        raise cannot_edit(None, f"`{key}` is written in a way that the editor does not know")
    key = sources.key_in(mapping, key)
    if value is not None:
        value = sources.with_size(mapping, key, value)
        for name in rest[::-1]:
            value = {name: value}
    while value is None and mapping.parent and mapping.key and _is_left_empty(mapping, key):
        mapping, key = mapping.parent, mapping.name
    text.update(mapping, {key: value})


def _is_left_empty(mapping: YamlSpan, key: str) -> bool:
    """A kind without values is still a kind."""
    return [it.name for it in mapping.children] == [key] and not (
        mapping.parent and mapping.parent.name == "kinds"
    )


def _as_mapping(deck: Deck, files: OpenFiles, key: str) -> None:
    """`fonts` and `keywords` have short forms, to which nothing can be added."""
    node, span = node_at(deck, [key]), sources.deck_mapping(deck, files).get(key)
    if not (node and span):
        return
    if key == "fonts" and not isinstance(node.value, dict):
        files.yaml(deck.source).replace(span, {"text": sources.typed(node.plain())})
    elif key == "keywords" and (names_table(node) or not isinstance(node.value, dict)):
        files.yaml(deck.source).replace(span, dict(deck.keywords))


def add_icon(editor: Editor, name: str, picture: str) -> None:
    """`icons:` may be a mapping, a folder, or a list of both."""

    def add(deck: Deck, files: OpenFiles) -> None:
        text, span = files.yaml(deck.source), sources.deck_mapping(deck, files).get("icons")
        if span and span.kind == "scalar" and span.value:
            text.replace(span, [span.value, {name: picture}])
        elif span and span.kind == "list" and span.children[-1:] and span.children[-1].kind == "mapping":
            text.update(span.children[-1], {name: picture})
        elif span and span.kind == "list":
            text.append(span, [{name: picture}])
        else:
            splice_at(deck, files, ["icons", name], picture)

    editor.change_values(add)


def named_icons(deck: Deck, files: OpenFiles) -> dict[str, YamlSpan]:
    """Those that the deck file names one by one. The others are the pictures in a folder."""
    span = sources.deck_mapping(deck, files).get("icons")
    mappings = [it for it in (span, *span.children) if it.kind == "mapping"] if span else []
    return {it.name: it for mapping in mappings for it in mapping.children}


def remove_icon(editor: Editor, name: str) -> None:
    def remove(deck: Deck, files: OpenFiles) -> None:
        if not (span := named_icons(deck, files).get(name)):
            raise cannot_edit(None, f"the icon `{name}` is a picture in a folder", "Take it out of there.")
        files.yaml(deck.source).remove([span])

    editor.change_values(remove)


def ignore(editor: Editor, code: str, ids: Sequence[str]) -> None:
    """Switch a problem off for these cards, or with none for the whole deck."""
    node = node_at(editor.deck(), ["ignore"])
    given = (node.value if isinstance(node.value, tuple) else (node,)) if node else ()
    listed: dict[str, Typed] = {}
    for item in given:
        entries = (
            item.value if isinstance(item.value, dict) else {as_text(item.plain()): Node("all", item.place)}
        )
        listed |= {name: sources.typed(it.plain()) for name, it in entries.items()}
    earlier = editor.deck().ignore.get(code, ())
    listed[code] = [*earlier, *ids] if ids else "all"
    is_list = all(it == "all" for it in listed.values()) and not (node and isinstance(node.value, dict))
    set_setting(editor, ["ignore"], list(listed) if is_list else listed)
