"""Adding, copying, deleting and moving cards. Cards are given by their identities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import cast

from cardgen.diagnostics import Place
from cardgen.editing import Typed, cannot_edit, converting, settings, sources
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles, literally
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.editing.yaml_text import YamlText
from cardgen.loader import is_deck_file
from cardgen.model.deck import Card, Deck
from cardgen.model.values import as_text, mentioned_names
from cardgen.storage.names import generated_id, numbered

Fields = Mapping[str, object]


def single_out(editor: Editor, identities: Sequence[str]) -> None:
    """Give each card a place of its own in a file, if a loop or a folder of pictures makes it."""
    while shared := [
        it for it in editor.cards(identities) if sources.is_in_loop(it) or sources.is_picture(it)
    ]:
        if sources.is_picture(shared[0]):
            converting.list_pictures(editor, editor.deck().identities[shared[0].id])
        else:
            converting.rewrite(editor, lambda deck, files: _write_out_loop(deck, shared[0], files))


def add(editor: Editor, rows: Sequence[Mapping[str, Typed]], after: str = "", kind: str = "") -> None:
    """They follow the card `after`, in its kind, unless another `kind` is named here or in a row."""
    kinds = {name.casefold(): name for name in editor.deck().kinds}
    groups: dict[str, list[Fields]] = {}
    for row in rows:
        own = kinds.get(str(row.get("kind")).casefold(), "")
        fields = {
            name: literally(value) for name, value in row.items() if value and not (own and name == "kind")
        }
        groups.setdefault(own or kind, []).append(fields)
    for name, group in groups.items():
        _add(editor, group, after, name)


def _add(editor: Editor, rows: Sequence[Fields], after: str, kind: str) -> None:
    """Without a `kind`, no loop is written out for them: they join the last plain list, or else `cards:`."""
    deck, beside = editor.deck(), editor.card(after) if after else None
    if kind and not (beside and beside.kind == kind):
        beside = next((it for it in deck.cards[::-1] if it.kind == kind), None)
    if beside and not kind and "for_each" in beside.origin.defaults:
        listed = (
            it for it in deck.cards[::-1] if not it.origin.is_kind and "for_each" not in it.origin.defaults
        )
        beside = next(listed, None)
    if beside and ("for_each" in beside.origin.defaults or sources.is_picture(beside)):
        single_out(editor, [identity := deck.identities[beside.id]])
        beside = editor.card(identity)
    if beside and not sources.why_fixed(beside):
        # A picture is like the last picture, although a card of words may lie between.
        alike = (
            it for it in deck.cards[::-1] if (it.kind, it.place.file) == (beside.kind, beside.place.file)
        )
        pictured = next((it for it in alike if "art" in it.origin.own), beside)
        filled = [_in_kind_of(pictured if "art" in row else beside, row) for row in rows]
        editor.change(lambda _, files: _add_beside(beside, filled, files))
    else:
        editor.change(lambda deck, files: _add_to_list(deck, kind, rows, files))


def change_kind(editor: Editor, identity: str, kind: str) -> None:
    """The card moves there with its title and its own values, and takes the rest from its new kind."""
    single_out(editor, [identity])
    card, known = editor.card(identity), set(editor.deck().identities.values())
    sources.require_editable(card)
    own = card.origin.defaults if card.origin.is_kind else card.origin.own
    row = {
        name: sources.written_value(card, name) for name in ("title", *own) if name not in ("kind", "print")
    }
    row = {
        name: it if sources.has_names(card, name) else literally(it) for name, it in row.items() if it != ""
    }
    if None in row.values() or "card" in row:
        raise cannot_edit(card.place, "this card has values that the editor cannot move")
    _add(editor, [row], "", kind)
    added = set(editor.deck().identities.values()) - known
    if len(added) != 1:
        raise cannot_edit(card.place, f"the kind `{kind}` cannot take this card", "")
    delete(editor, [identity], heirs={added.pop(): identity})


def _in_kind_of(card: Card, row: Fields) -> Fields:
    """With the values that the kind's texts name. Beside a finished picture, a picture is one too."""
    defaults = card.origin.defaults
    texts = (as_text(node.plain()) for name, node in defaults.items() if name not in row)
    names = {name for text in texts for name in mentioned_names(text)} - defaults.keys() - row.keys()
    needed = {name: node.plain() for name, node in card.origin.own.items() if name in names}
    kind = {"kind": card.kind} if "kind" in card.origin.own else {}
    if card.origin.table:  # There, a value that names an empty cell is left out.
        return {**row, **kind}
    if "art" in row and sources.is_finished_picture(card):
        row = {("template" if name == "art" else name): value for name, value in row.items()}
    elif "art" in row and "art" in card.origin.own and not card.fields.keys() & {"title", "name"}:
        row = _like_untitled(card, row)
    return {**row, **needed, **kind}


def _like_untitled(card: Card, row: Fields) -> Fields:
    """Beside a picture without words, a picture has none either. Its name may be a flash card's answer."""
    own = card.origin.own
    looks = {name: own[name].plain() for name in ("template", "fit") if name in own}
    answer = {"answer": row["title"]} if "answer" in own and "title" in row else {}
    return {**answer, **looks, **{name: it for name, it in row.items() if name != "title"}}


