"""The keys that are not fields, and the slips of the finger that would turn one into a field."""

from __future__ import annotations

import re
from functools import lru_cache

RESERVED = ("count", "cards", "columns", "for_each", "template", "back", "card", "deck", "id", "kind")
COUNT_KEYS = ("count", "copies", "qty", "quantity")

#: One letter off a short key is usually another word (`pack`, `king`), so only long keys get that test.
_LONG_KEYS = ("count", "copies", "quantity", "columns", "for_each", "template")
_WORDS = frozenset(
    ("county", "court", "mount", "fount", "column", "copied", "copier", "copes", "cozies", "di")
)
_SLIPS = {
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
    if word in _SLIPS:
        return _SLIPS[word]
    if word in _WORDS or len(word) > 12:
        return None
    for meant in (*RESERVED, *COUNT_KEYS):
        if word == meant or (meant not in ("deck", "id") and word in _fumbles(meant)):
            return meant
    if not word.replace("_", "").isalpha():
        return None
    return next((meant for meant in _LONG_KEYS if _one_letter_off(word, meant)), None)


def _fumbles(word: str) -> frozenset[str]:
    """The word with two neighbours swapped, or one letter doubled."""
    swapped = (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))
    doubled = (word[: i + 1] + word[i:] for i in range(len(word)))
    return frozenset((*swapped, *doubled))


def _one_letter_off(word: str, meant: str) -> bool:
    def shortened(text: str) -> list[str]:
        return [text[:i] + text[i + 1 :] for i in range(len(text))]

    if len(word) == len(meant):
        return sum(a != b for a, b in zip(word, meant, strict=True)) == 1
    return word in shortened(meant) or meant in shortened(word)
