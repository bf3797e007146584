"""From a file's bytes to text, in the encodings that editors and spreadsheets save."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from cardgen.diagnostics import Diagnostic, Place, note, refusal, warning

#: Western DOS (cp850) is not among them, since short Windows files would be taken for it.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{number}" for number in (*range(1250, 1258), 866, 874, 932, 949)),
    *("mac-roman", "koi8-r", "gb18030", "big5hkscs"),
)
_SAVE_AS_UTF8 = "Save the file as UTF-8 (in Excel: CSV UTF-8)"


def encoding_of(data: bytes) -> str:
    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def decode(data: bytes, file: Path, encoding: str | None = None) -> tuple[str, list[Diagnostic]]:
    """The file's text with `\\n` for every line end, and a word to check if its encoding is a guess."""
    name = codecs.lookup(encoding or encoding_of(data)).name
    try:
        text = data.decode(name)
    except UnicodeError as cause:
        place = Place(file, data.count(b"\n", 0, getattr(cause, "start", 0)) + 1)
        raise refusal("encoding", place, f"`{file.name}` is not readable text", f"{_SAVE_AS_UTF8}.") from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    is_sure = encoding or name.startswith("utf") or text.isascii()
    return text, [] if is_sure else [_guessed(text, name, file)]


def _guessed(text: str, encoding: str, file: Path) -> Diagnostic:
    word = next(found for found in re.finditer(r'[^\s,;"]+|[^\x00-\x7f]', text) if not found[0].isascii())
    place = Place(file, text.count("\n", 0, word.start()) + 1)
    message = f"`{file.name}` is not UTF-8, so it was read as {encoding}, which gives `{word[0][:30]}`"
    hint = f"Check that word. {_SAVE_AS_UTF8}, or give a table its `encoding:` beside `file:`."
    # Western Windows is what Excel saves by default, and it is rarely mistaken.
    return (note if encoding == "cp1252" else warning)("encoding", place, message, hint)
