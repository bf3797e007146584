"""The words of a `<text>` and of its `<tspan>`s, each with its style."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.model.colors import BLACK, Color
from cardgen.model.drawing import Brush
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.style import Context
from cardgen.template.filled import hole_in
from cardgen.text.measure import LINE_BREAK, Measurer, TextStyle

#: A template's own line ends and indents reach us as tabs, so a newline is one that a value holds.
_SOURCE_SPACE = re.compile(r"[ \t]*\t[ \t]*")
_BREAKS = re.compile(r" *(?:\r\n|[\n\r\u2028\u2029\x85])")
_ANCHORS = {"start": "start", "middle": "center", "end": "end"}
_INLINE = {SVG + name for name in ("tspan", "a", "textPath", "flowPara", "flowSpan", "flowDiv", "flowLine")}
_POSITIONS = {"x", "y", "dx", "dy"}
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


Owners = tuple[tuple[Element, Context], ...]


class StyledText(NamedTuple):
    """`owners` are the elements around it, from the `<text>` inwards.

    `hole` says which of the text's words will take its place.
    """

    text: str
    pen: TextStyle
    owners: Owners
    hole: int | None = None


@dataclass
class Chunk:
    """Text that starts at a position of its own."""

    context: Context
    element: Element
    spans: list[StyledText] = field(default_factory=list)


class SpanReader:
    """Reads a text's elements once. Raises BadValue.

    `ignored` has the properties that the text cannot be given.
    """

    def __init__(
        self, measurer: Measurer, element: Element, context: Context, templated: bool, boxed: bool
    ) -> None:
        self._measurer, self._templated, self._boxed = measurer, templated, boxed
        self._flowed, self._holes = is_flowed(element, context), holes_of(element)
        self._chunks = [Chunk(context, element)]
        self.ignored: dict[str, None] = {}
        self._gather(((element, context),), 0)

    def chunks(self, words: Sequence[str]) -> list[Chunk]:
        """With one of the `words` in each hole. A box has one chunk."""
        filled = []
        for chunk in self._chunks:
            spans = [
                span if span.hole is None else StyledText(words[span.hole], span.pen, span.owners)
                for span in chunk.spans
            ]
            starts = chunk is self._chunks[0] or "x" in chunk.context.own
            tidy = _tidy(spans, starts, chunk is self._chunks[-1], self._boxed)
            filled.append(Chunk(chunk.context, chunk.element, tidy))
        return filled

    def _gather(self, owners: Owners, outer_shift: float) -> None:
        (element, context), boxed, chunks = owners[-1], self._boxed, self._chunks
        pen, unknown = style_of(context)
        self.ignored |= dict.fromkeys(unknown)
        if "textLength" in context.own and (boxed or owners[1:]):
            self.ignored["textLength"] = None
        shift = outer_shift + self._shift(context, pen, boxed)
        if rise := shift - (0 if boxed else self._baseline(context, pen)):
            pen = pen._replace(rise=rise)
        if self._flowed and pen.hidden:  # Inkscape hides the part that overflows, and it is ours to fit.
            pen = pen._replace(hidden=False)

        def add(text: str | None) -> None:
            if text and not context.hidden and context.size > 0:
                hole = None if (number := hole_in(text)) is None else self._holes.index(number)
                text = text if self._templated else text.replace("\n", "\t")
                chunks[-1].spans.append(StyledText(text, pen, owners, hole))

        add(element.text)
        for child in element:
            if child.tag in _INLINE and not (inner := context.enter(child)).hidden:
                if not boxed and (child.tag == SVG + "textPath" or inner.own.keys() & _POSITIONS):
                    chunks.append(Chunk(inner, child))
                self._gather((*owners, (child, inner)), shift)
                if child.tag in (SVG + "flowPara", SVG + "flowLine"):
                    chunks[-1].spans.append(StyledText(LINE_BREAK, pen, owners))
            add(child.tail)

    def _shift(self, context: Context, pen: TextStyle, boxed: bool) -> float:
        """How far `baseline-shift` raises the text."""
        shift = context.own.get("baseline-shift", "baseline")
        if shift not in ("super", "sub"):
            return 0 if shift == "baseline" else context.length("baseline-shift", context.size)
        if boxed:  # Less than on a single line, so that it stays clear of the lines around it.
            return context.size * (0.6 if shift == "super" else -0.3)
        font = self._measurer.first_font(pen)
        return context.size * (font.ascent + font.descent) / (2 if shift == "super" else -2)

    def _baseline(self, context: Context, pen: TextStyle) -> float:
        """How far the letters' own baseline lies below `y`."""
        name = context.own.get("alignment-baseline", "auto")
        if name in ("auto", "baseline"):
            name = context.inherited.get("dominant-baseline", "")
        if not name:
            return 0
        font = self._measurer.first_font(pen)
        drops = {
            "middle": font.x_height / 2,
            "central": (font.ascent - font.descent) / 2,
            "hanging": 0.8 * font.ascent,
            "mathematical": font.ascent / 2,
            "before-edge": font.ascent,
            "after-edge": -font.descent,
            "ideographic": -font.descent,
        }
        return context.size * drops.get(name.removeprefix("text-"), 0)


def style_of(context: Context) -> tuple[TextStyle, list[str]]:
    """The pen at an element, and the properties that no pen has."""
    if "text" not in context.known:
        context.known["text"] = (text_style(context), ignored_properties(context))
    return context.known["text"]  # type: ignore[no-any-return]


def holes_of(text: Element) -> tuple[int, ...]:
    """The numbers of the card's values that stand in it."""
    return tuple(number for words in text.itertext() if (number := hole_in(words)) is not None)


def is_flowed(element: Element, context: Context) -> bool:
    """Whether Inkscape has flowed it into a shape."""
    return bool(element.tag == SVG + "flowRoot" or context.own.get("shape-inside", "none") != "none")


def is_boxed(element: Element, context: Context) -> bool:
    return "width" in context.own or is_flowed(element, context) or context.length("inline-size") > 0


def anchor(context: Context) -> str:
    return _ANCHORS[context.keyword("text-anchor", *_ANCHORS)]


def line_height(context: Context) -> float:
    value = context.inherited.get("line-height", "")
    if value[-1:].isalpha() and value != "normal":
        return context.length("line-height") / context.size or 1.2
    return context.length("line-height", 1) or 1.2


def _tidy(spans: list[StyledText], starts: bool, ends: bool, boxed: bool) -> list[StyledText]:
    """Source spacing becomes one space, and none at the start of a line."""
    tidied: list[StyledText] = []
    last = LINE_BREAK if starts else ""
    for text, pen, owners, _ in spans:
        if not boxed and owners[-1][1].collapses_spaces:
            text = text.replace(" ", "\t")
        if last in (LINE_BREAK, " ") and _SOURCE_SPACE.match(text):
            text = text.lstrip(" \t")
        if not text.isprintable():
            text = _BREAKS.sub(LINE_BREAK, _SOURCE_SPACE.sub("\t", text).replace("\t\u2028", "\u2028"))
            text = text.replace("\n\t", "\n").replace("\t\n", "\n").replace("\t", " ")
        if text:
            tidied.append(StyledText(text, pen, owners))
            last = text[-1]
    while ends and tidied and tidied[-1].text[-1] in " \n":
        span = tidied.pop()
        if text := span.text.rstrip(" \n"):
            tidied.append(span._replace(text=text))
    return tidied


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
