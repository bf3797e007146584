"""Gradients and patterns on text. They stretch over the whole text's box, and not over its letters' ink."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from lxml import etree

from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.svg import SVG, Element

_BY_BOX = "objectBoundingBox"
#: The lengths that are shares of the box, each with its default.
_SHARES = {
    SVG + "linearGradient": {"x1": "0", "y1": "0", "x2": "1", "y2": "0"},
    SVG + "radialGradient": {"cx": ".5", "cy": ".5", "r": ".5", "fx": "", "fy": "", "fr": ""},
    SVG + "pattern": {"x": "0", "y": "0", "width": "0", "height": "0"},
}
_MOST_LINKS = 8


def stretched_over(url: str, box: Box, by_id: Mapping[str, Element]) -> str:
    """The `url()` of a new gradient or pattern that is fixed to the box, or `url` if it needs none."""
    server = by_id.get(link := svg.linked_id(url))
    if server is None or server.tag not in _SHARES:
        return url
    given = with_inherited(server, by_id)
    kind = "pattern" if server.tag == SVG + "pattern" else "gradient"
    content_by_box = kind == "gradient" or given.get("patternContentUnits") == _BY_BOX
    if given.get(f"{kind}Units", _BY_BOX) != _BY_BOX or not content_by_box:
        return url
    typed = {name: given.get(name, default) for name, default in _SHARES[server.tag].items()}
    try:
        own = {name: decimal(svg.length(value, 1), 6) for name, value in typed.items() if value}
    except ValueError:  # The sanitizer tells of it.
        return url
    x, y, width, height = map(decimal, box)
    own[f"{kind}Transform"] = f"matrix({width} 0 0 {height} {x} {y}) {given.get(f'{kind}Transform', '')}"
    own[f"{kind}Units"] = "userSpaceOnUse"
    if kind == "pattern":
        own["patternContentUnits"] = "userSpaceOnUse"
    parent = server.getparent()
    name = f"{link[1:]}-cardgen-{len(parent)}"
    etree.SubElement(parent, server.tag, own, id=name, href=link)
    return f"url(#{name})"


def with_inherited(server: Element, by_id: Mapping[str, Element]) -> dict[str, str]:
    """The attributes of a gradient or a pattern, with those that it takes from others."""
    return {name: value for it in reversed([*linked_servers(server, by_id)]) for name, value in it.items()}


def linked_servers(server: Element, by_id: Mapping[str, Element]) -> Iterator[Element]:
    """A gradient or a pattern, and then each one that its `href` leads to."""
    for _ in range(_MOST_LINKS):
        yield server
        if (server := by_id.get(svg.href(server))) is None:
            break
