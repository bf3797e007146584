"""Frames to PDF drawing operators. This is the only module that knows typst.

typst is a scripting language, so its source holds nothing but file names that we number. It gets no font and
no file to follow: frames have their text and pictures lifted out, and each slot is marked by a stub, a
picture one pixel high whose width is the slot's number.
"""

from __future__ import annotations

import base64
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

from cardgen.diagnostics import refusal
from cardgen.drawing import STUB

_BATCH = 64
_STUB = re.compile(f'href="{STUB}(\\d+)"')
REFERENCE = re.compile(r"(\d+) 0 R")


@dataclass(frozen=True, eq=False)
class Painted:
    """The objects of a PDF that typst wrote, by number: each one's dictionary and its stream, if any."""

    objects: dict[int, tuple[str, bytes | None]]

    def entry(self, head: str, key: str) -> str:
        """The text of a dictionary's entry, following a reference."""
        if found := re.search(rf"/{key} (\d+) 0 R", head):
            return self.objects[int(found[1])][0]
        found = re.search(rf"/{key}\s*(<<.*?>>|\[.*?\])", head, re.DOTALL)
        return found[1] if found else ""

    def content(self, number: int) -> str:
        head, data = self.objects[number]
        return (zlib.decompress(data or b"") if "/FlateDecode" in head else data or b"").decode("latin-1")

    def slot(self, number: int) -> int | None:
        """The slot that an object is the stub of."""
        head = self.objects[number][0]
        found = re.search(r"/Subtype/Image.*/Width (\d+)/Height 1/", head)
        return int(found[1]) - 1 if found and "/SMask" not in head else None


@dataclass(frozen=True, eq=False)
class Page:
    """One frame, painted: `content` is the number of its stream, y up from the bottom left corner."""

    painted: Painted
    content: int
    resources: str


class Painter:
    """Keeps what it has painted, so that a frame is painted once however many PDFs need it."""

    def __init__(self) -> None:
        self._pages: dict[str, Page] = {}

    def paint(self, frames: Iterable[str]) -> None:
        fresh = [frame for frame in dict.fromkeys(frames) if frame not in self._pages]
        size = min(_BATCH, max(4, -(-len(fresh) // 2)))
        batches = [fresh[at : at + size] for at in range(0, len(fresh), size)]
        with ThreadPoolExecutor(2) as pool:  # typst releases the GIL.
            for batch, pdf in zip(batches, pool.map(_compile, batches), strict=True):
                self._pages.update(zip(batch, _pages(pdf), strict=True))

    def __getitem__(self, frame: str) -> Page:
        return self._pages[frame]


def _compile(frames: list[str]) -> bytes:
    import typst

    files = {
        f"{at}.svg": _STUB.sub(lambda stub: _stub(int(stub[1])), frame).encode()
        for at, frame in enumerate(frames)
    }
    pages = "#pagebreak()\n".join(f'#image("{name}")\n' for name in files)
    files["main.typ"] = f"#set page(width: auto, height: auto, margin: 0pt, fill: none)\n{pages}".encode()
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    try:
        return typst.compile(files, font_paths=fonts, timestamp=0, pdf_tags=False)  # type: ignore[call-overload,no-any-return]
    except BaseException as cause:  # A panic in Rust arrives as a BaseException of its own kind.
        if isinstance(cause, KeyboardInterrupt | SystemExit):
            raise
        hint = "Look for a template or a picture with huge numbers in it, or a shape that refers to itself."
        raise refusal("bad-svg", None, f"an SVG could not be painted: {cause}", hint) from cause


@cache
def _stub(slot: int) -> str:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header, row = struct.pack(">IIBBBBB", slot + 1, 1, 8, 0, 0, 0, 0), zlib.compress(bytes(slot + 2))
    png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", row) + chunk(b"IEND", b"")
    return f'href="data:image/png;base64,{base64.b64encode(png).decode()}"'


def _pages(pdf: bytes) -> Iterator[Page]:
    """typst writes a plain index, and each object whole, with a direct length."""
    index = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    starts = sorted(int(at) for at in re.findall(rb"(\d{10}) 00000 n", pdf[index:]))
    objects: dict[int, tuple[str, bytes | None]] = {}
    for start, end in zip(starts, [*starts[1:], index], strict=True):
        name, _, body = pdf[start:end].rstrip().removesuffix(b"endobj").partition(b" 0 obj\n")
        head, is_stream, data = body.partition(b"\nstream\n")
        stream = data.removesuffix(b"\nendstream\n") if is_stream else None
        objects[int(name)] = (head.decode("latin-1").strip(), stream)
    painted = Painted(objects)
    tree = next(head for head, _ in objects.values() if head.startswith("<</Type/Pages"))
    for kid in REFERENCE.findall(tree):
        page = objects[int(kid)][0]
        content = re.findall(r"/Contents (\d+) 0 R", page)[0]
        yield Page(painted, int(content), painted.entry(page, "Resources"))
