"""Sharing out the length of one row or column. This is section 9.7 of CSS Flexible Box Layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

SLACK = 1e-6


class FlexItem(NamedTuple):
    """Its sizes along the line, which leave out the `margins`."""

    base: float
    least: float
    most: float
    grow: float
    shrink: float
    margins: float
    padding: float

    def bounded(self, size: float) -> float:
        return max(self.least, min(size, self.most))

    @property
    def wanted(self) -> float:
        return self.bounded(self.base) + self.margins


def wrapped_lines(items: Sequence[FlexItem], room: float, gap: float) -> list[range]:
    starts, used = [0], 0.0
    for at, item in enumerate(items):
        if at > starts[-1] and used + item.wanted > room + SLACK:
            starts.append(at)
            used = 0.0
        used += item.wanted + gap
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(items)], strict=True)]


def flexed_sizes(items: Sequence[FlexItem], room: float) -> list[float]:
    """Each item's size. `room` is without the gaps."""
    sizes = [item.bounded(item.base) for item in items]
    growing = sum([item.wanted for item in items]) < room
    if growing:
        weights = {at: it.grow for at, it in enumerate(items) if it.grow and it.base <= sizes[at]}
    else:
        weights = {
            at: it.shrink * (it.base - it.padding) for at, it in enumerate(items) if it.base >= sizes[at]
        }
        weights = {at: weight for at, weight in weights.items() if weight > 0}

    def free_room() -> float:
        return room - sum(
            [(it.base if at in weights else sizes[at]) + it.margins for at, it in enumerate(items)]
        )

    at_first = free_room() if weights else 0
    while weights:
        free, total = free_room(), sum(weights.values())
        if growing and total < 1:
            free = min(free, at_first * total)
        aims = {at: items[at].base + free * weight / total for at, weight in weights.items()}
        for at, aim in aims.items():
            sizes[at] = items[at].bounded(aim)
        excess = sum([sizes[at] - aim for at, aim in aims.items()])
        if abs(excess) < SLACK:
            break
        # Those that met their bound keep it, and the rest share what is left.
        weights = {at: weight for at, weight in weights.items() if (sizes[at] - aims[at]) * excess <= 0}
    return sizes


def spacing(justify: str, free: float, count: int) -> tuple[float, float]:
    """The room before the first item, and that which is added to each gap."""
    if justify == "center":
        return free / 2, 0
    if justify == "end":
        return free, 0
    if justify == "start" or free <= 0:
        return 0, 0
    if justify == "space-between":
        return 0, free / max(1, count - 1)
    if justify == "space-around":
        return free / count / 2, free / count
    return free / (count + 1), free / (count + 1)
