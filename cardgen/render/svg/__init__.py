"""Reading SVG safely: the tree, lengths, transforms and viewports."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from lxml import etree

from cardgen.diagnostics import choices_hint
from cardgen.model.geometry import IDENTITY, Box, Matrix, decimal

Element = Any
NAMESPACE = "http://www.w3.org/2000/svg"
SVG = f"{{{NAMESPACE}}}"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
SVG_DATA = "data:image/svg+xml;base64,"

NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,2})?"
_LENGTH = re.compile(rf"\s*((?>{NUMBER}))\s*(px|pt|pc|mm|cm|in|em|ex|%|)\s*", re.ASCII)
_PIXELS = {"": 1.0, "px": 1.0, "pt": 4 / 3, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_TRANSFORM = re.compile(rf"[\s,]*(\w+)\s*\(((?:[\s,]*+(?>{NUMBER}))*+)[\s,]*\)[\s,]*", re.ASCII)
_ALIGNMENT = re.compile(r"(?:defer\s+)?(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?")
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_LARGEST = 1e9


class BadValue(ValueError):
    """An attribute or property that cannot be read."""

    def __init__(self, name: str, value: str, hint: str = "") -> None:
        super().__init__(name, value)
        self.name, self.value, self.hint = name, value, hint

    @staticmethod
    def among(name: str, value: str, choices: Iterable[str]) -> BadValue:
        return BadValue(name, value, choices_hint(value, choices))


def parse(text: str) -> Element:
    """Raises `etree.XMLSyntaxError`. No entity or DTD is fetched, from the disk or the network."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    return etree.fromstring(text.strip().encode(errors="replace"), parser)


def parse_frame(text: str | bytes) -> Element:
    """For an SVG that cardgen wrote, whose embedded pictures may be of any size."""
    return etree.fromstring(text, etree.XMLParser(huge_tree=True))


def serialize(root: Element) -> str:
    return str(etree.tostring(root, encoding="unicode"))


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def href(element: Element) -> str:
    return str(element.get("href") or element.get(XLINK_HREF) or "").strip()


def remove_href(element: Element) -> None:
    for name in ("href", XLINK_HREF):
        element.attrib.pop(name, None)


def linked_id(url: str) -> str:
    """`#a` for `url('#a')`."""
    return url.removeprefix("url").strip("()'\" ")


def length(text: str, whole: float = 0.0, em: float = 12.0) -> float:
    """In user units, with percentages taken of `whole`. Raises ValueError."""
    found = _LENGTH.fullmatch(text)
    if not found or abs(float(found[1])) > _LARGEST:
        raise ValueError(text)
    unit = found[2]
    return float(found[1]) * (_PIXELS.get(unit) or {"em": em, "ex": em / 2, "%": whole / 100}[unit])


def position(typed: str) -> tuple[str, str]:
    """A point in CSS's words, such as `top left` or `30% 5`, as a length across and one down."""
    first, second = [*typed.split(maxsplit=1), "center", "center"][:2]
    if first in ("top", "bottom") or second in ("left", "right"):
        first, second = second, first
    return _SIDES.get(first, first), _SIDES.get(second, second)


def numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(NUMBER, text)]
    if any(abs(number) > _LARGEST for number in found):
        raise ValueError(text)
    return found


def transform(text: str) -> Matrix:
    """The matrix of a `transform` attribute. Raises ValueError if it is malformed."""
    matrix, at, text = IDENTITY, 0, text.strip()
    while at < len(text) and text != "none":
        if not (step := _TRANSFORM.match(text, at)):
            raise ValueError(text)
        matrix, at = matrix @ _step(step[1], numbers(step[2])), step.end()
    return matrix


def _step(name: str, values: list[float]) -> Matrix:
    match name, values:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*values)
        case "translate", [x] | [x, _]:
            return Matrix.move(x, values[1] if values[1:] else 0)
        case "scale", [x] | [x, _]:
            return Matrix.scale(x, values[-1])
        case "rotate", [angle]:
            return Matrix.turn(angle)
        case "rotate", [angle, x, y]:
            return Matrix.move(x, y) @ Matrix.turn(angle) @ Matrix.move(-x, -y)
        case "skewX", [angle]:
            return Matrix(c=math.tan(math.radians(angle)))
        case "skewY", [angle]:
            return Matrix(b=math.tan(math.radians(angle)))
    raise ValueError(name)


def view_box(element: Element) -> Box | None:
    """The element's own coordinate system: its `viewBox`, else its size. None if it has neither."""
    try:
        if not (values := numbers(element.get("viewBox", ""))):
            values = [0, 0, length(element.get("width", "")), length(element.get("height", ""))]
    except ValueError:
        return None
    return Box(*values) if len(values) == 4 and min(values[2:]) > 1e-6 else None


def fitted(width: float, height: float, box: Box, alignment: str) -> Box:
    """Where something of this size lands in a box, by a `preserveAspectRatio`. Raises ValueError."""
    if not (found := _ALIGNMENT.fullmatch(alignment.strip())):
        raise ValueError(alignment)
    if not found[1]:
        return box
    zoom = (max if found[3] == "slice" else min)(box.width / width, box.height / height)
    across, down = (("Min", "Mid", "Max").index(found[n]) / 2 for n in (1, 2))
    width, height = width * zoom, height * zoom
    return Box(box.x + (box.width - width) * across, box.y + (box.height - height) * down, width, height)


def mapping(source: Box, target: Box) -> Matrix:
    across, down = target.width / source.width, target.height / source.height
    return Matrix(across, 0, 0, down, target.x - source.x * across, target.y - source.y * down)


def box_attributes(box: Box) -> dict[str, str]:
    return dict(zip(("x", "y", "width", "height"), map(decimal, box), strict=True))


def attribute_text(attributes: Mapping[str, str]) -> str:
    """As they stand in a tag. Nothing is escaped."""
    return " ".join(f'{name}="{value}"' for name, value in attributes.items())


def canvas_tag(box: Box) -> str:
    """The opening tag of a frame, one unit to the point."""
    x, y, width, height = map(decimal, box)
    return (
        f'<svg xmlns="{NAMESPACE}" width="{width}pt" height="{height}pt" viewBox="{x} {y} {width} {height}">'
    )


def remove(element: Element) -> None:
    """Take an element out, but keep the text that follows it."""
    parent, before = element.getparent(), element.getprevious()
    if element.tail and before is not None:
        before.tail = (before.tail or "") + element.tail
    elif element.tail:
        parent.text = (parent.text or "") + element.tail
    parent.remove(element)
