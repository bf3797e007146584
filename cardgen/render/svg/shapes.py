"""Where an SVG shape lies: its outline as points, and the box around it."""

from __future__ import annotations

from cardgen.model.geometry import Box, Matrix, Point, path_data, rounded
from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.style import Context

SHAPES = {SVG + name for name in ("rect", "circle", "ellipse", "path", "line", "polyline", "polygon")}
#: A curve becomes so many straight lines.
_STEPS = 24


def outline_points(element: Element, context: Context) -> list[Point]:
    """In the shape's own units, before its `transform`. There are none if it is no sound shape."""
    from fontTools.misc.bezierTools import segmentPointAtT
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path

    points: list[Point] = []
    try:
        parse_path(_path_data(svg.local_name(element), context), pen := RecordingPen())
        for verb, controls in pen.value:
            if verb in ("curveTo", "qCurveTo"):
                curve = (points[-1], *controls)
                points += (segmentPointAtT(curve, step / _STEPS) for step in range(1, _STEPS + 1))
            else:
                points += controls
    except (ValueError, IndexError):
        return []
    return points


def _path_data(tag: str, context: Context) -> str:
    length, (_, _, across, down) = context.length, context.viewport
    if tag in ("rect", "image"):
        box = context.box()
        radius = min(length("rx", across) or length("ry", down), box.width / 2, box.height / 2)
        return path_data(rounded(box.corners(), radius))
    if tag in ("circle", "ellipse"):
        radius = length("r", context.diagonal)
        size = (radius, radius) if tag == "circle" else (length("rx", across), length("ry", down))
        to_shape = Matrix.move(length("cx", across), length("cy", down)) @ Matrix.scale(*size)
        return path_data(to_shape.outline(rounded(Box(-1, -1, 2, 2).corners(), 1)))
    if tag == "line":
        return f"M{length('x1', across)} {length('y1', down)}L{length('x2', across)} {length('y2', down)}"
    if tag in ("polygon", "polyline"):
        return f"M{context.own.get('points', '')}{'Z' if tag == 'polygon' else ''}"
    return context.own.get("d", "") if tag == "path" else ""
