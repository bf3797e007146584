"""The files that an edit reads, where a card's values are written in them, and whether they can change."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from cardgen.diagnostics import Place
from cardgen.editing import Typed, cannot_edit
from cardgen.editing.table_text import TableText
from cardgen.editing.text_file import TextFile
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.editing.yaml_text import YamlText
from cardgen.loader import is_deck_file
from cardgen.loader.entry import COUNT_KEYS
from cardgen.loader.expand.substitution import named_field
from cardgen.loader.yaml.writing import without_names
from cardgen.model.deck import Card, Deck, TableLayout
from cardgen.model.values import PICTURE_SUFFIXES, Node, ParsedFile, Value, as_text, mentioned_names
from cardgen.storage.deck_folder import YAML_SUFFIXES

Giver = Literal["card", "kind", "deck", "loop", "anchor", "nothing"]
_FORMS = {".xlsx": "a workbook", ".ods": "a workbook", ".pdf": "a PDF", ".json": "JSON", ".jsonl": "JSON"}
_FORMS |= dict.fromkeys(YAML_SUFFIXES, "a plain YAML list")


class OpenFiles:
    def __init__(self, contents: Mapping[Path, bytes], trees: Mapping[Path, ParsedFile]) -> None:
        """`contents` has the files that may be changed, as the deck was read from them."""
        self._contents, self._trees = contents, trees
        self._yaml: dict[Path, tuple[TextFile, YamlText]] = {}
        self._tables: dict[Path, TableText] = {}

    def yaml(self, path: Path) -> YamlText:
        if path not in self._yaml:
            file = self._open(path)
            self._yaml[path] = file, YamlText(path, file.text, file.can_hold, self._trees.get(path))
        return self._yaml[path][1]

    def table(self, layout: TableLayout) -> TableText:
        if layout.file not in self._tables:
            self._tables[layout.file] = TableText(self._open(layout.file, layout.encoding), layout)
        return self._tables[layout.file]

    def changed(self) -> dict[Path, bytes]:
        now = {path: file.spliced(text.splices) for path, (file, text) in self._yaml.items()}
        now |= {path: table.data() for path, table in self._tables.items()}
        return {path: data for path, data in now.items() if data != self._contents[path]}

    def _open(self, path: Path, encoding: str | None = None) -> TextFile:
        if path not in self._contents:
            raise cannot_edit(Place(path), f"`{path.name}` lies outside the deck's folder")
        return TextFile(path, self._contents[path], encoding)


class FieldSource(NamedTuple):
    """`node` is the value as it is written."""

    giver: Giver
    node: Node | None = None


def typed(value: Value) -> Typed:
    """A value as the editor shows it. None if it is too deeply nested for that."""
    if isinstance(value, bool):
        return value
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    if any(isinstance(part, dict | tuple) for part in parts):
        return None
    if isinstance(value, dict):
        return {name: as_text(part) for name, part in value.items()}
    return list(map(as_text, value)) if isinstance(value, tuple) else as_text(value)


def value_of(card: Card, field: str) -> Typed:
    """What the card has now. A field that it lacks is empty."""
    if field in card.fields:
        return typed(card.fields[field])
    settings = {"count": str(card.count), "template": card.template.text, "kind": card.kind, "id": card.id}
    settings |= {
        "back": back.text if (back := card.back or card.reverse) else "none",
        "card": str(card.format),
    }
    if translation := card.origin.translations.get(field):
        return typed(translation.plain())
    return settings.get(field, "")


def has_names(card: Card, field: str) -> bool:
    """Whether a `$name` is filled into the value."""
    node = _written_node(card, field)
    text = as_text(node.plain()) if node else ""
    return "$" in text and any(name in card.fields for name in mentioned_names(text))


def written_value(card: Card, field: str) -> Typed:
    """What a person edits: the value with its `$names`, if it has any."""
    node = _written_node(card, field)
    return typed(node.plain()) if node and has_names(card, field) else value_of(card, field)


def _written_node(card: Card, field: str) -> Node | None:
    origin, name = card.origin, column_behind(card, field)
    return None if name in origin.literal else origin.own.get(name) or origin.defaults.get(name)


def literally(value: Typed) -> Typed:
    """The value to write, so that no `$` in it is filled in."""
    if isinstance(value, list):
        return list(map(without_names, value))
    if isinstance(value, dict):
        return {without_names(name): without_names(item) for name, item in value.items()}
    return without_names(value) if isinstance(value, str) else value


def is_picture(card: Card) -> bool:
    """Whether it is a card only because its picture lies in a folder."""
    return card.place.file.suffix.lower() in PICTURE_SUFFIXES


def is_finished_picture(card: Card) -> bool:
    """Whether its front is a picture, which could go into a frame."""
    return (
        "art" not in card.fields
        and not card.template.finish.part
        and (is_picture(card) or not card.template.is_svg)
    )


def is_in_loop(card: Card) -> bool:
    return bool(card.origin.turn)


def why_fixed(card: Card) -> str:
    """Why the card's own values cannot be changed here, or nothing if they can."""
    file = card.place.file
    if card.origin.is_generated:
        return "this card is generated, from the list of its kind"
    if card.origin.table or (is_deck_file(file) and not card.origin.headers) or is_picture(card):
        return ""
    return (
        f"`{file.name}` is {_FORMS.get(file.suffix.lower(), 'not a plain table')}, which cardgen only reads"
    )


