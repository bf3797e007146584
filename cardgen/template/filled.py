"""A filled template in two parts: a skeleton that many cards share, and each card's words and pictures.

Only the skeleton is parsed, so a deck is parsed once for each of its looks, however many cards it has.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from lxml import etree

#: No value holds this, since a template may print no control character.
_GAP = "\0"
#: A numbered gap, in a form that XML allows. Unicode keeps U+FDD0 for such uses.
HOLE = re.compile("\ufdd0(\\d+)")

_TAG = re.compile(r"<(/?)(?:svg:)?(\w*)[^<>]*?(/?)>")
_ATTRIBUTES = r"""(?:\s(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)?"""
_BEFORE_WORDS = rf"(?:svg:)?(?:text|tspan|textPath|flowPara|flowSpan){_ATTRIBUTES}(?<!/)>|/tspan>"
_BEFORE_PICTURE = r'image\s[^<>]*?(?<=[\s:])href="'
_VALUE = re.compile(
    rf'(<(?:(?:{_BEFORE_WORDS})(?=[^<]*+<[^!?])|{_BEFORE_PICTURE}(?=[^"<\t\n\r]*+")))((?<=")[^"]*+|[^<]*+)'
)


class Filled(NamedTuple):
    """`values` fill the gaps of the `skeleton`, in order."""

    skeleton: str
    values: tuple[str, ...] = ()

    def words(self) -> str:
        """All that stands inside its texts."""
        spans, links = _inside_texts(self.skeleton)
        return spans + "".join([it for it, is_link in zip(self.values, links, strict=True) if not is_link])


def split(svg: str) -> Filled:
    """The SVG stays whole if its shapes may depend on its values, or if one of those is no sound XML."""
    if "transform-box" in svg or "[href" in svg:
        return Filled(svg)
    pieces = _VALUE.split(svg)
    try:
        values = tuple([_unescaped(it) if "&" in it else it for it in pieces[2::3]])
    except etree.XMLSyntaxError:
        return Filled(svg)
    pieces[2::3] = _GAP * len(values)
    return Filled("".join(pieces), values)


@lru_cache(maxsize=64)
def _inside_texts(skeleton: str) -> tuple[str, list[bool]]:
    """The words that stayed in it, and whether each gap is for a picture's name."""
    depth, at, inside = 0, 0, []
    for tag in _TAG.finditer(skeleton):
        inside.append(skeleton[at : tag.start()] if depth else "")
        at = tag.end()
        if tag[2] in ("text", "flowRoot") and not tag[3]:
            depth += -1 if tag[1] else 1
    return "".join(inside), [before.endswith('"') for before in skeleton.split(_GAP)[:-1]]


def _unescaped(value: str) -> str:
    return str(etree.fromstring(f"<a>{value}</a>").text or "")


def with_holes(skeleton: str) -> str:
    """As XML, in which each `HOLE` has the number of its value."""
    numbers = count()
    return re.sub(_GAP, lambda _: f"\ufdd0{next(numbers)}", skeleton)


def hole_in(text: str | None) -> int | None:
    """The number of the value that a text or an attribute stands for."""
    return int(found[1]) if (found := HOLE.fullmatch(text or "")) else None
