"""The cells of an OpenDocument spreadsheet, which stores each as it is shown."""

from __future__ import annotations

from collections.abc import Iterator, Set
from functools import partial
from typing import Any

from cardgen.loader.tables.archive import Workbook
from cardgen.loader.tables.grid import Cell, Row, Worksheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_BLANKS = 100


def ods_sheets(book: Workbook) -> list[Worksheet]:
    root = book.xml("content.xml")
    hiding = {
        item.getparent().get(f"{_STYLE}name")
        for item in root.iter(f"{_STYLE}table-properties")
        if item.get(f"{_TABLE}display") == "false"
    }
    striking = {
        item.getparent().get(f"{_STYLE}name")
        for item in root.iter(f"{_STYLE}text-properties")
        if item.get(f"{_STYLE}text-line-through-style", "none") != "none"
    } - {None}
    return [
        Worksheet(
            table.get(f"{_TABLE}name", ""),
            partial(_rows, table, book, striking),
            table.get(f"{_TABLE}style-name") in hiding,
        )
        for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def _rows(table: Any, book: Workbook, striking: Set[str]) -> list[Row]:
    """`striking` names the styles that strike text out."""
    rows = []
    #: For each column, the cell that is merged downwards over it, and the last row that it covers.
    merged: dict[int, tuple[Cell, int]] = {}
    line = 1
    for row in table.iter(f"{_TABLE}table-row"):
        repeats = _number(row, "number-rows-repeated")
        for number in range(line, line + repeats):
            cells = _cells(row, number, merged, book, striking)
            if not cells:
                break
            book.spend(len(merged) + len(row) // 10)
            merged = {column: span for column, span in merged.items() if span[1] >= number}
            rows.append(
                Row(dict(sorted(({column: span[0] for column, span in merged.items()} | cells).items())))
            )
        line += repeats
    return rows


def _cells(
    row: Any, line: int, merged: dict[int, tuple[Cell, int]], book: Workbook, striking: Set[str]
) -> dict[int, Cell]:
    cells = {}
    start = 0
    for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
        repeats = _number(cell, "number-columns-repeated")
        book.spend(len(cell) // 10)
        text, fault = _content(cell) if cell.tag == f"{_TABLE}table-cell" else ("", "")
        for column in range(start, start + repeats) if text else ():
            cells[column] = book.cell(line, column, text, fault, not striking.isdisjoint(_styles(cell)))
            if (span := _number(cell, "number-rows-spanned")) > 1:
                merged[column] = (cells[column], line + span - 1)
        start += repeats
    return cells


def _styles(cell: Any) -> Iterator[str]:
    yield cell.get(f"{_TABLE}style-name")
    yield from (span.get(f"{_TEXT}style-name") for span in cell.iterfind(f"{_TEXT}p/{_TEXT}span"))


def _number(element: Any, attribute: str) -> int:
    return min(max(int(element.get(_TABLE + attribute, 1)), 1), 1 << 24)


def _content(cell: Any) -> tuple[str, str]:
    """The cell's text, and its fault if it has one."""
    kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", ""), ""
    paragraphs = [_text(paragraph) for paragraph in cell.iterchildren(f"{_TEXT}p")]
    text = "\n".join(paragraphs).strip()
    unmarked_error = formula and text.startswith(("#", "Err:")) and not cell.get(f"{_OFFICE}string-value")
    if cell.get(_CALC_TYPE) == "error" or unmarked_error:
        return text, f"this cell shows the error `{text}`"
    if paragraphs:
        return text, ""
    stored = (cell.get(_OFFICE + name) for name in ("value", "date-value", "time-value", "string-value"))
    value = next((value for value in stored if value is not None), None)
    if value is None and formula:
        return formula, "this formula was saved without its result"
    return (value or "").removesuffix(".0"), ""


def _text(element: Any) -> str:
    if blank := _BLANKS.get(element.tag):
        return blank * min(int(element.get(f"{_TEXT}c", 1)), _MOST_BLANKS)
    inner = (
        ("" if child.tag == f"{_OFFICE}annotation" else _text(child)) + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)
