"""One arrangement of a sheet, worked out once for all the sheets that hold as many cards of a format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose.grid import Grid, behind, mirror
from cardgen.impose.labels import SmallPrint, sheet_advice, small_print
from cardgen.impose.marks import back_marks, clips, fold_line, front_marks
from cardgen.model.deck import PrintSettings, Side
from cardgen.model.geometry import Box, CardFormat, Matrix, Outline
from cardgen.model.language import Phrases
from cardgen.model.sheets import Mark

Spots = tuple[tuple[Matrix, Outline], ...]


class PagePlan(NamedTuple):
    """A page with no cards in it yet. `spots` has each card's matrix and clip, for the sides it shows."""

    format: CardFormat
    spots: dict[Side, Spots]
    marks: tuple[Mark, ...]
    small_print: SmallPrint
    #: The name of the part that it shows, where a piece is split.
    part: str = ""


def plan(
    grid: Grid, count: int, settings: PrintSettings, corner_size: float, phrases: Phrases
) -> dict[Side, PagePlan]:
    """The pages that make a sheet of `count` cards."""
    format, (width, height) = grid.format, settings.paper
    over = mirror(settings.paper, grid.fold or settings.flip)
    slots = grid.slots(count)
    fronts = tuple(zip(slots, clips(format, slots, settings.spacing == "touching"), strict=True))
    backs = tuple((behind(slot, format, over), over.outline(clip)) for slot, clip in fronts)
    clear = [
        Box(x, y, corner_size, corner_size)
        for x in (0, width - corner_size)
        for y in (0, height - corner_size)
        if corner_size
    ]

    advice = sheet_advice(settings, phrases)

    def page(spots: dict[Side, Spots], marks: Sequence[Mark]) -> PagePlan:
        taken = [slot.box(format.extent(format.bleed)) for side in spots.values() for slot, _ in side]
        words = small_print(settings.paper, settings.margin, taken + clear, marks, advice, phrases)
        return PagePlan(format, spots, (*marks, *words.marks), words)

    paper = Box(0, 0, width / (2 if grid.fold == "long" else 1), height / (2 if grid.fold == "short" else 1))
    marks = front_marks(format, slots, settings, paper)
    if grid.fold:
        return {
            "front": page({"front": fronts, "back": backs}, (*marks, fold_line(settings.paper, grid.fold)))
        }
    pages: dict[Side, PagePlan] = {"front": page({"front": fronts}, marks)}
    if settings.layout == "duplex":
        guides = [
            mark._replace(outline=over.outline(mark.outline)) for mark in back_marks(format, slots, settings)
        ]
        pages["back"] = page({"back": backs}, guides)
    return pages
