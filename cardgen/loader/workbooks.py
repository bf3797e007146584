"""XLSX and ODS files: the archive and its limits.

Workbook libraries give a cell's value without its format or its error, or lay out every empty cell up to
the last used one. So the two formats are read from their XML, in `xlsx` and `ods`.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.loader.grid import Cell, Worksheet, column_letters, too_many_cells
from cardgen.loader.report import brief

#: What a damaged archive, or a part with a missing or senseless attribute, raises.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError),
    *(LookupError, ValueError, OverflowError, EOFError, OSError, RuntimeError),
)
#: What costs memory is elements and attributes, and a cell has about five of them.
_TAGS_TO_A_CELL = 5


class Workbook:
    """An open archive, and the allowance that all its parts share."""

    def __init__(self, data: bytes, file: Path) -> None:
        self.file = file
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {info.filename.replace("\\", "/").lower(): info for info in self._archive.infolist()}
        self._bytes = self._tags = self._cells = 0

    def xml(self, name: str) -> Any:
        info = self.parts[name.lower()]
        self._bytes += info.file_size
        if self._bytes > limits.WORKBOOK_BYTES:
            message = f"the workbook unpacks past the limit of {limits.WORKBOOK_BYTES // limits.MB} MB"
            raise refusal(
                "limit", Place(self.file), message, "Keep only the cards in it, or save them as CSV."
            )
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("a compression that workbooks never use")
        with self._archive.open(info) as part:
            data = part.read(info.file_size)
        self._tags += data.count(b"<") - data.count(b"</") + data.count(b"=")
        if self._tags > _TAGS_TO_A_CELL * limits.WORKBOOK_CELLS:
            raise too_many_cells(Place(self.file))
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        root = etree.fromstring(data, parser)
        if root.getroottree().docinfo.doctype:
            raise ValueError("a DOCTYPE, which workbooks never have")
        return root

    def spend(self, cells: int) -> None:
        self._cells += cells
        if self._cells > limits.WORKBOOK_CELLS:
            raise too_many_cells(Place(self.file))

    def cell(self, row: int, column: int, text: str, fault: str = "", struck: bool = False) -> Cell:
        """`row` counts from 1, and `column` from 0."""
        self.spend(1 + len(text) // 100)
        excerpt = f"{column_letters(column)}{row}: {brief(text)}"
        return Cell(text, Place(self.file, row, column + 1, excerpt), fault, struck)


def workbook_sheets(data: bytes, file: Path) -> list[Worksheet]:
    from cardgen.loader.ods import ods_sheets
    from cardgen.loader.xlsx import xlsx_sheets

    unless_damaged = _damage_told(file)
    with _damage_told(file):
        book = Workbook(data, file)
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
