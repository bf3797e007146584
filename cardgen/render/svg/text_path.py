"""Text along a `<textPath>`."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from cardgen.diagnostics import Diagnostic, error, refusal
from cardgen.model.drawing import Inset, Part
from cardgen.model.geometry import Box, Matrix, Point
from cardgen.render import svg
from cardgen.render.svg.shapes import outline_points
from cardgen.render.svg.style import Context
from cardgen.text.lines import line_pieces, runs
from cardgen.text.wrapping import Line


def along(
    path: svg.Element | None,
    lines: Sequence[Line],
    context: Context,
    across: float,
    drop: float,
    problems: list[Diagnostic],
) -> Iterator[Part]:
    points = _flattened(path, context)
    reached = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(points))]
    pieces = [piece for line in lines for piece in line_pieces(line)]
    width = sum(piece.width for piece in pieces)
    at = context.length("startOffset", reached[-1]) - width * across
    if at < -0.01 or at + width > reached[-1] + 0.01:
        hint = "Shorten it."
        problems.append(error("text-overflow", None, "the text runs off the end of its path", hint))

    def stand(start: float, length: float) -> tuple[Matrix, float]:
        """Where something stands whose middle touches the path."""
        step = min(max(bisect_right(reached, start + length / 2), 1), len(points) - 1)
        (x, y), (next_x, next_y) = points[step - 1], points[step]
        angle = math.degrees(math.atan2(next_y - y, next_x - x))
        return Matrix.move(x, y) @ Matrix.turn(angle) @ Matrix.move(start - reached[step - 1], drop), angle

    for piece in pieces:
        content, size, rise, pen = piece.content, piece.pen.size, piece.pen.rise, at
        if isinstance(content, Inset):
            left, top, wide, tall = (length * size for length in content.box)
            x, y = stand(at, piece.width)[0].point(left + wide / 2, top + tall / 2 - rise)
            if not piece.pen.hidden:
                yield content._replace(box=Box(x - wide / 2, y - tall / 2, wide, tall))
        else:
            for glyph in content.glyphs:
                matrix, angle = stand(pen, glyph.advance * size)
                letter = replace(content, text=glyph.text, glyphs=(glyph,), width=glyph.advance)
                x, y = matrix.point(
                    0, -rise
                )  # A raised letter moves away from the path, and not up the page.
                for run in runs(piece, [letter], x, y + rise, glyph.advance * size, 1.0):
                    yield run._replace(angle=angle)
                pen += glyph.advance * size
        at += piece.width


def _flattened(path: svg.Element | None, context: Context) -> list[Point]:
    inner = None if path is None else context.enter(path)
    points = outline_points(path, inner) if inner else []
    if not inner or len(points) < 2:
        message = "a `<textPath>` does not name a sound `<path>`"
        raise refusal("dangling-reference", None, message, 'Give it the `id` of a path, as in `href="#arc"`.')
    matrix = svg.transform(inner.own.get("transform", ""))
    return [matrix.point(*point) for point in points]
