"""CSS colours as numbers, and how well one reads on another."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

_LONGEST = 100
_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_COMMON = {"white": "#ffffff", "#fff": "#ffffff", "black": "#000000", "#000": "#000000"}


class Color(NamedTuple):
    """sRGB, each part from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def hex(self) -> str:
        """Without the alpha."""
        return _hex(self)

    @property
    def css(self) -> str:
        if self.alpha == 1:
            return self.hex
        return f"rgba({','.join(str(round(part * 255)) for part in self[:3])},{self.alpha:.3f})"

    def mixed(self, other: Color, share: float) -> Color:
        return Color(*(min(1, max(0, a + (b - a) * share)) for a, b in zip(self, other, strict=True)))


@lru_cache(maxsize=1024)
def _hex(color: Color) -> str:
    return "#" + "".join([f"{round(part * 255):02x}" for part in color[:3]])


BLACK = Color(0, 0, 0)
WHITE = Color(1, 1, 1)


@lru_cache(maxsize=4096)
def parse_color(text: str) -> Color | None:
    """Any CSS colour. One that lies outside sRGB is clipped to it, as browsers do."""
    text = text.strip()
    text = _COMMON.get(text, text)
    if _HEX.fullmatch(text):  # Most decks have no others, and the library is slow to import.
        return Color(*(part / 255 for part in bytes.fromhex(text[1:])))
    import coloraide

    try:
        found = coloraide.Color(text[:_LONGEST]).convert("srgb").clip()
    except (ValueError, ArithmeticError):
        return None
    red, green, blue = found.coords(nans=False)
    return Color(red, green, blue, found.alpha(nans=False))


def css_of(text: str, palette: Mapping[str, str]) -> str:
    """A deck's own name, in any case, comes before the CSS colour of that name."""
    name = text.strip()
    if name not in palette and name[:1] != "#":
        name = next((own for own in palette if own.lower() == name.lower()), name)
    return palette.get(name, name)


def named_color(text: str, palette: Mapping[str, str]) -> Color | None:
    return parse_color(css_of(text, palette))


def linear_light(part: float) -> float:
    """One part of an sRGB colour, without its gamma."""
    return part / 12.92 if part <= 0.04045 else float(((part + 0.055) / 1.055) ** 2.4)


def luminance(color: Color) -> float:
    red, green, blue = map(linear_light, color[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Color, other: Color) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    first, second = luminance(one) + 0.05, luminance(other) + 0.05
    return max(first, second) / min(first, second)
