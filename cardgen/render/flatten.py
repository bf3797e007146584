"""A Drawing as one SVG for others: it needs no font, and holds none of the names that its artist gave."""

from __future__ import annotations

import base64
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from lxml import etree

from cardgen.model.drawing import STUB, Drawing, Inset, Part, Picture, Raster, Run, Slot
from cardgen.model.geometry import Box, decimal
from cardgen.pictures.metadata import bare, with_embedded
from cardgen.pictures.pixels import pixels_of, raster_of
from cardgen.render import svg
from cardgen.render.svg import SVG, SVG_DATA, Element
from cardgen.render.svg.css import declarations
from cardgen.text.outlines import relative_outline, run_outline

#: An element's name and attributes.
Shape = tuple[str, dict[str, str]]
#: The attributes and properties that have a part in a still drawing.
_DRAWS = re.compile(
    r"""id|href|style|[xyz]|[xy][12]|[cdfr][xy]|f?r|d|points|width|height|viewBox|preserveAspectRatio|pathLength
    |transform(-origin|-box)?|display|visibility|opacity|overflow|isolation|mix-blend-mode|paint-order
    |fill(-opacity|-rule)?|stroke(-width|-opacity|-linecap|-linejoin|-miterlimit|-dasharray|-dashoffset)?
    |color(-interpolation(-filters)?)?|(stop|flood)-(color|opacity)|lighting-color|(shape|image)-rendering
    |vector-effect|clip(-path|-rule)?|mask(-type)?|filter|marker(-start|-mid|-end|Width|Height)?|ref[XY]|orient
    |(clipPath|mask|maskContent|gradient|pattern|patternContent|marker|filter|primitive)Units
    |(gradient|pattern)Transform|spreadMethod|offset|font-size|textLength
    |in2?|result|mode|type|values|operator|k[1-4]|stdDeviation|edgeMode|radius|scale|[xy]ChannelSelector
    |tableValues|slope|intercept|amplitude|exponent|order|kernel(Matrix|UnitLength)|divisor|bias|target[XY]
    |preserveAlpha|surfaceScale|(diffuse|specular)Constant|specularExponent|azimuth|elevation|pointsAt[XYZ]
    |limitingConeAngle|baseFrequency|numOctaves|seed|stitchTiles""",
    re.VERBOSE,
)
#: These draw only where something refers to them.
_DEFINITIONS = {
    *("defs", "symbol", "linearGradient", "radialGradient", "pattern", "clipPath", "mask", "marker", "filter")
}
_LINK = re.compile(r"""url\(\s*(?:"#([^"]*)"|'#([^']*)'|#([^)]*?))\s*\)""", re.IGNORECASE)
_INPUTS = ("SourceGraphic", "SourceAlpha", "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint")


def flattened(drawing: Drawing, view: Box | None = None, title: str = "", clip: str = "") -> str:
    """A file without metadata. `view` is the part to show, and `clip` is path data to cut it to."""
    return _whole(drawing, True, view, title, clip)


@lru_cache(maxsize=64)
def _public_frame(frame: str) -> str:
    return anonymous(with_embedded(frame, bare, anonymous))


@lru_cache(maxsize=64)
def _public_drawing(drawing: Drawing) -> str:
    return _svg_uri(flattened(drawing))


def _public_uri(picture: Picture, width: float, height: float) -> str:
    if isinstance(picture, Drawing):
        return _public_drawing(picture)
    picture = _portable(picture, width, height)
    return _uri(picture.format, bare(picture.data))


def _whole(drawing: Drawing, public: bool, view: Box | None = None, title: str = "", clip: str = "") -> str:
    """One that is not `public` goes into a frame. Users' PDFs hold digests of those, so its text stays."""
    frame = _public_frame(drawing.frame) if public else drawing.frame
    root = svg.parse_frame(frame)
    for element in list(root.iter(SVG + "image")):
        if (link := element.get("href", "")).startswith(STUB):
            _fill(element, drawing.slots[int(link.removeprefix(STUB))], public)
    root.attrib.update(svg.parse(svg.canvas_tag(view or drawing.box) + "</svg>").attrib)
    if clip:
        children = list(root)
        etree.SubElement(etree.SubElement(root, SVG + "clipPath", id="cardgen-cut"), SVG + "path", d=clip)
        etree.SubElement(root, SVG + "g", {"clip-path": "url(#cardgen-cut)"}).extend(children)
    if title:
        root.insert(0, name := etree.Element(SVG + "title"))
        name.text = "".join(filter(str.isprintable, title))
    return svg.serialize(root)


def _fill(element: Element, slot: Slot, public: bool) -> None:
    element.attrib.clear()
    element.tag = SVG + "g"
    if slot.clipped:
        element.tag = SVG + "svg"
        element.attrib.update({**svg.box_attributes(slot.box), "viewBox": " ".join(map(decimal, slot.box))})
    for name, attributes in outlines(slot.parts, slot.matrix.zoom, public):
        etree.SubElement(element, SVG + name, attributes)
    for run in slot.parts:
        if isinstance(run, Run) and not run.stroke and not run.angle:
            # Unseen, for searching, copying and screen readers.
            at = {"x": run.x, "y": run.y, "font-size": run.size, "textLength": run.width, "fill-opacity": 0}
            words = etree.SubElement(element, SVG + "text", {key: decimal(n) for key, n in at.items()})
            words.set("stroke", "none")
            words.text = run.text


