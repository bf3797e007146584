"""What an SVG element inherits: its CSS properties, its transform, and the effects around it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from cardgen.model.colors import BLACK, Color, named_color
from cardgen.model.geometry import Box, Matrix
from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.text.measure import TextStyle

#: Text is set without these.
_NOT_SET = (
    "text-decoration",
    "text-decoration-line",
    "text-shadow",
    "textLength",
    "font-variant",
    "font-variant-caps",
    "word-spacing",
    "font-stretch",
    "text-indent",
    "shape-subtract",
)
_INHERITED = {
    *("font-family", "font-weight", "font-style", "letter-spacing", "line-height", "min-font-size"),
    *("text-anchor", "text-align", "vertical-align", "paragraph-gap", "white-space", "text-wrap"),
    *("text-transform", "dominant-baseline", "writing-mode", "visibility", "color", "paint-order"),
    *("fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", *_NOT_SET),
}
#: Their content is drawn elsewhere, or not at all, so it cannot be a slot.
_TEMPLATES = {SVG + name for name in ("defs", "symbol", "clipPath", "mask", "pattern", "marker", "filter")}
_WEIGHTS = {"normal": 400, "bold": 700, "bolder": 700, "lighter": 300}
_SIZES = {"small": "13", "medium": "16", "large": "18", "smaller": "83%", "larger": "120%"}
_FONT = re.compile(r"(.*?)([\d.]+(?:px|pt|em|mm|%))(?:\s*/\s*(\S+))?\s+(.+)")
_PAINT_SERVER = re.compile(r"url\(")


class BadValue(ValueError):
    """An attribute or property that cannot be read."""

    def __init__(self, name: str, value: str) -> None:
        super().__init__(name, value)
        self.name, self.value = name, value


def declarations(style: str) -> dict[str, str]:
    """The properties in a `style` attribute, with `font` spelled out."""
    found: dict[str, str] = {}
    if not style:
        return found
    import tinycss2

    for item in tinycss2.parse_blocks_contents(style, skip_comments=True, skip_whitespace=True):
        if item.type != "declaration":
            continue
        name, value = item.lower_name, tinycss2.serialize(item.value).strip()
        if name == "font" and (font := _FONT.fullmatch(value[:200])):
            found.update({"font-size": font[2], "font-family": font[4], "line-height": font[3] or "normal"})
            for word in font[1].split():
                found["font-style" if word in ("italic", "oblique") else "font-weight"] = word
        else:
            found[name] = value
    return found


def inline_stylesheets(root: Element) -> None:
    """Move the rules of `<style>` elements into `style` attributes, so that there is one place to look."""
    sheets = list(root.iter(SVG + "style"))
    if not sheets:
        return
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for sheet in sheets:
        for rule in tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True, skip_whitespace=True):
            if rule.type == "error":
                raise BadValue("style", rule.message)
            # Of the at-rules only `@import` would change the print. `@font-face` shows up as a missing font.
            if rule.type == "at-rule":
                if rule.lower_at_keyword == "import":
                    raise BadValue("style", "@import")
                continue
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, tinycss2.serialize(rule.content))
            except cssselect2.SelectorError as cause:
                raise BadValue("style", tinycss2.serialize(rule.prelude).strip()) from cause
        svg.remove(sheet)
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        if rules := [match[3] for match in matcher.match(wrapper) if match[2] is None]:
            element = wrapper.etree_element
            element.set("style", ";".join([*rules, element.get("style", "")]))


@dataclass(eq=False)
class Context:
    """The state at one element. Cards share a template, so each one is worked out once and then reused.

    `own` has the element's attributes and style. `defined` means that a definition holds it, and `embedded`
    that a definition or a filter does.
    """

    matrix: Matrix
    viewport: Box
    palette: Mapping[str, str]
    inherited: dict[str, str] = field(default_factory=dict)
    own: dict[str, str] = field(default_factory=dict)
    size: float = 12.0
    opacity: float = 1.0
    hidden: bool = False
    defined: bool = False
    embedded: bool = False
    _children: dict[object, Context] = field(default_factory=dict)

    def enter(self, element: Element) -> Context:
        key = (element.tag, *element.items())
        if (child := self._children.get(key)) is None:
            child = self._children[key] = self._child(element)
        return child

    def _child(self, element: Element) -> Context:
        own = {**element.attrib, **declarations(element.get("style", ""))}
        own = {name: value.strip() for name, value in own.items() if value != "inherit"}
        inherited = self.inherited | {name: own[name] for name in own.keys() & _INHERITED}
        child = Context(self.matrix, self.viewport, self.palette, inherited, own, self.size)
        if size := own.get("font-size"):
            child.own["font-size"] = _SIZES.get(size, size)
            child.size = child.length("font-size", self.size)
        try:
            child.matrix @= svg.transform(own.get("transform", ""))
            if element.tag == SVG + "svg" and element.getparent() is not None:
                child._enter_viewport(element)
        except ValueError as cause:
            raise BadValue("transform", own.get("transform", "")) from cause
        child.opacity = self.opacity * child.length("opacity", 1, 1)
        child.hidden = self.hidden or own.get("display") == "none" or child.matrix.zoom < 1e-9
        child.defined = self.defined or element.tag in _TEMPLATES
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
            return svg.length(value, whole, self.size)
        except ValueError as cause:
            raise BadValue(name, value) from cause

    def box(self, width: float = 0.0, height: float = 0.0) -> Box:
        across, down = self.viewport[2:]
        corner = (self.length("x", across), self.length("y", down))
        return Box(*corner, self.length("width", across, width), self.length("height", down, height))

    def keyword(self, name: str, *choices: str) -> str:
        """The first choice is the default."""
        value = self.inherited.get(name) or choices[0]
        if value not in choices:
            raise BadValue(name, value)
        return value

    def color(self, name: str, default: Color | None) -> Color | None:
        value = self.inherited.get(name)
        if value is None or _PAINT_SERVER.match(value):
            return default
        if value.lower() == "currentcolor":
            return BLACK if name == "color" else self.color("color", BLACK)
        if value == "none":
            return None
        if (color := named_color(value, self.palette)) is None:
            raise BadValue(name, value)
        return color

    @cached_property
    def patterned(self) -> bool:
        """Whether text here is painted with a gradient or a pattern."""
        return any(_PAINT_SERVER.match(self.inherited.get(name, "")) for name in ("fill", "stroke"))

    @cached_property
    def ignored_properties(self) -> list[str]:
        """The text properties that are asked for here, and have no effect."""
        plain = ("none", "normal", "0", "0px", "100%")
        return [name for name in _NOT_SET if self.inherited.get(name, "none").split(" ")[0] not in plain]

    @cached_property
    def invisible(self) -> bool:
        return self.hidden or self.inherited.get("visibility") in ("hidden", "collapse") or self.size <= 0

    @cached_property
    def pen(self) -> TextStyle:
        get = self.inherited.get
        weight = _WEIGHTS.get(get("font-weight") or "normal") or self.length("font-weight")
        fill, stroke = self._paint("fill", BLACK), self._paint("stroke", None)
        shift = {"super": "60%", "sub": "-30%", "baseline": "0"}
        self.own["baseline-shift"] = shift.get(rise := self.own.get("baseline-shift", "0"), rise)
        case = self.keyword("text-transform", "none", "uppercase", "lowercase", "capitalize")
        return TextStyle(
            get("font-family") or "text",
            self.size,
            weight,
            self.keyword("font-style", "normal", "italic", "oblique") != "normal",
            self.length("letter-spacing", self.size),
            fill or Color(0, 0, 0, 0),
            stroke,
            self.length("stroke-width", self.viewport.width, 1),
            get("paint-order", "").replace("markers", "").split()[:1] == ["stroke"],
            "" if case == "none" else case,
            self.length("baseline-shift", self.size),
        )

    def _paint(self, name: str, default: Color | None) -> Color | None:
        color = self.color(name, default)
        share = min(1, max(0, self.length(f"{name}-opacity", 1, 1)))
        return color and color._replace(alpha=color.alpha * share)
