"""The ZIP archive that a workbook is, and the limits on what it unpacks to."""

from __future__ import annotations

import io
import posixpath
import zipfile
from pathlib import Path
from typing import Any

from lxml import etree

from cardgen import limits
from cardgen.diagnostics import Place, brief, refusal
from cardgen.loader.tables.grid import Cell, column_letters, too_many_cells
from cardgen.model.values import PICTURE_SUFFIXES

#: What costs memory is elements and attributes, and a cell has about five of them.
_TAGS_TO_A_CELL = 5
#: The kind and the name of each part that one part points to, by id.
Links = dict[str, tuple[str, str]]


class Workbook:
    """An open archive, and the allowance that all its parts share. `name` is its path in the deck."""

    def __init__(self, data: bytes, file: Path, name: str) -> None:
        self.file, self._name = file, name
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {info.filename.replace("\\", "/").lower(): info for info in self._archive.infolist()}
        self._bytes = self._tags = self._cells = 0
        self._pictures: set[str] = set()

    def _count(self, info: zipfile.ZipInfo) -> None:
        self._bytes += info.file_size
        if self._bytes > limits.WORKBOOK_BYTES:
            message = f"the workbook unpacks past the limit of {limits.WORKBOOK_BYTES // limits.MB} MB"
            raise refusal(
                "limit", Place(self.file), message, "Keep only the cards in it, or save them as CSV."
            )

    def xml(self, name: str) -> Any:
        info = self.parts[name.lower()]
        self._count(info)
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

    def links(self, part: str) -> Links:
        folder, name = posixpath.split(part)
        listed = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in (self.xml(listed) if listed.lower() in self.parts else ())
        }

    def spend(self, cells: int) -> None:
        self._cells += cells
        if self._cells > limits.TABLE_CELLS:
            raise too_many_cells(Place(self.file))

    def cell(self, sheet: str, row: int, column: int, text: str, fault: str) -> Cell:
        """`row` counts from 1, and `column` from 0."""
        self.spend(1 + len(text) // 100)
        excerpt = f"{column_letters(column)}{row}: {brief(text)}"
        return Cell(text, Place(self.file, row, column + 1, excerpt, brief(sheet)), fault)

    def picture(self, sheet: str, row: int, column: int, part: str) -> Cell:
        """A cell that names a picture by its path, which leads into the workbook. It is not unpacked yet."""
        info, fault = self.parts.get(part.lower()), ""
        if not info:
            fault = "this picture is not stored in the workbook"
        elif not part.lower().endswith(PICTURE_SUFFIXES):
            fault = f"this picture is a `{brief(posixpath.splitext(part)[1])}` file, and not a PNG or a JPEG"
        elif info.filename not in self._pictures:
            self._pictures.add(info.filename)
            self._count(info)
        cell = self.cell(sheet, row, column, "a picture", fault)
        return cell._replace(text=f"{self._name}/{info.filename if info else part}", is_picture=True)


def first_link(links: Links, wanted: str) -> str | None:
    return next((part for kind, part in links.values() if kind == wanted), None)


def link_id(element: Any, attribute: str = "id") -> str:
    """In any namespace, since Excel's Strict format has its own."""
    return next((value for key, value in element.items() if key.endswith(f"}}{attribute}")), "")
