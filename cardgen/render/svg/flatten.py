"""A Drawing as one self-contained SVG, with text as outlines so that it needs no font."""

from __future__ import annotations

import base64
from collections.abc import Iterable

from lxml import etree

from cardgen.model.drawing import STUB, Drawing, Inset, Part, Picture, Run, Slot
from cardgen.model.geometry import Box, decimal
from cardgen.model.picture_data import bare, with_embedded
from cardgen.model.raster import Raster
from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.anonymous import anonymous
from cardgen.text.shaping import run_outline

#: An element's name and attributes.
Shape = tuple[str, dict[str, str]]


def flattened(drawing: Drawing, view: Box | None = None, title: str = "", clip: str = "") -> str:
    """A file without metadata. `view` is the part to show, and `clip` is path data to cut it to."""
    return anonymous(with_embedded(_whole(drawing, view, title, clip), bare, anonymous))


def _whole(drawing: Drawing, view: Box | None = None, title: str = "", clip: str = "") -> str:
    root = etree.fromstring(drawing.frame, etree.XMLParser(huge_tree=True))
    for element in list(root.iter(SVG + "image")):
        if (link := element.get("href", "")).startswith(STUB):
            _fill(element, drawing, int(link.removeprefix(STUB)))
    root.attrib.update(svg.parse(svg.canvas_tag(view or drawing.box) + "</svg>").attrib)
    if clip:
        children = list(root)
        etree.SubElement(etree.SubElement(root, SVG + "clipPath", id="cardgen-cut"), SVG + "path", d=clip)
        etree.SubElement(root, SVG + "g", {"clip-path": "url(#cardgen-cut)"}).extend(children)
    if title:
        root.insert(0, name := etree.Element(SVG + "title"))
        name.text = "".join(filter(str.isprintable, title))
    return svg.serialize(root)


def _fill(element: Element, drawing: Drawing, number: int) -> None:
    slot = drawing.slots[number]
    element.attrib.clear()
    element.tag = SVG + "g"
    if slot.clipped:
        element.tag = SVG + "svg"
        element.attrib.update({**svg.box_attributes(slot.box), "viewBox": " ".join(map(decimal, slot.box))})
    for name, attributes in outlines(slot.parts, zoom=slot.matrix.zoom):
        etree.SubElement(element, SVG + name, attributes)
    for run in slot.parts:
        if isinstance(run, Run) and not run.stroke and not run.angle:
            # Unseen, for searching, copying and screen readers.
            at = {"x": run.x, "y": run.y, "font-size": run.size, "textLength": run.width, "fill-opacity": 0}
            words = etree.SubElement(element, SVG + "text", {key: decimal(n) for key, n in at.items()})
            words.set("stroke", "none")
            words.text = run.text


def outlines(parts: Iterable[Part], zoom: float = 4.0) -> list[Shape]:
    """Runs as paths and pictures as images."""
    shapes: list[Shape] = []
    for part in parts:
        if isinstance(part, Inset):
            shapes.append(image(part.picture, part.box, zoom))
        elif part.color.alpha:
            paint = _paint(part)
            if shapes and shapes[-1][1].items() >= paint.items():
                shapes[-1][1]["d"] += run_outline(part)
            else:
                shapes.append(("path", {**paint, "d": run_outline(part)}))
    return shapes


def _paint(run: Run) -> dict[str, str]:
    role, other = ("stroke", "fill") if run.stroke else ("fill", "stroke")
    brush = run.brush
    paint = {role: brush.server or run.color.hex, f"{role}-opacity": decimal(run.color.alpha), other: "none"}
    if not run.stroke:
        return paint | {"fill-rule": "nonzero"}
    return paint | {
        "stroke-width": decimal(run.stroke),
        "stroke-linejoin": brush.join,
        "stroke-miterlimit": decimal(brush.miter_limit),
        "stroke-linecap": brush.cap,
        "stroke-dasharray": " ".join(map(decimal, brush.dashes)) or "none",
        "stroke-dashoffset": decimal(brush.dash_offset),
    }


def cropped(inset: Inset, box: Box) -> Drawing:
    """The part of a placed picture that lies in a box."""
    stub = " ".join(f'{name}="{value}"' for name, value in svg.box_attributes(box).items())
    frame = f'{svg.canvas_tag(box)}<image {stub} preserveAspectRatio="none" href="{STUB}0"/></svg>'
    return Drawing(frame, box, (Slot(box, (inset,), clipped=True),))


def image(picture: Picture, box: Box, zoom: float, alignment: str = "none") -> Shape:
    link = data_uri(picture, box.width * zoom, box.height * zoom)
    return "image", {**svg.box_attributes(box), "preserveAspectRatio": alignment, "href": link}


def data_uri(picture: Picture, width: float, height: float) -> str:
    """For a print of this size in points. It keeps its metadata, since users' PDFs hold its digest."""
    if isinstance(picture, Drawing):
        # Without this the picture would keep its own proportions, whatever box it is given.
        text = _whole(picture).replace("<svg", '<svg preserveAspectRatio="none"', 1)
        kind, data = "svg+xml", text.encode()
    else:
        share = picture.share_needed(width, height)
        portable = picture.format in ("JPEG", "PNG") and picture.mode in ("L", "RGB", "RGBA", "P")
        if share < 1 or picture.orientation != 1 or picture.profile or not portable:
            picture = Raster.of(picture.pixels(share), picture.lossy)
        if picture.height == 1:  # The painter would take it for a stub.
            picture = Raster.of(picture.pixels().resize((picture.width, 2)))
        kind, data = picture.format.lower(), picture.data
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
