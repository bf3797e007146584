"""The expanded deck as JSON, CSV or lines of text."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardgen.model.deck import Deck
from cardgen.model.values import Number, Value, as_json, as_text


def as_list(deck: Deck) -> str:
    """The cards as a JSON list."""
    cards = [
        {"id": card.id, "kind": card.kind, "count": card.count, "fields": as_json(card.fields)}
        for card in deck.cards
    ]
    return json.dumps(cards, indent=2, ensure_ascii=False) + "\n"


def fields_text(fields: Mapping[str, Value]) -> str:
    return "; ".join(f"{name}: {_bracketed(value)}" for name, value in fields.items())


def _bracketed(value: Value) -> str:
    """With the brackets that tell `[[a], [b]]` from `[[a, b]]`."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(_bracketed, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{name}: {_bracketed(item)}" for name, item in value.items()) + "}"
    return as_text(value)


def as_csv(deck: Deck) -> str:
    """A plain list gets a `name[]` column, so that the table is read back as the same cards."""
    lists: dict[str, bool] = {}
    for card in deck.cards:
        for name, value in card.fields.items():
            lists[name] = lists.get(name, True) and _is_plain_list(value)
    writer = csv.writer(text := io.StringIO())
    headers = (f"{name}[]" if is_list else name for name, is_list in lists.items())
    writer.writerow(map(safe_cell, ("id", "kind", "count", *headers)))
    for card in deck.cards:
        values = (_in_cell(card.fields.get(name, ""), lists[name]) for name in lists)
        writer.writerow(map(safe_cell, (card.id, card.kind, str(card.count), *values)))
    return text.getvalue()


def _is_plain_list(value: Value) -> bool:
    return isinstance(value, tuple) and not any(
        isinstance(item, tuple | Mapping) or "," in as_text(item) for item in value
    )


def _in_cell(value: Value, in_list_column: bool) -> Value:
    return _bracketed(value) if isinstance(value, tuple | Mapping) and not in_list_column else value


def safe_cell(value: Value) -> str:
    """A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe leads."""
    text = as_text(value)
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky and not isinstance(value, Number) else text


def side_by_side(deck: Deck, others: Sequence[Deck]) -> Deck:
    """The deck with a field such as `title_de` for each value that differs in one of its other languages."""
    cards = list(deck.cards)
    for other in others:
        suffix = other.language.lower().replace("-", "_")
        for at, (card, same) in enumerate(zip(cards, other.cards, strict=True)):
            own = {f"{name}_{suffix}": it for name, it in same.fields.items() if it != card.fields.get(name)}
            cards[at] = replace(card, fields={**card.fields, **own})
    return replace(deck, cards=tuple(cards))
