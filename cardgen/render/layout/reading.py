"""A `<row>` or a `<column>` with all that it holds, read once into a tree of parts."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, error, refusal, warning
from cardgen.model.drawing import SourceElement
from cardgen.model.findings import ORIGIN, Finding
from cardgen.render import svg
from cardgen.render.layout.boxes import (
    ACROSS,
    DOWN,
    OF_ALL,
    OF_CONTAINERS,
    BoxLook,
    LayoutStyle,
    read_attributes,
)
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.references import LIFTED
from cardgen.render.svg.sanitize import bad_value
from cardgen.render.svg.style import Context, Contexts
from cardgen.spelling import closest

AXES = {SVG + "row": ACROSS, SVG + "column": DOWN}
#: Marks a row or a column that was written with nothing in it, and so is a spacer or a line.
SPACER = "_spacer"
_SELF_CLOSED = re.compile(r"(<(?:row|column)\s[^<>]*)/>")
_AVOIDS_A_SHAPE = etree.XPath("boolean(.//@avoid)")
_LONE_PARTS = etree.XPath(
    "(//s:text | //s:image)[@width][@background or @border or @padding or @radius]"
    "[not(parent::s:row or parent::s:column)]",
    namespaces={"s": svg.NAMESPACE},
)
_OF_THE_PLACE = ("x", "y", "width", "height", "transform")
_DEFINITIONS = ("defs", "clipPath", "mask", "filter", "pattern", "linearGradient", "radialGradient", "symbol")
_NOT_PARTS = {SVG + name for name in (*_DEFINITIONS, "marker", "title", "desc", "metadata")}
#: CSS's words, and other likely guesses, for our attributes.
_CALLED = {
    **{"justify-content": "justify", "align-items": "align", "flex": "grow", "flex-grow": "grow"},
    **{"flex-wrap": "wrap", "border-radius": "radius", "background-color": "background", "spacing": "gap"},
    **{
        f"{name}-{side}": name
        for name in ("padding", "margin")
        for side in ("top", "right", "bottom", "left")
    },
}


@dataclass(eq=False)
class LayoutPart:
    """A row, a column, a text, a picture or an `<svg>`, as it is on every card.

    A row or a column stays if at least `needs` of its `children` do.
    """

    element: Element
    origin: SourceElement
    contexts: Contexts
    context: Context
    style: LayoutStyle
    look: BoxLook
    axis: int | None
    children: list[LayoutPart] = field(default_factory=list)
    needs: int = 0
    #: For an `<svg>`: its own size, and the contexts inside it at each place that it has been given.
    natural: tuple[float, float] | None = None
    inside: dict[object, Contexts] = field(default_factory=dict)

    @cached_property
    def shows_its_box(self) -> bool:
        """Whether the frame depends on where it lies."""
        return not self.look.is_bare or self.element.tag in (SVG + "svg", SVG + "image")


def with_spacers_marked(text: str) -> str:
    """Once it is parsed, `<row/>` cannot be told from a row whose loop had nothing to show."""
    return _SELF_CLOSED.sub(rf'\1 {SPACER}=""/>', text)


def enclose_lone_parts(root: Element) -> None:
    """A text or a picture with a box's look, outside any row or column, gets a column in its place."""
    for element in _LONE_PARTS(root):
        own = {name: element.attrib.pop(name) for name in _OF_THE_PLACE if name in element.attrib}
        element.addprevious(column := etree.Element(SVG + "column", own | {ORIGIN: element.get(ORIGIN, "")}))
        column.append(element)
        if "height" in own:
            element.set("grow", "1")


def too_many_parts(place: Place) -> DeckError:
    most = f"{limits.LAYOUT_PARTS:,} parts, {limits.LAYOUT_DEPTH} deep"
    message = f"the rows and columns pass the limit of {most}"
    return refusal("limit", place, message, "Look for a loop that repeats them.")


def _parts_of(element: Element) -> list[Element]:
    return [child for child in element if child.tag not in _NOT_PARTS and child.tag.startswith(SVG)]


def holders(root: Element) -> dict[Element, Element]:
    """For each element in a row or a column, the nearest part that holds it. A part holds itself."""
    found: dict[Element, Element] = {}
    for layout in root.iter(*AXES):  # Inner ones come later, and so have the last word.
        for part in (layout, *_parts_of(layout)):
            found.update(dict.fromkeys(part.iter(), part))
    return found


