"""A tuck box on paper: in one piece if it fits, else in two, with its lines and how to make it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cardgen.box.net import BLEED, BoxNet, extent, nets
from cardgen.box.packing import SLACK, THINNEST, InnerSize
from cardgen.diagnostics import DeckError, listing, refusal
from cardgen.impose.grid import EPSILON, other_margins, other_papers
from cardgen.impose.labels import BAND, EDGE, small_print
from cardgen.impose.marks import HAIRLINE
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import MM, Box, Matrix, Point, decimal, polygon, size_text
from cardgen.model.language import ENGLISH, Phrases
from cardgen.model.sheets import Label, Mark, Sheet

CUT_WIDTH, FOLD_DASH = 0.4, (2.0, 2.0)
LEADING = 13.0
#: The steps stay this far from the net, and from the small print along the paper's edges.
APART = 20.0
STEPS_WIDTH = 400.0

#: A net, and what takes it to the page.
Placed = tuple[BoxNet, Matrix]


class BoxSheet(NamedTuple):
    """`sheet` has the lines and the lettering. The artwork goes under them."""

    sheet: Sheet
    nets: tuple[Placed, ...]


def impose_box(
    inside: InnerSize,
    settings: PrintSettings,
    title: str,
    about: str,
    dark: bool = False,
    phrases: Phrases = ENGLISH,
) -> tuple[BoxSheet, ...]:
    """On as few sheets as hold it. A `dark` box gets white fold lines. Raises DeckError if it cannot fit."""
    if not (pages := _arrangement(inside, settings)):
        raise _too_large(inside, settings)
    parts = sum(map(len, pages))
    sheets = []
    for number, placed in enumerate(pages, 1):
        placed, steps = _with_steps(placed, settings, [about, *assembly_steps(parts, phrases)])
        marks = [mark for net, matrix in placed for mark in _lines(net, matrix, dark)]
        taken = [matrix.box(net.bounds).grown(BLEED) for net, matrix in placed]
        # Translators: small print in a sheet's margin, with room for about 70 letters.
        advice = phrases.gettext("Print at actual size (100%). Cut the solid line, fold the dashes")
        words = small_print(settings.paper, settings.margin, taken, (), advice, phrases)
        which = phrases.gettext("box")
        if len(pages) > 1:
            which = phrases.gettext("box, part {number} of {total}", number=number, total=len(pages))
        labels = (*words.for_page(title, which), *steps, *(_glue_label(*one, phrases) for one in placed))
        page = Sheet(settings.paper, number, "front", (), (*marks, *words.marks), labels)
        sheets.append(BoxSheet(page, tuple(placed)))
    return tuple(sheets)


def assembly_steps(parts: int, phrases: Phrases = ENGLISH) -> list[str]:
    return [
        phrases.gettext(
            "1. Score the dashed lines with a ruler and a blunt point, then cut along the solid line."
        ),
        phrases.gettext("2. Fold with the print outside, and glue the flap inside the far side.")
        if parts == 1
        else phrases.gettext(
            "2. Fold with the print outside, and glue each part's flap inside the other's side."
        ),
        phrases.gettext("3. At the bottom, fold in the two small flaps and glue the lid's tongue inside."),
        phrases.gettext("4. Put the deck in, and tuck in the top, the end with the thumb notch."),
    ]


def _arrangement(inside: InnerSize, settings: PrintSettings) -> list[list[Placed]]:
    """What lies on each sheet, or nothing if the box does not fit."""
    area = Box(0, 0, *settings.paper).grown(-settings.margin)
    halves = nets(inside, 2)
    for sheets in ([nets(inside, 1)], [halves], [halves[:1], halves[1:]]):
        pages = [next(_layouts(pieces, area), []) for pieces in sheets]
        if all(pages):
            return pages
    return []


def _layouts(pieces: Sequence[BoxNet], area: Box) -> Iterator[list[Placed]]:
    """The ways that they fit, centred: upright or turned, one above the other or side by side."""
    for angle, (right, down) in product((0, -90), ((0, 1), (1, 0))):
        turn, placed, x, y = Matrix.turn(angle), [], 0.0, 0.0
        for net in pieces:
            box = turn.box(net.bounds)
            placed.append((net, Matrix.move(x - box.x, y - box.y) @ turn))
            x, y = x + right * (box.width + 2 * BLEED), y + down * (box.height + 2 * BLEED)
        _, _, width, height = _block(placed)
        if width <= area.width + EPSILON and height <= area.height + EPSILON:
            yield _moved(placed, (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2))


def _block(placed: Sequence[Placed]) -> Box:
    return Box.around(corner for net, matrix in placed for corner in matrix.box(net.bounds).corners())


def _moved(placed: Sequence[Placed], by: Point) -> list[Placed]:
    return [(net, Matrix.move(*by) @ matrix) for net, matrix in placed]


def _with_steps(
    placed: list[Placed], settings: PrintSettings, lines: Sequence[str]
) -> tuple[list[Placed], list[Label]]:
    """The steps go under the net where the page has room, and the two are centred together."""
    block, needed = _block(placed), BLEED + APART + len(lines) * LEADING
    edge = max(settings.margin, EDGE) + BAND + APART / 2
    if block.y - needed / 2 < edge:
        return placed, []
    room = min(STEPS_WIDTH, settings.paper[0] - 2 * edge)
    x, y = (settings.paper[0] - room) / 2, block.bottom - needed / 2 + BLEED + APART
    labels = [
        Label(line, x, y + (i + 0.7) * LEADING, 9.5, room=room, bold=not i) for i, line in enumerate(lines)
    ]
    return _moved(placed, (0, -needed / 2)), labels


def _lines(net: BoxNet, matrix: Matrix, dark: bool) -> list[Mark]:
    """Hairlines, since they stay on the box. A white one would not show around the bare glue flap."""
    folds = tuple(step for ends in net.folds for step in matrix.outline(polygon(ends, closed=False)))
    return [
        Mark(folds, HAIRLINE, float(dark), FOLD_DASH),
        Mark(matrix.outline(net.cut), CUT_WIDTH, float(dark)),
        Mark(matrix.outline(net.glue[:-1]), CUT_WIDTH),
    ]


def _glue_label(net: BoxNet, matrix: Matrix, phrases: Phrases) -> Label:
    flap = extent(net.glue)
    x, y = matrix.point(flap.x + flap.width / 2 + 2.5, flap.y + flap.height / 2)
    # Translators: on the flap that takes the glue.
    return Label(phrases.gettext("glue"), x, y, 8, "middle", angle=-90 if matrix.a else 180)


def _too_large(inside: InnerSize, settings: PrintSettings) -> DeckError:
    working = (
        [flag for flag, tried in group.items() if _arrangement(inside, tried)]
        for group in (other_margins(settings), other_papers(settings))
    )
    fixes = [flags[0] for flags in working if flags]
    hint = f"Use {listing(fixes, joint='or')}. " if fixes else ""
    depths = range(int(min(inside.depth, max(settings.paper)) / MM), round(THINNEST / MM) - 1, -1)
    at = bisect_left(
        depths, True, key=lambda mm: bool(_arrangement(inside._replace(depth=mm * MM), settings))
    )
    if at < len(depths):
        hint += f"This paper holds a stack of {decimal(depths[at] - SLACK / MM)} mm: to share the deck "
        hint += "among several boxes, use `--only` or `--thickness`."
    else:
        hint = hint or "Give a larger size after `--paper`. "
        hint += "A box is as wide as its largest piece, so leave out any board or mat with `--only`."
    size, paper = size_text(*inside), size_text(*settings.paper)
    message = f"a box of {size} does not fit on {paper} paper, even in two parts"
    return refusal("box-too-large", None, message, hint)
