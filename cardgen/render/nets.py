"""The face of a standee or a die: its sides in their places, with the lines to cut and to fold."""

from __future__ import annotations

from collections.abc import Sequence
from xml.sax.saxutils import escape

from cardgen.model.drawing import Drawing
from cardgen.model.geometry import MM, Box, decimal, path_data, polygon
from cardgen.model.nets import Net
from cardgen.render.svg import NAMESPACE, attribute_text, box_attributes
from cardgen.text.markup import literal, plain

#: How far a side's colour runs on, over a tab or past a cut.
_OVERLAP = 1.5 * MM
_LONGEST_NAME = 24


def net_svg(net: Net, sides: Sequence[Drawing], name: str) -> str:
    """Each side is an `<image>` that is named by its digest. The `name` stands on a tab that is glued."""
    cut, boxes = path_data(net.cut_line()), [it.box(net.side.extent()) for it in net.places()]
    body = [f'<path d="{cut}" fill="#ececec"/>']
    for at, (side, place) in enumerate(zip(sides, net.places(), strict=True)):
        clip = path_data(polygon(_with_overlap(boxes[at], boxes, min(_OVERLAP, net.bleed)).corners()))
        image = f'<image {_placed(side.box)} href="{side.digest}" fit="stretch"/>'
        body += [
            f'<clipPath id="side-{at}"><path d="{clip}"/></clipPath><g clip-path="url(#side-{at})">',
            f'<g transform="matrix({" ".join(map(decimal, place))})">{image}</g></g>',
        ]
    folds = "".join(path_data(polygon(line, closed=False)) for line in net.folds())
    for color, width in (("#fff", 0.8), ("#000", 0.3)):
        paint = f'fill="none" stroke="{color}" stroke-width="{width}"'
        body += [f'<path d="{cut}" {paint}/>', f'<path d="{folds}" {paint} stroke-dasharray="2 2"/>']
    width = net.side.width - (net.tab if net.piece == "die" else 0) - 2
    tab = Box((net.width - width) / 2, 0.5, width, max(1, net.tab - _OVERLAP - 1))
    name = " ".join(plain(name).split())[: min(_LONGEST_NAME, int(width / 3))]
    size = f'font-size="{decimal(min(6, tab.height / 1.3))}" min-font-size="0.5" white-space="nowrap"'
    centred = 'text-align="center" vertical-align="middle"'
    body.append(f"<text {_placed(tab)} {size} {centred}>{escape(literal(name))}</text>")
    return f'<svg xmlns="{NAMESPACE}" viewBox="0 0 {net.width} {net.height}">{"".join(body)}</svg>'


def _placed(box: Box) -> str:
    return attribute_text(box_attributes(box))


def _with_overlap(box: Box, all_sides: Sequence[Box], by: float) -> Box:
    """It grows at each edge that has no other side beyond it."""

    def free(across: int, down: int) -> float:
        beyond = box._replace(x=box.x + across * box.width, y=box.y + down * box.height).grown(-1)
        return 0 if any(map(beyond.overlaps, all_sides)) else by

    left, top, right, bottom = free(-1, 0), free(0, -1), free(1, 0), free(0, 1)
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)
