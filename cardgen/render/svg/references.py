"""What an SVG draws once `<use>` and `<switch>` are followed. A few lines can ask for billions of shapes."""

from __future__ import annotations

import re
from copy import deepcopy

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.css import properties

LIFTED = (SVG + "text", SVG + "flowRoot", SVG + "image", SVG + "feImage")
_LINKING = (SVG + "use", SVG + "pattern", SVG + "feImage")
#: What these hold is drawn again for each shape inside the element that names them, or at each corner.
_PER_SHAPE = (SVG + "pattern", SVG + "marker")
_REFERRED = (*_PER_SHAPE, SVG + "mask", SVG + "clipPath", SVG + "filter")
_URL = re.compile(r"url\(\s*['\"]?(#[^'\")\s]*)", re.IGNORECASE)
_MAYBE_LAYERS = etree.XPath("//*[*][@opacity or @mask or @style]")
_CONDITIONAL = etree.XPath("//*[@systemLanguage or @requiredExtensions]")
_NOT_DRAWN = (SVG + "title", SVG + "desc", SVG + "metadata")


def too_many_elements(place: Place) -> DeckError:
    message = f"the drawing has more than the limit of {limits.SVG_ELEMENTS:,} elements"
    return refusal("limit", place, message, "Simplify it, or make it a PNG.")


def by_id(root: Element) -> dict[str, Element]:
    """Each element by its `#id`. The first of two with one id wins."""
    return {"#" + element.get("id"): element for element in reversed(root.xpath("//*[@id]"))}


def check_references(root: Element, place: Place) -> None:
    """Raise DeckError if the drawing's references form a loop, or it passes a limit."""
    if (
        next(root.iter(SVG + "use", *_REFERRED), None) is not None
        or len(_MAYBE_LAYERS(root)) > limits.SVG_LAYERS
    ):
        ComplexityCheck(root, place)


def _is_layer(element: Element) -> bool:
    """Whether PDF needs a transparency group for it."""
    own = properties(element) if len(element) or element.tag == SVG + "use" else {}
    is_faded = own.get("opacity", "1").strip().rstrip("0").rstrip(".") != "1"
    return is_faded or "url" in own.get("mask", "") or own.get("mix-blend-mode", "normal") != "normal"


class ComplexityCheck:
    """Raises DeckError for a drawing that is too large, or that holds itself."""

    def __init__(self, root: Element, place: Place) -> None:
        self.by_id, self._place = by_id(root), place
        self._known: dict[Element, tuple[int, bool] | None] = {}
        self._layers: dict[Element, int] = {}
        self._naming = set(root.xpath("//*[@*[contains(., '(')][contains(., '#')]]"))
        try:
            size, _ = self._visit(root, 0)
        except RecursionError:
            raise too_many_elements(place) from None
        if size > limits.SVG_ELEMENTS:
            raise too_many_elements(place)
        if self._layers[root] > limits.SVG_LAYERS:
            message = f"more than the limit of {limits.SVG_LAYERS} see-through groups lie inside one another"
            raise refusal("limit", place, message, "Ungroup some of them, or make the drawing a PNG.")

    def holds_lifted(self, element: Element) -> bool:
        """Whether text or a picture is among what it draws."""
        found = self._known.get(element)
        return bool(found and found[1])

    def _visit(self, element: Element, depth: int) -> tuple[int, bool]:
        if element not in self._known:
            self._known[element] = None
            target = self.by_id.get(svg.href(element)) if element.tag in _LINKING else None
            children = [child for child in (*element, target) if child is not None]
            inner = [self._visit(child, depth + 1) for child in children]
            deepest = max(map(self._layers.__getitem__, children), default=0)
            self._layers[element] = deepest + 1 if _is_layer(element) else deepest
            size = 1 + sum(size for size, _ in inner)
            if element in self._naming:
                size += self._named(element, size, depth)
            self._known[element] = (size, element.tag in LIFTED or any(lifted for _, lifted in inner))
        found = self._known[element]
        if found is None or depth > limits.SVG_DEPTH:
            message = f"a `<{svg.local_name(element)}>` leads back to itself"
            raise refusal("bad-svg", self._place, message, "Check each `href` and `url()` in it.")
        return found

    def _named(self, element: Element, shapes: int, depth: int) -> int:
        total = 0
        for link in dict.fromkeys(_URL.findall(" ".join(element.values()))):
            if (target := self.by_id.get(link)) is not None and target.tag in _REFERRED:
                times = shapes if target.tag in _PER_SHAPE else 1
                if target.tag == SVG + "marker":
                    times += sum(map(len, element.xpath(".//@d | .//@points"))) // 4
                total += times * self._visit(target, depth + 1)[0]
        return total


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
    svg.remove_href(use)
    use.tag = SVG + "g"
    use.append(copy)
    return copy


def _plain(length: str, whole: float) -> str:
    """Without its unit. What is no length stays, to be told of as part of the `transform`."""
    try:
        return length if length[-1:].isdigit() else decimal(svg.length(length, whole), 6)
    except ValueError:
        return length


def choose_branches(root: Element, language: str) -> None:
    """Take out whatever a reader of this language would not be shown."""
    for element in _CONDITIONAL(root):
        wanted = element.attrib.pop("systemLanguage", language).lower().split(",")
        is_for_reader = language.lower().split("-")[0] in (tag.strip().split("-")[0] for tag in wanted)
        if element is not root and ("requiredExtensions" in element.attrib or not is_for_reader):
            svg.remove(element)
    for switch in list(root.iter(SVG + "switch")):
        # HTML cannot be printed, so the branch after it is the one for us.
        branches = [it for it in switch if it.tag not in (*_NOT_DRAWN, SVG + "foreignObject")]
        switch[:] = branches[:1]
