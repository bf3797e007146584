"""SVG source to a Drawing: its text set, its pictures found, and the rest cleaned into a frame."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from lxml import etree

from cardgen import limits
from cardgen.colors import BLACK, Color
from cardgen.diagnostics import DeckError, Diagnostic, Place, refusal
from cardgen.drawing import STUB, Drawing, Inset, Part, Picture, Run, Slot
from cardgen.geometry import Box, CardFormat, decimal, size_text
from cardgen.render import flatten, svg
from cardgen.render.findings import Finding
from cardgen.render.reuse import expand_uses
from cardgen.render.style import BadValue, Context, inline_stylesheets
from cardgen.render.survey import LIFTED, by_id, check_references, too_many_elements
from cardgen.render.svg import ORIGIN, SVG, Element
from cardgen.render.text import TextSetter
from cardgen.render.vet import Vetter, bad_value

#: What belongs to the element as a whole, and so stays on the group that takes its place.
_KEPT = ("id", "transform", "opacity", "clip-path", "mask", "filter", "mix-blend-mode")
_FITS = {"cover": "xMidYMid slice", "contain": "xMidYMid meet", "stretch": "none"}
_ROOT_ONLY = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "version", "overflow")
_WHATEVER_THE_TEXT = ("missing-font", "missing-style", "installed-font", "unsupported-svg")
_ASPECT_TOLERANCE = 0.02
_PICTURE_SIZE = 360.0

FindPicture = Callable[[str, Path, Color], tuple[Picture, tuple[Finding, ...]]]


@dataclass(frozen=True)
class Source:
    """An SVG to compose. `palette` has the deck's colour names, and `color` is what `currentColor` means."""

    text: str
    file: Path
    templated: bool = False
    palette: Mapping[str, str] = field(default_factory=dict)
    color: Color = BLACK


def face_canvas(card: CardFormat) -> Box:
    """The trim with room for the bleed, at a hexagon's points too."""
    return Box(0, 0, card.width, card.height).grown(card.bleed * 1.25 + 1)


class Composer:
    def __init__(self, setter: TextSetter, origins: list[Place]) -> None:
        self.setter, self.origins = setter, origins
        self.roots: dict[object, Context] = {}
        self.slots: dict[object, Slot] = {}
        self.frames: dict[object, tuple[str, list[Finding]]] = {}

    def compose(
        self, source: Source, find: FindPicture, card: CardFormat | None = None
    ) -> tuple[Drawing, tuple[Finding, ...]]:
        """With `card` it is a face, else a picture. Raises DeckError if it is no SVG at all."""
        return _Job(self, source, find, card).run()


