"""How colours look to colour-blind eyes, and how far apart two colours are.

coloraide has all of this, but importing it adds over a tenth of a second to every build of a deck with
`tell_apart`, and it is slow to search with. The tests hold these sums against it.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import atan2, cos, degrees, exp, hypot, radians, sin, sqrt

from cardgen.model.colors import linear_light

Triple = tuple[float, float, float]
Matrix3 = tuple[Triple, Triple, Triple]


@dataclass(frozen=True, slots=True)
class Vision:
    """`matrix` takes linear RGB to what is seen.

    Tritan sight has no single matrix: `beyond` is for the colours on the positive side of `plane`.
    """

    label: str
    matrix: Matrix3
    plane: Triple | None = None
    beyond: Matrix3 | None = None

    def sees(self, linear: Triple) -> Triple:
        across = self.plane is not None and _dot(self.plane, linear) > 0
        red, green, blue = _times(self.beyond if across and self.beyond else self.matrix, linear)
        return min(max(red, 0), 1), min(max(green, 0), 1), min(max(blue, 0), 1)

    def svg_filter(self) -> str:
        """What goes inside a `<filter>` to show a picture this way. Filters work in linear RGB by default."""
        if not (self.plane and self.beyond):
            return _color_matrix(self.matrix, "seen")
        # A steep alpha ramp across the plane picks one matrix or the other.
        ramp = " ".join(f"{weight * 100_000:g}" for weight in self.plane)
        return (
            f'<feColorMatrix in="SourceGraphic" values="{"0 " * 15}{ramp} 0 0" result="across"/>'
            f"{_color_matrix(self.matrix, 'near')}{_color_matrix(self.beyond, 'far')}"
            '<feComposite in="far" in2="across" operator="in"/>'
            '<feComposite in2="near" operator="atop"/>'
        )


def _color_matrix(matrix: Matrix3, result: str) -> str:
    rows = " ".join(f"{red:g} {green:g} {blue:g} 0 0" for red, green, blue in matrix)
    return f'<feColorMatrix in="SourceGraphic" values="{rows} 0 0 0 1 0" result="{result}"/>'


_LUMINANCE = (0.212639, 0.715169, 0.072192)
_TO_XYZ: Matrix3 = ((0.412391, 0.357584, 0.180481), _LUMINANCE, (0.019331, 0.119195, 0.950532))

TYPICAL = Vision("Typical", ((1, 0, 0), (0, 1, 0), (0, 0, 1)))

# Protan and deutan: Viénot, Brettel and Mollon (1999). Tritan: Brettel, Viénot and Mollon (1997).
VISIONS = {
    "protan": Vision(
        "Protan (red-blind)", ((0.112383, 0.887617, 0), (0.112383, 0.887617, 0), (0.004006, -0.004006, 1))
    ),
    "deutan": Vision(
        "Deutan (green-blind)", ((0.29275, 0.70725, 0), (0.29275, 0.70725, 0), (-0.022337, 0.022337, 1))
    ),
    "tritan": Vision(
        "Tritan (blue-blind)",
        ((0.936784, 0.189788, -0.126572), (0.061534, 0.815262, 0.123204), (-0.375608, 1.127654, 0.247954)),
        (0.039015, -0.027881, -0.011134),
        ((1.012773, 0.135484, -0.148257), (-0.012433, 0.868121, 0.144312), (0.075895, 0.805, 0.119106)),
    ),
    "grey": Vision("Grey print", (_LUMINANCE, _LUMINANCE, _LUMINANCE)),
}


def _dot(one: Triple, other: Triple) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


def _times(matrix: Matrix3, color: Triple) -> Triple:
    return _dot(matrix[0], color), _dot(matrix[1], color), _dot(matrix[2], color)


def lab(color: str, vision: Vision = TYPICAL) -> Triple:
    """CIELAB (D65) of `#rrggbb`, as these eyes see it."""
    red, green, blue = (linear_light(channel / 255) for channel in bytes.fromhex(color[1:]))
    x, y, z = _times(_TO_XYZ, vision.sees((red, green, blue)))
    x, y, z = (
        t ** (1 / 3) if t > 216 / 24389 else (24389 / 27 * t + 16) / 116
        for t in (x / 0.950456, y, z / 1.089058)
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def distance(one: Triple, other: Triple) -> float:
    """CIEDE2000, between two CIELAB colours."""
    (l1, a1, b1), (l2, a2, b2) = one, other
    stretch = 1.5 - _vivid((hypot(a1, b1) + hypot(a2, b2)) / 2) / 2
    c1, c2 = hypot(a1 * stretch, b1), hypot(a2 * stretch, b2)
    h1, h2 = degrees(atan2(b1, a1 * stretch)), degrees(atan2(b2, a2 * stretch))
    turn = (h2 - h1 + 180) % 360 - 180
    hue, chroma, off_middle = (h1 + turn / 2) % 360, (c1 + c2) / 2, ((l1 + l2) / 2 - 50) ** 2
    weight = (
        1
        - 0.17 * cos(radians(hue - 30))
        + 0.24 * cos(radians(2 * hue))
        + 0.32 * cos(radians(3 * hue + 6))
        - 0.20 * cos(radians(4 * hue - 63))
    )
    d_light = (l2 - l1) / (1 + 0.015 * off_middle / sqrt(20 + off_middle))
    d_chroma = (c2 - c1) / (1 + 0.045 * chroma)
    d_hue = 2 * sqrt(c1 * c2) * sin(radians(turn / 2)) / (1 + 0.015 * chroma * weight)
    rotation = -2 * _vivid(chroma) * sin(radians(60 * exp(-(((hue - 275) / 25) ** 2))))
    return sqrt(d_light**2 + d_chroma**2 + d_hue**2 + rotation * d_chroma * d_hue)


def _vivid(chroma: float) -> float:
    return sqrt(chroma**7 / (chroma**7 + 25**7))
