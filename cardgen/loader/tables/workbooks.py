"""XLSX and ODS files as sheets of rows.

The two formats are read from their XML, in `xlsx` and `ods`, since libraries lose what a deck needs.
calamine drops formats and error cells. openpyxl finds no sheets in Excel's Strict format, and refuses a
whole workbook for one odd style.
"""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from lxml import etree

from cardgen.diagnostics import Place, refusal
from cardgen.loader.tables.archive import Workbook
from cardgen.loader.tables.grid import Worksheet
from cardgen.loader.tables.ods import ods_sheets
from cardgen.loader.tables.xlsx import xlsx_sheets

#: What a damaged archive, or a part with a missing or senseless attribute, raises.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError),
    *(LookupError, ValueError, OverflowError, EOFError, OSError, RuntimeError),
)


def workbook_sheets(data: bytes, file: Path, name: str) -> list[Worksheet]:
    """`name` is the file's path as the deck gives it."""
    unless_damaged = _damage_told(file)
    with _damage_told(file):
        book = Workbook(data, file, name)
        sheets = ods_sheets(book) if "content.xml" in book.parts else xlsx_sheets(book)
    return [replace(sheet, read=unless_damaged(sheet.read)) for sheet in sheets]


@contextmanager
def _damage_told(file: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        hint = "Open it in a spreadsheet program and save it again. If it is text, name it .csv."
        raise refusal(
            "bad-table", Place(file), f"`{file.name}` is damaged, or is not a workbook", hint
        ) from None
