"""`<switch>`, and the attributes that show an element only to some readers."""

from __future__ import annotations

from lxml import etree

from cardgen.render import svg
from cardgen.render.svg import SVG, Element

_CONDITIONAL = etree.XPath("//*[@systemLanguage or @requiredExtensions]")
_NOT_DRAWN = (SVG + "title", SVG + "desc", SVG + "metadata")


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
