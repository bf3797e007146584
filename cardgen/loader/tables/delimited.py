"""CSV and TSV. The standard reader cannot say where a cell stands, and it drops stray quotes in silence."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.loader.tables.grid import (
    HEAD_ROWS,
    Cell,
    Row,
    Worksheet,
    familiar,
    header_index,
    too_many_cells,
    too_many_columns,
)

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
#: How programs keep a spreadsheet from taking text for a number or a formula: `="007"`, `'+1`.
_GUARDED = re.compile(r"""="([^"]*)"|'('*[-+=@].*)""", re.DOTALL)
#: A table that was pasted from a chat or a Markdown page.
_FENCE = re.compile(r"\A```\w*$|^```\n*+\Z", re.MULTILINE)
_SAMPLE = 50_000


def delimited_sheet(text: str, file: Path, expected: Collection[str]) -> Worksheet:
    """`expected` has the headers that the deck names."""
    text = _FENCE.sub("", text) if text.startswith("```") else text
    if stated := _SEP_LINE.match(text):
        text, delimiter = "\n" + text[stated.end() :], stated[1]
    else:
        sample = text[:_SAMPLE]
        scores = {sign: _score(sample, sign, file, expected) for sign in _DELIMITERS if sign in sample}
        best = max(scores, key=lambda sign: scores[sign], default="")
        # A list of one column has no delimiter, whatever its sentences hold.
        delimiter = best if best and scores[best][-1] > 1 else "\n"
        text = text if text.strip(f"{_DELIMITERS} \n") else ""
    return Worksheet("", lambda: list(split_rows(text, delimiter, file)), delimiter=delimiter)


def _score(text: str, delimiter: str, file: Path, expected: Collection[str]) -> tuple[int, float, int]:
    """Familiar headers first, then rows as wide as the header, then the header's width."""
    rows = []
    with suppress(DeckError):
        for row in split_rows(text, delimiter, file):
            rows.append(row)
            if len(rows) == HEAD_ROWS:
                break
    if not rows:
        return 0, 0, 0
    header, *body = rows[header_index(rows, expected) :]
    known = familiar(header, expected)
    even = sum(row.width == header.width for row in body) / (len(body) or 1)
    # Under a first line without the delimiter, commas that a space follows belong to a list's sentences.
    prose = rows[0].width == 1 and not known and text.count(f"{delimiter} ") > text.count(delimiter) * 0.7
    if header.width < 2 or prose:
        return 0, 0, 0
    return known, even, header.width


def written_cells(text: str, delimiter: str) -> Iterator[re.Match[str]]:
    """Each cell: its text if it is quoted, its text if it is not, and the delimiter or line end after it."""
    ends = re.escape(delimiter) + r"\r\n"
    return re.finditer(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}]*+))(\r\n|[{ends}]|\Z)', text)


def split_rows(text: str, delimiter: str, file: Path) -> Iterator[Row]:
    cells: dict[int, Cell] = {}
    line, line_start, column, total = 1, 0, 0, 0
    for found in written_cells(text, delimiter):
        quoted, plain, end = found.groups()
        value = (plain if quoted is None else quoted.replace('""', '"')).strip()
        if value:
            if column >= limits.SHEET_COLUMNS:
                raise too_many_columns(file, limits.SHEET_COLUMNS)
            place = Place(file, line, found.start() - line_start + 1)
            if value[0] in "\"='":
                value = _unguarded(value, quoted is None, place)
            cells[column] = Cell(value, place)
        if quoted and "\n" in quoted:
            line, line_start = line + quoted.count("\n"), found.start(1) + quoted.rindex("\n") + 1
        column += 1
        total += 10 if value else 1
        if total > 10 * limits.TABLE_CELLS:
            raise too_many_cells(Place(file, line))
        if end in ("\n", ""):
            if cells:
                yield Row(cells, column)
            cells, line, line_start, column = {}, line + 1, found.end(), 0


def _unguarded(value: str, bare: bool, place: Place) -> str:
    if bare and value[0] == '"' and (value.count('"') % 2 or '\\"' in value):
        hint = 'Close it just before the next cell. Inside quotes, write a quote twice: "say ""hi""".'
        raise refusal("bad-table", place, "the quote that opens this cell is not closed at its end", hint)
    guarded = _GUARDED.fullmatch(value)
    return (guarded[1] or guarded[2] or "") if guarded else value
