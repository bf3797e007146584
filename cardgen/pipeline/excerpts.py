"""A deck's file as the loader read it, for quoting the line that a problem is on."""

from __future__ import annotations

from pathlib import Path

from cardgen.access import read_bytes
from cardgen.diagnostics import DeckError
from cardgen.loader.decoding import decode
from cardgen.loader.report import Report


def source_lines(file: Path) -> list[str]:
    """None at all, if the file is gone or is not text."""
    try:
        return decode(read_bytes(file, None), file, Report()).split("\n")
    except DeckError:
        return []
