"""The words of a `<text>` and of its `<tspan>`s, each with its style."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardgen.render.svg import SVG, Element
from cardgen.render.svg.style import Context
from cardgen.render.svg.text_style import ignored_properties, text_style
from cardgen.text.measure import LINE_BREAK, Measurer, TextStyle

#: A template's own line ends and indents reach us as tabs, so a newline is one that a value holds.
_SOURCE_SPACE = re.compile(r"[ \t]*\t[ \t]*")
_BREAKS = re.compile(r" *(?:\r\n|[\n\r\u2028\u2029\x85])")
_ANCHORS = {"start": "start", "middle": "center", "end": "end"}
_INLINE = {SVG + name for name in ("tspan", "a", "textPath", "flowPara", "flowSpan", "flowDiv", "flowLine")}
_POSITIONS = {"x", "y", "dx", "dy"}


class StyledText(NamedTuple):
    """`owners` are the elements around it, from the `<text>` inwards."""

    text: str
    pen: TextStyle
    owners: tuple[tuple[Element, Context], ...]


@dataclass
class Chunk:
    """Text that starts at a position of its own."""

    context: Context
    element: Element
    spans: list[StyledText] = field(default_factory=list)


class SpanReader:
    def __init__(self, measurer: Measurer) -> None:
        self._measurer = measurer

    def pen(self, context: Context) -> TextStyle:
        return self._style(context)[0]

    def read(
        self, element: Element, context: Context, templated: bool, boxed: bool
    ) -> tuple[list[Chunk], list[str]]:
        """The chunks, of which a box has one, and the properties that the text cannot be given."""
        chunks, ignored = [Chunk(context, element)], list[str]()
        flowed = is_flowed(element, context)

        def gather(owners: tuple[tuple[Element, Context], ...], outer_shift: float) -> None:
            element, context = owners[-1]
            pen, unknown = self._style(context)
            ignored.extend(unknown)
            if "textLength" in context.own and (boxed or owners[1:]):
                ignored.append("textLength")
            shift = outer_shift + self._shift(context, pen, boxed)
            if rise := shift - (0 if boxed else self._baseline(context, pen)):
                pen = replace(pen, rise=rise)
            if flowed and pen.hidden:  # Inkscape hides the part that overflows, and it is ours to fit.
                pen = replace(pen, hidden=False)

            def add(text: str | None) -> None:
                if text and not context.hidden and context.size > 0:
                    chunks[-1].spans.append(
                        StyledText(text if templated else text.replace("\n", "\t"), pen, owners)
                    )

            add(element.text)
            for child in element:
                if child.tag in _INLINE and not (inner := context.enter(child)).hidden:
                    if not boxed and (child.tag == SVG + "textPath" or inner.own.keys() & _POSITIONS):
                        chunks.append(Chunk(inner, child))
                    gather((*owners, (child, inner)), shift)
                    if child.tag in (SVG + "flowPara", SVG + "flowLine"):
                        chunks[-1].spans.append(StyledText(LINE_BREAK, pen, owners))
                add(child.tail)

        gather(((element, context),), 0)
        for chunk in chunks:
            starts = chunk is chunks[0] or "x" in chunk.context.own
            chunk.spans = _tidy(chunk.spans, starts, chunk is chunks[-1], boxed)
        return chunks, list(dict.fromkeys(ignored))

    def _style(self, context: Context) -> tuple[TextStyle, list[str]]:
        if "text" not in context.known:
            context.known["text"] = (text_style(context), ignored_properties(context))
        return context.known["text"]  # type: ignore[no-any-return]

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
    for text, pen, owners in spans:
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
