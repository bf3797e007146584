"""Finding the cards on one page. Marks, lines and areas give layouts, which are ranked by ink and words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.loader.pdf.cells import (
    BLEED_REACH,
    PROSE_WORDS,
    CellLayout,
    block_of,
    could_be_card,
    is_small_page,
    is_small_print,
    named,
    named_bleed,
    placed_on,
    respects_words,
    size_of,
)
from cardgen.loader.pdf.guides import from_areas, from_lines, from_marks
from cardgen.loader.pdf.ink import Ink, box_of, inked_pixels
from cardgen.model.geometry import Box, Point
from cardgen.storage.pdf_pages.paths import contains
from cardgen.storage.pdf_pages.values import PageArea, PageScan, PageWord, Stroke


def layouts(scan: PageScan, ink: Ink) -> list[CellLayout]:
    """The layouts that suit the page, best first. Its pixels are searched only if its paths show none."""
    if scan.trim and could_be_card(size_of(scan.trim)):
        return [CellLayout((scan.trim,), "trim box")]
    found = _ranked(scan, ink, scan.strokes, scan.areas)
    if is_small_page(scan.size):
        marked = [it for it in found if it.evidence == "crop marks" and _fills(it, scan.size)]
        several = [it for it in found if len(it.cells) > 1 and named(it.size)]
        return [*marked, *several, CellLayout((Box(0, 0, *scan.size),), "page size"), *found]
    if (
        any(len(it.cells) > 1 or it.evidence == "crop marks" for it in found)
        or len(scan.words) > 3 * PROSE_WORDS
    ):
        return found
    has_picture = any(area.turn is not None for area in scan.areas)
    in_pixels = _ranked(scan, ink, list(ink.strokes()) if has_picture else [], list(ink.areas()))
    drawn = [it for it in in_pixels if it.evidence != "edges" or ink.edge_share(it.cells[0]) > 0.7]
    drawn = [replace(it, in_pixels=True) for it in drawn]
    return sorted([*found, *drawn], key=lambda it: len(it.cells) == 1)


def _fills(layout: CellLayout, page: Point) -> bool:
    """Whether the cells cover a good part of the page."""
    block = block_of(layout.cells)
    return block.width * block.height > page[0] * page[1] / 3


def _proposals(
    scan: PageScan, ink: Ink, strokes: Sequence[Stroke], areas: Sequence[PageArea]
) -> Iterator[CellLayout]:
    yield from (CellLayout(tuple(cells), "crop marks") for cells in from_marks(strokes, areas, ink))
    yield from (CellLayout(tuple(cells), "cut lines") for cells in from_lines(strokes, scan.size))
    yield from (CellLayout(tuple(cells), "edges", shape) for shape, cells in from_areas(areas))


def _ranked(
    scan: PageScan, ink: Ink, strokes: Sequence[Stroke], areas: Sequence[PageArea]
) -> list[CellLayout]:
    """The proposals that hold most of the page's ink and cut through none of its text, the best first."""
    lines = (box_of(stroke).grown(1.5) for stroke in strokes)
    art = ink.without([*lines, *(word.box.grown(2) for word in scan.words)])
    words = [word for word in scan.words if not is_small_print(word, scan.size)]
    total = inked_pixels(art) + _ink_of(words, ink)
    ranked = []
    for layout in _proposals(scan, ink, strokes, areas):
        if not could_be_card(layout.size) or not respects_words(layout.cells, scan):
            continue
        if cards := [cell for cell in layout.cells if not ink.is_empty(cell)]:
            block = block_of(layout.cells)
            missed = inked_pixels(ink.without((cell.grown(BLEED_REACH) for cell in cards), art))
            missed += _ink_of([word for word in words if not word.box.overlaps(block)], ink)
            share, merit = 1 - missed / max(1, total), _merit(layout, cards, ink, areas)
            if share >= (0.5 if merit.marked or merit.usual_size else 0.8):
                ranked.append((merit, replace(layout, ink_share=share)))
    best = max((layout.ink_share for _, layout in ranked), default=0)
    ranked.sort(key=lambda item: (item[1].ink_share > best - 0.06, item[0]), reverse=True)
    found = [layout for _, layout in ranked]
    return sorted(found, key=lambda layout: any(_subdivides(layout, whole) for whole in found))


def _subdivides(layout: CellLayout, whole: CellLayout) -> bool:
    """Whether the cells are parts of another layout's cards, as the halves of dominoes are."""
    if layout.evidence == "crop marks" or whole.evidence != "edges" or len(layout.cells) <= len(whole.cells):
        return False
    is_cards = min(whole.grid) > 1 or named_bleed(whole.size) is not None
    roomy = [cell.grown(3) for cell in whole.cells]
    return is_cards and all(any(contains(card, cell) for card in roomy) for cell in layout.cells)


class _Merit(NamedTuple):
    """What layouts are ranked by, the most important first. A usual size is a named one, with any bleed."""

    marked: bool
    several_of_usual_size: bool
    cards: int
    named_size: bool
    usual_size: bool
    visible_edge: bool
    centred_art: bool
    breadth: int
    shaped: bool
    length: int


def _merit(layout: CellLayout, cards: list[Box], ink: Ink, areas: Sequence[PageArea]) -> _Merit:
    shaped = layout.shape != "rectangle"
    usual = not shaped and named_bleed(layout.size) is not None
    return _Merit(
        marked=layout.evidence == "crop marks",
        several_of_usual_size=usual and len(cards) > 1,
        cards=len(cards),
        named_size=usual and named(layout.size) is not None,
        usual_size=usual,
        visible_edge=shaped or (ink.is_framed(cards[0]) and ink.is_framed(cards[-1])),
        centred_art=bool(placed_on(cards[:1], areas)),
        breadth=round(min(layout.size)),
        shaped=shaped,
        length=round(max(layout.size)),
    )


def _ink_of(words: Sequence[PageWord], ink: Ink) -> int:
    """About how many pixels of ink these words have."""
    return round(sum(word.box.width * word.box.height for word in words) * ink.zoom**2 / 4)