def outermost_layouts(root: Element) -> list[Element]:
    """The rows and columns that are no part of another, in the order to lay them out in.

    One whose text avoids a shape comes late, since another may be what places that shape.
    """

    def is_outermost(element: Element) -> bool:
        return element.getparent().tag not in AXES

    def turn(element: Element) -> tuple[int, bool]:
        return sum(map(is_outermost, element.iterancestors(*AXES))), _AVOIDS_A_SHAPE(element)

    drawn = (it for it in root.iter(*AXES) if next(it.iterancestors(*LIFTED), None) is None)
    return sorted(filter(is_outermost, drawn), key=turn)


class LayoutReader:
    """`findings` gets the mistakes, and `leaves` the texts and pictures, which each card fills."""

    def __init__(self, contexts: Contexts, origin: Callable[[Element], SourceElement]) -> None:
        self._contexts, self._origin = contexts, origin
        self.findings: list[Finding] = []
        self.leaves: list[Element] = []

    def read(self, element: Element, depth: int = 0) -> LayoutPart | None:
        """None if it is hidden or faulty."""
        origin = self._origin(element)
        if depth > limits.LAYOUT_DEPTH:
            raise too_many_parts(origin.place)
        try:
            if (context := self._contexts.of(element)).hidden:
                return None
            if "layout" not in context.known:
                mistakes = _misplaced_attributes(element.tag, tuple(context.own), depth > 0)
                context.known["layout"] = (*read_attributes(context, element.tag == SVG + "image"), mistakes)
        except BadValue as bad:
            self.findings.append(
                bad_value(bad.name, bad.value, origin.place, self._contexts.palette, bad.hint)
            )
            return None
        style, look, mistakes = context.known["layout"]
        self.findings += (Finding(warning("bad-layout", origin.place, *mistake)) for mistake in mistakes)
        part = LayoutPart(element, origin, self._contexts, context, style, look, AXES.get(element.tag))
        if element.tag == SVG + "svg":
            view = svg.view_box(element) if "viewBox" in context.own else None
            part.natural = (view.width, view.height) if view else (0, 0)
        elif SPACER in element.attrib:
            part.axis, part.natural = None, (0, 0)
        elif part.axis is None:
            self.leaves.append(element)
        else:
            self._fill(part, depth)
        return part

    def _fill(self, part: LayoutPart, depth: int) -> None:
        element = part.element
        tag = f"`<{svg.local_name(element)}>`"
        if "".join([element.text or "", *(child.tail or "" for child in element)]).strip():
            message = f"words stand directly in a {tag}"
            self.findings.append(
                Finding(error("bad-layout", part.origin.place, message, "Put them in a `<text>`."))
            )
        children = _parts_of(element)
        for child in children:
            if child.tag not in (*AXES, SVG + "text", SVG + "image", SVG + "svg"):
                self.findings.append(
                    Finding(_not_a_part(svg.local_name(child), tag, self._origin(child).place))
                )
            elif inner := self.read(child, depth + 1):
                part.children.append(inner)
        # Spacers alone keep it only if it was written with nothing else.
        spacers = sum(SPACER in child.attrib for child in children)
        part.needs = max(1, min(spacers + 1, len(children)))


def _not_a_part(name: str, parent: str, place: Place) -> Diagnostic:
    hint = "Put it in an `<svg>` with a `width` and a `height`, or move it outside."
    if name == "g":
        hint = (
            "Group with a `<row>` or a `<column>`. For shapes, use an `<svg>` with a `width` and a `height`."
        )
    elif name != "rect" and (near := closest(name, ("row", "column", "text", "image"), 0.66)):
        hint = f"Did you mean `<{near}>`?"
    return error("bad-layout", place, f"a {parent} cannot lay out a `<{name}>`", hint)


def _misplaced_attributes(tag: str, names: tuple[str, ...], is_inner: bool) -> list[tuple[str, str]]:
    """A message and a hint for each attribute that would have no effect."""
    mistakes = []
    for name in names:
        meant = _CALLED.get(name) or closest(name, (*OF_ALL, *OF_CONTAINERS), 0.8)
        if name in ("x", "y") and is_inner:
            mistakes.append((f"`{name}` has no effect inside a row or a column", "Move it with `margin`."))
        elif name in OF_CONTAINERS and tag not in AXES:
            hint = "Use `align-self` to place it, or `text-align` for its lines."
            mistakes.append((f"`{name}` is for a row or a column", hint))
        elif meant and meant != name and name not in (ORIGIN, "font-weight", "line-height", "text-align"):
            mistakes.append((f"rows and columns have no attribute `{name}`", f"Did you mean `{meant}`?"))
    return mistakes
