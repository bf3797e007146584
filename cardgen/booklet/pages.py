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

from cardgen.booklet.design import Design
from cardgen.booklet.layout import BookletLayout, Region
from cardgen.booklet.strips import Ink, KeepRule, Shape, Strip, fitting, height_of, stacked

#: In ems. Columns that would be shorter than this start on the next page.
_LEAST_COLUMN = 9
#: The share of a page that may stay empty, to hold together what only reads better so.
_LARGEST_GAP = 0.42
#: In ems: how much longer than its neighbour a column may be, so that the next starts with a heading.
_UNEVEN = 7


@dataclass
class BookletPage:
    """`backdrop` is PDF operators. Each bookmark is a heading's level, its words and its y."""

    backdrop: str = ""
    ink: list[Ink] = field(default_factory=list)
    bookmarks: list[tuple[int, str, float]] = field(default_factory=list)


def paginate(layout: BookletLayout, footers: bool = True) -> list[BookletPage]:
    book = _Book(layout)
    book.build([part for region in layout.regions for part in (_Start(region), _Run(region.strips, book))])
    design = layout.page.design
    for number, page in enumerate(book.pages if footers else (), 1):
        footer = layout.footer(number, len(book.pages))
        page.ink += footer.moved(design.area.x, design.area.bottom + 1.1 * design.em).ink
    return book.pages


class _Book(BaseDocTemplate):
    """Its one page template is given new frames wherever the number of columns changes."""

    def __init__(self, layout: BookletLayout) -> None:
        self.design = layout.page.design
        self.pages: list[BookletPage] = []
        self.columns = 1
        #: How far down the page is filled, and where its present frames start.
        self.filled = self.top = self.design.area.y
        self.template = PageTemplate(frames=self._frames())
        super().__init__(io.BytesIO(), pagesize=self.design.paper, pageTemplates=[self.template])

    def beforePage(self) -> None:
        self.pages.append(BookletPage())
        self.filled = self.top = self.design.area.y
        self.template.frames = self._frames()

    def afterPage(self) -> None:
        self.pages[-1].backdrop = self.canv.getCurrentPageContent()

    def begin(self, region: Region) -> None:
        area, self.columns = self.design.area, region.columns
        self.top = self.filled + region.strips[0].gap if self.filled > area.y else area.y
        room = area.bottom - self.top
        sliver = self.columns > 1 and room < min(_LEAST_COLUMN * self.design.em, height_of(region.strips))
        if self.top > area.y and (sliver or not cut(region.strips, room, self.design)):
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
        count = even_cut(strips, height, left, book.design)
        if not count and book.top == book.design.area.y:  # No later column has more room.
            count = forced_cut(strips, height)
        placed: list[Flowable] = [_Column(strips[:count], book)] if count else []
        rest = rest_after(strips, count)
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


def cut(strips: Sequence[Strip], room: float, design: Design) -> int:
    """How many strips go in a column of this height. It may be none."""
    most = fitting(strips, room)
    count = _before(strips, most, KeepRule.LOOSELY)
    if height_of(strips[count:most]) > _LARGEST_GAP * design.area.height:
        return _before(strips, most, KeepRule.FIRMLY)
    return count


def forced_cut(strips: Sequence[Strip], room: float) -> int:
    """For a whole column in which no break is allowed. A repeated header never fills it alone."""
    header = next((at for at, strip in enumerate(strips) if len(strip.resume) == at > 0), 0)
    return max(fitting(strips, room), header + 1)


def even_cut(strips: Sequence[Strip], room: float, columns: int, design: Design) -> int:
    """As `cut`, for the first of several columns that are to end level, and hold no less for it."""

    def left_over(first: int, height: float) -> int:
        rest = rest_after(strips, first)
        for _ in range(columns - 1):
            rest = rest_after(rest, cut(rest, height, design))
        return len(rest)

    most = cut(strips, room, design)
    if columns == 1 or not most:
        return most
    least = left_over(most, room)
    level = bisect_left(range(int(room)), True, key=lambda h: left_over(cut(strips, h, design), h) <= least)
    count = cut(strips, level, design) if level < int(room) else most
    for at in range(1, min(most + 1, len(strips))):
        starts_section = strips[at].bookmark and not strips[at - 1].keep
        near = starts_section and abs(height_of(strips[:at]) - level) <= _UNEVEN * design.em
        if near and left_over(at, room) <= least:
            return at
    return count if count and left_over(count, room) <= least else most


def rest_after(strips: Sequence[Strip], count: int) -> Sequence[Strip]:
    """What starts the next column."""
    return [*strips[count].resume, *strips[count:]] if 0 < count < len(strips) else strips[count:]


def _before(strips: Sequence[Strip], count: int, keep: KeepRule) -> int:
    while 0 < count < len(strips) and strips[count - 1].keep >= keep:
        count -= 1
    return count
