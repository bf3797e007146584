"""Pages that show no cut of their own, as backs often do, tried with the layout of another page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.cells import BLEED, CellLayout, respects_words
from cardgen.loader.pdf.ink import Ink, amount
from cardgen.loader.pdf.likeness import Designs
from cardgen.loader.pdf.pairing import is_sideways
from cardgen.loader.pdf.sheets import CardPage, read_sheets
from cardgen.model.deck import Flip
from cardgen.storage.pdf_pages.values import PageScan


def borrowed_sheets(
    path: Path,
    scans: Mapping[int, PageScan],
    sheets: Mapping[int, CardPage],
    pairs: Mapping[int, int],
    flip: Flip | None,
    all_wanted: bool,
) -> dict[int, CardPage | None]:
    """The other pages that prove to hold cards. A back page whose cells are all empty has None.

    Such a page must be named by the deck, repeat one design, or follow a page of cards as all others do.
    """
    fronts = {back: front for front, back in pairs.items() if front in sheets}
    layouts = {}
    for number in scans.keys() - sheets.keys() if sheets else ():
        nearest = min(sheets, key=lambda other: (abs(other - number), other))
        model = sheets[fronts.get(number, nearest)]
        if layout := _fitted(scans[number], model, is_sideways(model, flip) if flip else True):
            layouts[number] = layout
    found = read_sheets(path, scans, layouts)
    designs = Designs(found.values())
    in_turn = len(sheets) > 1 and all(number + 1 in found for number in sheets)
    kept: dict[int, CardPage | None] = dict.fromkeys(layouts.keys() & fronts.keys())
    for number, sheet in found.items():
        repeats = len(sheet.faces) > 1 and len(designs.on(sheet)) == 1
        if number in fronts or all_wanted or repeats or (in_turn and number - 1 in sheets):
            kept[number] = sheet
    return kept


def _fitted(scan: PageScan, model: CardPage, sideways: bool) -> CellLayout | None:
    """The model's cells, mirrored, or as they are if that leaves out clearly less ink."""
    if model.scan.size != scan.size:
        return None
    ink, same = Ink(scan), model.layout.cells
    mirrored = tuple(map(mirror(scan.size, sideways).box, same))
    missed = [amount(ink.without(cell.grown(BLEED / 4) for cell in it)) for it in (same, mirrored)]
    cells = same if missed[0] < missed[1] - amount(ink.mask) / 100 else mirrored
    if not respects_words(cells, scan):
        return None
    return replace(model.layout, cells=cells, evidence="other pages", share=1.0)
