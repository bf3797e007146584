"""An SVG and one card's values to a Drawing: its texts set, its pictures found, and its frame chosen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.drawing import Drawing, DrawnBox, SourceElement
from cardgen.model.findings import Finding
from cardgen.model.geometry import Box, CardFormat
from cardgen.render import svg
from cardgen.render.frames import Frame, FrameWriter
from cardgen.render.layout.arranging import Arranged, Content, Layout, Placed
from cardgen.render.layout.obstacles import ObstacleFinder
from cardgen.render.layout.reading import holders, outermost_layouts
from cardgen.render.lettering.boxes import Lettering
from cardgen.render.lettering.keywords import CardKeywords
from cardgen.render.lettering.spans import holes_of
from cardgen.render.parsing import ParsedSvg, SvgSource
from cardgen.render.slots import (
    FindPicture,
    Lifted,
    Lifter,
    PictureLifter,
    Surroundings,
    TextLifter,
    lifter_of,
)
from cardgen.render.svg import Element
from cardgen.render.svg.references import LIFTED, by_id, too_many_elements
from cardgen.render.svg.style import BROWSER_SIZE, Context, Contexts
from cardgen.storage.cache import Cache
from cardgen.text.measure import Measurer
from cardgen.text.shaping import text_box
from cardgen.text.wrapping import Obstacle

_PICTURE_SIZE = 360.0

Composed = tuple[Drawing, tuple[Finding, ...]]


def face_canvas(card: CardFormat) -> Box:
    """The trim with room for the bleed, at a hexagon's points too."""
    return Box(0, 0, card.width, card.height).grown(card.bleed * 1.25 + 1)


class Composer:
    """What all the SVGs of a deck share. `origins` and `template_ids` grow as templates are read."""

    def __init__(
        self,
        measurer: Measurer,
        cache: Cache,
        origins: Sequence[SourceElement],
        template_ids: Collection[str],
        language: str,
        keywords: CardKeywords | None,
    ) -> None:
        self.measurer, self.cache, self.language, self.keywords = measurer, cache, language, keywords
        self.origins, self.template_ids = origins, template_ids
        self.roots: dict[object, Context] = {}
        self.lifters: dict[object, Lifter] = {}
        self.frames: dict[object, Frame] = {}

    def compose(self, source: SvgSource, find: FindPicture, card: CardFormat | None = None) -> Composed:
        """With `card` it is a face, else a picture. Raises DeckError if it is no SVG at all."""
        return Blueprint(self, ParsedSvg(source, self.origins), card).draw((), find)


class _Spot(NamedTuple):
    """An element, and the part of a row or a column that it is or stands in."""

    element: Element
    holder: Element | None


class Blueprint:
    """All of an SVG that is the same whatever its words and pictures. Drawing never changes its tree.

    With `card` it is a face, whose `viewBox` fills `box` or else the trim. Raises DeckError.
    """

    def __init__(
        self, shared: Composer, parsed: ParsedSvg, card: CardFormat | None, box: Box | None = None
    ) -> None:
        self.shared, self.parsed, self._card = shared, parsed, card
        if card:
            box, self.canvas = box or card.extent(), face_canvas(card)
        else:
            view = parsed.view
            zoom = _PICTURE_SIZE / max(view.width, view.height)
            box = self.canvas = Box(0, 0, max(view.width * zoom, 1), max(view.height * zoom, 1))
        top = self._top_context(box)
        self.findings = parsed.simplify(top, shared.language, self._text_box)
        self.contexts, self.ids = Contexts(top), by_id(parsed.root)
        self.holders = holders(parsed.root)
        self.layouts = [_Spot(it, self.holders.get(it.getparent())) for it in outermost_layouts(parsed.root)]
        lifted = (it for it in parsed.root.iter(*LIFTED) if next(it.iterancestors(*LIFTED), None) is None)
        self.lifted = [_Spot(it, self.holders.get(it)) for it in lifted]
        self.frames = FrameWriter(parsed, top, box, self.canvas, self.holders, shared.frames)
        self.obstacles: dict[object, tuple[Obstacle, ...]] = {}
        self._around = Surroundings(shared.measurer, shared.cache, parsed, self.canvas, self.ids)
        self._read: dict[tuple[Element, Contexts], Any] = {}

    def draw(
        self, values: Sequence[str], find: FindPicture, keywords: CardKeywords | None = None
    ) -> Composed:
        """Raises DeckError."""
        given = defaultdict(str, enumerate(values)) | self.parsed.values
        drawing, findings = _Sketch(self, given, find, keywords).drawing()
        if blank := self.parsed.blank_stamps:
            drawing.unstamped = _Sketch(self, given | blank, find, keywords).drawing()[0]
        return drawing, findings

    def layout(self, element: Element, contexts: Contexts) -> Layout:
        if (layout := self._read.get((element, contexts))) is None:
            layout = self._read[element, contexts] = Layout(element, contexts, self.parsed.origin, self._card)
        return layout

    def lifter(self, element: Element, contexts: Contexts) -> tuple[Lifter, tuple[int, ...]]:
        """What draws a text or a picture, and the numbers of the values that it takes."""
        if (found := self._read.get((element, contexts))) is None:
            in_layout = self.holders.get(element) is element
            found = lifter_of(element, contexts, in_layout, self._around, self.shared.lifters)
            self._read[element, contexts] = found
        return found

    def _top_context(self, box: Box) -> Context:
        source, view = self.parsed.source, self.parsed.view
        key = (view, box, source.templated, source.finished, source.color)
        if (top := self.shared.roots.get(key)) is None:
            size = BROWSER_SIZE if source.finished else 12.0
            inherited = {"color": source.color.css, "lang": self.shared.language}
            top = Context(
                svg.mapping(view, box), view, source.palette, inherited, {}, size, size, source.finished
            )
            self.shared.roots[key] = top
        return top

    def _text_box(self, element: Element, context: Context) -> Box | None:
        source, ids = self.parsed.source, by_id(self.parsed.root)
        lettering = Lettering(self.shared.measurer, element, context, ids.get, source.templated, False)
        keywords = self.shared.keywords if source.templated and not source.finished else None
        words = [self.parsed.values.get(number, "") for number in holes_of(element)]
        _, parts = lettering.set(words, keywords, (), [])
        return text_box(parts) if parts else None


