"""The outlines that a text flows round: shapes of the SVG, and boxes that have their places."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from cardgen import limits
from cardgen.diagnostics import choices_hint, refusal
from cardgen.model.geometry import Matrix
from cardgen.render import svg
from cardgen.render.layout.arranging import Arranged, Placed
from cardgen.render.layout.painting import decorations
from cardgen.render.layout.reading import AXES
from cardgen.render.svg import SVG, Element
from cardgen.render.svg.style import TEMPLATES, Context, Contexts, outline_points
from cardgen.text.wrapping import Obstacle, obstacle

_ID = re.compile(r"(?:url\(['\"]?)?#?([^\s,'\"()]+)['\"]?\)?")
#: The room that `avoid` leaves beside a shape, in ems.
_MARGIN = 0.35


class ObstacleFinder:
    """For one face, whose `layouts` are those that have been arranged so far."""

    def __init__(
        self,
        contexts: Contexts,
        ids: Mapping[str, Element],
        holders: Mapping[Element, Element],
        layouts: Sequence[Arranged],
    ) -> None:
        self._contexts, self._ids, self._holders = contexts, ids, holders
        self._placed = {element: box for layout in layouts for element, box in layout.placed.items()}
        self._arranged = {layout.element for layout in layouts}

    def around(self, text: Context, template_ids: Collection[str]) -> tuple[Obstacle, ...]:
        """In the text's own units. A shape that the template draws only on some cards may be missing."""
        obstacles: list[Obstacle] = []
        to_text = text.matrix.inverse()
        for attribute in ("avoid", "shape-subtract"):
            for name in _ID.findall(text.own.get(attribute, "").removeprefix("none")):
                if (shape := self._shape(name, template_ids)) is None:
                    continue
                if attribute == "avoid":
                    margin = text.length("shape-margin", default=_MARGIN * text.size)
                    obstacles += self._outlines(shape, self._context(shape), to_text, margin)
                else:  # Inkscape takes the shape to be in the text's units, wherever it stands.
                    inner = text.enter(shape)
                    obstacles += self._outlines(shape, inner, to_text, inner.length("shape-margin"))
        if sum(len(it.outline) for it in obstacles) > limits.OBSTACLE_POINTS:
            most = f"{limits.OBSTACLE_POINTS:,} points"
            message = f"the shapes that a text avoids have more than the limit of {most}"
            raise refusal("limit", None, message, 'Avoid a plain shape with `fill="none"` in their place.')
        return tuple(obstacles)

    def _shape(self, name: str, template_ids: Collection[str]) -> Element | None:
        if (shape := self._ids.get(f"#{name}")) is None:
            if name not in template_ids:
                hint = choices_hint(name, sorted(template_ids)) or "Give the shape that `id`."
                raise refusal("dangling-reference", None, f"nothing has the id `{name}`", hint)
            return None
        if (holder := self._holders.get(shape)) is None or holder in self._placed:
            return shape
        unplaced = [it for it in (holder, *holder.iterancestors(*AXES)) if it not in self._placed]
        if unplaced[-1] in self._arranged or unplaced[-1].getparent() in self._placed:
            return None  # It is empty on this card.
        message = f"`{name}` has no place yet, so a text cannot flow round it"
        raise refusal("bad-layout", None, message, "Move it out of the text's rows and columns.")

    def _context(self, shape: Element) -> Context:
        holder = self._holders.get(shape)
        return (self._contexts if holder is None else self._placed[holder].contexts()).of(shape)

    def _outlines(
        self, shape: Element, context: Context, to_text: Matrix, margin: float, may_follow: bool = True
    ) -> Iterator[Obstacle]:
        if context.hidden:
            return
        matrix = to_text @ context.matrix
        if box := self._placed.get(shape):
            yield from self._of_box(box, to_text, margin)
        elif points := [matrix.point(*point) for point in outline_points(shape, context)]:
            is_stroked = context.inherited.get("stroke", "none") != "none"
            stroke = context.length("stroke-width", default=1) * matrix.zoom if is_stroked else 0
            yield obstacle((*points, points[0]), margin + stroke / 2)
        if may_follow and shape.tag == SVG + "use" and (used := self._ids.get(svg.href(shape))) is not None:
            moved = matrix @ Matrix.move(*context.box()[:2]) @ context.matrix.inverse()
            yield from self._outlines(used, context.enter(used), moved, margin, may_follow=False)
        for child in shape:
            if child in self._placed:
                yield from self._outlines(child, self._context(child), to_text, margin, may_follow)
            elif child.tag not in TEMPLATES and self._holders.get(child) is not child:
                yield from self._outlines(child, context.enter(child), to_text, margin, may_follow)

    def _of_box(self, box: Placed, to_text: Matrix, margin: float) -> Iterator[Obstacle]:
        """Its background, its border and its picture."""
        part = box.part
        for shape in decorations(part, box.area):
            yield from self._outlines(shape, part.context.enter(shape), to_text, margin)
        if part.element.tag == SVG + "image":
            corners = [(to_text @ part.context.matrix).point(*corner) for corner in box.content.corners()]
            yield obstacle((*corners, corners[0]), margin)
