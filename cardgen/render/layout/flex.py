"""Sizing and placing a tree of boxes. Where room is short, the texts in a box shrink by one `scale`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from cardgen import limits
from cardgen.model.geometry import Box
from cardgen.render.layout.boxes import ACROSS, DOWN, LayoutBox

#: The last stands for every text at its floor.
_SCALES = [1 - step / 50 for step in range(50)]
_FLOOR = _SCALES[-1]
#: What grows gives way long before anything else does.
_SHRINK_FIRST = 1e6
_ALIGNED = {"start": 0.0, "stretch": 0.0, "center": 0.5, "end": 1.0}
SLACK = 1e-6
#: No more answers to one question are remembered. Every title has a width of its own.
_MOST_ANSWERS = 200

T = TypeVar("T")


class TooManyTries(Exception):
    """Each level of boxes tries several sizes for the next, so a deep tree can take very long."""


class PlacedBox(NamedTuple):
    """`lacking` is the room that its children still need, across and down, with their texts at the floor."""

    box: LayoutBox
    area: Box
    scale: float
    lacking: tuple[float, float] = (0.0, 0.0)


class _Arrangement(NamedTuple):
    """The children's areas, from the parent's corner, and the size that the parent needs for them."""

    areas: list[Box]
    needs: tuple[float, float]
    fits: bool


def lay_out(root: LayoutBox, x: float, y: float, room: tuple[float, float]) -> list[PlacedBox]:
    """Every box, each before those inside it. `room` is what the root's percentages are taken of."""
    width = root.style.fixed(ACROSS, room[ACROSS])
    if width is None:
        width = root.style.bounded(_content_widths(root, 1)[1], ACROSS, room[ACROSS])
    height = root.style.fixed(DOWN, room[DOWN])
    if height is None:
        height = root.style.bounded(_content_height(root, width, 1), DOWN, room[DOWN])
    placed: list[PlacedBox] = []
    _place(root, Box(x, y, width, height), 1, placed)
    return placed


def _place(box: LayoutBox, area: Box, scale: float, placed: list[PlacedBox]) -> None:
    scale = _own_scale(box, scale)
    if box.axis is None:
        placed.append(PlacedBox(box, area, scale))
        return
    left, top, width, height = area
    scale, (areas, needs, _) = _fitted(box, width, height, scale)
    placed.append(PlacedBox(box, area, scale, (max(0, needs[ACROSS] - width), max(0, needs[DOWN] - height))))
    for child, (x, y, width, height) in zip(box.children, areas, strict=True):
        _place(child, Box(left + x, top + y, width, height), scale, placed)


def _own_scale(box: LayoutBox, scale: float) -> float:
    """A box of a fixed height gives no room by shrinking, so it does not shrink with its neighbours."""
    return scale if box.style.size[DOWN] is None else 1


def _fitted(box: LayoutBox, width: float, height: float | None, scale: float) -> tuple[float, _Arrangement]:
    """The largest scale, up to this one, at which its children fit, and how they lie then."""
    arrangement = _arranged(box, width, height, scale)
    if arrangement.fits:
        return scale, arrangement
    smaller = [it for it in _SCALES[:-1] if it < scale]
    first = bisect_left(smaller, True, key=lambda it: _arranged(box, width, height, it).fits)
    scale = [*smaller, _FLOOR][first]
    return scale, _arranged(box, width, height, scale)


def _content_widths(box: LayoutBox, scale: float) -> tuple[float, float]:
    """The least width that its content can have, and the most that it can use. Both include the padding."""
    if (known := box.known.get(scale)) is not None:
        return known  # type: ignore[no-any-return]
    style = box.style
    if box.text:
        least, most = box.text.widths(scale)
    elif box.is_picture:
        height = style.fixed(DOWN)
        least = most = (
            box.natural[0] if height is None else box.other_side(DOWN, height) - style.paddings[ACROSS]
        )
    else:
        leasts, mosts = zip(*[_outer_widths(child, scale) for child in box.children], strict=True)
        gaps = style.gap[ACROSS] * (len(mosts) - 1)
        least = sum(leasts) + gaps if box.axis == ACROSS and not style.wrap else max(leasts)
        most = sum(mosts) + gaps if box.axis == ACROSS else max(mosts)
    padding = style.paddings[ACROSS]
    box.known[scale] = widths = (least + padding, most + padding)
    return widths


