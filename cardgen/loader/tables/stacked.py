"""Several tables below each other on one sheet, each with its own header."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from cardgen.loader.tables.grid import Row, Worksheet, familiar, header_index
from cardgen.storage.numbering import numbered


def other_headers(sheet: Worksheet, expected: Collection[str]) -> list[Row]:
    """The rows that look like a header with other columns than the sheet's own."""
    if sheet.keyed or not sheet.rows:
        return []
    header = sheet.rows[header_index(sheet.rows, expected)]
    names = set(header.words)

    def is_header(row: Row) -> bool:
        words = row.words
        if len(words) < 2 or words == header.words or any(map(str.isdigit, words)):
            return False
        return len(names.intersection(words)) > 1 or (words[0] in names and familiar(row, expected) > 1)

    return list(filter(is_header, sheet.rows))


def tables_of(sheet: Worksheet, expected: Collection[str]) -> list[Worksheet]:
    """Each table as a sheet of its own, named after its title, or what all its rows say in one column."""
    rows = sheet.rows
    if not (others := set(map(id, other_headers(sheet, expected)))):
        return [sheet]
    headers = sorted(
        {header_index(rows, expected), *(at for at, row in enumerate(rows) if id(row) in others)}
    )
    starts = [at - 1 if at and len(rows[at - 1].cells) == 1 else at for at in headers]
    tables: dict[str, Worksheet] = {}
    for header, (start, end) in zip(headers, pairwise([*starts, len(rows)]), strict=True):
        title = rows[start].first.text if start < header else _common_word(rows[header + 1 : end])
        names = numbered(title or sheet.name or "Table", " ")
        name = next(it for it in names if it not in tables and it != sheet.name)
        tables[name] = replace(sheet, name=name, read=partial(list, rows[header:end]), keyed=True)
    return list(tables.values())


def _common_word(rows: Sequence[Row]) -> str:
    words = {row.first.text for row in rows}
    return words.pop() if len(words) == 1 < len(rows) else ""
