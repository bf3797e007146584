"""An SVG for others to read: it holds what draws, and none of the names that its artist gave."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import count

from lxml import etree

from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.css import declarations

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


def anonymous(text: str) -> str:
    root = etree.fromstring(text, etree.XMLParser(huge_tree=True))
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
