"""Giving each part of a row or a column its box, for one card's texts and pictures."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import error, refusal, warning
from cardgen.model.drawing import DrawnBox, SourceElement
from cardgen.model.findings import Finding
from cardgen.model.geometry import Box, CardFormat, decimal
from cardgen.render.layout.boxes import ACROSS, DOWN, LayoutBox, LayoutStyle, shared_style
from cardgen.render.layout.flex import PlacedBox, TooManyTries, lay_out
from cardgen.render.layout.painting import place_drawing
from cardgen.render.layout.reading import LayoutPart, LayoutReader, too_many_parts
from cardgen.render.layout.texts import FlowingText, MeasuredText
from cardgen.render.lettering.boxes import overflow
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.sanitize import bad_value
from cardgen.render.svg.style import Context, Contexts
from cardgen.text.markup import plain

_BOUNDS = ("x", "y", "width", "height")
#: Flowing round a shape moves a text, which changes how it flows. It settles in a few rounds.
_MOST_ROUNDS, _GENTLE_ROUNDS = 40, 5
#: A picture that is narrower than this many points is as good as gone.
_LEAST_PICTURE = 2.0

#: What a card puts into a leaf: a text, the proportions of a picture, or nothing.
Content = MeasuredText | float | None


class Placed(NamedTuple):
    """A part in its `area`. `content` is that without the padding, and `scale` is what to set a text at."""

    part: LayoutPart
    area: Box
    content: Box
    scale: float
    text: MeasuredText | None

    def contexts(self) -> Contexts:
        """Those of the part and of all inside it. An `<svg>` gives its content a space of its own."""
        part = self.part
        if part.natural is None or not len(part.element):
            return part.contexts
        if self.content not in part.inside:
            placed = etree.SubElement(etree.Element("g"), part.element.tag, part.element.attrib)
            place_drawing(placed, self.content)
            around = part.contexts.of(part.element.getparent())
            part.inside[self.content] = Contexts(around.enter(placed), part.element)
        return part.inside[self.content]


class Arranged(NamedTuple):
    """The outermost `element` and its parts, each before those inside it. Empty parts have no place.

    `outline` is the same for cards on which it adds the same to the frame.
    """

    element: Element
    placed: Mapping[Element, Placed]
    boxes: tuple[DrawnBox, ...]
    findings: tuple[Finding, ...]
    outline: Hashable = ()


class _Entry(NamedTuple):
    part: LayoutPart
    text: MeasuredText | None
    box: LayoutBox


class Layout:
    """An outermost row or column, read once. `arrange` takes a content for each of its `leaves`."""

    def __init__(
        self,
        element: Element,
        contexts: Contexts,
        origin: Callable[[Element], SourceElement],
        card: CardFormat | None,
    ) -> None:
        reader = LayoutReader(contexts, origin)
        self._element, self._card, self._root = element, card, reader.read(element)
        self.leaves, self._findings = reader.leaves, tuple(reader.findings)

    @lru_cache(maxsize=256)  # noqa: B019 (it keeps no more layouts than that)
    def arrange(self, contents: tuple[Content, ...]) -> Arranged:
        entries: list[_Entry] = []
        if not (self._root and _box(self._root, iter(contents), entries)):
            return Arranged(self._element, {}, (), self._findings)
        root, place = self._root, self._root.origin.place
        if len(entries) > limits.LAYOUT_PARTS:
            raise too_many_parts(entries[limits.LAYOUT_PARTS].part.origin.place)
        mirrored = _is_right_to_left(root.context, [it.text for it in entries if it.text])
        try:
            solved = self._settled(entries, mirrored)
        except TooManyTries:
            message = f"a row or a column needs more than the limit of {limits.LAYOUT_TRIES} tries to fit"
            hint = "Put fewer of them inside one another, or give some a `width`."
            raise refusal("limit", place, message, hint) from None
        except BadValue as bad:
            finding = bad_value(bad.name, bad.value, place, root.context.palette, bad.hint)
            return Arranged(self._element, {}, (), (*self._findings, finding))
        placed, boxes, outline = {}, [], list[object]([mirrored])
        for (part, text, box), (_, area, scale, _) in zip(entries, solved, strict=True):
            content = _content(box.style, area, mirrored)
            if text:
                scale = text.scale_in(content.width, scale)
                if not (content.width and content.height):
                    content = content._replace(width=content.width or 1e-6, height=content.height or 1e-6)
            placed[part.element] = Placed(part, area, content, scale, text)
            boxes.append(DrawnBox(part.origin, area, part.context.matrix))
            outline += (part, area) if part.shows_its_box else (part,)
        findings = (*self._findings, *_crowding(entries, solved))
        return Arranged(self._element, placed, tuple(boxes), findings, tuple(outline))

    @cached_property
    def _start(self) -> tuple[float, float, LayoutStyle]:
        """The root's corner, and its style with the size that it has by default. Raises BadValue."""
        assert self._root
        context, style = self._root.context, self._root.style
        if not context.own.keys().isdisjoint(_BOUNDS):
            _, _, width, height = context.viewport
            return context.length("x", width), context.length("y", height), style
        x, y, width, height = _default_area(context, self._card, self._element)
        size = (width - style.margins[ACROSS], height - style.margins[DOWN])
        return x + style.margin.left, y + style.margin.top, shared_style(**asdict(style) | {"size": size})

    def _settled(self, entries: list[_Entry], mirrored: bool) -> list[PlacedBox]:
        root, room = entries[0].box, entries[0].part.context.viewport[2:]
        x, y, root.style = self._start
        for number in range(_MOST_ROUNDS):
            solved = lay_out(root, x, y, room)
            if mirrored:
                sides = 2 * x + solved[0].area.width
                solved = [it._replace(area=it.area._replace(x=sides - it.area.right)) for it in solved]
            grew = [
                box.text.learn_height(_content(box.style, area, mirrored), scale, number < _GENTLE_ROUNDS)
                for box, area, scale, _ in solved
                if isinstance(box.text, FlowingText)
            ]
            if not any(grew):
                break
            for entry in entries:
                entry.box.known.clear()
        return solved


