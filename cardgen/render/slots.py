"""Taking the texts and pictures out of an SVG, into slots, and leaving a stub for each."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, refusal, warning
from cardgen.model.colors import BLACK, Color
from cardgen.model.drawing import STUB, Inset, Part, Picture, Run, Slot
from cardgen.model.findings import ORIGIN, Finding
from cardgen.model.geometry import Box
from cardgen.render import flatten, svg
from cardgen.render.lettering.boxes import BoxedText, Surroundings, TextSetter
from cardgen.render.lettering.keywords import CardKeywords
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.gradients import stretched_over
from cardgen.render.svg.picture_elements import alignment, is_aimed, landing, own_box
from cardgen.render.svg.references import LIFTED, by_id
from cardgen.render.svg.rewrite import left_out, unknown_effects
from cardgen.render.svg.sanitize import bad_value, misspelt_attributes
from cardgen.render.svg.style import Context, Contexts
from cardgen.text.shaping import text_box

#: What belongs to the element as a whole, and so stays on the group that takes its place.
_KEPT = ("id", "transform", "opacity", "clip-path", "mask", "filter", "mix-blend-mode")
_WHATEVER_THE_TEXT = ("missing-font", "missing-style", "installed-font", "unsupported-svg", "no-hyphenation")

FindPicture = Callable[[str, Path, Color], tuple[Picture, tuple[Finding, ...]]]


@dataclass(frozen=True)
class SvgSource:
    """An SVG to compose. `palette` has the deck's colour names, and `color` is what `currentColor` means.

    A `finished` one is someone's artwork, with no Jinja2 in it.
    """

    text: str
    file: Path
    templated: bool = False
    palette: Mapping[str, str] = field(default_factory=dict)
    color: Color = BLACK
    finished: bool = False
    keywords: CardKeywords | None = None


class InLayout(NamedTuple):
    """The box that a row or a column gave to a picture, or to a `text` and the `scale` to set it at."""

    box: Box
    scale: float
    text: BoxedText | None


@dataclass
class SlotExtractor:
    """For one SVG. `top` is the context outside its root, and `known` has the slots of earlier ones."""

    root: Element
    source: SvgSource
    canvas: Box
    top: Context
    setter: TextSetter
    find: FindPicture
    locate: Callable[[Element], Place]
    known: dict[object, Any]
    template_ids: Collection[str]

    def __post_init__(self) -> None:
        self.slots: list[Slot] = []
        self.findings: list[Finding] = []
        self.contexts = Contexts(self.top)
        self.in_layout: dict[Element, InLayout] = {}
        self._characters = 0
        source = self.source
        self.around = Surroundings(
            lambda link: self.by_id.get(link),
            self.contexts,
            source.templated,
            source.keywords,
            self.template_ids,
        )

    def run(self) -> tuple[tuple[Slot, ...], list[Finding]]:
        for element in list(self.root.iter(*LIFTED)):
            self._require_few_characters()
            if element.getparent() is not None:  # Else it stood inside one that was lifted.
                self._lift(element)
        return tuple(self.slots), self.findings

    def boxed_text(self, element: Element, context: Context) -> BoxedText | None:
        """A text of a row or a column, measured. None if it is empty or faulty."""
        self._require_few_characters()
        key = (context, element.text, self.source.keywords)
        is_plain = _is_plain(element, context)
        if not (text := self.known.get(key) if is_plain else None):
            problems: list[Diagnostic] = []
            try:
                text = self.setter.measure(element, context, self.around, problems)
            except DeckError as failure:
                problems += failure.diagnostics
            self._tell(problems, self.locate(element), text.source if text else "")
            if is_plain and text and not problems and "{" not in text.source and not self.source.keywords:
                self.known[key] = text
        self._count(text.source if text else "")
        return text

    def picture(self, name: str, context: Context) -> Picture:
        picture, findings = self.find(name, self.source.file.parent, context.color("color", BLACK) or BLACK)
        self.findings += findings
        return picture

    def _count(self, text: str) -> None:
        self._characters += min(max(len(text), 20), limits.TEXT_CHARACTERS)

    def _require_few_characters(self) -> None:
        if self._characters > limits.DRAWING_CHARACTERS:
            message = f"the drawing has more than the limit of {limits.DRAWING_CHARACTERS:,} characters"
            raise refusal("limit", Place(self.source.file), message, "Look for a loop that repeats a text.")

    def _tell(self, problems: list[Diagnostic], place: Place, about: str) -> None:
        for item in problems:
            blamed = "" if item.place or item.code in _WHATEVER_THE_TEXT else about
            self.findings.append(Finding(replace(item, place=item.place or place), blamed))

    @cached_property
    def by_id(self) -> dict[str, Element]:
        return by_id(self.root)

    def _lift(self, element: Element) -> None:
        """Put a stub, or plain shapes, in the place of a text or a picture."""
        place, about = self.locate(element), svg.href(element)
        problems: list[Diagnostic] = []
        context, shapes = None, []
        try:
            context = self.contexts.of(element)
            problems += misspelt_attributes(element, self.locate, has_radius=element in self.in_layout)
            if element.tag == SVG + "feImage":
                self._filter_picture(element)
                return
            if "style" in context.own:
                problems += (left_out(what, place) for what in unknown_effects(context.own))
            if context.invisible and (context.hidden or "visible" not in svg.serialize(element)):
                pass
            elif element.tag == SVG + "image":
                shapes = [] if context.invisible else self._picture(element, context, place)
            else:
                about, shapes = self._set(element, context, place, problems)
                if element not in self.in_layout:
                    self._count(about)
        except BadValue as bad:
            self.findings.append(bad_value(bad.name, bad.value, place, self.source.palette, bad.hint))
        except DeckError as failure:
            problems += failure.diagnostics
        self._tell(problems, place, about)
        kept = {name: context.own[name] for name in _KEPT if name in context.own} if context else {}
        origin = element.get(ORIGIN)
        element.clear()
        parent = element.getparent()
        if parent.tag == SVG + "clipPath" and shapes:  # A clip path may hold no group.
            element.tag = SVG + "path"
            element.attrib.update({**kept, "d": "".join(shape.get("d", "") for _, shape in shapes)})
            return
        element.tag = SVG + "g"
        if blend := kept.pop("mix-blend-mode", ""):
            kept["style"] = f"mix-blend-mode:{blend}"
        if kept:
            element.attrib.update({**kept, ORIGIN: origin or ""})
        for name, attributes in shapes:
            etree.SubElement(element, SVG + name, attributes)

    def _set(
        self, element: Element, context: Context, place: Place, problems: list[Diagnostic]
    ) -> tuple[str, list[flatten.Shape]]:
        """Most of a deck's short texts, such as costs and types, are on many cards and are set once."""
        alone, given = self.source.templated and _is_plain(element, context), self.in_layout.get(element)
        outlined = context.embedded or any(map(self._is_sized_by_content, context.masks))
        key = (context, self.canvas, element.text, self.source.keywords, given and given[:2])
        if alone and not outlined and (slot := self.known.get(key)):
            return slot.source, [self._stub(slot)]
        if given and given.text:
            text, parts = given.text.source, given.text.set(given.box, given.scale, problems)
        else:
            text, parts = self.setter.set(element, context, self.around, problems)
        if parts and not any(isinstance(part, Inset) or part.color.alpha for part in parts):
            hint = 'Give it a `fill`. It may be inheriting `fill="none"` from the `<svg>` or a group.'
            problems.append(warning("hidden-text", place, "a text has no fill, so it does not print", hint))
        shapes = self._text(text, parts, context, place, outlined)
        if alone and parts and len(shapes) == 1 and not (problems or outlined or self.slots[-1].insets):
            self.known[key] = self.slots[-1]
        return text, shapes

    def _is_sized_by_content(self, url: str) -> bool:
        """Such a clip path or mask would take its size from a text's stub, which covers the canvas."""
        target = self.by_id.get(svg.linked_id(url))
        units = () if target is None else (target.get("clipPathUnits"), target.get("maskContentUnits"))
        return "objectBoundingBox" in units

    def _text(
        self, text: str, parts: list[Part], context: Context, place: Place, outlined: bool
    ) -> list[flatten.Shape]:
        """Text is drawn as outlines where the painter must see it, as for a gradient or a filter."""
        if not parts:
            return []
        shapes: list[flatten.Shape] = []
        if outlined or any(isinstance(part, Run) and part.brush.server for part in parts):
            shapes = self._outlines(parts, outlined and not context.defined)
            # Unseen text over the outlines keeps the PDF searchable.
            unseen = Color(0, 0, 0, 0)
            parts = [
                part._replace(color=unseen) for part in parts if isinstance(part, Run) and not part.stroke
            ]
        if context.defined or not parts:
            return shapes
        # The stub covers the whole canvas, so that the frame is the same whatever the text.
        box = context.matrix.inverse().box(self.canvas)
        stub = self._stub(Slot(box, tuple(parts), False, context.matrix, text, place, context.opacity))
        # A filter would make a picture of a stub. Without one the slot is not painted, but preflight sees it.
        return shapes if outlined else [*shapes, stub]

    def _outlines(self, parts: list[Part], with_box: bool) -> list[flatten.Shape]:
        shapes, box = flatten.outlines(parts), text_box(parts)
        for _, paint in shapes:
            for role in ("fill", "stroke"):
                if paint.get(role, "").startswith("url("):
                    paint[role] = stretched_over(paint[role], box, self.by_id)
        # A filter or a mask takes its size from the text's box, which is larger than the letters.
        unpainted = ("rect", {**svg.box_attributes(box), "fill": "none", "stroke": "none"})
        return [unpainted, *shapes] if with_box else shapes

    def _picture(self, element: Element, context: Context, place: Place) -> list[flatten.Shape]:
        if not (name := svg.href(element)):
            return []
        picture, given = self.picture(name, context), self.in_layout.get(element)
        if slot := self.known.get(key := (context, picture, name, place, given)):
            return [self._stub(slot)]
        box = given.box if given else own_box(picture, context)
        if min(box.width, box.height) < 1e-3:
            return []
        inset, aimed = Inset(picture, landing(picture, box, context)), is_aimed(context)
        if context.embedded:
            zoom = context.matrix.zoom
            if context.defined:  # It may be drawn at any size, so it keeps the pixels to cover the canvas.
                zoom = max(zoom, self.canvas.width / box.width, self.canvas.height / box.height)
            if aimed:
                picture = flatten.cropped(inset, box)
            return [flatten.image(picture, box, zoom, "none" if aimed else alignment(context))]
        clipped = aimed or "slice" in alignment(context)
        self.known[key] = Slot(
            box, (inset,), clipped, context.matrix, name[:200], place, context.opacity, aimed
        )
        return [self._stub(self.known[key])]

    def _filter_picture(self, element: Element) -> None:
        """The sanitizer trusts the data in a `<feImage>`, so none of the user's own may stay there."""
        name = svg.href(element)
        for link in ("href", svg.XLINK_HREF):
            element.attrib.pop(link, None)
        if name and not name.startswith("#"):
            picture, findings = self.find(name, self.source.file.parent, BLACK)
            self.findings += findings
            name = flatten.data_uri(picture, self.canvas.width, self.canvas.height)
        if name:
            element.set("href", name)

    def _stub(self, slot: Slot) -> flatten.Shape:
        self.slots.append(slot)
        return stub(slot.box, len(self.slots) - 1)


def _is_plain(element: Element, context: Context) -> bool:
    """Whether its words and its context are all that decide how a text is set."""
    return not len(element) and context.own.keys().isdisjoint(("shape-inside", "shape-subtract", "avoid"))


def stub(box: Box, number: int) -> flatten.Shape:
    return "image", {**svg.box_attributes(box), "preserveAspectRatio": "none", "href": f"{STUB}{number}"}
