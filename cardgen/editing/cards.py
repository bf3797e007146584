"""Adding, copying, deleting and moving cards, and adding kinds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardgen.diagnostics import Place
from cardgen.editing import Typed, cannot_edit, sources
from cardgen.editing.sources import OpenFiles
from cardgen.editing.values import literally
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.editing.yaml_text import YamlText
from cardgen.loader import is_deck_file
from cardgen.model.deck import Card, Deck
from cardgen.model.values import as_text
from cardgen.storage.names import generated_id

Fields = Mapping[str, Typed]


def add_cards(deck: Deck, beside: Card | None, rows: Sequence[Fields], files: OpenFiles) -> None:
    """They follow `beside`, in its kind. Where they cannot, they go into the deck's own `cards:`."""
    rows = [{name: literally(value) for name, value in row.items() if value} for row in rows]
    if beside and "for_each" not in beside.origin.defaults and not sources.why_fixed(beside):
        kind = {"kind": beside.kind} if "kind" in beside.origin.own else {}
        _add_beside(beside, [{**row, **kind} for row in rows], files)
        return
    if not is_deck_file(deck.source):
        raise cannot_edit(Place(deck.source), sources.why_fixed(deck.cards[0]), "Add the card there.")
    top, text = sources.deck_mapping(deck, files), files.yaml(deck.source)
    if not (listed := top.get("cards")):
        text.update(top, {"cards": rows})
    elif listed.kind == "list":
        text.append(listed, rows)
    else:
        message = "cards cannot be added to the file that `cards:` names"
        raise cannot_edit(Place(deck.source), message, "Add a kind, and put them in that.")


def _add_beside(card: Card, rows: Sequence[Fields], files: OpenFiles) -> None:
    if layout := card.origin.table:
        table = files.table(layout)
        after = table.row_at(card.place)
        for fields in rows:
            after = table.add(after)
            for name, value in fields.items():
                table.set(after, sources.column_behind(card, name), value)
        return
    text, mapping = files.yaml(card.place.file), sources.own_mapping(card, files)
    if card.origin.is_kind:  # It becomes a kind with two cards, of which the first is as it was.
        own = {it.name: it.value for it in mapping.children if it.name in ("title", "id")}
        text.update(mapping, {"id": None, "cards": [own, *rows]})
    elif mapping.parent:
        text.append(mapping.parent, rows, mapping)


def duplicate(card: Card, files: OpenFiles) -> None:
    """The copy follows the card, with another title and no id of its own."""
    sources.require_own_values(card)
    name = "name" if "name" in card.origin.own and "title" not in card.origin.own else "title"
    changes: dict[str, Typed] = {name: literally(f"{card.title} copy")} if "title" in card.fields else {}
    if layout := card.origin.table:
        table = files.table(layout)
        copy = table.add(row := table.row_at(card.place), row.cells)
        for field, value in (changes | {"id": None}).items():
            table.set(copy, sources.column_behind(card, field), value)
    elif card.origin.is_kind:
        _add_beside(card, [changes], files)
    else:
        text, mapping = files.yaml(card.place.file), sources.own_mapping(card, files)
        text.insert(_list_of(mapping), mapping, [text.changed_copy(mapping, changes | {"id": None})])


def delete(cards: Sequence[Card], files: OpenFiles) -> None:
    siblings: dict[YamlSpan, tuple[YamlText, list[YamlSpan]]] = {}
    for card in cards:
        sources.require_own_values(card)
        if layout := card.origin.table:
            files.table(layout).remove(files.table(layout).row_at(card.place))
        else:
            mapping = sources.own_mapping(card, files)
            siblings.setdefault(_list_of(mapping), (files.yaml(card.place.file), []))[1].append(mapping)
    for text, mappings in siblings.values():
        text.remove(mappings)


def move(card: Card, target: Card, before: bool, files: OpenFiles) -> None:
    """Beside a card of another kind, its whole kind moves."""
    for it in (card, target):
        if why := sources.why_fixed(it):
            raise cannot_edit(it.place, why)
    if card.place.file == target.place.file and card.place != target.place:
        if layout := card.origin.table:
            table = files.table(layout)
            return table.move(table.row_at(card.place), table.row_at(target.place), before)
        own, other = (_ancestors(sources.own_mapping(it, files)) for it in (card, target))
        for span, beside in ((a, b) for a in own for b in other if a.parent is b.parent and a is not b):
            if span.parent and (span.parent.kind == "list" or span.parent.name == "kinds"):
                return files.yaml(card.place.file).move(span, beside, before)
    hint = "Move it among the cards of its own list. The cards of a loop move together."
    raise cannot_edit(card.place, "these two cards are not in one list", hint)


def add_kind(deck: Deck, name: str, files: OpenFiles) -> None:
    top, text = sources.deck_mapping(deck, files), files.yaml(deck.source)
    if not name or name.casefold() in map(str.casefold, deck.kinds):
        raise cannot_edit(
            None, f"there is a kind `{name}` already" if name else "a kind needs a name", "Type another."
        )
    kind = {name: {"cards": [{"title": "New card"}]}}
    if kinds := top.get("kinds"):
        text.update(kinds, kind)
    else:
        text.update(top, {"kinds": kind})


def write_out_loop(deck: Deck, card: Card, files: OpenFiles) -> None:
    """Put the cards that a loop makes in its place, one by one, each with its loop values as fields."""
    origin = card.origin
    loop = origin.defaults.get("for_each")
    made = [
        it
        for it in deck.cards
        if (loop and it.origin.defaults.get("for_each") is loop) or it.place == card.place
    ]
    if any(it.origin.table or it.place.file != card.place.file or "kind" in it.origin.own for it in made):
        raise cannot_edit(card.place, "this loop runs over cards that stand elsewhere")
    text, mapping = files.yaml(card.place.file), sources.own_mapping(card, files)
    if origin.is_kind:
        return text.update(mapping, {"for_each": None, "cards": list(map(_turn_as_fields, made))})
    copies: dict[YamlSpan, list[str]] = {}
    for it in made:
        own = sources.own_mapping(it, files)
        copies.setdefault(own, []).append(text.changed_copy(own, {"for_each": None, **_turn_as_fields(it)}))
    for own, texts in copies.items():
        text.put_in_place_of(own, texts)
    if loop and (kind := _list_of(mapping).parent):
        text.update(kind, {"for_each": None})
    return None


def _turn_as_fields(card: Card) -> dict[str, object]:
    """With its id, where that would otherwise change."""
    fields: dict[str, object] = {name: node.plain() for name, node in card.origin.turn.items()}
    has_id = "id" in card.origin.own or "id" in card.origin.defaults
    title = as_text(card.fields.get("title", ""))
    keeps_id = has_id or (title and card.id == generated_id(card.kind, title))
    return fields if keeps_id else {"id": card.id, **fields}


def _list_of(mapping: YamlSpan) -> YamlSpan:
    return mapping.parent or mapping


def _ancestors(span: YamlSpan) -> list[YamlSpan]:
    return [span, *_ancestors(span.parent)] if span.parent else []
