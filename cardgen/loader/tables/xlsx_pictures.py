"""Where an Excel workbook keeps its pictures: in cells, and floating over a sheet."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from cardgen.loader.tables.archive import Links, Workbook, first_link, link_id

#: A drawing is measured in EMU. A column's width counts digits, each about 7 pixels wide.
_POINT, _DIGIT = 12_700, 7 * 9_525
_PICTURE_KEY = "_rvRel:LocalImageIdentifier"


def pictures_in_cells(book: Workbook, links: Links) -> dict[str, str]:
    """The part that holds each picture from "Place in Cell", by the `vm` attribute of its cells.

    That number leads through the metadata to a rich value, and one of the value's keys counts the links.
    """
    names = [
        first_link(links, kind)
        for kind in ("sheetMetadata", "rdRichValue", "rdRichValueStructure", "richValueRel")
    ]
    if not all(names):
        return {}
    metadata, values, structures, listed = (book.xml(str(name)) for name in names)
    targets = book.links(str(names[-1]))
    kinds = [item.get("name") for item in metadata.iterfind("{*}metadataTypes/{*}metadataType")]
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk")
    keys = [{key.get("n"): at for at, key in enumerate(structure)} for structure in structures]
    values, listed, pictures = values.findall("{*}rv"), list(listed), {}
    for number, block in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
        with suppress(LookupError):  # Other rich values, such as a share's price, have no picture.
            record = {kinds[int(it.attrib["t"]) - 1]: int(it.attrib["v"]) for it in block.iterfind("{*}rc")}
            value = values[int(blocks[record["XLRICHVALUE"]].findall(".//{*}rvb")[0].attrib["i"])]
            link = value.findall("{*}v")[keys[int(value.attrib["s"])][_PICTURE_KEY]]
            pictures[str(number)] = targets[link_id(listed[int(link.text or "")])][1]
    return pictures


def floating_pictures(book: Workbook, part: str, sheet: Any) -> Iterator[tuple[int, int, str]]:
    """Each picture's row from 1, its column from 0, and its part. The row is 0 if no cell anchors it."""
    if sheet.find("{*}drawing") is None:
        return
    drawing = first_link(book.links(part), "drawing")
    if not drawing or not (links := book.links(drawing)):
        return
    height, width = _sizes(sheet)
    for anchor in book.xml(drawing).iter("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}absoluteAnchor"):
        for picture in anchor.iterfind(".//{*}pic/{*}blipFill/{*}blip"):
            if link := links.get(link_id(picture, "embed")):
                yield _start(anchor, "row", "cy", height) + 1, _start(anchor, "col", "cx", width), link[1]


def _sizes(sheet: Any) -> tuple[Callable[[int], float], Callable[[int], float]]:
    """The height of a row and the width of a column, each by its number from 0."""
    usual: Any = next(sheet.iterfind("{*}sheetFormatPr"), {})
    heights = {row.get("r"): row.get("ht") for row in sheet.iterfind("{*}sheetData/{*}row")}
    columns = sheet.findall("{*}cols/{*}col")

    def height(index: int) -> float:
        return _POINT * float(heights.get(str(index + 1)) or usual.get("defaultRowHeight", 15))

    @cache
    def width(index: int) -> float:
        own = (
            it.get("width") for it in columns if int(it.get("min", 1)) <= index + 1 <= int(it.get("max", 1))
        )
        return _DIGIT * float(next(own, None) or usual.get("defaultColWidth", 9))

    return height, width


def _start(anchor: Any, axis: str, extent: str, size_of: Callable[[int], float]) -> int:
    """The row or column of its corner, or the next one if it only juts out of that."""

    def number(corner: str, name: str, missing: int = 0) -> int:
        return int(anchor.findtext(f"{{*}}{corner}/{{*}}{name}") or missing)

    index, offset = number("from", axis, -1), number("from", f"{axis}Off")
    inside = size_of(index) - offset
    if (size := anchor.find("{*}ext")) is not None:
        beyond = int(size.get(extent, 0)) - inside
    else:
        crossed = number("to", axis) - index
        beyond = number("to", f"{axis}Off") + (crossed - 1) * size_of(index + 1)
    return index + (inside < offset and inside < beyond)
