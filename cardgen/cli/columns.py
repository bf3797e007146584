"""Lining a user's text up in columns."""

from __future__ import annotations

import unicodedata

from cardgen.cli.terminal import plain


def one_line(text: str) -> str:
    """As the terminal will show it, so that columns line up where it must spell a letter out."""
    return " ".join(plain(text).split())


def width_of(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))
