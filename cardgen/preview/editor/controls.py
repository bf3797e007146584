"""Which fields the editor offers, in what order, and with which control."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from cardgen.model.deck import Deck
from cardgen.model.values import Value
from cardgen.storage.deck_folder import PICTURE_SUFFIXES

_ORDER = (
    *("title", "name", "count", "question", "answer", "text", "abilities", "flavor", "art"),
    *("cost", "power", "type", "color", "stats"),
)
#: The fields of the built-in templates that are not one line of text.
_KNOWN = {
    **dict.fromkeys(("text", "flavor", "question", "answer"), "text"),
    **dict.fromkeys(("instant", "reminders"), "switch"),
    **{"count": "count", "art": "picture", "abilities": "list", "stats": "pairs"},
}
_LONG_TEXT = 40


def in_order(fields: Iterable[str]) -> list[str]:
    return sorted(
        dict.fromkeys(fields), key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER)
    )


def examples(deck: Deck) -> dict[str, Value]:
    """A value of each field, from the first card that has it."""
    return {
        name: value for card in reversed(deck.cards) for name, value in card.fields.items() if value != ""
    }


def control_for(field: str, example: Value | None) -> str:
    if isinstance(example, bool):
        return "switch"
    if isinstance(example, tuple | Mapping):
        return "list" if isinstance(example, tuple) else "pairs"
    if example is not None and _KNOWN.get(field) in ("list", "pairs", "switch"):
        return "text"
    if field in _KNOWN:
        return _KNOWN[field]
    if field.endswith(("color", "colour")):
        return "color"
    text = str(example or "")
    if text.lower().endswith(PICTURE_SUFFIXES):
        return "picture"
    return "text" if len(text) > _LONG_TEXT or "\n" in text else "line"
