"""From a file's bytes to text, in the encodings that editors and spreadsheets save."""

from __future__ import annotations

import codecs
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cardgen.diagnostics import Choice, Diagnostic, Place, error, question, refusal

_USUAL = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{number}" for number in (*range(1250, 1258), 866, 874, 932, 949)),
    *("koi8-r", "gb18030", "big5hkscs"),
)
#: Old Macs and Western DOS. They score well on any Western text, so they count only where they clearly win.
_RARE = ("mac-roman", "cp850")
_CLEAR_WIN = 1.05
#: Fewer accented letters than this tell nothing about their encoding.
_ENOUGH_ACCENTS = 3
_MOST_RIVALS = 4
_ALWAYS_OFFERED = ("cp1252", "cp1250", "cp1251", *_RARE)
_WORD = re.compile(r'[^\s,;"]+|[^\x00-\x7f]')
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']([\w.-]+)""")
SAVE_AS_UTF8 = "Save the file as UTF-8 (a table in Excel: CSV UTF-8)."
#: What XML cannot hold, so no card can.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes, file: Path, encoding: str | None = None) -> tuple[str, list[Diagnostic]]:
    """The file's text with `\\n` for every line end, and a question if its encoding is in doubt."""
    names = [encoding] if encoding else encodings_of(data)
    try:
        text = data.decode(names[0])
    except UnicodeError as cause:
        place = Place(file, data.count(b"\n", 0, getattr(cause, "start", 0)) + 1)
        raise refusal("encoding", place, f"`{file.name}` is not readable text", SAVE_AS_UTF8) from None
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    return text, [_which(names, data, file)] if len(names) > 1 else []


def decode_xml(data: bytes, file: Path) -> str:
    """Where the bytes leave a doubt, its first line must name the encoding."""
    text, questions = decode(data, file)
    if not questions:
        return text
    stated = _XML_ENCODING.match(data)
    with suppress(LookupError):
        return decode(data, file, stated[1].decode() if stated else "utf-8")[0]
    raise refusal("encoding", Place(file, 1), f"`{file.name}` names an unknown encoding", SAVE_AS_UTF8)


def encodings_of(data: bytes) -> list[str]:
    """The likeliest encoding. If it is in doubt, the others that give another text follow it."""
    import chardet

    found = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=(*_USUAL, *_RARE)
    )
    scores = {codecs.lookup(it["encoding"] or "utf-8").name: it["confidence"] for it in found}
    ranked = sorted(scores, key=lambda name: -scores[name] / (_CLEAR_WIN if name in _RARE else 1))
    best = ranked[0]
    if best.startswith("utf"):
        return [best]
    if data.isascii():
        return ["utf-8"]
    readings: dict[str, str] = {}
    for name in (*ranked, *_ALWAYS_OFFERED):
        readings.setdefault(data.decode(name, "replace"), name)
    others = [name for text, name in readings.items() if name != best and "\ufffd" not in text]
    rivals = [name for name in others if name not in _RARE and scores.get(name, 0) > scores[best] / 2]
    accents = len(re.findall(rb"[\x80-\xff]", data))
    if not rivals and best not in _RARE and accents >= _ENOUGH_ACCENTS:
        return [best]
    usual = (readings[data.decode(name, "replace")] for name in _ALWAYS_OFFERED)
    return list(dict.fromkeys([best, *rivals[:_MOST_RIVALS], *(name for name in usual if name in others)]))


def _which(encodings: list[str], data: bytes, file: Path) -> Diagnostic:
    """Each choice shows as many words as it takes to tell it from the others."""
    texts = [data.decode(name, "replace") for name in encodings]
    words = [list(dict.fromkeys(it[:30] for it in _WORD.findall(text) if not it.isascii())) for text in texts]
    telling = {0}
    for at, one in enumerate(words):
        for other in words[:at]:
            pairs = enumerate(zip(one, other, strict=False))
            telling.add(next((index for index, (left, right) in pairs if left != right), 0))
    choices = (
        Choice(", ".join(own[index] for index in sorted(telling) if index < len(own)), {"encoding": name})
        for name, own in zip(encodings, words, strict=True)
    )
    line = len(re.split(rb"[\x80-\xff]", data, maxsplit=1)[0].replace(b"\r\n", b"\n").split(b"\n"))
    return question("encoding", Place(file, line), f"`{file.name}` is not UTF-8. Which is right?", *choices)


def clean(text: str, place: Place, tell: Callable[[Diagnostic], None]) -> str:
    """A value with composed accents, one kind of line break, and nothing that cannot be printed."""
    if text.isascii() and text.isprintable():
        return text
    text = _BREAK.sub("\n", text).replace("\ufeff", "")
    if found := _CONTROL.search(text):
        message = f"the text holds the control character U+{ord(found[0]):04X}"
        tell(error("control-character", place, message, "Delete it, or type the text again."))
        text = _CONTROL.sub("", text)
    return unicodedata.normalize("NFC", text)


def for_excel(table: bytes) -> bytes:
    """Without a mark at its start, Excel takes a table in UTF-8 for the local code page."""
    is_utf8 = table.decode(errors="ignore").encode() == table
    needs_mark = is_utf8 and not table.isascii() and not table.startswith(codecs.BOM_UTF8)
    return codecs.BOM_UTF8 + table if needs_mark else table
