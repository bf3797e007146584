"""One row of a table as an entry: its cells become values, and its picture is found."""

from __future__ import annotations

from cardgen.diagnostics import Place, error, warning
from cardgen.loader.card_source import CardSource
from cardgen.loader.characters import clean
from cardgen.loader.entry import Entry, Keys
from cardgen.loader.keys import RESERVED
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.art_finder import ArtFinder, no_art
from cardgen.loader.tables.cell_markup import FOREIGN, MARKUPS, foreign_markup, in_cardgen_markup
from cardgen.loader.tables.cell_values import CellValues
from cardgen.loader.tables.columns import Column, unknown_column
from cardgen.loader.tables.grid import Cell, Row, Worksheet, field_name
from cardgen.model.deck import TableLayout
from cardgen.model.values import Node, as_text, scalar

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
        self._source, self._header, self._columns = source, header, columns
        self._values, self._art, self._report = values, art, report
        self._markup = source.choice("markup", MARKUPS) or sheet.markup
        self._fields = frozenset(column.field for column in columns.values())
        self._art_from = next(iter(self._named_fields("art_from")), None)
        self._skipped = frozenset(self._named_fields("skip"))
        #: The cells of these are names and not text, so they have no markup.
        self._names = {"art", self._art_from, *RESERVED, *self._skipped}
        self._unshown = self._skipped | {self._art_from} if self._art_from else self._skipped
        self._layout = None
        if sheet.delimiter and self._markup == "cardgen" and source.path.suffix.lower() in (".csv", ".tsv"):
            fields = {it.field: at for at, it in columns.items()}
            if self._art_from in fields:
                fields["art"] = fields[self._art_from]
            lists = frozenset(it.field for it in columns.values() if it.is_list)
            encoding = source.text("encoding")
            self._layout = TableLayout(
                source.path, encoding, sheet.delimiter, header.place.line, fields, lists
            )

    def entry(self, row: Row) -> Entry:
        own: Keys = {}
        for index, cell in row.cells.items():
            column = self._columns.get(index)
            if column and column.field and (node := self._node(cell, column)):
                own[column.field] = node
        if self._art_from in own:
            self._find_art(own, own[self._art_from])
        return Entry(own, row.place, columns=self._fields, skipped=self._unshown, table=self._layout)

    def _named_fields(self, key: str) -> list[str]:
        """The columns that a setting names, by their headers or by their fields."""
        cells = self._header.cells
        by_header = {field_name(cells[at].text): it.field for at, it in self._columns.items() if at in cells}
        fields = []
        for name in self._source.texts(key):
            if field := name if name in self._fields else by_header.get(field_name(name)):
                fields.append(field)
            else:
                self._report.add(
                    unknown_column(name, self._source.given[key].place, self._header, self._report)
                )
        return fields

    def _node(self, cell: Cell, column: Column) -> Node | None:
        text, place, fault, struck = cell
        if text in _FORMULA_ERRORS:
            fault = f"this cell shows the error `{text}`"
        if fault and column.field not in self._skipped:
            hint = "Mend it in your spreadsheet program, and save again."
            self._report.lose(error("bad-cell", place, fault, hint))
            return None
        if struck and column.field not in self._skipped:
            message = "text in this cell is struck out, but prints like the rest"
            hint = "Delete what is struck out, or the whole row."
            self._report.add(warning("struck-text", place, message, hint))
        text = clean(text, place, self._report)
        if column.field not in self._names:
            text = self._marked_up(text, place)
        if column.is_list:
            self._report.spend(2 * text.count(","), place)
            items = (item.strip() for item in text.split(","))
            return Node(tuple(Node(scalar(item), place) for item in items if item), place)
        return Node(self._values.of(text), place) if text else None

    def _marked_up(self, text: str, place: Place) -> str:
        if self._markup != "cardgen":
            return in_cardgen_markup(text, self._markup, place, self._report)
        if "markup" not in self._source.given:
            for found in FOREIGN.findall(text)[:5]:
                self._report.add(foreign_markup(found, self._source.name, place))
        return text

    def _find_art(self, own: Keys, cell: Node) -> None:
        name = as_text(cell.plain())
        if path := self._art.find(name):
            own["art"] = Node(path, cell.place)
        else:
            own.pop("art", None)
            self._report.add(no_art(name, cell.place))
