"""`<use>` of text or pictures, spelled out, so that each copy is set and checked where it is drawn."""

from __future__ import annotations

from copy import deepcopy

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.render import svg
from cardgen.render.svg import SVG, XLINK_HREF, Element

LIFTED = (SVG + "text", SVG + "flowRoot", SVG + "image", SVG + "feImage")


def expand_uses(root: Element, place: Place) -> None:
    uses = [use for use in root.iter(SVG + "use") if use.getparent().tag != SVG + "flowRegion"]
    if not uses:
        return
    by_id = {"#" + element.get("id"): element for element in reversed(root.xpath("//*[@id]"))}
    known: dict[Element, tuple[int, bool] | None] = {}

    def survey(element: Element, depth: int = 0) -> tuple[int, bool]:
        """How many elements it draws, and whether text or a picture is among them."""
        if element not in known:
            known[element] = None
            target = by_id.get(svg.href(element)) if element.tag == SVG + "use" else None
            inner = [survey(child, depth + 1) for child in (element if target is None else [target])]
            lifted = element.tag in LIFTED or any(lifted for _, lifted in inner)
            known[element] = (1 + sum(size for size, _ in inner), lifted)
        found = known[element]
        if found is None or depth > limits.SVG_DEPTH:
            raise refusal("bad-svg", place, "a `<use>` leads back to itself", "Point it at another element.")
        return found

    try:
        size, _ = survey(root)
    except RecursionError:
        size = limits.SVG_ELEMENTS + 1
    if size > limits.SVG_ELEMENTS:
        message = f"the drawing has more than the limit of {limits.SVG_ELEMENTS:,} elements"
        raise refusal("limit", place, message, "Simplify it, or make it a PNG.")
    wanted = {link for link, element in by_id.items() if (found := known.get(element)) and found[1]}
    while uses:
        use = uses.pop()
        if svg.href(use) in wanted:
            uses += _spell_out(use, by_id[svg.href(use)]).iter(SVG + "use")


def _spell_out(use: Element, target: Element) -> Element:
    copy = deepcopy(target)
    copy.attrib.pop("id", None)
    size = {name: use.attrib.pop(name) for name in ("width", "height") if name in use.attrib}
    if copy.tag in (SVG + "symbol", SVG + "svg"):
        copy.tag = SVG + "svg"
        copy.attrib.update(size)
    shift = f"translate({use.attrib.pop('x', 0)} {use.attrib.pop('y', 0)})"
    use.set("transform", f"{use.get('transform', '')} {shift}")
    for link in ("href", XLINK_HREF):
        use.attrib.pop(link, None)
    use.tag = SVG + "g"
    use.append(copy)
    return copy
