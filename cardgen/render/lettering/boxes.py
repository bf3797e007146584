"""SVG text elements, hand-written or from Inkscape, read into boxes and lines and then set."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import Diagnostic, choices_hint, error, refusal, warning
from cardgen.model.drawing import Part
from cardgen.model.findings import quoted
from cardgen.model.geometry import Box, Matrix, decimal
from cardgen.render import svg
from cardgen.render.lettering.keywords import CardKeywords, with_keywords
from cardgen.render.lettering.positioned import positioned_parts
from cardgen.render.lettering.spans import Chunk, SpanReader, anchor, is_boxed, is_flowed, line_height
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.style import TEMPLATES, Context, Contexts, outline_points
from cardgen.text.lines import set_in_box, share_across
from cardgen.text.measure import Measurer, Paragraph, Span
from cardgen.text.wrapping import Obstacle, TextBox

_FLOOR_SHARE, _FLOOR_POINTS = 0.7, 6.0

Lookup = Callable[[str], Element | None]
_NO_BOX = Box(0, 0, 1, 1)
_ID = re.compile(r"(?:url\(['\"]?)?#?([^\s,'\"()]+)['\"]?\)?")
_NOT_PLACED = (SVG + "row", SVG + "column")
#: The room that `avoid` leaves beside a shape, in ems.
_MARGIN = 0.35


class Surroundings(NamedTuple):
    """What the texts of one SVG share. `template_ids` are those that its template has on any card."""

    find: Lookup
    contexts: Contexts
    templated: bool
    keywords: CardKeywords | None = None
    template_ids: Collection[str] = ()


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


class TextSetter:
    def __init__(self, measurer: Measurer) -> None:
        self._measurer, self._spans = measurer, SpanReader(measurer)

    def set(
        self, element: Element, context: Context, around: Surroundings, problems: list[Diagnostic]
    ) -> tuple[str, list[Part]]:
        """The text as typed, and what to paint."""
        if not is_boxed(element, context):
            source, chunks = self._read(element, context, around, problems, boxed=False)
            if not chunks:
                return source, []
            return source, positioned_parts(chunks, self._measurer, around.find, around.keywords, problems)
        if (text := self.measure(element, context, around, problems)) is None:
            return "", []
        box = (
            _region(element, context, around.find) if is_flowed(element, context) else self._own_box(context)
        )
        for name, extent in (("width", box.width), ("height", box.height)):
            if extent <= 0:
                raise BadValue(name, decimal(extent))
        return text.source, text.set(box, 1, problems)

    def measure(
        self, element: Element, context: Context, around: Surroundings, problems: list[Diagnostic]
    ) -> BoxedText | None:
        """None if it has nothing to show."""
        source, chunks = self._read(element, context, around, problems, boxed=True)
        if not chunks:
            return BoxedText(source, [Paragraph([])], self._area(context), 1) if source.strip() else None
        first = next(element.iter(SVG + "flowPara"), None) if element.tag == SVG + "flowRoot" else None
        area = self._area(context if first is None else context.enter(first))
        if "avoid" in context.own or "shape-subtract" in context.own:
            obstacles = obstacles_of(context, around.find, around.contexts, around.template_ids)
            area = area._replace(obstacles=obstacles)
        spans: Sequence[Span] = [span[:2] for span in chunks[0].spans]
        if around.keywords:
            spans = with_keywords(spans, around.keywords, area.wrap)
        return BoxedText(source, self._measurer.paragraphs(spans, problems), area, context.matrix.zoom)

    def _read(
        self,
        element: Element,
        context: Context,
        around: Surroundings,
        problems: list[Diagnostic],
        boxed: bool,
    ) -> tuple[str, list[Chunk]]:
        """There are no chunks if there is nothing to set."""
        chunks, ignored = self._spans.read(element, context, around.templated, boxed)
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
        if not boxed and context.own.get("avoid"):
            problems.append(_unsupported("`avoid` on a single line", "Give the text a `width`."))
        return source, chunks

    def _own_box(self, context: Context) -> Box:
        if "width" in context.own:
            return context.box(height=math.inf)
        # With `inline-size`, x is the anchor and y the first baseline.
        (x, y, _, _), width = context.box(), context.length("inline-size")
        above = context.size * (line_height(context) + self._cap_height(context)) / 2
        return Box(x - width * share_across(anchor(context), False), y - above, width, math.inf)

    def _area(self, context: Context) -> TextBox:
        if "area" not in context.known:
            context.known["area"] = self._new_area(context)
        return context.known["area"]  # type: ignore[no-any-return]

    def _new_area(self, context: Context) -> TextBox:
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


def obstacles_of(
    text: Context, find: Callable[[str], Element | None], contexts: Contexts, template_ids: Collection[str]
) -> tuple[Obstacle, ...]:
    """In the text's own units. A shape that the template draws only on some cards may be missing."""
    obstacles: list[Obstacle] = []
    for attribute in ("avoid", "shape-subtract"):
        for name in _ID.findall(text.own.get(attribute, "").removeprefix("none")):
            if (shape := find(f"#{name}")) is None:
                if name not in template_ids:
                    hint = choices_hint(name, sorted(template_ids)) or "Give the shape that `id`."
                    raise refusal("dangling-reference", None, f"nothing has the id `{name}`", hint)
                continue
            if shape.tag in _NOT_PLACED or next(shape.iterancestors(*_NOT_PLACED), None) is not None:
                message = f"`{name}` has no place yet, so a text cannot flow round it"
                raise refusal("bad-layout", None, message, "Move it out of the text's rows and columns.")
            if attribute == "avoid":
                margin = text.length("shape-margin", default=_MARGIN * text.size)
                obstacles += _outlines(shape, contexts.of(shape), text.matrix.inverse(), margin, find)
            else:  # Inkscape takes the shape to be in the text's units, wherever it stands.
                inner = text.enter(shape)
                obstacles += _outlines(
                    shape, inner, text.matrix.inverse(), inner.length("shape-margin"), find
                )
    if sum(len(it.outline) for it in obstacles) > limits.OBSTACLE_POINTS:
        message = (
            f"the shapes that a text avoids have more than the limit of {limits.OBSTACLE_POINTS:,} points"
        )
        raise refusal("limit", None, message, 'Avoid a plain shape with `fill="none"` in their place.')
    return tuple(obstacles)


def _outlines(
    shape: Element, context: Context, to_text: Matrix, margin: float, find: Callable[[str], Element | None]
) -> Iterator[Obstacle]:
    if context.hidden:
        return
    matrix = to_text @ context.matrix
    if points := [matrix.point(*point) for point in outline_points(shape, context)]:
        is_stroked = context.inherited.get("stroke", "none") != "none"
        stroke = context.length("stroke-width", default=1) * matrix.zoom if is_stroked else 0
        yield Obstacle((*points, points[0]), margin + stroke / 2)
    if shape.tag == SVG + "use" and (used := find(svg.href(shape))) is not None:
        moved = matrix @ Matrix.move(*context.box()[:2]) @ context.matrix.inverse()
        yield from _outlines(used, context.enter(used), moved, margin, lambda _: None)
    for child in shape:
        if child.tag not in TEMPLATES:
            yield from _outlines(child, context.enter(child), to_text, margin, find)
