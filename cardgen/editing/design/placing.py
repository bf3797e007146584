"""Moving, sizing and turning a part, and taking it into a row or a column and out again."""

from __future__ import annotations

import re
from contextlib import suppress

from cardgen.diagnostics import Place
from cardgen.editing import cannot_edit
from cardgen.editing.design.markup import LAYOUTS, Tag
from cardgen.editing.design.template_text import TemplateText
from cardgen.editing.design.values import Value
from cardgen.editing.text_file import Splice
from cardgen.model.geometry import Box, Matrix, decimal
from cardgen.render import svg

BOUNDS = ("x", "y", "width", "height")
_BOXED = ("rect", "image", "svg", "circle", "ellipse", *LAYOUTS)
_IN_LAYOUTS = ("text", "image", "svg", *LAYOUTS)
_ONLY_INSIDE = ("grow", "margin", "align-self")
_TURN = re.compile(rf"(?:rotate\(({svg.NUMBER})[^()]*\))?")


def number(value: float) -> str:
    return decimal(value, 2)


def bounds(box: Box) -> dict[str, Value]:
    return dict(zip(BOUNDS, map(number, box), strict=True))


def place(text: TemplateText, tag: Tag, was: Box, box: Box, turn: float = 0.0) -> Tag:
    """`was` and `box` are in the part's own units, before its `transform`. `turn` is in degrees."""
    if tag.is_in_layout:
        assert tag.parent
        given = _changed(bounds(was), bounds(box._replace(x=was.x, y=was.y)))
        along = "width" if tag.parent.name == "row" else "height"
        return text.set(tag, given | dict.fromkeys(("grow", f"min-{along}") if along in given else ()))
    typed, (x, y) = text.plain(tag, "transform"), (box.x + box.width / 2, box.y + box.height / 2)
    matrix, turning = svg.transform(typed), Matrix.move(x, y) @ Matrix.turn(turn) @ Matrix.move(-x, -y)
    is_line = tag.name == "text" and "width" not in tag.properties
    becomes_box = is_line and not tag.children and bounds(box._replace(x=was.x, y=was.y)) != bounds(was)
    if not becomes_box and (is_line or tag.name not in (*_BOXED, "text")):
        sizes = [new / old if old > 1e-3 else 1 for new, old in zip(box[2:], was[2:], strict=True)]
        if is_line:  # Letters keep their shape.
            sizes = [max(sizes, key=lambda it: abs(it - 1))] * 2
        onto = Matrix.move(box.x, box.y) @ Matrix.scale(*sizes) @ Matrix.move(-was.x, -was.y)
        return text.set(tag, {"transform": _written(matrix @ turning @ onto)})
    if turned := _TURN.fullmatch(typed):  # It is kept in the form that a person can read.
        (x, y), angle = matrix.point(x, y), (float(turned[1] or 0) + turn + 180) % 360 - 180
        box = box._replace(x=x - box.width / 2, y=y - box.height / 2)
        typed = f"rotate({number(angle)} {number(x)} {number(y)})" if number(angle) != "0" else ""
    elif turn:
        typed = _written(matrix @ turning)
    given = _changed(_geometry(tag, was), _geometry(tag, box))
    if becomes_box or (tag.name in LAYOUTS and tag.properties.keys().isdisjoint(BOUNDS)):
        given = bounds(box) | {"margin": None}
    for name in given:
        text.plain(tag, name)
    return text.set(tag, given | {"transform": typed})


def _changed(old: dict[str, Value], new: dict[str, Value]) -> dict[str, Value]:
    return {name: value for name, value in new.items() if value != old[name]}


def _geometry(tag: Tag, box: Box) -> dict[str, Value]:
    across, down = box.width / 2, box.height / 2
    radii = {"circle": {"r": (across + down) / 2}, "ellipse": {"rx": across, "ry": down}}.get(tag.name)
    if not radii:
        return bounds(box)
    return {name: number(it) for name, it in {"cx": box.x + across, "cy": box.y + down, **radii}.items()}


def _written(matrix: Matrix) -> str:
    numbers = [decimal(it, 5) for it in matrix[:4]], list(map(number, matrix[4:]))
    if numbers[0] != ["1", "0", "0", "1"]:
        return f"matrix({' '.join(numbers[0] + numbers[1])})"
    return f"translate({' '.join(numbers[1])})" if numbers[1] != ["0", "0"] else ""


