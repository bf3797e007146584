"""Pictures in rows with their captions, and cards held in a fan."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from cardgen.booklet.blocks import Figure
from cardgen.booklet.design import GRAY
from cardgen.booklet.strips import Ink, Strip, beside, spaced
from cardgen.booklet.text_area import TextArea
from cardgen.model.drawing import Drawing, Inset, Picture, Raster
from cardgen.model.geometry import INCH, Box, Matrix

T = TypeVar("T")

#: In ems, the longer side of a card at most: by itself, among others in an SVG, and alone in an SVG.
_CARD, _LAID_OUT, _LABELLED = 11.5, 8.8, 15.0
#: In ems. A row is wrapped before the longer side of a picture is less than this.
_SMALLEST = 6.8
_GAP = 0.6
#: A picture is never printed so large that it is coarser than this.
_LEAST_DPI = 150
#: The share of a page's height that a picture may take.
_TALLEST = 0.31


class _Sized(NamedTuple):
    """`zoom` takes the picture to its largest size."""

    picture: Picture
    zoom: float
    figure: Figure


def set_figures(figures: Sequence[Figure], measure: TextArea) -> list[Strip]:
    found = [(measure.typesetter.picture(figure.name, figure.place), figure) for figure in figures]
    sized = [_Sized(picture, _zoom(picture, it.name, measure), it) for picture, it in found if picture]
    for picture, figure in found:
        if not picture:  # Its caption may have mistakes too.
            measure.text(figure.caption)
    if not sized:
        return []
    gap = _GAP * measure.em
    least = max(_least_width(item, measure) for item in sized)
    rows = in_rows(sized, int((measure.width + gap) / (least + gap)))
    room = (measure.width + gap) / len(rows[0]) - gap
    # A caption may be wider than a small picture, but pictures that belong together stay close.
    cell = min(room, max(9 * measure.em, *(item.picture.width * item.zoom for item in sized)))
    cell = room if len(sized) == 1 else cell
    strips: list[Strip] = []
    for row in rows:
        tallest = max(item.picture.height * min(item.zoom, cell / item.picture.width) for item in row)
        strips += centred([_captioned(item, cell, tallest, measure) for item in row], cell, gap, measure)
    return strips


def in_rows(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few rows as can be, of about the same length."""
    length = math.ceil(len(items) / math.ceil(len(items) / max(1, most)))
    return [items[at : at + length] for at in range(0, len(items), length)]


def centred(cells: Sequence[Sequence[Strip]], width: float, gap: float, measure: TextArea) -> list[Strip]:
    """Cells of one width, side by side in the middle of the measure."""
    start = (measure.width + gap - len(cells) * (width + gap)) / 2
    placed = [measure.placed(cell, start + at * (width + gap), width) for at, cell in enumerate(cells)]
    return spaced(beside(placed, measure.design.area.height * 0.6), 0.8 * measure.em)


def fan(cards: Sequence[Drawing], box: Box) -> tuple[Ink, ...]:
    """Cards spread from left to right, as large as the box lets them be but no larger than life."""
    reach = max(max(card.width, card.height) for card in cards)
    spread = []
    for at, card in enumerate(cards):
        step = at - (len(cards) - 1) / 2
        turned = Matrix.move(step * reach * 0.3, step * step * reach * 0.035) @ Matrix.turn(step * 11)
        spread.append((turned, Inset(card, Box(-card.width / 2, -card.height / 2, card.width, card.height))))
    whole = Box.around(matrix.point(*corner) for matrix, inset in spread for corner in inset.box.corners())
    zoom = min(1, box.width / whole.width, box.height / whole.height)
    onto = Matrix.move(box.x + box.width / 2, box.y + box.height / 2) @ Matrix.scale(zoom)
    onto @= Matrix.move(-whole.x - whole.width / 2, -whole.y - whole.height / 2)
    return tuple((onto @ matrix, (inset,)) for matrix, inset in spread)


def _zoom(picture: Picture, name: str, measure: TextArea) -> float:
    if isinstance(picture, Raster):
        zoom = INCH / max(_LEAST_DPI, picture.dpi)
    elif name.startswith("card:"):
        zoom = min(1, _CARD * measure.design.em / max(picture.width, picture.height))
    else:
        sides = [
            max(inset.box.width, inset.box.height) * slot.matrix.zoom
            for slot, inset in picture.insets()
            if slot.source.startswith("card:")
        ]
        side = (_LAID_OUT if len(sides) > 1 else _LABELLED) * measure.design.em
        zoom = side / max(sides) if any(sides) else math.inf
    return min(zoom, measure.design.area.height * _TALLEST / picture.height, measure.width / picture.width)


def _least_width(item: _Sized, measure: TextArea) -> float:
    picture, zoom, figure = item
    width = picture.width * min(zoom, _SMALLEST * measure.design.em / max(picture.width, picture.height))
    return max(width, measure.typesetter.widths(figure.caption, measure.design.text(0.82, GRAY))[0])


def _captioned(item: _Sized, cell: float, height: float, measure: TextArea) -> list[Strip]:
    picture, zoom, figure = item
    zoom = min(zoom, cell / picture.width)
    width, own_height = picture.width * zoom, picture.height * zoom
    inset = Inset(picture, Box((cell - width) / 2, (height - own_height) / 2, width, own_height))
    caption = measure.within(cell, measure.design.text(0.82, GRAY), "center").text(figure.caption)
    return [Strip(height, ((Matrix(), (inset,)),)), *spaced(caption, 0.35 * measure.em)]