def outlines(parts: Iterable[Part], zoom: float = 4.0, public: bool = False) -> list[Shape]:
    """Runs as paths and pictures as images."""
    shapes: list[Shape] = []
    for part in parts:
        if isinstance(part, Inset):
            shapes.append(image(part.picture, part.box, zoom, public=public))
        elif part.color.alpha:
            paint, data = _paint(part), (relative_outline if public else run_outline)(part)
            if shapes and shapes[-1][1].items() >= paint.items():
                shapes[-1][1]["d"] += data
            else:
                shapes.append(("path", {**paint, "d": data}))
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
    stub = svg.attribute_text(svg.box_attributes(box))
    frame = f'{svg.canvas_tag(box)}<image {stub} preserveAspectRatio="none" href="{STUB}0"/></svg>'
    return Drawing(frame, box, (Slot(box, (inset,), clipped=True),))


def image(picture: Picture, box: Box, zoom: float, alignment: str = "none", public: bool = False) -> Shape:
    link = (_public_uri if public else data_uri)(picture, box.width * zoom, box.height * zoom)
    return "image", {**svg.box_attributes(box), "preserveAspectRatio": alignment, "href": link}


def data_uri(picture: Picture, width: float, height: float) -> str:
    """For a print of this size in points. It keeps its metadata, since users' PDFs hold its digest."""
    if isinstance(picture, Drawing):
        return _svg_uri(_whole(picture, False))
    picture = _portable(picture, width, height)
    return _uri(picture.format, picture.data)


def _portable(picture: Raster, width: float, height: float) -> Raster:
    """As a JPEG or a PNG that needs no turning and no profile, and is no finer than this size needs."""
    share = picture.share_needed(width, height)
    is_plain = picture.format in ("JPEG", "PNG") and picture.mode in ("L", "RGB", "RGBA", "P")
    if share < 1 or picture.orientation != 1 or picture.profile or not is_plain:
        picture = raster_of(pixels_of(picture, share), picture.lossy)
    if picture.height == 1:  # The painter would take it for a stub.
        picture = raster_of(pixels_of(picture).resize((picture.width, 2)))
    return picture


def _svg_uri(text: str) -> str:
    """Without `none`, the picture would keep its own proportions, whatever box it is given."""
    return _uri("svg+xml", text.replace("<svg", '<svg preserveAspectRatio="none"', 1).encode())


def _uri(kind: str, data: bytes) -> str:
    return f"data:image/{kind.lower()};base64,{base64.b64encode(data).decode()}"


def anonymous(text: str) -> str:
    root = svg.parse_frame(text)
    _drop_unseen(root)
    numbers = count(1)
    names: dict[str, str] = defaultdict(lambda: f"n{next(numbers)}")

    def renamed(name: str, value: str) -> str:
        if name == "style":
            kept = (item for item in declarations(value).items() if _DRAWS.fullmatch(item[0]))
            return ";".join(f"{key}:{renamed(key, text)}" for key, text in kept)
        if name == "id" or (name in ("in", "in2", "result") and value not in _INPUTS):
            return names[value]
        if name == "href":
            return f"#{names[value[1:]]}" if value.startswith("#") else value
        return _LINK.sub(lambda link: f"url(#{names[''.join(link.groups(''))]})", value)

    for element in root.iter():
        attributes = element.items()
        element.attrib.clear()
        element.attrib.update({key: renamed(key, text) for key, text in attributes if _DRAWS.fullmatch(key)})
        fit = element.get("preserveAspectRatio", "xMidYMid")
        if element.get("href", "").startswith(SVG_DATA) and fit != "none":
            # A browser goes by the picture's own attribute, and other programs by the `<image>`'s.
            inner = svg.parse_frame(base64.b64decode(element.get("href").removeprefix(SVG_DATA)))
            inner.set("preserveAspectRatio", fit)
            element.set("href", _uri("svg+xml", etree.tostring(inner)))
    etree.cleanup_namespaces(root)
    return svg.serialize(root)


def _drop_unseen(root: Element) -> None:
    """Keep what is drawn, what that refers to, and the elements that those stand in."""
    by_id = defaultdict(list)
    for element in root.xpath("//*[@id]"):
        by_id[element.get("id")].append(element)
    # Each element, whether it inherits `visibility: hidden`, and whether it is part of a definition.
    waiting = [(root, False, False)]
    seen, kept = set(), {root}
    while waiting:
        element, hidden, defined = step = waiting.pop()
        if step in seen:
            continue
        seen.add(step)
        own = {**element.attrib, **declarations(element.get("style", ""))}
        if own.get("visibility", "inherit") != "inherit":
            hidden = own["visibility"] != "visible"
        is_leaf = not len(element) and element.tag != SVG + "use"
        is_clear = own.get("display") == "none" or re.fullmatch(r"0*\.?0+%?", own.get("opacity", ""))
        if not defined and (is_clear or (hidden and is_leaf)):
            continue
        kept.add(element)
        if defined:
            kept.update(element.iterancestors())
        links = [
            "".join(link) for key, value in own.items() if key != "href" for link in _LINK.findall(value)
        ]
        if own.get("href", "").startswith("#"):
            links.append(own["href"][1:])
        waiting += ((target, False, True) for link in links for target in by_id[link])
        waiting += ((it, hidden, defined) for it in element if svg.local_name(it) not in _DEFINITIONS)
    for element in [it for it in root.iter() if it not in kept and it.getparent() in kept]:
        element.getparent().remove(element)
