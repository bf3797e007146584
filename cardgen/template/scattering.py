"""Places for the symbols of a spotting card: circles of different sizes inside a circle."""

from __future__ import annotations

import math
import random
from itertools import combinations
from typing import NamedTuple

_MOST, _ROUNDS = 20, 60
#: The smallest symbol as a share of the largest, how much of the card they are pushed to fill, and the
#: share of its room that each finally takes.
_SMALLEST, _CROWDING, _SPACING = 0.58, 0.74, 0.97


class Scattered(NamedTuple):
    """In a circle with the radius 1, around the origin. `angle` is in degrees."""

    x: float
    y: float
    radius: float
    angle: int


def scatter(count: int, seed: object = "") -> list[Scattered]:
    """The same seed gives the same places. No two overlap, and none leaves the circle."""
    if not 0 <= count <= _MOST:
        raise ValueError(f"`scatter` places up to {_MOST} things")
    chance = random.Random(str(seed)).random  # Of its methods, only this is the same in every Python.
    sizes = sorted(
        (1 - (1 - _SMALLEST) * at / max(1, count - 1) for at in range(count)), key=lambda _: chance()
    )
    radii = [it * math.sqrt(_CROWDING / sum(size**2 for size in sizes)) for it in sizes]
    middles = [complex(chance() - 0.5, chance() - 0.5) for _ in sizes]
    pairs = list(combinations(range(count), 2))
    for _ in range(_ROUNDS):
        for one, other in pairs:
            apart = middles[one] - middles[other] or 1e-6
            if (overlap := radii[one] + radii[other] - abs(apart)) > 0:
                push = apart / abs(apart) * overlap / 2
                middles[one] += push
                middles[other] -= push
        middles = [
            it * min(1, (1 - radius) / (abs(it) or 1)) for it, radius in zip(middles, radii, strict=True)
        ]
    for one, other in pairs:
        share = min(1, abs(middles[one] - middles[other]) / (radii[one] + radii[other]))
        radii[one], radii[other] = radii[one] * share, radii[other] * share
    return [
        Scattered(round(it.real, 3), round(it.imag, 3), round(radius * _SPACING, 3), int(360 * chance()))
        for it, radius in zip(middles, radii, strict=True)
    ]
