"""Attributes that SVG would ignore because they are a typo for a real one, such as `widht` or `fontSize`."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from cardgen.diagnostics import Diagnostic, Place, warning
from cardgen.render.svg import Element
from cardgen.spelling import sorted_letters

_COMMON = (
    *("width", "height", "fill", "stroke", "opacity", "transform", "href", "points", "clip-path"),
    *("stroke-width", "fill-opacity", "stop-color", "font-size", "font-family", "font-weight", "font-style"),
    *("text-anchor", "text-align", "vertical-align", "line-height", "min-font-size", "letter-spacing"),
)


_MEANT = {sorted_letters(name): name for name in _COMMON}
_MEANT |= {sorted_letters("radius"): "r", sorted_letters("src"): "href"}


def misspelt_attributes(
    element: Element, locate: Callable[[Element], Place], has_radius: bool = False
) -> list[Diagnostic]:
    return [
        warning(
            "unsupported-svg", locate(element), f"SVG has no attribute `{name}`", f"Did you mean `{meant}`?"
        ).or_several(f"`{name}`", "SVG has no attributes {}", "Write {}.", f"`{meant}` for `{name}`")
        for name, meant in _typos(tuple(element.keys()))
        if not (name == "radius" and (has_radius or element.tag.endswith("feMorphology")))
    ]


@lru_cache(maxsize=1024)
def _typos(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name, meant) for name in names if (meant := _MEANT.get(sorted_letters(name), name)) != name]
