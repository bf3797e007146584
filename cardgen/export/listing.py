"""The expanded deck as JSON or CSV."""

from __future__ import annotations

import csv
import io
import json

from cardgen.model import Deck, Number, Value, as_json, as_text


def as_list(deck: Deck) -> str:
    cards = [
        {"id": card.id, "kind": card.kind, "count": card.count, "fields": as_json(card.fields)}
        for card in deck.cards
    ]
    return json.dumps(cards, indent=2, ensure_ascii=False) + "\n"


def as_csv(deck: Deck) -> str:
    names = list(dict.fromkeys(name for card in deck.cards for name in card.fields))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(map(_cell, ("id", "kind", "count", *names)))
    for card in deck.cards:
        writer.writerow(
            map(_cell, (card.id, card.kind, str(card.count), *(card.fields.get(n, "") for n in names)))
        )
    return text.getvalue()


def _cell(value: Value) -> str:
    """A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe leads."""
    text = as_text(value)
    risky = text.lstrip().startswith(tuple("=+-@＝＋－＠")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky and not isinstance(value, Number) else text
