"""The pages that hold cards, each with its faces in reading order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from cardgen.loader.pdf.captions import Caption
from cardgen.loader.pdf.cells import CellLayout, upright_turn
from cardgen.loader.pdf.ink import Ink
from cardgen.loader.pdf.sizes import block_of, centre
from cardgen.model.deck import PdfPart
from cardgen.model.geometry import INCH, Box
from cardgen.storage import pdf_pages
from cardgen.storage.pdf_pages.values import Fingerprint, PageScan


class FoundFace(NamedTuple):
    box: Box
    fingerprint: Fingerprint


@dataclass(frozen=True, eq=False)
class CardPage:
    """A page of cards. `turn` stands them upright, if that is known, and `bleed` is what they come with."""

    scan: PageScan
    layout: CellLayout
    faces: tuple[FoundFace, ...]
    turn: int | None
    bleed: float
    caption: Caption

    @property
    def number(self) -> int:
        return self.scan.number

    def half(self, first: bool, sideways: bool) -> CardPage:
        """The cards on one side of a fold."""
        axis = 0 if sideways else 1
        middle = self.scan.size[axis] / 2
        faces = tuple(face for face in self.faces if (centre(face.box)[axis] < middle) == first)
        turn = _turn([face.box for face in faces], self.layout, self.scan) if faces else None
        return replace(self, faces=faces, turn=turn)


def read_card_pages(
    path: Path, scans: Mapping[int, PageScan], layouts: Mapping[int, CellLayout]
) -> dict[int, CardPage]:
    """Find the cells that hold a card, and take the fingerprint of each."""
    cards, bleeds = {}, {}
    for number, layout in layouts.items():
        ink = Ink(scans[number])
        whole_page = layout.evidence in ("page size", "trim box")
        cards[number] = [cell for cell in layout.cells if whole_page or not ink.is_empty(cell)]
        bleeds[number] = _bleed(cards[number], layout, scans[number], ink)
    parts = [PdfPart(number - 1, cell) for number, cells in cards.items() for cell in cells]
    fingerprints = iter(pdf_pages.fingerprints(path, parts))
    pages = {}
    for number, cells in cards.items():
        scan, layout = scans[number], layouts[number]
        if faces := [FoundFace(cell, next(fingerprints)) for cell in cells]:
            turn, caption = _turn(cells, layout, scan), Caption(scan, layout.cells)
            pages[number] = CardPage(scan, layout, _in_order(faces), turn, bleeds[number], caption)
    return pages


def _turn(cells: Sequence[Box], layout: CellLayout, scan: PageScan) -> int | None:
    """The turn that stands the cards upright. A hexagon must come to have a flat top."""
    turn = upright_turn(cells, scan)
    flat_top = 90 if layout.size[0] < layout.size[1] else 0
    return flat_top if layout.shape == "hexagon" and (turn or 0) % 180 != flat_top else turn


def _in_order(faces: Iterable[FoundFace]) -> tuple[FoundFace, ...]:
    """Row by row, from the top left."""
    rows: list[list[FoundFace]] = []
    for face in sorted(faces, key=lambda it: it.box.y):
        if rows and face.box.y - rows[-1][0].box.y < face.box.height / 3:
            rows[-1].append(face)
        else:
            rows.append([face])
    return tuple(face for row in rows for face in sorted(row, key=lambda it: it.box.x))


def _bleed(cards: Sequence[Box], layout: CellLayout, scan: PageScan, ink: Ink) -> float:
    """The bleed that was taken off the cells, or else the one that the ink shows."""
    if layout.shape != "rectangle":
        return layout.bleed
    room = _room(layout, scan)
    if layout.bleed and layout.evidence != "other pages":
        return max(0.0, min(layout.bleed, room))
    return min((ink.bleed(cell, room) for cell in cards), default=0.0)


def _room(layout: CellLayout, scan: PageScan) -> float:
    """How far a bleed can reach before it meets another card's, or the edge of the page."""
    block = block_of(layout.cells)
    margins = (block.x, block.y, scan.size[0] - block.right, scan.size[1] - block.bottom)
    gutters = (
        max(abs(first.x - second.x) - first.width, abs(first.y - second.y) - first.height) / 2
        for first, second in combinations(layout.cells, 2)
    )
    return round(min(INCH / 8, *margins, *gutters), 2)