class _Sketch:
    """One drawing in the making."""

    def __init__(
        self,
        blueprint: Blueprint,
        values: Mapping[int, str],
        find: FindPicture,
        keywords: CardKeywords | None,
    ) -> None:
        self._blueprint, self._values, self._find, self._keywords = blueprint, values, find, keywords
        self._findings: list[Finding] = []
        self._arranged: list[Arranged] = []
        self._placed: dict[Element, Placed] = {}
        self._characters = 0

    def drawing(self) -> Composed:
        blueprint, placed = self._blueprint, self._placed
        boxes: list[DrawnBox] = []
        for element, holder in blueprint.layouts:
            if holder is None or holder in placed:
                boxes += self._lay_out(element, holder).boxes
        lifted = {
            element: self._lift(element, holder)
            for element, holder in blueprint.lifted
            if holder is None or holder in placed
        }
        frame, of_frame = blueprint.frames.frame(self._arranged, lifted)
        slots = tuple([it.slot for it in lifted.values() if it.slot])
        drawing = Drawing(frame, blueprint.canvas, slots, tuple(boxes))
        if drawing.elements > limits.SVG_ELEMENTS:
            raise too_many_elements(Place(blueprint.parsed.source.file))
        return drawing, (*blueprint.findings, *dict.fromkeys(self._findings), *of_frame)

    def _contexts(self, holder: Element | None) -> Contexts:
        return self._blueprint.contexts if holder is None else self._placed[holder].contexts()

    def _lay_out(self, element: Element, holder: Element | None) -> Arranged:
        contexts = self._contexts(holder)
        layout = self._blueprint.layout(element, contexts)
        arranged = layout.arrange(tuple([self._content(leaf, contexts) for leaf in layout.leaves]))
        self._findings += arranged.findings
        self._arranged.append(arranged)
        self._placed.update(arranged.placed)
        return arranged

    def _content(self, element: Element, contexts: Contexts) -> Content:
        lifter, holes = self._blueprint.lifter(element, contexts)
        words = tuple([self._values[number] for number in holes])
        if isinstance(lifter, PictureLifter):
            return lifter.aspect(words, self._find)
        assert isinstance(lifter, TextLifter)
        text, findings = lifter.measure(words, self._keywords, self._obstacles(lifter, words))
        self._findings += findings
        if text:
            self._count(text.boxed.source)
        return text

    def _lift(self, element: Element, holder: Element | None) -> Lifted:
        lifter, holes = self._blueprint.lifter(element, self._contexts(holder))
        given = self._placed[element] if holder is element else None
        if not isinstance(lifter, TextLifter):
            name = tuple([self._values[number] for number in holes])
            lifted = lifter.lift(name, self._find, given.content if given else None)
        elif given and given.text:
            lifted = lifter.lift_into(given.text, given.content, given.scale)
        else:
            words = tuple([self._values[number] for number in holes])
            lifted = lifter.lift(words, self._keywords, self._obstacles(lifter, words))
            self._count(lifted.source)
        self._findings += lifted.findings
        return lifted

    def _obstacles(self, lifter: TextLifter, words: Sequence[str]) -> tuple[Obstacle, ...]:
        if not lifter.avoids(words):
            return ()
        blueprint, key = self._blueprint, (lifter, *[it.outline for it in self._arranged])
        if key not in blueprint.obstacles:
            finder = ObstacleFinder(blueprint.contexts, blueprint.ids, blueprint.holders, self._arranged)
            try:
                blueprint.obstacles[key] = finder.around(lifter.context, blueprint.shared.template_ids)
            except (DeckError, svg.BadValue) as failure:
                self._findings += lifter.told(failure)
                return ()
        return blueprint.obstacles[key]

    def _count(self, text: str) -> None:
        self._characters += min(max(len(text), 20), limits.TEXT_CHARACTERS)
        if self._characters > limits.DRAWING_CHARACTERS:
            message = f"the drawing has more than the limit of {limits.DRAWING_CHARACTERS:,} characters"
            place = Place(self._blueprint.parsed.source.file)
            raise refusal("limit", place, message, "Look for a loop that repeats a text.")
