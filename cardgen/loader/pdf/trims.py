"""Each page's layout, chosen to agree with the other pages, with its cells cut down to the trim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from cardgen.loader.pdf import sizes
from cardgen.loader.pdf.bleeds import is_plainly_a_card, without_bleed
from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.cells import EXACT, CellLayout, respects_words
from cardgen.loader.pdf.dividing import divided
from cardgen.loader.pdf.finding import layouts
from cardgen.loader.pdf.ink import Ink
from cardgen.loader.pdf.options import PdfOptions
from cardgen.loader.pdf.sizes import centre, difference, same_size
from cardgen.model.geometry import IDENTITY
from cardgen.storage.pdf_pages.values import SMALLEST, PageScan

#: A back may lie this far from its place, as when it was moved to suit a printer.
DRIFT = 24.0
#: Lines of some thickness make one card measure this much more or less from page to page.
_NEARLY = 2.0


def settled_layouts(scans: Mapping[int, PageScan], options: PdfOptions) -> dict[int, CellLayout]:
    """The layout of each page that shows cards."""
    offered = {number: layouts(scan, Ink(scan)) for number, scan in scans.items()}
    chosen = _with_grid(scans, offered, options) if options.grid else _chosen(scans, offered, options)
    trimmed = {
        number: without_bleed(layout, scans[number], options.has_bleed) for number, layout in chosen.items()
    }
    # A page that does not show its cut exactly takes it from a page that does.
    exact = list(dict.fromkeys(layout for layout in trimmed.values() if layout.evidence in EXACT))
    marked = [layout for layout in exact if layout.evidence == "crop marks"]
    for number, layout in chosen.items():
        if layout.evidence == "cut lines" and not options.grid:
            behind_marks = (
                it for it in offered[number] for model in marked if _surrounds(it, model, scans[number])
            )
            layout = next(behind_marks, layout)
            trimmed[number] = without_bleed(layout, scans[number], options.has_bleed)
        if trimmed[number].evidence not in (*EXACT, "grid") and not sizes.named(layout.size):
            model = next((it for it in exact if _surrounds(layout, it, scans[number])), None)
            if model:
                trimmed[number] = replace(
                    layout.resized(model.size), evidence="other pages", shape=model.shape, bleed=model.bleed
                )
    return _with_common_sizes(dict(sorted(trimmed.items())))


def _with_common_sizes(layouts: dict[int, CellLayout]) -> dict[int, CellLayout]:
    """Give nearly equal cards the size that most of them have, so that they share their sheets."""
    common = [size for size, _ in Counter(layout.size for layout in layouts.values()).most_common()]
    return {
        number: layout.resized(next(size for size in common if difference(size, layout.size) <= _NEARLY))
        for number, layout in layouts.items()
    }


def _chosen(
    scans: Mapping[int, PageScan], offered: Mapping[int, list[CellLayout]], options: PdfOptions
) -> dict[int, CellLayout]:
    """Each page's best layout. One box alone on a page is a card only if its size or the deck says so."""
    best = {number: found[0] for number, found in offered.items() if found}
    for usual, _ in Counter(layout.size for layout in best.values()).most_common(1):
        # Where a page offers the usual size too, a slightly different one is a wrapper or a frame.
        for number, layout in best.items():
            if layout.evidence == "edges" and difference(layout.size, usual) < 6:
                same = (it for it in offered[number] if difference(it.size, usual) <= sizes.SAME)
                best[number] = next(same, layout)
    sure = {number: it for number, it in best.items() if len(it.cells) > 1 or it.evidence != "edges"}
    known = {layout.size for layout in sure.values()}
    for number in best.keys() - sure.keys():
        familiar = (it for it in offered[number] if any(same_size(it.size, size) for size in known))
        if match := next(familiar, None):
            sure[number] = match
        elif (options.pages and not known) or is_plainly_a_card(best[number], scans[number]):
            sure[number] = best[number]
    return sure


def _with_grid(
    scans: Mapping[int, PageScan], offered: Mapping[int, list[CellLayout]], options: PdfOptions
) -> dict[int, CellLayout]:
    """The layouts that have the given grid, or are a part of one that has. Other pages are divided."""
    assert options.grid
    full = {number: [it for it in found if it.grid == options.grid] for number, found in offered.items()}
    chosen = {number: found[0] for number, found in full.items() if found}
    known = {layout.size for layout in chosen.values()}
    for number in offered.keys() - chosen.keys():
        if fewer := [it for it in offered[number] if any(same_size(it.size, size) for size in known)]:
            chosen[number] = fewer[0]
    if chosen:
        return chosen
    pages = [scan for scan in scans.values() if options.pages or not is_prose(scan, options.grid[0])]
    for size in {scan.size for scan in pages}:
        alike = [scan for scan in pages if scan.size == size]
        layout = divided(alike, options.grid, options.size)
        if min(layout.size) >= SMALLEST / 2:
            suited = (it for it in alike if options.pages or respects_words(layout.cells, it))
            chosen |= {scan.number: layout for scan in suited}
    return chosen


def is_prose(scan: PageScan, columns: int = 2) -> bool:
    """Whether it has many words, in lines that are too long for a card in this many columns."""
    run, long_lines = 0.0, 0
    for before, word in pairwise(scan.words):
        gap = word.box.x - before.box.right
        if 0 <= gap < 12:
            run += gap + word.box.width
        else:
            long_lines += run > 1.1 * scan.size[0] / columns
            run = 0
    return long_lines >= 4


def _surrounds(layout: CellLayout, model: CellLayout, scan: PageScan) -> bool:
    """Whether these are the model's cards, or their backs, with a little more or less around them."""
    across, down = (layout.size[axis] - model.size[axis] for axis in (0, 1))
    if not (-20 < across < 40 and abs(across - down) < 10):
        return False
    for over in (IDENTITY, mirror(scan.size, True), mirror(scan.size, False)):
        places = [over.point(*centre(cell)) for cell in model.cells]
        if all(any(difference(centre(cell), place) < DRIFT for place in places) for cell in layout.cells):
            return True
    return False
