"""Transforms in CSS's spelling, or about another origin, rewritten as a plain `transform` attribute."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from lxml import etree

from cardgen.model.geometry import Box, Matrix, Point, decimal
from cardgen.render import svg
from cardgen.render.svg import NUMBER, SVG, BadValue, Element
from cardgen.render.svg.css import properties, set_property
from cardgen.render.svg.shapes import outline_points
from cardgen.render.svg.style import TEMPLATES, Context, Contexts

_CANDIDATES = etree.XPath("//*[@transform-origin or @style]")
_IN_STYLE = re.compile(r"(?<![\w-])(?:transform(?:-origin)?|translate|rotate|scale)\s*:")
_STEP = re.compile(r"(\w+?)([XY]?)\s*\(([^()]*)\)")
_ANGLE = re.compile(rf"({NUMBER})(deg|turn|rad|grad|)")
_DEGREES = {"": 1.0, "deg": 1.0, "turn": 360.0, "rad": 180 / math.pi, "grad": 0.9}
#: CSS applies these properties in this order, and then `transform`.
_SINGLE = ("translate", "rotate", "scale")

#: Gives the box around a `<text>`, in its own units.
MeasureText = Callable[[Element, Context], Box | None]


def resolve_transforms(root: Element, top: Context, measure: MeasureText) -> None:
    """A transform that cannot be read is left as it is, to be told of at its line."""
    for element in reversed(_CANDIDATES(root)):  # Inner ones first, since a group's box depends on them.
        if element.get("transform-origin") or _IN_STYLE.search(element.get("style")):
            own = properties(element)
            if element.tag in (SVG + "text", SVG + "tspan") and "rotate" in element.attrib:
                del own["rotate"]  # That turns single letters.
            steps = [f"{name}({own[name]})" for name in _SINGLE if own.get(name, "none") != "none"]
            typed = " ".join([*steps, own.get("transform", "")]).replace("none", "").strip()
            for name in ("transform", "transform-origin", "transform-box", *(own.keys() & _SINGLE)):
                set_property(element, name, None)
            try:
                matrix = _matrix(typed, own, element, Contexts(top).of(element), measure)
                element.set("transform", f"matrix({' '.join(decimal(n, 8) for n in matrix)})")
            except ValueError:
                element.set("transform", f"{typed} {own.get('transform-origin', '')}")


def _matrix(
    typed: str, own: dict[str, str], element: Element, context: Context, measure: MeasureText
) -> Matrix:
    box = Box(0, 0, *context.viewport[2:])
    if own.get("transform-box", "view-box") != "view-box":
        box = Box.around(_points(element, context, measure) or [(0, 0)])
    across, down = svg.position(own.get("transform-origin", "0 0"))
    x = box.x + svg.length(across, box.width, context.size)
    y = box.y + svg.length(down, box.height, context.size)
    plain = _STEP.sub(lambda step: _in_svg_spelling(step, box, context.size), typed)
    return Matrix.move(x, y) @ svg.transform(plain) @ Matrix.move(-x, -y)


def _in_svg_spelling(step: re.Match[str], box: Box, em: float) -> str:
    """`translateY(50%)` as `translate(0 126)`, and `rotate(.25turn)` as `rotate(90)`."""
    name, axis, values = step[1], step[2], step[3].replace(",", " ").split()
    if axis and name in ("translate", "scale"):
        neutral = "1" if name == "scale" else "0"
        values, axis = ([*values, neutral] if axis == "X" else [neutral, *values]), ""
    if name == "translate":
        values = [decimal(svg.length(it, whole, em), 8) for it, whole in zip(values, box[2:], strict=False)]
    elif name in ("rotate", "skew") and values:
        if not (angle := _ANGLE.fullmatch(values[0])):
            raise BadValue("transform", step[0])
        values[0] = decimal(float(angle[1]) * _DEGREES[angle[2]], 8)
    axis = axis or ("X" if name == "skew" else "")
    return f"{name}{axis}({' '.join(values)})"


def _points(element: Element, context: Context, measure: MeasureText) -> list[Point]:
    """Enough points to find the box around an element, in its own units."""
    if element.tag == SVG + "text":
        return list(box.corners()) if (box := measure(element, context)) else []
    points = outline_points(element, context)
    for child in element:
        if child.tag not in TEMPLATES and not (inner := context.enter(child)).hidden:
            matrix = svg.transform(inner.own.get("transform", ""))
            points += (matrix.point(*point) for point in _points(child, inner, measure))
    return points
