"""A text file with all that a program tends to lose: its encoding, its byte order mark and its line ends."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import Place
from cardgen.editing import cannot_edit
from cardgen.storage.decoding import encodings_of

LINE_END = re.compile(r"\r\n?|\n")
_SAVE_AS_UTF8 = "Save the file as UTF-8, which has every character."


class Splice(NamedTuple):
    """New text for a stretch of a file's text."""

    start: int
    end: int
    text: str


class TextFile:
    """`raw` is the text as it is saved. `text` has `\\n` for every line end, as the loader reads it."""

    def __init__(self, path: Path, data: bytes, encoding: str | None = None) -> None:
        # Plain ASCII suits many encodings, and what is added to it must be UTF-8.
        is_plain = data.isascii() and b"\0" not in data
        self.path = path
        self.encoding = _without_mark(encoding or ("utf-8" if is_plain else encodings_of(data)[0]), data)
        self._is_guessed = not encoding and not self.encoding.startswith("utf")
        whole = data.decode(self.encoding, "replace")
        if whole.encode(self.encoding, "replace") != data:
            raise cannot_edit(Place(path), f"`{path.name}` cannot be saved again as it is", _SAVE_AS_UTF8)
        self.raw = whole.lstrip("\ufeff").rstrip("\x1a\0")
        self._head = whole[: len(whole) - len(whole.lstrip("\ufeff"))]
        self._tail = whole[len(whole.rstrip("\x1a\0")) :]
        self.text = LINE_END.sub("\n", self.raw)
        self.line_end = first[0] if (first := LINE_END.search(self.raw)) else "\n"

    def can_hold(self, text: str) -> bool:
        return text.encode(self.encoding, "ignore").decode(self.encoding) == text

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """The file's bytes after these changes to `text`. Those at one place stay in their order."""
        shortened = [found.start() - number for number, found in enumerate(re.finditer("\r\n", self.raw))]
        parts, done = list[str](), 0
        for start, end, text in sorted(dict.fromkeys(splices), key=lambda it: it[:2]):
            start, end = (at + bisect_left(shortened, at) for at in (start, end))
            if start < done:
                raise cannot_edit(
                    Place(self.path), "these changes are to the same value", "Make them one at a time."
                )
            parts += self.raw[done:start], text.replace("\n", self.line_end)
            done = end
        return self.encoded("".join([*parts, self.raw[done:]]))

    def encoded(self, raw: str) -> bytes:
        try:
            data = (self._head + raw + self._tail).encode(self.encoding)
        except UnicodeEncodeError as cause:
            message = (
                f"`{self.path.name}` is saved as {self.encoding}, which has no `{cause.object[cause.start]}`"
            )
            raise cannot_edit(Place(self.path), message, _SAVE_AS_UTF8) from None
        if self._is_guessed and data.decode(encodings_of(data)[0], "replace") != data.decode(self.encoding):
            message = f"`{self.path.name}` would no longer be read as {self.encoding} after this change"
            raise cannot_edit(Place(self.path), message, _SAVE_AS_UTF8)
        return data


def _without_mark(encoding: str, data: bytes) -> str:
    """The codec that takes a byte order mark for a character, and so leaves it as it is."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        return f"{name}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return name.removesuffix("-sig")
