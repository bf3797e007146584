"""Diagnostics as the page shows them, each with its line of the source."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardgen.diagnostics import Diagnostic, Place
from cardgen.loader import source_lines

#: How many characters of a line are shown on either side of the fault.
_REACH = 70
_MOST_PLACES = 30
_WORD = re.compile(r"\w{1,30}|.?", re.DOTALL)


class Sources:
    """The deck's files as they are at one moment. Nothing is quoted from outside its folders."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._names: dict[Path, str] = {}
        self._lines: dict[Path, list[str]] = {}

    def problem(self, item: Diagnostic) -> dict[str, Any]:
        return {
            "code": item.code,
            "severity": item.severity,
            "message": item.message,
            "hint": item.hint,
            "cards": item.cards,
            "place": self.place(item.place) if item.place else "",
            "excerpt": self._excerpt(item.place) if item.place else None,
            "related": [(self.place(place), text) for place, text in item.other_places[:_MOST_PLACES]],
            "choices": [
                {"label": it.label, "settings": it.settings, "text": it.line or it.flags}
                for it in item.choices
            ],
        }

    def place(self, place: Place) -> str:
        """`cards.csv:12`, from the deck's folder."""
        if (name := self._names.get(file := place.file)) is None:
            inside = file.is_relative_to(self._folders[0]) and file != self._folders[0]
            name = self._names[file] = file.relative_to(self._folders[0]).as_posix() if inside else file.name
        spot = f"{name}:{place.line}" if place.line else name
        return f"{spot} (sheet {place.sheet})" if place.sheet else spot

    def _excerpt(self, place: Place) -> dict[str, Any] | None:
        """The line, cut in three: before the fault, its first word, and after."""
        text = place.excerpt or "".join(self._read(place)[place.line - 1 : place.line]).rstrip()
        if not text.strip():
            return None
        at = max(0, place.column - 1) if not place.excerpt else 0
        end = at + len(_WORD.findall(text[at:])[0]) if place.column and not place.excerpt else at
        start, stop = max(0, at - _REACH), max(end + _REACH, 2 * _REACH)
        before = ("…" if start > 0 else "") + text[start:at].lstrip()
        after = text[end:stop] + ("…" if len(text) > stop else "")
        return {"line": place.line, "parts": (before, text[at:end], after)}

    def _read(self, place: Place) -> list[str]:
        file = place.file
        if not place.line or not any(file.is_relative_to(folder) for folder in self._folders):
            return []
        if file not in self._lines:
            self._lines[file] = source_lines(file)
        return self._lines[file]
