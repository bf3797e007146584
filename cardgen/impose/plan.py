"""One arrangement of a sheet, worked out once for all the sheets that hold as many cards of each format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose.grid import behind, mirror
from cardgen.impose.labels import SmallPrint, sheet_advice, small_print
from cardgen.impose.marks import back_marks, clips, fold_line, front_marks, parting_lines
from cardgen.impose.sharing import Band
from cardgen.model.deck import PrintSettings, Side
from cardgen.model.geometry import Box, CardFormat, Matrix, Outline
from cardgen.model.language import Phrases
from cardgen.model.sheets import Mark

Spots = Sequence[tuple[Matrix, Outline]]


class PagePlan(NamedTuple):
    """A page with no cards in it yet. `spots` has each card's matrix and clip, for the sides it shows."""

    formats: Sequence[CardFormat]
    spots: dict[Side, Spots]
    marks: tuple[Mark, ...]
    small_print: SmallPrint
    #: The name of the part that it shows, where a piece is split.
    part: str = ""


def plan(
    bands: Sequence[Band], settings: PrintSettings, corner_size: float, phrases: Phrases
) -> dict[Side, PagePlan]:
    """The pages that make one sheet."""
    (width, height), fold = settings.paper, bands[0].grid.fold
    over = mirror(settings.paper, fold or settings.flip)
    formats: list[CardFormat] = []
    fronts: list[tuple[Matrix, Outline]] = []
    marks: list[Mark] = []
    guides: list[Mark] = []
    for grid, count, paper in bands:
        slots = grid.slots(count)
        if len(bands) > 1:  # The marks stop short of the words on a parting line.
            paper = paper.grown(-4)
        formats += [grid.format] * count
        fronts += zip(slots, clips(grid.format, slots, settings.spacing == "touching"), strict=True)
        marks += front_marks(grid.format, slots, settings, paper)
        guides += back_marks(grid.format, slots, settings, paper) if settings.layout == "duplex" else ()
    parting, told = parting_lines(
        [band.paper for band in bands[1:]], settings, phrases.gettext("Cut here first")
    )
    backs = [
        (behind(slot, it, over), over.outline(clip)) for it, (slot, clip) in zip(formats, fronts, strict=True)
    ]
    clear = [
        Box(x, y, corner_size, corner_size)
        for x in (0, width - corner_size)
        for y in (0, height - corner_size)
        if corner_size
    ]

    advice = sheet_advice(settings, phrases)

    def page(spots: dict[Side, Spots], marks: Sequence[Mark]) -> PagePlan:
        placed = (pair for side in spots.values() for pair in zip(formats, side, strict=True))
        taken = [slot.box(format.extent(format.bleed)) for format, (slot, _) in placed]
        words = small_print(settings.paper, settings.margin, taken + clear, marks, advice, phrases)
        words = words._replace(labels=(*words.labels, *told)) if "front" in spots else words
        return PagePlan(formats, spots, (*marks, *words.marks), words)

    marks += parting
    if fold:
        return {"front": page({"front": fronts, "back": backs}, (*marks, fold_line(settings.paper, fold)))}
    pages: dict[Side, PagePlan] = {"front": page({"front": fronts}, marks)}
    if settings.layout == "duplex":
        pages["back"] = page(
            {"back": backs}, [it._replace(outline=over.outline(it.outline)) for it in guides]
        )
    return pages
