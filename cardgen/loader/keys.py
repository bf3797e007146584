"""The keys that are not fields, and the typos that would turn one into a field."""

from __future__ import annotations

import re
from functools import lru_cache

from cardgen.spelling import one_letter_off, swapped_or_doubled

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
