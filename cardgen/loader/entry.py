"""A card as it is written, the keys that are not fields, and the typos that would turn one into a field."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from cardgen.diagnostics import Place
from cardgen.model.deck import Finish, TableLayout
from cardgen.model.geometry import Point
from cardgen.model.values import Node
from cardgen.spelling import one_letter_off, swapped_or_doubled

Keys = dict[str, Node]
RESERVED = ("count", "cards", "columns", "for_each", "template", "back", "card", "deck", "id", "kind")
COUNT_KEYS = ("count", "copies", "qty", "quantity")

#: One letter off a short key is usually another word (`pack`, `king`), so only long keys get that test.
_LONG_KEYS = ("count", "copies", "quantity", "columns", "for_each", "template")
_WORDS = frozenset(
    ("county", "court", "mount", "fount", "column", "copied", "copier", "copes", "cozies", "di")
)
_TYPOS = {
    "bak": "back",
    "bck": "back",
    "backs": "back",
    "knd": "kind",
    "kinds": "kind",
    "cnt": "count",
    "qnty": "qty",
    **dict.fromkeys(("of_copies", "no_of_copies", "num_copies", "number_of_copies"), "count"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    """One card, or with `for_each` a card for each turn of the loop."""

    own: Keys
    place: Place
    kind: str = "card"
    defaults: Keys = field(default_factory=dict)
    #: Whether its values come from file names, where a `$` means nothing.
    literal: bool = False
    landscape: bool = False
    #: How the pictures under `template` and `back` lie on the card.
    finishes: Mapping[str, Finish] = field(default_factory=dict)
    #: The card's size, where the deck gives none.
    size: Point | None = None
    #: The fields that its table has a column for, and those of them that are not meant to be shown.
    columns: frozenset[str] = frozenset()
    #: The field that each header of its table became.
    headers: Mapping[str, str] = field(default_factory=dict)
    skipped: frozenset[str] = frozenset()
    deck_list: Path | None = None
    table: TableLayout | None = None
    is_kind: bool = False
    source: Node | None = None
    is_generated: bool = False


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@lru_cache(maxsize=4096)
def near_miss(key: str) -> str | None:
    """The reserved key that a field's name was probably meant to be."""
    word = re.sub(r"[\s-]+", "_", key.strip().lower())
    if word in _TYPOS:
        return _TYPOS[word]
    if word in _WORDS or len(word) > 12:
        return None
    for meant in (*RESERVED, *COUNT_KEYS):
        if word == meant or (meant not in ("deck", "id") and swapped_or_doubled(word, meant)):
            return meant
    if not word.replace("_", "").isalpha():
        return None
    return next((meant for meant in _LONG_KEYS if one_letter_off(word, meant)), None)
