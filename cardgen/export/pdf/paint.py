"""Frames to PDF drawing operators, by way of typst.

typst gets no font and no file to follow: frames have their text and pictures lifted out, and each slot is
marked by a stub, a picture one pixel high whose width is the slot's number.
"""

from __future__ import annotations

import base64
import re
import threading
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import refusal
from cardgen.export import typst_call
from cardgen.model.drawing import STUB, Drawing
from cardgen.pictures.metadata import bare, with_embedded
from cardgen.pictures.pixels import raster_of
from cardgen.storage.processes import Crashed, OverLimit, Task, call_in_worker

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


class PaintedFrame(NamedTuple):
    """One frame, painted: `content` is the number of its stream, y up from the bottom left corner."""

    painted: TypstPdf
    content: int
    resources: str


class Painter:
    """Keeps what it has painted, so that a frame is painted once however many PDFs need it.

    Any thread may call it.
    """

    def __init__(self) -> None:
        self._lock, self._pool = threading.Lock(), ThreadPoolExecutor(2)  # typst releases the GIL.
        #: For each frame that was begun, the job that paints it among others.
        self._jobs: dict[str, Future[dict[str, PaintedFrame]]] = {}
        self._refused: set[str] = set()

    def begin(self, drawings: Iterable[Drawing]) -> None:
        """Start on their frames, on another core."""
        with self._lock:
            self._begin((frame for drawing in dict.fromkeys(drawings) for frame in drawing.frames()), cores=1)

    def paint(self, frames: Iterable[str]) -> None:
        """Wait until the frames are painted. Raises DeckError for one that cannot be."""
        with self._lock:
            self._begin(frames := list(frames), cores=2)
            try:
                for frame in frames:
                    self._jobs[frame].result()
            except BaseException:
                # The other frames may be as costly, and a failed batch may hold sound ones.
                for job in self._jobs.values():
                    job.cancel()
                self._jobs = {frame: job for frame, job in self._jobs.items() if _has_succeeded(job)}
                raise

    def __getitem__(self, frame: str) -> PaintedFrame:
        return self._jobs[frame].result()[frame]

    def _begin(self, frames: Iterable[str], cores: int) -> None:
        fresh = [frame for frame in dict.fromkeys(frames) if frame not in self._jobs]
        for alike in ([it for it in fresh if _FILTER not in it], [it for it in fresh if _FILTER in it]):
            size = min(_BATCH, max(4, -(-len(alike) // cores)))
            for batch in (alike[at : at + size] for at in range(0, len(alike), size)):
                self._jobs.update(dict.fromkeys(batch, self._pool.submit(self._compile, batch)))

    def _compile(self, frames: list[str]) -> dict[str, PaintedFrame]:
        stripped = (with_embedded(frame, bare) for frame in frames)
        drawings = [_STUB.sub(lambda stub: _stub(int(stub[1])), frame).encode() for frame in stripped]
        if _FILTER not in frames[0]:
            return dict(zip(frames, _pages(typst_call.painted(drawings)), strict=True))
        if self._refused.isdisjoint(frames) and (pdf := _apart(drawings)):
            return dict(zip(frames, _pages(pdf), strict=True))
        if len(frames) > 1:  # The limits are for one drawing, so each gets a turn by itself.
            return {frame: self._compile([frame])[frame] for frame in frames}
        self._refused.add(frames[0])
        allowed = f"{limits.FILTER_SECONDS} seconds or {limits.FILTER_BYTES // limits.MB:,} MB"
        message = f"the SVG filters of a template or a picture need more than the limit of {allowed}"
        raise refusal(
            "limit", None, message, "Use fewer or smaller blurs and effects, or make that art a PNG."
        )


def _has_succeeded(job: Future[dict[str, PaintedFrame]]) -> bool:
    return job.done() and not job.cancelled() and not job.exception()


def _apart(drawings: list[bytes]) -> bytes | None:
    """A short filter can take any time and memory, and only a process can be stopped."""
    task = Task(typst_call.__name__, "painted", "typst")
    try:
        return bytes(
            call_in_worker(task, drawings, seconds=limits.FILTER_SECONDS, memory=limits.FILTER_BYTES)
        )
    except (OverLimit, Crashed):
        return None


@cache
def _stub(slot: int) -> str:
    from PIL import Image

    png = raster_of(Image.new("L", (slot + 1, 1))).data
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
