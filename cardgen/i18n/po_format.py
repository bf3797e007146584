"""The gettext catalogue format, read as `msgfmt` reads it, and written with every comment that it had.

polib refuses files that gettext takes, such as one with `#,fuzzy`. Babel takes broken ones, and drops text.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, listing, refusal
from cardgen.storage.decoding import encodings_of

_TOKEN = re.compile(
    r"""(?:\s|\\\r?\n)*+(?:
        (?P<obsolete>\#~(?=[ \t]*+(?:msg|["\#\r\n]|\Z)))
        | (?P<comment>\#[^\r\n]*+)
        | (?P<keyword>msgctxt|msgid_plural|msgid|msgstr\s*+\[\s*+\d{1,3}\s*+\]|msgstr|domain)
        | "(?P<string>(?:[^"\\\r\n]++|\\\r\n|\\.)*+)"
        | (?P<junk>.)
        | \Z
    )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]++)++)|\\(\r\n|.)", re.DOTALL)
_ESCAPED = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_WRITTEN = str.maketrans({char: f"\\{letter}" for letter, char in _ESCAPED.items()})
#: The keywords that each may follow within an entry.
_FOLLOWS = {
    "msgctxt": ("",),
    "msgid": ("", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid",),
    "msgstr[": ("msgid", "msgid_plural", "msgstr["),
}
_CHARSET = re.compile(rb'Content-Type:[^"]*charset=(?!CHARSET|UTF-?8|(?:US-)?ASCII)([\w.:-]+)', re.IGNORECASE)
_BETWEEN_STRINGS = re.compile(rb'"\s+"')
_WIDTH = 78
_HINT = 'An entry is a line `msgid "Card"` and a line `msgstr "Karte"`. Write `\\"` for a quote inside one.'


@dataclass
class PoEntry:
    """`forms` has the translation, or one for each plural.

    `comments`, `references` and `previous` are whole lines. `span` is its stretch of the file's text.
    """

    context: str | None = None
    text: str = ""
    forms: list[str] = field(default_factory=list)
    plural: str | None = None
    comments: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    previous: list[str] = field(default_factory=list)
    is_obsolete: bool = False
    first_line: int = 0
    msgstr_line: int = 0
    span: tuple[int, int] = (0, 0)

    @property
    def is_fuzzy(self) -> bool:
        return "fuzzy" in self.flags

    def __str__(self) -> str:
        strings = [("msgctxt", self.context), ("msgid", self.text), ("msgid_plural", self.plural)]
        is_plural = self.plural is not None or len(self.forms) > 1
        strings += ((f"msgstr[{at}]" if is_plural else "msgstr", it) for at, it in enumerate(self.forms))
        lines = [
            line for keyword, text in strings if text is not None for line in string_lines(keyword, text)
        ]
        if self.is_obsolete:
            lines = [*(f"#~{line[1:]}" for line in self.previous), *(f"#~ {line}" for line in lines)]
        else:
            lines = [*self.previous, *lines]
        flags = [f"#, {', '.join(self.flags)}"] if self.flags else []
        return "\n".join([*self.comments, *self.references, *flags, *lines])


class PoFile(NamedTuple):
    """`last_comments` follow the last entry. `text` and `encoding` are those that it was read from."""

    header: PoEntry | None
    entries: list[PoEntry]
    last_comments: list[str]
    text: str
    encoding: str

    @property
    def settings(self) -> dict[str, str]:
        """The header's lines, such as `Plural-Forms`, by name."""
        lines = self.header.forms[0].split("\n") if self.header else []
        return {name.strip(): value.strip() for name, _, value in (it.partition(":") for it in lines if it)}


def parse(data: bytes, file: Path) -> PoFile:
    """Raises DeckError for a file that is broken."""
    text, encoding = _decoded(data, file)
    *entries, rest = _entries(text, "utf-8" if encoding.startswith("utf") else encoding, file)
    seen: dict[tuple[str | None, str], PoEntry] = {}
    for entry in (it for it in entries if not it.is_obsolete):
        if (first := seen.setdefault((entry.context, entry.text), entry)) is not entry:
            message = f"`{textwrap.shorten(entry.text, 60) or 'the header'}` is in the catalogue twice"
            hint = f"Keep either this entry or that on line {first.msgstr_line}."
            raise refusal("bad-catalogue", Place(file, entry.msgstr_line), message, hint)
    header = seen.get((None, ""))
    return PoFile(header, [it for it in entries if it is not header], rest.comments, text, encoding)


def _decoded(data: bytes, file: Path) -> tuple[str, str]:
    """The text and its encoding. `charset=` names that, unless an editor has since saved it as Unicode."""
    encoding, *others = encodings_of(data)
    if not encoding.startswith("utf") and (stated := _CHARSET.search(_BETWEEN_STRINGS.sub(b"", data))):
        # Windows has its own letters in the gaps of Latin-1.
        encoding = "cp1252" if stated[1].upper() == b"ISO-8859-1" else stated[1].decode()
        others = []
    hint = "Save the file as UTF-8, or write its real encoding after `charset=` in its header."
    if others:
        message = f"the catalogue is not UTF-8, and may be {listing([encoding, *others], joint='or')}"
        raise refusal("bad-catalogue", Place(file, 1), message, hint)
    try:
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0"), encoding
    except (UnicodeError, LookupError) as cause:
        place = Place(file, data.count(b"\n", 0, getattr(cause, "start", 0)) + 1)
        raise refusal("bad-catalogue", place, f"this cannot be read as {encoding[:40]}", hint) from None


def string_lines(keyword: str, text: str) -> list[str]:
    """A text that is long, or has line breaks, starts on a line of its own."""
    parts = [line.translate(_WRITTEN) for line in re.findall(r"[^\n]*\n|[^\n]+", text)] or [""]
    if len(parts) > 1:
        parts = ["", *parts]
    elif len(keyword) + len(text) + 3 > _WIDTH:
        parts = ["", *textwrap.wrap(parts[0], _WIDTH - 2, drop_whitespace=False, break_long_words=False)]
    return [f'{keyword} "{parts[0]}"', *(f'"{part}"' for part in parts[1:])]


class _Item(NamedTuple):
    """A comment, or a keyword with the strings after it."""

    keyword: str
    parts: list[str]
    line: int
    is_obsolete: bool
    span: list[int]


def _items(text: str, file: Path) -> Iterator[_Item]:
    item, line, at, obsolete_line, mark = None, 1, 0, 0, 0
    for token in _TOKEN.finditer(text):
        if not (kind := token.lastgroup):
            break
        start = token.start(kind)
        line += text.count("\n", at, start) + text.count("\r", at, start) - text.count("\r\n", at, start)
        at = start
        if kind == "obsolete":
            obsolete_line, mark = line, start
        elif kind == "junk":
            raise _bad(file, line, "this line of the catalogue cannot be read")
        elif kind != "string":
            if item:
                yield item
            is_obsolete = obsolete_line == line
            keyword, parts = ("#", [token[kind]]) if kind == "comment" else (token[kind], [])
            item = _Item(keyword, parts, line, is_obsolete, [mark if is_obsolete else start, token.end()])
            mark = token.end()
        elif item and item.keyword != "#":
            item.parts.append(token[kind])
            item.span[1] = mark = token.end()
        else:
            raise _bad(file, line, "this line is out of place")
    if item:
        yield item


def _entries(text: str, encoding: str, file: Path) -> Iterator[PoEntry]:
    """The last one has only the comments that no entry follows."""
    entry, last, keyword_line = PoEntry(), "", 0
    for item in _items(text, file):
        keyword = "msgstr[" if item.keyword.endswith("]") else item.keyword
        if last.startswith("msgstr") and not keyword.startswith("msgstr"):
            yield entry
            entry, last = PoEntry(), ""
        if keyword == "domain":
            continue
        entry.span = (entry.span[0] if entry.span[1] else item.span[0], item.span[1])
        if keyword == "#":
            _add_comment(entry, item.parts[0].rstrip())
            continue
        if last not in _FOLLOWS[keyword] and last.startswith("msgid") and keyword in ("msgctxt", "msgid"):
            raise _bad(file, keyword_line, "this entry has no `msgstr`")
        is_misnumbered = keyword == "msgstr[" and int(item.keyword.partition("[")[2][:-1]) != len(entry.forms)
        if last not in _FOLLOWS[keyword] or is_misnumbered or not item.parts:
            raise _bad(file, item.line, "this line is out of place")
        if len(item.parts) > limits.ENTRY_LINES:
            message = f"this entry is longer than the limit of {limits.ENTRY_LINES:,} lines"
            raise refusal("limit", Place(file, item.line), message, "Shorten its texts.")
        try:
            _add_string(entry, item, "".join([_unescaped(part, encoding) for part in item.parts]))
        except UnicodeError:
            raise _bad(file, item.line, f"the escapes in this text are not {encoding.upper()}") from None
        last, keyword_line = keyword, item.line
    if last.startswith("msgstr"):
        yield entry
        entry = PoEntry()
    elif last:
        raise _bad(file, keyword_line, "this entry has no `msgstr`")
    yield entry


def _add_comment(entry: PoEntry, line: str) -> None:
    if line.startswith(("#,", "#!")):
        # A flag of Weblate's may have a space in it, as `font-family:"Noto Sans"` has.
        entry.flags += re.findall(r'(?:[^\s,"]|"[^"]*")+', line[2:])
    elif line.startswith(("#|", "#~|")):
        entry.previous.append("#" + line[line.index("|") :])
    else:
        (entry.references if line.startswith("#:") else entry.comments).append(line)


def _add_string(entry: PoEntry, item: _Item, text: str) -> None:
    entry.first_line = entry.first_line or item.line
    if item.keyword == "msgctxt":
        entry.context = text
    elif item.keyword == "msgid":
        entry.text, entry.is_obsolete = text, item.is_obsolete
    elif item.keyword == "msgid_plural":
        entry.plural = text
    else:
        entry.forms.append(text)
        entry.msgstr_line = entry.msgstr_line or item.line


def _unescaped(text: str, encoding: str) -> str:
    """A backslash that starts no escape stays, as in the `\\*` of a card's text."""

    def meaning(escape: re.Match[str]) -> str:
        if escape[1]:
            codes = (int(it[1:], 16) if it[0] == "x" else int(it, 8) for it in escape[1].split("\\")[1:])
            return bytes(code % 256 for code in codes).decode(encoding)
        return "" if escape[2][0] in "\r\n" else _ESCAPED.get(escape[2], escape[0])

    return _ESCAPE.sub(meaning, text)


def _bad(file: Path, line: int, message: str) -> DeckError:
    return refusal("bad-catalogue", Place(file, line), message, _HINT)
