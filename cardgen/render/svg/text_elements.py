"""SVG text elements, hand-written or from Inkscape, read into boxes and lines and then set."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from cardgen import limits
from cardgen.diagnostics import Diagnostic, error, refusal, warning
from cardgen.model.drawing import Part
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.findings import quoted
from cardgen.render.svg import SVG, Element, text_path
from cardgen.render.svg.style import BadValue, Context
from cardgen.text.lines import TextBox, line_parts, set_in_box, share_across, unwrapped
from cardgen.text.measure import LINE_BREAK, Measurer, Span

#: A template's own line ends and indents reach us as tabs, so a newline is one that a value holds.
_SOURCE_SPACE = re.compile(r"[ \t]*\t[ \t]*")
_BREAKS = re.compile(r" *(?:\r\n|[\n\r\u2028\u2029\x85])")
_ANCHORS = {"start": "start", "middle": "center", "end": "end"}
_INLINE = {SVG + name for name in ("tspan", "a", "textPath", "flowPara", "flowSpan", "flowDiv", "flowLine")}
_FLOOR_SHARE, _FLOOR_POINTS = 0.7, 6.0
#: How far the baseline lies below `y`, in cap heights.
_BASELINES = {"middle": 0.5, "central": 0.5, "hanging": 1.0, "text-before-edge": 1.3, "text-after-edge": -0.3}

Lookup = Callable[[str], Element | None]


@dataclass
class _Chunk:
    """Text that starts at a position of its own."""

    context: Context
    element: Element
    spans: list[Span]


class TextSetter:
    def __init__(self, measurer: Measurer) -> None:
        self._measurer = measurer
        self._areas: WeakKeyDictionary[Context, TextBox] = WeakKeyDictionary()

    def set(
        self, element: Element, context: Context, find: Lookup, templated: bool, problems: list[Diagnostic]
    ) -> tuple[str, list[Part]]:
        """The text as typed, and what to paint."""
        own = context.own
        flowed = element.tag == SVG + "flowRoot" or own.get("shape-inside", "none") != "none"
        boxed = flowed or "width" in own or context.length("inline-size") > 0
        chunks = [_Chunk(context, element, [])]
        for name in dict.fromkeys(_gather(element, context, chunks, boxed, templated)):
            problems.append(
                _unsupported(f"`{name}`", "Take it out, and use a shape or another font instead.")
            )
        for chunk in chunks:
            chunk.spans = _tidy(
                chunk.spans, chunk is chunks[0] or "x" in chunk.context.own, chunk is chunks[-1]
            )
        source = "".join([text for chunk in chunks for text, _ in chunk.spans])
        if len(source) > limits.TEXT_CHARACTERS:
            message = f"a text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
            problems.append(error("limit", None, message, "Shorten it."))
            return source, []
        if not source.strip():
            return source, []
        if context.inherited.get("writing-mode", "lr")[:2] in ("tb", "ve"):
            problems.append(_unsupported("vertical writing", "Turn the text with a `transform`."))
        if not boxed:
            return source, list(self._lines(chunks, find, problems))
        first = element if not flowed else next(element.iter(SVG + "flowPara"), element)
        inner = context if first is element else context.enter(first)
        if flowed:
            area = self._area(inner, _region(element, context, find))
        elif (area := self._areas.get(context)) is None:  # type: ignore[assignment]
            area = self._areas[context] = self._area(context, self._own_box(context))
        setting = set_in_box(self._measurer.paragraphs(chunks[0].spans, problems), area)
        if setting.excess:
            problems.append(_overflow(source, area.size * area.floor * context.matrix.zoom, *setting[1:]))
        return source, setting.parts

    def _own_box(self, context: Context) -> Box:
        if "width" in context.own:
            return context.box(height=math.inf)
        # With `inline-size`, x is the anchor and y the first baseline.
        (x, y, _, _), width = context.box(), context.length("inline-size")
        above = context.size * (_line_height(context) + self._measurer.cap_height(context.pen)) / 2
        return Box(x - width * share_across(_anchor(context), False), y - above, width, math.inf)

    def _area(self, context: Context, box: Box) -> TextBox:
        for name, extent in (("width", box.width), ("height", box.height)):
            if extent <= 0:
                raise BadValue(name, decimal(extent))
        size = context.size
        floor = max(size * _FLOOR_SHARE, _FLOOR_POINTS / context.matrix.zoom)
        return TextBox(
            box,
            size,
            self._measurer.cap_height(context.pen),
            min(1, max(0.02, context.length("min-font-size", size, floor) / size)),
            context.keyword(
                "text-align", _anchor(context), "start", "end", "left", "center", "right", "justify"
            ),
            context.keyword("vertical-align", "top", "middle", "center", "bottom"),
            _line_height(context),
            context.length("paragraph-gap", 1),
            context.inherited.get("white-space") != "nowrap",
            context.inherited.get("text-wrap") == "balance",
        )

    def _lines(self, chunks: list[_Chunk], find: Lookup, problems: list[Diagnostic]) -> Iterator[Part]:
        x = y = 0.0
        for chunk in chunks:
            context = chunk.context
            x = _position(context, "x", x, problems) + _position(context, "dx", 0, problems)
            y = _position(context, "y", y, problems) + _position(context, "dy", 0, problems)
            if not chunk.spans:
                continue
            if "rotate" in context.own:
                problems.append(_unsupported("`rotate` on single letters", "Use a `transform`."))
            lines = unwrapped(self._measurer.paragraphs(chunk.spans, problems), context.size)
            across = share_across(_anchor(context), False)
            if chunk.element.tag == SVG + "textPath":
                yield from text_path.along(find(svg.href(chunk.element)), lines, context, across, y, problems)
                continue
            drop = _BASELINES.get(context.inherited.get("dominant-baseline", ""), 0)
            drop *= self._measurer.cap_height(context.pen) * context.size if drop else 0
            for at, line in enumerate(lines):
                y += line.size * _line_height(context) if at else 0
                yield from line_parts(line, x - line.width * across, y + drop)
            x += sum(unit.advance for unit in lines[-1].units) * (1 - across)


def _gather(
    element: Element, context: Context, chunks: list[_Chunk], boxed: bool, templated: bool
) -> list[str]:
    """Adds the element's text to `chunks`, and returns the properties that it cannot be given."""
    ignored_properties = list(context.ignored_properties)

    def add(text: str | None) -> None:
        # Inkscape hides the part of a flowed text that overflows, and it is ours to fit.
        if text and not (context.hidden or context.size <= 0 if boxed else context.invisible):
            chunks[-1].spans.append((text if templated else text.replace("\n", "\t"), context.pen))

    add(element.text)
    for child in element:
        if child.tag in _INLINE:
            inner = context.enter(child)
            if not boxed and (child.tag == SVG + "textPath" or inner.own.keys() & {"x", "y", "dx", "dy"}):
                chunks.append(_Chunk(inner, child, []))
            ignored_properties += _gather(child, inner, chunks, boxed, templated)
            if child.tag in (SVG + "flowPara", SVG + "flowLine"):
                chunks[-1].spans.append((LINE_BREAK, context.pen))
        add(child.tail)
    return ignored_properties


