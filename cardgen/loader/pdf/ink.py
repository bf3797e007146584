"""Where a page has ink, and the lines and areas in a page that is one picture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from statistics import fmean, median_high

from PIL import Image, ImageChops

from cardgen.loader.pdf.cells import USUAL_BLEEDS, is_small_page
from cardgen.model.geometry import INCH, Box
from cardgen.pictures.pdf.values import SMALLEST, PageArea, PageScan, Stroke

#: How many levels of grey set ink apart from paper, and a line from what is beside it.
_INK, _LINE = 9, 24
_SHORTEST_LINE = 5.0
#: Cut lines and the bleed of its neighbours stay this near to the edge of an empty cell.
_EMPTY_EDGE = 13.0


class Ink:
    """A page's pixels. `mask` is white where the page has ink, with `zoom` pixels to the point."""

    def __init__(self, scan: PageScan, on_white: bool = False) -> None:
        """The colour at the rim of a sheet counts as its paper, unless it is taken to be `on_white`."""
        self.grey = scan.picture.unpacked()
        self.zoom = self.grey.width / scan.size[0]
        self.paper = 255 if on_white or is_small_page(scan.size) else _rim_level(self.grey)
        inked = [min(255 - level, abs(level - self.paper)) > _INK for level in range(256)]
        self.mask = self.grey.point([255 * is_ink for is_ink in inked])

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """The box in pixels, as Pillow takes it. What runs far off the page is cut short."""
        far = max(self.grey.size)
        edges = (box.x, box.y, box.right, box.bottom)
        left, top, right, bottom = (round(max(-far, min(2 * far, edge * self.zoom))) for edge in edges)
        return left, top, max(left + 1, right), max(top + 1, bottom)

    def without(self, boxes: Iterable[Box], mask: Image.Image | None = None) -> Image.Image:
        """A copy of the mask with these boxes cleared."""
        cleared = (mask or self.mask).copy()
        for box in boxes:
            cleared.paste(0, self.pixels(box))
        return cleared

    def is_blank(self) -> bool:
        return self.grey.histogram()[: 255 - _INK] == [0] * (255 - _INK)

    def is_empty(self, cell: Box) -> bool:
        """Whether a cell has nothing in it, and no frame around it."""
        inside = cell.grown(-min(_EMPTY_EDGE, cell.width / 4, cell.height / 4))
        bare = inked_pixels(self.mask.crop(self.pixels(inside))) < 2 * self.zoom**2
        return bare and self.edge_share(cell.grown(-5)) < 0.85

    def is_on_paper(self, stroke: Stroke) -> bool:
        """Whether a stroke can be seen, with bare paper beside it, at one of its ends."""
        for along in (stroke.start + 1, stroke.end - 2):
            bands = (Stroke(stroke.upright, stroke.at + step, along, along + 1) for step in (-3, 0, 3))
            left, line, right = (
                inked_pixels(self.mask.crop(self.pixels(box_of(it).grown(0.7)))) for it in bands
            )
            if line and not (left and right):
                return True
        return False

    def edge_share(self, box: Box, reach: float = 1.0) -> float:
        """How much of a box's edge has ink on it, or within `reach` of it."""
        sides = list(self._sides(box, reach))
        return sum(map(sum, sides)) / sum(map(len, sides))

    def is_framed(self, box: Box) -> bool:
        """Whether each side of a box has ink along it, if only in dashes."""
        return all(fmean(side) > 0.2 for side in self._sides(box, 1.5))

    def _sides(self, box: Box, reach: float) -> Iterator[list[int]]:
        """For each side, a 1 or a 0 for each pixel along it."""
        x, y, width, height = box
        for at in (y, box.bottom):
            yield self.mask.crop(self.pixels(Box(x, at - reach, width, 2 * reach))).getprojection()[0]
        for at in (x, box.right):
            yield self.mask.crop(self.pixels(Box(at - reach, y, 2 * reach, height))).getprojection()[1]

    def bleed(self, cell: Box, room: float) -> float:
        """How far the card's colour runs on past its trim, where it has this much room."""
        inside = self.edge_share(cell.grown(-2.5))
        for bleed in sorted({min(room, usual) for usual in USUAL_BLEEDS}, reverse=True):
            outside = self.edge_share(cell.grown(bleed - 0.3), 0.25)
            if bleed >= INCH / 16 and inside > 0.2 and abs(outside - inside) < 0.08:
                return bleed
        return 0.0

    def strokes(self) -> Iterator[Stroke]:
        """The thin lines in the pixels: those that are darker, or lighter, than both their sides."""
        run = re.compile(b"\xff{%d,}" % max(2, _SHORTEST_LINE * self.zoom))
        for upright in (False, True):
            grey = self.grey.transpose(Image.Transpose.TRANSPOSE) if upright else self.grey
            above, below = (ImageChops.offset(grey, 0, step) for step in (-3, 3))
            darker = ImageChops.subtract(ImageChops.darker(above, below), grey)
            lighter = ImageChops.subtract(grey, ImageChops.lighter(above, below))
            lines = ImageChops.lighter(darker, lighter).point([255 * (it > _LINE) for it in range(256)])
            for found in run.finditer(lines.tobytes()):
                row, start = divmod(found.start(), grey.width)
                end = min(grey.width, start + len(found[0]))
                yield Stroke(upright, (row + 0.5) / self.zoom, start / self.zoom, end / self.zoom)

    def areas(self) -> Iterator[PageArea]:
        """The blocks of ink that bands of paper set apart."""
        for top, bottom in self._bands(self.mask, False):
            row = self.mask.crop((0, top, self.mask.width, bottom))
            for left, right in self._bands(row, True):
                for start, end in self._bands(row.crop((left, 0, right, row.height)), False):
                    sides = (left, top + start, right - left, end - start)
                    yield PageArea(Box(*(side / self.zoom for side in sides)))

    def _bands(self, mask: Image.Image, across: bool) -> list[tuple[int, int]]:
        """The runs of columns or rows that have more ink than a few marks would give them."""
        inked = bytes(share > 1 for share in ink_profile(mask, across))
        return [found.span() for found in re.finditer(b"\x01{%d,}" % (SMALLEST * self.zoom), inked)]


def _rim_level(grey: Image.Image) -> int:
    width, height = grey.size
    sides = (
        (0, 0, width, 4),
        (0, height - 4, width, height),
        (0, 0, 4, height),
        (width - 4, 0, width, height),
    )
    return median_high(b"".join(grey.crop(side).tobytes() for side in sides))


def inked_pixels(mask: Image.Image) -> int:
    """How many pixels have ink."""
    return mask.histogram()[255]


def ink_profile(mask: Image.Image, across: bool) -> bytes:
    """The share of ink, out of 255, in each column or in each row."""
    return mask.resize((mask.width, 1) if across else (1, mask.height), Image.Resampling.BOX).tobytes()


def box_of(stroke: Stroke) -> Box:
    length = stroke.end - stroke.start
    return (
        Box(stroke.at, stroke.start, 0, length) if stroke.upright else Box(stroke.start, stroke.at, length, 0)
    )
