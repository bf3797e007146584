"""SVG source to a Drawing: its text set, its pictures found, and the rest cleaned into a frame."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.model.drawing import Drawing
from cardgen.model.findings import ORIGIN, Finding
from cardgen.model.geometry import Box, CardFormat, decimal
from cardgen.render import svg
from cardgen.render.layout.arranging import lay_out_all, with_spacers_marked
from cardgen.render.lettering.boxes import TextSetter
from cardgen.render.slots import FindPicture, SlotExtractor, SvgSource
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.css import fill_in_variables, inline_stylesheets
from cardgen.render.svg.references import (
    by_id,
    check_references,
    choose_branches,
    expand_uses,
    too_many_elements,
)
from cardgen.render.svg.rewrite import left_out, resolve_transforms, rewrite_for_painter
from cardgen.render.svg.sanitize import Sanitizer, bad_value
from cardgen.render.svg.style import BROWSER_SIZE, Context, Contexts
from cardgen.text.shaping import text_box

_ROOT_ONLY = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "version", "overflow")
_PICTURE_SIZE = 360.0
_POINTS_PER_PIXEL = 0.75


def face_canvas(card: CardFormat) -> Box:
    """The trim with room for the bleed, at a hexagon's points too."""
    return Box(0, 0, card.width, card.height).grown(card.bleed * 1.25 + 1)


class Composer:
    def __init__(
        self, setter: TextSetter, origins: list[Place], template_ids: Collection[str], language: str
    ) -> None:
        """`origins` and `template_ids` grow as templates are read."""
        self.template_ids, self.language = template_ids, language
        self.setter, self.origins = setter, origins
        self.roots: dict[object, Context] = {}
        self.slots: dict[object, Any] = {}
        self.frames: dict[object, tuple[str, list[Finding]]] = {}

    def compose(
        self, source: SvgSource, find: FindPicture, card: CardFormat | None = None
    ) -> tuple[Drawing, tuple[Finding, ...]]:
        """With `card` it is a face, else a picture. Raises DeckError if it is no SVG at all."""
        return ParsedSvg(self, source, find).draw(card)


