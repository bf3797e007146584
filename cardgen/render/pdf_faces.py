"""The sides of cards in someone's PDF, as finished pictures."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cardgen.diagnostics import DeckError
from cardgen.geometry import Box, CardFormat
from cardgen.model import Card, PdfPart, Ref
from cardgen.raster import Raster
from cardgen.render import finished
from cardgen.render.faces import Design, Drawn
from cardgen.render.findings import Finding
from cardgen.render.memory import Files

_Wanted = tuple[PdfPart, float]
#: So many faces are rendered at once. That keeps both cores busy, and lets the progress show.
_BATCH = 60


class PdfFaces:
    """Renders faces ahead of their use, since each batch costs the start of a process."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._pictures: dict[tuple[Path, _Wanted], Raster] = {}
        self._failures: dict[Path, DeckError] = {}

    def face(self, design: Design, ref: Ref, cards: Iterable[Card]) -> Drawn:
        """Draw the side that `ref` names, and prepare the next ones of `cards` from the same PDF."""
        self._files.watch(design.path)
        key = (design.path, _wanted(ref, design.card))
        if key not in self._pictures:
            sides = ((it, card.format) for card in cards for it in (card.template, card.back) if it)
            others = (_wanted(it, format) for it, format in sides if it.text == ref.text and it.finish.part)
            self._render(design.path, dict.fromkeys((key[1], *others)))
        face, problems = finished.picture_face(
            self._pictures[key], design.card, design.path.name, ref.finish, design.side
        )
        return face, tuple(map(Finding, problems))

    def _render(self, path: Path, wanted: Iterable[_Wanted]) -> None:
        from cardgen import pdf_pages

        if path in self._failures:
            raise self._failures[path]
        batch = sorted([it for it in wanted if (path, it) not in self._pictures][:_BATCH])
        try:
            pictures = pdf_pages.pictures(path, batch)
        except DeckError as failure:
            self._failures[path] = failure
            raise
        self._pictures.update(((path, it), picture) for it, picture in zip(batch, pictures, strict=True))


def _wanted(ref: Ref, card: CardFormat) -> _Wanted:
    """A part and its bleed. The part is widened for a hexagon, whose bleed reaches further at its points."""
    part, bleed = ref.finish.part, ref.finish.has_bleed or 0.0
    assert part
    more = -card.extent(bleed).x - bleed
    across, down = (0, more) if part.turn % 180 else (more, 0)
    x, y, width, height = part.box
    return part._replace(box=Box(x - across, y - down, width + 2 * across, height + 2 * down)), bleed
