"""Frames to PDF drawing operators, by way of typst.

typst gets no font and no file to follow: frames have their text and pictures lifted out, and each slot is
marked by a stub, a picture one pixel high whose width is the slot's number.
"""

from __future__ import annotations

import base64
import re
import subprocess
import sys
import threading
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.export.pdf import typst_call
from cardgen.model.drawing import STUB, Drawing
from cardgen.model.raster import Raster

_BATCH = 64
_FILTER = "<filter"
_STUB = re.compile(f'href="{STUB}(\\d+)"')
REFERENCE = re.compile(r"(\d+) 0 R")


@dataclass(frozen=True, eq=False)
class TypstPdf:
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
class PaintedFrame:
    """One frame, painted: `content` is the number of its stream, y up from the bottom left corner."""

    painted: TypstPdf
    content: int
    resources: str


class Painter:
    """Keeps what it has painted, so that a frame is painted once however many PDFs need it.

    Any thread may call it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pages: dict[str, PaintedFrame] = {}
        self._refused: set[str] = set()
        self._begun: dict[str, tuple[list[str], Future[bytes]]] = {}

    def begin(self, drawings: Iterable[Drawing]) -> None:
        """Start on their frames, on another core. Filters are too costly to paint on a guess."""
        frames = (frame for drawing in dict.fromkeys(drawings) for frame in drawing.frames())
        with self._lock:
            if fresh := [it for it in dict.fromkeys(frames) if _FILTER not in it and self._is_new(it)]:
                pool = ThreadPoolExecutor(1)
                self._begun.update(dict.fromkeys(fresh, (fresh, pool.submit(self._compile, fresh))))
                pool.shutdown(wait=False)

    def paint(self, frames: Iterable[str]) -> None:
        """Paint those of the frames that are new. Raises DeckError for one that cannot be painted."""
        with self._lock:
            self._paint(list(dict.fromkeys(frames)))

    def _paint(self, frames: list[str]) -> None:
        fresh = list(filter(self._is_new, frames))
        plain = [frame for frame in fresh if _FILTER not in frame]
        size = min(_BATCH, max(4, -(-len(plain) // 2)))
        batches = [plain[at : at + size] for at in range(0, len(plain), size)]
        batches += ([frame] for frame in fresh if _FILTER in frame)
        pool = ThreadPoolExecutor(2)  # typst releases the GIL.
        try:
            jobs = [(batch, pool.submit(self._compile, batch)) for batch in batches]
            for batch, job in (*jobs, *(self._begun[frame] for frame in frames if frame in self._begun)):
                if batch[-1] not in self._pages:
                    self._pages.update(zip(batch, _pages(job.result()), strict=True))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def __getitem__(self, frame: str) -> PaintedFrame:
        return self._pages[frame]

    def _is_new(self, frame: str) -> bool:
        return frame not in self._pages and frame not in self._begun

    def _compile(self, frames: list[str]) -> bytes:
        drawings = [_STUB.sub(lambda stub: _stub(int(stub[1])), frame).encode() for frame in frames]
        if _FILTER not in frames[0]:
            return _here(drawings)
        if frames[0] not in self._refused and (pdf := _apart(drawings[0])):
            return pdf
        self._refused.add(frames[0])
        allowed = f"{limits.FILTER_SECONDS} seconds or {limits.FILTER_BYTES // limits.MB:,} MB"
        message = f"the SVG filters of a template or a picture need more than the limit of {allowed}"
        raise refusal(
            "limit", None, message, "Use fewer or smaller blurs and effects, or make that art a PNG."
        )


def _here(drawings: list[bytes]) -> bytes:
    try:
        return typst_call.painted(drawings)
    except BaseException as cause:  # A panic in Rust arrives as a BaseException of its own kind.
        if isinstance(cause, KeyboardInterrupt | SystemExit):
            raise
        hint = "Look for a template or a picture with huge numbers in it, or a shape that refers to itself."
        raise refusal("bad-svg", None, f"an SVG could not be painted: {cause}", hint) from cause


def _apart(drawing: bytes) -> bytes | None:
    """A short filter can take any time and memory, and only a process can be stopped."""
    caps = (str(2 * limits.FILTER_SECONDS), str(limits.FILTER_BYTES))
    command = [sys.executable, "-P", typst_call.__file__, *caps]
    try:
        done = subprocess.run(
            command, input=drawing, capture_output=True, timeout=limits.FILTER_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        return None
    return done.stdout


@cache
def _stub(slot: int) -> str:
    from PIL import Image

    png = Raster.of(Image.new("L", (slot + 1, 1))).data
    return f'href="data:image/png;base64,{base64.b64encode(png).decode()}"'


def _pages(pdf: bytes) -> Iterator[PaintedFrame]:
    """typst writes a plain index, and each object whole, with a direct length."""
    index = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    starts = sorted(int(at) for at in re.findall(rb"(\d{10}) 00000 n", pdf[index:]))
    objects: dict[int, tuple[str, bytes | None]] = {}
    for start, end in zip(starts, [*starts[1:], index], strict=True):
        name, _, body = pdf[start:end].rstrip().removesuffix(b"endobj").partition(b" 0 obj\n")
        head, is_stream, data = body.partition(b"\nstream\n")
        stream = data.removesuffix(b"\nendstream\n") if is_stream else None
        objects[int(name)] = (head.decode("latin-1").strip(), stream)
    painted = TypstPdf(objects)
    tree = next(head for head, _ in objects.values() if head.startswith("<</Type/Pages"))
    for kid in REFERENCE.findall(tree):
        page = objects[int(kid)][0]
        content = re.findall(r"/Contents (\d+) 0 R", page)[0]
        yield PaintedFrame(painted, int(content), painted.entry(page, "Resources"))
