"""The pages that hold cards, each with its faces in reading order, and which of those faces are alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from cardgen.loader.pdf.captions import Caption
from cardgen.loader.pdf.cells import CellLayout, block_of, centre, upright_turn
from cardgen.loader.pdf.ink import Ink
from cardgen.model.deck import PdfPart
from cardgen.model.geometry import INCH, Box
from cardgen.pictures.pdf.values import THUMBNAIL, Fingerprint, PageScan
from cardgen.pictures.png import inflated

#: By how much, out of 255, rounding alone makes two copies differ.
_ROUNDING = 6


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

    @property
    def texts(self) -> set[str]:
        """What its faces say. A face without words gives an empty text."""
        words = self.scan.words
        return {"".join(it.text for it in words if it.box.overlaps(face.box)) for face in self.faces}

    def half(self, first: bool, sideways: bool) -> CardPage:
        """The cards on one side of a fold."""
        axis = 0 if sideways else 1
        middle = self.scan.size[axis] / 2
        faces = tuple(face for face in self.faces if (centre(face.box)[axis] < middle) == first)
        turn = _turn([face.box for face in faces], self.layout, self.scan) if faces else None
        return replace(self, faces=faces, turn=turn)


def read_card_pages(
    scans: Mapping[int, PageScan],
    layouts: Mapping[int, CellLayout],
    fingerprints_of: Callable[[list[PdfPart]], list[Fingerprint]],
) -> dict[int, CardPage]:
    """Find the cells that hold a card, and take the fingerprint of each."""
    cards, bleeds = {}, {}
    for number, layout in layouts.items():
        ink = Ink(scans[number])
        whole_page = layout.evidence in ("page size", "trim box")
        cards[number] = [cell for cell in layout.cells if whole_page or not ink.is_empty(cell)]
        bleeds[number] = _bleed(cards[number], layout, scans[number], ink)
    parts = [PdfPart(number - 1, cell) for number, cells in cards.items() for cell in cells]
    fingerprints = iter(fingerprints_of(parts))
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


class Designs:
    """Sorts faces into those that print the same, and into the wider groups that show one design."""

    def __init__(self, pages: Iterable[CardPage]) -> None:
        fingerprints = list(dict.fromkeys(face.fingerprint for page in pages for face in page.faces))
        self._designs = _firsts(fingerprints, _show_one_design)
        self.originals = _firsts(fingerprints, _print_the_same)

    def on(self, *pages: CardPage) -> set[Fingerprint]:
        """One fingerprint for each design on these pages."""
        return {self._designs[face.fingerprint] for page in pages for face in page.faces}

    def exactly_on(self, *pages: CardPage) -> set[Fingerprint]:
        """One fingerprint for each face on these pages that prints differently."""
        return {self.originals[face.fingerprint] for page in pages for face in page.faces}


def _firsts(
    fingerprints: Sequence[Fingerprint], same: Callable[[Fingerprint, Fingerprint], bool]
) -> dict[Fingerprint, Fingerprint]:
    """For each, the first one that is the same. Only those that are about as light are compared."""
    firsts, levels = {}, dict[Fingerprint, float]()
    for fingerprint in fingerprints:
        level = sum(fingerprint.thumbnail) / len(fingerprint.thumbnail)
        near = (other for other, its in levels.items() if abs(its - level) < 3)
        firsts[fingerprint] = next((other for other in near if same(fingerprint, other)), fingerprint)
        levels.setdefault(firsts[fingerprint], level)
    return firsts


def _show_one_design(first: Fingerprint, second: Fingerprint) -> bool:
    """Whether they differ only as much as a slight shift would make them."""
    (one, slack), (other, _) = _with_slack(first), _with_slack(second)
    return ImageChops.subtract(ImageChops.difference(one, other), slack).getbbox() is None


@lru_cache(maxsize=4096)
def _with_slack(fingerprint: Fingerprint) -> tuple[Image.Image, Image.Image]:
    """A thumbnail, and how far each level may stray. That is further where the levels around it vary."""
    image = Image.frombytes("RGB", (THUMBNAIL, THUMBNAIL), fingerprint.thumbnail)
    lightest, darkest = image.filter(ImageFilter.MaxFilter()), image.filter(ImageFilter.MinFilter())
    return image, ImageChops.subtract(lightest, darkest, scale=3.5, offset=2 * _ROUNDING)


def _print_the_same(first: Fingerprint, second: Fingerprint) -> bool:
    if not _within(first.thumbnail, second.thumbnail, 2):
        return False
    return _within(inflated(first.pixels), inflated(second.pixels), _ROUNDING)


def _within(first: bytes, second: bytes, most: int) -> bool:
    if first == second:
        return True
    rows = [Image.frombytes("L", (len(levels), 1), levels) for levels in (first, second)]
    return len(first) == len(second) and not any(ImageChops.difference(*rows).histogram()[most + 1 :])
