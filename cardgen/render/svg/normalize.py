"""Taking out of a frame what does not show, so that an edit that cannot be seen reprints no card."""

from __future__ import annotations

import re

from cardgen.render.svg import SVG, Element
from cardgen.render.svg.css import declarations

_LINK = re.compile(r"#([^\s'\")]+)")
_TRAILING_ZEROS = re.compile(r"(-?\d+)(?:\.0*|(\.\d*?[1-9])0+)")
_IDLE = ("version", "enable-background")


def drop_hidden(root: Element) -> None:
    """A hidden element stays if another refers to something in it."""
    candidates = root.xpath(".//*[@display or contains(@style, 'display')]")
    linked = _linked(root) if candidates else set()
    for element in candidates:
        shown = declarations(element.get("style", "")).get("display", element.get("display"))
        if shown == "none" and linked.isdisjoint(element.xpath("descendant-or-self::*/@id")):
            element.getparent().remove(element)


def normalize(root: Element) -> None:
    linked = _linked(root)
    for element in reversed(list(root.iter())):
        attributes = dict(element.attrib)
        if attributes.get("id") not in linked:
            attributes.pop("id", None)
        empty = element.tag in (SVG + "g", SVG + "defs") and not len(element) and element is not root
        if empty and "id" not in attributes and "filter" not in " ".join([*attributes, *attributes.values()]):
            element.getparent().remove(element)
            continue
        element.attrib.clear()
        for name, value in sorted(attributes.items()):
            if name not in _IDLE:
                number = name != "id" and _TRAILING_ZEROS.fullmatch(value)
                element.set(name, number[1] + (number[2] or "") if number else value)


def _linked(root: Element) -> set[str]:
    values = root.xpath("//@*[contains(., '#')]", smart_strings=False)
    return {*_LINK.findall(" ".join(values)), *(value.strip()[1:] for value in values)}
