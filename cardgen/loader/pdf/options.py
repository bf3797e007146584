"""The settings beside the `file:` of a PDF."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, cast, get_args

from cardgen.diagnostics import brief, counted, refusal
from cardgen.loader.report import LoadReport, one_or_more, text_of
from cardgen.loader.settings import card_format, card_keys, read_finish
from cardgen.model.geometry import INCH, Box, Point
from cardgen.model.values import Node
from cardgen.options import read_option
from cardgen.options.values import read_length
from cardgen.pictures.pdf.values import SMALLEST

BackWord = Literal["even", "odd", "last", "fold", "none"]
Backs = BackWord | tuple[int, ...]
_GRID = re.compile(r"([1-9]\d?) ?[x×] ?([1-9]\d?)", re.ASCII)
_RANGE = re.compile(r"(\d{1,6})(?: ?([-–]) ?(\d{1,6})?)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class PdfOptions:
    """What the deck says. Whatever is None is found from the PDF.

    With `cuts_as_found`, which is `grid: auto`, no question is asked about where the cards were found.
    """

    grid: tuple[int, int] | None = None
    pages: tuple[int, ...] | None = None
    backs: Backs | None = None
    flip: str | None = None
    has_bleed: float | None = None
    size: Point | None = None
    cuts_as_found: bool = False
    #: Those that `grid`, `area` and `gap` give a page of fronts.
    cells: tuple[Box, ...] = ()
    area_pages: tuple[int, ...] = ()

    @property
    def named_backs(self) -> tuple[int, ...]:
        return self.backs if isinstance(self.backs, tuple) else ()

    def wanted_pages(self, last: int) -> list[int]:
        return sorted({*(self.pages or range(1, last + 1)), *self.named_backs})


def read_options(given: Mapping[str, Node], last: int, size: Point | None) -> PdfOptions:
    """Read the keys for a PDF whose last page is `last`."""
    grid, pages, backs, flip = (given.get(key) for key in ("grid", "pages", "backs", "flip"))
    is_auto = grid is not None and str(grid.value).strip().lower() == "auto"
    return PdfOptions(
        _grid(grid) if grid and not is_auto else None,
        _pages(pages, "pages", last, "Write it like `pages: 2-5`.") if pages else None,
        _backs(backs, last) if backs else None,
        read_option("flip", text_of(flip, "`flip`"), flip.place) if flip else None,
        read_finish(given).has_bleed,
        size,
        is_auto,
        _cells(given) if "area" in given or "gap" in given else (),
        _pages(given["area_pages"], "area_pages", last, "Write it like `2-5`.")
        if "area_pages" in given
        else (),
    )


def stated_size(cards: Sequence[Node]) -> Point | None:
    """The size that these values of `card:` give, if any does. The deck's loader reports their mistakes."""
    layers = [card_keys(node, LoadReport()) for node in cards]
    stated = card_format(layers, LoadReport())
    return (stated.width, stated.height) if any("size" in layer for layer in layers) else None


def _grid(node: Node) -> tuple[int, int]:
    text = text_of(node, "`grid`")
    if not (found := _GRID.fullmatch(text.strip().lower())):
        hint = "Write the columns and then the rows, as in `grid: 4x2`."
        raise refusal("bad-choice", node.place, f"`grid` cannot be `{brief(text)}`", hint)
    return int(found[1]), int(found[2])


def _cells(given: Mapping[str, Node]) -> tuple[Box, ...]:
    hint = "Write it like `grid: 3x3, area: [10mm, 16mm, 190mm, 264mm], gap: [2mm, 0mm]`."
    place = given["area" if "area" in given else "gap"].place

    def lengths(key: str) -> list[float]:
        items = one_or_more(given[key])
        return [read_length("length", 200 * INCH, text_of(it, f"`{key}`"), it.place) for it in items]

    area, gap = (lengths(key) if key in given else [0] for key in ("area", "gap"))
    if "grid" not in given or len(area) != 4 or len(gap) not in (1, 2):
        raise refusal(
            "bad-choice", place, "`area` takes a left, a top, a width and a height, and needs a `grid`", hint
        )
    left, top, width, height = area
    columns, rows = _grid(given["grid"])
    across, down = (width + gap[0]) / columns, (height + gap[-1]) / rows
    if min(size := (across - gap[0], down - gap[-1])) < SMALLEST / 2:
        raise refusal("bad-choice", place, "this `area` leaves no room for the cards", hint)
    return tuple(Box(left + x * across, top + y * down, *size) for y in range(rows) for x in range(columns))


def _backs(node: Node, last: int) -> Backs:
    word = str(node.value).strip().lower()
    if word in (*get_args(BackWord), "false"):
        return "none" if word == "false" else cast(BackWord, word)
    return _pages(
        node, "backs", last, "Write `even`, `odd`, `last`, `fold`, `none`, or pages such as `7-12`."
    )


def _pages(node: Node, key: str, last: int, hint: str) -> tuple[int, ...]:
    text = ", ".join(text_of(item, f"`{key}`") for item in one_or_more(node))
    numbers: set[int] = set()
    for part in text.split(","):
        if not (found := _RANGE.fullmatch(part.strip())):
            raise refusal("bad-choice", node.place, f"`{key}` cannot be `{brief(text)}`", hint)
        start = int(found[1])
        end = int(found[3] or last) if found[2] else start
        if not 1 <= start <= end <= last:
            message = f"`{key}` names `{found[0]}`, but the PDF has {counted(last, 'page')}"
            raise refusal("bad-choice", node.place, message, f"Count from 1 up to {last}.")
        numbers.update(range(start, end + 1))
    return tuple(sorted(numbers))


def ranges(numbers: Iterable[int]) -> str:
    """`2-5, 8`, as it is written after `pages:`."""
    runs = groupby(enumerate(sorted(numbers)), lambda item: item[1] - item[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def pages_text(numbers: Iterable[int]) -> str:
    """`page 3` or `pages 2-5, 8`."""
    listed = list(numbers)
    return f"{'page' if len(listed) == 1 else 'pages'} {ranges(listed)}"
