"""Setting a card's values: for that card, or for all that share them."""

from __future__ import annotations

import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cardgen.diagnostics import refusal
from cardgen.editing import Typed, cannot_edit, cards, settings, sources
from cardgen.editing.editor import Editor
from cardgen.editing.sources import OpenFiles
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.editing.yaml_text import YamlText
from cardgen.model.deck import Card, Deck

#: Whose value it is to be. `anchor` is for all that take it from one YAML anchor.
Scope = Literal["card", "loop", "anchor", "kind", "deck"]
#: The picture's own control sets these.
FOCUS_FIELDS = ("art_focus", "art_zoom")
#: These read back in another spelling than they are given in.
_RESPELLED = ("count", "card", "id", "kind", "template", "back")


class NewValue(NamedTuple):
    """`card` is an identity. A `$name` in the value is filled in only if it `has_names`.

    Unless `was` is None, it is what the user saw there, and the edit is refused if that has changed.
    """

    card: str
    field: str
    value: Typed
    scope: Scope = "card"
    was: Typed = None
    has_names: bool = False


def set_values(editor: Editor, edits: Sequence[NewValue]) -> None:
    """No card changes but those that are meant."""
    found = editor.cards([it.card for it in edits])
    for card, edit in zip(found, edits, strict=True):
        require_as_seen(sources.written_value(card, edit.field), edit.was, edit.value)
    edits = [it for card, edit in zip(found, edits, strict=True) for it in _with_implied(card, edit)]
    cards.single_out(editor, _to_single_out(editor, edits))
    before = editor.deck()
    after = _write(editor, edits)
    if others := list(_taken_along(editor, before, after, edits)):
        cards.single_out(editor, [it.card for it in others])
        _write(editor, others)


def require_as_seen(now: Typed, was: Typed, value: Typed) -> None:
    """Refuse an edit if the value has changed since the user saw it, and not to what they typed."""
    if was is not None and comparable(now) not in (comparable(was), comparable(value)):
        theirs = (
            f"It is now “{textwrap.shorten(text, 300)}”." if (text := comparable(now)) else "It is empty now."
        )
        raise refusal("edit-conflict", None, "this was changed elsewhere meanwhile", theirs)


def comparable(value: Typed) -> str:
    """The same for values that print alike. A table drops the spaces around a cell."""
    if isinstance(value, dict):
        value = [f"{name}: {it}" for name, it in value.items()]
    if isinstance(value, list):
        value = "\n".join(value)
    text = "" if value is None else str(value)
    text = unicodedata.normalize("NFC", "\n".join(text.replace("\ufeff", "").strip().splitlines()))
    return text.lower() if text.lower() in ("true", "false") else text


def _with_implied(card: Card, edit: NewValue) -> Iterator[NewValue]:
    """Nothing for a card that has this value already."""
    now, is_own = sources.written_value(card, edit.field), edit.scope == "card"
    if is_own and (now == edit.value or (now == "" and edit.value in (None, [], {}))):
        return
    yield edit._replace(was=None)
    if edit.field == "art" and edit.scope in ("card", "loop"):
        own = card.origin.defaults if card.origin.is_kind else card.origin.own
        yield from (NewValue(edit.card, name, None, edit.scope) for name in FOCUS_FIELDS if name in own)
    if edit.field == "template" and is_own and edit.value and sources.is_finished_picture(card):
        yield NewValue(edit.card, "art", card.template.text)


def _to_single_out(editor: Editor, edits: Sequence[NewValue]) -> list[str]:
    """A loop stays if all its cards get the same value."""
    own = [it for it in edits if it.scope == "card"]
    pairs = list(zip(editor.cards([it.card for it in own]), own, strict=True))
    made = Counter(card.place for card in editor.deck().cards)
    alike = Counter((card.place, edit.field, str(edit.value)) for card, edit in pairs)
    return [
        edit.card
        for card, edit in pairs
        if not sources.is_in_loop(card) or alike[card.place, edit.field, str(edit.value)] < made[card.place]
    ]


def _write(editor: Editor, edits: Sequence[NewValue]) -> Deck:
    identities = [it.card for it in edits]
    found = editor.cards(identities)
    after = editor.change_values(lambda deck, files: _splice(deck, found, edits, files))
    for card, edit in zip(editor.cards(identities), edits, strict=True):
        _require_as_typed(card, edit)
    return after


def _splice(deck: Deck, found: Sequence[Card], edits: Sequence[NewValue], files: OpenFiles) -> None:
    updates: dict[YamlSpan, tuple[YamlText, dict[str, object]]] = {}
    shared: dict[tuple[str, ...], object] = {}
    for card, edit in zip(found, edits, strict=True):
        value = edit.value if edit.has_names else sources.literally(edit.value)
        if edit.scope in ("kind", "deck"):
            shared[("kinds", card.kind, edit.field) if edit.scope == "kind" else (edit.field,)] = value
            continue
        sources.require_editable(card)
        field = sources.column_behind(card, edit.field)
        if layout := card.origin.table:
            table = files.table(layout)
            table.set(table.row_at(card.place), field, value)
        elif edit.scope == "anchor" and (node := sources.source_of(card, field, files).node):
            files.yaml(node.place.file).replace(sources.span_of(node, files), value or "")
        else:
            mapping = sources.own_mapping(card, files)
            _, values = updates.setdefault(mapping, (files.yaml(card.place.file), {}))
            values[sources.key_in(mapping, field)] = sources.with_size(mapping, field, value)
    for mapping, (text, values) in updates.items():
        text.update(mapping, values)
    for path, new in shared.items():
        settings.splice_at(deck, files, path, new)


def _require_as_typed(card: Card, edit: NewValue) -> None:
    if edit.scope != "card" or edit.value is None or edit.has_names:
        return
    if edit.field in _RESPELLED and not (edit.field == "count" and str(edit.value).isdecimal()):
        return
    wanted = str(int(str(edit.value))) if edit.field == "count" else edit.value
    if comparable(sources.value_of(card, edit.field)) != comparable(wanted):
        why = "would not read back as typed" if edit.value else "would take its kind's value if it were empty"
        raise cannot_edit(card.place, f"`{edit.field}` {why}", "")


def _taken_along(editor: Editor, before: Deck, after: Deck, edits: Sequence[NewValue]) -> Iterator[NewValue]:
    """The old value for each card that has changed only because it shares a YAML anchor."""
    if not any("*" in file.text for file in before.trees.values()):
        return
    pairs = list(zip(editor.cards([it.card for it in edits]), edits, strict=True))
    for_all = {it.field for it in edits if it.scope in ("anchor", "deck")}
    for field in {it.field for it in edits} - for_all:
        places = {card.place for card, edit in pairs if edit.field == field}
        kinds = {card.kind for card, edit in pairs if edit.field == field and edit.scope == "kind"}
        for old, new in zip(before.cards, after.cards, strict=True):
            is_meant = new.place in places or new.kind in kinds or field == "id"
            if is_meant:
                continue
            if (was := sources.written_value(old, field)) != sources.written_value(new, field):
                has_names = sources.has_names(old, field)
                yield NewValue(before.identities[old.id], field, was, has_names=has_names)