def _least_width(box: LayoutBox) -> float:
    return _content_widths(box, _FLOOR)[0]


def _outer_widths(box: LayoutBox, scale: float) -> tuple[float, float]:
    """What a box adds to its parent's `_content_widths`."""
    style, margins = box.style, box.style.margins[ACROSS]
    if (width := style.fixed(ACROSS)) is not None:
        return width + margins, width + margins
    least, most = _content_widths(box, scale)
    return style.bounded(least, ACROSS) + margins, style.bounded(most, ACROSS) + margins


def _content_height(box: LayoutBox, width: float, scale: float) -> float:
    paddings = box.style.paddings
    if box.text:
        return box.text.height(width - paddings[ACROSS], scale) + paddings[DOWN]
    if box.is_picture:
        return box.other_side(ACROSS, width)
    return _fitted(box, width, None, scale)[1].needs[DOWN]


def _arranged(box: LayoutBox, width: float, height: float | None, scale: float) -> _Arrangement:
    """Without a `height`, the box is as tall as its children need."""
    if (key := (width, height, scale)) not in box.known:
        if len(box.known) > limits.LAYOUT_TRIES:
            raise TooManyTries
        box.known[key] = _recalled(box, key)
    return box.known[key]  # type: ignore[no-any-return]


class _Question(NamedTuple):
    """What arranging a box asks of one child. Each answer leads to the next question, or to the result."""

    measure: Callable[..., object]
    child: int
    args: tuple[float, ...]
    then: dict[object, Any]


@lru_cache(maxsize=1024)
def _first_questions(*_styles: object) -> dict[object, Any]:
    return {}


def _recalled(box: LayoutBox, room: tuple[float, float | None, float]) -> _Arrangement:
    """Boxes that are styled alike, and whose children give the same answers, are arranged only once.

    Most cards of a deck have other words in the same number of lines.
    """
    children = box.children
    first = _first_questions(
        box.style, box.axis, *[(it.style, it.is_picture and it.natural) for it in children]
    )
    step = first.get(room)
    while type(step) is _Question:
        measure, child, args, then = step
        step = then.get(measure(children[child], *args))
    if step:
        return step  # type: ignore[no-any-return]
    container = _Container(box, *room)
    arrangement = container.arrange()
    steps, key = first, cast(object, room)
    for question, answer in container.asked:
        if len(steps) > _MOST_ANSWERS and key not in steps:
            return arrangement
        steps, key = steps.setdefault(key, question).then, answer
    if len(steps) <= _MOST_ANSWERS:
        steps[key] = arrangement
    return arrangement


