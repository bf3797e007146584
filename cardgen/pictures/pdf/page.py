"""One page in PDFium, and the things that are drawn on it."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from pypdfium2 import raw

from cardgen import limits
from cardgen.model.geometry import INCH, Box, Matrix, Point
from cardgen.pictures.pdf.values import SMALLEST, PathStep, Stroke, Subpath, Unreadable, overlap

#: A line is at most this wide. Anything wider is part of the design.
THIN = 2.5
_HAIRLINE = 0.5
#: A longer path inside a group is art, and is not worth the time to read.
_MOST_STEPS = 40
_MOST_TILT, _TILT_SAMPLE = 4.0, 200


class Item(NamedTuple):
    """A path, a picture or a group. `box` is what its `clips` leave of it, within its groups' `view`."""

    handle: Any
    kind: int
    matrix: Matrix
    box: Box
    view: Box
    clips: list[Subpath]
    subpaths: list[Subpath]
    filled: bool = False
    stroked: bool = False
    hairline: bool = False


class PdfPage:
    """A page as it is shown: rotated, cropped and set straight. `index` counts from 0."""

    def __init__(self, document: Any, index: int) -> None:
        self.index, self.handle = index, document[index]
        self.size: Point = self.handle.get_size()
        if max(self.size) > limits.PDF_PAGE_INCHES * INCH:
            raise Unreadable("size")
        left, _, _, top = self.handle.get_bbox()
        width, height = self.size
        quarter = self.handle.get_rotation() // 90
        corner = ((0, 0), (width, 0), (width, height), (0, height))[quarter]
        shown = Matrix.move(*corner) @ Matrix.turn(90 * quarter) @ Matrix(1, 0, 0, -1, -left, top)
        #: Sets the page straight, if all of it was tilted a little to suit a printer.
        self.straighten = Matrix.move(width / 2, height / 2) @ Matrix.turn(-self._tilt(shown))
        self.straighten @= Matrix.move(-width / 2, -height / 2)
        #: Takes the PDF's own coordinates to those of the page, set straight.
        self.matrix = self.straighten @ shown

    def handles(self) -> Iterator[Any]:
        count = raw.FPDFPage_CountObjects(self.handle)
        return (raw.FPDFPage_GetObject(self.handle, at) for at in range(count))

    def _tilt(self, shown: Matrix) -> float:
        """The small angle in degrees by which the page's objects are all turned, or 0."""
        matrices = (shown @ matrix_of(handle) for handle in islice(self.handles(), _TILT_SAMPLE))
        tilts = [math.remainder(math.degrees(math.atan2(it.b, it.a)), 90) for it in matrices]
        return tilts[0] if tilts and abs(tilts[0]) < _MOST_TILT and max(tilts) - min(tilts) < 0.02 else 0.0

    @cached_property
    def items(self) -> list[Item]:
        """What could be a card, its outline or a mark, at every depth of grouping."""
        return list(self._walk(self.handles(), self.matrix, Box(0, 0, *self.size), False))

    def _walk(self, handles: Iterator[Any], outer: Matrix, view: Box, in_card: bool) -> Iterator[Item]:
        """The items among these objects. Inside a group of a card's size, small art is passed over."""
        for handle in handles:
            kind = raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                continue
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                _check_pixels(handle)
            box = outer.box(read_box(raw.FPDFPageObj_GetBounds, handle))
            large = min(box.width, box.height) >= SMALLEST
            if in_card and not large and min(box.width, box.height) > 2 * THIN:
                continue
            clips = _clips(handle, outer) if large else []
            visible = _clipped(view, clips)
            item = Item(handle, kind, outer @ matrix_of(handle), overlap(box, visible), view, clips, [])
            if kind == raw.FPDF_PAGEOBJ_PATH:
                yield _with_path(item, in_card)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                yield from self._group(item, visible, in_card)
            else:
                yield item

    def _group(self, group: Item, view: Box, in_card: bool) -> Iterator[Item]:
        """A group, and what it holds. The group's own extent leaves out the clips around it."""
        count = raw.FPDFFormObj_CountObjects(group.handle)
        handles = (raw.FPDFFormObj_GetObject(group.handle, at) for at in range(count))
        area = group.box.width * group.box.height
        is_card = SMALLEST**2 < area < self.size[0] * self.size[1] / 3
        if in_card and count > _MOST_STEPS:
            yield group
            return
        inner = list(self._walk(handles, group.matrix, Box(0, 0, *self.size), in_card or is_card))
        if inner:
            boxes = [_clipped(it.box, it.clips) for it in inner]
            corners = [corner for box in boxes if box.width and box.height for corner in box.corners()]
            yield group._replace(box=Box.around(corners) if corners else group.box)
        yield from (it._replace(box=overlap(it.box, view), view=overlap(it.view, view)) for it in inner)


