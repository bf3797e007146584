"""Boxes that have their places, as plain SVG for a frame: groups, backgrounds, borders and clips."""

from __future__ import annotations

from collections.abc import Iterator

from lxml import etree

from cardgen.model.findings import ORIGIN
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.layout.boxes import OF_ALL, OF_CONTAINERS, BoxLook
from cardgen.render.layout.reading import AXES, SPACER, LayoutPart
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.css import set_property

#: These apply to a part together with its background.
_OF_THE_WHOLE = ("id", "transform", "opacity", "filter", "mask", "clip-path")
_OF_PARTS = tuple(name for name in OF_ALL if name not in ("width", "height"))
_READ = {*OF_ALL, *OF_CONTAINERS, "x", "y", "overflow", SPACER}
#: A background must not take a stroke or an opacity from the groups around it.
_PLAIN = {"stroke-dasharray": "none", "fill-opacity": "1", "stroke-opacity": "1"}


def paint_box(element: Element, part: LayoutPart, area: Box, content: Box, clip_id: str) -> None:
    """`element` is the frame's copy of the part's own. `content` is the area without its padding."""
    look = part.look
    group: Element
    if element.tag in AXES:
        group, inner = element, list(element)
        element.tag = SVG + "g"
        for name in _READ.intersection(element.keys()):
            del element.attrib[name]
    else:
        if element.tag == SVG + "svg":
            place_drawing(element, content)
        if look.is_bare and not (element.tag == SVG + "svg" and "transform" in element.attrib):
            return
        group, inner = etree.Element(SVG + "g", {ORIGIN: element.get(ORIGIN, "")}), [element]
        for name in (*_OF_THE_WHOLE, "color"):
            if name in part.context.own:
                group.set(name, part.context.own[name])
                set_property(element, name, None)
        element.addprevious(group)
        group.append(element)
    if look.clips:
        outline = _shape(area, look, look.border_width, {})
        etree.SubElement(group, SVG + "clipPath", id=clip_id).append(outline)
        etree.SubElement(group, SVG + "g", {"clip-path": f"url(#{clip_id})"}).extend(inner)
    for at, shape in enumerate(decorations(part, area)):
        # Over a clipped picture the border hides the seam. Elsewhere a part may be meant to lie across it.
        is_on_top = look.clips and "stroke-width" in shape.attrib
        group.insert(len(group) if is_on_top else at, shape)


def place_drawing(element: Element, content: Box) -> None:
    """Make an `<svg>` of a row or a column into a plain one that fills its box."""
    element.attrib.update(svg.box_attributes(content))
    # CairoSVG would inherit the frame's `none`, and stretch the drawing in an exported SVG.
    element.set("preserveAspectRatio", element.get("preserveAspectRatio", "xMidYMid"))
    for name in _OF_PARTS:
        element.attrib.pop(name, None)


def decorations(part: LayoutPart, area: Box) -> Iterator[Element]:
    """A box's background and its border, as far as it has them."""
    look = part.look
    plain = {name: value for name, value in _PLAIN.items() if name in part.context.inherited}
    plain[ORIGIN] = part.element.get(ORIGIN, "")
    if look.background:
        yield _shape(area, look, look.border_width / 2, {"fill": look.background, "stroke": "none"} | plain)
    if look.border_width:
        stroke = {"fill": "none", "stroke": look.border_color, "stroke-width": decimal(look.border_width)}
        yield _shape(area, look, look.border_width / 2, stroke | plain)


def _shape(area: Box, look: BoxLook, inset: float, paint: dict[str, str]) -> Element:
    x, y, width, height = area.grown(-inset)
    box = Box(x, y, max(0, width), max(0, height))
    radii = [max(0, min(radius - inset, box.width / 2, box.height / 2)) for radius in look.radii]
    if len(set(radii)) == 1:
        return etree.Element(SVG + "rect", svg.box_attributes(box) | paint, rx=decimal(radii[0]))
    steps = []
    for (x, y), radius, (dx, dy) in zip(
        box.corners(), radii, ((0, 1), (-1, 0), (0, -1), (1, 0)), strict=True
    ):
        start, end = (x + dx * radius, y + dy * radius), (x + dy * radius, y - dx * radius)
        steps.append("{} {}A{r} {r} 0 0 1 {} {}".format(*map(decimal, (*start, *end)), r=decimal(radius)))
    return etree.Element(SVG + "path", paint, d=f"M{'L'.join(steps)}Z")
