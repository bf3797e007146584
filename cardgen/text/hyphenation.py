"""Where the words of a language may be broken."""

from __future__ import annotations

import re

from cardgen.diagnostics import refusal

SOFT_HYPHEN = "\xad"
#: A word that has soft hyphens of its own is left alone, and so is one too short to be worth breaking.
_WORD = re.compile(r"(?<![\w\xad])[^\W\d_]{6,60}(?![\w\xad])")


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
