"""A table's rows as entries, one card to a row."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from cardgen import bundled, limits
from cardgen.diagnostics import Place, brief, error, listing, note, question, refusal, warning
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import RESERVED, Entry, Keys
from cardgen.loader.report import LoadReport, too_many_cards
from cardgen.loader.tables.art_finder import ArtFinder
from cardgen.loader.tables.cells import FOREIGN, MARKUPS, CellValues, foreign_markup, in_cardgen_markup
from cardgen.loader.tables.columns import (
    Column,
    check_is_header,
    named_fields,
    other_headers,
    read_header,
    read_renames,
)
from cardgen.loader.tables.doubtful_rows import (
    ABOVE,
    BLANKS,
    are_cards,
    is_blank,
    without,
    without_doubtful,
    without_totals,
)
from cardgen.loader.tables.grid import (
    Cell,
    Row,
    Worksheet,
    column_letters,
    column_name,
    field_name,
    header_index,
    too_many_columns,
)
from cardgen.loader.tables.pictures import art_column, tell_unused, with_pictures
from cardgen.model.deck import TableLayout
from cardgen.model.values import PICTURE_SUFFIXES, Node, as_text
from cardgen.storage.decoding import clean

#: The built-in templates print these fields unasked.
PRINTED = ("title", "name", "text", "flavor", "type", "cost", "power", "question", "answer")
_REMARK = re.compile("#+ ")
#: As Excel, Google Sheets and LibreOffice write them in a CSV file.
_FORMULA_ERRORS = frozenset(
    (
        *("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"),
        *("#WERT!", "#BEZUG!", "#ZAHL!", "#NV", "#VALEUR!", "#NOM?", "#¡VALOR!", "#¡REF!", "#¡DIV/0!"),
        *(f"Err:{number}" for number in range(501, 541)),
    )
)


class SplitTable(NamedTuple):
    """`above` is what stands over the header, or the headings in a table that has none."""

    header: Row
    body: list[Row]
    above: list[Row]


def split_table(sheet: Worksheet, has_header: bool, expected: Collection[str] = ()) -> SplitTable:
    """Without a header row, the columns go by their letters."""
    rows = sheet.rows
    if len({index for row in rows[1:] for index in row.cells}) > limits.TABLE_COLUMNS:
        raise too_many_columns(rows[0].place.file, limits.TABLE_COLUMNS)
    if has_header or sheet.keyed:
        start = 0 if sheet.keyed else header_index(rows, expected)
        # Tables that were pasted together keep their headers.
        words = rows[start].words if len(rows[start].cells) > 1 and not sheet.keyed else None
        body = [row for row in rows[start + 1 :] if row.words != words]
        return SplitTable(*with_pictures(rows[start], body), rows[:start])
    is_wide = sum(len(row.cells) > 1 for row in rows) > len(rows) / 2
    titles = list(takewhile(lambda row: is_wide and len(row.cells) == 1, rows))
    remarks = [*titles, *filter(is_remark, rows[len(titles) :])]
    body = [row for row in rows[len(titles) :] if not is_remark(row)]
    body = with_pictures(_letters(body, rows[0].place), body)[1]
    return SplitTable(_letters(body, rows[0].place), body, remarks)


def _letters(body: list[Row], place: Place) -> Row:
    used = sorted({index for row in body for index in row.cells}) or [0]
    return Row({index: Cell(column_name(index), Place(place.file)) for index in used})


def is_remark(row: Row) -> bool:
    return len(row.cells) == 1 and _REMARK.match(row.first.text) is not None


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
    tell_unused(sheet.rows, body, report)
    if has_header and (stacked := other_headers(sheet, renames)):
        _ask_if_stacked(stacked[0], source)
    elif above:
        body = [*_cards_above(above, header, has_header, source), *body]
    if not sheet.keyed:
        check_is_header(header, renames)
    columns = read_header(header, body, renames, checks_spelling, report)
    skipped = named_fields("skip", source, header, columns)
    columns = _without_hidden(columns, header, body, source)
    shown = {at for at, column in columns.items() if column.field not in skipped}
    values, count = CellValues(body, source), _count_column(columns, header, kind, source)
    body = without_totals(without_doubtful(body, shown, source), body, count, values, source)
    if not body:
        message = f"`{source.path.name}` has a header row but no cards"
        raise refusal("bad-table", header.place, message, "Add a row for each card below it.")
    if len(body) > limits.CARDS:
        raise too_many_cards(body[limits.CARDS].place)
    _check_shape(body, header, columns, report)
    art_from = next(iter(named_fields("art_from", source, header, columns)), None)
    fields = {at: columns[at].field for at in shown if columns[at].field not in ("", art_from)}
    lacks_art = not art_from and "art" not in (*kind, *fields.values())
    art_from = art_column(body, fields, lacks_art, report) or art_from
    reader = RowReader(sheet, source, header, columns, values, art, art_from, report)
    read = [(row, entry) for row, entry in zip(body, reader.entries(body), strict=True) if entry.own]
    blanks = [row for row, entry in read if is_blank(entry) and report.whole]
    keeps_blanks = are_cards(blanks, BLANKS, source)
    entries = [entry for _, entry in read if keeps_blanks or not is_blank(entry)]
    _check_backs(entries)
    return entries


def _ask_if_stacked(row: Row, source: CardSource) -> None:
    asked = question(
        "stacked-tables", row.place, f"row {row.place.line} looks like another header. What is it?"
    )
    labels = {"split": "it starts another kind of card", "read": "it is a card"}
    source.answer("stacked", asked, labels, "read")


def _cards_above(above: list[Row], header: Row, has_header: bool, source: CardSource) -> list[Row]:
    """A title is narrow. Without a header, only a `#` tells it from a card with one cell."""
    widest = max(1, len(header.cells) / 2)
    doubtful = [row for row in above if (len(row.cells) > widest if has_header else not is_remark(row))]
    for row in without(above, doubtful)[:1]:
        why = f"the header is in row {header.place.line}" if has_header else "it is a heading"
        source.ask.report.add(note("row-skipped", row.place, f"this row is left out, since {why}"))
    return doubtful if are_cards(doubtful, ABOVE, source) else []


def _without_hidden(
    columns: dict[int, Column], header: Row, body: list[Row], source: CardSource
) -> dict[int, Column]:
    """Any other hidden column prints only where the deck or its own template names it."""
    cells = {at: cell for row in (*body, header) for at, cell in row.cells.items() if cell.in_hidden_column}
    hidden = {at: cell for at, cell in cells.items() if at in columns and columns[at].field in PRINTED}
    if not hidden:
        return columns
    names = listing(f"`{columns[at].field}`" for at in hidden)
    message = f"the column {names} is hidden" if len(hidden) == 1 else f"the columns {names} are hidden"
    asked = question("hidden-columns", hidden[min(hidden)].place, f"{message}. May the cards show that?")
    return columns if source.reads("hidden_columns", asked) else columns | dict.fromkeys(hidden, Column(""))


def _count_column(columns: dict[int, Column], header: Row, kind: Keys, source: CardSource) -> int:
    """The column `count`, else the one that `count_from` or the kind's `count` names. -1 for none."""
    indexes = {column.field: index for index, column in columns.items()}
    named = [*named_fields("count_from", source, header, columns), "count"]
    named += [str(kind["count"].value).strip("${}")] if "count" in kind else []
    return next((indexes[name] for name in named if name in indexes), -1)


