"""The net of a tuck box, seen from its printed side: side, front, side, back and a glue flap.

The top lid hangs on the front and the bottom one on the back, so that each half of a box in two parts has
one. The walls' top edge lies at y = 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.box.packing import InnerSize
from cardgen.model.geometry import INCH, KAPPA, MM, Box, Matrix, Outline, Point, polygon

BLEED = INCH / 8
GLUE_FLAP, TONGUE, DUST_FLAP, NOTCH = 9 * MM, 15 * MM, 18 * MM, 9 * MM
#: How much narrower a tongue is than its lid at each end, to slide in between the sides.
PLAY = 0.6 * MM
#: How far colour runs onto the glue flap, so that the seam shows no white. The rest is bare: ink repels glue.
SEAM = 1 * MM
WALLS = ("left", "front", "right", "back")


class BoxPanel(NamedTuple):
    """One of the six outer faces. `paint` is `box` with the bleed that it has at its cut edges."""

    name: str
    box: Box
    paint: Box


@dataclass(frozen=True, slots=True)
class BoxNet:
    """One piece. `printed` is `cut` without the notch and the glue flap, whose bare part is `glue`."""

    panels: tuple[BoxPanel, ...]
    cut: Outline
    folds: tuple[tuple[Point, Point], ...]
    printed: Outline
    glue: Outline

    @property
    def bounds(self) -> Box:
        return extent(self.cut)


def extent(outline: Outline) -> Box:
    return Box.around((xy[-2], xy[-1]) for _, xy in outline if xy)


def nets(inside: InnerSize, parts: int) -> tuple[BoxNet, ...]:
    """The box in 1 piece or in 2."""
    each = len(WALLS) // parts
    return tuple(_net(inside, WALLS[at : at + each]) for at in range(0, len(WALLS), each))


def _net(inside: InnerSize, walls: Sequence[str]) -> BoxNet:
    width, height, depth = inside
    panels: list[BoxPanel] = []
    folds: list[tuple[Point, Point]] = []
    top: Outline = (("M", (0, 0)),)
    bottom: Outline = (("Z", ()),)
    x = 0.0
    for name in walls:
        wall = Box(x, 0, width if name in ("front", "back") else depth, height)
        x = wall.right
        # Both ends are drawn as if at the top, and the lower one is then turned half round.
        up, down = Matrix.move(wall.x, 0), Matrix.move(x, height) @ Matrix.turn(180)
        folds.append(((x, 0), (x, height)))
        if name in ("front", "back"):
            hinge, lid = (up, "top") if name == "front" else (down, "bottom")
            ends = (_lid(inside), (("L", (width, 0)),)) if name == "front" else (_notch(inside), _lid(inside))
            box = hinge.box(Box(0, -depth, width, depth))
            paint = Box(wall.x, 0 if name == "front" else -BLEED, width, height + BLEED)
            panels += [BoxPanel(name, wall, paint), BoxPanel(lid, box, box)]
            folds += [(hinge.point(0, y), hinge.point(width, y)) for y in (0, -depth)]
        else:
            ends = (_dust_flap(inside), _dust_flap(inside))
            panels.append(BoxPanel(name, wall, wall))
            folds += [(end.point(0, 0), end.point(depth, 0)) for end in (up, down)]
        top, bottom = top + up.outline(ends[0]), down.outline(ends[1]) + bottom
    flap = min(GLUE_FLAP, depth - 1 * MM)
    tip = [(x + flap, flap / 2), (x + flap, height - flap / 2)]
    corner: Outline = (("L", (x, height)),)
    glue = polygon([(x + SEAM, SEAM / 2), *tip, (x + SEAM, height - SEAM / 2)])
    cut = (*top, *(("L", point) for point in tip), *corner, *bottom)
    unnotched = tuple(step for step in top if step[0] != "C" or step[1][-1] < 0)
    return BoxNet(tuple(panels), cut, tuple(folds), unnotched + corner + bottom, glue)


def _lid(inside: InnerSize) -> Outline:
    """From the left end of a wall's top edge to its right: the lid, and its tongue with round shoulders."""
    width, height, depth = inside
    length = min(TONGUE, height / 3)
    radius, tip = length * 0.6, -depth - length
    handle, left, right = radius * (1 - KAPPA), PLAY, width - PLAY
    return (
        *_lines((0, -depth), (left, -depth), (left, tip + radius)),
        ("C", (left, tip + handle, left + handle, tip, left + radius, tip)),
        *_lines((right - radius, tip)),
        ("C", (right - handle, tip, right, tip + handle, right, tip + radius)),
        *_lines((right, -depth), (width, -depth), (width, 0)),
    )


def _dust_flap(inside: InnerSize) -> Outline:
    length, taper = min(DUST_FLAP, inside.width / 3), min(3 * MM, inside.depth / 4)
    return _lines((taper, -length), (inside.depth - taper, -length), (inside.depth, 0))


def _notch(inside: InnerSize) -> Outline:
    """Where a thumb gets at the tongue. It is shallower than the tongue is long, so no card shows."""
    x, across = inside.width / 2, min(NOTCH, inside.width / 6)
    down = across * 0.75
    return (
        *_lines((x - across, 0)),
        ("C", (x - across, down * KAPPA, x - across * KAPPA, down, x, down)),
        ("C", (x + across * KAPPA, down, x + across, down * KAPPA, x + across, 0)),
        *_lines((inside.width, 0)),
    )


def _lines(*points: Point) -> Outline:
    return tuple(("L", point) for point in points)
