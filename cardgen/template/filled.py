"""A filled template in two parts: a skeleton that many cards share, and each card's words and pictures.

Only the skeleton is parsed, so a deck is parsed once for each of its looks, however many cards it has.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from lxml import etree

#: No value holds this, since a template may print no control character.
_GAP = "\0"
#: A numbered gap, in a form that XML allows. Unicode keeps U+FDD0 for such uses.
HOLE = re.compile("\ufdd0(\\d{1,9})")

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
        pairs = zip(self.values, _are_links(self.skeleton), strict=True)
        return _inside_texts(self.skeleton) + "".join([value for value, is_link in pairs if not is_link])

    def links(self) -> Iterator[str]:
        """The names of its pictures."""
        return compress(self.values, _are_links(self.skeleton))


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
def _are_links(skeleton: str) -> list[bool]:
    """Whether each gap is for a picture's name."""
    return [before.endswith('"') for before in skeleton.split(_GAP)[:-1]]


@lru_cache(maxsize=64)
def _inside_texts(skeleton: str) -> str:
    """The words that stayed in it."""
    depth, at, inside = 0, 0, []
    for tag in _TAG.finditer(skeleton):
        inside.append(skeleton[at : tag.start()] if depth else "")
        at = tag.end()
        if tag[2] in ("text", "flowRoot") and not tag[3]:
            depth += -1 if tag[1] else 1
    return "".join(inside)


def _unescaped(value: str) -> str:
    return str(etree.fromstring(f"<a>{value}</a>").text or "")


def with_holes(skeleton: str) -> str:
    """As XML, in which each `HOLE` has the number of its value."""
    numbers = count()
    return re.sub(_GAP, lambda _: hole(next(numbers)), skeleton)


def hole(number: int) -> str:
    return f"\ufdd0{number}"


def hole_in(text: str | None) -> int | None:
    """The number of the value that a text or an attribute stands for."""
    return int(found[1]) if (found := HOLE.fullmatch(text or "")) else None
