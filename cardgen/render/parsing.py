"""An SVG as a tree of elements, each of which knows where it was written."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.model.colors import BLACK, Color
from cardgen.model.drawing import SourceElement
from cardgen.model.findings import ORIGIN, Finding
from cardgen.render import svg
from cardgen.render.layout.reading import enclose_lone_parts, with_spacers_marked
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.css import fill_in_variables, inline_stylesheets
from cardgen.render.svg.references import choose_branches, expand_uses, too_many_elements
from cardgen.render.svg.rewrite import MeasureText, left_out, lift_viewport_transforms, resolve_transforms
from cardgen.render.svg.sanitize import bad_value
from cardgen.render.svg.style import Context
from cardgen.template.filled import hole, hole_in

_STAMPS = etree.XPath("//*[@stamp='true'][self::s:text or self::s:tspan]", namespaces={"s": svg.NAMESPACE})
#: No card has so many values.
_FIRST_OWN_HOLE = 10**7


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


class ParsedSvg:
    """`origins` has every element of the deck's templates. Raises DeckError if it is no SVG."""

    def __init__(self, source: SvgSource, origins: Sequence[SourceElement]) -> None:
        self.source, self._origins = source, origins
        self.root = self._parse()
        view = svg.view_box(self.root)
        if view is None:
            hint = 'Add one, such as viewBox="0 0 180 252" for a poker card.'
            raise refusal("bad-svg", self.locate(self.root), "the SVG has no sound `viewBox`", hint)
        self.view = view
        #: By the number of a hole: the words that the SVG itself gives it, and those for a record's digest.
        self.values: dict[int, str] = {}
        self.blank_stamps: dict[int, str] = {}
        self._open_stamps()

    def origin(self, element: Element) -> SourceElement:
        number = element.get(ORIGIN, "") if self.source.templated else ""
        if number.isdecimal() and int(number) < len(self._origins):
            return self._origins[int(number)]
        return SourceElement(Place(self.source.file, 0 if self.source.templated else element.sourceline or 0))

    def locate(self, element: Element) -> Place:
        return self.origin(element).place

    def width_in_pixels(self) -> float:
        """The width that the SVG asks a browser for, or 0."""
        try:
            return max(0, svg.length(self.root.get("width", "0")))
        except ValueError:
            return 0

    def _open_stamps(self) -> None:
        """Make a hole of all the words in each stamp, and note what a blank one has there."""
        for stamp in _STAMPS(self.root)[::-1]:
            spots = [(stamp, "text"), *product(stamp.iterdescendants(), ("text", "tail"))]
            for element, spot in spots:
                words = getattr(element, spot) or ""
                if (number := hole_in(words)) is None:
                    number = _FIRST_OWN_HOLE + len(self.values)
                    self.values[number] = words
                    setattr(element, spot, hole(number))
                self.blank_stamps[number] = "0" if element is stamp else ""

    def simplify(self, top: Context, language: str, measure: MeasureText) -> list[Finding]:
        """Settle all that decides which texts and pictures there are, and where."""
        root, place = self.root, Place(self.source.file)
        width = self.width_in_pixels() or self.view.width
        try:
            rules = inline_stylesheets(root, (width, width * self.view.height / self.view.width))
            findings = [Finding(left_out(what, place)) for what in rules]
        except BadValue as bad:
            findings = [bad_value(bad.name, bad.value, place, self.source.palette)]
            etree.strip_elements(root, SVG + "style")
        if "var(" in self.source.text:
            fill_in_variables(root, {})
        choose_branches(root, language)
        if self.source.templated and not self.source.finished:
            enclose_lone_parts(root)
        resolve_transforms(root, top, measure)
        expand_uses(root, self.view, place)
        lift_viewport_transforms(root)
        return findings

    def _parse(self) -> Element:
        text = self.source.text
        if text.count("<") - text.count("</") > limits.SVG_ELEMENTS:
            raise too_many_elements(Place(self.source.file))
        if svg.NAMESPACE not in text:
            text = text.replace("<svg", f'<svg xmlns="{svg.NAMESPACE}"', 1)
        try:
            root = svg.parse(with_spacers_marked(text))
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
        numbers = [int(n) for n in re.findall(rf'{ORIGIN}="(\d{{1,9}})"', before)]
        known = [n for n in numbers if n < len(self._origins)]
        return self._origins[known[-1]].place if known else Place(self.source.file)