def _check_backs(entries: list[Entry]) -> None:
    """Raises DeckError where the columns `front` and `back` hold each side's words."""
    backs = [entry.own["back"] for entry in entries if "back" in entry.own and "front" in entry.own]
    designs = ("none", *bundled.template_names()) if backs else ()
    texts = (as_text(node.plain()).lower() for node in backs)
    if backs and not any(
        it.endswith(PICTURE_SUFFIXES) or it.startswith("$") or it in designs for it in texts
    ):
        message = "the column `back` names a template or a picture, so it cannot hold the back's words"
        hint = (
            "For flash cards, add `columns: {front: question, back: answer}`, "
            "`template: text-only` and `back: back-answer`."
        )
        raise refusal("reserved-key", backs[0].place, message, hint)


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
        problem = warning("unnamed-column", cell.place, message, "Give it a header in words, or empty it.")
        report.add(
            problem.or_several(column_letters(index), "the columns {} have no names, so they are left out")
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
        art_from: str | None,
        report: LoadReport,
    ) -> None:
        self._source, self._columns = source, columns
        self._values, self._art, self._report = values, art, report
        self._markup = source.choice("markup", MARKUPS) or sheet.markup
        self._fields = frozenset(column.field for column in columns.values())
        cells = header.cells
        self._headers = {field_name(cells[at].text): it.field for at, it in columns.items() if at in cells}
        self._art_from = art_from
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
        text = clean(text, place, self._report.add)
        if column.field not in self._names and not cell.is_picture:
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
