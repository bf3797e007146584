"""Writing a frame: the SVG with its boxes painted, a stub for each slot, and nothing but plain shapes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy

from lxml import etree

from cardgen.diagnostics import Place
from cardgen.model.drawing import STUB
from cardgen.model.findings import ORIGIN, Finding
from cardgen.model.geometry import Box, decimal
from cardgen.render import svg
from cardgen.render.layout.arranging import Arranged
from cardgen.render.layout.painting import paint_box
from cardgen.render.parsing import ParsedSvg
from cardgen.render.slots import Lifted, Trace
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.css import properties
from cardgen.render.svg.gradients import stretched_over
from cardgen.render.svg.references import by_id, check_references
from cardgen.render.svg.rewrite import left_out, rewrite_for_painter
from cardgen.render.svg.sanitize import Sanitizer
from cardgen.render.svg.style import Context

#: What belongs to a text or a picture as a whole, and so stays on the group that takes its place.
_KEPT = ("id", "transform", "opacity", "clip-path", "mask", "filter", "mix-blend-mode")
_ROOT_ONLY = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "version", "overflow")
_POINTS_PER_PIXEL = 0.75

Frame = tuple[str, list[Finding]]


class FrameWriter:
    """For one SVG, whose `viewBox` fills `box`. `cleaned` has the frames of all the deck's SVGs."""

    def __init__(
        self,
        parsed: ParsedSvg,
        top: Context,
        box: Box,
        canvas: Box,
        holders: Mapping[Element, Element],
        cleaned: dict[object, Frame],
    ) -> None:
        self._parsed, self._top, self._box, self._canvas = parsed, top, box, canvas
        self._parts = [element for element, holder in holders.items() if element is holder]
        self._cleaned = cleaned
        self._written: dict[object, Frame] = {}

    def frame(self, layouts: Sequence[Arranged], lifted: Mapping[Element, Lifted]) -> Frame:
        """It is written only if no earlier card had the same boxes and stubs."""
        key = (*[it.outline for it in layouts], *[it.trace for it in lifted.values()])
        if (frame := self._written.get(key)) is None:
            root, source = self._painted(layouts, lifted), self._parsed.source
            text = (svg.serialize(root), self._canvas, self._box, source.file, source.color)
            if text not in self._cleaned:
                self._cleaned[text] = self._clean(root)
            frame = self._written[key] = self._cleaned[text]
        return frame

    def _painted(self, layouts: Sequence[Arranged], lifted: Mapping[Element, Lifted]) -> Element:
        root = deepcopy(self._parsed.root)
        copies = dict(zip(self._parsed.root.iter(), root.iter(), strict=True))
        placed = {element for layout in layouts for element in layout.placed}
        for element in self._parts:
            if element not in placed:
                svg.remove(copies[element])
        for number, layout in enumerate(layouts, 1):
            for at, (element, box) in enumerate(layout.placed.items()):
                paint_box(copies[element], box.part, box.area, box.content, f"cardgen-box-{number}-{at}")
        slots = 0
        for element, (slot, trace, _, _) in lifted.items():
            _leave(trace, copies[element], slots, root)
            if slot:
                slots += 1
        return root

    def _clean(self, root: Element) -> Frame:
        parsed, box, source = self._parsed, self._box, self._parsed.source
        check_references(root, Place(source.file))
        sanitizer = Sanitizer(source.palette, parsed.locate, source.finished)
        width = parsed.width_in_pixels()
        unknown = rewrite_for_painter(root, self._top, box.width / width if width else _POINTS_PER_PIXEL)
        sanitizer.findings += (Finding(left_out(what, parsed.locate(element))) for element, what in unknown)
        for name in _ROOT_ONLY:
            root.attrib.pop(name, None)
        sanitizer.clean(root)
        root.tag = SVG + "g"
        # The inner `<svg>` keeps percentages true to the template's own `viewBox`.
        size = f'width="{decimal(box.width)}" height="{decimal(box.height)}"'
        if box.x or box.y:
            size += f' x="{decimal(box.x)}" y="{decimal(box.y)}"'
        view = f'viewBox="{" ".join(decimal(n, 6) for n in parsed.view)}" preserveAspectRatio="none"'
        inner = f'<svg {size} {view} overflow="visible" color="{source.color.css}">'
        return f"{svg.canvas_tag(self._canvas)}{inner}{svg.serialize(root)}</svg></svg>", sanitizer.findings


def _leave(trace: Trace, element: Element, slot: int, root: Element) -> None:
    """Put a trace in the place of a text or a picture."""
    if trace.link is not None:
        # The sanitizer trusts the data in a `<feImage>`, so none of the user's own may stay there.
        svg.remove_href(element)
        if trace.link:
            element.set("href", trace.link)
        return
    shapes = [(name, dict(attributes)) for name, attributes in trace.shapes]
    for _, paint in shapes:
        for role in ("fill", "stroke"):
            if trace.letters and paint.get(role, "").startswith("url("):
                paint[role] = stretched_over(paint[role], trace.letters, by_id(root))
    if trace.stub:
        shapes.append(("image", stub(trace.stub, slot)))
    own = properties(element) if trace.is_sound else {}
    origin = element.get(ORIGIN, "")
    kept = {name: own[name].strip() for name in _KEPT if own.get(name, "inherit") != "inherit"}
    element.clear()
    if element.getparent().tag == SVG + "clipPath" and shapes:  # A clip path may hold no group.
        element.tag = SVG + "path"
        element.attrib.update({**kept, "d": "".join(shape.get("d", "") for _, shape in shapes)})
        return
    element.tag = SVG + "g"
    if blend := kept.pop("mix-blend-mode", ""):
        kept["style"] = f"mix-blend-mode:{blend}"
    if kept:
        element.attrib.update({**kept, ORIGIN: origin})
    for name, attributes in shapes:
        etree.SubElement(element, SVG + name, attributes)


def stub(box: Box, slot: int) -> dict[str, str]:
    """The attributes of the `<image>` that keeps a slot's place."""
    return {**svg.box_attributes(box), "preserveAspectRatio": "none", "href": f"{STUB}{slot}"}
