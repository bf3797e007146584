"""The PDF file format: numbered objects and their index.

A general PDF library takes longer to import and to build its object tree than the rest of a build takes.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from functools import lru_cache

from cardgen.model.drawing import PdfObject
from cardgen.model.geometry import Outline, decimal
from cardgen.pictures.png import deflated

_HEADER = b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3\n"
_VERBS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


class PdfObjects:
    """A PDF file that is given out in pieces as it grows, so that it need not fit in memory.

    A `draft` is thrown away once it is rasterised, so it is neither packed nor given a name.
    """

    def __init__(self, draft: bool = False, version: str = "1.7") -> None:
        self._draft = draft
        self._pieces = [header := _HEADER % version.encode()]
        self._length = len(header)
        self._offsets: list[int] = []
        self._digest = hashlib.sha256()
        self._shared: dict[tuple[str, bytes], int] = {}
        self._copies: dict[str, int] = {}

    def reserve(self) -> int:
        """The number of an object that must be added later."""
        self._offsets.append(0)
        return len(self._offsets)

    def add(self, body: str | bytes, number: int = 0) -> int:
        return self._add(number, body.encode("latin-1") if isinstance(body, str) else body)

    def stream(self, entries: str, data: bytes, number: int = 0, compress: bool = True) -> int:
        if compress and not self._draft:
            data, entries = deflated(data), entries + "/Filter/FlateDecode"
        head = f"<<{entries}/Length {len(data)}>>\nstream\n".encode("latin-1")
        return self._add(number, head, data, b"\nendstream")

    def shared_stream(self, entries: str, data: bytes) -> int:
        """A stream that is stored once, however often it is asked for."""
        if (entries, data) not in self._shared:
            self._shared[entries, data] = self.stream(entries, data)
        return self._shared[entries, data]

    def copy(self, source: PdfObject) -> int:
        """It and each object that it refers to are stored once."""
        if source.digest not in self._copies:
            head = "".join([it if isinstance(it, str) else f"{self.copy(it)} 0 R" for it in source.head])
            number = self.add(head) if source.data is None else self.stream(head, source.data, compress=False)
            self._copies[source.digest] = number
        return self._copies[source.digest]

    def take(self) -> bytes:
        """The next piece of the file: all that was added since the last."""
        piece, self._pieces = b"".join(self._pieces), []
        if not self._draft:
            self._digest.update(piece)
        return piece

    def end(self, catalog: int, info: int) -> bytes:
        """The last piece of the file, with the index."""
        piece, count = self.take(), len(self._offsets) + 1
        index = "".join([f"{at:010d} 00000 n \n" for at in self._offsets])
        name = f"<{self._digest.hexdigest()[:32]}>"
        trailer = f"<</Size {count}/Root {catalog} 0 R/Info {info} 0 R/ID[{name}{name}]>>"
        ending = f"xref\n0 {count}\n0000000000 65535 f \n{index}trailer\n{trailer}\nstartxref\n{self._length}"
        return piece + f"{ending}\n%%EOF\n".encode()

    def _add(self, number: int, *body: bytes) -> int:
        number = number or self.reserve()
        pieces = (b"%d 0 obj\n" % number, *body, b"\nendobj\n")
        self._offsets[number - 1] = self._length
        self._pieces += pieces
        self._length += sum(map(len, pieces))
        return number


def utf16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def string(text: str) -> str:
    """In hex, so that no character of a user's text can end it."""
    return f"<feff{utf16(text)}>"


def numbers(values: Iterable[float], places: int = 4) -> str:
    return " ".join([decimal(value, places) for value in values])


@lru_cache(maxsize=256)
def path(outline: Outline) -> str:
    return " ".join([f"{numbers(points, 3)} {_VERBS[verb]}" for verb, points in outline])
