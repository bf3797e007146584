"""Names that are safe on every disk, and stay apart on one that is blind to case."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from hashlib import blake2s
from itertools import count

from cardgen.model.geometry import CardFormat

_LONGEST = 48
_SAFE = re.compile(rf"[A-Za-z0-9](?:[\w.-]{{0,{_LONGEST - 2}}}[A-Za-z0-9])?", re.ASCII)
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_SPELLED = str.maketrans(
    {
        "'": "",
        "’": "",
        "+": " plus ",
        "æ": "ae",
        "œ": "oe",
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "ı": "i",
    }
)
_MINUS = re.compile(r"(?<![\w-])[-−](?=\d)")
_LETTER = re.compile(r"[^\W_]")
_PLAIN = re.compile(r"[a-z0-9 ]+")
_GAPS = re.compile(r"[^a-z0-9]+")


def numbered(name: str, joint: str = "-", first: int = 1) -> Iterator[str]:
    """`name`, `name-2`, `name-3` and so on."""
    return (f"{name}{joint}{number}" if number > 1 else name for number in count(first))


def digest(text: str) -> str:
    return blake2s(text.encode("utf-8", "replace"), digest_size=3).hexdigest()


def slug(text: str) -> str:
    """The text in plain letters. Where that loses some of it, a digest keeps different texts apart."""
    plain = text.casefold()
    if not _PLAIN.fullmatch(plain):
        plain = _MINUS.sub(" minus ", plain).translate(_SPELLED)
    lossy = False
    if not plain.isascii():
        decomposed = unicodedata.normalize("NFKD", plain)
        plain = "".join(c for c in decomposed if not unicodedata.combining(c)).lower()
        lossy = any(not c.isascii() and unicodedata.category(c)[0] in "LNS" for c in plain)
    words = _GAPS.sub("-", plain).strip("-")
    if lossy or not words or len(words) > _LONGEST:
        return f"{words[: _LONGEST - 7].rstrip('-')}-{digest(text)}".lstrip("-")
    return words


def generated_id(*words: str) -> str:
    return safe_id(slug(" ".join(word if _LETTER.search(word) else digest(word) for word in words)))


def safe_id(typed: str) -> str:
    if _SAFE.fullmatch(typed) and not _DEVICE.match(typed):
        return typed
    made = slug(typed)
    return f"{made}-card" if _DEVICE.match(made) else made


class FileNames:
    """Hands out each name once. The names asked for are card ids, or as plain as those."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        name = next(it for it in numbered(wanted) if it.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def size_name(format: CardFormat) -> str:
    """`2.5x3.5in` or `2.5in-hexagon`."""
    return str(format).replace(" x ", "x").replace(" ", "", 1).replace(" ", "-")
