"""Strips into columns and pages, with ReportLab's Platypus. This is the only module that knows ReportLab.

ReportLab runs the frames and the pages, and draws the panels, rules and bullets. Text and cards are only
given their places here: they go on top through the writer of the card sheets, so both print alike.
"""

from __future__ import annotations

import io
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, FrameBreak, PageTemplate
from reportlab.platypus.doctemplate import ActionFlowable

from cardgen.booklet.layout import Layout, Region
from cardgen.booklet.strips import Ink, Shape, Strip, fitting, height_of, stacked


@dataclass
class Page:
    """`backdrop` is PDF operators. Each bookmark is a heading's level, its words and its y."""

    backdrop: str = ""
    ink: list[Ink] = field(default_factory=list)
    bookmarks: list[tuple[int, str, float]] = field(default_factory=list)


def paginate(layout: Layout) -> list[Page]:
    book = _Book(layout)
    book.build([part for region in layout.regions for part in (_Start(region), _Run(region.strips, book))])
    design = layout.page.design
    for number, page in enumerate(book.pages, 1):
        footer = layout.footer(number, len(book.pages))
        page.ink += footer.moved(design.area.x, design.area.bottom + 1.1 * design.em).ink
    return book.pages


class _Book(BaseDocTemplate):
    """Its one page template is given new frames wherever the number of columns changes."""

    def __init__(self, layout: Layout) -> None:
        self.design = layout.page.design
        self.pages: list[Page] = []
        self.columns = 1
        #: How far down the page is filled, and where its present frames start.
        self.filled = self.top = self.design.area.y
        self.template = PageTemplate(frames=self._frames())
        super().__init__(io.BytesIO(), pagesize=self.design.paper, pageTemplates=[self.template])

    def beforePage(self) -> None:
        self.pages.append(Page())
        self.filled = self.top = self.design.area.y
        self.template.frames = self._frames()

    def afterPage(self) -> None:
        self.pages[-1].backdrop = self.canv.getCurrentPageContent()

    def begin(self, region: Region) -> None:
        area, self.columns = self.design.area, region.columns
        self.top = self.filled + region.strips[0].gap if self.filled > area.y else area.y
        if self.top > area.y and not _cut(region.strips, area.bottom - self.top):
            self.handle_pageBreak()
        else:
            self.template.frames = self._frames()
            self.frame = self.template.frames[0]
            self.handle_frameBegin()

    def _frames(self) -> list[Frame]:
        design, area = self.design, self.design.area
        width, bottom = design.column_width(self.columns), design.paper[1] - area.bottom
        lefts = [area.x + at * (width + design.gutter) for at in range(self.columns)]
        order = lefts[::-1] if design.right_to_left else lefts
        return [Frame(left, bottom, width, area.bottom - self.top, 0, 0, 0, 0) for left in order]


class _Start(ActionFlowable):
    def __init__(self, region: Region) -> None:
        super().__init__()
        self.region = region

    def apply(self, doc: Any) -> None:
        doc.begin(self.region)


class _Run(Flowable):
    """The strips of a region that are still to be placed, from the head of a column on."""

    def __init__(self, strips: Sequence[Strip], book: _Book) -> None:
        super().__init__()
        self.strips, self.book = strips, book

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, height + 1  # Always split, since even what fits is shared among the columns.

    def split(self, width: float, height: float) -> list[Flowable]:
        book, strips = self.book, self.strips
        left = book.columns - book.template.frames.index(book.frame)
        count = _cut(strips, _balanced(strips, left, height))
        if not count and book.top == book.design.area.y:  # No later column has more room, so keeps must give.
            count = max(fitting(strips, height), _resumed_length(strips) + 1)
        placed: list[Flowable] = [_Column(strips[:count], book)] if count else []
        rest = _resumed(strips[count:]) if count else strips
        return [*placed, FrameBreak(), _Run(rest, book)] if rest else placed


class _Column(Flowable):
    def __init__(self, strips: Sequence[Strip], book: _Book) -> None:
        super().__init__()
        self.strips, self.book = strips, book

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, min(height, height_of(self.strips))

    def drawOn(self, canvas: Canvas, x: float, y: float, _sW: float = 0) -> None:
        book, page = self.book, self.book.pages[-1]
        whole = stacked(self.strips).moved(x, book.top)
        page.ink += whole.ink
        for shape in whole.shapes:
            _draw(shape, canvas, book.design.paper[1])
        for at, strip in enumerate(self.strips):
            if strip.bookmark:
                page.bookmarks.append((*strip.bookmark, book.top + height_of(self.strips[:at])))
        book.filled = max(book.filled, book.top + whole.height)


def _cut(strips: Sequence[Strip], room: float) -> int:
    """How many strips go in a column of this height, if none is parted from the one that it keeps."""
    count = fitting(strips, room)
    while 0 < count < len(strips) and strips[count - 1].keep:
        count -= 1
    return count


def _resumed(strips: Sequence[Strip]) -> Sequence[Strip]:
    return [*strips[0].resume, *strips] if strips else strips


def _resumed_length(strips: Sequence[Strip]) -> int:
    """How many strips at the start are a table's header, which must not fill a column by itself."""
    return next((len(strip.resume) for at, strip in enumerate(strips[:50]) if len(strip.resume) == at > 0), 0)


def _balanced(strips: Sequence[Strip], columns: int, room: float) -> float:
    """The least height at which the strips end within these columns, or all the room if they do not."""

    def end_within(height: float) -> bool:
        rest = strips
        for _ in range(columns):
            count = _cut(rest, height)
            rest = _resumed(rest[count:]) if count else rest
        return not rest

    if columns == 1 or not end_within(room):
        return room
    return min(room, bisect_left(range(int(room) + 1), True, key=end_within))


def _draw(shape: Shape, canvas: Canvas, page_height: float) -> None:
    box, color, radius, stroke = shape
    x, y, width, height = box.grown(-stroke / 2)
    if stroke:
        canvas.setStrokeColorRGB(*color[:3])
        canvas.setLineWidth(stroke)
    else:
        canvas.setFillColorRGB(*color[:3])
    radius = max(0, min(radius, width / 2, height / 2))
    canvas.roundRect(x, page_height - y - height, width, height, radius, stroke=stroke > 0, fill=not stroke)
