"""Where each element of a template lies on a face, for the editor. A build never needs this."""

from __future__ import annotations

from contextlib import suppress

from cardgen.model.drawing import Drawing, DrawnBox
from cardgen.model.geometry import Box
from cardgen.render.compose import Blueprint
from cardgen.render.layout.reading import AXES
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.style import outline_points
from cardgen.text.shaping import text_box


def regions(blueprint: Blueprint, face: Drawing) -> list[DrawnBox]:
    """An element that is empty on this card has a box too, if its attributes give it one."""
    found, laid_out = list(face.boxes), {it.element for it in face.boxes}
    slots = {it.element: it for it in face.slots}

    def visit(element: Element) -> list[DrawnBox]:
        origin = blueprint.parsed.origin(element)
        if origin in laid_out:
            return [it for it in face.boxes if it.element == origin][:1]
        with suppress(BadValue):
            context, slot = blueprint.contexts.of(element), slots.get(origin)
            matrix, box = context.matrix, None
            if context.hidden or context.defined:
                return []
            if element.getparent() is None:
                box = blueprint.parsed.view
            elif element.tag == SVG + "svg":
                matrix, box = blueprint.contexts.of(element.getparent()).matrix, context.box()
            elif element.tag == SVG + "image" and slot:
                box = slot.box
            elif element.tag in (*AXES, SVG + "image", SVG + "text") and "width" in context.own:
                box = context.box(0, max(context.size, text_box(slot.parts).height if slot else 0))
            elif slot:
                box = text_box(slot.parts)
            elif points := outline_points(element, context):
                box = Box.around(points)
            if element.getparent() is None or element.tag in (SVG + "g", SVG + "a"):
                inside = [it for child in element for it in visit(child)]
                corners = [at for it in inside for at in (matrix.inverse() @ it.matrix).box(it.box).corners()]
                box = box or (Box.around(corners) if corners else None)
            if box:
                found.append(DrawnBox(origin, box, matrix))
                return found[-1:]
        return []

    visit(blueprint.parsed.root)
    return found