def require_editable(card: Card) -> None:
    if why := why_fixed(card):
        is_convertible = not (card.template.finish.part or card.origin.is_generated)
        raise cannot_edit(card.place, why, "Choose “Turn it into CSV” first." if is_convertible else "")


def own_mapping(card: Card, files: OpenFiles) -> YamlSpan:
    """The card's mapping in a deck file. A kind without `cards` is a card itself."""
    spans = files.yaml(card.place.file).spans
    span = spans.under_key(card.place) if card.origin.is_kind else spans.at(card.place, "mapping")
    if span is None or span.kind != "mapping":
        raise cannot_edit(card.place, "this card is written in a way that the editor does not know")
    return span


def kind_mapping(deck: Deck, kind: str, files: OpenFiles) -> YamlSpan | None:
    kinds = deck_mapping(deck, files).get("kinds")
    span = kinds and kinds.get(kind)
    return span if span and span.kind == "mapping" else None


def deck_mapping(deck: Deck, files: OpenFiles) -> YamlSpan:
    if not is_deck_file(deck.source):
        raise cannot_edit(Place(deck.source), "this setting needs a deck file", "Choose “Make a deck file”.")
    return files.yaml(deck.source).spans.root


def key_in(mapping: YamlSpan, field: str) -> str:
    """A count may be written under another name."""
    return next((key for key in COUNT_KEYS if field == "count" and mapping.get(key)), field)


def with_size(mapping: YamlSpan, field: str, value: object) -> object:
    """A new `card:` keeps the old one's bleed, and its short form where that will do."""
    if field != "card" or not isinstance(value, dict):
        return value
    given = {it.name: it.value for it in old.children} if (old := mapping.get("card")) else {}
    return value.get("size") if value.get("shape") == "rectangle" and not given else given | value


def column_behind(card: Card, field: str) -> str:
    """Where a kind only passes a table's column on, as in `title: $question`, that column is what to edit."""
    origin = card.origin
    if origin.table and field not in origin.own:
        if field == "title" and field not in origin.defaults and "name" in origin.table.columns:
            return "name"
        given = origin.defaults.get(field)
        if given and isinstance(given.value, str) and named_field(given.value) in origin.table.columns:
            return named_field(given.value)
    return field


def source_of(card: Card, field: str, files: OpenFiles) -> FieldSource:
    origin = card.origin
    givers: tuple[tuple[Giver, Node | None], ...] = (
        ("card", origin.own.get(field)),
        ("card" if origin.is_kind else "kind", origin.defaults.get(field)),
        ("loop", origin.turn.get(field)),
        ("deck", origin.shared.get(field)),
    )
    giver, node = next((it for it in givers if it[1]), givers[0])
    if node is None or not node.place.line:
        return FieldSource("nothing")
    if giver == "card" and is_deck_file(card.place.file) and _is_shared(card, field, files):
        giver = "anchor"
    return FieldSource(giver, node)


def span_of(node: Node, files: OpenFiles) -> YamlSpan:
    """Where a value of a deck file is written: for an alias, at its anchor."""
    kind = (
        "mapping" if isinstance(node.value, dict) else "list" if isinstance(node.value, tuple) else "scalar"
    )
    span = files.yaml(node.place.file).spans.at(node.place, kind) if is_deck_file(node.place.file) else None
    if span is None or (
        kind == "scalar" and span.value.rstrip("\n").lower() != as_text(node.plain()).lower()
    ):
        raise cannot_edit(node.place, "this value is worked out from what stands there")
    return span


def _is_shared(card: Card, field: str, files: OpenFiles) -> bool:
    """Whether it comes from an anchor, or has one that other cards use."""
    mapping = own_mapping(card, files)
    span, aliased = mapping.get(key_in(mapping, field)), files.yaml(card.place.file).spans.aliased
    return span is None or span.kind == "alias" or span.anchor in aliased or mapping.anchor in aliased
