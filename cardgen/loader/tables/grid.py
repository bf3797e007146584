"""What every kind of table is read into, and how its header row is found."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.loader.entry import COUNT_KEYS, word_set

#: How far down the header may be.
HEAD_ROWS = 40
USUAL = word_set("title name text art color cost type flavor power kind id back").union(COUNT_KEYS)


class Cell(NamedTuple):
    """`fault` says why a workbook's cell has no value to print.

    Where some of its text has a line through it, `unstruck` is the rest. `number` is what a workbook or a
    JSON file stores, where that is a number and not text. The text of a picture is its path.
    """

    text: str
    place: Place
    fault: str = ""
    unstruck: str | None = None
    in_hidden_column: bool = False
    number: float | None = None
    is_picture: bool = False


class Row(NamedTuple):
    """The cells that are not empty, by their column from 0. `width` counts a CSV's empty ones too.

    `floating` has the pictures that lie over it. The first row also keeps those that lie over no row.
    """

    cells: dict[int, Cell]
    width: int = 0
    hidden: bool = False
    floating: tuple[Cell, ...] = ()

    @property
    def first(self) -> Cell:
        return next(iter(self.cells.values()))

    @property
    def place(self) -> Place:
        return self.first.place

    @property
    def line(self) -> int:
        """Its number in a workbook, where a merged cell has the place of a row above."""
        return max(cell.place.line for cell in self.cells.values())

    @property
    def words(self) -> list[str]:
        return [cell.text.lower() for cell in self.cells.values()]


@dataclass(eq=False)
class Worksheet:
    """One table of a file, which is read when its rows are first needed. A lone one may have no name.

    It is `keyed` where the file's form names the columns, so that the first row is sure to be the header.
    `markup` is what the file itself says about its cells. Only CSV and TSV have a `delimiter`.
    """

    name: str
    read: Callable[[], list[Row]]
    hidden: bool = False
    keyed: bool = False
    markup: str = "cardgen"
    delimiter: str = ""

    @cached_property
    def rows(self) -> list[Row]:
        return self.read()


def with_floating(rows: list[Row], pictures: Iterable[Cell]) -> list[Row]:
    """Give each row the pictures that lie over it."""
    by_line: dict[int, list[Cell]] = {}
    for picture in pictures:
        by_line.setdefault(picture.place.line, []).append(picture)
    if not by_line or not rows:
        return rows
    first, *others = (row._replace(floating=tuple(by_line.pop(row.line, ()))) for row in rows)
    return [first._replace(floating=tuple(chain(first.floating, *by_line.values()))), *others]


def keyed_sheet(
    name: str, records: Sequence[Mapping[str, Cell]], file: Path, order: Iterable[str] = ()
) -> Worksheet:
    """A table from rows whose cells come with their headers. `Name` and `name` are one column."""
    headers: dict[str, tuple[int, str]] = {}
    columns = {
        key: headers.setdefault(field_name(key) or key, (len(headers), key))[0]
        for key in dict.fromkeys(chain(order, *records))
    }
    header = Row({index: Cell(key, Place(file)) for index, key in headers.values()})
    rows = [Row({columns[key]: cell for key, cell in record.items()}) for record in records]
    return Worksheet(name, lambda: [header, *rows] if rows else [], keyed=True)


def field_name(header: str) -> str:
    """`Mana Cost` is `mana_cost`."""
    return re.sub(r"[\s_!-/:-@\[-^`{-~]+", "_", header.lower()).strip("_")


def familiar(row: Row, expected: Collection[str]) -> int:
    """How many of a row's cells are headers that a deck is likely to have."""
    names = {field_name(cell.text) for cell in row.cells.values() if len(cell.text) < 100}
    return sum(name in USUAL or name in expected for name in names)


def header_index(rows: Sequence[Row], expected: Collection[str]) -> int:
    """Which row is the header. What stands above it, such as a title or a date, is narrower than it."""
    head = rows[:HEAD_ROWS]
    best = most_familiar = widest = 0
    for index, row in enumerate(head):
        count = familiar(row, expected)
        if count > most_familiar and (len(row.cells) > widest or count > most_familiar + 1):
            best, most_familiar = index, count
        widest = max(widest, len(row.cells))
    if most_familiar:
        return best
    widths = Counter(len(row.cells) for row in head)
    usual = max(widths, key=lambda width: (widths[width], width))
    return next(
        index for index, row in enumerate(head) if len(row.cells) >= min(usual, max(2, usual / 2 + 0.5))
    )


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_name(index: int) -> str:
    """What a column is called where it has no header."""
    return f"column {column_letters(index)}"


def too_many_cells(place: Place) -> DeckError:
    message = f"`{place.file.name}` has more than the limit of {limits.TABLE_CELLS:,} cells"
    return refusal("limit", place, message, "Keep only the cards in it, or split it.")


def too_many_columns(file: Path, limit: int) -> DeckError:
    message = f"`{file.name}` has more than the limit of {limit:,} columns"
    return refusal("limit", Place(file), message, "Use the same few columns or keys for every card.")
