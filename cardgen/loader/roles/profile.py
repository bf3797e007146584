"""What each column of a table holds, whatever its header says."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise

from cardgen.diagnostics import brief
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import COUNT_KEYS
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.cells import CellValues
from cardgen.loader.tables.columns import BARRED
from cardgen.loader.tables.doubtful_rows import without_doubtful, without_totals
from cardgen.loader.tables.grid import Row, column_letters, column_name, field_name
from cardgen.loader.tables.table import SplitTable
from cardgen.model.values import PICTURE_SUFFIXES
from cardgen.storage.decoding import clean
from cardgen.storage.names import numbered

#: Text of this many letters on average is a sentence, and no longer a name.
LONG = 28
_ADDRESS = re.compile(
    r"(?:https?:|file:|data:|www\.)\S+|\S+\.(?:mp3|ogg|wav|mp4|gif|psd|pdf|html?)", re.IGNORECASE
)
_WHOLE = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?")
_WIDE = "[\u2e80-\ud7a3]"


@dataclass(eq=False)
class Profile:
    """`header` is as typed, or empty. `word` is how it would be spelled as a field, and `field` how it is."""

    index: int
    header: str
    word: str
    field: str
    values: list[str]
    #: The share of the table's rows that have a value here.
    filled: float
    is_hidden: bool = False

    def __str__(self) -> str:
        return f"`{brief(self.header)}`" if self.header else column_name(self.index)

    @cached_property
    def label(self) -> str:
        """What to call it on a card."""
        words = " ".join(re.sub(r"_|\[\]|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", self.header).split()).strip("@$:")
        return words[:1].upper() + words[1:] or column_letters(self.index)

    def is_called(self, name: str) -> bool:
        return field_name(name) in (self.word, self.field, field_name(column_name(self.index)))

    def mentions(self, words: Set[str]) -> bool:
        """Whether its header holds one of the words. Chinese and Japanese put no space around them."""
        return not words.isdisjoint(self.word.split("_")) or any(
            it in self.word for it in words if not it.isascii() and re.match(_WIDE, it)
        )

    def share(self, test: Callable[[str], object]) -> float:
        return sum(1 for value in self.values if test(value)) / len(self.values)

    @cached_property
    def length(self) -> float:
        """The mean length of its values, where a Chinese, Japanese or Korean sign counts twice."""
        text = "".join(self.values)
        return (len(text) + (0 if text.isascii() else len(re.findall(_WIDE, text)))) / len(self.values)

    @cached_property
    def longest(self) -> int:
        """An icon counts as one letter."""
        return max(len(re.sub(r"\{[\w-]+\}", "x", value)) for value in self.values)

    @cached_property
    def variety(self) -> float:
        """1 if all its values differ."""
        return len(set(self.values)) / len(self.values)

    @cached_property
    def whole_numbers(self) -> list[int]:
        """Empty unless most values are such. Programs write `4.0` too."""
        found = [int(number[1]) for number in map(_WHOLE.fullmatch, self.values) if number]
        return found if len(found) > 0.7 * len(self.values) else []

    @property
    def is_running_number(self) -> bool:
        return len(self.whole_numbers) > 2 and all(b - a == 1 for a, b in pairwise(self.whole_numbers))

    @cached_property
    def is_words(self) -> bool:
        return self.share(lambda value: any(map(str.isalpha, value))) > 0.6 and not self.is_files

    @cached_property
    def is_pictures(self) -> bool:
        return self.share(lambda value: value.lower().endswith(PICTURE_SUFFIXES)) > 0.5

    @cached_property
    def is_files(self) -> bool:
        return self.is_pictures or self.is_addresses

    @cached_property
    def is_addresses(self) -> bool:
        return self.share(_ADDRESS.fullmatch) > 0.5


def likely_cards(table: SplitTable, source: CardSource) -> list[Row]:
    """Without a question. The loader asks about these rows, once it is known which columns print."""
    unasked = replace(source, ask=replace(source.ask, report=LoadReport()))
    body = without_doubtful(table.body, table.header.cells, unasked)
    return without_totals(body, table.body, -1, CellValues(body, unasked), unasked)


def profiles(table: SplitTable, has_header: bool) -> list[Profile]:
    """The columns that hold anything. Each gets a field of its own: its header's, if it can."""
    values: dict[int, list[str]] = {index: [] for index in table.header.cells}
    for row in table.body:
        # A row that is longer than the header is a slip, which the loader reports.
        if not row.width > table.header.width > 0:
            for index, cell in row.cells.items():
                values.setdefault(index, []).append(cell.text)
    # The loader cleans them in the same way, and reports what it takes out.
    headers = {
        index: clean(cell.text, cell.place, LoadReport().add)
        for index, cell in table.header.cells.items()
        if has_header
    }
    hidden = {index for row in table.body for index, cell in row.cells.items() if cell.in_hidden_column}
    taken: set[str] = set()
    found = []
    for index, texts in sorted(values.items()):
        # A few cells beside the table are remarks or sums, of which the loader warns.
        if has_header and index not in headers and len(texts) <= len(table.body) / 2:
            continue
        word = field_name(headers.get(index, ""))
        field = f"{word}_name" if word in BARRED else word or field_name(column_name(index))
        field = "count" if word in COUNT_KEYS else unused_name(field, taken)
        taken.add(field)
        filled = len(texts) / (len(table.body) or 1)
        found.append(Profile(index, headers.get(index, ""), word, field, texts, filled, index in hidden))
    return found


def unused_name(name: str, taken: Set[str]) -> str:
    return next(it for it in numbered(name, "_") if it not in taken)


def called(name: str, columns: Sequence[Profile]) -> Profile | None:
    """`HP+` and `HP-` are the same as fields, so the very header comes first."""
    filled = [it for it in columns if it.values]
    return next(
        chain((it for it in filled if it.header == name), (it for it in filled if it.is_called(name))), None
    )


def name_of(column: Profile, columns: Sequence[Profile]) -> str:
    """The name by which it is `called`."""
    is_own = column.header.strip() and called(column.header, columns) is column
    return column.header if is_own else column_name(column.index)
