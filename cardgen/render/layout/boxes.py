"""What is laid out: a tree of boxes. A pair of values is always for across and then for down."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

ACROSS, DOWN = 0, 1


class Percent(float):
    """A share of the room inside the parent, from 0 to 1."""


class Edges(NamedTuple):
    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0


Sizes = tuple[float | None, float | None]


@dataclass(frozen=True)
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
        least, most = self.least[axis], self.most[axis]
        if least is None and most is None:
            return self.paddings[axis], math.inf
        least, most = _resolved(least, room), _resolved(most, room)
        return max(least or 0, self.paddings[axis]), math.inf if most is None else most


def _resolved(length: float | None, room: float | None) -> float | None:
    if not isinstance(length, Percent):
        return length
    return None if room is None else length * room


class FlexibleText(Protocol):
    """`scale` is the share of its font size that it is asked to shrink to. It stops at its own floor."""

    def widths(self, scale: float) -> tuple[float, float]:
        """That of its longest word, and that of its longest line if none is wrapped."""

    def height(self, width: float, scale: float) -> float: ...


@dataclass(eq=False)
class LayoutBox:
    """A row or a column has an `axis`. Else it holds a `text`, or a picture of this `natural` size."""

    style: LayoutStyle
    axis: int | None = None
    children: list[LayoutBox] = field(default_factory=list)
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
