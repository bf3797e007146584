"""A tree of boxes, and the attributes that style them. A pair of values is for across and then for down."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

from cardgen.render import svg
from cardgen.render.svg import BadValue
from cardgen.render.svg.style import Context

ACROSS, DOWN = 0, 1
_ALIGNS = ("stretch", "start", "center", "end")
_JUSTIFIES = ("start", "center", "end", "space-between", "space-around", "space-evenly")
_WORDS = re.compile(r"\w+\([^)]*\)|[^\s,]+")
OF_CONTAINERS = ("gap", "align", "justify", "wrap")
OF_ALL = (
    *("width", "height", "min-width", "min-height", "max-width", "max-height", "grow", "align-self"),
    *("padding", "margin", "background", "border", "radius"),
)


class Percent(NamedTuple):
    """A share of the room inside the parent, from 0 to 1."""

    share: float


class Edges(NamedTuple):
    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0


Size = float | Percent | None
Sizes = tuple[Size, Size]


@dataclass(frozen=True, eq=False)
class LayoutStyle:
    """A size includes the padding, and `padding` includes the border.

    In its methods, `room` is what a percentage is taken of. Without it, a percentage counts as not given.
    """

    size: Sizes = (None, None)
    least: Sizes = (None, None)
    most: Sizes = (None, None)
    grow: float = 0.0
    padding: Edges = Edges()  # noqa: RUF009 (a tuple)
    margin: Edges = Edges()  # noqa: RUF009
    align_self: str = ""
    gap: tuple[float, float] = (0.0, 0.0)
    align: str = "stretch"
    justify: str = "start"
    wrap: bool = False

    @cached_property
    def paddings(self) -> tuple[float, float]:
        """Left and right together, and top and bottom together."""
        return self.padding.left + self.padding.right, self.padding.top + self.padding.bottom

    @cached_property
    def margins(self) -> tuple[float, float]:
        return self.margin.left + self.margin.right, self.margin.top + self.margin.bottom

    def asked(self, axis: int, room: float | None) -> float | None:
        return _resolved(self.size[axis], room)

    def fixed(self, axis: int, room: float | None = None) -> float | None:
        """The size that is asked for, within its bounds."""
        size = _resolved(self.size[axis], room)
        return None if size is None else self.bounded(size, axis, room)

    def bounded(self, size: float, axis: int, room: float | None = None) -> float:
        least, most = self.bounds(axis, room)
        return max(least, min(size, most))

    def bounds(self, axis: int, room: float | None) -> tuple[float, float]:
        if self.least[axis] is None and self.most[axis] is None:
            return self.paddings[axis], math.inf
        least, most = _resolved(self.least[axis], room), _resolved(self.most[axis], room)
        return max(least or 0, self.paddings[axis]), math.inf if most is None else most


#: Boxes that are styled alike share one style, and so what has been worked out for it.
shared_style = lru_cache(maxsize=1024)(LayoutStyle)


def _resolved(length: Size, room: float | None) -> float | None:
    if not isinstance(length, Percent):
        return length
    return None if room is None else length.share * room


class FlexibleText(Protocol):
    """`scale` is the share of its font size that it is asked to shrink to. It stops at its own floor."""

    def widths(self, scale: float) -> tuple[float, float]:
        """That of its longest word, and that of its longest line if none is wrapped."""

    def height(self, width: float, scale: float) -> float: ...


@dataclass(eq=False, slots=True)
class LayoutBox:
    """A row or a column has an `axis`. Else it holds a `text`, or a picture of this `natural` size."""

    style: LayoutStyle
    axis: int | None = None
    children: Sequence[LayoutBox] = ()
    text: FlexibleText | None = None
    natural: tuple[float, float] = (0.0, 0.0)
    #: Sizes that were worked out before, since a parent asks for each several times.
    known: dict[object, Any] = field(default_factory=dict)

    @property
    def is_picture(self) -> bool:
        return self.axis is None and self.text is None

    def other_side(self, axis: int, size: float) -> float:
        """A picture's size on the other axis, so that it keeps its proportions."""
        paddings, natural = self.style.paddings, self.natural
        inner = max(0, size - paddings[axis])
        return (inner * natural[1 - axis] / natural[axis] if natural[axis] else 0) + paddings[1 - axis]


