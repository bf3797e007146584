"""The sides of cards in someone's PDF, as finished pictures."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardgen.diagnostics import DeckError
from cardgen.model.deck import SIDES, Card, Finish, PdfPart, Ref, Side
from cardgen.model.drawing import ENOUGH_DPI, Drawing, PdfObject, Raster, digest_of
from cardgen.model.findings import Finding
from cardgen.model.geometry import INCH, Box, CardFormat
from cardgen.pictures.files import changed_meanwhile
from cardgen.render.faces import Drawn, FaceSource
from cardgen.render.pictures import finished
from cardgen.storage.cache import Cache, file_version

if TYPE_CHECKING:
    from PIL.Image import Image

#: So many faces are rendered at once. That keeps both cores busy, and lets the progress show.
_BATCH = 60


class _Wanted(NamedTuple):
    path: Path
    finish: Finish
    card: CardFormat
    side: Side

    @property
    def scale(self) -> float:
        """How much larger the card is than its part of the PDF, as where the deck sets another size."""
        assert self.finish.part
        return (self.card.width + self.card.height) / sum(self.finish.part.box[2:])

    def area(self) -> tuple[PdfPart, float]:
        """The part and its bleed. A hexagon's part is widened, since its bleed is deeper at the points."""
        part, bleed = self.finish.part, self.finish.has_bleed or 0.0
        assert part
        more = -self.card.extent(bleed).x - bleed
        across, down = (0, more) if part.turn % 180 else (more, 0)
        x, y, width, height = part.box
        return part._replace(box=Box(x - across, y - down, width + 2 * across, height + 2 * down)), bleed

    def size(self) -> tuple[int, int]:
        """Its pixels for print."""
        from cardgen.pictures.pdf.values import size_at

        part, bleed = self.area()
        return size_at(part.grown(bleed), ENOUGH_DPI / INCH)

    def sketch_size(self) -> tuple[int, int]:
        """Enough to make its bleed from, and to tell it from any other face."""
        width, height = self.size()
        share = min(1, finished.STRIP_PIXELS / max(width, height))
        return max(1, round(width * share)), max(1, round(height * share))

    def drawn(self, picture: Raster, sketch: Image | None = None) -> Drawn:
        finish = self.finish._replace(has_bleed=(self.finish.has_bleed or 0.0) * self.scale)
        face, problems = finished.picture_face(
            picture, self.card, self.path.name, finish, self.side, decoded=sketch
        )
        return face, tuple(map(Finding, problems))


class _Prints:
    """Some faces of one file as pixels for print. They are painted together, once the first is needed."""

    def __init__(self, path: Path) -> None:
        self.lossy: dict[_Wanted, bool] = {}
        self._path, self._version = path, file_version(path)
        self._lock, self._files = threading.Lock(), dict[_Wanted, bytes]()

    def read(self, wanted: _Wanted) -> bytes:
        from cardgen.pictures import pdf

        with self._lock:
            if not self._files:
                if file_version(self._path) != self._version:
                    raise changed_meanwhile(self._path)
                pictures = pdf.pictures(
                    self._path, [(*it.area(), it.size(), lossy) for it, lossy in self.lossy.items()]
                )
                self._files = {it: picture.data for it, picture in zip(self.lossy, pictures, strict=True)}
            return self._files[wanted]


class _Print(NamedTuple):
    read: Callable[[], bytes]
    digest: str


class PdfFaces:
    """Draws faces ahead of their use, since each batch costs the start of a process."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._faces: dict[_Wanted, Drawn] = {}
        self._failures: dict[Path, DeckError] = {}

    def face(self, design: FaceSource, ref: Ref, cards: Iterable[Card]) -> Drawn:
        """Draw the side that `ref` names, and with it the next sides of `cards` from the same PDF."""
        path = design.path
        wanted = _Wanted(path, design.finish, design.card, design.side)
        self._cache.watch(path, behind_all=True)
        if wanted not in self._faces:
            others = (
                _Wanted(path, other.finish, card.format, side)
                for card in cards
                for side, other in zip(SIDES, (card.template, card.back), strict=True)
                if other and other.finish.part and other.text == ref.text
            )
            fresh = [it for it in dict.fromkeys((wanted, *others)) if it not in self._faces]
            self._draw(path, sorted(fresh[:_BATCH], key=_Wanted.area))
        return self._faces[wanted]

    def in_pixels(self) -> dict[Drawing | None, Drawing | None]:
        """Each face so far as a record of format 1 knows it: made from its pixels for print."""
        from cardgen.pictures import pdf

        faces: dict[Drawing | None, Drawing | None] = {}
        for path in {it.path for it in self._faces}:
            batch = [it for it in self._faces if it.path == path]
            for at in range(0, len(batch), _BATCH):
                some = batch[at : at + _BATCH]
                pictures = pdf.pictures(path, [(*it.area(), it.size(), None) for it in some])
                faces |= {
                    self._faces[it][0]: it.drawn(picture)[0]
                    for it, picture in zip(some, pictures, strict=True)
                }
        return faces

    def _draw(self, path: Path, batch: list[_Wanted]) -> None:
        """A PDF that has passed a limit once is not tried again for each card."""
        from cardgen.pictures import pdf
        from cardgen.pictures.pdf.values import is_photo

        if path in self._failures:
            raise self._failures[path]
        # A build needs only the pixels of faces without vectors, so those are painted apart.
        with_vectors, without_vectors = _Prints(path), _Prints(path)
        try:
            sketches = pdf.sketches(path, [(*it.area(), it.sketch_size()) for it in batch])
        except DeckError as failure:
            self._failures[path] = failure
            raise
        for wanted, (sketch, vector) in zip(batch, sketches, strict=True):
            # A round card's bleed is a larger copy, which must not show through.
            if vector and wanted.card.shape != "rectangle":
                vector = _on_white(vector)
            own = without_vectors if vector is None else with_vectors
            look = digest_of(sketch.tobytes())
            own.lossy[wanted] = is_photo(sketch)
            content = _Print(partial(own.read, wanted), look + (vector.digest if vector else ""))
            kind = "JPEG" if own.lossy[wanted] else "PNG"
            picture = Raster(content, kind, "RGB", *wanted.size(), made_from=look, vector=vector)
            self._faces[wanted] = wanted.drawn(picture, sketch)


def _on_white(form: PdfObject) -> PdfObject:
    head = ("/Subtype/Form/BBox[0 0 1 1]/Resources<</XObject<</Card ", form, ">>>>")
    return PdfObject.of(head, b"1 g 0 0 1 1 re f 0 g/Card Do")
