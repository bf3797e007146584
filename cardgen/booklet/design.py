"""The booklet's page and colours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from cardgen.booklet.typesetter import Style
from cardgen.model.colors import WHITE, Color, contrast
from cardgen.model.geometry import INCH, Box, Point

INK = Color(0.13, 0.11, 0.1)
GRAY = Color(0.36, 0.34, 0.33)
#: For a deck that shows no colour of its own.
SLATE = Color(0.2, 0.3, 0.42)
#: In ems. A column is at least this wide, which holds about 50 letters.
_COLUMN = 22
#: No text is smaller, in points.
_SMALLEST = 6.0
#: In points, on paper that is narrower than so many inches.
_TEXT_SIZES = {3.5: 8.0, 5.5: 9.0, 10: 10.5, float("inf"): 12}


@dataclass(frozen=True)
class Design:
    """All colours are made from the deck's `own_color`. Nothing prints within `margin` of the edge."""

    paper: Point
    margin: float
    own_color: Color | None = None
    low_ink: bool = False
    right_to_left: bool = False

    @cached_property
    def em(self) -> float:
        """The size of the text: 10.5 pt on Letter and A4."""
        return next(size for inches, size in _TEXT_SIZES.items() if self.paper[0] < inches * INCH)

    @cached_property
    def area(self) -> Box:
        """Where the text goes. The page number stands under it."""
        width, height = self.paper
        edge = max(self.margin, width * 0.066)
        foot = max(self.margin, edge * 0.75) + 2.2 * self.em
        return Box(edge, edge, width - 2 * edge, height - edge - foot)

    @property
    def gutter(self) -> float:
        return 1.9 * self.em

    @property
    def columns(self) -> int:
        return max(1, min(4, int((self.area.width + self.gutter) / (_COLUMN * self.em + self.gutter))))

    def column_width(self, columns: int) -> float:
        return (self.area.width + self.gutter) / columns - self.gutter

    @cached_property
    def color(self) -> Color:
        """For fills. A middle tone is deepened until small white text reads on it."""
        color = self.own_color or SLATE
        return _darkened(color, 4.5) if contrast(color, WHITE) >= 3 else color

    @cached_property
    def strong(self) -> Color:
        """Dark enough for text, on paper and on the tint."""
        return _darkened(self.color, 5.5)

    @cached_property
    def on_color(self) -> Color:
        """For text on the colour itself."""
        return WHITE if contrast(self.color, WHITE) >= 3 else INK

    @cached_property
    def tint(self) -> Color:
        return self.color.mixed(WHITE, 0.88)

    @cached_property
    def rule(self) -> Color:
        return self.color.mixed(WHITE, 0.55)

    def text(self, scale: float = 1.0, color: Color = INK) -> Style:
        return Style(max(_SMALLEST, self.em * scale), color, self.strong)

    def title(self, scale: float = 1.0, color: Color | None = None) -> Style:
        return Style(max(_SMALLEST, self.em * scale), color or self.strong, color or self.strong, True)


def _darkened(color: Color, least: float) -> Color:
    """To this contrast with white. Yellows turn brown, and not olive."""
    dark = Color(0.16, 0.03, 0) if color.red > color.green > color.blue else Color(0, 0.03, 0.05)
    shades = (color.mixed(dark, step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, WHITE) >= least)


def main_color(pixels: bytes) -> Color | None:
    """The mean of the largest group of like colours, but for those that are too pale to print a rule in."""
    groups: dict[tuple[int, ...], list[Color]] = {}
    for at in range(0, len(pixels), 3):
        color = Color(*(part / 255 for part in pixels[at : at + 3]))
        if contrast(color, WHITE) > 1.4:
            groups.setdefault(tuple(part // 48 for part in pixels[at : at + 3]), []).append(color)
    largest = max(groups.values(), key=len, default=[])
    if len(largest) < 8:
        return None
    return Color(*(round(sum(parts) / len(largest), 2) for parts in zip(*largest, strict=True)))
