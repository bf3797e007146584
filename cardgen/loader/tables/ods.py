"""The cells of an OpenDocument spreadsheet, which stores each as it is shown."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import accumulate
from typing import Any

from cardgen.loader.tables.archive import Workbook
from cardgen.loader.tables.grid import Cell, Row, Worksheet, with_floating

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_HREF = "{http://www.w3.org/1999/xlink}href"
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
        if _strikes(item)
    } - {None}
    tables = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    return [
        Worksheet(
            name := table.get(f"{_TABLE}name", ""),
            _Table(table, name if len(tables) > 1 else "", book, striking).rows,
            table.get(f"{_TABLE}style-name") in hiding,
        )
        for table in tables
    ]


def _strikes(properties: Any) -> bool:
    """LibreOffice may write only one of the two attributes."""
    given = {properties.get(f"{_STYLE}text-line-through-{part}") for part in ("style", "type")} - {None}
    return bool(given) and "none" not in given


class _Table:
    """`striking` names the styles that strike text out."""

    def __init__(self, table: Any, sheet: str, book: Workbook, striking: Set[str]) -> None:
        self._table, self._sheet, self._book, self._striking = table, sheet, book, striking
        #: For each column, the cell that is merged downwards over it, and the last row that it covers.
        self._merged: dict[int, tuple[Cell, int]] = {}

    def rows(self) -> list[Row]:
        rows, line, self._merged = [], 1, {}
        pictures = [it for shapes in self._table.iterfind(f"{_TABLE}shapes") for it in self._pictures(shapes)]
        for row in self._table.iter(f"{_TABLE}table-row"):
            repeats = _number(row, "number-rows-repeated")
            if next(row.iter(f"{_DRAW}image"), None) is not None:
                starts = accumulate((_number(cell, "number-columns-repeated") for cell in row), initial=0)
                pictures += (
                    it for cell, at in zip(row, starts, strict=False) for it in self._pictures(cell, line, at)
                )
            for number in range(line, line + repeats):
                if not (cells := self._cells(row, number)):
                    break
                self._book.spend(len(self._merged) + len(row) // 10)
                self._merged = {column: span for column, span in self._merged.items() if span[1] >= number}
                cells = {column: span[0] for column, span in self._merged.items()} | cells
                rows.append(Row(dict(sorted(cells.items())), hidden=_is_hidden(row)))
            line += repeats
        return with_floating(rows, pictures)

    def _pictures(self, holder: Any, line: int = 0, column: int = 0) -> Iterator[Cell]:
        """Those that are anchored to a cell, or to the page. A frame's further images are only fallbacks."""
        for frame in holder.iter(f"{_DRAW}frame"):
            image = frame.find(f"{_DRAW}image")
            if image is not None and frame.find(f"{_DRAW}object") is None:
                yield self._book.picture(self._sheet, line, column, image.get(_HREF, ""))

    @cached_property
    def _columns(self) -> tuple[list[int], list[Any]]:
        """Where each run of equal columns ends, and its element."""
        elements = list(self._table.iter(f"{_TABLE}table-column"))
        return list(accumulate(_number(it, "number-columns-repeated") for it in elements)), elements

    def _cells(self, row: Any, line: int) -> dict[int, Cell]:
        cells = {}
        start = 0
        ends, elements = self._columns
        for cell in row.iterchildren(f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell"):
            repeats = _number(cell, "number-columns-repeated")
            self._book.spend(len(cell) // 10)
            text, fault = _content(cell) if cell.tag == f"{_TABLE}table-cell" else ("", "")
            stored = cell.get(f"{_OFFICE}value")
            for column in range(start, start + repeats) if text else ():
                element = elements[bisect_right(ends, column)] if ends and column < ends[-1] else {}
                style = cell.get(f"{_TABLE}style-name") or element.get(f"{_TABLE}default-cell-style-name")
                cells[column] = self._book.cell(self._sheet, line, column, text, fault)._replace(
                    unstruck=self._unstruck(cell, style),
                    in_hidden_column=_is_hidden(element),
                    number=float(stored) if stored else None,
                )
                if (span := _number(cell, "number-rows-spanned")) > 1:
                    self._merged[column] = (cells[column], line + span - 1)
            start += repeats
        return cells

    def _unstruck(self, cell: Any, style: str | None) -> str | None:
        if style in self._striking:
            return ""
        styles = (span.get(f"{_TEXT}style-name") for span in cell.iterfind(f"{_TEXT}p/{_TEXT}span"))
        if self._striking.isdisjoint(styles):
            return None
        return "\n".join(_text(it, self._striking) for it in cell.iterchildren(f"{_TEXT}p")).strip()


def _is_hidden(element: Any) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") in ("collapse", "filter")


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


def _text(element: Any, left_out: Set[str] = frozenset()) -> str:
    """Without the parts in the styles that are `left_out`."""
    if element.tag == f"{_OFFICE}annotation" or element.get(f"{_TEXT}style-name") in left_out:
        return ""
    if blank := _BLANKS.get(element.tag):
        return blank * min(int(element.get(f"{_TEXT}c", 1)), _MOST_BLANKS)
    return (element.text or "") + "".join(_text(child, left_out) + (child.tail or "") for child in element)
