"""Attributes that SVG would ignore because they are a slip for a real one, such as `widht` or `fontSize`."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from cardgen.diagnostics import Diagnostic, Place, warning
from cardgen.render.svg import Element

_COMMON = (
    *("width", "height", "fill", "stroke", "opacity", "transform", "href", "points", "clip-path"),
    *("stroke-width", "fill-opacity", "stop-color", "font-size", "font-family", "font-weight", "font-style"),
    *("text-anchor", "text-align", "vertical-align", "line-height", "min-font-size", "letter-spacing"),
)


def _letters(name: str) -> str:
    return "".join(sorted(filter(str.isalpha, name.lower())))


_MEANT = {_letters(name): name for name in _COMMON} | {_letters("radius"): "r", _letters("src"): "href"}


def misspelt_attributes(element: Element, locate: Callable[[Element], Place]) -> list[Diagnostic]:
    return [
        warning(
            "unsupported-svg", locate(element), f"SVG has no attribute `{name}`", f"Did you mean `{meant}`?"
        ).or_several(f"`{name}`", "SVG has no attributes {}", "Write {}.", f"`{meant}` for `{name}`")
        for name, meant in _slips(tuple(element.keys()))
        if not (name == "radius" and element.tag.endswith("feMorphology"))
    ]


@lru_cache(maxsize=1024)
def _slips(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(name, meant) for name in names if (meant := _MEANT.get(_letters(name), name)) != name]
