"""How much of a layout's cells is bleed, where they only show how far the art reaches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardgen.loader.pdf import sizes
from cardgen.loader.pdf.cells import EXACT, CellLayout
from cardgen.loader.pdf.sizes import USUAL_BLEEDS, centre, size_of
from cardgen.storage.pdf_pages.values import PageArea, PageScan

#: A cut line is drawn on the cut, or up to this far outside it.
_OUTSIDE = 1.0


def without_bleed(layout: CellLayout, scan: PageScan, given: float | None) -> CellLayout:
    """Take the bleed off the cells: the `given` one, or the one that a named size or a cut line shows.

    If nothing shows it, but the art was clipped as art with a bleed is, it is guessed.
    """
    if layout.evidence in EXACT:
        return layout.trimmed(0)
    if given is not None:
        return layout.trimmed(given)
    rectangle = layout.shape == "rectangle"
    if rectangle and (bleed := sizes.named_bleed(layout.size)) is not None:
        return layout.trimmed(bleed)
    size = layout.size if rectangle else (min(layout.size), min(layout.size))
    insets = list(_cut_line_insets(layout, scan))
    if bleeds := [it for it in USUAL_BLEEDS if any(-0.2 < it - inset < _OUTSIDE for inset in insets)]:
        return replace(layout.trimmed(sizes.round_bleed(size, bleeds)), evidence="cut lines")
    if any(abs(inset) < 0.3 for inset in insets):
        return replace(layout.trimmed(0), evidence="cut lines")
    if _is_clipped(layout, scan):
        return replace(layout.trimmed(sizes.round_bleed(size)), guessed=True)
    return layout.trimmed(0)


def is_plainly_a_card(layout: CellLayout, scan: PageScan) -> bool:
    """Whether one box alone on a page has a card's size, or was placed there as cards are."""
    return sizes.named_bleed(layout.size) is not None or _is_clipped(layout, scan)


def _concentric(layout: CellLayout, scan: PageScan) -> Iterator[tuple[PageArea, float]]:
    """The areas that run evenly around the first cell, and how far inside it each one is."""
    cell = layout.cells[0]
    for area in scan.areas:
        across, down = (cell.width - area.box.width) / 2, (cell.height - area.box.height) / 2
        if sizes.difference(centre(area.box), centre(cell)) < 0.5 and abs(across - down) < 1.6:
            yield area, (min(layout.size) - min(size_of(area.box))) / 2


def _cut_line_insets(layout: CellLayout, scan: PageScan) -> Iterator[float]:
    """How far inside the cells there are hairlines, or marks in line with a hexagon's flat sides."""
    yield from (inset for it, inset in _concentric(layout, scan) if it.hairline and it.shape == layout.shape)
    if layout.shape == "hexagon":
        cell, upright = layout.cells[0], layout.size[0] < layout.size[1]
        low, high = (cell.x, cell.right) if upright else (cell.y, cell.bottom)
        places = {stroke.at for stroke in scan.strokes if stroke.upright == upright}
        yield from (at - low for at in places if any(abs(high - it - (at - low)) < 0.1 for it in places))


def _is_clipped(layout: CellLayout, scan: PageScan) -> bool:
    """Whether the art has lost a spare edge that is too thin to have been its bleed."""
    around = list(_concentric(layout, scan))
    clipped = any(area.clip and abs(inset) < 0.3 for area, inset in around)
    return clipped and any(area.turn is not None and -6 < inset < -1 for area, inset in around)
