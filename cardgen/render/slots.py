"""Lifting a text or a picture out of an SVG: the slot that it becomes, and the trace that it leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError, Diagnostic, warning
from cardgen.model.colors import BLACK, Color
from cardgen.model.drawing import Inset, Part, Picture, Run, Slot
from cardgen.model.findings import Finding
from cardgen.model.geometry import Box
from cardgen.render import flatten, svg
from cardgen.render.layout.texts import MeasuredText
from cardgen.render.lettering.boxes import Lettering
from cardgen.render.lettering.keywords import CardKeywords
from cardgen.render.lettering.spans import holes_of, is_flowed
from cardgen.render.parsing import ParsedSvg
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.picture_elements import alignment, is_aimed, landing, own_box, whole_landing
from cardgen.render.svg.rewrite import left_out, unknown_effects
from cardgen.render.svg.sanitize import bad_value, misspelt_attributes
from cardgen.render.svg.style import Context, Contexts
from cardgen.storage.cache import Cache
from cardgen.template.filled import HOLE, hole_in
from cardgen.text.measure import Measurer
from cardgen.text.shaping import text_box
from cardgen.text.wrapping import Obstacle

_WHATEVER_THE_TEXT = ("missing-font", "missing-style", "installed-font", "unsupported-svg", "no-hyphenation")

FindPicture = Callable[[str, Path, Color], tuple[Picture, tuple[Finding, ...]]]
Findings = tuple[Finding, ...]
Words = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Trace:
    """What stays in the frame: plain `shapes`, and then a `stub`. Faces with the same traces share a frame.

    `letters` is the box that a text's gradient spans, and `link` is what a `<feImage>` is to show.
    """

    stub: Box | None = None
    shapes: Sequence[flatten.Shape] = ()
    letters: Box | None = None
    link: str | None = None
    #: False if its attributes could not be read.
    is_sound: bool = True


_NOTHING = Trace()
_stub = lru_cache(maxsize=4096)(Trace)


class Lifted(NamedTuple):
    """`source` is a text as it was typed."""

    slot: Slot | None = None
    trace: Trace = _NOTHING
    findings: Findings = ()
    source: str = ""


class Surroundings(NamedTuple):
    """What the texts and pictures of one SVG share. `ids` has its elements by `#id`."""

    measurer: Measurer
    cache: Cache
    parsed: ParsedSvg
    canvas: Box
    ids: Mapping[str, Element]


class _Lifter:
    """One element, read once for all the cards that have it."""

    def __init__(self, element: Element, context: Context, in_layout: bool, around: Surroundings) -> None:
        self._element, self.context, self._in_layout, self._around = element, context, in_layout, around
        self._origin = around.parsed.origin(element)
        self._mistakes = misspelt_attributes(element, around.parsed.locate, has_radius=in_layout)
        if "style" in context.own:
            self._mistakes += (left_out(what, self._origin.place) for what in unknown_effects(context.own))

    def told(self, failure: DeckError | BadValue, about: str = "") -> Findings:
        if isinstance(failure, DeckError):
            return self._findings(failure.diagnostics, about)
        return (
            bad_value(failure.name, failure.value, self._origin.place, self.context.palette, failure.hint),
        )

    def _findings(self, problems: Iterable[Diagnostic], about: str) -> Findings:
        def finding(problem: Diagnostic) -> Finding:
            blamed = "" if problem.place or problem.code in _WHATEVER_THE_TEXT else about
            return Finding(replace(problem, place=problem.place or self._origin.place), blamed)

        return tuple(map(finding, problems))


class TextLifter(_Lifter):
    """Most of a deck's short texts, such as costs and types, are on many cards, and are set once.

    An `outlined` text is drawn as shapes, since the painter must see it, as for a filter.
    """

    def __init__(
        self, element: Element, context: Context, in_layout: bool, around: Surroundings, outlined: bool
    ) -> None:
        super().__init__(element, context, in_layout, around)
        self._outlined, self._cache = outlined, around.cache
        self._is_unseen = context.invisible and (context.hidden or "visible" not in svg.serialize(element))
        self._names_shapes = "avoid" in context.own or "shape-subtract" in context.own

    @cached_property
    def _lettering(self) -> Lettering:
        """Raises BadValue."""
        measurer, _, parsed, _, ids = self._around
        templated = parsed.source.templated
        return Lettering(measurer, self._element, self.context, ids.get, templated, self._in_layout)

    @cached_property
    def _stub_box(self) -> Box:
        """The stub covers the whole canvas, so that the frame is the same whatever the text."""
        return self.context.matrix.inverse().box(self._around.canvas)

    def avoids(self, words: Sequence[str]) -> bool:
        """Whether it has something to set, and shapes to set it round."""
        try:
            return self._names_shapes and not self.context.hidden and self._lettering.fills_a_box(words)
        except BadValue:  # It is told when the text is set.
            return False

    def measure(
        self, words: Words, keywords: CardKeywords | None, obstacles: tuple[Obstacle, ...]
    ) -> tuple[MeasuredText | None, Findings]:
        """For a row or a column. There is no text if it is empty or faulty."""
        given = (words, keywords, obstacles)
        return self._cache.get((self, given), partial(self._measure, *given))

    def lift_into(self, text: MeasuredText, box: Box, scale: float) -> Lifted:
        """A text that was measured, in the box that it was given."""
        if (lifted := text.settings.get((box, scale))) is None:
            problems = list(self._mistakes)
            parts = [] if self._is_unseen else text.boxed.set(box, scale, problems)
            lifted = text.settings[box, scale] = self._lifted(text.boxed.source, parts, problems)
        return lifted

    def lift(self, words: Words, keywords: CardKeywords | None, obstacles: tuple[Obstacle, ...]) -> Lifted:
        given = (words, keywords, obstacles)
        return self._cache.get((self, given), partial(self._lift, *given))

    def _measure(
        self, words: Words, keywords: CardKeywords | None, obstacles: tuple[Obstacle, ...]
    ) -> tuple[MeasuredText | None, Findings]:
        problems: list[Diagnostic] = []
        try:
            boxed = self._lettering.measure(words, keywords, obstacles, problems)
        except (DeckError, BadValue) as failure:
            return None, self._findings(problems, "") + self.told(failure)
        return boxed and MeasuredText(boxed), self._findings(problems, boxed.source if boxed else "")

    def _lift(self, words: Words, keywords: CardKeywords | None, obstacles: tuple[Obstacle, ...]) -> Lifted:
        problems = list(self._mistakes)
        if self._is_unseen:
            return self._lifted("", [], problems)
        try:
            return self._lifted(*self._lettering.set(words, keywords, obstacles, problems), problems)
        except (DeckError, BadValue) as failure:
            return Lifted(findings=self._findings(problems, "") + self.told(failure))

    def _lifted(self, text: str, parts: list[Part], problems: list[Diagnostic]) -> Lifted:
        if parts and not any(isinstance(part, Inset) or part.color.alpha for part in parts):
            hint = 'Give it a `fill`. It may be inheriting `fill="none"` from the `<svg>` or a group.'
            message = "a text has no fill, so it does not print"
            problems.append(warning("hidden-text", self._origin.place, message, hint))
        findings = self._findings(problems, text) if problems else ()
        if not parts:
            return Lifted(None, _NOTHING, findings, text)
        if self._outlined or any(isinstance(part, Run) and part.brush.server for part in parts):
            return Lifted(*self._as_outlines(text, parts), findings, text)
        return Lifted(self._slot(text, parts), _stub(self._stub_box), findings, text)

    def _slot(self, text: str, parts: Sequence[Part]) -> Slot:
        context = self.context
        return Slot(self._stub_box, tuple(parts), False, context.matrix, text, self._origin, context.opacity)

    def _as_outlines(self, text: str, parts: list[Part]) -> tuple[Slot | None, Trace]:
        shapes, letters = flatten.outlines(parts), text_box(parts)
        if self._outlined and not self.context.defined:
            # A filter or a mask takes its size from the text's box, which is larger than the letters.
            shapes.insert(0, ("rect", {**svg.box_attributes(letters), "fill": "none", "stroke": "none"}))
        # Unseen text over the outlines keeps the PDF searchable.
        clear = Color(0, 0, 0, 0)
        unseen = [part._replace(color=clear) for part in parts if isinstance(part, Run) and not part.stroke]
        slot = self._slot(text, unseen) if unseen and not self.context.defined else None
        # A filter would make a picture of a stub. Without one the slot is not painted, but preflight sees it.
        return slot, Trace(slot.box if slot and not self._outlined else None, shapes, letters)


class PictureLifter(_Lifter):
    """For an `<image>` or a `<feImage>`."""

    def __init__(self, element: Element, context: Context, in_layout: bool, around: Surroundings) -> None:
        super().__init__(element, context, in_layout, around)
        self._name, self._folder = svg.href(element), around.parsed.source.file.parent
        self._is_in_filter = element.tag == SVG + "feImage"
        self._lifted: dict[object, Lifted] = {}

    @cached_property
    def _color(self) -> Color:
        return BLACK if self._is_in_filter else self.context.color("color", BLACK) or BLACK

    def aspect(self, words: Words, find: FindPicture) -> float | None:
        """Its width as a multiple of its height. None if it names no picture."""
        if not (name := words[0].strip() if words else self._name):
            return None
        try:
            picture, _ = find(name, self._folder, self._color)
        except (DeckError, BadValue):  # It is told when the picture is drawn.
            return 1
        return picture.width / picture.height

    def lift(self, words: Words, find: FindPicture, box: Box | None) -> Lifted:
        """`box` is the one that a row or a column has given it."""
        name = words[0].strip() if words else self._name
        if self._is_in_filter and name[:1] in ("", "#"):
            return Lifted(trace=_stub(link=name))
        if not name or (self.context.invisible and not self._is_in_filter):
            return Lifted(findings=self._findings(self._mistakes, name))
        try:
            picture, findings = find(name, self._folder, self._color)
            if (lifted := self._lifted.get(key := (name, picture, box))) is None:
                findings += self._findings(self._mistakes, name)
                lifted = self._lifted[key] = Lifted(*self._placed(name, picture, box), findings)
        except (DeckError, BadValue) as failure:
            return Lifted(findings=self._findings(self._mistakes, name) + self.told(failure, name))
        return lifted

    def _placed(self, name: str, picture: Picture, box: Box | None) -> tuple[Slot | None, Trace]:
        context, canvas = self.context, self._around.canvas
        if self._is_in_filter:
            return None, Trace(link=flatten.data_uri(picture, canvas.width, canvas.height))
        box = box or own_box(picture, context)
        if min(box.width, box.height) < 1e-3:
            return None, _NOTHING
        if not context.embedded and (whole := whole_landing(name, picture, box, context)):
            parts = (Inset(picture, whole),)
            return Slot(box, parts, False, context.matrix, name, self._origin, context.opacity), _stub(box)
        inset, aimed = Inset(picture, landing(picture, box, context)), is_aimed(context)
        if context.embedded:
            zoom = context.matrix.zoom
            if context.defined:  # It may be drawn at any size, so it keeps the pixels to cover the canvas.
                zoom = max(zoom, canvas.width / box.width, canvas.height / box.height)
            if aimed:
                picture = flatten.cropped(inset, box)
            return None, Trace(
                shapes=[flatten.image(picture, box, zoom, "none" if aimed else alignment(context))]
            )
        clipped = aimed or "slice" in alignment(context)
        slot = Slot(box, (inset,), clipped, context.matrix, name[:200], self._origin, context.opacity, aimed)
        return slot, _stub(box)


class FaultyElement(NamedTuple):
    """A text or a picture with an attribute that cannot be read."""

    lifted: Lifted

    def lift(self, *_: object) -> Lifted:
        return self.lifted


Lifter = TextLifter | PictureLifter | FaultyElement


def lifter_of(
    element: Element, contexts: Contexts, in_layout: bool, around: Surroundings, known: dict[object, Lifter]
) -> tuple[Lifter, tuple[int, ...]]:
    """An element's lifter, and the numbers of the values that it takes. Templates share those in `known`."""
    parsed = around.parsed
    try:
        context = contexts.of(element)
    except BadValue as bad:
        finding = bad_value(bad.name, bad.value, parsed.locate(element), contexts.palette, bad.hint)
        return FaultyElement(Lifted(None, Trace(is_sound=False), (finding,))), ()
    lifter: Lifter
    holes: tuple[int, ...]
    if element.tag in (SVG + "image", SVG + "feImage"):
        hole = hole_in(svg.href(element))
        lifter = PictureLifter(element, context, in_layout, around)
        holes = () if hole is None else (hole,)
        stands_alone = True
    else:
        outlined = context.embedded or any(_is_sized_by_content(it, around.ids) for it in context.masks)
        lifter, holes = TextLifter(element, context, in_layout, around, outlined), holes_of(element)
        follows_shape = is_flowed(element, context) or element.find(f".//{SVG}textPath") is not None
        stands_alone = not (outlined or follows_shape)
    if stands_alone and parsed.source.templated:
        key = (context, around.canvas, parsed.source.file, HOLE.sub("\0", svg.serialize(element)))
        lifter = known.setdefault(key, lifter)
    return lifter, holes


def _is_sized_by_content(url: str, ids: Mapping[str, Element]) -> bool:
    """Such a clip path or mask would take its size from a text's stub, which covers the canvas."""
    target = ids.get(svg.linked_id(url))
    units = () if target is None else (target.get("clipPathUnits"), target.get("maskContentUnits"))
    return "objectBoundingBox" in units
