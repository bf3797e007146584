"""SVG text elements, hand-written or from Inkscape, read into boxes and lines and then set."""

from __future__ import annotations

import math
from collections.abc import Callable
from weakref import WeakKeyDictionary

from cardgen import limits
from cardgen.diagnostics import Diagnostic, error, refusal, warning
from cardgen.model.drawing import Part
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.findings import quoted
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.positioned_text import positioned_parts
from cardgen.render.svg.style import Context
from cardgen.render.svg.text_spans import SpanReader, anchor, is_boxed, is_flowed, line_height
from cardgen.text.lines import TextBox, set_in_box, share_across
from cardgen.text.measure import Measurer

_FLOOR_SHARE, _FLOOR_POINTS = 0.7, 6.0

Lookup = Callable[[str], Element | None]


class TextSetter:
    def __init__(self, measurer: Measurer) -> None:
        self._measurer, self._spans = measurer, SpanReader(measurer)
        self._areas: WeakKeyDictionary[Context, TextBox] = WeakKeyDictionary()

    def set(
        self, element: Element, context: Context, find: Lookup, templated: bool, problems: list[Diagnostic]
    ) -> tuple[str, list[Part]]:
        """The text as typed, and what to paint."""
        chunks, ignored = self._spans.read(element, context, templated)
        hint = "Take it out, and use a shape or another font instead."
        problems += (_unsupported(f"`{name}`", hint) for name in ignored)
        source = "".join([span.text for chunk in chunks for span in chunk.spans])
        if len(source) > limits.TEXT_CHARACTERS:
            message = f"a text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
            problems.append(error("limit", None, message, "Shorten it."))
            return source, []
        if not source.strip():
            return source, []
        if context.inherited.get("writing-mode", "lr")[:2] in ("tb", "ve"):
            problems.append(_unsupported("vertical writing", "Turn the text with a `transform`."))
        if not is_boxed(element, context):
            return source, positioned_parts(chunks, self._measurer, find, problems)
        flowed = is_flowed(element, context)
        first = element if not flowed else next(element.iter(SVG + "flowPara"), element)
        inner = context if first is element else context.enter(first)
        if flowed:
            area = self._area(inner, _region(element, context, find))
        elif (area := self._areas.get(context)) is None:  # type: ignore[assignment]
            area = self._areas[context] = self._area(context, self._own_box(context))
        setting = set_in_box(
            self._measurer.paragraphs([span[:2] for span in chunks[0].spans], problems), area
        )
        if setting.excess:
            problems.append(_overflow(source, area.size * area.floor * context.matrix.zoom, *setting[1:]))
        return source, setting.parts

    def _own_box(self, context: Context) -> Box:
        if "width" in context.own:
            return context.box(height=math.inf)
        # With `inline-size`, x is the anchor and y the first baseline.
        (x, y, _, _), width = context.box(), context.length("inline-size")
        above = context.size * (line_height(context) + self._cap_height(context)) / 2
        return Box(x - width * share_across(anchor(context), False), y - above, width, math.inf)

    def _area(self, context: Context, box: Box) -> TextBox:
        for name, extent in (("width", box.width), ("height", box.height)):
            if extent <= 0:
                raise BadValue(name, decimal(extent))
        size = context.size
        floor = max(size * _FLOOR_SHARE, _FLOOR_POINTS / context.matrix.zoom)
        return TextBox(
            box,
            size,
            self._cap_height(context),
            min(1, max(0.02, context.length("min-font-size", size, floor) / size)),
            context.keyword(
                "text-align", anchor(context), "start", "end", "left", "center", "right", "justify"
            ),
            context.keyword("vertical-align", "top", "middle", "center", "bottom"),
            line_height(context),
            context.length("paragraph-gap", 1),
            context.inherited.get("white-space") != "nowrap",
            context.inherited.get("text-wrap") == "balance",
        )

    def _cap_height(self, context: Context) -> float:
        return self._measurer.first_font(self._spans.pen(context)).cap_height


def _region(element: Element, context: Context, find: Lookup) -> Box:
    """The rectangle that Inkscape flows a text into."""
    if element.tag == SVG + "flowRoot":
        shape = element.find(f"{SVG}flowRegion/*")
    else:
        shape = find(svg.linked_id(context.own["shape-inside"]))
    if shape is not None and shape.tag == SVG + "use":
        shape = find(svg.href(shape))
    if shape is None or shape.tag != SVG + "rect":
        message = "the text flows into something that is not a rectangle"
        raise refusal("unsupported-svg", None, message, "Flow it into a rectangle.")
    inner = context.enter(shape)
    return (
        svg.transform(inner.own.get("transform", "")).box(inner.box()).grown(-context.length("shape-padding"))
    )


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
