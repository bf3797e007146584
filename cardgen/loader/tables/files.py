"""Any file that holds a table as sheets of rows, and the choice among a workbook's sheets."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Place, choices_hint, listing, note, refusal, warning
from cardgen.loader.characters import decode
from cardgen.loader.report import LoadReport, brief
from cardgen.loader.tables.delimited import delimited_sheet
from cardgen.loader.tables.grid import Worksheet, familiar, header_index
from cardgen.model.deck import Ref
from cardgen.storage.deck_folder import read_bytes

ALL_SHEETS = "all"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = (".json", ".jsonl")


class TableFiles:
    """Reads each file once, however many kinds take their cards from it."""

    def __init__(self, report: LoadReport) -> None:
        self._report = report
        self._read: dict[tuple[Path, Ref | None], list[Worksheet]] = {}

    def sheets(
        self, path: Path, wanted: Sequence[str], expected: Collection[str] = (), encoding: Ref | None = None
    ) -> list[Worksheet]:
        """The sheets that hold the cards. `expected` has the headers that the deck names."""
        sheets = self._all(path, expected, encoding)
        if len(sheets) == 1 and not sheets[0].name:
            for name in wanted[:1]:
                message = f"`{path.name}` has no sheets, so `{brief(name)}` chooses nothing"
                hint = "Only .xlsx and .ods files have sheets."
                self._report.add(warning("unknown-sheet", Place(path), message, hint))
            return sheets
        if wanted:
            return list(dict.fromkeys(sheet for name in wanted for sheet in _named(sheets, name, path)))
        return sheets if path.suffix.lower() in _JSON else [self._likeliest(sheets, path, expected)]

    def filled_sheets(self, path: Path, expected: Collection[str], encoding: Ref | None) -> list[Worksheet]:
        return _filled(self._all(path, expected, encoding))

    def _all(self, path: Path, expected: Collection[str], encoding: Ref | None) -> list[Worksheet]:
        if (path, encoding) not in self._read:
            self._read[path, encoding] = self._open(path, expected, encoding)
        return self._read[path, encoding]

    def _open(self, path: Path, expected: Collection[str], encoding: Ref | None) -> list[Worksheet]:
        suffix, place = path.suffix.lower(), Place(path)
        is_workbook = suffix in (".xlsx", ".ods")
        data = read_bytes(path, place, limits.WORKBOOK_BYTES if is_workbook else limits.TEXT_FILE_BYTES)
        self._report.spend(min(len(data), limits.TEXT_FILE_BYTES) // 100, place)
        if data.startswith(_OLD_OFFICE):
            message = f"`{path.name}` has a password, or is in Excel's old .xls format"
            raise refusal("bad-table", place, message, "Save it as .xlsx, without a password.")
        if is_workbook or data.startswith(b"PK\x03\x04"):
            from cardgen.loader.tables.workbooks import workbook_sheets

            return workbook_sheets(data, path)
        text = decode(data, path, self._report, encoding)
        if suffix in _JSON:
            from cardgen.loader.tables.json_lists import json_sheets

            return json_sheets(text, path, self._report)
        if suffix == ".txt" or text.startswith("#separator:"):
            from cardgen.loader.tables.text_lists import text_sheet

            return [text_sheet(text, path, expected, self._report)]
        return [delimited_sheet(text, path, expected)]

    def _likeliest(self, sheets: list[Worksheet], file: Path, expected: Collection[str]) -> Worksheet:
        """The only sheet that is not empty, else the only one with a deck's headers."""
        filled = _filled(sheets)
        if len(filled) == 1:
            return filled[0]
        likely = [it for it in filled if familiar(it.rows[header_index(it.rows, expected)], expected)]
        name = (likely or filled)[0].name
        message = f"`{file.name}` has the sheets {listing(f'`{sheet.name}`' for sheet in filled)}"
        hint = (
            f'Choose with `--sheet "{name}"`. Repeat that, or give `--sheet all`, to make each sheet a kind. '
            f"In a deck file: `cards: {{file: {file.name}, sheet: {name}}}`."
        )
        if len(likely) != 1:
            raise refusal("several-sheets", Place(file), f"{message}, and none is chosen", hint)
        message += f", and only `{name}` is read as cards"
        self._report.add(note("several-sheets", Place(file), message, hint))
        return likely[0]


def _named(sheets: list[Worksheet], wanted: str, file: Path) -> list[Worksheet]:
    for sheet in sheets:
        if sheet.name.strip().casefold() == wanted.strip().casefold():
            return [sheet]
    if wanted.strip().lower() == ALL_SHEETS:
        return _filled(sheets)
    hint = choices_hint(wanted, (sheet.name for sheet in sheets))
    raise refusal("unknown-sheet", Place(file), f"`{file.name}` has no sheet `{brief(wanted)}`", hint)


def _filled(sheets: list[Worksheet]) -> list[Worksheet]:
    return [sheet for sheet in sheets if not sheet.hidden and sheet.rows] or [Worksheet("", list)]