class ParsedSvg:
    """One SVG, whose `view` can be looked at before it is drawn, once. Raises DeckError if it is no SVG."""

    def __init__(self, shared: Composer, source: SvgSource, find: FindPicture) -> None:
        self.shared, self.source, self.find = shared, source, find
        self.findings: list[Finding] = []
        self._has_layout = "<row" in source.text or "<column" in source.text
        self.root = self._parse()
        view = svg.view_box(self.root)
        if view is None:
            hint = 'Add one, such as viewBox="0 0 180 252" for a poker card.'
            raise refusal("bad-svg", self.locate(self.root), "the SVG has no sound `viewBox`", hint)
        self.view = view

    def draw(self, card: CardFormat | None, box: Box | None = None) -> tuple[Drawing, tuple[Finding, ...]]:
        """With `card` it is a face, whose `viewBox` fills `box` or else the trim. Raises DeckError."""
        source, view = self.source, self.view
        if card:
            self.box, self.canvas = box or card.extent(), face_canvas(card)
        else:
            zoom = _PICTURE_SIZE / max(view.width, view.height)
            self.box = self.canvas = Box(0, 0, max(view.width * zoom, 1), max(view.height * zoom, 1))
        top = self._top_context()
        shared = self.shared
        extractor = SlotExtractor(
            self.root,
            source,
            self.canvas,
            top,
            shared.setter,
            self.find,
            self.locate,
            shared.slots,
            shared.template_ids,
        )
        self._simplify(extractor)
        if self._has_layout:
            lay_out_all(extractor, card)
        slots, lifted = extractor.run()
        frame, findings = self._frame(top)
        drawing = Drawing(frame, self.canvas, slots)
        if drawing.elements > limits.SVG_ELEMENTS:
            raise too_many_elements(Place(source.file))
        return drawing, (*self.findings, *dict.fromkeys(lifted), *findings)

    def _top_context(self) -> Context:
        source = self.source
        key = (self.view, self.box, source.templated, source.finished, source.color)
        if (top := self.shared.roots.get(key)) is None:
            size = BROWSER_SIZE if source.finished else 12.0
            matrix, inherited = (
                svg.mapping(self.view, self.box),
                {"color": source.color.css, "lang": self.shared.language},
            )
            top = Context(matrix, self.view, source.palette, inherited, {}, size, size, source.finished)
            self.shared.roots[key] = top
        return top

    def _simplify(self, extractor: SlotExtractor) -> None:
        """Settle all that decides which texts and pictures there are, and where."""
        root, place = self.root, Place(self.source.file)
        width = self._width_in_pixels() or self.view.width
        try:
            rules = inline_stylesheets(root, (width, width * self.view.height / self.view.width))
            self.findings += (Finding(left_out(what, place)) for what in rules)
        except BadValue as bad:
            self.findings.append(bad_value(bad.name, bad.value, place, self.source.palette))
            etree.strip_elements(root, SVG + "style")
        if "var(" in self.source.text:
            fill_in_variables(root, {})
        choose_branches(root, self.shared.language)
        resolve_transforms(root, extractor.top, partial(self._text_box, extractor))
        expand_uses(root, self.view, place)

    def _text_box(self, extractor: SlotExtractor, element: Element, context: Context) -> Box | None:
        around = extractor.around._replace(find=by_id(self.root).get, contexts=Contexts(extractor.top))
        _, parts = self.shared.setter.set(element, context, around, [])
        return text_box(parts) if parts else None

    def _width_in_pixels(self) -> float:
        """The width that the SVG asks a browser for, or 0."""
        try:
            return max(0, svg.length(self.root.get("width", "0")))
        except ValueError:
            return 0

    def locate(self, element: Element) -> Place:
        origin = element.get(ORIGIN, "") if self.source.templated else ""
        if origin.isdecimal() and int(origin) < len(self.shared.origins):
            return self.shared.origins[int(origin)]
        return Place(self.source.file, 0 if self.source.templated else element.sourceline or 0)

    def _parse(self) -> Element:
        text = self.source.text
        if text.count("<") - text.count("</") > limits.SVG_ELEMENTS:
            raise too_many_elements(Place(self.source.file))
        if svg.NAMESPACE not in text:
            text = text.replace("<svg", f'<svg xmlns="{svg.NAMESPACE}"', 1)
        try:
            root = svg.parse(with_spacers_marked(text) if self._has_layout else text)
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

    def _frame(self, top: Context) -> tuple[str, list[Finding]]:
        key = (svg.serialize(self.root), self.canvas, self.box, self.source.file, self.source.color)
        if key not in self.shared.frames:
            check_references(self.root, Place(self.source.file))
            sanitizer = Sanitizer(self.source.palette, self.locate, self.source.finished)
            width = self._width_in_pixels()
            unknown = rewrite_for_painter(
                self.root, top, self.box.width / width if width else _POINTS_PER_PIXEL
            )
            sanitizer.findings += (Finding(left_out(what, self.locate(element))) for element, what in unknown)
            for name in _ROOT_ONLY:
                self.root.attrib.pop(name, None)
            sanitizer.clean(self.root)
            self.root.tag = SVG + "g"
            # The inner `<svg>` keeps percentages true to the template's own `viewBox`.
            size = f'width="{decimal(self.box.width)}" height="{decimal(self.box.height)}"'
            if self.box.x or self.box.y:
                size += f' x="{decimal(self.box.x)}" y="{decimal(self.box.y)}"'
            view = f'viewBox="{" ".join(decimal(n, 6) for n in self.view)}" preserveAspectRatio="none"'
            inner = f'<svg {size} {view} overflow="visible" color="{self.source.color.css}">'
            frame = f"{svg.canvas_tag(self.canvas)}{inner}{svg.serialize(self.root)}</svg></svg>"
            self.shared.frames[key] = (frame, sanitizer.findings)
        return self.shared.frames[key]
