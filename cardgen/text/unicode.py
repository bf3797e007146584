"""What Unicode and a language say of a text: where it may break, which way it runs, and its capitals."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from cardgen.diagnostics import refusal

T = TypeVar("T")

#: ICU breaks these after each space and nowhere else, and takes long to say so.
_PLAIN_WORDS = re.compile(r"(?:[0-9A-Za-zÀ-ÖØ-öø-ſ]++[.,:;!?]?(?: |\Z))*+")
_UP_TO_SPACE = re.compile("[^ ]+ ?")
#: ICU would also break `x-ray`, `3-sided` and `4/4` at their sign.
_STAYS_WHOLE = re.compile(r"[-–—/](?!(?<=\w\w.)[^\W\d]\w)(?=[!-\u0dff])")
#: The space after an amount that stands before its icon: `+1 {coin}`, `X {coin}`, `2x {coin}` or `× {coin}`.
_BEFORE_ICON = re.compile(r"(?:[\d½¼¾+−±×]|(?<![^\W\d])[Xx]|(?<![^ (])-) +(?=\ufffc|[×x] +\ufffc)")
#: The space in `{coin} ×2` and `{sword} +1`, unless that amount has an icon of its own.
_AFTER_ICON = re.compile(r"\ufffc +(?=[+−×x-](?:\d++|X\b)(?! *\ufffc))")
# Compiling these takes long, and most decks never need them.
_RIGHT_TO_LEFT = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]"
_JOINS = "[\u200c\u200d\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e01ef]"
_DOTTED_I = ("tr", "az")
#: An accent that parts two vowels becomes a diaeresis on the second.
_GREEK_HIATUS = re.compile("([ΑΕΟ])\u0301([ΙΥ])(?!\u0308)")
_GREEK_ACCENT = re.compile("(?<=[Α-Ω])(\u0308?)[\u0300\u0301\u0313\u0314\u0342]+")
#: The word for "or" keeps its accent.
_GREEK_OR = re.compile("(?<![\\w\u0300-\u036f])(Η\u0301)(?!\\w)")
SOFT_HYPHEN = "\xad"
#: A word that has soft hyphens of its own is left alone, and so is one too short to be worth breaking.
_WORD = re.compile(r"(?<![\w\xad])[^\W\d_]{6,60}(?![\w\xad])")


def unbreakable_units(text: str, language: str = "und") -> list[str]:
    """The text cut wherever a line may end. Spaces stay with the unit before them."""
    if _PLAIN_WORDS.fullmatch(text):
        return _UP_TO_SPACE.findall(text)
    from icu4py.breakers import LineBreaker

    # An icon stands in the text as U+FFFC, and wraps with the word that it touches.
    units = list(LineBreaker(text.replace("\ufffc", "X"), language.replace("-", "_")))
    joined = {found.end() for found in _STAYS_WHOLE.finditer(text)}
    if not joined and "\ufffc" not in text:
        return units
    ends = [end for end in accumulate(map(len, units)) if end not in joined]
    return [text[start:end] for start, end in pairwise([0, *ends])]


def counted_icons(text: str) -> set[int]:
    """The places between an amount and the icon that it counts, where a line should not end."""
    if "\ufffc" not in text:
        return set()
    return {found.end() for pattern in (_BEFORE_ICON, _AFTER_ICON) for found in pattern.finditer(text)}


def clusters(text: str) -> Iterator[str]:
    """Characters with the accents and modifiers that must come from the same font."""
    start = 0
    for at in range(1, len(text)):
        char = text[at]
        if not (unicodedata.category(char)[0] == "M" or re.match(_JOINS, char) or text[at - 1] == "\u200d"):
            yield text[start:at]
            start = at
    yield text[start:]


def direction_levels(text: str) -> tuple[int, list[int]] | None:
    """The paragraph's level and each character's, odd for right to left. None if all runs left to right."""
    if text.isascii() or not re.search(_RIGHT_TO_LEFT, text):
        return None
    from bidi import algorithm

    # The library predates isolates, and knows no character that is newer than this Python.
    unknown = ("", "LRI", "RLI", "FSI", "PDI", "B")
    text = "".join("\u200b" if unicodedata.bidirectional(char) in unknown else char for char in text)
    storage = algorithm.get_empty_storage()
    base = storage["base_level"] = algorithm.get_base_level(text)
    storage["base_dir"] = "LR"[base]
    algorithm.get_embedding_levels(text, storage)
    chars = list(storage["chars"])
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    levels: list[int] = []
    for char in chars:
        levels.append(levels[-1] if char["orig"] == "BN" and levels else char["level"])
    return base, levels


def visual_order(items: Sequence[T], levels: Sequence[int]) -> list[T]:
    order = list(zip(levels, items, strict=True))
    for level in range(max(levels, default=0), 0, -1):
        start = 0
        for at in range(len(order) + 1):
            if at == len(order) or order[at][0] < level:
                order[start:at] = order[start:at][::-1]
                start = at + 1
    return [item for _, item in order]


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


def hyphenated(text: str, language: str) -> str:
    """With a soft hyphen at each break. Raises DeckError for a language that has no patterns."""
    import pyphen

    if not (known := pyphen.language_fallback("en-US" if language == "en" else language)):
        message = f"cardgen cannot hyphenate the language `{language}`"
        raise refusal(
            "no-hyphenation", None, message, "Check `language:`, or type soft hyphens in the words."
        )
    patterns = pyphen.Pyphen(lang=known, left=3, right=3)
    return _WORD.sub(lambda word: patterns.inserted(word[0], SOFT_HYPHEN), text)
