"""How much an SVG draws once its references are followed. A few lines can ask for billions of shapes."""

from __future__ import annotations

import re

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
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
            self._layers[element] = _is_layer(element) + max(
                map(self._layers.__getitem__, children), default=0
            )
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
