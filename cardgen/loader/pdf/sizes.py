"""What sizes a card can have, and how much of a measured size is bleed."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from cardgen.model.geometry import CARD_SIZES, INCH, MM, Box, Point
from cardgen.storage.pdf_pages.values import SMALLEST

#: Two lengths that differ by less are the same.
SAME = 0.5 * MM
#: Cards on two pages whose sizes differ by less may be each other's fronts and backs.
SAME_CARD = 4.0
#: The bleeds of most print shops, of metric ones and of MakePlayingCards, and two smaller ones.
USUAL_BLEEDS = (INCH / 8, 3 * MM, 0.12 * INCH, 2 * MM, INCH / 16)
_LARGEST = (5.5 * INCH, 8 * INCH)
#: A page up to this size is one card.
_SMALL_PAGE = (4.6 * INCH, 6.6 * INCH)
_MOST_SLENDER = 3.6


def size_of(box: Box) -> Point:
    return box.width, box.height


def centre(box: Box) -> Point:
    return box.x + box.width / 2, box.y + box.height / 2


def centred(size: Point, on: Box) -> Box:
    x, y = centre(on)
    return Box(x - size[0] / 2, y - size[1] / 2, *size)


def block_of(boxes: Iterable[Box]) -> Box:
    """The box around all these boxes."""
    return Box.around(corner for box in boxes for corner in box.corners())


def difference(first: Point, second: Point) -> float:
    """The larger of the differences in x and in y."""
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def same_size(first: Point, second: Point, within: float = SAME) -> bool:
    """Whether two sizes agree, either way round."""
    return difference((min(first), max(first)), (min(second), max(second))) <= within


def could_be_card(size: Point) -> bool:
    short, long = sorted(size)
    return SMALLEST <= short <= _LARGEST[0] and long <= min(_LARGEST[1], short * _MOST_SLENDER)


def is_small_page(size: Point) -> bool:
    return min(size) <= _SMALL_PAGE[0] and max(size) <= _SMALL_PAGE[1]


def named(size: Point, within: float = SAME) -> Point | None:
    """The nearest named size, the same way round, if one is near enough."""
    known = [*CARD_SIZES.values(), *((height, width) for width, height in CARD_SIZES.values())]
    nearest = min(known, key=lambda other: difference(size, other))
    return nearest if difference(size, nearest) <= within else None


def named_bleed(size: Point) -> float | None:
    """The usual bleed, or 0, that leaves a named size. None if there is none."""
    if named(size):
        return 0.0
    misfits = {}
    for bleed in USUAL_BLEEDS:
        trim = (size[0] - 2 * bleed, size[1] - 2 * bleed)
        if known := named(trim, SAME / 2):
            misfits[bleed] = difference(trim, known)
    return min(misfits, key=misfits.__getitem__, default=None)


def _is_round(size: Point) -> bool:
    """Whether a person would type this size: in whole millimetres, or in eighths of an inch."""
    return any(all(abs(math.remainder(side, unit)) < 0.06 for side in size) for unit in (MM, INCH / 8))


def tidy(size: Point) -> Point:
    """The size that was meant: a named one, a round one, or the measured one to a tenth of a millimetre."""
    for unit in (INCH / 8, MM):
        rounded = (round(size[0] / unit) * unit, round(size[1] / unit) * unit)
        if difference(size, rounded) < 0.15:
            return named(rounded, 0.01) or rounded
    return named(size) or (round(size[0] / MM, 1) * MM, round(size[1] / MM, 1) * MM)


def clusters(values: Iterable[float], within: float) -> list[float]:
    """The middle of each run of nearly equal values, in order."""
    runs: list[list[float]] = []
    for value in sorted(values):
        if runs and value - runs[-1][0] <= within:
            runs[-1].append(value)
        else:
            runs.append([value])
    return [run[len(run) // 2] for run in runs]


def round_bleed(size: Point, bleeds: Sequence[float] = USUAL_BLEEDS) -> float:
    """The first of these bleeds that leaves a round size, or else the first of all."""
    fitting = (it for it in bleeds if _is_round((size[0] - 2 * it, size[1] - 2 * it)))
    return next(fitting, bleeds[0])
