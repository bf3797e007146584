"""SVG text elements, hand-written or from Inkscape, read into boxes and lines and then set."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import Diagnostic, error, refusal, warning
from cardgen.model.drawing import Part
from cardgen.model.findings import quoted
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.lettering.keywords import CardKeywords, with_keywords
from cardgen.render.lettering.positioned import positioned_parts
from cardgen.render.lettering.spans import (
    Chunk,
    SpanReader,
    anchor,
    is_boxed,
    is_flowed,
    line_height,
    style_of,
)
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.style import Context
from cardgen.text.lines import set_in_box, share_across
from cardgen.text.measure import Measurer, Paragraph, Span
from cardgen.text.wrapping import Obstacle, TextBox

_FLOOR_SHARE, _FLOOR_POINTS = 0.7, 6.0

Lookup = Callable[[str], Element | None]
_NO_BOX = Box(0, 0, 1, 1)


class BoxedText(NamedTuple):
    """A text that is measured, and waits for its box. `source` is the text as typed."""

    source: str
    paragraphs: list[Paragraph]
    area: TextBox
    zoom: float

    def set(self, box: Box, scale: float, problems: list[Diagnostic]) -> list[Part]:
        setting = set_in_box(self.paragraphs, self.area._replace(box=box), scale)
        if setting.excess:
            problems.append(overflow(self, setting.excess, setting.wide))
        return setting.parts


class Lettering:
    """One text element, read once. Each card gives it the `words` for its holes. Raises BadValue."""

    def __init__(
        self,
        measurer: Measurer,
        element: Element,
        context: Context,
        find: Lookup,
        templated: bool,
        in_layout: bool,
    ) -> None:
        self._measurer, self._element, self._context, self._find = measurer, element, context, find
        self._boxed = in_layout or is_boxed(element, context)
        self._spans = SpanReader(measurer, element, context, templated, self._boxed)
        hint = "Take it out, and use a shape or another font instead."
        self._ignored = [_unsupported(f"`{name}`", hint) for name in self._spans.ignored]
        #: These matter only where there is something to set.
        self._unheeded: list[Diagnostic] = []
        if context.inherited.get("writing-mode", "lr")[:2] in ("tb", "ve"):
            self._unheeded.append(_unsupported("vertical writing", "Turn the text with a `transform`."))
        if not self._boxed and context.own.get("avoid"):
            self._unheeded.append(_unsupported("`avoid` on a single line", "Give the text a `width`."))

    def fills_a_box(self, words: Sequence[str]) -> bool:
        return self._boxed and (any(map(str.strip, words)) or bool(self._read(words, [])[1]))

    def set(
        self,
        words: Sequence[str],
        keywords: CardKeywords | None,
        obstacles: tuple[Obstacle, ...],
        problems: list[Diagnostic],
    ) -> tuple[str, list[Part]]:
        """The text as typed, and what to paint."""
        if not self._boxed:
            source, chunks = self._read(words, problems)
            parts = positioned_parts(chunks, self._measurer, self._find, keywords, problems) if chunks else []
            return source, parts
        if (text := self.measure(words, keywords, obstacles, problems)) is None:
            return "", []
        return text.source, text.set(self._box, 1, problems)

    def measure(
        self,
        words: Sequence[str],
        keywords: CardKeywords | None,
        obstacles: tuple[Obstacle, ...],
        problems: list[Diagnostic],
    ) -> BoxedText | None:
        """None if it has nothing to show."""
        source, chunks = self._read(words, problems)
        if not chunks:
            return BoxedText(source, [Paragraph([])], self._area, 1) if source.strip() else None
        area = self._area._replace(obstacles=obstacles) if obstacles else self._area
        spans: Sequence[Span] = [span[:2] for span in chunks[0].spans]
        if keywords:
            spans = with_keywords(spans, keywords, area.wrap)
        return BoxedText(source, self._measurer.paragraphs(spans, problems), area, self._context.matrix.zoom)

    def _read(self, words: Sequence[str], problems: list[Diagnostic]) -> tuple[str, list[Chunk]]:
        """There are no chunks if there is nothing to set."""
        chunks = self._spans.chunks(words)
        problems += self._ignored
        source = "".join([span.text for chunk in chunks for span in chunk.spans])
        if len(source) > limits.TEXT_CHARACTERS:
            message = f"a text is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
            problems.append(error("limit", None, message, "Shorten it."))
            return source, []
        if not source.strip():
            return source, []
        problems += self._unheeded
        return source, chunks

    @cached_property
    def _box(self) -> Box:
        element, context = self._element, self._context
        box = _region(element, context, self._find) if is_flowed(element, context) else self._own_box(context)
        for name, extent in (("width", box.width), ("height", box.height)):
            if extent <= 0:
                raise BadValue(name, decimal(extent))
        return box

    def _own_box(self, context: Context) -> Box:
        if "width" in context.own:
            return context.box(height=math.inf)
        # With `inline-size`, x is the anchor and y the first baseline.
        (x, y, _, _), width = context.box(), context.length("inline-size")
        above = context.size * (line_height(context) + self._cap_height(context)) / 2
        return Box(x - width * share_across(anchor(context), False), y - above, width, math.inf)

    @cached_property
    def _area(self) -> TextBox:
        element, context = self._element, self._context
        if element.tag == SVG + "flowRoot" and (first := element.find(f".//{SVG}flowPara")) is not None:
            context = context.enter(first)
        size = context.size
        floor = max(size * _FLOOR_SHARE, _FLOOR_POINTS / context.matrix.zoom)
        return TextBox(
            _NO_BOX,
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
        return self._measurer.first_font(style_of(context)[0]).cap_height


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


def overflow(text: BoxedText, excess: float, wide: bool) -> Diagnostic:
    points = text.area.size * text.area.floor * text.zoom
    what = "a word or line is too wide for" if wide else "the text does not fit"
    share = f"{math.ceil(100 - 100 / excess)}%"
    message = f"{what} its box, even at {decimal(points, 1)} pt"
    return error("text-overflow", None, message, f"Shorten it by about {share}.").or_several(
        f"{quoted(text.source)} (by {share})",
        "these texts overflow their boxes, even when shrunk: {}",
        "Shorten them.",
    )
