"""`keywords:`, each with its reminder: from a mapping, a list or a table."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen import bundled, limits
from cardgen.diagnostics import Place, brief, choices_hint, doubt, error, listing, refusal
from cardgen.loader.card_source import Asker, CardSource
from cardgen.loader.entry import word_set
from cardgen.loader.report import LoadReport, key_place, text_of
from cardgen.loader.tables.files import TableFiles
from cardgen.loader.tables.grid import HEAD_ROWS, Cell, Row, Worksheet, field_name
from cardgen.loader.tables.table import is_remark
from cardgen.model.deck import Ref
from cardgen.model.values import Node
from cardgen.options.values import read_choice
from cardgen.storage.deck_folder import TABLE_SUFFIXES, Folder
from cardgen.storage.decoding import clean

TABLE_KEYS = ("file", "sheet", "header", "encoding")
_FILE_NAME = re.compile(r".*\.[A-Za-z]{2,5}")
_NAME = re.compile(r"\$(?:([^\W\d]\w*)|\{(\w+)\})")
_ICON = re.compile(r"\\.|\$\{\w+\}|\{([\w-]+)\}")
_MOST_NAMES = 3
_KEYWORD_HEADERS = word_set(
    "keyword keywords key_word name term word ability title schlüsselwort stichwort begriff mot_clé"
)
_REMINDER_HEADERS = word_set(
    "reminder reminders reminder_text text rules_text rule rules description meaning definition effect "
    "explanation erklärung beschreibung bedeutung rappel texte texto descripción"
)
_HEADERS = _KEYWORD_HEADERS | _REMINDER_HEADERS
_TWO_COLUMNS = "Put each keyword in the first column, and its reminder in the second."


class Keyword(NamedTuple):
    reminder: str
    place: Place


def names_table(node: Node) -> bool:
    """A mapping may also have a keyword that is called `file`."""
    if isinstance(node.value, dict):
        return "file" in node.value and bool(_FILE_NAME.fullmatch(str(node.value["file"].value).strip()))
    return not isinstance(node.value, tuple)


def read_keywords(
    ask: Asker, folder: Folder, tables: TableFiles, icons: Collection[str]
) -> dict[str, Keyword]:
    """`ask` has the node of `keywords:`, and `icons` are the deck's own."""
    report = ask.report
    known = [*icons, *sorted(path.stem for path in bundled.ICONS.glob("*.svg"))]
    keywords: dict[str, Keyword] = {}
    for number, (name, reminder) in enumerate(_pairs(ask, folder, tables), 1):
        if number > limits.KEYWORDS:
            message = f"the deck has more than the limit of {limits.KEYWORDS:,} keywords"
            raise refusal("limit", name.place, message, "Keep those that its cards use.")
        with report.part():
            keyword = checked_name(name)
            if keyword in keywords:
                message = f"the keyword `{brief(keyword)}` is given twice"
                hint = f"Keep either this one or that on line {keywords[keyword].place.line}."
                raise refusal("repeated-key", name.place, message, hint)
            _check_names(keyword, reminder, report)
            # A wrong icon is told here, and not again for each card that has the keyword.
            if _has_known_icons(name, known, report):
                text = reminder.text.strip() if _has_known_icons(reminder, known, report) else ""
                keywords[keyword] = Keyword(text, reminder.place)
    return keywords


def _pairs(ask: Asker, folder: Folder, tables: TableFiles) -> Iterator[tuple[Cell, Cell]]:
    node, report = ask.node, ask.report
    if names_table(node):
        given = (
            report.known(node, "`keywords`", TABLE_KEYS) if isinstance(node.value, dict) else {"file": node}
        )
        yield from keyword_rows(given, folder, tables, ask)
        return
    for item in node.value if isinstance(node.value, tuple) else (node,):
        with report.part():
            if not isinstance(item.value, dict):
                yield Cell(text_of(item, "a keyword"), item.place), Cell("", item.place)
                continue
            for name, reminder in item.value.items():
                with report.part():
                    yield (
                        Cell(name, key_place(reminder)),
                        Cell(text_of(reminder, "a reminder"), reminder.place),
                    )


def checked_name(name: Cell) -> str:
    keyword = " ".join(name.text.split())
    words = _NAME.sub("\0", keyword).split("\0")
    if len(keyword) > limits.KEYWORD_CHARACTERS:
        message = f"`{brief(keyword)}` is too long for a keyword"
        hint = f"A keyword has up to {limits.KEYWORD_CHARACTERS} characters. Its reminder comes second."
    elif not "".join(words).strip():
        message, hint = "this keyword has no word of its own", "Write it as `Guard`, or as `Poison $n`."
    elif len(words) > _MOST_NAMES + 1 or not all(words[1:-1]):
        message = f"the values in `{brief(keyword)}` cannot be told apart"
        hint = f"Use up to {_MOST_NAMES} `$names`, with a space or a sign between them."
    else:
        return keyword
    raise refusal("bad-keyword", name.place, message, hint)


def _check_names(keyword: str, reminder: Cell, report: LoadReport) -> None:
    own = [bare or braced for bare, braced in _NAME.findall(keyword)]
    for found in _NAME.finditer(reminder.text):
        if (name := found[1] or found[2]) not in own:
            message = f"`${brief(name)}` is not in the keyword `{keyword}`, so it stays as typed"
            hint = (
                f"Did you mean `${own[0]}`?" if own else f"Write the keyword as `{keyword} ${brief(name)}`."
            )
            report.add(doubt("unknown-name", reminder.place, message, hint))


def _has_known_icons(cell: Cell, icons: Collection[str], report: LoadReport) -> bool:
    unknown = [name for name in _ICON.findall(cell.text) if name and name not in icons]
    for name in unknown:
        hint = f"{choices_hint(name, report.search(icons, cell.place))} `\\{{` prints a brace."
        report.add(error("unknown-icon", cell.place, f"there is no icon `{{{brief(name)}}}`", hint))
    return not unknown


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
    has_header = (
        read_choice("header", header.text, header.place, ("true", "false")) == "true" if header else None
    )
    for sheet in sheets:
        for pair in _rows_as_pairs(sheet, has_header, path, report):
            with report.part():
                yield _cleaned(pair[0], report), _cleaned(pair[1], report)


def _only_sheet(sheets: Sequence[Worksheet], file: Ref) -> Worksheet:
    named = [sheet for sheet in sheets if field_name(sheet.name) in ("keywords", "keyword", "glossary")]
    if len(sheets) == 1 or len(named) == 1:
        return (named or sheets)[0]
    message = f"`{file.text}` has the sheets {listing(f'`{it.name}`' for it in sheets)}, and none is chosen"
    hint = f"Write `keywords: {{file: {file.text}, sheet: {sheets[-1].name}}}`."
    raise refusal("several-sheets", file.place, message, hint)


def _rows_as_pairs(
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
    return Cell(clean(cell.text, cell.place, report.add), cell.place)
