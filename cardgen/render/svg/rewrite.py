"""What browsers draw and the painter does not know, rewritten in plainer SVG, or else told of."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

from lxml import etree

from cardgen.diagnostics import Diagnostic, Place, warning
from cardgen.model.colors import Color, linear_light, named_color
from cardgen.model.geometry import Box, Matrix, Point, decimal
from cardgen.render import svg
from cardgen.render.svg import NUMBER, SVG, BadValue, Element
from cardgen.render.svg.css import declarations, properties, set_property
from cardgen.render.svg.gradients import rewrite_gradients
from cardgen.render.svg.style import FONT_RELATIVE, SHAPES, TEMPLATES, Context, Contexts, outline_points

_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_DASHES = ("stroke-dasharray", "stroke-dashoffset")
_LENGTHS = {*_GEOMETRY, *_DASHES, "x1", "y1", "x2", "y2", "stroke-width"}
_NO_EFFECT = ("clip-path", "mask-image", "-webkit-mask-image", "backdrop-filter", "offset-path", "outline")
_SHADOW_COLOR = re.compile(r"#\w+|\b[a-z]+\([^()]*\)|\b[a-z]{3,}\b(?![(-])")
_DROP_SHADOW = re.compile(r"(?<=drop-shadow\()(?:[^()]|\([^()]*\))*")
_CANDIDATES = etree.XPath("//*[@transform-origin or @style]")
_TURNED_VIEWPORTS = etree.XPath(
    ".//s:svg[@transform][not(parent::s:row or parent::s:column)]", namespaces={"s": svg.NAMESPACE}
)
_IN_STYLE = re.compile(r"(?<![\w-])(?:transform(?:-origin)?|translate|rotate|scale)\s*:")
_STEP = re.compile(r"(\w+?)([XY]?)\s*\(([^()]*)\)")
_ANGLE = re.compile(rf"({NUMBER})(deg|turn|rad|grad|)")
_DEGREES = {"": 1.0, "deg": 1.0, "turn": 360.0, "rad": 180 / math.pi, "grad": 0.9}
#: CSS applies these properties in this order, and then `transform`.
_SINGLE = ("translate", "rotate", "scale")

#: Gives the box around a `<text>`, in its own units.
MeasureText = Callable[[Element, Context], Box | None]


def left_out(what: str, place: Place | None) -> Diagnostic:
    hint = "Take it out, or draw that part with plain shapes."
    problem = warning("unsupported-svg", place, f"{what} is not supported, and has no effect", hint)
    return problem.or_several(what, "{} are not supported, and have no effect")


def unknown_effects(own: Mapping[str, str]) -> list[str]:
    """The CSS effects among an element's properties that only a browser draws."""
    given = ((name, own[name].strip()) for name in _NO_EFFECT if name in own)
    harmless = re.compile(r"|0|none.*|inherit|initial|url\(.*")
    return [
        f"`{name}: {value[:30]}`"
        for name, value in given
        if not harmless.fullmatch(value) or ("mask" in name and "url" in value)
    ]


def rewrite_for_painter(root: Element, top: Context, pixel: float) -> Iterator[tuple[Element, str]]:
    """Yields what cannot be rewritten. `pixel` is the points that a CSS pixel of the drawing takes."""
    contexts = Contexts(top)
    for element in root.iter():
        own = properties(element)
        yield from ((element, what) for what in unknown_effects(own))
        with suppress(BadValue):  # The sanitizer tells of it.
            _plain_lengths(element, own, contexts)
            if element.tag in SHAPES and "pathLength" in own:
                _dashes_by_true_length(element, contexts.of(element))
            if element.tag in SHAPES and own.get("vector-effect") == "non-scaling-stroke":
                yield from _unscaled_stroke(element, contexts.of(element), pixel)
            _darken_shadows(element, own, top.palette)
    yield from rewrite_gradients(root, Contexts(top))


def _plain_lengths(element: Element, own: Mapping[str, str], contexts: Contexts) -> None:
    """The painter knows no font size, and reads a shape's size only from its attributes."""
    for name in sorted(own.keys() & _LENGTHS):
        if FONT_RELATIVE.search(own[name]):
            set_property(element, name, contexts.of(element).in_units(own[name]))
    if element.tag in SHAPES:
        for name, value in declarations(element.get("style", "")).items():
            if name in _GEOMETRY:
                set_property(element, name, value)
            elif name == "d" and value.startswith("path("):
                set_property(element, name, value.removeprefix("path").strip("()'\" "))


def _dashes_by_true_length(element: Element, context: Context) -> None:
    if (stated := context.length("pathLength")) > 0:
        real = sum(math.dist(*ends) for ends in pairwise(outline_points(element, context)))
        _scale_lengths(element, context, _DASHES, real / stated)


def _unscaled_stroke(element: Element, context: Context, pixel: float) -> Iterator[tuple[Element, str]]:
    if context.hidden or context.inherited.get("stroke", "none") == "none":
        return
    a, b, c, d, _, _ = context.matrix
    if context.defined or not 0.8 < math.hypot(a, b) / math.hypot(c, d) < 1.25:
        yield element, "`vector-effect` on a stretched or reused shape"
    if not context.defined and not math.isclose(factor := pixel / context.matrix.zoom, 1, rel_tol=0.01):
        _scale_lengths(element, context, ("stroke-width", *_DASHES), factor)


def _scale_lengths(element: Element, context: Context, names: tuple[str, ...], factor: float) -> None:
    for name in names:
        if lengths := context.lengths(name) or ([1.0] if name == "stroke-width" else []):
            set_property(element, name, " ".join(decimal(it * factor, 6) for it in lengths))


def _darken_shadows(element: Element, own: Mapping[str, str], palette: Mapping[str, str]) -> None:
    """In sRGB the painter takes a shadow's colour for linear light, which would make it too pale."""

    def darker(typed: str) -> str:
        color = named_color(typed, palette)
        if not color or set(color[:3]) <= {0, 1}:
            return typed
        return Color(*map(linear_light, color[:3]), color.alpha).css  # type: ignore[call-arg]

    if "drop-shadow(" in own.get("filter", ""):
        shadows = _DROP_SHADOW.sub(lambda it: _SHADOW_COLOR.sub(lambda c: darker(c[0]), it[0]), own["filter"])
        set_property(element, "filter", shadows)
    if element.tag == SVG + "feDropShadow" and "flood-color" in own:
        space = (properties(element.getparent()) | dict(own)).get("color-interpolation-filters")
        if space == "sRGB":
            set_property(element, "flood-color", darker(own["flood-color"]))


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


def lift_viewport_transforms(root: Element) -> None:
    """The painter would apply an inner `<svg>`'s transform twice, so that goes to a group around it."""
    for element in _TURNED_VIEWPORTS(root):
        element.addprevious(group := etree.Element(SVG + "g", transform=element.attrib.pop("transform")))
        group.append(element)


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
