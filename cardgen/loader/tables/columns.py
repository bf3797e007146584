"""A table's header rows: which field each column fills, and where another table starts below it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic, Place, brief, choices_hint, error, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import COUNT_KEYS, RESERVED, near_miss
from cardgen.loader.report import LoadReport, key_place, mapping_of, text_of
from cardgen.loader.tables.grid import Cell, Row, Worksheet, column_name, familiar, field_name, header_index
from cardgen.model.values import Node, Number, scalar
from cardgen.storage.decoding import clean
from cardgen.storage.names import numbered

BARRED = ("card", "cards", "columns", "deck", "for_each")


class Column(NamedTuple):
    """`field` is empty where the header is at fault, which has been reported, or the column is left out."""

    field: str
    is_list: bool = False


def read_renames(node: Node | None) -> dict[str, Node]:
    given = mapping_of(node, "`columns`", "Write it as `columns: {Card: title}`.") if node else {}
    return {field_name(header): target for header, target in given.items()}


def read_header(
    header: Row, body: Sequence[Row], renames: Mapping[str, Node], checks_spelling: bool, report: LoadReport
) -> dict[int, Column]:
    """`renames` may name a column by its header or by its letter."""
    texts = {index: clean(cell.text, cell.place, report.add) for index, cell in header.cells.items()}
    used = {*texts, *(index for row in body for index in row.cells)} if renames else texts.keys()
    columns: dict[int, Column] = {}
    taken: dict[str, Cell] = {}
    found = set()
    for index in sorted(used):
        text, letter = texts.get(index, ""), field_name(column_name(index))
        name, is_list = field_name(text), text.replace(" ", "").endswith("[]")
        by_header = name if text and name in renames else None
        key = letter if letter in renames else by_header
        found |= {name, letter}
        if not name and key is None:
            continue
        cell = header.cells.get(index) or Cell(column_name(index), header.place)
        columns[index] = Column("")
        with report.part(loses_cards=True):
            if key is not None:
                target = text_of(renames[key], "a column's new name").strip()
                name, is_list = target.removesuffix("[]"), is_list or target.endswith("[]")
            name = "count" if name in COUNT_KEYS else name
            _check_name(name, cell, taken, checks_spelling and key is None)
            taken[name] = cell
            columns[index] = Column(name, is_list)
    for name in sorted(renames.keys() - found):
        report.lose(unknown_column(name, key_place(renames[name]), header, report))
    return columns


def named_fields(key: str, source: CardSource, header: Row, columns: Mapping[int, Column]) -> list[str]:
    """The columns that a setting names, by their headers or by their fields."""
    names = [name for name in source.texts(key) if (key, name) != ("count_from", "none")]
    by_name = {
        field_name(header.cells[at].text): it.field for at, it in columns.items() if at in header.cells
    }
    by_name |= {it.field: it.field for it in columns.values()}
    fields = []
    for name in names:
        if (field := by_name.get(name, by_name.get(field_name(name)))) is None:
            source.ask.report.add(unknown_column(name, source.given[key].place, header, source.ask.report))
        elif field:
            fields.append(field)
    return fields


def unknown_column(name: str, place: Place, header: Row, report: LoadReport) -> Diagnostic:
    hint = choices_hint(name, report.search([cell.text for cell in header.cells.values()], place))
    return error("unknown-column", place, f"`{header.place.file.name}` has no column `{brief(name)}`", hint)


def check_is_header(header: Row, expected: Collection[str]) -> None:
    data = next((cell.text for cell in header.cells.values() if looks_like_data(cell.text)), None)
    if data and not familiar(header, expected):
        message = f"the table has no header row: `{brief(data)}` is not a column's name"
        hint = "Add a first row such as `title,text,count`, or write `header: false` beside its `file:`."
        raise refusal("bad-table", header.place, message, hint)


def looks_like_data(text: str) -> bool:
    return isinstance(scalar(text), Number) or len(text) > 60 or (text.endswith(".") and text.count(" ") > 1)


def _check_name(name: str, cell: Cell, taken: Mapping[str, Cell], checks_spelling: bool) -> None:
    typed = brief(cell.text)
    if name in taken:
        message = f"the columns `{brief(taken[name].text)}` and `{typed}` both give `{name}`"
        raise refusal("repeated-column", cell.place, message, "Rename or remove one of them.")
    if name in BARRED:
        other = "title" if name == "card" else f"{name}_name"
        hint = (
            f"Call the column `{other}`, in the table or with `columns: {{{typed}: {other}}}` in a deck file."
        )
        raise refusal("reserved-key", cell.place, f"`{typed}` is reserved, so it cannot name a column", hint)
    if checks_spelling and name not in RESERVED and (meant := near_miss(name)):
        hint = f"Write `{meant}`. To keep it as a field, put `columns: {{{typed}: {name}}}` in a deck file."
        raise refusal("near-miss", cell.place, f"the column `{typed}` looks like a slip for `{meant}`", hint)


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
