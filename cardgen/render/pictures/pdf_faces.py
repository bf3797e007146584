"""The sides of cards in someone's PDF, as finished pictures."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError
from cardgen.model.deck import SIDES, Card, Finish, PdfPart, Ref, Side
from cardgen.model.drawing import Raster
from cardgen.model.findings import Finding
from cardgen.model.geometry import Box, CardFormat
from cardgen.render.faces import Drawn, FaceSource
from cardgen.render.pictures import finished
from cardgen.storage.cache import Cache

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

    def drawn(self, picture: Raster) -> Drawn:
        finish = self.finish._replace(has_bleed=(self.finish.has_bleed or 0.0) * self.scale)
        face, problems = finished.picture_face(picture, self.card, self.path.name, finish, self.side)
        return face, tuple(map(Finding, problems))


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

    def _draw(self, path: Path, batch: list[_Wanted]) -> None:
        """A PDF that has passed a limit once is not tried again for each card."""
        from cardgen.pictures import pdf

        if path in self._failures:
            raise self._failures[path]
        try:
            pictures = pdf.pictures(path, [wanted.area() for wanted in batch])
        except DeckError as failure:
            self._failures[path] = failure
            raise
        with ThreadPoolExecutor(2) as pool:  # Pillow releases the GIL.
            self._faces.update(zip(batch, pool.map(_Wanted.drawn, batch, pictures), strict=True))
