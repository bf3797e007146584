"""The small print around the cards: what the sheet is, how to print it, and a ruler."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product
from typing import NamedTuple

from cardgen.impose.lines import Interval, without
from cardgen.model.deck import PrintSettings, Side
from cardgen.model.geometry import INCH, MM, Box, Matrix, Point, polygon, size_text
from cardgen.model.language import Phrases
from cardgen.model.sheets import Label, Mark

SIZE = 6.5
#: The depth of a line of small print, and where its baseline lies in that.
BAND, BASELINE = 6.6, 5.0
CHARACTER = 0.46 * SIZE
PADDING = 5.0
#: Hardly a printer reaches nearer to the paper's edge.
EDGE = 10.0
#: Room for the longest "sheet n of m" and some of the deck's name, and for the longest advice.
NAME_ROOM, ADVICE_ROOM, CAPTION_ROOM = 130.0, 150.0, 28.0
INCH_RULERS, METRIC_RULERS = (4 * INCH, 2 * INCH, INCH), (100 * MM, 50 * MM, 30 * MM)


class MarginStrip(NamedTuple):
    """Free paper for one line of small print, from its top left corner as it is read."""

    x: float
    y: float
    angle: float
    length: float

    @property
    def matrix(self) -> Matrix:
        return Matrix.move(self.x, self.y) @ Matrix.turn(self.angle)

    def after(self, used: float) -> MarginStrip:
        return MarginStrip(*self.matrix.point(used, 0), self.angle, self.length - used)

    def label(self, text: str, bold: bool = False) -> Label:
        return Label(
            text, *self.matrix.point(0, BASELINE), SIZE, angle=self.angle, room=self.length, bold=bold
        )


class SmallPrint(NamedTuple):
    """What all pages of one arrangement share, and the strip for what differs."""

    name: MarginStrip | None
    marks: tuple[Mark, ...]
    labels: tuple[Label, ...]
    free: tuple[MarginStrip, ...] = ()

    def credit(self, text: str) -> Iterator[Label]:
        """In the first free strip that holds it all, or else word by word through the free ones."""
        # A label is made to fit its room.
        whole = [it for it in self.free if it.length >= 0.8 * len(text) * CHARACTER]
        if text and whole:
            yield whole[0].label(text)
            return
        words = text.split()
        for strip in self.free:
            line: list[str] = []
            while words and len(" ".join([*line, words[0]])) * CHARACTER <= strip.length:
                line.append(words.pop(0))
            if line:
                yield strip.label(" ".join(line))

    def for_page(self, title: str, which: str) -> tuple[Label, ...]:
        if not self.name:
            return self.labels
        # The deck's name gives way first: the sheet's number is what pairs a front with its back.
        most = max(int(self.name.length / CHARACTER) - len(which) - 3, 4)
        title = " ".join(title.split())
        title = title if len(title) <= most else title[: most - 1].rstrip() + "…"
        return (self.name.label(f"{title} · {which}" if title else which, bold=True), *self.labels)


def small_print(
    paper: Point,
    margin: float,
    taken: Sequence[Box],
    marks: Sequence[Mark],
    advice: str,
    phrases: Phrases,
) -> SmallPrint:
    """Find room clear of `taken` and `marks`: inside the margin if there is any, else just outside it."""
    insets = [max(margin, EDGE)]
    if margin - BAND >= EDGE:
        insets.append(margin - BAND - 0.1)
    strokes = [
        ((start[-2], start[-1]), (end[-2], end[-1]))
        for mark in marks
        if mark.gray < 1
        for (_, start), (verb, end) in pairwise(mark.outline)
        if verb == "L"
    ]
    rings = [list(_strips(paper, inset, taken, strokes)) for inset in insets]
    name, how = _take(rings, NAME_ROOM, 260), _take(rings, ADVICE_ROOM, len(advice) * CHARACTER)
    labels = [how.label(advice)] if how else []
    inches = not is_metric(paper)
    for ring, length in product(rings, INCH_RULERS if inches else METRIC_RULERS):
        if strip := _take([ring], length + CAPTION_ROOM, 0):
            caption = strip.after(length + 3).label(phrases.size(length))
            return SmallPrint(
                name, (_ruler(strip, length, inches),), (*labels, caption), tuple(chain(*rings))
            )
    return SmallPrint(name, (), tuple(labels), tuple(chain(*rings)))


def sheet_name(number: int, total: int, side: Side | None, phrases: Phrases) -> str:
    """`sheet 1 of 4, front`. `side` is None for a sheet that is printed on one side only."""
    if side == "front":
        return phrases.gettext("sheet {number} of {total}, front", number=number, total=total)
    if side == "back":
        return phrases.gettext("sheet {number} of {total}, back", number=number, total=total)
    return phrases.gettext("sheet {number} of {total}", number=number, total=total)


def sheet_advice(settings: PrintSettings, phrases: Phrases) -> str:
    if settings.layout == "fronts":
        # Translators: small print in a sheet's margin, with room for about 60 letters.
        return phrases.gettext("Print at actual size (100%), on one side")
    if settings.layout == "fold":
        # Translators: small print in a sheet's margin, with room for about 60 letters.
        return phrases.gettext("Print at actual size (100%), fold on the dashes, glue")
    if settings.flip == "long":
        # Translators: small print in a sheet's margin, with room for about 60 letters.
        return phrases.gettext("Print at actual size (100%), flip on the long edge")
    # Translators: small print in a sheet's margin, with room for about 60 letters.
    return phrases.gettext("Print at actual size (100%), flip on the short edge")


def is_metric(paper: Point) -> bool:
    return size_text(*paper).endswith("mm")


def _take(rings: list[list[MarginStrip]], least: float, wanted: float) -> MarginStrip | None:
    """Claim the first strip that is long enough, and leave the rest of it free."""
    for free in rings:
        for i, strip in enumerate(free):
            if strip.length >= least:
                used = min(strip.length, max(least, wanted))
                free[i] = strip.after(used + PADDING)
                return MarginStrip(strip.x, strip.y, strip.angle, used)
    return None


def _strips(
    paper: Point, inset: float, taken: Sequence[Box], strokes: Sequence[tuple[Point, Point]]
) -> Iterator[MarginStrip]:
    """The free stretches along the top, bottom, left and right of the page."""
    x, y, width, height = page = Box(0, 0, *paper).grown(-inset)
    # The sides stop short of the corners, which belong to the top and the bottom.
    foot, side = page.bottom - BAND, height - 2 * BAND
    for edge in (
        MarginStrip(x, y, 0, width),
        MarginStrip(x, foot, 0, width),
        MarginStrip(x, foot, -90, side),
        MarginStrip(page.right - BAND, foot, -90, side),
    ):
        into = edge.matrix.inverse()
        boxes = (into.box(box) for box in taken)
        blocked = [(box.x, box.right) for box in boxes if box.y < BAND and box.bottom > 0]
        blocked += filter(None, (_crossing(into.point(*start), into.point(*end)) for start, end in strokes))
        padded = [(low - PADDING, high + PADDING) for low, high in blocked]
        for start, end in without((PADDING, edge.length - PADDING), padded, INCH):
            yield MarginStrip(*edge.matrix.point(start, 0), edge.angle, end - start)


def _crossing(start: Point, end: Point) -> Interval | None:
    """The stretch of a band along y = 0 that a stroke passes through."""
    (x, top), (u, bottom) = sorted((start, end), key=lambda point: point[1])
    if top > BAND or bottom < 0:
        return None
    if bottom - top > 1e-6:
        x, u = (x + (u - x) * (y - top) / (bottom - top) for y in (max(top, 0), min(bottom, BAND)))
    return min(x, u), max(x, u)


def _ruler(strip: MarginStrip, length: float, inches: bool) -> Mark:
    step, per_unit = (INCH / 8, 8) if inches else (MM, 10)
    outline = list(polygon([(0, BASELINE + 1), (length, BASELINE + 1)], closed=False))
    for i in range(round(length / step) + 1):
        tall = 5.5 if i % per_unit == 0 else 3.5 if i % (per_unit // 2) == 0 else 2
        outline += polygon([(i * step, BASELINE + 1), (i * step, BASELINE + 1 - tall)], closed=False)
    return Mark(strip.matrix.outline(tuple(outline)))
