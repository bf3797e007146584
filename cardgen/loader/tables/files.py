"""Any file that holds a table as sheets of rows, and the choice among a workbook's sheets."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import (
    Choice,
    DeckError,
    Place,
    brief,
    choices_hint,
    listing,
    note,
    question,
    refusal,
    warning,
)
from cardgen.loader.card_source import CardSource
from cardgen.loader.entry import word_set
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.columns import tables_of
from cardgen.loader.tables.delimited import delimited_sheet
from cardgen.loader.tables.grid import Worksheet, familiar, field_name, header_index
from cardgen.loader.tables.grouped_header import with_one_header
from cardgen.loader.text_files import decode_table
from cardgen.storage.deck_folder import YAML_SUFFIXES, read_bytes

ALL_SHEETS = "all"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LISTS = (".json", ".jsonl", *YAML_SUFFIXES)
_ABOUT_THE_GAME = word_set("readme read_me rules instructions keywords glossary changelog todo notes about")
_MOST_CHOICES = 50


class TableFiles:
    """Reads each file once, however many kinds take their cards from it."""

    def __init__(self, report: LoadReport) -> None:
        self._report = report
        self._read: dict[object, list[Worksheet]] = {}

    def sheets(
        self, source: CardSource, wanted: Sequence[str], expected: Collection[str] = ()
    ) -> list[Worksheet]:
        """The sheets that hold the cards. `expected` has the headers that the deck names."""
        sheets, path = self._all(source, expected), source.path
        if source.choice("header", ("true", "false")) != "false":
            sheets = [_with_one_header(it, expected) for it in sheets]
        parts = {it: tables_of(it, expected) for it in sheets} if source.stated("stacked") == "split" else {}
        tables = [table for it in parts.values() if len(it) > 1 for table in it]
        if len(sheets) == 1 and not sheets[0].name and not (wanted and tables):
            for name in wanted[:1]:
                message = f"`{path.name}` has no sheets, so `{brief(name)}` chooses nothing"
                hint = "Only .xlsx and .ods files have sheets."
                self._report.add(warning("unknown-sheet", Place(path), message, hint))
        elif wanted:
            sheets = list(
                dict.fromkeys(sheet for name in wanted for sheet in _named(sheets, tables, name, path))
            )
        elif path.suffix.lower() not in _LISTS:
            sheets = [_likeliest(_filled(sheets), source, expected)]
        return [table for sheet in sheets for table in parts.get(sheet, [sheet])]

    def filled_sheets(self, source: CardSource, expected: Collection[str]) -> list[Worksheet]:
        return _filled(self._all(source, expected))

    def _all(self, source: CardSource, expected: Collection[str]) -> list[Worksheet]:
        key = (source.path, *map(source.text, ("encoding", "numbers", "headings")))
        if key not in self._read:
            self._read[key] = self._open(source, expected)
        return self._read[key]

    def _open(self, source: CardSource, expected: Collection[str]) -> list[Worksheet]:
        path = source.path
        suffix, place = path.suffix.lower(), Place(path)
        if source.place.line and source.place.file == path:
            message = f"`{path.name}` is not a table, but this deck file itself"
            raise refusal("bad-table", source.place, message, "Name the file that holds the cards.")
        is_workbook = suffix in (".xlsx", ".ods")
        data = read_bytes(path, place, limits.WORKBOOK_BYTES if is_workbook else limits.TEXT_FILE_BYTES)
        self._report.spend(min(len(data), limits.TEXT_FILE_BYTES) // 100, place)
        if data.startswith(_OLD_OFFICE):
            message = f"`{path.name}` has a password, or is in Excel's old .xls format"
            raise refusal("bad-table", place, message, "Save it as .xlsx, without a password.")
        if is_workbook or data.startswith(b"PK\x03\x04"):
            from cardgen.loader.tables.workbooks import workbook_sheets

            return workbook_sheets(data, path, source.name)
        text = decode_table(data, source)
        if suffix in _LISTS:
            from cardgen.loader.tables.json_lists import list_sheets

            return list_sheets(text, path, self._report)
        if suffix == ".txt" or text.startswith("#separator:"):
            from cardgen.loader.tables.text_lists import text_sheet

            return [text_sheet(text, source, expected, self._report)]
        return [delimited_sheet(text, path, expected)]


def _with_one_header(sheet: Worksheet, expected: Collection[str]) -> Worksheet:
    return sheet if sheet.keyed else replace(sheet, read=lambda: with_one_header(sheet.rows, expected))


def _likeliest(sheets: list[Worksheet], source: CardSource, expected: Collection[str]) -> Worksheet:
    """The only sheet that may hold cards. Of several, the guess is the only one with a deck's headers."""
    names = listing(f"`{brief(sheet.name)}`" for sheet in sheets)
    message, place = f"`{source.path.name}` has the sheets {names}", Place(source.path)
    others = [it for it in sheets if field_name(it.name) not in _ABOUT_THE_GAME] or sheets
    if len(others) == 1:
        if len(sheets) > 1:
            read = f"{message}, and only `{brief(others[0].name)}` is read as cards"
            source.ask.report.add(note("several-sheets", place, read))
        return others[0]
    choices = [Choice(f"only {brief(it.name)}", {"sheet": it.name}) for it in others[:_MOST_CHOICES]]
    every = ALL_SHEETS if len(others) == len(sheets) else tuple(it.name for it in others)
    choices.append(Choice("each is a kind of card", {"sheet": every}))
    asked = question("several-sheets", place, f"{message}. Which hold the cards?", *choices)
    likely = [it for it in sheets if familiar(it.rows[header_index(it.rows, expected)], expected)]
    if len(likely) != 1:
        raise DeckError(source.ask.worded(asked))
    source.ask(asked)
    return likely[0]


def _named(sheets: list[Worksheet], tables: list[Worksheet], wanted: str, file: Path) -> list[Worksheet]:
    """`tables` are those that stand below each other on one of the sheets."""
    for sheet in (*sheets, *tables):
        if sheet.name.strip().casefold() == wanted.strip().casefold():
            return [sheet]
    if wanted.strip().lower() == ALL_SHEETS:
        return _filled(sheets)
    hint = choices_hint(wanted, (sheet.name for sheet in (*sheets, *tables) if sheet.name))
    raise refusal("unknown-sheet", Place(file), f"`{file.name}` has no sheet `{brief(wanted)}`", hint)


def _filled(sheets: list[Worksheet]) -> list[Worksheet]:
    return [sheet for sheet in sheets if not sheet.hidden and sheet.rows] or [Worksheet("", list)]
