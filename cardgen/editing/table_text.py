"""Changes to a CSV or TSV file. Every cell that is not changed keeps its very characters."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cardgen.diagnostics import Place
from cardgen.editing import Typed, cannot_edit
from cardgen.editing.text_file import LINE_END, TextFile
from cardgen.loader.tables.delimited import written_cells
from cardgen.model.deck import TableLayout
from cardgen.model.values import Number, scalar
from cardgen.storage.decoding import for_excel

#: A spreadsheet would take it for a formula, or the loader would take its apostrophe for our guard.
_FORMULA = re.compile(r"'*[-+=@]")


@dataclass(eq=False)
class TableRow:
    """Its cells and its line end as they stand in the file, quotes and all."""

    cells: list[str]
    end: str


class TableText:
    def __init__(self, file: TextFile, layout: TableLayout) -> None:
        self._file, self._delimiter = file, layout.delimiter
        self._columns, self._lists = dict(layout.columns), set(layout.lists)
        self.rows: list[TableRow] = []
        self._by_line: list[TableRow] = []
        cells: list[str] = []
        for found in written_cells(file.raw, layout.delimiter):
            end = found[3]
            cells.append(file.raw[found.start() : found.start(3)])
            if end in ("", "\r", "\n", "\r\n") and (end or cells != [""]):
                self.rows.append(TableRow(cells, end))
                self._by_line += self.rows[-1:] * (1 + len(LINE_END.findall("".join(cells))))
                cells = []
        self._header = self._by_line[layout.header_line - 1] if layout.header_line else None
        self._quotes_all = all(_is_quoted(it) for it in (self._header or self.rows[0]).cells)

    def row_at(self, place: Place) -> TableRow:
        return self._by_line[place.line - 1]

    def set(self, row: TableRow, field: str, value: Typed) -> None:
        if field not in self._columns:
            if not value:
                return
            self._add_column(field, isinstance(value, list))
        at = self._columns[field]
        row.cells += [""] * (at + 1 - len(row.cells))
        row.cells[at] = self._spelled(self._text(field, value), row.cells[at])

    def add(self, after: TableRow, cells: list[str] | None = None) -> TableRow:
        row = TableRow(list(cells or [""] * len((self._header or after).cells)), after.end)
        self.rows.insert(self.rows.index(after) + 1, row)
        after.end = after.end or self._file.line_end
        return row

    def remove(self, row: TableRow) -> None:
        self.rows.remove(row)
        if not row.end:
            self.rows[-1].end = ""

    def move(self, row: TableRow, target: TableRow, before: bool) -> None:
        ends = [it.end for it in self.rows]
        self.rows.remove(row)
        self.rows.insert(self.rows.index(target) + (not before), row)
        for it, end in zip(self.rows, ends, strict=True):
            it.end = end

    def data(self) -> bytes:
        data = self._file.encoded("".join(self._delimiter.join(row.cells) + row.end for row in self.rows))
        gains_accents = self._file.raw.isascii() and self._file.encoding == "utf-8"
        return for_excel(data) if gains_accents else data

    def _text(self, field: str, value: Typed) -> str:
        if isinstance(value, dict):
            message = f"a table cannot hold labelled values in `{field}`"
            raise cannot_edit(Place(self._file.path), message, "Give each one a column of its own.")
        if isinstance(value, list):
            if field in self._lists and any("," in item for item in value):
                message = f"commas separate the items of `{field}`, so an item cannot hold one"
                raise cannot_edit(Place(self._file.path), message, "Leave the comma out.")
            return (", " if field in self._lists else "\n").join(value)
        return str(value).lower() if isinstance(value, bool) else value or ""

    def _spelled(self, text: str, old: str) -> str:
        text = guarded(text)
        signs = ('"', "\n", *(",;\t|" if self._delimiter == "\n" else self._delimiter))
        if any(sign in text for sign in signs) or self._quotes_all or (text and _is_quoted(old)):
            inner_end = found[0] if (found := LINE_END.search(old)) else "\n"
            text = '"' + text.replace('"', '""').replace("\n", inner_end) + '"'
        return old[: len(old) - len(old.lstrip(" "))] + text if text else ""

    def _add_column(self, field: str, is_list: bool) -> None:
        if not self._header:
            message = f"`{self._file.path.name}` has no header row, so it cannot get a column `{field}`"
            raise cannot_edit(Place(self._file.path), message, "Add the column in your spreadsheet program.")
        if self._delimiter == "\n":  # Its only column needed no quotes until now.
            for row in self.rows:
                if not _is_quoted(cell := row.cells[0]) and not set(cell).isdisjoint(',;\t|"'):
                    row.cells[0] = '"' + cell.replace('"', '""') + '"'
            self._delimiter = "\t" if self._file.path.suffix.lower() == ".tsv" else ","
        at, width = max(len(row.cells) for row in self.rows), len(self._header.cells)
        for row in self.rows[self.rows.index(self._header) :]:
            if len(row.cells) >= width and any(row.cells):
                row.cells += [""] * (at + 1 - len(row.cells))
        self._header.cells[at] = self._spelled(field + ("[]" if is_list else ""), "")
        self._columns[field] = at
        if is_list:
            self._lists.add(field)


def guarded(text: str) -> str:
    """A cell that no spreadsheet will run."""
    return f"'{text}" if _FORMULA.match(text) and not isinstance(scalar(text), Number) else text


def _is_quoted(cell: str) -> bool:
    return cell.lstrip(" ").startswith('"')
