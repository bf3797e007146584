"""Boxes that have their places, written back as plain SVG: groups, backgrounds, borders and clips."""

from __future__ import annotations

from copy import copy
from functools import lru_cache

from lxml import etree

from cardgen.model.findings import ORIGIN
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.layout.boxes import OF_ALL, OF_CONTAINERS, BoxLook
from cardgen.render.layout.reading import AXES, SPACER, Source
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.css import set_property
from cardgen.render.svg.style import Contexts

#: These apply to a part together with its background.
_OF_THE_WHOLE = ("id", "transform", "opacity", "filter", "mask", "clip-path")
_OF_PARTS = tuple(name for name in OF_ALL if name not in ("width", "height"))
_READ = {*OF_ALL, *OF_CONTAINERS, "x", "y", "overflow", SPACER}
#: A background must not take a stroke or an opacity from the groups around it.
_PLAIN = {"stroke-dasharray": "none", "fill-opacity": "1", "stroke-opacity": "1"}


def paint_box(source: Source, area: Box, content: Box, clip_id: str, contexts: Contexts) -> Element:
    """Draw a box's background, border and clip, and return the element that holds all of the box.

    `content` is the area without its padding. `contexts` is told of each part whose attributes change.
    """
    element, context, look, _ = source
    is_picture = element.tag == SVG + "image"
    clips = look.clips or (is_picture and any(look.radii))
    origin = {ORIGIN: element.get(ORIGIN, "")}
    group: Element
    if element.tag in AXES:
        group, inner = element, list(element)
        element.tag = SVG + "g"
        for name in _READ.intersection(element.keys()):
            del element.attrib[name]
    else:
        if element.tag == SVG + "svg":
            element.attrib.update(svg.box_attributes(content))
            # CairoSVG would inherit the frame's `none`, and stretch the drawing in an exported SVG.
            element.set("preserveAspectRatio", element.get("preserveAspectRatio", "xMidYMid"))
            for name in _OF_PARTS:
                element.attrib.pop(name, None)
            contexts.forget(element)
        if not (clips or look.background or look.border_width):
            return element
        group, inner = etree.Element(SVG + "g", origin), [element]
        for name in (*_OF_THE_WHOLE, "color"):
            if name in context.own:
                group.set(name, context.own[name])
                set_property(element, name, None)
                contexts.forget(element)
        element.addprevious(group)
        group.append(element)
    if clips:
        outline = _shape(area, look, look.border_width, {})
        etree.SubElement(group, SVG + "clipPath", id=clip_id).append(outline)
        etree.SubElement(group, SVG + "g", {"clip-path": f"url(#{clip_id})"}).extend(inner)
    plain = {name: value for name, value in _PLAIN.items() if name in context.inherited} | origin
    if look.background:
        group.insert(
            0, _shape(area, look, look.border_width / 2, {"fill": look.background, "stroke": "none"} | plain)
        )
    if look.border_width:
        stroke = {"fill": "none", "stroke": look.border_color, "stroke-width": decimal(look.border_width)}
        # Over a clipped picture it hides the seam. Elsewhere a part may be meant to lie across it.
        at = len(group) if clips else bool(look.background)
        group.insert(at, _shape(area, look, look.border_width / 2, stroke | plain))
    return group


def _shape(area: Box, look: BoxLook, inset: float, paint: dict[str, str]) -> Element:
    return copy(_shared_shape(area, look, inset, tuple(paint.items())))


@lru_cache(maxsize=1024)
def _shared_shape(area: Box, look: BoxLook, inset: float, colors: tuple[tuple[str, str], ...]) -> Element:
    """Most cards of a deck have the same few backgrounds and borders."""
    paint = dict(colors)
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
