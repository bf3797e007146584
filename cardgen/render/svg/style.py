"""What an SVG element inherits, and where it lies: its CSS properties, transform, effects and outline."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cardgen.model.colors import BLACK, Color, named_color
from cardgen.model.geometry import Box, Matrix, Point, decimal, path_data, rounded
from cardgen.render import svg
from cardgen.render.svg import NUMBER, SVG, BadValue, Element
from cardgen.render.svg.css import properties

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
#: An `em` in these is that of the element that gives it, and not that of one that inherits it.
_INHERITED_LENGTHS = {
    "letter-spacing",
    "word-spacing",
    "stroke-width",
    "stroke-dasharray",
    "stroke-dashoffset",
}
_INHERITED = {
    *("font-family", "font-weight", "font-style", "font-stretch", "font-size-adjust", "font-kerning"),
    *("font-variant", "font-variant-caps", "font-variant-numeric", "font-variant-ligatures"),
    *("font-feature-settings", "line-height", "min-font-size", "text-indent", "text-shadow", "lengthAdjust"),
    *("text-anchor", "text-align", "vertical-align", "paragraph-gap", "white-space", "text-wrap", _XML_SPACE),
    *("text-transform", "text-decoration", "text-decoration-style", "hyphens", "shape-margin"),
    *("dominant-baseline", "writing-mode", "direction", "unicode-bidi", "lang", _XML_LANG),
    *("visibility", "color", "paint-order", "fill", "fill-opacity"),
    *("stroke", "stroke-opacity", "stroke-linejoin", "stroke-linecap", "stroke-miterlimit"),
    *_INHERITED_LENGTHS,
}
#: Their content is drawn elsewhere, or not at all, so it cannot be a slot.
TEMPLATES = {SVG + name for name in ("defs", "symbol", "clipPath", "mask", "pattern", "marker", "filter")}
#: The font size that a browser starts from.
BROWSER_SIZE = 16.0
_SIZES = {
    **{"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24"},
    **{"xx-large": "32", "xxx-large": "48", "initial": "16", "smaller": "83%", "larger": "120%"},
}
FONT_RELATIVE = re.compile(rf"(?<![\d.])((?>{NUMBER}))(em|ex|rem)\b")
SHAPES = {SVG + name for name in ("rect", "circle", "ellipse", "path", "line", "polyline", "polygon")}
#: A curve becomes so many straight lines.
_STEPS = 24


@dataclass(eq=False)
class Context:
    """The state at one element. Cards share a template, so each one is worked out once and then reused.

    `own` has the element's attributes and style. `defined` means that a definition holds it, and `embedded`
    that a definition or a filter does. `masks` are the `url()`s of the clip paths and masks around it.
    """

    matrix: Matrix
    viewport: Box
    palette: Mapping[str, str]
    inherited: dict[str, str] = field(default_factory=dict)
    own: dict[str, str] = field(default_factory=dict)
    size: float = 12.0
    root_size: float = 12.0
    finished: bool = False
    opacity: float = 1.0
    span_opacity: float = 1.0
    decorations: str = ""
    masks: tuple[str, ...] = ()
    hidden: bool = False
    defined: bool = False
    embedded: bool = False
    #: What other modules have worked out from it.
    known: dict[str, Any] = field(default_factory=dict)
    _children: dict[object, Context] = field(default_factory=dict)

    def enter(self, element: Element) -> Context:
        key = (element.tag, *element.items())
        if (child := self._children.get(key)) is None:
            child = self._children[key] = self._child(element)
        return child

    def _child(self, element: Element) -> Context:
        own = {name: value.strip() for name, value in properties(element).items() if value != "inherit"}
        if "baseline-shift" in self.own and properties(element).get("baseline-shift") == "inherit":
            own["baseline-shift"] = self.own["baseline-shift"]
        inherited = self.inherited | {name: own[name] for name in own.keys() & _INHERITED}
        child = Context(
            self.matrix, self.viewport, self.palette, inherited, own, self.size, self.root_size, self.finished
        )
        if size := own.get("font-size"):
            if element.getparent() is None:
                child.size = child.root_size = BROWSER_SIZE
            child.own["font-size"] = _SIZES.get(size, size)
            child.size = child.length("font-size", child.size)
        if element.getparent() is None:
            child.root_size = child.size
        for name in own.keys() & _INHERITED_LENGTHS:
            inherited[name] = child.in_units(own[name])
        try:
            child.matrix @= svg.transform(own.get("transform", ""))
            if element.tag == SVG + "svg" and element.getparent() is not None:
                child._enter_viewport(element)
        except ValueError as cause:
            raise BadValue("transform", own.get("transform", "")) from cause
        child.opacity = self.opacity * child.length("opacity", 1, 1)
        if element.tag in (SVG + "tspan", SVG + "textPath"):
            child.span_opacity = self.span_opacity * child.length("opacity", 1, 1)
        child.decorations = (
            self.decorations + own.get("text-decoration", "") + own.get("text-decoration-line", "")
        )
        child.masks = (*self.masks, *(own[name] for name in ("clip-path", "mask") if name in own))
        child.hidden = self.hidden or own.get("display") == "none" or child.matrix.zoom < 1e-9
        child.defined = self.defined or element.tag in TEMPLATES
        child.embedded = self.embedded or child.defined or own.get("filter", "none") != "none"
        return child

    def _enter_viewport(self, element: Element) -> None:
        box = self.box(self.viewport.width, self.viewport.height)
        view = svg.view_box(element) or Box(0, 0, max(box.width, 1e-6), max(box.height, 1e-6))
        target = svg.fitted(view.width, view.height, box, self.own.get("preserveAspectRatio", "xMidYMid"))
        self.matrix, self.viewport = self.matrix @ svg.mapping(view, target), view

    def length(self, name: str, whole: float = 0.0, default: float = 0.0) -> float:
        value = self.own.get(name, self.inherited.get(name))
        if value is None or value in ("normal", "auto"):
            return default
        try:
            return svg.length(self.in_units(value) if "rem" in value else value, whole, self.size)
        except ValueError as cause:
            raise BadValue(name, value) from cause

    def lengths(self, name: str) -> list[float]:
        """A list, such as the `dx` of each letter."""
        typed = self.own.get(name, self.inherited.get(name, "")).replace("none", "")
        whole = {"x": self.viewport.width, "y": self.viewport.height}.get(name.lstrip("d"), self.diagonal)
        try:
            return [svg.length(it, whole) for it in self.in_units(typed).replace(",", " ").split()]
        except ValueError as cause:
            raise BadValue(name, typed) from cause

    def in_units(self, typed: str) -> str:
        """With a plain number for each length that depends on the font."""
        if "e" not in typed:
            return typed
        sizes = {"em": self.size, "ex": self.size / 2, "rem": self.root_size}
        return FONT_RELATIVE.sub(lambda it: decimal(float(it[1]) * sizes[it[2]], 12), typed)

    @property
    def diagonal(self) -> float:
        """What a percentage is taken of, in a length that is neither across nor down."""
        return math.hypot(*self.viewport[2:]) / math.sqrt(2)

    def box(self, width: float = 0.0, height: float = 0.0) -> Box:
        across, down = self.viewport[2:]
        corner = (self.length("x", across), self.length("y", down))
        return Box(*corner, self.length("width", across, width), self.length("height", down, height))

    def keyword(self, name: str, *choices: str) -> str:
        """The first choice is the default."""
        value = self.inherited.get(name) or choices[0]
        if value not in choices:
            raise BadValue.among(name, value, choices)
        return value

    def color(self, name: str, default: Color | None) -> Color | None:
        value = self.inherited.get(name)
        if value is None or value.startswith("url("):
            return default
        if value.lower() == "currentcolor":
            return BLACK if name == "color" else self.color("color", BLACK)
        if value == "none":
            return None
        if (color := named_color(value, self.palette)) is None:
            raise BadValue(name, value)
        return color

    @property
    def language(self) -> str:
        """The deck's, unless an element gives another."""
        return self.inherited.get(_XML_LANG) or self.inherited.get("lang", "")

    @cached_property
    def moves_letters(self) -> bool:
        return "rotate" in self.own or any(self.lengths(name)[1:] for name in ("x", "y", "dx", "dy"))

    @cached_property
    def collapses_spaces(self) -> bool:
        """A template's text keeps its spaces, since they may be those of a card's value."""
        kept = self.inherited.get(_XML_SPACE) == "preserve" or "pre" in self.inherited.get("white-space", "")
        return self.finished and not kept

    @cached_property
    def invisible(self) -> bool:
        return self.hidden or self.inherited.get("visibility") in ("hidden", "collapse") or self.size <= 0


class Contexts:
    """The context of each element inside one `element`, which has the context `top`.

    Without an element, `top` is the context outside the root.
    """

    def __init__(self, top: Context, element: Element = None) -> None:
        self._known: dict[Element, Context] = {element: top}
        self.palette = top.palette

    def of(self, element: Element) -> Context:
        """The element's context. Raises BadValue for an attribute that cannot be read."""
        if (context := self._known.get(element)) is None:
            context = self._known[element] = self.of(element.getparent()).enter(element)
        return context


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
