"""Runs of glyphs as SVG path data, in their slot's space."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from cardgen.model.drawing import Font, Run
from cardgen.model.geometry import Matrix, Point, decimal, path_data
from cardgen.text.shaping import shaper

_VERBS = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z"}


def run_outline(run: Run) -> str:
    """For a frame. Users' PDFs hold digests of these very words."""
    from fontTools.pens.svgPathPen import SVGPathPen

    base, paths = run.matrix @ Matrix.scale(run.size), []
    for glyph, origin in _glyphs(run):
        pen = SVGPathPen(None, lambda number: decimal(number, 3))
        shaper(run.words[0].font).draw(glyph, base @ Matrix.move(*origin), pen)
        paths.append(pen.getCommands())
    return "".join(paths) + path_data(run.bars())


def relative_outline(run: Run) -> str:
    """The same shapes, many times as fast, since only a glyph's first point depends on where it stands."""
    base, paths = run.matrix @ Matrix.scale(run.size), []
    axes, font = Matrix(*base[:4]), run.words[0].font
    for glyph, origin in _glyphs(run):
        if outline := _steps(font, glyph, axes):
            (left, top), ((across, down), steps) = base.point(*origin), outline
            paths.append(f"M{left + across:.3f} {top + down:.3f}{steps}")
    return "".join(paths) + path_data(run.bars())


def _glyphs(run: Run) -> Iterator[tuple[int, Point]]:
    """Each with its origin, in ems."""
    x = 0.0
    for word in run.words:
        for glyph, advance, dx, dy, _ in word.glyphs:
            yield glyph, (x + dx, dy)
            x += advance


@lru_cache(maxsize=4096)
def _steps(font: Font, glyph: int, axes: Matrix) -> tuple[Point, str] | None:
    """Its first point, and path data that go on from there. A space has none."""
    from fontTools.pens.recordingPen import RecordingPen

    shaper(font).draw(glyph, Matrix.scale(1000) @ axes, pen := RecordingPen())
    steps, starts, at = [], list[Point](), (0.0, 0.0)
    for verb, given in pen.value:
        points = [(round(x), round(y)) for x, y in given]  # Whole thousandths add up without an error.
        moves = (decimal((point[axis] - at[axis]) / 1000) for point in points for axis in (0, 1))
        steps.append(_VERBS[verb] + " ".join(moves))
        starts += points if verb == "moveTo" else ()
        at = (points or starts)[-1]
    return ((starts[0][0] / 1000, starts[0][1] / 1000), "".join(steps[1:])) if steps else None
