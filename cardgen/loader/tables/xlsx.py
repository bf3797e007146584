"""The cells of an Excel workbook, as Excel shows them."""

from __future__ import annotations

import re
from datetime import datetime
from functools import cache, partial
from typing import Any

from cardgen.loader.tables.archive import Links, Workbook, first_link, link_id
from cardgen.loader.tables.grid import Cell, Row, Worksheet, with_floating
from cardgen.loader.tables.number_formats import BUILT_IN, shown, shown_text
from cardgen.loader.tables.xlsx_pictures import floating_pictures, pictures_in_cells

_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_DAYS_TO_1904 = 1462


def xlsx_sheets(book: Workbook) -> list[Worksheet]:
    main = first_link(book.links(""), "officeDocument") or "xl/workbook.xml"
    root, links = book.xml(main), book.links(main)
    reader = _Reader(book, root, links)
    sheets = []
    listed = root.findall("{*}sheets/{*}sheet")
    for sheet in listed:
        kind, part = links[link_id(sheet)]
        if kind == "worksheet":
            hidden = sheet.get("state", "visible") != "visible"
            name = sheet.get("name", "")
            sheets.append(
                Worksheet(name, partial(reader.rows, part, name if len(listed) > 1 else ""), hidden)
            )
    return sheets


class _Reader:
    def __init__(self, book: Workbook, root: Any, links: Links) -> None:
        self.book = book
        from_1904 = any(item.get("date1904") in ("1", "true") for item in root.iterfind("{*}workbookPr"))
        self.first_day = _DAYS_TO_1904 if from_1904 else 0
        strings, styles = first_link(links, "sharedStrings"), first_link(links, "styles")
        items = book.xml(strings).findall("{*}si") if strings else []
        self.strings = [_text(item) for item in items]
        self.formatted = {str(at): item for at, item in enumerate(items) if item.find("{*}r") is not None}
        style_sheet = book.xml(styles) if styles else None
        self.formats = {} if style_sheet is None else _formats(style_sheet)
        self.struck_styles = set() if style_sheet is None else _struck_styles(style_sheet)
        self.pictures = pictures_in_cells(book, links)

    def rows(self, part: str, sheet: str) -> list[Row]:
        root = self.book.xml(part)
        hidden_columns = [
            range(int(item.get("min", 1)) - 1, int(item.get("max", 1)))
            for item in root.iterfind("{*}cols/{*}col")
            if _is_hidden(item, "width")
        ]
        is_hidden = cache(lambda column: any(column in span for span in hidden_columns))
        rows: dict[int, dict[int, Cell]] = {}
        hidden_rows = set()
        line = 0
        for row in root.iterfind("{*}sheetData/{*}row"):
            line, column = int(row.get("r", line + 1)), -1
            if _is_hidden(row, "ht"):
                hidden_rows.add(line)
            for cell in row.iterchildren("{*}c"):
                column = _address(cell.get("r"))[1] if cell.get("r") else column + 1
                text, fault = self._content(cell) if len(cell) else ("", "")
                if picture := self.pictures.get(cell.get("vm")):
                    made = self.book.picture(sheet, line, column, picture)
                    rows.setdefault(line, {})[column] = made._replace(in_hidden_column=is_hidden(column))
                elif text.strip() or fault:
                    made = self.book.cell(sheet, line, column, text.strip(), fault)
                    stored = cell.findtext("{*}v") if cell.get("t", "n") == "n" else None
                    rows.setdefault(line, {})[column] = made._replace(
                        unstruck=self._unstruck(cell),
                        in_hidden_column=is_hidden(column),
                        number=float(stored) if stored else None,
                    )
        for merge in root.iterfind("{*}mergeCells/{*}mergeCell"):
            self._fill_down(rows, merge.attrib["ref"])
        read = [
            Row(dict(sorted(cells.items())), hidden=line in hidden_rows)
            for line, cells in sorted(rows.items())
        ]
        floating = floating_pictures(self.book, part, root)
        return with_floating(read, (self.book.picture(sheet, *found) for found in floating))

    def _fill_down(self, rows: dict[int, dict[int, Cell]], area: str) -> None:
        """A cell that is merged over several rows belongs to each of them."""
        corners = area.split(":")
        (top, column), (bottom, _) = _address(corners[0]), _address(corners[-1])
        if cell := rows.get(top, {}).get(column):
            self.book.spend(max(bottom - top, 0))
            for line in range(top + 1, bottom + 1):
                if line in rows:
                    rows[line][column] = cell

    def _unstruck(self, cell: Any) -> str | None:
        """A run of text has a font of its own, or else that of its cell."""
        is_struck = cell.get("s") in self.struck_styles
        item = self.formatted.get(cell.findtext("{*}v")) if cell.get("t") == "s" else cell.find("{*}is")
        if item is None or not (runs := item.findall("{*}r")):
            return "" if is_struck else None
        kept = [run for run in runs if not (is_struck if run.find("{*}rPr") is None else _is_struck(run))]
        return "".join(map(_text, kept)).strip() if len(kept) < len(runs) else None

    def _content(self, cell: Any) -> tuple[str, str]:
        """The cell's text, and its fault if it has one."""
        parts = {child.tag.rpartition("}")[2]: child for child in cell}
        kind, value = cell.get("t", "n"), parts["v"].text or "" if "v" in parts else ""
        code = self.formats.get(cell.get("s", "0"), "")
        if "is" in parts:
            return shown_text(_text(parts["is"]), code), ""
        if kind == "e":
            return value, f"this cell shows the error `{value}`"
        if not value and "f" in parts and not (kind == "str" and "v" in parts):
            return f"={parts['f'].text or ''}", "this formula was saved without its result"
        if not value or kind == "str":
            return shown_text(_unescaped(value), code), ""
        if kind == "s":
            return shown_text(self.strings[int(value)], code), ""
        if kind == "b":
            return "true" if value in ("1", "true") else "false", ""
        if kind == "d":
            dated = value if "-" in value else f"1899-12-30T{value}"
            moment = datetime.fromisoformat(dated).replace(tzinfo=None)
            return shown((moment - datetime(1899, 12, 30)).total_seconds() / 86400, code or "yyyy-mm-dd"), ""
        return shown(float(value), code, self.first_day), ""


def _formats(styles: Any) -> dict[str, str]:
    """The number format of each cell style."""
    own = {
        int(item.attrib["numFmtId"]): item.get("formatCode", "")
        for item in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    codes = BUILT_IN | own
    return {
        str(index): codes.get(int(style.get("numFmtId", 0)), "")
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


def _struck_styles(styles: Any) -> set[str]:
    fonts = {str(index) for index, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    cells = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, style in cells if style.get("fontId") in fonts}


def _is_hidden(element: Any, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


def _is_struck(element: Any) -> bool:
    return any(strike.get("val") not in ("0", "false") for strike in element.iter("{*}strike"))


def _text(item: Any) -> str:
    """Plain or formatted text, without the reading aids that Japanese Excel adds."""
    runs = (run for run in item.iter("{*}t") if not run.getparent().tag.endswith("rPh"))
    return _unescaped("".join(run.text or "" for run in runs))


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    # An emoji may be escaped as two halves.
    halves = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _address(text: str) -> tuple[int, int]:
    """The row from 1 and the column from 0."""
    found = _ADDRESS.fullmatch(text.upper())
    if not found:
        raise ValueError(f"`{text}` is not a cell's address")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column - 1