def _tidy(spans: list[Span], starts: bool, ends: bool) -> list[Span]:
    """Source spacing becomes one space, and none at the start of a line."""
    tidied: list[Span] = []
    last = LINE_BREAK if starts else ""
    for text, pen in spans:
        if last in (LINE_BREAK, " ") and _SOURCE_SPACE.match(text):
            text = text.lstrip(" \t")
        if not text.isprintable():
            text = _BREAKS.sub(LINE_BREAK, _SOURCE_SPACE.sub("\t", text).replace("\t\u2028", "\u2028"))
            text = text.replace("\n\t", "\n").replace("\t\n", "\n").replace("\t", " ")
        if text:
            tidied.append((text, pen))
            last = text[-1]
    while ends and tidied and tidied[-1][0][-1] in " \n":
        text, pen = tidied.pop()
        if text := text.rstrip(" \n"):
            tidied.append((text, pen))
    return tidied


def _region(element: Element, context: Context, find: Lookup) -> Box:
    """The rectangle that Inkscape flows a text into."""
    if element.tag == SVG + "flowRoot":
        shape = element.find(f"{SVG}flowRegion/*")
    else:
        shape = find(context.own["shape-inside"].removeprefix("url").strip("()'\" "))
    if shape is not None and shape.tag == SVG + "use":
        shape = find(svg.href(shape))
    if shape is None or shape.tag != SVG + "rect":
        message = "the text flows into something that is not a rectangle"
        raise refusal("unsupported-svg", None, message, "Flow it into a rectangle.")
    inner = context.enter(shape)
    return (
        svg.transform(inner.own.get("transform", "")).box(inner.box()).grown(-context.length("shape-padding"))
    )


def _anchor(context: Context) -> str:
    return _ANCHORS[context.keyword("text-anchor", *_ANCHORS)]


def _line_height(context: Context) -> float:
    value = context.inherited.get("line-height", "")
    if value[-1:].isalpha() and value != "normal":
        return context.length("line-height") / context.size or 1.2
    return context.length("line-height", 1) or 1.2


def _position(context: Context, name: str, default: float, problems: list[Diagnostic]) -> float:
    values = context.own.get(name, "").replace(",", " ").split()
    if len(values) > 1:
        problems.append(_unsupported("moving single letters", "In Inkscape, use Text > Remove Manual Kerns."))
    try:
        whole = context.viewport.width if name[-1] == "x" else context.viewport.height
        return svg.length(values[0], whole, context.size) if values else default
    except ValueError as cause:
        raise BadValue(name, values[0]) from cause


def _unsupported(what: str, hint: str) -> Diagnostic:
    message = f"{what} is not supported, so the text is set without it"
    return warning("unsupported-svg", None, message, hint).or_several(
        what,
        "{} are not supported, so texts are set without them",
        "Remove them, or convert those texts to paths.",
    )


def _overflow(text: str, points: float, excess: float, wide: bool) -> Diagnostic:
    what = "a word or line is too wide for" if wide else "the text does not fit"
    share = f"{math.ceil(100 - 100 / excess)}%"
    message = f"{what} its box, even at {decimal(points, 1)} pt"
    return error("text-overflow", None, message, f"Shorten it by about {share}.").or_several(
        f"{quoted(text)} (by {share})",
        "these texts overflow their boxes, even when shrunk: {}",
        "Shorten them.",
    )
