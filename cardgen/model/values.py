"""The values of fields: text, numbers that print as they were typed, lists and mappings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from cardgen.diagnostics import Diagnostic, Place

NAME = r"[^\W\d]\w*+"
_PATH = rf"{NAME}(?:\.{NAME})*+"
MENTION = re.compile(
    rf"(?P<escape>(?<![\w$])\$\$(?=\$?\{{?{NAME})|\$\{{\$\}})|\$\{{(?P<braced>{_PATH})\}}|\$(?P<bare>{_PATH})"
)
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".svg", ".heic", ".heif", ".hif", ".jpe", ".jfif", ".mpo", ".apng"),
    *(".avif", ".gif", ".bmp", ".tif", ".tiff", ".jp2", ".j2k", ".jpf", ".jpx", ".tga", ".pcx"),
    *(".qoi", ".dds", ".pbm", ".pgm", ".ppm", ".pnm"),
)
#: What a picture that is a QR code starts with.
QR = "qr:"


class Number:
    """A value that computes as a number and prints as it was typed: `007`, `1.10`."""

    text: str

    def typed(self, text: str) -> Self:
        self.text = text
        return self

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.text


class Integer(Number, int):
    pass


class Real(Number, float):
    pass


class NumberAsText(str):
    """Text that a rule can compute with, such as `$1,200.50` in a workbook's cell that holds a number."""

    number: float

    @classmethod
    def of(cls, text: str, number: float) -> Self:
        made = cls(text)
        made.number = number
        return made


class Unsure:
    """`1.500` or `1,500` in a table that does not show its decimal sign.

    It prints as typed. Whoever computes with it must ask its `question` instead.
    """

    question: Diagnostic

    def read_with(self, decimal_sign: str) -> Integer | Real:
        return read_with(str(self), decimal_sign)


class UnsureReal(Unsure, Real):
    pass


class UnsureText(Unsure, str):
    pass


#: A number whose one sign may be the decimal sign, or may stand between thousands.
EITHER_WAY = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)


def read_with(text: str, decimal_sign: str) -> Integer | Real:
    """The number that a text of the form `EITHER_WAY` is."""
    digits = text.replace("−", "-")
    if decimal_sign in text:
        return Real(digits.replace(",", ".")).typed(text)
    return Integer(re.sub("[.,]", "", digits)).typed(text)


def unsure(text: str, question: Diagnostic) -> UnsureReal | UnsureText:
    """Meanwhile it is what it would be in a deck file: `1.500` a decimal, `1,500` text."""
    value = UnsureText(text) if "," in text else UnsureReal(read_with(text, ".")).typed(text)
    value.question = question
    return value


Scalar = str | bool | Integer | Real
Value = Scalar | tuple["Value", ...] | Mapping[str, "Value"]

_NUMBER = re.compile(r"[+−-]?(?:\d{1,18}(\.\d{1,18})?|(\.\d{1,18}))", re.ASCII)


def scalar(text: str) -> Scalar:
    """What a typed word stands for. Only `true` and `false` are booleans."""
    if found := _NUMBER.fullmatch(text):
        return (Real if found.lastindex else Integer)(text.replace("−", "-")).typed(text)
    if len(text) in (4, 5) and text.lower() in ("true", "false"):
        return text.lower() == "true"
    return text


_YES = "true yes y x 1 on ja wahr oui vrai si sí ✓ ✔ ☑ ✅"
_NO = "false no n 0 off nein falsch non faux nee - – — ✗ ✘ ☐ ❌"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


def yes_or_no(text: str) -> bool | None:
    """What a word means in a column of ticks, or None if it is no such word."""
    return _ANSWERS.get(text.strip().lower())


_COPIES = re.compile(r"\+?(\d{1,9}(?:\.\d{1,9})?)\s*(pages?)?", re.ASCII)


def copies_in(text: str, page: int | None) -> int:
    """How many cards `3` or `2 pages` is, where a page holds `page` cards. Raises ValueError."""
    found = _COPIES.fullmatch(text.strip().lower())
    if not found:
        raise ValueError(f"`{text}` is not a number of cards")
    if found[2] and page is None:
        raise ValueError(
            f"`{text}` counts in pages, but the deck has no `page:` to say how many cards that is"
        )
    number = round(float(found[1]) * (page if found[2] and page else 1), 6)
    if not number.is_integer():
        raise ValueError(f"`{text}` is not a whole number of cards")
    return int(number)


def as_text(value: Value) -> str:
    """A value as it prints."""
    if type(value) is str:
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (str, Number)):
        return str(value)
    if isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())


def as_key(value: Value) -> object:
    """A value for a cache's key. `1.200` may be 1200 or 1.2, and `1` is neither `01` nor `true`."""
    if isinstance(value, Unsure):
        return str(value), value.question
    if isinstance(value, str):
        return value
    if isinstance(value, (Number, bool)):
        return type(value), str(value), value
    if isinstance(value, tuple):
        return tuple(map(as_key, value))
    return dict, *((key, as_key(item)) for key, item in value.items())


def as_json(value: Value) -> Any:
    """A value for JSON. A number that JSON would respell, such as `007`, stays text."""
    if isinstance(value, Number):
        number = int(value) if isinstance(value, int) else float(value)
        return number if repr(number) == value.text else value.text
    if isinstance(value, str | bool):
        return value
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    return {key: as_json(item) for key, item in value.items()}


class TranslatedKey(str):
    """A mapping's key in another language. `$stats.Attack` still finds it, by what was `written`."""

    written: str

    @classmethod
    def of(cls, text: str, written: str) -> str:
        if text == written:
            return text
        key = cls(text)
        key.written = written
        return key


@dataclass(frozen=True, slots=True)
class Node:
    """A value with its place, at every depth. `key_place` is where its key stands, in a mapping.

    `written` is what stands in the file, where that is something else: the `*name` of an alias, or a
    mapping's own entries with its `<<` and its keys that have no value.
    """

    value: Scalar | tuple[Node, ...] | dict[str, Node]
    place: Place
    key_place: Place | None = None
    written: Node | None = field(default=None, compare=False, repr=False)

    def plain(self) -> Value:
        if isinstance(self.value, tuple):
            return tuple(item.plain() for item in self.value)
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value


def mentioned_names(text: str) -> list[str]:
    paths = (it["braced"] or it["bare"] for it in MENTION.finditer(text) if not it["escape"])
    return list(dict.fromkeys(path.partition(".")[0] for path in paths))


class ParsedFile(NamedTuple):
    """A deck file whose tree has every part of its text."""

    text: str
    tree: Node


def words_in(node: Node) -> Iterator[str]:
    """The keys and values of a rule at any depth, and the names in its formula."""
    if isinstance(node.value, dict):
        for key, child in node.value.items():
            yield key.partition(".")[0]
            yield from re.findall(NAME, str(child.value)) if key == "formula" else words_in(child)
    elif isinstance(node.value, tuple):
        yield from (word for child in node.value for word in words_in(child))
    else:
        yield str(node.value).partition(".")[0]


def is_picture(value: object) -> bool:
    """Whether a value names a picture's file, an icon or a QR code, and is no word."""
    text = str(value).strip().lower()
    return text.endswith(PICTURE_SUFFIXES) or text.startswith(QR) or bool(re.fullmatch(r"\{[\w-]+\}", text))