def read_box(getter: Callable[..., int], handle: Any) -> Box:
    """Call a getter that gives a left, a bottom, a right and a top."""
    left, bottom, right, top = sides = [ctypes.c_float() for _ in range(4)]
    getter(handle, *sides)
    return Box(left.value, bottom.value, right.value - left.value, top.value - bottom.value)


def _clipped(box: Box, clips: list[Subpath]) -> Box:
    for clip in clips:
        box = overlap(box, clip.box)
    return box


def matrix_of(handle: Any) -> Matrix:
    found = raw.FS_MATRIX(1, 0, 0, 1, 0, 0)
    raw.FPDFPageObj_GetMatrix(handle, found)
    return Matrix(found.a, found.b, found.c, found.d, found.e, found.f)


def _check_pixels(handle: Any) -> None:
    """Refuse a picture that is too large, since PDFium would leave it out in silence."""
    width, height = ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFImageObj_GetImagePixelSize(handle, width, height)
    if width.value * height.value > limits.PICTURE_PIXELS:
        raise Unreadable("pixels")


def _with_path(item: Item, in_card: bool) -> Item:
    """The item with its subpaths, and with how they are painted."""
    count = raw.FPDFPath_CountSegments(item.handle)
    if in_card and count > _MOST_STEPS:
        return item
    fill, stroke, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(item.handle, fill, stroke)
    raw.FPDFPageObj_GetStrokeWidth(item.handle, width)
    segments = (raw.FPDFPath_GetPathSegment(item.handle, at) for at in range(count))
    weight = width.value * item.matrix.zoom if stroke.value else math.inf
    return item._replace(
        subpaths=_subpaths(segments, item.matrix),
        filled=bool(fill.value),
        stroked=weight <= THIN,
        hairline=weight <= _HAIRLINE and not fill.value,
    )


def _clips(handle: Any, matrix: Matrix) -> list[Subpath]:
    clip, found = raw.FPDFPageObj_GetClipPath(handle), []
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        segments = (raw.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count))
        if steps := [step for subpath in _subpaths(segments, matrix) for step in subpath.steps]:
            found.append(Subpath(steps))
    return found


def _subpaths(segments: Iterator[Any], matrix: Matrix) -> list[Subpath]:
    found: list[list[PathStep]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for segment in segments:
        kind = raw.FPDFPathSegment_GetType(segment)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind == raw.FPDF_SEGMENT_MOVETO or not found:
            found.append([])
        found[-1].append((matrix.point(x.value, y.value), kind == raw.FPDF_SEGMENT_LINETO))
    return [Subpath(steps) for steps in found if len(steps) > 1]


def strokes_of(item: Item) -> list[Stroke]:
    """The thin lines that a path draws. Word processors draw them as filled rectangles."""
    if item.stroked:
        return [stroke for subpath in item.subpaths for stroke in subpath.strokes()]
    thin = (it for it in item.subpaths if min(it.box[2:]) <= THIN < max(it.box[2:]))
    return [subpath.as_stroke() for subpath in thin] if item.filled else []