def _add_to_list(deck: Deck, kind: str, rows: Sequence[Fields], files: OpenFiles) -> None:
    if not is_deck_file(deck.source):
        raise cannot_edit(Place(deck.source), sources.why_fixed(deck.cards[0]), "Add the card there.")
    home = sources.kind_mapping(deck, kind, files) or sources.deck_mapping(deck, files)
    if not (listed := home.get("cards")):
        files.yaml(deck.source).update(home, {"cards": list(rows)})
    elif listed.kind == "list":
        files.yaml(deck.source).append(listed, rows)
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
                table.set(after, sources.column_behind(card, name), cast(Typed, value))
        return
    text, mapping = files.yaml(card.place.file), sources.own_mapping(card, files)
    if card.origin.is_kind:  # It becomes a kind with two cards, of which the first is as it was.
        own = {it.name: it.value for it in mapping.children if it.name in ("title", "id")}
        text.update(mapping, {"id": None, "cards": [own, *rows]})
    elif mapping.parent:
        text.append(mapping.parent, rows, mapping)


def duplicate(editor: Editor, identity: str) -> None:
    """The copy follows the card, with a title that no card has and no id of its own."""
    single_out(editor, [identity])
    card = editor.card(identity)
    sources.require_editable(card)
    name = "name" if "name" in card.origin.own and "title" not in card.origin.own else "title"
    taken = {it.title for it in editor.deck().cards}
    title = next(it for it in numbered(f"{card.title} copy", " ") if it not in taken)
    changes: dict[str, Typed] = {name: literally(title)} if "title" in card.fields else {}

    def copy(_: Deck, files: OpenFiles) -> None:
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

    editor.change(copy)


def delete(editor: Editor, identities: Sequence[str], heirs: Mapping[str, str] = {}) -> None:
    """A kind goes with its last card. Each of the `heirs` takes over the identity of a card that goes."""
    deck, going = editor.deck(), set(identities)
    kinds = {card.kind for card in editor.cards(identities)}
    left = {deck.identities[card.id]: card for card in deck.cards if deck.identities[card.id] not in going}
    if not left:
        raise cannot_edit(None, "a deck needs at least one card", "Add a new one first.")
    kinds -= {card.kind for card in left.values()}
    kinds = {kind for kind in kinds if settings.node_at(deck, ["kinds", kind])}
    # A card that names its kind stands elsewhere, and so does one among the deck's own `cards:`.
    pairs = zip(identities, editor.cards(identities), strict=True)
    singly = [it for it, card in pairs if card.kind not in kinds or not _stands_in_its_kind(deck, card)]
    single_out(editor, singly)

    def spans(deck: Deck, files: OpenFiles) -> list[tuple[YamlText, YamlSpan]]:
        in_yaml = [card for card in editor.cards(singly) if not card.origin.table]
        found = [(files.yaml(card.place.file), sources.own_mapping(card, files)) for card in in_yaml]
        mappings = filter(None, (sources.kind_mapping(deck, kind, files) for kind in kinds))
        return [*found, *((files.yaml(deck.source), it) for it in mappings)]

    def spell_out(deck: Deck, files: OpenFiles) -> None:
        for text, span in spans(deck, files):
            text.spell_out(span)

    def remove(deck: Deck, files: OpenFiles) -> None:
        for card in editor.cards(singly):
            if layout := card.origin.table:
                files.table(layout).remove(files.table(layout).row_at(card.place))
        siblings: dict[YamlSpan, tuple[YamlText, list[YamlSpan]]] = {}
        for text, span in spans(deck, files):
            siblings.setdefault(_list_of(span), (text, []))[1].append(span)
        for text, children in siblings.values():
            text.remove(children)

    for card in editor.cards(singly):
        sources.require_editable(card)
    editor.change_values(spell_out)
    editor.change(remove, [heirs.get(it, it) for it in left])


def _stands_in_its_kind(deck: Deck, card: Card) -> bool:
    listed = settings.node_at(deck, ["kinds", card.kind, "cards"])
    return card.origin.is_kind or bool(
        listed and card.origin.source and listed.place == card.origin.source.place
    )


def move(editor: Editor, identity: str, to: str) -> None:
    """Into the place of the card `to`. Beside a card of another kind, its whole kind moves."""
    if any(map(sources.is_picture, editor.cards([identity, to]))):
        single_out(editor, [identity, to])
    order = list(editor.deck().identities.values())
    before = order.index(to) < order.index(identity)
    card, target = editor.cards([identity, to])
    for it in (card, target):
        sources.require_editable(it)
    if card.origin.table and card.place.file == target.place.file and card.place != target.place:
        layout = card.origin.table

        def move_row(_: Deck, files: OpenFiles) -> None:
            table = files.table(layout)
            table.move(table.row_at(card.place), table.row_at(target.place), before)

        editor.change(move_row)
        return

    def siblings(files: OpenFiles) -> tuple[YamlSpan, YamlSpan]:
        own, other = (_ancestors(_in_deck_file(it, files)) for it in editor.cards([identity, to]))
        for span, beside in ((a, b) for a in own for b in other if a.parent is b.parent and a is not b):
            if span.parent and (span.parent.kind == "list" or span.parent.name == "kinds"):
                return span, beside
        why = "one loop makes them" if card.place == target.place else "the file has them in different lists"
        raise cannot_edit(card.place, f"these cards cannot change places, since {why}", "")

    editor.change_values(lambda deck, files: files.yaml(deck.source).spell_out(siblings(files)[0]))
    editor.change(lambda deck, files: files.yaml(deck.source).move(*siblings(files), before))


def _in_deck_file(card: Card, files: OpenFiles) -> YamlSpan:
    """The card's mapping, or the `cards:` that names its table."""
    if card.origin.table and card.origin.source:
        return sources.span_of(card.origin.source, files)
    return sources.own_mapping(card, files)


def _write_out_loop(deck: Deck, card: Card, files: OpenFiles) -> None:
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
