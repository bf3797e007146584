"""Capitals and small letters, by the rules of a language. Python's own are right for most."""

from __future__ import annotations

import re
import unicodedata

_DOTTED_I = ("tr", "az")
#: An accent that parts two vowels becomes a diaeresis on the second.
_GREEK_HIATUS = re.compile("([ΑΕΟ])\u0301([ΙΥ])(?!\u0308)")
_GREEK_ACCENT = re.compile("(?<=[Α-Ω])(\u0308?)[\u0300\u0301\u0313\u0314\u0342]+")
#: The word for "or" keeps its accent.
_GREEK_OR = re.compile("(?<![\\w\u0300-\u036f])(Η\u0301)(?!\\w)")


def upper(text: str, language: str) -> str:
    if _base(language) in _DOTTED_I:
        return text.replace("i", "İ").upper()
    if _base(language) != "el":
        return text.upper()
    parts = _GREEK_OR.split(unicodedata.normalize("NFD", text.upper()))
    parts[::2] = (_GREEK_ACCENT.sub(r"\1", _GREEK_HIATUS.sub("\\1\\2\u0308", it)) for it in parts[::2])
    return unicodedata.normalize("NFC", "".join(parts))


def lower(text: str, language: str) -> str:
    return (text.replace("İ", "i").replace("I", "ı") if _base(language) in _DOTTED_I else text).lower()


def initial(letter: str, language: str) -> str:
    """A word's first letter as a capital."""
    return "İ" if letter == "i" and _base(language) in _DOTTED_I else letter.title()


def _base(language: str) -> str:
    return language.partition("-")[0].lower()
