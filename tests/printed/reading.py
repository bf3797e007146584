"""A PDF read back with PDFium, knowing nothing of how it was made. Points, with y down."""

import ctypes
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw


class Shape(NamedTuple):
    """A path on the page. `runs` are its subpaths, with each curve cut into straight pieces."""

    runs: list
    fill: tuple | None
    width: float
    dashed: bool

    @property
    def points(self):
        return np.concatenate(self.runs)

    @property
    def strokes(self):
        return [ends for run in self.runs for ends in pairwise(run) if math.dist(*ends) > 1e-3]


class Page(NamedTuple):
    """`marks` are the shapes drawn on the page itself, and not as a part of a card."""

    size: tuple
    shapes: list
    marks: list


def pages_of(pdf):
    with pdfium.PdfDocument(pdf) as document:
        return [_page(page) for page in document]


def pixels_of(pdf, number, zoom):
    """Rows of RGB pixels, without smoothing, so that each belongs to one shape."""
    with pdfium.PdfDocument(pdf) as document:
        page = document[number]
        width, height = page.get_size()
        across, down = int(width * zoom), int(height * zoom)
        bitmap = pdfium.PdfBitmap.new_native(across, down, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, across, down)
        scale, whole = raw.FS_MATRIX(zoom, 0, 0, zoom, 0, 0), raw.FS_RECTF(0, 0, across, down)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, scale, whole, raw.FPDF_RENDER_NO_SMOOTHPATH)
        return np.array(bitmap.to_pil())


def places_of(pdf, number, text):
    """The middle of the first letter of each time that a word stands on a page."""
    with pdfium.PdfDocument(pdf) as document:
        page = document[number]
        letters = page.get_textpage()
        search, found = letters.search(text, match_case=True, match_whole_word=True), []
        while hit := search.get_next():
            left, bottom, right, top = letters.get_charbox(hit[0])
            found.append(np.array([(left + right) / 2, page.get_height() - (bottom + top) / 2]))
        return found


def turned_over(points, size, edge):
    """Where points of the other side show through, once the sheet is turned on that edge."""
    return points * (-1, 1) + (size[0], 0) if edge == "long" else points * (1, -1) + (0, size[1])


def distances(points, outline):
    """How far each point is from a closed line."""
    starts, steps = outline, np.roll(outline, -1, axis=0) - outline
    offsets = points[:, None] - starts
    along = np.clip((offsets * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1e-12), 0, 1)
    return np.linalg.norm(offsets - along[..., None] * steps, axis=2).min(axis=1)


def _page(page):
    size, shapes, marks = page.get_size(), [], []
    matrices = [pdfium.PdfMatrix(1, 0, 0, -1, 0, size[1])]
    for item in page.get_objects():
        if item.type in (raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_PATH):
            matrices[item.level + 1 :] = [item.get_matrix().multiply(matrices[item.level])]
        if item.type == raw.FPDF_PAGEOBJ_PATH:
            (shapes if item.level else marks).append(_shape(item, matrices[-1]))
    return Page(size, shapes, marks)


def _shape(path, matrix):
    runs, handles, x, y = [], [], ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            runs.append([point])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            runs[-1].append(point)
        elif len(handles := [*handles, point]) == 3:
            runs[-1] += list(curve([runs[-1][-1], *handles]))
            handles = []
    filled, stroked, color = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    raw.FPDFPageObj_GetFillColor(path, *color)
    raw.FPDFPageObj_GetStrokeWidth(path, x)
    fill = tuple(part.value for part in color[:3]) if filled.value else None
    dashed = raw.FPDFPageObj_GetDashCount(path) > 0
    return Shape([np.array(run) for run in runs], fill, x.value if stroked.value else 0, dashed)


_T = np.linspace(0, 1, 17)[1:, None]
_WEIGHTS = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


def curve(handles):
    return _WEIGHTS @ np.array(handles)
