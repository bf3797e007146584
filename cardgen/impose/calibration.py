"""The printer test sheet, and the correction that follows from what a person reads on it.

The first side has six small scales. The second has a line behind the middle of each, which shows through
against the light. Three scales run across and three down, which is just enough to tell how the second side
is moved, turned and stretched.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.diagnostics import refusal
from cardgen.impose.grid import mirror
from cardgen.impose.sheets import correction_matrix
from cardgen.model.deck import Correction
from cardgen.model.geometry import IDENTITY, MM, Box, Matrix, Point, paper_name, polygon, rounded, size_text
from cardgen.model.sheets import Label, Mark, Sheet

LETTERS = "ABCDEF"
#: A scale runs from 0 to twice this, in millimetres, so that nobody has to read or type a minus sign.
PERFECT = 10
SMALLEST_PAPER = (180 * MM, 250 * MM)
#: ISO/IEC 7810 ID-1: the one exact length that everybody has at hand.
BANK_CARD = 85.6 * MM
INSET = 30 * MM
#: How far a reading may lie from what the other five allow before it counts as misread.
LARGEST_MISREADING = 0.75 * MM
#: More than paper shrinks in a printer. Beyond it a scale was misread, or one side was fitted to the page.
LARGEST_STRETCH = 0.03


class Scale(NamedTuple):
    """`axis` is 0 for a scale that runs across the page, and 1 for one that runs down."""

    letter: str
    centre: Point
    axis: int

    def at(self, reading: float, aside: float = 0.0) -> Point:
        (x, y), along = self.centre, (reading - PERFECT) * MM
        return (x + aside, y + along) if self.axis else (x + along, y - aside)


def calibration_sheet(paper: Point, flip: str, proving: Correction | None = None) -> tuple[Sheet, Sheet]:
    """Both pages of the test sheet. With a correction to prove, every scale should read `PERFECT`."""
    scales, over = _scales(paper), mirror(paper, flip)
    x, y = paper[0] / 2, paper[1] / 2
    # With the wrong flip edge the second side is upside down, which takes the spot to the other box.
    right, wrong = (Box(x + side * 24 * MM, y, 0, 0).grown(14 * MM) for side in (-1, 1))
    # A printer can be true across the page and short along its feed.
    across_marks, across_labels = _size_gauge(x - BANK_CARD / 2, y - 36 * MM, 0)
    down_marks, down_labels = _size_gauge(x + 74 * MM, y - 78 * MM, 90)
    marks = [*map(_ticks, scales), *(Mark(rounded(box.corners(), 6), 0.8) for box in (right, wrong))]
    labels = [
        *(label for scale in scales for label in _numbers(scale)),
        Label("Flip is right", right.x + right.width / 2, right.bottom - 6, 9, "middle", bold=True),
        Label("Flip is wrong", wrong.x + wrong.width / 2, wrong.bottom - 6, 9, "middle", bold=True),
        *_instructions(paper, flip, proving is not None),
    ]
    marks += across_marks + down_marks
    labels += across_labels + down_labels
    lines = [
        polygon((scale.at(PERFECT, aside * MM) for aside in (-14, 14)), closed=False) for scale in scales
    ]
    spot = rounded(right.grown(-10 * MM).corners(), 4 * MM)
    behind = (*(Mark(over.outline(line), 0.7) for line in lines), Mark(over.outline(spot), 0))
    note = Label("Second side. Read the sheet from the other one.", x, 12 * MM, 7, "middle")
    matrix = correction_matrix(proving, paper) if proving else IDENTITY
    front = Sheet(paper, 1, "front", (), tuple(marks), tuple(labels))
    return front, Sheet(paper, 1, "back", (), behind, (note,), matrix)


def correction_from(readings: Sequence[float], paper: Point, flip: str) -> Correction:
    """What cancels the drift that the six readings show. Raises DeckError if they contradict each other."""
    over = mirror(paper, flip)
    # The correction must take the spot where each line came out to the place where it was drawn.
    known: tuple[list[tuple[Point, float]], ...] = ([], [])
    for scale, reading in zip(_scales(paper), readings, strict=True):
        known[scale.axis].append((over.point(*scale.at(reading)), over.point(*scale.centre)[scale.axis]))
    (a, c, e), (b, d, f) = map(_plane, known)
    by_rows, by_columns = math.atan2(b, a), math.atan2(-c, d)
    if abs(by_rows - by_columns) / 2 * (paper[1] / 2 - INSET) > LARGEST_MISREADING:
        raise refusal(
            "readings-disagree",
            None,
            "the readings contradict each other: no shift, turn or stretch of the sheet gives all six",
            "Read them again, in the order A to F. If they are right, the sheet slipped: print another.",
        )
    scale_x, scale_y = math.hypot(a, b), math.hypot(c, d)
    if (stretch := max(abs(scale_x - 1), abs(scale_y - 1))) > LARGEST_STRETCH:
        raise refusal(
            "readings-disagree",
            None,
            f"by these readings the two sides differ in size by {stretch:.0%}, which is too much for drift",
            "Read them again, in the order A to F. If they are right, print both sides at actual size.",
        )
    x, y = paper[0] / 2, paper[1] / 2
    u, v = Matrix(a, b, c, d, e, f).point(x, y)
    return Correction((u - x, v - y), math.degrees(by_rows + by_columns) / 2, (scale_x, scale_y))


def _plane(known: Sequence[tuple[Point, float]]) -> tuple[float, float, float]:
    """The numbers (p, q, r) with p x + q y + r = value at three points."""
    ((x, y), first), ((x1, y1), second), ((x2, y2), third) = known
    fitted = Matrix(second - first, 0, third - first, 0, first, 0)
    fitted @= Matrix(x1 - x, y1 - y, x2 - x, y2 - y, x, y).inverse()
    return fitted.a, fitted.c, fitted.e


def _scales(paper: Point) -> list[Scale]:
    width, height = paper
    if width < SMALLEST_PAPER[0] or height < SMALLEST_PAPER[1]:
        raise refusal(
            "paper-too-small",
            None,
            f"the test sheet does not fit on paper of {size_text(*paper)}",
            f"It needs {size_text(*SMALLEST_PAPER)}. Measure a printed card instead, and use `--offset`.",
        )
    centres = [(x, y) for y in (INSET, height - INSET) for x in (INSET, width / 2, width - INSET)]
    return [Scale(LETTERS[i], centre, i % 2) for i, centre in enumerate(centres)]


def _ticks(scale: Scale) -> Mark:
    strokes = [(scale.at(0), scale.at(2 * PERFECT))]
    strokes += [(scale.at(mm), scale.at(mm, (1.6 if mm % 5 else 3) * MM)) for mm in range(2 * PERFECT + 1)]
    return Mark(tuple(step for stroke in strokes for step in polygon(stroke, closed=False)))


def _numbers(scale: Scale) -> list[Label]:
    labels = []
    for mm in range(0, 2 * PERFECT + 1, 5):
        x, y = scale.at(mm, 3.8 * MM)
        labels.append(Label(str(mm), x, y + 2.6 * scale.axis, 8, "start" if scale.axis else "middle"))
    x, y = scale.at(-4, 1.5 * MM)
    return [*labels, Label(scale.letter, x, y + 4, 13, "middle", bold=True)]


def _size_gauge(x: float, y: float, angle: float) -> tuple[list[Mark], list[Label]]:
    """A bank card laid against the first line ends at the percentage that the sheet was printed at."""
    place = Matrix.move(x, y) @ Matrix.turn(angle)

    def line(start: Point, end: Point, width: float) -> Mark:
        return Mark(place.outline(polygon([start, end], closed=False)), width)

    marks = [line((0, -6 * MM), (0, 4 * MM), 0.8), line((0, 0), (BANK_CARD, 0), 0.3)]
    labels = [Label("long edge of a bank card", *place.point(BANK_CARD / 2, -4), 8, "middle", angle=angle)]
    for percent in range(90, 106):
        at = BANK_CARD * 100 / percent
        tall, width = (6, 0.8) if percent == 100 else (1.5 if percent % 5 else 3, 0.3)
        marks.append(line((at, -tall * MM), (at, 4 * MM), width))
        if percent % 5 == 0:
            above = place.point(at, -tall * MM - 2)
            labels.append(Label(str(percent), *above, 7, "middle", angle=angle, bold=percent == 100))
    return marks, labels


def _instructions(paper: Point, flip: str, is_corrected: bool) -> list[Label]:
    command = f"cardgen calibrate --paper {paper_name(paper)} --flip {flip}"
    last = ("4. Type them in", f"In the editor, or with: {command}")
    if is_corrected:
        last = (
            "4. Do not type these in",
            f"The saved correction is applied here. All is well near {PERFECT}.",
        )
    # By how many millimetres each line stands below the middle of the page.
    lines = {
        -66: f"For {size_text(*paper)} paper. Print at actual size, on both sides, flip on the {flip} edge.",
        -56: "1. Is the size right, across and down?",
        -50: "Lay a bank card along each long line. If it does not end at 100, turn off “Fit to page”.",
        -24: "2. Is the flip edge right?",
        -18: "Hold the sheet to the light, this side to you. The spot shows through in one of the boxes.",
        24: "3. Read the six scales, still against the light",
        30: f"Note where the line from the back crosses each, such as 8.5. Perfect is {PERFECT}.",
        42: " ".join(f"{letter} __________" for letter in LETTERS),
        53: last[0],
        59: last[1],
    }
    x, y = paper[0] / 2 - 75 * MM, paper[1] / 2
    steps = (
        Label(text, x, y + mm * MM, 10.5, room=150 * MM, bold=text[0].isdigit()) for mm, text in lines.items()
    )
    title = "cardgen printer proof" if is_corrected else "cardgen printer test"
    return [Label(title, x, y - 73 * MM, 20, bold=True), *steps]