def _box(part: LayoutPart, contents: Iterator[Content], entries: list[_Entry]) -> LayoutBox | None:
    """None if it is empty on this card. `entries` gets each box that stays, before those inside it."""
    box, text = LayoutBox(part.style, part.axis), None
    if part.axis is not None:
        before = len(entries)
        entries.append(_Entry(part, None, box))
        box.children = [inner for child in part.children if (inner := _box(child, contents, entries))]
        if len(box.children) < part.needs:
            del entries[before:]
            return None
        return box
    if part.natural:
        box.natural = part.natural
    elif (content := next(contents)) is None:
        return None
    elif isinstance(content, MeasuredText):
        text = content
        box.text = FlowingText(text) if text.boxed.area.obstacles else text
    else:
        box.natural = (part.context.size * content, part.context.size)
    entries.append(_Entry(part, text, box))
    return box


def _is_right_to_left(context: Context, texts: list[MeasuredText]) -> bool:
    """Unless `direction` says, it is the way that most of its words run."""
    if direction := context.inherited.get("direction"):
        return direction == "rtl"
    if not any(text.boxed.paragraphs[0].right_to_left for text in texts):
        return False
    letters = {True: 0, False: 0}
    for boxed in (text.boxed for text in texts):
        letters[boxed.paragraphs[0].right_to_left] += sum(map(str.isalpha, plain(boxed.source)))
    return letters[True] > letters[False]


def _content(style: LayoutStyle, area: Box, mirrored: bool) -> Box:
    """A box's area without its padding."""
    left, top, right, _ = style.padding
    (x, y, width, height), (across, down) = area, style.paddings
    if not (across or down) and width >= 0 and height >= 0:
        return area
    return Box(x + (right if mirrored else left), y + top, max(0, width - across), max(0, height - down))


def _crowding(entries: list[_Entry], solved: list[PlacedBox]) -> Iterator[Finding]:
    """The pictures that no room is left for, as far as the first box that overflows."""
    for (part, text, box), (_, area, _, lacking) in zip(entries, solved, strict=True):
        if text:
            continue
        if max(lacking) > 0.01:
            yield _overflow(box, area, lacking, entries)
            return
        is_picture = part.axis is None and not part.natural
        if is_picture and min(area[2:]) * part.context.matrix.zoom < _LEAST_PICTURE:
            hint = "Give it a `min-height` or a `min-width`, so that the texts shrink instead."
            yield Finding(warning("hidden-picture", part.origin.place, "no room is left for a picture", hint))


def _overflow(box: LayoutBox, area: Box, lacking: tuple[float, float], entries: list[_Entry]) -> Finding:
    """The longest of the texts that could have made room is to blame."""
    entry_of = {entry.box: entry for entry in entries}
    axis, place = ACROSS if lacking[ACROSS] > 0.01 else DOWN, entry_of[box].part.origin.place
    texts = [(it.text, text.boxed) for it in _yielding(box, axis) if it.text and (text := entry_of[it].text)]
    if not texts:
        what = f"are {decimal(lacking[axis], 1)} too {'tall' if axis else 'wide'} for it"
        message = f"the parts of a {'column' if box.axis else 'row'} {what}"
        hint = "Make it larger, or its parts, padding or gaps smaller."
        return Finding(error("bad-layout", place, message, hint))
    longest, boxed = max(texts, key=lambda it: it[0].widths(0)[1])
    size = longest.height(area.width, 0) if axis else longest.widths(0)[0]
    problem = overflow(boxed, size / max(size - lacking[axis], size / 10, 1e-6), wide=not axis)
    return Finding(replace(problem, place=place), boxed.source)


def _yielding(box: LayoutBox, axis: int) -> Iterator[LayoutBox]:
    """The box, and all inside it that have no fixed size on this axis."""
    yield box
    for child in box.children:
        if child.style.size[axis] is None:
            yield from _yielding(child, axis)


def _default_area(context: Context, card: CardFormat | None, element: Element) -> Box:
    """The safe zone of the card, or all of the nested `<svg>` that it stands in."""
    if card is None or len(list(element.iterancestors(SVG + "svg"))) > 1:
        return context.viewport
    half = card.height / 2 - card.safe_margin
    side = {"circle": half * math.sqrt(2), "hexagon": half * 4 / (math.sqrt(3) + 1)}.get(card.shape)
    safe = card.extent(-card.safe_margin)
    if side:  # The largest square inside the safe zone.
        safe = Box((card.width - side) / 2, (card.height - side) / 2, side, side)
    return context.matrix.inverse().box(safe)
