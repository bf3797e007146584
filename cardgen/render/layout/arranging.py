"""Lays out all the rows and columns of one SVG, and leaves plain SVG in their place."""

from __future__ import annotations

import math
import re
from dataclasses import replace

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import Place, error, refusal, warning
from cardgen.model.findings import Finding
from cardgen.model.geometry import Box, CardFormat, decimal
from cardgen.render import svg
from cardgen.render.layout.boxes import ACROSS, DOWN, LayoutBox
from cardgen.render.layout.flex import PlacedBox, TooManyTries, lay_out
from cardgen.render.layout.painting import paint_box
from cardgen.render.layout.reading import AXES, SPACER, LayoutReader, Source
from cardgen.render.lettering.boxes import BoxedText, overflow
from cardgen.render.slots import InLayout, SlotExtractor
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.sanitize import bad_value
from cardgen.render.svg.style import Context
from cardgen.text.markup import plain
from cardgen.text.wrapping import height_around, height_of, unwrapped, wrapped

_SELF_CLOSED = re.compile(r"(<(?:row|column)\s[^<>]*)/>")
_AVOIDS_A_SHAPE = etree.XPath("boolean(.//@avoid)")
_BOUNDS = ("x", "y", "width", "height")
#: Flowing round a shape moves a text, which changes how it flows. It settles in a few rounds.
_MOST_ROUNDS, _GENTLE_ROUNDS = 40, 5
#: A picture that is narrower than this many points is as good as gone.
_LEAST_PICTURE = 2.0


class MeasuredText:
    def __init__(self, boxed: BoxedText) -> None:
        self.boxed, area = boxed, boxed.area
        self._longest_line = max([line.width for line in unwrapped(boxed.paragraphs, area.size)])
        words = [unit.width for paragraph in boxed.paragraphs for unit in paragraph.units]
        self._longest_word = max(words, default=0) if area.wrap else self._longest_line
        #: The height that flowing round a shape was found to need, at each scale.
        self._found: dict[float, float] = {}

    def widths(self, scale: float) -> tuple[float, float]:
        scale = max(scale, self.boxed.area.floor)
        return self._longest_word * scale, self._longest_line * scale

    def height(self, width: float, scale: float) -> float:
        area, scale = self.boxed.area, self.scale_in(width, scale)
        lines = wrapped(self.boxed.paragraphs, width / scale if area.wrap else math.inf, area.size)
        return max(height_of(lines, area) * scale, self._found.get(scale, 0))

    def scale_in(self, width: float, scale: float) -> float:
        """It shrinks further, and alone, for a word that is too wide."""
        if self._longest_word * scale > width + 1e-6:
            scale = math.floor(50 * width / self._longest_word) / 50
        return max(scale, self.boxed.area.floor)

    def learn_height(self, box: Box, scale: float, gently: bool) -> bool:
        """Flow it round its obstacles in this box, and say whether it needs more height than it was given.

        `gently` asks for only a little more, since a text that grows upwards may then be clear of them.
        """
        area = self.boxed.area._replace(box=box)
        scale = self.scale_in(box.width, scale)
        needed = height_around(self.boxed.paragraphs, area, scale)
        if needed <= max(box.height, self._found.get(scale, 0)) + 1e-6:
            return False
        self._found[scale] = min(needed, box.height + area.size * scale / 4) if gently else needed
        return True


def with_spacers_marked(text: str) -> str:
    """Once it is parsed, `<row/>` cannot be told from a row whose loop had nothing to show."""
    return _SELF_CLOSED.sub(rf'\1 {SPACER}=""/>', text)


def lay_out_all(extractor: SlotExtractor, card: CardFormat | None) -> None:
    """Place every row and column. The extractor gets each text's and picture's box, and the mistakes."""
    root, number = extractor.root, 0
    while found := list(root.iter(*AXES)):
        outermost = [it for it in found if next(it.iterancestors(*AXES), None) is None]
        # One whose text avoids a shape comes last, since another may be what places that shape.
        for element in sorted(outermost, key=_AVOIDS_A_SHAPE):
            number += 1
            _Layout(extractor, element, f"cardgen-box-{number}").run(card)


