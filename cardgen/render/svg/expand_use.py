"""`<use>` of text or pictures, spelled out, so that each copy is set and checked where it is drawn."""

from __future__ import annotations

from copy import deepcopy

from cardgen.diagnostics import Place
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.svg import SVG, XLINK_HREF, Element
from cardgen.render.svg.complexity import ComplexityCheck


def expand_uses(root: Element, view: Box, place: Place) -> None:
    uses = [use for use in root.iter(SVG + "use") if use.getparent().tag != SVG + "flowRegion"]
    if not uses:
        return
    check = ComplexityCheck(root, place)
    wanted = {link: element for link, element in check.by_id.items() if check.holds_lifted(element)}
    while uses:
        use = uses.pop()
        if svg.href(use) in wanted:
            uses += _spell_out(use, wanted[svg.href(use)], view).iter(SVG + "use")


def _spell_out(use: Element, target: Element, view: Box) -> Element:
    copy = deepcopy(target)
    copy.attrib.pop("id", None)
    size = {name: use.attrib.pop(name) for name in ("width", "height") if name in use.attrib}
    if copy.tag in (SVG + "symbol", SVG + "svg"):
        copy.tag = SVG + "svg"
        copy.attrib.update(size)
    x, y = _plain(use.attrib.pop("x", "0"), view.width), _plain(use.attrib.pop("y", "0"), view.height)
    use.set("transform", f"{use.get('transform', '')} translate({x} {y})")
    for link in ("href", XLINK_HREF):
        use.attrib.pop(link, None)
    use.tag = SVG + "g"
    use.append(copy)
    return copy


def _plain(length: str, whole: float) -> str:
    """Without its unit. What is no length stays, to be told of as part of the `transform`."""
    try:
        return length if length[-1:].isdigit() else decimal(svg.length(length, whole), 6)
    except ValueError:
        return length
