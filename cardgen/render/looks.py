"""A digest of what a face paints: each shape, word and picture in turn, where it lies on the card.

It does not depend on how the frame is written: its groups, ids, attribute order and stub numbers, or where
a colour or a transform is given. Nothing that is not painted goes into it. Users' PDFs hold these digests,
so the recipe must stay.
"""

from __future__ import annotations

import base64
import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from lxml import etree

from cardgen.model.drawing import STUB, Drawing, Picture, Run, Slot
from cardgen.model.geometry import IDENTITY, Box, Matrix
from cardgen.render import svg
from cardgen.render.svg import SVG_DATA, Element
from cardgen.render.svg.css import declarations

#: The inherited properties, with their initial values.
_INITIAL = {
    "fill": "#000000",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "clip-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-opacity": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "paint-order": "normal",
    "marker": "none",
    "marker-start": "none",
    "marker-mid": "none",
    "marker-end": "none",
    "shape-rendering": "auto",
    "image-rendering": "auto",
    "color-interpolation": "sRGB",
    "color-interpolation-filters": "linearRGB",
    "visibility": "visible",
    "color": "#000000",
}
#: What applies to an element as a whole, with the value that does nothing.
_EFFECTS = {"opacity": "1", "mask": "none", "filter": "none", "mix-blend-mode": "normal", "isolation": "auto"}
#: For each shape, the attributes of its position, and those of its form.
_SHAPES = {
    "rect": (("x", "y"), ("width", "height", "rx", "ry")),
    "image": (("x", "y"), ("width", "height", "preserveAspectRatio", "href")),
    "use": (("x", "y"), ("width", "height", "href")),
    "circle": (("cx", "cy"), ("r",)),
    "ellipse": (("cx", "cy"), ("rx", "ry")),
    "line": ((), ("x1", "y1", "x2", "y2", "pathLength")),
    "path": ((), ("d", "pathLength")),
    "polygon": ((), ("points",)),
    "polyline": ((), ("points",)),
}
_GROUPS = ("svg", "g", "switch")
_LINK = re.compile(r"url\(\s*['\"]?#([^'\")]*)['\"]?\s*\)")
#: Numbers are cut at this odd fraction of a step. A layout often lands exactly on a half, where the last
#: digit of a sum would decide the rounding.
_CUT = 0.4637


class _Scope(NamedTuple):
    """What an element has from those around it. `view` is what percentages are taken of."""

    matrix: Matrix = IDENTITY
    view: tuple[float, float] = (0, 0)
    style: Mapping[str, str] = _INITIAL
    clips: str = ""


class _Stub(NamedTuple):
    slot: int
    matrix: Matrix
    clips: str


class Looks:
    """Reads each frame once, and each slot once for each place that it has."""

    def __init__(self) -> None:
        self.of, self._frame, self._slot = cache(self._picture), cache(_frame_marks), cache(self._parts)

    def _picture(self, picture: Picture) -> str:
        if not isinstance(picture, Drawing):
            return picture.made_from or picture.digest
        if picture.unstamped:
            return self.of(picture.unstamped)
        marks = [_lengths(picture.box)]
        for mark in self._frame(picture.frame):
            marks.append(mark if isinstance(mark, str) else self._slot(picture.slots[mark.slot], *mark[1:]))
        return _hashed(["".join(marks)])

    def _parts(self, slot: Slot, matrix: Matrix, clips: str) -> str:
        if slot.clipped:
            clips += f" {_placed(matrix, *slot.box[:2])} {_lengths(slot.box[2:])}"
        axes, marks = _axes(matrix), []
        for part in slot.parts:
            if isinstance(part, Run):
                _, x, y, size, width, color, stroke, slanted, angle, brush = part
                what = f"{part.words[0].font.digest} {part.text!r} {color.css} {slanted}"
                if stroke or brush.bars or brush.features:
                    what += repr(tuple(brush._replace(server="")))
                lengths = (*matrix.point(x, y), size, width, stroke, angle)
            else:
                x, y, width, height = part.box
                what, lengths = self.of(part.picture), (*matrix.point(x, y), width, height, 0, 0)
            marks.append(f"{what} {axes} {_lengths(lengths)} {clips}\n")
        return "".join(marks)