class _Layout:
    """One outermost row or column."""

    def __init__(self, extractor: SlotExtractor, element: Element, name: str) -> None:
        self._extractor, self._element, self._name = extractor, element, name
        self._findings, self._locate = extractor.findings, extractor.locate
        self._sources: dict[LayoutBox, Source] = {}

    def run(self, card: CardFormat | None) -> None:
        extractor = self._extractor
        reader = LayoutReader(
            extractor.contexts,
            self._locate,
            extractor.boxed_text,
            extractor.picture,
            self._sources,
            self._findings,
        )
        if (root := reader.read(self._element)) is None:
            return
        for box, source in self._sources.items():
            box.text = MeasuredText(source.text) if source.text else None
        try:
            placed = self._settled(root, card)
        except TooManyTries:
            message = f"a row or a column needs more than the limit of {limits.LAYOUT_TRIES} tries to fit"
            hint = "Put fewer of them inside one another, or give some a `width`."
            raise refusal("limit", self._locate(self._element), message, hint) from None
        except BadValue as bad:
            self._findings.append(
                bad_value(
                    bad.name, bad.value, self._locate(self._element), extractor.contexts.palette, bad.hint
                )
            )
            svg.remove(self._element)
            return
        self._tell_overflow(placed)
        for number, (box, area, scale, _) in enumerate(placed):
            source, content = self._sources[box], self._content(box, area)
            if isinstance(box.text, MeasuredText):
                scale = box.text.scale_in(content.width, scale)
                content = content._replace(width=content.width or 1e-6, height=content.height or 1e-6)
            if source.element.tag in (SVG + "text", SVG + "image"):
                extractor.in_layout[source.element] = InLayout(content, scale, source.text)
            paint_box(source, area, content, f"{self._name}-{number}", extractor.contexts)

    def _settled(self, root: LayoutBox, card: CardFormat | None) -> list[PlacedBox]:
        context = self._sources[root].context
        x, y = context.length("x", context.viewport.width), context.length("y", context.viewport.height)
        if context.own.keys().isdisjoint(_BOUNDS):
            x, y, width, height = _default_area(context, card, self._element)
            style = root.style
            x, y = x + style.margin.left, y + style.margin.top
            root.style = replace(style, size=(width - style.margins[ACROSS], height - style.margins[DOWN]))
        self._mirrored = self._is_right_to_left(context)
        for number in range(_MOST_ROUNDS):
            placed = lay_out(root, x, y, context.viewport[2:])
            if self._mirrored:
                sides = 2 * x + placed[0].area.width
                placed = [it._replace(area=it.area._replace(x=sides - it.area.right)) for it in placed]
            if not [it for it in placed if self._needs_more_height(it, number < _GENTLE_ROUNDS)]:
                break
            for box in self._sources:
                box.known.clear()
        return placed

    def _needs_more_height(self, placed: PlacedBox, gently: bool) -> bool:
        box, area, scale, _ = placed
        if not isinstance(box.text, MeasuredText) or not box.text.boxed.area.obstacles:
            return False
        return box.text.learn_height(self._content(box, area), scale, gently)

    def _is_right_to_left(self, context: Context) -> bool:
        """Unless `direction` says, it is the way that most of its words run."""
        if direction := context.inherited.get("direction"):
            return direction == "rtl"
        texts = [source.text for source in self._sources.values() if source.text]
        if not any(text.paragraphs[0].right_to_left for text in texts):
            return False
        letters = {True: 0, False: 0}
        for text in texts:
            letters[text.paragraphs[0].right_to_left] += sum(map(str.isalpha, plain(text.source)))
        return letters[True] > letters[False]

    def _content(self, box: LayoutBox, area: Box) -> Box:
        """A box's area without its padding."""
        padding, paddings = box.style.padding, box.style.paddings
        left = padding.right if self._mirrored else padding.left
        width, height = area.width - paddings[ACROSS], area.height - paddings[DOWN]
        return Box(area.x + left, area.y + padding.top, max(0, width), max(0, height))

    def _tell_overflow(self, placed: list[PlacedBox]) -> None:
        for box, area, _, lacking in placed:
            element, context, _, _ = self._sources[box]
            if max(lacking) > 0.01:
                self._findings.append(self._overflow(box, area, lacking, self._locate(element)))
                return
            if element.tag == SVG + "image" and min(area[2:]) * context.matrix.zoom < _LEAST_PICTURE:
                hint = "Give it a `min-height` or a `min-width`, so that the texts shrink instead."
                problem = warning(
                    "hidden-picture", self._locate(element), "no room is left for a picture", hint
                )
                self._findings.append(Finding(problem))

    def _overflow(self, box: LayoutBox, area: Box, lacking: tuple[float, float], place: Place) -> Finding:
        """The longest of the texts that could have made room is to blame."""
        axis = ACROSS if lacking[ACROSS] > 0.01 else DOWN
        texts = _yielding_texts(box, axis)
        if not texts:
            what = f"are {decimal(lacking[axis], 1)} too {'tall' if axis else 'wide'} for it"
            message = f"the parts of a {'column' if box.axis else 'row'} {what}"
            hint = "Make it larger, or its parts, padding or gaps smaller."
            return Finding(error("bad-layout", place, message, hint))
        longest = max(texts, key=lambda it: it.widths(0)[1])
        size = longest.height(area.width, 0) if axis else longest.widths(0)[0]
        boxed = longest.boxed
        problem = overflow(boxed, size / max(size - lacking[axis], size / 10, 1e-6), wide=not axis)
        return Finding(replace(problem, place=place), boxed.source)


def _yielding_texts(box: LayoutBox, axis: int) -> list[MeasuredText]:
    if isinstance(box.text, MeasuredText):
        return [box.text]
    loose = (child for child in box.children if child.style.size[axis] is None)
    return [text for child in loose for text in _yielding_texts(child, axis)]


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
