"""A table's rows as entries, one card to a row."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, error, note, refusal, warning
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import Entry, Keys
from cardgen.loader.report import LoadReport, brief, too_many_cards
from cardgen.loader.tables.art_finder import ArtFinder
from cardgen.loader.tables.cell_values import CellValues
from cardgen.loader.tables.columns import Column, check_is_header, read_header, read_renames
from cardgen.loader.tables.grid import Cell, Row, Worksheet, column_letters, column_name, header_index
from cardgen.loader.tables.row_warnings import flash_cards, row_warnings
from cardgen.loader.tables.rows import RowReader

_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt)(?: cards)?:?", re.IGNORECASE)
_IF_NO_CARD = "If not, delete it, or add `ignore: [row-skipped]` to the deck."
_REMARK = re.compile("#+ ")


class SplitTable(NamedTuple):
    """`above` is what stands over the header, or the headings in a table that has none."""

    header: Row
    body: list[Row]
    above: list[Row]


def split_table(sheet: Worksheet, has_header: bool, expected: Collection[str] = ()) -> SplitTable:
    """Without a header row, the columns go by their letters."""
    rows = sheet.rows
    if has_header or sheet.keyed:
        start = 0 if sheet.keyed else header_index(rows, expected)
        words = _words(rows[start])
        body = [row for row in rows[start + 1 :] if sheet.keyed or not _repeats(row, words)]
        return SplitTable(rows[start], body, rows[:start])
    is_wide = sum(len(row.cells) > 1 for row in rows) > len(rows) / 2
    titles = list(takewhile(lambda row: is_wide and len(row.cells) == 1, rows))
    remarks = [*titles, *filter(is_remark, rows[len(titles) :])]
    body = [row for row in rows[len(titles) :] if not is_remark(row)]
    used, place = sorted({index for row in body for index in row.cells}) or [0], Place(rows[0].place.file)
    return SplitTable(Row({index: Cell(column_name(index), place) for index in used}), body, remarks)


def is_remark(row: Row) -> bool:
    return len(row.cells) == 1 and _REMARK.match(_words(row)[0]) is not None


def table_entries(
    sheet: Worksheet,
    source: CardSource,
    kind: Keys,
    checks_spelling: bool,
    art: ArtFinder,
    report: LoadReport,
) -> list[Entry]:
    """`kind` has the keys that stand beside `cards`."""
    if not sheet.rows:
        hint = "Start it with a row such as `title,text`."
        raise refusal("bad-table", Place(source.path), f"`{source.path.name}` is empty", hint)
    report.spend(sum(len(row.cells) for row in sheet.rows), Place(source.path))
    renames = read_renames(kind.get("columns"))
    has_header = source.choice("header", ("true", "false")) != "false"
    header, body, above = split_table(sheet, has_header, renames)
    if above:
        message = f"the header is in row {header.place.line}, so what stands above it is left out"
        remark = "rows like this are headings, so they are left out"
        # A title is narrow. Without a header, only a `#` tells it from a card with one cell.
        doubtful = [
            row
            for row in above
            if (len(row.cells) > max(1, len(header.cells) / 2) if has_header else not is_remark(row))
        ]
        hint = f"If it is a card, move it further down. {_IF_NO_CARD}" if doubtful else ""
        tell = warning if doubtful else note
        report.add(tell("row-skipped", (doubtful or above)[0].place, message if has_header else remark, hint))
    if not sheet.keyed:
        check_is_header(header, renames)
    columns = read_header(header, body, renames, checks_spelling, report)
    values = CellValues(body, source)
    body = _without_totals(body, _count_column(columns, kind), values, report)
    if not body:
        message = f"`{source.path.name}` has a header row but no cards"
        raise refusal("bad-table", header.place, message, "Add a row for each card below it.")
    if len(body) > limits.CARDS:
        raise too_many_cards(body[limits.CARDS].place)
    _check_shape(body, header, columns, report)
    reader = RowReader(sheet, source, header, columns, values, art, report)
    entries = [entry for row in body if (entry := reader.entry(row)).own]
    if mistake := flash_cards(entries):
        raise DeckError(mistake)
    for problem in row_warnings(entries) if report.whole else ():
        report.add(problem)
    return entries


def _count_column(columns: dict[int, Column], kind: Keys) -> int:
    """The column `count`, else the one that the kind's `count` names. -1 for none."""
    indexes = {column.field: index for index, column in columns.items()}
    named = str(kind["count"].value).strip("${}") if "count" in kind else ""
    return indexes.get("count", indexes.get(named, -1))


def _words(row: Row) -> list[str]:
    return [cell.text.lower() for cell in row.cells.values()]


def _repeats(row: Row, header: list[str]) -> bool:
    """Tables that were pasted together keep their headers. Raises DeckError if the columns differ."""
    first = next(iter(row.cells.values()))
    if len(header) < 2 or first.text.lower() not in header:
        return False
    words = _words(row)
    if words != header and len(set(words) & set(header)) > max(1, len(words) / 2):
        message = "this row is a second header, with other columns than the first"
        raise refusal(
            "bad-table", row.place, message, "Give all rows the same columns, or each table its own file."
        )
    return words == header


def _without_totals(body: list[Row], at: int, values: CellValues, report: LoadReport) -> list[Row]:
    """A sum under the quantities, which are in the column `at`, is no card. It would double the print."""
    kept: list[Row] = []
    total = 0.0
    for row in body:
        count = values.of(row.cells[at].text) if at in row.cells else ""
        if (
            len(kept) > 1
            and (count == total or row is body[-1])
            and _is_total(row, kept[-1], count == total, values)
        ):
            hint = f"If it is a card, give it some text. {_IF_NO_CARD}"
            report.add(
                warning("row-skipped", row.place, "this row looks like a total, so it is left out", hint)
            )
        else:
            kept.append(row)
            total += 0 if isinstance(count, str) else count
    return kept


def _is_total(row: Row, above: Row, adds_up: bool, values: CellValues) -> bool:
    words = [cell.text for cell in row.cells.values() if isinstance(values.of(cell.text), str)]
    if not words:
        return adds_up and len(row.cells) < len(above.cells)
    return len(words) == 1 < len(row.cells) and _TOTAL.fullmatch(words[0]) is not None


def _check_shape(body: list[Row], header: Row, columns: dict[int, Column], report: LoadReport) -> None:
    """Report the cells that no column takes."""
    strays: dict[int, Cell] = {}
    last = max(header.cells)
    for row in (row for row in body if not row.cells.keys() <= columns.keys()):
        unheaded = {index: cell for index, cell in row.cells.items() if index not in columns}
        if row.width > header.width > 0 and max(unheaded, default=0) > last:
            message = f"this row has {row.width} cells, but the header has {header.width}"
            hint = "Put quotes around text that holds the delimiter, or give the column a header."
            report.lose(error("bad-table", unheaded[max(unheaded)].place, message, hint))
        elif unheaded.keys() - strays.keys():
            strays = unheaded | strays
    for index, cell in list(strays.items())[: limits.DECK_ERRORS]:
        message = (
            f"column {column_letters(index)} has no name, so it is left out, from `{brief(cell.text)}` on"
        )
        report.add(warning("unnamed-column", cell.place, message, "Give it a header in words, or empty it."))
    if body[-1].width == 1 < header.width == body[0].width:
        message = f"`{brief(_words(body[-1])[0])}` stands alone on the last line, and is read as a card"
        report.add(warning("short-row", body[-1].place, message, "If it is a remark, delete it."))
