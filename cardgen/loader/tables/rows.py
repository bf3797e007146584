"""One row of a table as an entry: its cells become values, and its picture is found."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.diagnostics import Place, error
from cardgen.loader.card_source import CardSource
from cardgen.loader.characters import clean
from cardgen.loader.entry import Entry, Keys
from cardgen.loader.keys import RESERVED
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.art_finder import ArtFinder
from cardgen.loader.tables.cell_markup import FOREIGN, MARKUPS, foreign_markup, in_cardgen_markup
from cardgen.loader.tables.cell_values import CellValues
from cardgen.loader.tables.columns import Column, named_fields
from cardgen.loader.tables.grid import Cell, Row, Worksheet, field_name
from cardgen.model.deck import TableLayout
from cardgen.model.values import Node

#: As Excel, Google Sheets and LibreOffice write them in a CSV file.
_FORMULA_ERRORS = frozenset(
    (
        *("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"),
        *("#WERT!", "#BEZUG!", "#ZAHL!", "#NV", "#VALEUR!", "#NOM?", "#¡VALOR!", "#¡REF!", "#¡DIV/0!"),
        *(f"Err:{number}" for number in range(501, 541)),
    )
)


class RowReader:
    def __init__(
        self,
        sheet: Worksheet,
        source: CardSource,
        header: Row,
        columns: dict[int, Column],
        values: CellValues,
        art: ArtFinder,
        report: LoadReport,
    ) -> None:
        self._source, self._columns = source, columns
        self._values, self._art, self._report = values, art, report
        self._markup = source.choice("markup", MARKUPS) or sheet.markup
        self._fields = frozenset(column.field for column in columns.values())
        cells = header.cells
        self._headers = {field_name(cells[at].text): it.field for at, it in columns.items() if at in cells}
        self._art_from = next(iter(named_fields("art_from", source, header, columns)), None)
        self._count_from = next(iter(named_fields("count_from", source, header, columns)), None)
        self._skipped = frozenset(named_fields("skip", source, header, columns))
        #: The cells of these are names and not text, so they have no markup.
        self._names = {"art", self._art_from, *RESERVED, *self._skipped}
        hidden = (it.field for at, it in columns.items() if at in cells and cells[at].in_hidden_column)
        self._unshown = self._skipped.union(hidden, filter(None, (self._art_from, self._count_from)))
        self._layout = None
        if sheet.delimiter and self._markup == "cardgen" and source.path.suffix.lower() in (".csv", ".tsv"):
            fields = {it.field: at for at, it in columns.items()}
            if self._art_from in fields:
                fields["art"] = fields[self._art_from]
            if self._count_from in fields:
                fields["count"] = fields[self._count_from]
            lists = frozenset(it.field for it in columns.values() if it.is_list)
            encoding = source.text("encoding")
            self._layout = TableLayout(
                source.path, encoding, sheet.delimiter, header.place.line, fields, lists
            )

    def entries(self, rows: Sequence[Row]) -> list[Entry]:
        entries = list(map(self._entry, rows))
        if self._art_from:
            self._art.give_art([entry.own for entry in entries], self._art_from, self._source)
        return entries

    def _entry(self, row: Row) -> Entry:
        own: Keys = {}
        for index, cell in row.cells.items():
            column = self._columns.get(index)
            if column and column.field and (node := self._node(cell, column)):
                own[column.field] = node
        if self._count_from in own:
            own["count"] = own[self._count_from]
        return Entry(
            own,
            row.place,
            columns=self._fields,
            headers=self._headers,
            skipped=self._unshown,
            table=self._layout,
        )

    def _node(self, cell: Cell, column: Column) -> Node | None:
        text, place, fault = cell.text, cell.place, cell.fault
        if text in _FORMULA_ERRORS:
            fault = f"this cell shows the error `{text}`"
        if fault and column.field not in self._skipped:
            hint = "Mend it in your spreadsheet program, and save again."
            self._report.lose(error("bad-cell", place, fault, hint))
            return None
        text = clean(text, place, self._report)
        if column.field not in self._names:
            text = self._marked_up(text, place)
        if column.is_list and cell.number is not None:
            return Node((Node(self._values.of(text, cell.number), place),), place)
        if column.is_list:
            self._report.spend(2 * text.count(","), place)
            items = (item.strip() for item in text.split(","))
            return Node(tuple(Node(self._values.of(item), place) for item in items if item), place)
        return Node(self._values.of(text, cell.number), place) if text else None

    def _marked_up(self, text: str, place: Place) -> str:
        if self._markup != "cardgen":
            return in_cardgen_markup(text, self._markup, place, self._source)
        if "markup" not in self._source.given and (found := FOREIGN.search(text)):
            self._source.ask(foreign_markup(found[0], place))
        return text
