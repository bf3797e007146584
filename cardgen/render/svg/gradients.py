"""The gradients and patterns that the painter would draw wrongly, rewritten as plain ones."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from cardgen.model.colors import BLACK, Color, named_color
from cardgen.model.geometry import Box, Point, decimal
from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.references import by_id
from cardgen.render.svg.style import SHAPES, Context, Contexts, outline_points

#: PDF viewers draw a gradient in about 256 steps, so more rings than this would be lost.
_MOST_RINGS = 64
_MOST_STOPS = 4096

_Stop = tuple[float, Color]
_BY_BOX = "objectBoundingBox"
#: The lengths that are shares of the box, each with its default.
_SHARES = {
    SVG + "linearGradient": {"x1": "0", "y1": "0", "x2": "1", "y2": "0"},
    SVG + "radialGradient": {"cx": ".5", "cy": ".5", "r": ".5", "fx": "", "fy": "", "fr": ""},
    SVG + "pattern": {"x": "0", "y": "0", "width": "0", "height": "0"},
}
_MOST_LINKS = 8


class _Rings(NamedTuple):
    """The circles of a gradient. They grow from nothing at `focus`, and its stops start at step `inner`.

    With each step, their centre moves by `drift` and their radius grows by `growth`.
    """

    focus: complex
    drift: complex
    growth: float
    inner: float

    def step_at(self, point: Point) -> float:
        """The step whose circle passes through a point. Where the circles form a cone, it is no less."""
        way, slack = complex(*point) - self.focus, self.growth**2 - abs(self.drift) ** 2
        if slack < 1e-12:
            return abs(way) / max(1e-9, abs(self.drift) - self.growth)
        along = (way * self.drift.conjugate()).real
        return (math.sqrt(along**2 + slack * abs(way) ** 2) - along) / slack


def rewrite_gradients(root: Element, contexts: Contexts) -> Iterator[tuple[Element, str]]:
    """Yields what cannot be drawn."""
    gradients = list(root.iter(SVG + "linearGradient", SVG + "radialGradient"))
    patterns = list(root.iter(SVG + "pattern"))
    ids = by_id(root) if gradients or patterns else {}
    plain: dict[str, Element] = {}
    if any(it.get("spreadMethod", "pad") != "pad" or it.get("fr") for it in gradients):
        yield from _unroll(root, ids, contexts, plain)
    # The painter takes all else from a linked gradient or pattern, but not its transform.
    for server in (*gradients, *plain.values(), *patterns):
        name = "patternTransform" if server.tag == SVG + "pattern" else "gradientTransform"
        if inherited := with_inherited(server, ids).get(name):
            server.set(name, inherited)
    # The originals stay under another id, for the gradients that inherit from them.
    for link, gradient in plain.items():
        ids[link].set("id", f"{link[1:]}-cardgen")
        ids[link].addnext(gradient)
    for gradient in (*gradients, *plain.values()):
        if (link := svg.href(gradient)) in plain:
            gradient.attrib.pop(svg.XLINK_HREF, None)
            gradient.set("href", f"{link}-cardgen")


def _unroll(
    root: Element, ids: Mapping[str, Element], contexts: Contexts, plain: dict[str, Element]
) -> Iterator[tuple[Element, str]]:
    """Put in `plain` a stand-in for each radial gradient that repeats, reflects or has an inner radius."""
    for link, shapes in _painted_shapes(root, contexts).items():
        gradient = ids.get(link)
        if gradient is None or gradient.tag != SVG + "radialGradient":
            continue
        with suppress(ValueError, ZeroDivisionError):  # The sanitizer tells of it, or nothing is drawn.
            given, stops = with_inherited(gradient, ids), _stops(gradient, ids, contexts)
            spread = given.get("spreadMethod", "pad")
            repeats = spread in ("repeat", "reflect")
            if not stops or not (repeats or "fr" in given):
                continue
            rings = _rings(given, contexts.of(gradient))
            if rings.growth < 0:
                yield gradient, "a gradient whose `fr` is larger than its `r`"
                continue
            reach = max(map(rings.step_at, _reached(shapes, given)), default=0) - rings.inner
            count = max(1, math.ceil(reach - 0.01)) if repeats else 1
            total = count + rings.inner if repeats else 1
            if total > _MOST_RINGS or total * len(stops) > _MOST_STOPS:
                yield gradient, f"a `spreadMethod` that makes more than {_MOST_RINGS} rings"
            elif count > 1 or rings.inner:
                plain[link] = _plain(gradient, rings, count, _unrolled(stops, spread, rings.inner, count))


def _painted_shapes(root: Element, contexts: Contexts) -> dict[str, list[tuple[Element, Context, float]]]:
    """For each `url()`, the shapes that it paints, and how far it reaches beyond their outlines."""
    painted: dict[str, list[tuple[Element, Context, float]]] = {}
    shapes, in_use = [], dict[str, float]()
    for element in root.iter(*SHAPES, SVG + "use"):
        with suppress(ValueError):
            context = contexts.of(element)
            shapes.append((element, context))
            for role in ("fill", "stroke"):
                if (paint := context.inherited.get(role, "")).startswith("url("):
                    link = svg.linked_id(paint.partition(")")[0])
                    beyond = context.length("stroke-width", context.diagonal, 1) if role == "stroke" else 0
                    painted.setdefault(link, []).append((element, context, beyond))
                    if element.tag == SVG + "use":
                        in_use[link] = max(beyond, in_use.get(link, 0))
    # A `<use>` may hand its paint on to any shape that has an id, or one around it.
    named = [it for it in shapes if in_use and it[0].xpath("ancestor-or-self::*[@id]/..")]
    for link, beyond in in_use.items():
        painted[link] += [(*it, beyond) for it in named]
    return painted


def _reached(shapes: list[tuple[Element, Context, float]], given: Mapping[str, str]) -> Iterator[Point]:
    """The outermost points that a gradient paints, in its own units."""
    to_gradient = svg.transform(given.get("gradientTransform", "")).inverse()
    for element, context, beyond in shapes:
        if points := outline_points(element, context):
            box = Box.around(points)
            unit = Box(0, 0, 1, 1) if given.get("gradientUnits") == "userSpaceOnUse" else box
            if unit.width and unit.height:
                matrix = to_gradient @ svg.mapping(unit, Box(0, 0, 1, 1))
                yield from (matrix.point(*it) for it in (box.grown(beyond).corners() if beyond else points))


def _rings(given: Mapping[str, str], context: Context) -> _Rings:
    in_units = given.get("gradientUnits") == "userSpaceOnUse"
    across, down, diagonal = (*context.viewport[2:], context.diagonal) if in_units else (1, 1, 1)

    def length(name: str, whole: float, default: str) -> float:
        return svg.length(given.get(name, default), whole, context.size)

    x, y = given.get("cx", "50%"), given.get("cy", "50%")
    centre = complex(length("cx", across, x), length("cy", down, y))
    focus = complex(length("fx", across, x), length("fy", down, y))
    first = max(0, length("fr", diagonal, "0"))
    growth = length("r", diagonal, "50%") - first
    return _Rings(focus - (centre - focus) * first / growth, centre - focus, growth, first / growth)


def _stops(gradient: Element, ids: Mapping[str, Element], contexts: Contexts) -> list[_Stop]:
    """Its own stops or those that it inherits, with one at 0 and one at 1."""
    owned = (it.findall(SVG + "stop") for it in linked_servers(gradient, ids))
    stops: list[_Stop] = []
    for context in map(contexts.of, next(filter(None, owned), [])):
        typed = context.own.get("stop-color", "black")
        is_current = typed.lower() == "currentcolor"
        given = context.color("color", BLACK) if is_current else named_color(typed, context.palette)
        color = given or BLACK
        alpha = color.alpha * min(1, max(0, context.length("stop-opacity", 1, 1)))
        offset = min(1, max(context.length("offset", 1), stops[-1][0] if stops else 0))
        stops.append((offset, color._replace(alpha=alpha)))
    return list(dict.fromkeys([(0, stops[0][1]), *stops, (1, stops[-1][1])])) if stops else []


def _unrolled(stops: list[_Stop], spread: str, inner: float, count: int) -> list[_Stop]:
    """The stops from the focus out to the last ring, each at its step."""
    mirrored = [(1 - offset, color) for offset, color in reversed(stops)]
    first = -math.ceil(inner) if spread in ("repeat", "reflect") else 0
    steps = [
        (inner + ring + offset, color)
        for ring in range(first, count)
        for offset, color in (mirrored if spread == "reflect" and ring % 2 else stops)
    ]
    # The innermost ring may start before the focus.
    at_focus = [
        (0.0, Color._make(a + (b - a) * start / (start - end) for a, b in zip(one, other, strict=True)))
        for (start, one), (end, other) in pairwise(steps)
        if start < 0 < end
    ]
    return [*at_focus, *(stop for stop in steps if stop[0] >= 0)]


def _plain(gradient: Element, rings: _Rings, count: int, stops: list[_Stop]) -> Element:
    last, name = rings.inner + count, gradient.get("id")
    centre = rings.focus + last * rings.drift
    lengths = {"cx": centre.real, "cy": centre.imag, "fx": rings.focus.real, "fy": rings.focus.imag}
    own = {key: decimal(value, 6) for key, value in {**lengths, "r": last * rings.growth, "fr": 0}.items()}
    plain = etree.Element(gradient.tag, own, id=name, href=f"#{name}", spreadMethod="pad")
    for step, color in stops:
        etree.SubElement(plain, SVG + "stop", {"offset": decimal(step / last, 6), "stop-color": color.css})
    return plain


def stretched_over(url: str, box: Box, by_id: Mapping[str, Element]) -> str:
    """The `url()` of a new gradient or pattern that is fixed to the box, or `url` if it needs none."""
    server = by_id.get(link := svg.linked_id(url))
    if server is None or server.tag not in _SHARES:
        return url
    given = with_inherited(server, by_id)
    kind = "pattern" if server.tag == SVG + "pattern" else "gradient"
    content_by_box = kind == "gradient" or given.get("patternContentUnits") == _BY_BOX
    if given.get(f"{kind}Units", _BY_BOX) != _BY_BOX or not content_by_box:
        return url
    typed = {name: given.get(name, default) for name, default in _SHARES[server.tag].items()}
    try:
        own = {name: decimal(svg.length(value, 1), 6) for name, value in typed.items() if value}
    except ValueError:  # The sanitizer tells of it.
        return url
    x, y, width, height = map(decimal, box)
    own[f"{kind}Transform"] = f"matrix({width} 0 0 {height} {x} {y}) {given.get(f'{kind}Transform', '')}"
    own[f"{kind}Units"] = "userSpaceOnUse"
    if kind == "pattern":
        own["patternContentUnits"] = "userSpaceOnUse"
    parent = server.getparent()
    name = f"{link[1:]}-cardgen-{len(parent)}"
    etree.SubElement(parent, server.tag, own, id=name, href=link)
    return f"url(#{name})"


def with_inherited(server: Element, by_id: Mapping[str, Element]) -> dict[str, str]:
    """The attributes of a gradient or a pattern, with those that it takes from others."""
    return {name: value for it in reversed([*linked_servers(server, by_id)]) for name, value in it.items()}


def linked_servers(server: Element, by_id: Mapping[str, Element]) -> Iterator[Element]:
    """A gradient or a pattern, and then each one that its `href` leads to."""
    for _ in range(_MOST_LINKS):
        yield server
        if (server := by_id.get(svg.href(server))) is None:
            break