def _frame_marks(frame: str) -> list[str | _Stub]:
    """The stubs, and a digest of the shapes between each two."""
    marks: list[str | _Stub] = []
    shapes: list[str] = []
    for mark in _Frame(frame).marks():
        if isinstance(mark, str):
            shapes.append(mark)
        else:
            marks += [_hashed(shapes), mark] if shapes else [mark]
            shapes = []
    return [*marks, _hashed(shapes)] if shapes else marks


class _Frame:
    def __init__(self, text: str) -> None:
        self._root = svg.parse_frame(text)
        self._by_id = {element.get("id"): element for element in reversed(self._root.xpath("//*[@id]"))}
        self._definitions: dict[str, str] = {}

    def marks(self) -> Iterator[str | _Stub]:
        box = svg.view_box(self._root) or Box(0, 0, 0, 0)
        scope = _Scope(view=(box.width, box.height), style=_inherited(_INITIAL, _properties(self._root)))
        for child in self._root:
            yield from self._element(child, scope)

    def _element(self, element: Element, scope: _Scope) -> Iterator[str | _Stub]:
        name = svg.local_name(element)
        if name not in _SHAPES and name not in _GROUPS:
            return  # A definition counts where it is used.
        own = _properties(element)
        if own.get("display") == "none" or own.get("opacity") == "0":
            return
        scope = _Scope(scope.matrix, scope.view, _inherited(scope.style, own), scope.clips)
        effects = [f"{key}={own[key]}" for key in _EFFECTS if key in own and own[key] != _EFFECTS[key]]
        try:
            if "transform" in own:
                scope = scope._replace(matrix=scope.matrix @ svg.transform(own["transform"]))
            if own.get("clip-path", "none") != "none":
                scope = scope._replace(clips=scope.clips + self._clip(own["clip-path"], scope))
            if name == "svg":
                scope = _viewport(element, own, scope)
        except ValueError:  # The painter knows units and forms that we do not.
            effects += (f"{key}={value}" for key, value in sorted(own.items()) if key != "id")
        if effects:
            yield f"( {self._resolved(' '.join(effects), scope)}"
        if name in _GROUPS:
            for child in element:
                yield from self._element(child, scope)
        elif (link := own.get("href", "")).startswith(STUB):
            yield _Stub(int(link.removeprefix(STUB)), scope.matrix, scope.clips)
        elif scope.style["visibility"] == "visible":
            yield from self._shape(name, own, scope)
        if effects:
            yield ")"

    def _shape(self, name: str, own: dict[str, str], scope: _Scope) -> Iterator[str]:
        position, form = _SHAPES[name]
        if (paint := _paint(name, *scope.style.values())) is None:
            return
        if name == "rect":
            own = {"rx": own.get("ry", "0"), "ry": own.get("rx", "0"), **own}
        try:
            at = [svg.length(own[key], scope.view[n]) if key in own else 0 for n, key in enumerate(position)]
            x, y = at or (0, 0)
        except ValueError:
            x, y, form = 0, 0, (*position, *form)
        sizes = " ".join([f"{key}={self._value(key, own[key], scope)}" for key in form if key in own])
        yield f"{name} {_placed(scope.matrix, x, y)} {sizes} {self._resolved(paint, scope)} {scope.clips}"

    def _value(self, key: str, value: str, scope: _Scope) -> str:
        if value.startswith(SVG_DATA):
            return _hashed(map(str, _Frame(base64.b64decode(value.removeprefix(SVG_DATA)).decode()).marks()))
        if key == "href":
            return self._definition(value[1:]) if value.startswith("#") else value
        if key in ("d", "points"):
            return value
        try:
            return _lengths([float(value)])
        except (ValueError, OverflowError):
            return f"{value} {_lengths(scope.view)}" if "%" in value else value

    def _clip(self, link: str, scope: _Scope) -> str:
        path = self._by_id.get(svg.linked_id(link))
        if path is None or set(path.attrib) != {"id"} or path.xpath(".//*[@clip-path]"):
            return self._resolved(link, scope)
        inside = _Scope(scope.matrix, scope.view, {**_INITIAL, "clip-rule": scope.style["clip-rule"]})
        shapes = (self._element(_as_outline(child), inside) for child in path)
        return _hashed(str(mark) for marks in shapes for mark in marks)

    def _resolved(self, text: str, scope: _Scope) -> str:
        """With what each `url()` leads to in its place, and the space that it is laid out in."""
        if "url(" not in text:
            return text
        text = _LINK.sub(lambda link: self._definition(link[1]), text)
        return f"{text} {_placed(scope.matrix, 0, 0)} {_lengths(scope.view)}"

    def _definition(self, name: str) -> str:
        if name not in self._definitions and (element := self._by_id.get(name)) is not None:
            self._definitions[name] = ""  # For one that leads back to itself.
            style: Mapping[str, str] = _INITIAL
            for ancestor in reversed(list(element.iterancestors())):
                style = _inherited(style, _properties(ancestor))
            self._definitions[name] = _hashed(self._spelled(element, style))
        return self._definitions.get(name, "")

    def _spelled(self, element: Element, style: Mapping[str, str]) -> Iterator[str]:
        """A gradient, a pattern, a mask or a filter, with all that it says."""
        name, scope = svg.local_name(element), _Scope(style=style)
        if name in _SHAPES or name in _GROUPS:
            yield from map(str, self._element(element, scope))
            return
        own = _properties(element)
        style = _inherited(style, own)
        yield f"<{name} {style['color-interpolation-filters']}"
        for key, value in sorted(own.items()):
            if key != "id":
                value = style["color"] if value.lower() == "currentcolor" else value
                value = self._value(key, value, scope) if key == "href" else self._resolved(value, scope)
                yield f"{key}={value}"
        for child in element:
            yield from self._spelled(child, style)
        yield ">"


