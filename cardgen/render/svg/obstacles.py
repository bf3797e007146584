"""The shapes that a text flows round: those of `avoid`, and of Inkscape's `shape-subtract`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

from cardgen import limits
from cardgen.diagnostics import choices_hint, refusal
from cardgen.model.geometry import Matrix
from cardgen.render import svg
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.shapes import outline_points
from cardgen.render.svg.style import TEMPLATES, Context, Contexts
from cardgen.text.wrapping import Obstacle

_ID = re.compile(r"(?:url\(['\"]?)?#?([^\s,'\"()]+)['\"]?\)?")
_NOT_PLACED = (SVG + "row", SVG + "column")
#: The room that `avoid` leaves beside a shape, in ems.
_MARGIN = 0.35


def obstacles_of(
    text: Context, find: Callable[[str], Element | None], contexts: Contexts, template_ids: Collection[str]
) -> tuple[Obstacle, ...]:
    """In the text's own units. A shape that the template draws only on some cards may be missing."""
    obstacles: list[Obstacle] = []
    for attribute in ("avoid", "shape-subtract"):
        for name in _ID.findall(text.own.get(attribute, "").removeprefix("none")):
            if (shape := find(f"#{name}")) is None:
                if name not in template_ids:
                    hint = choices_hint(name, sorted(template_ids)) or "Give the shape that `id`."
                    raise refusal("dangling-reference", None, f"nothing has the id `{name}`", hint)
                continue
            if shape.tag in _NOT_PLACED or next(shape.iterancestors(*_NOT_PLACED), None) is not None:
                message = f"`{name}` has no place yet, so a text cannot flow round it"
                raise refusal("bad-layout", None, message, "Move it out of the text's rows and columns.")
            if attribute == "avoid":
                margin = text.length("shape-margin", default=_MARGIN * text.size)
                obstacles += _outlines(shape, contexts.of(shape), text.matrix.inverse(), margin, find)
            else:  # Inkscape takes the shape to be in the text's units, wherever it stands.
                inner = text.enter(shape)
                obstacles += _outlines(
                    shape, inner, text.matrix.inverse(), inner.length("shape-margin"), find
                )
    if sum(len(it.outline) for it in obstacles) > limits.OBSTACLE_POINTS:
        message = (
            f"the shapes that a text avoids have more than the limit of {limits.OBSTACLE_POINTS:,} points"
        )
        raise refusal("limit", None, message, 'Avoid a plain shape with `fill="none"` in their place.')
    return tuple(obstacles)


def _outlines(
    shape: Element, context: Context, to_text: Matrix, margin: float, find: Callable[[str], Element | None]
) -> Iterator[Obstacle]:
    if context.hidden:
        return
    matrix = to_text @ context.matrix
    if points := [matrix.point(*point) for point in outline_points(shape, context)]:
        is_stroked = context.inherited.get("stroke", "none") != "none"
        stroke = context.length("stroke-width", default=1) * matrix.zoom if is_stroked else 0
        yield Obstacle((*points, points[0]), margin + stroke / 2)
    if shape.tag == SVG + "use" and (used := find(svg.href(shape))) is not None:
        moved = matrix @ Matrix.move(*context.box()[:2]) @ context.matrix.inverse()
        yield from _outlines(used, context.enter(used), moved, margin, lambda _: None)
    for child in shape:
        if child.tag not in TEMPLATES:
            yield from _outlines(child, context.enter(child), to_text, margin, find)
