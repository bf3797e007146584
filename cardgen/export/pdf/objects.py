"""The PDF file format: numbered objects and their index.

A general PDF library takes longer to import and to build its object tree than the rest of a build takes.
"""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Iterable

from cardgen.model.geometry import Outline, decimal

#: A third faster than zlib's default, for 8% more bytes.
_EFFORT = 3
_VERBS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


class PdfObjects:
    """A `draft` is thrown away once it is rasterised, so it is neither packed nor given a name."""

    def __init__(self, draft: bool = False) -> None:
        self._draft = draft
        self._bodies: list[bytes] = []
        self._streams: dict[int, bytes] = {}
        self._shared: dict[tuple[str, bytes], int] = {}

    def reserve(self) -> int:
        self._bodies.append(b"null")
        return len(self._bodies)

    def add(self, body: str | bytes, number: int = 0) -> int:
        number = number or self.reserve()
        self._bodies[number - 1] = body.encode("latin-1") if isinstance(body, str) else body
        return number

    def stream(self, entries: str, data: bytes, number: int = 0, compress: bool = True) -> int:
        if compress and not self._draft:
            data, entries = zlib.compress(data, _EFFORT), entries + "/Filter/FlateDecode"
        head = f"<<{entries}/Length {len(data)}>>\nstream\n".encode("latin-1")
        number = self.add(head, number)
        self._streams[number] = data  # Kept apart, since joining would copy every picture once more.
        return number

    def shared_stream(self, entries: str, data: bytes) -> int:
        """A stream that is stored once, however often it is asked for."""
        if (entries, data) not in self._shared:
            self._shared[entries, data] = self.stream(entries, data)
        return self._shared[entries, data]

    def file(self, catalog: int, info: int) -> bytes:
        parts, index = [b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"], ["0000000000 65535 f \n"]
        at, digest = len(parts[0]), hashlib.sha256()
        for number, body in enumerate(self._bodies, 1):
            index.append(f"{at:010d} 00000 n \n")
            stream = (self._streams[number], b"\nendstream") if number in self._streams else ()
            for part in (b"%d 0 obj\n" % number, body, *stream, b"\nendobj\n"):
                parts.append(part)
                at += len(part)
                digest.update(b"" if self._draft else part)
        name = f"<{digest.hexdigest()[:32]}>"
        trailer = f"<</Size {len(index)}/Root {catalog} 0 R/Info {info} 0 R/ID[{name}{name}]>>"
        parts.append(
            f"xref\n0 {len(index)}\n{''.join(index)}trailer\n{trailer}\nstartxref\n{at}\n%%EOF\n".encode()
        )
        return b"".join(parts)


def utf16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def string(text: str) -> str:
    """In hex, so that no character of a user's text can end it."""
    return f"<feff{utf16(text)}>"


def numbers(values: Iterable[float], places: int = 4) -> str:
    return " ".join([decimal(value, places) for value in values])


def path(outline: Outline) -> str:
    return " ".join([f"{numbers(points, 3)} {_VERBS[verb]}" for verb, points in outline])
