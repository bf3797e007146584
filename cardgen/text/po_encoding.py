"""From the bytes of a gettext catalogue to its text."""

from __future__ import annotations

import json
import re
from pathlib import Path

from cardgen.diagnostics import Place, refusal

_CHARSET = re.compile(rb"charset=([\w.:-]+)")
#: A comment, and the joint between two strings.
_NOT_TEXT = re.compile(rb'(?<![^\r\n])#[^\r\n]*|"\s+"')
_HEADER = re.compile(rb'msgid\s*""\s*msgstr\s*"((?:[^"\\]|\\.)*+)')
#: What a plain text editor may save a language in, without changing the file's `charset=`.
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "be bg kk mk ru sr uk",
    "koi8-r": "ru",
    "cp866": "ru",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5hkscs": "zh",
}
_WESTERN = "cp1252"


def decode_catalogue(data: bytes, file: Path) -> tuple[str, str]:
    """The text with the line ends that it has, and its encoding. Raises DeckError."""
    marked = json.detect_encoding(data)  # UTF-8, unless the first bytes show a mark or wide characters.
    encoding = _encoding(data, file) if marked == "utf-8" else marked
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0"), encoding
    except UnicodeError as cause:
        place = Place(file, data.count(b"\n", 0, getattr(cause, "start", 0)) + 1)
        message = f"this line is not {encoding.removesuffix('-sig').upper()}, as the catalogue should be"
        hint = "Save the file as UTF-8, or write its real encoding after `charset=` in its header."
        raise refusal("bad-catalogue", place, message, hint) from None


def _stated(data: bytes, file: Path) -> str:
    """The header's `charset=`. A header that nobody has filled in, or none at all, means UTF-8."""
    header = _HEADER.search(_NOT_TEXT.sub(b"", data))
    found = header and _CHARSET.search(header[1])
    name = found[1].decode() if found else "CHARSET"
    if name.upper() in ("CHARSET", "UTF-8", "UTF8", "ASCII", "US-ASCII"):
        return "utf-8"
    if _read(b'msgid "\\n"', name) == 'msgid "\\n"':
        return name
    if _read(data, "utf-8") is not None:
        return "utf-8"
    place = Place(file, data.count(b"\n", 0, max(0, data.find(b"charset="))) + 1)
    hint = "Write one such as `UTF-8`, `ISO-8859-2` or `CP1252`."
    raise refusal("bad-catalogue", place, f"a catalogue cannot have the charset `{name[:40]}`", hint)


def _encoding(data: bytes, file: Path) -> str:
    """The stated one, unless the file was plainly saved in another."""
    stated = _stated(data, file)
    as_stated, as_utf8 = _read(data, stated), _read(data, "utf-8")
    is_sound = as_stated is not None and not re.search("[\x80-\x9f]", as_stated)
    if as_utf8 is None:
        return stated if is_sound else _code_page(data, file) or stated
    # A few bytes may be UTF-8 by chance, but they then spell nothing that the stated encoding has.
    return stated if is_sound and as_utf8.encode(stated, "ignore").isascii() else "utf-8"


def _code_page(data: bytes, file: Path) -> str | None:
    """The code page of the language that the file is named for, if the bytes look like it too."""
    import chardet

    as_utf8 = data.decode("utf-8", "replace")
    if 2 * len(re.findall("[^\0-\x7f\ufffd]", as_utf8)) >= as_utf8.count("\ufffd"):
        return None  # It is UTF-8 with a few stray bytes, and a code page would garble all the rest.
    language = re.split("[-_]", file.stem.lower())[0]
    usual = [name for name, languages in _CODE_PAGES.items() if language in languages.split()] or [_WESTERN]
    known = ["utf-8", _WESTERN, *_CODE_PAGES, "mac-roman", "iso8859-2"]
    seen = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=known)["encoding"]
    text = _read(data, seen or "utf-8")
    return next((name for name in usual if text and _read(data, name) == text), None)


def _read(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except (ValueError, LookupError):
        return None
