"""A table of keywords and their reminders, with or without a header."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from cardgen.diagnostics import Place, error, listing, refusal
from cardgen.loader.card_source import CardSource
from cardgen.loader.characters import clean
from cardgen.loader.keys import word_set
from cardgen.loader.questions import Asker
from cardgen.loader.report import LoadReport, brief, text_of
from cardgen.loader.settings import choice
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.tables.grid import HEAD_ROWS, Cell, Row, Worksheet, field_name
from cardgen.loader.tables.table import is_remark
from cardgen.model.deck import Ref
from cardgen.model.values import Node
from cardgen.storage.deck_folder import TABLE_SUFFIXES, Folder

_KEYWORD_HEADERS = word_set(
    "keyword keywords key_word name term word ability title schlüsselwort stichwort begriff mot_clé"
)
_REMINDER_HEADERS = word_set(
    "reminder reminders reminder_text text rules_text rule rules description meaning definition effect "
    "explanation erklärung beschreibung bedeutung rappel texte texto descripción"
)
_HEADERS = _KEYWORD_HEADERS | _REMINDER_HEADERS
_TWO_COLUMNS = "Put each keyword in the first column, and its reminder in the second."


def keyword_rows(
    given: dict[str, Node], folder: Folder, tables: TableFiles, ask: Asker
) -> Iterator[tuple[Cell, Cell]]:
    """Each keyword and its reminder. `given` has the file's name and the settings beside it."""
    texts = {key: Ref(text_of(node, f"`{key}`"), node.place) for key, node in given.items()}
    file = texts["file"]
    if Path(file.text.strip()).suffix.lower() not in TABLE_SUFFIXES:
        hint = f"Name a {listing(TABLE_SUFFIXES, most=9, joint='or')} file, or write `{{Guard: A reminder}}`."
        raise refusal("bad-table", file.place, f"`{brief(file.text)}` is not a table of keywords", hint)
    path, report = folder.find(file.text, file.place), ask.report
    # A keyword such as `2 Hands` is no count.
    source = CardSource(
        path, file.text, file.place, "table", given | {"numbers": Node("text", file.place)}, ask
    )
    if "sheet" in texts:
        sheets = tables.sheets(source, [texts["sheet"].text], _HEADERS)
    else:
        sheets = [_only_sheet(tables.filled_sheets(source, _HEADERS), file)]
    header = texts.get("header")
    has_header = choice("header", header.text, header.place, ("true", "false")) == "true" if header else None
    for sheet in sheets:
        for pair in _pairs(sheet, has_header, path, report):
            with report.part():
                yield _cleaned(pair[0], report), _cleaned(pair[1], report)


def _only_sheet(sheets: Sequence[Worksheet], file: Ref) -> Worksheet:
    named = [sheet for sheet in sheets if field_name(sheet.name) in ("keywords", "keyword", "glossary")]
    if len(sheets) == 1 or len(named) == 1:
        return (named or sheets)[0]
    message = f"`{file.text}` has the sheets {listing(f'`{it.name}`' for it in sheets)}, and none is chosen"
    hint = f"Write `keywords: {{file: {file.text}, sheet: {sheets[-1].name}}}`."
    raise refusal("several-sheets", file.place, message, hint)


def _pairs(
    sheet: Worksheet, has_header: bool | None, path: Path, report: LoadReport
) -> Iterator[tuple[Cell, Cell]]:
    rows = [row for row in sheet.rows if row.cells and not is_remark(row)]
    headers = ((at, found) for at, row in enumerate(rows[:HEAD_ROWS]) if (found := _named_columns(row)))
    at, named = next(headers, (0, None)) if has_header is not False or sheet.keyed else (0, None)
    if sheet.keyed and not named and len(rows) == 2:  # One JSON object, whose keys are the keywords.
        yield from ((Cell(rows[0].cells[at].text, it.place), it) for at, it in rows[1].cells.items())
        return
    body = rows[at + 1 :] if named or has_header or sheet.keyed else rows
    if not body:
        raise refusal("bad-table", Place(path), f"`{path.name}` has no keywords", _TWO_COLUMNS)
    columns = named or sorted({index for row in body for index in row.cells})[:2]
    if len(columns) < 2:
        raise refusal("bad-table", body[0].place, f"`{path.name}` has only one column", _TWO_COLUMNS)
    allowed = rows[at].cells.keys() if named else columns
    for row in body:
        keyword, reminder = (row.cells.get(index) for index in columns)
        if extra := next((cell for index, cell in row.cells.items() if index not in allowed), None):
            hint = "Put a reminder with commas in quotes. More columns need a header row."
            report.add(
                error("bad-table", extra.place, "this cell is neither a keyword nor its reminder", hint)
            )
        elif keyword:
            yield keyword, reminder or Cell("", keyword.place)
        elif reminder:
            report.add(error("bad-keyword", reminder.place, "this reminder has no keyword", _TWO_COLUMNS))


def _named_columns(row: Row) -> list[int] | None:
    """The columns of the keyword and of the reminder, if this row is a header."""
    names = {index: field_name(cell.text[:100]) for index, cell in row.cells.items()}
    keyword, reminder = (
        [index for index, name in names.items() if name in known]
        for known in (_KEYWORD_HEADERS, _REMINDER_HEADERS)
    )
    if keyword and not reminder and len(names) == 2 and names[keyword[0]].startswith("keyword"):
        reminder = [index for index in names if index != keyword[0]]
    return [keyword[0], reminder[0]] if keyword and reminder else None


def _cleaned(cell: Cell, report: LoadReport) -> Cell:
    if cell.fault:
        raise refusal("bad-table", cell.place, "this cell has no value to print", "Type its text into it.")
    return Cell(clean(cell.text, cell.place, report), cell.place)
