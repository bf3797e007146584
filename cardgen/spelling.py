"""How near one word is to another, for every "Did you mean"."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a typo for. It is generous, so use it on a wrong word."""
    import difflib

    by_letters = {_taken_apart(name): name for name in known}
    found = difflib.get_close_matches(_taken_apart(word[:100]), by_letters, n=1, cutoff=cutoff)
    return by_letters[found[0]] if found else None


def _taken_apart(word: str) -> str:
    """A letter that lacks only its accent then counts as nearly right."""
    return unicodedata.normalize("NFD", word.lower())


def swapped_or_doubled(word: str, meant: str) -> bool:
    """Whether `word` is `meant` with two neighbouring letters swapped, or with one typed twice."""
    swapped = (meant[:i] + meant[i + 1] + meant[i] + meant[i + 2 :] for i in range(len(meant) - 1))
    doubled = (meant[: i + 1] + meant[i:] for i in range(len(meant)))
    return word in swapped or word in doubled


def one_letter_off(word: str, meant: str) -> bool:
    """Whether one letter is wrong, missing or extra."""

    def shortened(text: str) -> list[str]:
        return [text[:i] + text[i + 1 :] for i in range(len(text))]

    if len(word) == len(meant):
        return sum(a != b for a, b in zip(word, meant, strict=True)) == 1
    return word in shortened(meant) or meant in shortened(word)


def sorted_letters(word: str) -> str:
    """A key that words share if they differ only in case, punctuation and the order of their letters."""
    return "".join(sorted(filter(str.isalpha, word.lower())))
