"""Each page's layout, chosen to agree with the other pages, with its cells cut down to the trim."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.cells import (
    EXACT,
    SAME,
    USUAL_BLEEDS,
    CellLayout,
    centre,
    difference,
    named,
    named_bleed,
    respects_words,
    round_bleed,
    same_size,
    size_of,
)
from cardgen.loader.pdf.finding import divided
from cardgen.loader.pdf.options import PdfOptions
from cardgen.model.geometry import IDENTITY
from cardgen.pictures.pdf.values import SMALLEST, PageArea, PageScan

#: A back may lie this far from its place, as when it was moved to suit a printer.
DRIFT = 24.0
#: Lines of some thickness make one card measure this much more or less from page to page.
_NEARLY = 2.0
#: A cut line is drawn on the cut, or up to this far outside it.
_OUTSIDE = 1.0


def settled_layouts(
    scans: Mapping[int, PageScan], offered: Mapping[int, list[CellLayout]], options: PdfOptions
) -> dict[int, CellLayout]:
    """The layout of each page that shows cards. `offered` has the layouts that suit each page."""
    if options.cells:
        # The cells of a page of backs mirror those of its fronts.
        backs = {it for it in scans if options.backs == ("even", "odd")[it % 2]}.union(options.named_backs)
        own = [it for it in scans if it in (options.area_pages or scans)]
        fronts = (it for it in own if it not in backs and (options.pages or not is_prose(scans[it])))
        others = {number: offered[number] for number in scans if number not in own}
        found = settled_layouts(scans, others, replace(options, cells=(), grid=None))
        return found | dict.fromkeys(fronts, CellLayout(options.cells, "area").trimmed(0))
    chosen = _with_grid(scans, offered, options) if options.grid else _chosen(scans, offered, options)
    trimmed = {
        number: _without_bleed(layout, scans[number], options.has_bleed) for number, layout in chosen.items()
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
            trimmed[number] = _without_bleed(layout, scans[number], options.has_bleed)
        if trimmed[number].evidence not in (*EXACT, "grid") and not named(layout.size):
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
                same = (it for it in offered[number] if difference(it.size, usual) <= SAME)
                best[number] = next(same, layout)
    sure = {number: it for number, it in best.items() if len(it.cells) > 1 or it.evidence != "edges"}
    known = {layout.size for layout in sure.values()}
    for number in best.keys() - sure.keys():
        familiar = (it for it in offered[number] if any(same_size(it.size, size) for size in known))
        if match := next(familiar, None):
            sure[number] = match
        elif (options.pages and not known) or _is_plainly_a_card(best[number], scans[number]):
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


def _without_bleed(layout: CellLayout, scan: PageScan, given: float | None) -> CellLayout:
    """Take the bleed off the cells: the `given` one, or the one that a named size or a cut line shows.

    If nothing shows it, but the art was clipped as art with a bleed is, it is guessed.
    """
    if layout.evidence in EXACT:
        return layout.trimmed(0)
    if given is not None:
        return layout.trimmed(given)
    rectangle = layout.shape == "rectangle"
    if rectangle and (bleed := named_bleed(layout.size)) is not None:
        return layout.trimmed(bleed)
    size = layout.size if rectangle else (min(layout.size), min(layout.size))
    insets = list(_cut_line_insets(layout, scan))
    if bleeds := [it for it in USUAL_BLEEDS if any(-0.2 < it - inset < _OUTSIDE for inset in insets)]:
        return replace(layout.trimmed(round_bleed(size, bleeds)), evidence="cut lines")
    if any(abs(inset) < 0.3 for inset in insets):
        return replace(layout.trimmed(0), evidence="cut lines")
    if _is_clipped(layout, scan):
        return replace(layout.trimmed(round_bleed(size)), guessed=True)
    return layout.trimmed(0)


def _is_plainly_a_card(layout: CellLayout, scan: PageScan) -> bool:
    """Whether one box alone on a page has a card's size, or was placed there as cards are."""
    return named_bleed(layout.size) is not None or _is_clipped(layout, scan)


def _concentric(layout: CellLayout, scan: PageScan) -> Iterator[tuple[PageArea, float]]:
    """The areas that run evenly around the first cell, and how far inside it each one is."""
    cell = layout.cells[0]
    for area in scan.areas:
        across, down = (cell.width - area.box.width) / 2, (cell.height - area.box.height) / 2
        if difference(centre(area.box), centre(cell)) < 0.5 and abs(across - down) < 1.6:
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