class BoxLook(NamedTuple):
    """`radii` are those of the corners, clockwise from the top left."""

    background: str
    border_width: float
    border_color: str
    radii: tuple[float, ...]
    clips: bool

    @property
    def is_bare(self) -> bool:
        return not (self.background or self.border_width or self.clips)


def read_attributes(context: Context, is_picture: bool) -> tuple[LayoutStyle, BoxLook]:
    """Read a box's attributes, or raise BadValue. An empty one, as from a missing field, is not given."""
    own = context.own
    border_width, border_color = _border(context)
    radii = _four(context, "radius")
    clips = own.get("overflow") == "hidden" or (is_picture and any(radii))
    look = BoxLook(own.get("background", ""), border_width, border_color, radii, clips)
    down, across = _four(context, "gap", most=2)[:2]
    top, right, bottom, left = (side + border_width for side in _four(context, "padding"))
    margin = _four(context, "margin", least=-1e9)
    style = shared_style(
        size=_sizes(context, ""),
        least=_sizes(context, "min-"),
        most=_sizes(context, "max-"),
        grow=_grow(own.get("grow", "")),
        padding=Edges(left, top, right, bottom),
        margin=Edges(margin[3], *margin[:3]),
        align_self=_choice(context, "align-self", _ALIGNS) if own.get("align-self") else "",
        gap=(across, down),
        align=_choice(context, "align", _ALIGNS),
        justify=_choice(context, "justify", _JUSTIFIES),
        wrap=_choice(context, "wrap", ("false", "true", "nowrap", "wrap")) in ("true", "wrap"),
    )
    return style, look


def _sizes(context: Context, prefix: str) -> Sizes:
    def size(name: str) -> Size:
        typed = context.own.get(name, "")
        if typed in ("", "auto"):
            return None
        if (length := context.length(name, 1)) < 0:
            raise BadValue(name, typed, "A size cannot be less than 0.")
        return Percent(length) if typed.endswith("%") else length

    return size(prefix + "width"), size(prefix + "height")


def _four(context: Context, name: str, most: int = 4, least: float = 0) -> tuple[float, ...]:
    """One to four lengths, spelled out in the order of CSS: top, right, bottom and left."""
    typed = context.own.get(name, "")
    hint = f'Give one length, or up to {most} as in CSS, such as {name}="3 6".'
    try:
        values = context.lengths(name) or [0.0]
    except BadValue:
        raise BadValue(name, typed, hint) from None
    if len(values) > most or min(values) < least or "%" in typed:
        raise BadValue(name, typed, hint)
    sides = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}[len(values)]
    return tuple(values[at] for at in sides)


def _border(context: Context) -> tuple[float, str]:
    """A width and a colour, in either order. Either alone will do."""
    typed = context.own.get("border", "")
    words = [word for word in _WORDS.findall(typed) if word != "solid"]
    widths = [word for word in words if word[0] in "0123456789.-"]
    colors = [word for word in words if word not in widths]
    default = 0.0 if colors in ([], ["none"]) else 1.0
    try:
        width = svg.length(widths[0], em=context.size) if widths else default
    except ValueError:
        width = -1
    if len(widths) > 1 or len(colors) > 1 or width < 0:
        raise BadValue("border", typed, 'Give a width and a colour, such as border="1 navy".')
    return width, colors[0] if colors else "currentColor"


def _grow(typed: str) -> float:
    if not re.fullmatch(r"|\d{1,6}\.?\d{0,12}|\.\d{1,12}", typed, re.ASCII):
        raise BadValue("grow", typed, 'Give a number, such as grow="1".')
    return float(typed or 0)


def _choice(context: Context, name: str, choices: tuple[str, ...]) -> str:
    """The first choice is the default."""
    value = context.own.get(name, "").removeprefix("flex-") or choices[0]
    if value not in choices:
        raise BadValue.among(name, value, choices)
    return value