def move(text: TemplateText, tag: Tag, into: Tag, before: Tag | None, box: Box | None = None) -> Tag:
    """`box` is where it is to lie, if it leaves a row or a column."""
    where = Place(text.path, tag.line)
    if tag in into.lineage() or (before and before.parent is not into):
        raise cannot_edit(where, "a part cannot go inside itself", "")
    if into is not tag.parent and into is not text.markup.root and into.name not in LAYOUTS:
        raise cannot_edit(where, "only a row or a column can take a part in", "")
    if into.name in LAYOUTS and tag.name not in _IN_LAYOUTS:
        raise cannot_edit(
            where, f"a {into.name} cannot hold a `<{tag.name}>`", "Add a box or a shape in its place."
        )
    if before is tag or (into is tag.parent and not before and into.children[-1] is tag):
        return tag
    left, entered = text.branch(tag), text.branch(before) if before else text.branch_at(into, into.closing)
    if left != entered:
        message = "there it would be on other cards, because of the template's own code"
        raise cannot_edit(Place(text.path, left or entered), message, "Move it in a text editor.")
    given: dict[str, Value] = {}
    if into.name in LAYOUTS and not tag.is_in_layout:
        given = _shrunk(text, tag, into) | dict.fromkeys(
            ("x", "y", "transform", *_sizes_to_drop(text, tag, into))
        )
    elif tag.is_in_layout and into.name not in LAYOUTS and box:
        given = dict.fromkeys(_ONLY_INSIDE) | bounds(box)
    return text.set(text.put(text.block(tag), into, before, [text.cutting(tag)]), given)


def _shrunk(text: TemplateText, tag: Tag, into: Tag) -> dict[str, Value]:
    """An icon is no taller than its row."""
    with suppress(ValueError):
        width, height, room = map(
            float, (text.raw(tag, "width"), text.raw(tag, "height"), text.raw(into, "height"))
        )
        if into.name == "row" and height > room:
            return {"width": number(width * room / height), "height": number(room)}
    return {}


def _sizes_to_drop(text: TemplateText, tag: Tag, into: Tag) -> tuple[str, ...]:
    """Words are as large as they need. What is not small, as an icon is, stretches across."""
    if tag.name == "text" or (tag.name in LAYOUTS and tag.children):
        return ("width", "height")
    stretches = tag.name in LAYOUTS or (tag.name == "image" and text.raw(tag, "fit") in ("auto", "cover"))
    return ("width",) if stretches and into.name == "column" and text.raw(tag, "radius") != "999" else ()


def enclose(text: TemplateText, tag: Tag, name: str, attributes: str) -> Tag:
    """Put a row or a column round a part, in its place. Gives the part."""
    own = {it: text.plain(tag, it) for it in (*BOUNDS, "transform")}
    if tag.is_in_layout:
        own = dict.fromkeys(own, "")
    is_row = name == "row"
    kept = ("width", "height") if tag.name != "text" or is_row else ()
    tag = text.set(tag, {it: None for it in own if own[it] and it not in kept})
    if is_row:  # It grows with what is repeated.
        own["width"] = ""
    elif kept:
        own["height"] = ""
    outer, indent = text.markup.outer(tag), text.markup.indent(tag.start)
    opening = "".join(f' {key}="{value}"' for key, value in own.items() if value)
    before = Splice(outer.start, outer.start, f"<{name}{opening} {attributes}>\n{indent}  ")
    return text.splice([before, Splice(outer.end, outer.end, f"\n{indent}</{name}>")], tag.start)


def release(text: TemplateText, tag: Tag) -> Tag:
    """The reverse of `enclose`, if the row or column is still as that left it. Gives the part."""
    around = tag.parent
    if not around or not around.parent or around.name not in LAYOUTS or around.is_in_layout:
        return tag
    markup, names = text.markup, around.properties.keys() - {"gap", "align"}
    if (
        not names <= {*BOUNDS, "transform"}
        or markup[around.opened, around.closing].strip() != markup[markup.outer(tag)]
    ):
        return tag
    own = {name: text.plain(around, name) for name in (*BOUNDS, "transform") if name not in tag.properties}
    return text.set(text.splice([Splice(around.start, around.end, text.block(tag))], around.start), own)
