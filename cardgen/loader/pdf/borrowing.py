"""Pages that show no cut of their own, as backs often do, tried with the layout of another page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.card_pages import CardPage, read_card_pages
from cardgen.loader.pdf.cells import BLEED_REACH, CellLayout, respects_words
from cardgen.loader.pdf.ink import Ink, inked_pixels
from cardgen.loader.pdf.likeness import Designs
from cardgen.loader.pdf.pairing import is_sideways
from cardgen.model.deck import Flip
from cardgen.storage.pdf_pages.values import PageScan


def borrowed_pages(
    path: Path,
    scans: Mapping[int, PageScan],
    pages: Mapping[int, CardPage],
    pairs: Mapping[int, int],
    flip: Flip | None,
    all_wanted: bool,
) -> dict[int, CardPage | None]:
    """The other pages that prove to hold cards. A back page whose cells are all empty has None.

    Such a page must be named by the deck, repeat one design, or follow a page of cards as all others do.
    """
    fronts = {back: front for front, back in pairs.items() if front in pages}
    layouts = {}
    for number in scans.keys() - pages.keys() if pages else ():
        nearest = min(pages, key=lambda other: (abs(other - number), other))
        model = pages[fronts.get(number, nearest)]
        if layout := _fitted(scans[number], model, is_sideways(model, flip) if flip else True):
            layouts[number] = layout
    found = read_card_pages(path, scans, layouts)
    designs = Designs(found.values())
    alternating = len(pages) > 1 and all(number + 1 in found for number in pages)
    kept: dict[int, CardPage | None] = dict.fromkeys(layouts.keys() & fronts.keys())
    for number, page in found.items():
        repeats = len(page.faces) > 1 and len(designs.on(page)) == 1
        if number in fronts or all_wanted or repeats or (alternating and number - 1 in pages):
            kept[number] = page
    return kept


def _fitted(scan: PageScan, model: CardPage, sideways: bool) -> CellLayout | None:
    """The model's cells, mirrored, or as they are if that leaves out clearly less ink."""
    if model.scan.size != scan.size:
        return None
    ink, same = Ink(scan), model.layout.cells
    mirrored = tuple(map(mirror(scan.size, sideways).box, same))
    missed = [
        inked_pixels(ink.without(cell.grown(BLEED_REACH / 4) for cell in it)) for it in (same, mirrored)
    ]
    cells = same if missed[0] < missed[1] - inked_pixels(ink.mask) / 100 else mirrored
    if not respects_words(cells, scan):
        return None
    return replace(model.layout, cells=cells, evidence="other pages", ink_share=1.0)
