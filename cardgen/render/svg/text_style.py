"""From an element's CSS properties to the style that its text is set in."""

from __future__ import annotations

import re

from cardgen.model.colors import BLACK, Color
from cardgen.model.drawing import Brush
from cardgen.render.svg.style import Context
from cardgen.text.measure import TextStyle

_WEIGHTS = {"normal": 400, "bold": 700, "bolder": 700, "lighter": 300}
_DECORATIONS = ("underline", "overline", "line-through")
#: The OpenType features that CSS has words for, and whether each word turns its feature on.
_FEATURES = {
    "oldstyle-nums": {"onum": 1},
    "lining-nums": {"lnum": 1},
    "tabular-nums": {"tnum": 1},
    "proportional-nums": {"pnum": 1},
    "diagonal-fractions": {"frac": 1},
    "slashed-zero": {"zero": 1},
    "ordinal": {"ordn": 1},
    "discretionary-ligatures": {"dlig": 1},
    "no-common-ligatures": {"liga": 0, "clig": 0},
    "no-contextual": {"calt": 0},
}
_VARIANTS = ("font-variant", "font-variant-caps", "font-variant-numeric", "font-variant-ligatures")
_FEATURE_SETTING = re.compile(r"""["']([!-~]{4})["']\s*(\d{1,2}|off|)""", re.ASCII)
#: For each property, the words that are drawn or that change nothing.
_UNDERSTOOD = {
    **dict.fromkeys(
        _VARIANTS, (*_FEATURES, "small-caps", "all-small-caps", "common-ligatures", "contextual")
    ),
    **dict.fromkeys(("text-decoration", "text-decoration-style"), (*_DECORATIONS, "solid")),
    **dict.fromkeys(("text-shadow", "font-stretch", "text-indent", "font-size-adjust"), ()),
    "lengthAdjust": ("spacing",),
    "unicode-bidi": ("embed", "isolate", "plaintext"),
}
_NEUTRAL = ("none", "normal", "0", "0px", "100%")


def text_style(context: Context) -> TextStyle:
    get = context.inherited.get
    variants = " ".join(get(name, "") for name in _VARIANTS).split()
    case = context.keyword("text-transform", "none", "uppercase", "lowercase", "capitalize")
    hyphens = context.keyword("hyphens", "manual", "none", "auto")
    decorations = tuple(line for line in _DECORATIONS if line in context.decorations)
    return TextStyle(
        family=get("font-family") or "text",
        size=context.size,
        weight=_WEIGHTS.get(get("font-weight") or "normal") or context.length("font-weight"),
        italic=context.keyword("font-style", "normal", "italic", "oblique") != "normal",
        spacing=context.length("letter-spacing", context.size),
        word_spacing=context.length("word-spacing", context.size),
        color=_paint(context, "fill", BLACK) or Color(0, 0, 0, 0),
        stroke=_paint(context, "stroke", None),
        stroke_width=context.length("stroke-width", context.diagonal, 1),
        stroke_first=get("paint-order", "").replace("markers", "").split()[:1] == ["stroke"],
        case="lowercase" if "all-small-caps" in variants else case.replace("none", ""),
        small_caps="small-caps" in variants or "all-small-caps" in variants,
        decorations=decorations,
        brush=Brush(_server(context, "fill"), features=_features(context, variants)),
        stroke_brush=_stroke_brush(context),
        hyphenation=context.language if hyphens == "auto" else "",
        hidden=context.invisible,
    )


def ignored_properties(context: Context) -> list[str]:
    """The text properties that are asked for here, and have no effect."""

    def is_ignored(name: str) -> bool:
        words = context.inherited.get(name, "").split()
        if name == "text-decoration":  # Its colour counts for nothing in SVG.
            return not {"wavy", "dotted", "dashed", "double"}.isdisjoint(words)
        return any(word not in (*_NEUTRAL, *_UNDERSTOOD[name]) for word in words)

    return list(filter(is_ignored, _UNDERSTOOD))


def _features(context: Context, variants: list[str]) -> tuple[tuple[str, int], ...]:
    get, features = context.inherited.get, dict[str, int]()
    for word in variants:
        features |= _FEATURES.get(word, {})
    if get("font-variant-ligatures") == "none":
        features |= {"liga": 0, "clig": 0, "calt": 0}
    if get("font-kerning") == "none":
        features["kern"] = 0
    for tag, value in _FEATURE_SETTING.findall(get("font-feature-settings", "")):
        features[tag] = 0 if value == "off" else int(value or 1)
    return tuple(features.items())


def _stroke_brush(context: Context) -> Brush:
    get, dashes = context.inherited.get, context.lengths("stroke-dasharray")
    return Brush(
        _server(context, "stroke"),
        join=join if (join := get("stroke-linejoin", "")) in ("round", "bevel") else "miter",
        miter_limit=max(1, context.length("stroke-miterlimit", default=4)),
        cap=cap if (cap := get("stroke-linecap", "")) in ("round", "square") else "butt",
        dashes=tuple(dashes) if dashes and min(dashes) >= 0 and sum(dashes) > context.size / 100 else (),
        dash_offset=context.length("stroke-dashoffset", context.diagonal),
    )


def _server(context: Context, name: str) -> str:
    """The gradient or pattern that a fill or a stroke names."""
    value = context.inherited.get(name, "")
    return value if value.startswith("url(") else ""


def _paint(context: Context, name: str, default: Color | None) -> Color | None:
    color = BLACK if _server(context, name) else context.color(name, default)
    share = min(1, max(0, context.length(f"{name}-opacity", 1, 1) * context.span_opacity))
    return color and color._replace(alpha=color.alpha * share)
