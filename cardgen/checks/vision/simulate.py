"""How colours look to colour-blind eyes. The matrices serve both the check and the preview's filters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardgen.model.colors import linear_light

if TYPE_CHECKING:
    from coloraide import Color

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


def lab(color: str, vision: Vision = TYPICAL) -> Color:
    """CIELAB (D65) of `#rrggbb`, as these eyes see it."""
    from coloraide import Color

    red, green, blue = (linear_light(channel / 255) for channel in bytes.fromhex(color[1:]))
    return Color("srgb-linear", vision.sees((red, green, blue))).convert("lab-d65")
