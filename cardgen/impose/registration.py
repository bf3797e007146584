"""Sheets for a cutting machine, which finds the cards by printed marks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgen.impose.sheets import impose
from cardgen.model.deck import Card, Correction, PrintSettings
from cardgen.model.geometry import MM, Box, Point, polygon
from cardgen.model.sheets import Mark, Sheet
from cardgen.text.phrases import ENGLISH, Phrases

# Silhouette's marks, as the inkscape-silhouette driver looks for them.
INSET, SQUARE, ARM, THICKNESS = 10 * MM, 5 * MM, 20 * MM, 0.3 * MM
#: Other ink this near to a mark could mislead the machine's sensor.
CLEAR = 3 * MM


def machine_settings(settings: PrintSettings) -> PrintSettings:
    """The nearest settings that suit a machine, which cuts only between its marks.

    A folded sheet would hide the marks, so `fold` becomes `duplex`. Fronts are printed first, so that a
    printer's correction never moves them away from the outlines.
    """
    return replace(
        settings,
        layout="duplex" if settings.layout == "fold" else settings.layout,
        backs="after" if settings.backs == "before" else settings.backs,
        margin=max(settings.margin, INSET),
        marks="none",
    )


def impose_for_machine(
    cards: Sequence[Card],
    settings: PrintSettings,
    title: str,
    correction: Correction | None = None,
    phrases: Phrases = ENGLISH,
    four_marks: bool = False,
) -> tuple[Sheet, ...]:
    """Pages whose fronts carry registration marks with clear paper around them, by `machine_settings`."""
    marks = _marks(settings.paper, four_marks)
    pages = impose(cards, settings, title, correction, INSET + ARM + CLEAR, phrases)
    return tuple(replace(page, marks=page.marks + marks) if page.side == "front" else page for page in pages)


def _marks(paper: Point, four: bool) -> tuple[Mark, ...]:
    """An L in each corner, or a square and two of them."""
    frame = Box(0, 0, *paper).grown(-INSET)
    left, top, right, bottom = frame.x, frame.y, frame.right, frame.bottom
    angles = [
        [(left, top + ARM), (left, top), (left + ARM, top)],
        [(right - ARM, top), (right, top), (right, top + ARM)],
        [(left, bottom - ARM), (left, bottom), (left + ARM, bottom)],
        [(right - ARM, bottom), (right, bottom), (right, bottom - ARM)],
    ]
    marks = tuple(Mark(polygon(points, closed=False), THICKNESS) for points in angles)
    return marks if four else (Mark(polygon(Box(left, top, SQUARE, SQUARE).corners()), 0), *marks[1:3])
