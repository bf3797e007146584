"""A face with little ink, for a template that has no low-ink look of its own.

Large fills become white with an outline, and large pictures fade. Small shapes keep their colours, which
carry meaning, and so does what lies on them. All else now lies on white, so what is light turns dark.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from cardgen.model.colors import BLACK, WHITE, Color, contrast, parse_color
from cardgen.model.drawing import STUB, Drawing, Inset, Part, Run, Slot
from cardgen.model.geometry import CORNER_RADIUS, IDENTITY, Box, CardFormat, decimal, path_data
from cardgen.model.values import QR
from cardgen.render import svg
from cardgen.render.svg import SVG, BadValue, Element
from cardgen.render.svg.css import set_property
from cardgen.render.svg.style import Context, outline_points

#: A shape is large if its box has more square points than this, which a badge of half an inch has not.
_LARGE, _BAR = 1500.0, (100.0, 6.0)
#: How much of a large picture's ink is left, and of a large icon's.
_FADED, _FADED_ICON = 0.2, 0.45
#: In points: an outline's width, the widest stroke that stays, and the card's own outline's inset.
_LINE, _WIDEST, _INSET = 0.6, 2.0, 4.5
_READABLE, _VISIBLE = 4.5, 2.0


class _Thinned(NamedTuple):
    """`kept` has the boxes of the small shapes that are dark enough to carry light words."""

    frame: str
    kept: tuple[Box, ...]


def with_little_ink(face: Drawing, card: CardFormat) -> Drawing:
    pictures = {at: box for at, slot in enumerate(face.slots) if (box := _picture_box(slot))}
    large = {
        at: _FADED_ICON if face.slots[at].source.startswith("{") else _FADED
        for at, box in pictures.items()
        if _is_large(box) and not face.slots[at].source.startswith(QR)
    }
    frame, kept = _thinned(face.frame, face.box, card, tuple(large.items()))
    slots = []
    for at, slot in enumerate(face.slots):
        parts = tuple(it if _lies_on(_box_of(it, slot), kept) else _readable_part(it) for it in slot.parts)
        if at in pictures and at not in large and parts == slot.parts:
            kept += (pictures[at],)
        slots.append(replace(slot, parts=parts, opacity=slot.opacity * large.get(at, 1)))
    unstamped = face.unstamped and with_little_ink(face.unstamped, card)
    # What is this pale needs no bleed.
    return replace(face, frame=frame, slots=tuple(slots), unstamped=unstamped, bleed_made=True)


def _picture_box(slot: Slot) -> Box | None:
    """An icon within a text has its words."""
    if not slot.insets or slot.insets[0].text:
        return None
    return slot.matrix.box(slot.box if slot.clipped else slot.insets[0].box)


def _is_large(box: Box) -> bool:
    """So is a bar across the card, whose height differs a little from card to card."""
    return box.width * box.height > _LARGE or (box.width > _BAR[0] and box.height > _BAR[1])


def _box_of(part: Part, slot: Slot) -> Box:
    return slot.matrix.box(
        part.box if isinstance(part, Inset) else Box(part.x, part.y - part.size / 2, part.width, 1)
    )


def _lies_on(box: Box, grounds: tuple[Box, ...]) -> bool:
    middle = Box(box.x + box.width / 2, box.y + box.height / 2, 0.01, 0.01)
    return any(ground.overlaps(middle) and ground.width > box.width * 0.8 for ground in grounds)


def _readable_part(part: Part) -> Part:
    if isinstance(part, Run):
        # The outline of a light text would blot a dark one.
        return part._replace(color=WHITE if part.stroke else _darkened(part.color, _READABLE))
    return part._replace(picture=_dark_icon(part.picture)) if isinstance(part.picture, Drawing) else part


@lru_cache(maxsize=1024)
def _darkened(color: Color, wanted: float) -> Color:
    """As little as makes it stand out from white. A light grey becomes black."""
    if contrast(color, WHITE) >= wanted:
        return color
    is_grey = max(color[:3]) - min(color[:3]) < 0.2
    steps = range(18 if is_grey else 0, 21)
    shades = (color.mixed(BLACK._replace(alpha=color.alpha), step / 20) for step in steps)
    return next(it for it in shades if contrast(it, WHITE) >= wanted)


@lru_cache(maxsize=256)
def _dark_icon(icon: Drawing) -> Drawing:
    """The same drawing, unless all its shapes are light."""
    root = svg.parse(icon.frame)
    paints = [
        (it, role, _color(context, role, root))
        for it, context, _ in _shapes(root, icon.box)
        for role in ("fill", "stroke")
    ]
    colors = [color for _, _, color in paints if color]
    if not colors or any(contrast(it, WHITE) >= _VISIBLE for it in colors):
        return icon
    for element, role, color in paints:
        if color:
            set_property(element, role, _darkened(color, _READABLE).css)
    return replace(icon, frame=svg.serialize(root))


@lru_cache(maxsize=256)
def _thinned(frame: str, canvas: Box, card: CardFormat, faded: tuple[tuple[int, float], ...]) -> _Thinned:
    root, kept, edge = svg.parse(frame), list[Box](), None
    for element, context, box in list(_shapes(root, canvas)):
        fill, stroke = _color(context, "fill", root), _color(context, "stroke", root)
        width = context.length("stroke-width", default=1) * context.matrix.zoom
        if _lies_on(box, tuple(kept)) and not _is_large(box):
            continue
        if fill and not _is_large(box) and contrast(fill, WHITE) >= _VISIBLE:
            kept.append(box)
            continue
        if _is_large(box) and any(it.alpha == 0 for it in _stops(context.inherited.get("fill", ""), root)):
            set_property(element, "fill", "none")  # A shade over a picture, for light words to lie on.
            continue
        if fill and _is_large(box):
            set_property(element, "fill", WHITE.css)
            set_property(element, "filter", None)
        inside = card.extent(-1)
        if fill and box.width > inside.width and box.height > inside.height:
            edge = fill if fill.alpha == 1 else edge
        elif line := stroke or fill:
            set_property(element, "stroke", _darkened(line, _VISIBLE).css)
            if not stroke or width > _WIDEST:
                set_property(element, "stroke-width", decimal(_LINE / context.matrix.zoom))
    for image in root.iter(SVG + "image"):
        number = svg.href(image).removeprefix(STUB)
        share = dict(faded).get(int(number)) if number.isdecimal() else _FADED
        if share:
            image.set("opacity", decimal(share))
    if edge and edge != WHITE:  # The background's colour may be what tells one kind of card from another.
        outline = path_data(card.outline(-_INSET, CORNER_RADIUS / 2 if card.shape == "rectangle" else 0))
        paint = {"fill": "none", "stroke": _darkened(edge, _VISIBLE).css, "stroke-width": decimal(2 * _LINE)}
        etree.SubElement(root, SVG + "path", paint, d=outline)
    return _Thinned(svg.serialize(root), tuple(kept))


def _shapes(root: Element, canvas: Box) -> Iterator[tuple[Element, Context, Box]]:
    """Each shape that is painted, in turn, with its box in points."""
    waiting = [(root, Context(IDENTITY, canvas, {}))]
    while waiting:
        element, around = waiting.pop()
        try:
            context = around.enter(element)
            points = outline_points(element, context) if element.tag != SVG + "image" else ()
        except BadValue:  # It has been told already.
            continue
        if not (context.hidden or context.defined):
            waiting += ((child, context) for child in reversed(element))
            if points:
                yield element, context, context.matrix.box(Box.around(points))


def _color(context: Context, role: str, root: Element) -> Color | None:
    """That of a gradient is its darkest stop's."""
    paint = context.inherited.get(role, "#000" if role == "fill" else "none")
    if paint.startswith("url("):
        return max(_stops(paint, root), key=lambda it: contrast(it, WHITE), default=Color(0.5, 0.5, 0.5))
    return context.color(role, BLACK if role == "fill" else None)


def _stops(paint: str, root: Element) -> list[Color]:
    stops = root.xpath("//*[@id=$name]/*[@stop-color]", name=svg.linked_id(paint)[1:])
    colors = ((parse_color(it.get("stop-color")), it.get("stop-opacity")) for it in stops)
    return [it._replace(alpha=0) if opacity == "0" else it for it, opacity in colors if it]
