"""From a file's bytes to text, in the encodings that editors and spreadsheets save."""

from __future__ import annotations

import codecs
import re
import unicodedata
from pathlib import Path

from cardgen.diagnostics import Place, error, note, refusal, warning
from cardgen.loader.report import Report
from cardgen.model import Ref

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAVE_AS_UTF8 = "Save the file as UTF-8 (in Excel: CSV UTF-8)."
#: What XML cannot hold, so no card can.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes, file: Path, report: Report, stated: Ref | None = None) -> str:
    """The file's text, with `\\n` for every line end. `stated` is the deck's `encoding`."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    marked = marked or (_known(stated) if stated else None)
    encoding = marked or _wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as cause:
        place = Place(file, data.count(b"\n", 0, cause.start) + 1)
        if marked or b"\0" in data:
            raise refusal("encoding", place, f"`{file.name}` is not readable text", _SAVE_AS_UTF8) from None
        text = _in_code_page(data, place, report)
    return text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")


def _known(encoding: Ref) -> str:
    try:
        "a".encode(encoding.text)
    except (LookupError, ValueError):
        hint = "Write one such as `utf-8`, `cp1252`, `cp1250` or `shift_jis`."
        raise refusal("encoding", encoding.place, f"there is no encoding `{encoding.text}`", hint) from None
    return encoding.text


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 without its mark: every other byte of Latin text is zero."""
    head = data[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 6 <= len(head):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _in_code_page(data: bytes, place: Place, report: Report) -> str:
    from cardgen.loader.code_pages import likeliest_code_page, mixes_in_utf8

    encoding = None if mixes_in_utf8(data) else likeliest_code_page(data)
    if encoding is None:
        raise refusal(
            "encoding", place, "this line is not UTF-8, and no one encoding fits the file", _SAVE_AS_UTF8
        )
    text = data.decode(encoding, errors="replace")
    words = (found[0] for found in re.finditer(r'[^\s,;"]+', text))
    sample = next((word for word in words if not word.isascii()), "")[:30]
    message = f"`{place.file.name}` is not UTF-8, so it was read as {encoding}, which gives `{sample}`"
    # Western Windows is what Excel saves by default, and it is rarely mistaken.
    report.add(
        (note if encoding == "cp1252" else warning)(
            "encoding", place, message, f"Check that word. {_SAVE_AS_UTF8}"
        )
    )
    return text


def clean(text: str, place: Place, report: Report) -> str:
    """A value with composed accents, one kind of line break, and nothing that cannot be printed."""
    if text.isascii() and text.isprintable():
        return text
    text = _BREAK.sub("\n", text).replace("\ufeff", "")
    if found := _CONTROL.search(text):
        message = f"the text holds the control character U+{ord(found[0]):04X}"
        report.add(error("control-character", place, message, "Delete it, or type the text again."))
        text = _CONTROL.sub("", text)
    return unicodedata.normalize("NFC", text)
