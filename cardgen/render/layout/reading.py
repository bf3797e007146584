"""A `<row>` or a `<column>` with all that it holds, read into a tree of boxes. Empty parts are taken out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, error, refusal, warning
from cardgen.model.drawing import Picture
from cardgen.model.findings import ORIGIN, Finding
from cardgen.render import svg
from cardgen.render.layout.boxes import (
    ACROSS,
    DOWN,
    OF_ALL,
    OF_CONTAINERS,
    BoxLook,
    LayoutBox,
    read_attributes,
)
from cardgen.render.lettering.boxes import BoxedText
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.sanitize import bad_value
from cardgen.render.svg.style import Context, Contexts
from cardgen.spelling import closest

AXES = {SVG + "row": ACROSS, SVG + "column": DOWN}
#: Marks a row or a column that was written with nothing in it, and so is a spacer or a line.
SPACER = "_spacer"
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


class Source(NamedTuple):
    """What a box was read from. `text` is for a `<text>`."""

    element: Element
    context: Context
    look: BoxLook
    text: BoxedText | None = None


@dataclass
class LayoutReader:
    """`sources` gets an entry for each box, and `findings` the mistakes."""

    contexts: Contexts
    locate: Callable[[Element], Place]
    read_text: Callable[[Element, Context], BoxedText | None]
    find_picture: Callable[[str, Context], Picture]
    sources: dict[LayoutBox, Source]
    findings: list[Finding]

    def read(self, element: Element, depth: int = 0) -> LayoutBox | None:
        """None if it is empty or faulty, and then it has left the SVG."""
        if depth > limits.LAYOUT_DEPTH or len(self.sources) >= limits.LAYOUT_PARTS:
            most = f"{limits.LAYOUT_PARTS:,} parts, {limits.LAYOUT_DEPTH} deep"
            message = f"the rows and columns pass the limit of {most}"
            raise refusal("limit", self.locate(element), message, "Look for a loop that repeats them.")
        try:
            context = self.contexts.of(element)
            box = None if context.hidden else self._box(element, context, depth)
        except BadValue as bad:
            self.findings.append(
                bad_value(bad.name, bad.value, self.locate(element), self.contexts.palette, bad.hint)
            )
            box = None
        if box is None:
            svg.remove(element)
        return box

    def _box(self, element: Element, context: Context, depth: int) -> LayoutBox | None:
        if (read := context.known.get("layout")) is None:
            mistakes = _misplaced_attributes(element.tag, tuple(context.own), depth > 0)
            read = context.known["layout"] = (*read_attributes(context), mistakes)
        style, look, mistakes = read
        for message, hint in mistakes:
            self._tell(warning("bad-layout", self.locate(element), message, hint))
        box, text = LayoutBox(style), None
        if element.tag in AXES:
            if not self._fill(box, element, depth):
                return None
        elif element.tag == SVG + "text":
            if (text := self.read_text(element, context)) is None:
                return None
        elif element.tag == SVG + "svg":
            view = svg.view_box(element) if "viewBox" in context.own else None
            box.natural = (view.width, view.height) if view else (0, 0)
        elif name := svg.href(element):
            box.natural = (context.size * self._aspect(name, context), context.size)
        else:
            return None
        self.sources[box] = Source(element, context, look, text)
        return box

    def _fill(self, box: LayoutBox, element: Element, depth: int) -> bool:
        """Read a row's or a column's children, and say whether it is to stay."""
        if SPACER in element.attrib:
            return True
        tag = f"`<{svg.local_name(element)}>`"
        if "".join([element.text or "", *(child.tail or "" for child in element)]).strip():
            message = f"words stand directly in a {tag}"
            self._tell(error("bad-layout", self.locate(element), message, "Put them in a `<text>`."))
        parts = [child for child in element if child.tag not in _NOT_PARTS and child.tag.startswith(SVG)]
        for child in parts:
            if child.tag not in (*AXES, SVG + "text", SVG + "image", SVG + "svg"):
                self._tell(_not_a_part(svg.local_name(child), tag, self.locate(child)))
                svg.remove(child)
            elif inner := self.read(child, depth + 1):
                box.children.append(inner)
        box.axis = AXES[element.tag]
        spacers = sum(SPACER in child.attrib for child in parts)
        return len(box.children) > spacers or 0 < len(box.children) == len(parts)

    def _aspect(self, name: str, context: Context) -> float:
        try:
            picture = self.find_picture(name, context)
        except DeckError:  # It is told when the picture is drawn.
            return 1
        return picture.width / picture.height

    def _tell(self, problem: Diagnostic) -> None:
        self.findings.append(Finding(problem))


def _not_a_part(name: str, parent: str, place: Place) -> Diagnostic:
    hint = "Put it in an `<svg>` with a `width` and a `height`, or move it outside."
    if name == "g":
        hint = (
            "Group with a `<row>` or a `<column>`. For shapes, use an `<svg>` with a `width` and a `height`."
        )
    elif near := closest(name, ("row", "column", "text", "image"), 0.66):
        hint = hint if name == "rect" else f"Did you mean `<{near}>`?"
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
