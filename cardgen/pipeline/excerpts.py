"""A deck's file as the loader read it, for quoting the line that a problem is on."""

from __future__ import annotations

from pathlib import Path

from cardgen.diagnostics import DeckError
from cardgen.loader import read_text


def source_lines(file: Path) -> list[str]:
    """None at all, if the file is gone or is not text."""
    try:
        return read_text(file).split("\n")
    except DeckError:
        return []