@lru_cache(maxsize=1024)
def _paint(shape: str, *values: str) -> str | None:
    """The inherited properties that matter to a shape. None where they paint nothing."""
    style = dict(zip(_INITIAL, values, strict=True))
    if shape == "image":
        return style["image-rendering"]
    if shape == "use":
        return repr(values)
    unused = tuple(role for role in ("fill", "stroke") if style[role] == "none")
    changed = (key for key, value in style.items() if value != _INITIAL[key] and key != "color")
    paint = " ".join(f"{key}={style[key]}" for key in changed if not key.startswith(unused))
    if len(unused) == 2 and "marker" not in paint:
        return None
    return f"{unused} {re.sub('(?i)currentcolor', style['color'], paint)}"


def _properties(element: Element) -> dict[str, str]:
    own = dict(element.items())
    return own | declarations(own.pop("style")) if "style" in own else own


def _inherited(style: Mapping[str, str], own: Mapping[str, str]) -> Mapping[str, str]:
    given = {key: value for key, value in own.items() if key in _INITIAL and value != "inherit"}
    if given.get("color", "").lower() == "currentcolor":
        del given["color"]
    return {**style, **given} if given else style


def _as_outline(shape: Element) -> Element:
    """A clip path's shape counts whatever its paint."""
    return etree.Element(shape.tag, {**_properties(shape), "fill": "#000000", "stroke": "none"})


def _viewport(element: Element, own: Mapping[str, str], scope: _Scope) -> _Scope:
    """Inside a nested `<svg>`. Raises ValueError."""
    sides = zip(("x", "y", "width", "height"), ("0", "0", "100%", "100%"), scope.view * 2, strict=True)
    box = Box(*(svg.length(own.get(key, default), whole) for key, default, whole in sides))
    clips, inner, view = scope.clips, Matrix.move(box.x, box.y), box
    if own.get("overflow") not in ("visible", "auto"):
        clips += f" {_placed(scope.matrix, box.x, box.y)} {_lengths(box[2:])}"
    if "viewBox" in own and (given := svg.view_box(element)):
        landing = svg.fitted(given.width, given.height, box, own.get("preserveAspectRatio", "xMidYMid"))
        inner, view = svg.mapping(given, landing), given
    return _Scope(scope.matrix @ inner, (view.width, view.height), scope.style, clips)


def _placed(matrix: Matrix, x: float, y: float) -> str:
    return f"{_axes(matrix)} {_lengths(matrix.point(x, y))}"


@lru_cache(maxsize=256)
def _axes(matrix: Matrix) -> str:
    """How it scales and turns, in hundred-thousandths."""
    return _lengths([n * 2000 for n in matrix[:4]])


def _lengths(lengths: Iterable[float]) -> str:
    """In fiftieths."""
    return str([math.floor(length * 50 + _CUT) for length in lengths])


def _hashed(marks: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(marks).encode(errors="replace")).hexdigest()[:24]