class _Container:
    """One try at placing the children of a row or a column. `main` is its own axis, and `cross` the other."""

    def __init__(self, box: LayoutBox, width: float, height: float | None, scale: float) -> None:
        self.style, self.children, self.scale = box.style, box.children, scale
        self.size = (width, height)
        self.main = box.axis or ACROSS
        self.cross = 1 - self.main
        paddings = box.style.paddings
        self.width = max(0, width - paddings[ACROSS])
        self.height = None if height is None else max(0, height - paddings[DOWN])
        #: A percentage of the height means nothing where the height follows the content.
        self.whole = (self.width, self.height if box.style.size[DOWN] is not None or box.style.grow else None)
        self.asked: list[tuple[_Question, object]] = []

    def _ask(self, measure: Callable[..., T], at: int, *args: float) -> T:
        """All that it learns of a child, beyond its style and its natural size, must come through here."""
        answer = measure(self.children[at], *args)
        self.asked.append((_Question(measure, at, args, {}), answer))
        return answer

    def _height_in_row(self, at: int, width: float) -> float:
        child = self.children[at]
        if (height := child.style.fixed(DOWN, self.whole[DOWN])) is not None:
            return height
        return child.style.bounded(self._ask(_content_height, at, width, self.scale), DOWN, self.whole[DOWN])

    def arrange(self) -> _Arrangement:
        style, main, cross, children = self.style, self.main, self.cross, self.children
        room, room_across = (self.width, self.height)[main], (self.width, self.height)[cross]
        # In a column the widths come first, since a text's height depends on its width.
        breadths = [self._width_in_column(at) for at in range(len(children))] if main == DOWN else []
        items = [self._item(at, breadths[at] if breadths else 0) for at in range(len(children))]
        wraps = style.wrap and room is not None
        lines = wrapped_lines(items, room or 0, style.gap[main]) if wraps else [range(len(items))]
        sizes: list[float] = []
        for line in lines:
            own, gaps = [items[at] for at in line], style.gap[main] * (len(line) - 1)
            sizes += [it.bounded(it.base) for it in own] if room is None else flexed_sizes(own, room - gaps)
        if main == ACROSS:
            breadths = [self._height_in_row(at, size) for at, size in enumerate(sizes)]
        lengths = [
            sum([sizes[at] + items[at].margins + style.gap[main] for at in it]) - style.gap[main]
            for it in lines
        ]
        depths = [max([breadths[at] + children[at].style.margins[cross] for at in it]) for it in lines]
        depth = sum(depths) + style.gap[cross] * (len(lines) - 1)
        spare = 0 if room_across is None else room_across - depth
        areas: list[Box] = []
        start = style.padding[cross]
        for line, length, own_depth in zip(lines, lengths, depths, strict=True):
            own_depth += max(0, spare) / len(lines) if style.wrap else spare
            before, between = spacing(style.justify, 0 if room is None else room - length, len(line))
            position = style.padding[main] + before
            for at in line:
                areas.append(self._area(children[at], (position, start), sizes[at], breadths[at], own_depth))
                position += sizes[at] + items[at].margins + style.gap[main] + between
            start += own_depth + style.gap[cross]
        if main == ACROSS and not style.wrap and self.height is not None:
            depth = self._depth_of_unstretched(breadths)  # A stretched picture takes whatever the row has.
        needs = (max(lengths), depth) if main == ACROSS else (depth, max(lengths))
        needs = (needs[ACROSS] + style.paddings[ACROSS], needs[DOWN] + style.paddings[DOWN])
        fits = all(
            has is None or need <= has + 100 * SLACK for need, has in zip(needs, self.size, strict=True)
        )
        return _Arrangement(areas, needs, fits)

    def _depth_of_unstretched(self, heights: list[float]) -> float:
        pairs = zip(self.children, heights, strict=True)
        rigid = [
            size + it.style.margins[DOWN] for it, size in pairs if not (it.is_picture and self._stretches(it))
        ]
        return max(rigid, default=0)

    def _stretches(self, child: LayoutBox) -> bool:
        align = child.style.align_self or self.style.align
        return align == "stretch" and child.style.size[self.cross] is None

    def _width_in_column(self, at: int) -> float:
        child = self.children[at]
        style = child.style
        if (width := style.fixed(ACROSS, self.width)) is not None:
            return width
        width = self.width - style.margins[ACROSS]
        if self.style.wrap or not self._stretches(child):
            width = min(width, self._ask(_content_widths, at, _own_scale(child, self.scale))[1])
        return style.bounded(width, ACROSS, self.width)

    def _item(self, at: int, width: float) -> FlexItem:
        """`width` is the child's in a column."""
        child = self.children[at]
        style, main, whole = child.style, self.main, self.whole[self.main]
        least, most = style.bounds(main, whole)
        fixed, padding = style.fixed(main, whole), style.paddings[main]
        if fixed is not None and not style.grow:
            return FlexItem(fixed, fixed, fixed, 0, 0, style.margins[main], padding)
        if main == DOWN:
            smallest = natural = self._ask(_content_height, at, width, self.scale)
        elif child.is_picture and self.height is not None and self._stretches(child):
            smallest = natural = child.other_side(DOWN, self.height - style.margins[DOWN])
        elif style.grow:  # A text that grows shrinks alone before its neighbours must.
            smallest = natural = self._ask(_least_width, at)
        else:
            smallest, natural = self._ask(_content_widths, at, _own_scale(child, self.scale))
        if not (child.is_picture and style.grow):
            least = max(least, min(smallest, most if fixed is None else fixed))
        base = max(padding, style.asked(main, whole) or 0) if style.grow else natural
        shrink = _SHRINK_FIRST if style.grow else 1
        return FlexItem(base, least, most, style.grow, shrink, style.margins[main], padding)

    def _area(
        self, child: LayoutBox, at: tuple[float, float], size: float, breadth: float, depth: float
    ) -> Box:
        """`at` is where its margin starts, along the line and across it. `depth` is the line's."""
        style, cross = child.style, self.cross
        room = depth - style.margins[cross]
        if self._stretches(child):
            breadth = style.bounded(room, cross, self.whole[cross])
        along = at[0] + style.margin[self.main]
        across = (
            at[1] + style.margin[cross] + (room - breadth) * _ALIGNED[style.align_self or self.style.align]
        )
        return Box(along, across, size, breadth) if self.main == ACROSS else Box(across, along, breadth, size)


