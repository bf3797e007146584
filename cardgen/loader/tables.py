"""A table's rows as entries, one card to a row."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from cardgen import limits
from cardgen.access import read_bytes
from cardgen.diagnostics import DeckError, Place, error, note, refusal, warning
from cardgen.loader.cell_values import CellValues
from cardgen.loader.columns import Column, read_header, read_renames
from cardgen.loader.decoding import clean, decode
from cardgen.loader.delimited import delimited_rows
from cardgen.loader.doubts import doubts, flash_cards
from cardgen.loader.entries import Entry
from cardgen.loader.grid import Cell, Row, column_letters, header_index
from cardgen.loader.report import Report, brief, too_many_cards
from cardgen.model import Node, scalar

_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt)(?: cards)?:?", re.IGNORECASE)
#: As Excel, Google Sheets and LibreOffice write them in a CSV file.
_FORMULA_ERRORS = frozenset(
    (
        *("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"),
        *("#WERT!", "#BEZUG!", "#ZAHL!", "#NV", "#VALEUR!", "#NOM?", "#¡VALOR!", "#¡REF!", "#¡DIV/0!"),
        *(f"Err:{number}" for number in range(501, 541)),
    )
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def table_entries(
    path: Path, sheet: str | None, renames_node: Node | None, minds_slips: bool, report: Report
) -> list[Entry]:
    renames = read_renames(renames_node)
    rows = _rows(path, sheet, renames, report)
    if not rows:
        raise refusal(
            "bad-table", Place(path), f"`{path.name}` is empty", "Start it with a row such as `title,text`."
        )
    report.spend(sum(len(row.cells) for row in rows), Place(path))
    start = header_index(rows, renames)
    header, *body = rows[start:]
    if start:
        message = f"the header is in row {header.place.line}, so what stands above it is left out"
        report.add(note("row-skipped", rows[0].place, message))
    columns = read_header(header, renames, minds_slips, report)
    words = _words(header)
    values = CellValues(body)
    body = _without_totals([row for row in body if not _repeats(row, words)], columns, values, report)
    if not body:
        message = f"`{path.name}` has a header row but no cards"
        raise refusal("bad-table", header.place, message, "Add a row for each card below it.")
    if len(body) > limits.CARDS:
        raise too_many_cards(body[limits.CARDS].place)
    _check_shape(body, header, columns, report)
    entries = [Entry(own, row.place) for row in body if (own := _keys(row, columns, values, report))]
    if mistake := flash_cards(entries):
        raise DeckError(mistake)
    for doubt in doubts(entries) if report.whole else ():
        report.add(doubt)
    return entries


def _rows(path: Path, sheet: str | None, expected: Collection[str], report: Report) -> list[Row]:
    is_workbook = path.suffix.lower() in (".xlsx", ".ods")
    data = read_bytes(path, Place(path), limits.WORKBOOK_BYTES if is_workbook else limits.TEXT_FILE_BYTES)
    report.spend(min(len(data), limits.TEXT_FILE_BYTES) // 100, Place(path))
    if data.startswith(_OLD_OFFICE):
        message = f"`{path.name}` has a password, or is in Excel's old .xls format"
        raise refusal("bad-table", Place(path), message, "Save it as .xlsx, without a password.")
    if is_workbook or data.startswith(b"PK\x03\x04"):
        from cardgen.loader.workbooks import workbook_rows

        return workbook_rows(data, path, sheet, expected, report)
    if sheet is not None:
        message = f"`{path.name}` has no sheets, so `{brief(sheet)}` chooses nothing"
        report.add(warning("unknown-sheet", Place(path), message, "Only .xlsx and .ods files have sheets."))
    return delimited_rows(decode(data, path, report), path, expected)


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


def _without_totals(
    body: list[Row], columns: dict[int, Column], values: CellValues, report: Report
) -> list[Row]:
    """A sum under the quantities is no card, and would double the print."""
    at = next((index for index, column in columns.items() if column.field == "count"), -1)
    kept: list[Row] = []
    total = 0.0
    for row in body:
        count = values.of(row.cells[at].text) if at in row.cells else ""
        if (
            len(kept) > 1
            and (count == total or row is body[-1])
            and _is_total(row, kept[-1], count == total, values)
        ):
            hint = "If it is a card, give it some text."
            report.add(note("row-skipped", row.place, "this row looks like a total, so it is left out", hint))
        else:
            kept.append(row)
            total += 0 if isinstance(count, str) else count
    return kept


def _is_total(row: Row, above: Row, adds_up: bool, values: CellValues) -> bool:
    words = [cell.text for cell in row.cells.values() if isinstance(values.of(cell.text), str)]
    if not words:
        return adds_up and len(row.cells) < len(above.cells)
    return len(words) == 1 < len(row.cells) and _TOTAL.fullmatch(words[0]) is not None


def _check_shape(body: list[Row], header: Row, columns: dict[int, Column], report: Report) -> None:
    """Report the cells that no column takes."""
    strays: dict[int, Cell] = {}
    last = max(header.cells)
    for row in (row for row in body if not row.cells.keys() <= columns.keys()):
        unheaded = {index: cell for index, cell in row.cells.items() if index not in columns}
        if row.width > header.width and max(unheaded, default=0) > last:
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


def _keys(row: Row, columns: dict[int, Column], values: CellValues, report: Report) -> dict[str, Node]:
    own = {}
    for index, (text, place, fault) in row.cells.items():
        column = columns.get(index)
        if not column or not column.field:
            continue
        if text in _FORMULA_ERRORS:
            fault = f"this cell shows the error `{text}`"
        if fault:
            report.lose(
                error("bad-cell", place, fault, "Mend it in your spreadsheet program, and save again.")
            )
        elif column.is_list:
            report.spend(2 * text.count(","), place)
            items = (item.strip() for item in clean(text, place, report).split(","))
            own[column.field] = Node(tuple(Node(scalar(item), place) for item in items if item), place)
        elif text:
            own[column.field] = Node(values.of(clean(text, place, report)), place)
    return own
