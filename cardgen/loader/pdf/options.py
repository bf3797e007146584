"""`grid`, `pages`, `backs` and `flip`, as a deck file gives them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, cast, get_args

from cardgen.diagnostics import brief, counted, refusal
from cardgen.loader.report import LoadReport, one_or_more, text_of
from cardgen.loader.settings import card_format, card_keys, read_finish
from cardgen.model.geometry import Point
from cardgen.model.values import Node
from cardgen.options import read_option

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
