"""The ZIP archive that a workbook is, and the limits on what it unpacks to."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path
from typing import Any

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import Place, brief, refusal
from cardgen.loader.tables.grid import Cell, column_letters, too_many_cells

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
        if self._tags > _TAGS_TO_A_CELL * limits.TABLE_CELLS:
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
        if self._cells > limits.TABLE_CELLS:
            raise too_many_cells(Place(self.file))

    def cell(self, sheet: str, row: int, column: int, text: str, fault: str) -> Cell:
        """`row` counts from 1, and `column` from 0."""
        self.spend(1 + len(text) // 100)
        excerpt = f"{column_letters(column)}{row}: {brief(text)}"
        return Cell(text, Place(self.file, row, column + 1, excerpt, brief(sheet)), fault)
