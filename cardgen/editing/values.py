"""Setting values: for one card, for all that share them, or the number in a rule."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardgen.editing import Typed, cannot_edit, conflict, sources
from cardgen.editing.sources import OpenFiles
from cardgen.editing.yaml_spans import YamlSpan
from cardgen.editing.yaml_text import YamlText
from cardgen.loader.yaml.writing import without_names
from cardgen.model.deck import Card, Deck, RuleResult

Scope = Literal["card", "written", "kind", "deck", "translation"]


class NewValue(NamedTuple):
    """`scope` says whose it is to be. `written` changes it where it stands, `$names` and all.

    Unless `was` is None, it is what the user saw there, and the edit is refused if that has changed.
    """

    card: str
    field: str
    value: Typed
    scope: Scope = "card"
    was: Typed = None


def set_values(deck: Deck, cards: Sequence[Card], edits: Sequence[NewValue], files: OpenFiles) -> None:
    """`cards` has the card of each edit."""
    updates: dict[YamlSpan, tuple[YamlText, dict[str, object]]] = {}
    for card, edit in zip(cards, edits, strict=True):
        field = sources.column_behind(card, edit.field) if edit.scope == "card" else edit.field
        source = sources.source_of(card, field, files)
        _require_as_seen(card, edit, source)
        value = edit.value if edit.scope == "written" else literally(edit.value)
        if value in ("", [], {}) and source.giver == "nothing" and edit.scope == "card":
            continue
        is_own = edit.scope == "card" or (edit.scope == "written" and source.giver in ("card", "nothing"))
        if edit.scope == "card" or (is_own and sources.why_fixed(card)):
            sources.require_own_values(card)
        if is_own and (layout := card.origin.table):
            table = files.table(layout)
            table.set(table.row_at(card.place), field, value)
        elif edit.scope == "written" and source.node and not is_own:
            files.yaml(source.node.place.file).replace(sources.span_of(source.node, files), value or "")
        else:
            mapping = _mapping_for(deck, card, edit.scope, files)
            text = files.yaml(card.place.file if is_own else deck.source)
            key = sources.key_in(mapping, field)
            own = mapping.get(key)
            if edit.scope == "card" and own and {own.anchor, mapping.anchor} & text.spans.aliased:
                message = "other cards take this value through its anchor"
                raise cannot_edit(card.place, message, "Change it for all.")
            _, values = updates.setdefault(mapping, (text, {}))
            values[key] = _with_size(mapping, value) if field == "card" else value
    for mapping, (text, values) in updates.items():
        text.update(mapping, values)


def _require_as_seen(card: Card, edit: NewValue, source: sources.FieldSource) -> None:
    """Refuse the edit if the value has changed since the user saw it, and not to what they typed."""
    now = sources.typed(source.node.plain()) if edit.scope == "written" and source.node else None
    now = sources.value_of(card, edit.field) if now is None else now
    if edit.was is not None and comparable(now) not in (comparable(edit.was), comparable(edit.value)):
        raise conflict(source.node.place if source.node else card.place, f"`{edit.field}`")


def literally(value: Typed) -> Typed:
    """The value to write, so that no `$` in it is filled in."""
    if isinstance(value, list):
        return list(map(without_names, value))
    if isinstance(value, dict):
        return {without_names(name): without_names(item) for name, item in value.items()}
    return without_names(value) if isinstance(value, str) else value


def comparable(value: Typed) -> str:
    """The same for values that print alike. A table drops the spaces around a cell."""
    parts = [f"{name}: {it}" for name, it in value.items()] if isinstance(value, dict) else value
    text = "\n".join(parts) if isinstance(parts, list) else "" if parts is None else str(parts)
    text = unicodedata.normalize("NFC", "\n".join(text.replace("\ufeff", "").strip().splitlines()))
    return text.lower() if text.lower() in ("true", "false") else text


def _mapping_for(deck: Deck, card: Card, scope: Scope, files: OpenFiles) -> YamlSpan:
    if scope == "deck":
        return sources.deck_mapping(deck, files)
    if scope != "kind":
        return sources.own_mapping(card, files)
    if not (mapping := sources.kind_mapping(deck, card.kind, files)):
        raise cannot_edit(card.place, f"`kinds:` has no `{card.kind}`", "Change it for the card or the deck.")
    return mapping


def _with_size(mapping: YamlSpan, size: Typed) -> object:
    """`card:` keeps its bleed, and its short form where that will do."""
    old = mapping.get("card")
    if not isinstance(size, dict):
        return size
    given = {it.name: it.value for it in old.children} if old else {}
    is_short = size.get("shape") == "rectangle" and not given
    return size.get("size") if is_short else given | size


def recount(rule: RuleResult, files: OpenFiles) -> None:
    """Where the rule's sentence has the old number once, that changes too."""
    text = files.yaml(rule.place.file)
    if not rule.recount or not (bound := text.spans.at(rule.recount.place, "scalar")):
        raise cannot_edit(rule.place, "this rule has no single number to change")
    number = str(rule.recount.found)
    text.replace(bound, number)
    sentence, times = re.subn(rf"(?<![\w.,]){re.escape(bound.value)}(?!\w|[.,]\d)", number, rule.sentence)
    if times == 1 and (body := text.spans.under_key(rule.place)):
        text.rename(body, sentence)