class FlexItem(NamedTuple):
    """Its sizes along the line, which leave out the `margins`."""

    base: float
    least: float
    most: float
    grow: float
    shrink: float
    margins: float
    padding: float

    def bounded(self, size: float) -> float:
        return max(self.least, min(size, self.most))

    @property
    def wanted(self) -> float:
        return self.bounded(self.base) + self.margins


def wrapped_lines(items: Sequence[FlexItem], room: float, gap: float) -> list[range]:
    starts, used = [0], 0.0
    for at, item in enumerate(items):
        if at > starts[-1] and used + item.wanted > room + SLACK:
            starts.append(at)
            used = 0.0
        used += item.wanted + gap
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(items)], strict=True)]


def flexed_sizes(items: Sequence[FlexItem], room: float) -> list[float]:
    """Each item's size. `room` is without the gaps."""
    sizes = [item.bounded(item.base) for item in items]
    growing = sum([item.wanted for item in items]) < room
    if growing:
        weights = {at: it.grow for at, it in enumerate(items) if it.grow and it.base <= sizes[at]}
    else:
        weights = {
            at: it.shrink * (it.base - it.padding) for at, it in enumerate(items) if it.base >= sizes[at]
        }
        weights = {at: weight for at, weight in weights.items() if weight > 0}

    def free_room() -> float:
        return room - sum(
            [(it.base if at in weights else sizes[at]) + it.margins for at, it in enumerate(items)]
        )

    at_first = free_room() if weights else 0
    while weights:
        free, total = free_room(), sum(weights.values())
        if growing and total < 1:
            free = min(free, at_first * total)
        aims = {at: items[at].base + free * weight / total for at, weight in weights.items()}
        for at, aim in aims.items():
            sizes[at] = items[at].bounded(aim)
        excess = sum([sizes[at] - aim for at, aim in aims.items()])
        if abs(excess) < SLACK:
            break
        # Those that met their bound keep it, and the rest share what is left.
        weights = {at: weight for at, weight in weights.items() if (sizes[at] - aims[at]) * excess <= 0}
    return sizes


def spacing(justify: str, free: float, count: int) -> tuple[float, float]:
    """The room before the first item, and that which is added to each gap."""
    if justify == "center":
        return free / 2, 0
    if justify == "end":
        return free, 0
    if justify == "start" or free <= 0:
        return 0, 0
    if justify == "space-between":
        return 0, free / max(1, count - 1)
    if justify == "space-around":
        return free / count / 2, free / count
    return free / (count + 1), free / (count + 1)