class _Job:
    def __init__(self, shared: Composer, source: Source, find: FindPicture, card: CardFormat | None) -> None:
        self.shared, self.source, self.find = shared, source, find
        self.findings: list[Finding] = []
        self.slots: list[Slot] = []
        self.root = self._parse()
        view = svg.view_box(self.root)
        if view is None:
            hint = 'Add one, such as viewBox="0 0 180 252" for a poker card.'
            raise refusal("bad-svg", self.locate(self.root), "the SVG has no sound `viewBox`", hint)
        self.view = view
        if card:
            self._check_proportions(card)
            self.trim, self.canvas = Box(0, 0, card.width, card.height), face_canvas(card)
        else:
            zoom = _PICTURE_SIZE / max(view.width, view.height)
            self.trim = self.canvas = Box(0, 0, max(view.width * zoom, 1), max(view.height * zoom, 1))

    def run(self) -> tuple[Drawing, tuple[Finding, ...]]:
        source = self.source
        key = (self.view, self.trim, source.templated, source.color)
        if (top := self.shared.roots.get(key)) is None:
            top = Context(
                svg.mapping(self.view, self.trim), self.view, source.palette, {"color": source.color.css}
            )
            self.shared.roots[key] = top
        try:
            inline_stylesheets(self.root)
        except BadValue as bad:
            self.findings.append(bad_value(bad.name, bad.value, Place(source.file), source.palette))
            etree.strip_elements(self.root, SVG + "style")
        expand_uses(self.root, Place(source.file))
        contexts = {None: top}
        for element in list(self.root.iter(*LIFTED)):
            if element.getparent() is not None:  # Else it stood inside one that was lifted.
                self._lift(element, contexts)
        frame, findings = self._frame()
        drawing = Drawing(frame, self.canvas, tuple(self.slots))
        if drawing.elements > limits.SVG_ELEMENTS:
            raise too_many_elements(Place(source.file))
        return drawing, (*self.findings, *findings)

    def locate(self, element: Element) -> Place:
        origin = element.get(ORIGIN, "") if self.source.templated else ""
        if origin.isdecimal() and int(origin) < len(self.shared.origins):
            return self.shared.origins[int(origin)]
        return Place(self.source.file, 0 if self.source.templated else element.sourceline or 0)

    @cached_property
    def by_id(self) -> dict[str, Element]:
        return by_id(self.root)

    def _parse(self) -> Element:
        text = self.source.text
        if text.count("<") - text.count("</") > limits.SVG_ELEMENTS:
            raise too_many_elements(Place(self.source.file))
        if svg.NAMESPACE not in text:
            text = text.replace("<svg", f'<svg xmlns="{svg.NAMESPACE}"', 1)
        try:
            root = svg.parse(text)
        except etree.XMLSyntaxError as cause:
            message = re.sub(r",? line \d+(, column \d+)?", "", cause.msg or "it is empty").strip()
            hint = "Close every tag, and write `&` as `&amp;` and `<` as `&lt;`."
            raise refusal(
                "bad-svg", self._place_at(text, *cause.position), f"the SVG is broken: {message}", hint
            ) from None
        if root.tag != SVG + "svg":
            raise refusal(
                "bad-svg", Place(self.source.file), "this is not an SVG file", "It must start with `<svg`."
            )
        return root

    def _place_at(self, text: str, line: int, column: int) -> Place:
        if not self.source.templated:
            return Place(self.source.file, line, column)
        lines = text.strip().split("\n")[:line]
        before = "".join([*lines[:-1], lines[-1][:column]]) if lines else ""
        origins = [int(n) for n in re.findall(rf'{ORIGIN}="(\d{{1,9}})"', before)]
        known = [n for n in origins if n < len(self.shared.origins)]
        return self.shared.origins[known[-1]] if known else Place(self.source.file)

    def _check_proportions(self, card: CardFormat) -> None:
        if abs(self.view.width / self.view.height / (card.width / card.height) - 1) > _ASPECT_TOLERANCE:
            view = f"{decimal(self.view.width, 2)} x {decimal(self.view.height, 2)}"
            size = size_text(card.width, card.height)
            message = f"the template is {view}, which is not the shape of a card of {size}"
            hint = "Set `card: size:` to match, or make the `viewBox` the trimmed card, without its bleed."
            raise refusal("template-size", self.locate(self.root), message, hint)

    def _context(self, element: Element, contexts: dict[Element, Context]) -> Context:
        if (context := contexts.get(element)) is None:
            context = contexts[element] = self._context(element.getparent(), contexts).enter(element)
        return context

    def _lift(self, element: Element, contexts: dict[Element, Context]) -> None:
        """Put a stub, or plain shapes, in the place of a text or a picture."""
        place, about = self.locate(element), svg.href(element)
        problems: list[Diagnostic] = []
        context, shapes = None, []
        try:
            context = self._context(element, contexts)
            if element.tag == SVG + "feImage":
                self._filter_picture(element)
                return
            if context.invisible:
                pass
            elif element.tag == SVG + "image":
                shapes = self._picture(about, context, place)
            else:
                about, shapes = self._set(element, context, place, problems)
        except BadValue as bad:
            self.findings.append(bad_value(bad.name, bad.value, place, self.source.palette))
        except DeckError as failure:
            problems += failure.diagnostics
        for item in problems:
            blamed = "" if item.place or item.code in _WHATEVER_THE_TEXT else about
            self.findings.append(Finding(replace(item, place=item.place or place), blamed))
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
        alone = self.source.templated and not len(element) and "shape-inside" not in context.own
        key = (context, self.canvas, element.text)
        if alone and (slot := self.shared.slots.get(key)):
            return slot.source, [self._stub(slot)]
        setter, templated = self.shared.setter, self.source.templated
        text, parts = setter.set(element, context, lambda link: self.by_id.get(link), templated, problems)
        shapes = self._text(text, parts, context, place)
        plain = parts and not (problems or context.embedded or context.patterned or self.slots[-1].insets)
        if alone and plain:
            self.shared.slots[key] = self.slots[-1]
        return text, shapes

    def _text(self, text: str, parts: list[Part], context: Context, place: Place) -> list[flatten.Shape]:
        if not parts:
            return []
        shapes: list[flatten.Shape] = []
        if context.embedded or context.patterned:
            paint = context.inherited if context.patterned else {}
            shapes = flatten.outlines(parts, paint)
            # Unseen text over the outlines keeps the PDF searchable.
            unseen = Color(0, 0, 0, 0)
            parts = [
                part._replace(color=unseen) for part in parts if isinstance(part, Run) and not part.stroke
            ]
        if context.embedded:
            return shapes
        # The stub covers the whole canvas, so that the frame is the same whatever the text.
        box = context.matrix.inverse().box(self.canvas)
        return [
            *shapes,
            self._stub(Slot(box, tuple(parts), False, context.matrix, text, place, context.opacity)),
        ]

    def _picture(self, name: str, context: Context, place: Place) -> list[flatten.Shape]:
        if not name:
            return []
        picture, findings = self.find(name, self.source.file.parent, context.color("color", BLACK) or BLACK)
        self.findings += findings
        if slot := self.shared.slots.get(key := (context, picture, name, place)):
            return [self._stub(slot)]
        own, box = context.own, context.box(-1, -1)
        if box.width < 0 or box.height < 0:
            aspect = picture.width / picture.height
            width = box.width if box.width >= 0 else box.height * aspect if box.height >= 0 else picture.width
            box = Box(box.x, box.y, width, box.height if box.height >= 0 else width / aspect)
        if min(box.width, box.height) < 1e-3:
            return []
        fit = own.get("fit") or own.get("preserveAspectRatio") or "contain"
        try:
            inset = Inset(picture, svg.fitted(picture.width, picture.height, box, _FITS.get(fit, fit)))
        except ValueError:
            raise BadValue("fit", fit) from None
        if context.embedded:
            return [flatten.image(picture, box, context.matrix.zoom, _FITS.get(fit, fit))]
        clipped = "slice" in _FITS.get(fit, fit)
        self.shared.slots[key] = Slot(
            box, (inset,), clipped, context.matrix, name[:200], place, context.opacity
        )
        return [self._stub(self.shared.slots[key])]

    def _filter_picture(self, element: Element) -> None:
        """The vetter trusts the data in a `<feImage>`, so none of the user's own may stay there."""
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

    def _frame(self) -> tuple[str, list[Finding]]:
        key = (svg.serialize(self.root), self.canvas, self.source.file, self.source.color)
        if key not in self.shared.frames:
            check_references(self.root, Place(self.source.file))
            vetter = Vetter(self.source.palette, self.locate)
            for name in _ROOT_ONLY:
                self.root.attrib.pop(name, None)
            vetter.clean(self.root)
            self.root.tag = SVG + "g"
            # The inner `<svg>` keeps percentages true to the template's own `viewBox`.
            size = f'width="{decimal(self.trim.width)}" height="{decimal(self.trim.height)}"'
            view = f'viewBox="{" ".join(decimal(n, 6) for n in self.view)}" preserveAspectRatio="none"'
            inner = f'<svg {size} {view} overflow="visible" color="{self.source.color.css}">'
            frame = f"{svg.canvas_tag(self.canvas)}{inner}{svg.serialize(self.root)}</svg></svg>"
            self.shared.frames[key] = (frame, vetter.findings)
        return self.shared.frames[key]


@lru_cache(maxsize=1024)
def stub(box: Box, number: int) -> flatten.Shape:
    return "image", {**svg.box_attributes(box), "preserveAspectRatio": "none", "href": f"{STUB}{number}"}
