"""A deck's text files, and the characters in them that can be printed."""

from __future__ import annotations

import re
import unicodedata
from pathlib import Path

from cardgen.diagnostics import Place, doubt, error, listing, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.report import LoadReport
from cardgen.model.deck import Ref
from cardgen.storage import decoding

#: What XML cannot hold, so no card can.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes, file: Path, report: LoadReport) -> str:
    """The file's text, with `\\n` for every line end. Such a file has no setting for its encoding."""
    text, questions = decoding.decode(data, file)
    for asked in questions:
        guess, *others = (f"`{choice.label}`" for choice in asked.choices)
        message = f"`{file.name}` is not UTF-8, so its {guess} may be {listing(others, joint='or')}"
        report.add(doubt("encoding", asked.place, message, decoding.SAVE_AS_UTF8))
    return text


def decode_table(data: bytes, source: CardSource) -> str:
    stated = source.text("encoding")
    encoding = None if stated is None else _known(Ref(stated, source.given["encoding"].place))
    text, questions = decoding.decode(data, source.path, encoding)
    for asked in questions:
        source.ask(asked)
    return text


def _known(encoding: Ref) -> str:
    try:
        "a".encode(encoding.text)
    except (LookupError, ValueError):
        hint = "Write one such as `utf-8`, `cp1252`, `cp1250` or `shift_jis`."
        raise refusal("encoding", encoding.place, f"there is no encoding `{encoding.text}`", hint) from None
    return encoding.text


def clean(text: str, place: Place, report: LoadReport) -> str:
    """A value with composed accents, one kind of line break, and nothing that cannot be printed."""
    if text.isascii() and text.isprintable():
        return text
    text = _BREAK.sub("\n", text).replace("\ufeff", "")
    if found := _CONTROL.search(text):
        message = f"the text holds the control character U+{ord(found[0]):04X}"
        report.add(error("control-character", place, message, "Delete it, or type the text again."))
        text = _CONTROL.sub("", text)
    return unicodedata.normalize("NFC", text)
