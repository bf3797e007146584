"""Which card and which column each of a workbook's pictures belongs to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain

from cardgen.diagnostics import error, note
from cardgen.loader.entry import RESERVED, word_set
from cardgen.loader.report import LoadReport
from cardgen.loader.tables.art_finder import ICON
from cardgen.loader.tables.grid import USUAL, Cell, Row, field_name
from cardgen.model.values import PICTURE_SUFFIXES

#: Under one of these headers, even a lone picture is meant for its card.
_PICTURE_HEADERS = word_set("art artwork back icon illustration image img photo picture")


def with_pictures(header: Row, body: list[Row]) -> tuple[Row, list[Row]]:
    """Put the floating pictures into cells. Pictures without a column of their own get the column `art`."""
    if not any(row.floating or any(cell.is_picture for cell in row.cells.values()) for row in body):
        return header, body
    names = {at: field_name(cell.text) for at, cell in header.cells.items()}
    art = next((at for at, name in names.items() if name == "art"), None)
    rows, worded = [dict(row.cells) for row in body], _columns_of_words(body)
    by_column: dict[int, dict[int, Cell]] = {}
    for number, row in enumerate(body):
        for picture in (it for it in row.floating if it.place.line == row.line and not it.fault):
            by_column.setdefault(picture.place.column - 1, {}).setdefault(number, picture)

    def fill(column: int, pictures: Mapping[int, Cell]) -> None:
        for number, picture in pictures.items():
            rows[number].setdefault(column, picture)

    loose: dict[int, Cell] = {}
    for at, pictures in sorted(by_column.items()):
        is_theirs = at in names and at not in worded and names[at] not in USUAL and len(pictures) > 1
        if is_theirs or names.get(at) in _PICTURE_HEADERS:
            fill(at, pictures)
        else:
            loose = pictures | loose
    if _are_art(list(loose.values()), len(body)):
        fill(max(*names, *chain(*rows)) + 1 if art is None else art, loose)
    pictured = {at for cells in rows for at, cell in cells.items() if cell.is_picture}
    if art is None and (unheaded := pictured - worded - names.keys()):
        header = header._replace(cells=header.cells | {min(unheaded): Cell("art", header.place)})
    return header, [row._replace(cells=cells) for row, cells in zip(body, rows, strict=True)]


def _are_art(pictures: Sequence[Cell], cards: int) -> bool:
    """A logo or a sketch beside the table is alone. Art stands in a line, or on most of the rows."""
    is_in_line = len({picture.place.column for picture in pictures}) == 1
    return len(pictures) > 1 and (is_in_line or len(pictures) > cards / 2)


def _columns_of_words(rows: Sequence[Row]) -> set[int]:
    """The columns that hold more than pictures and their names."""
    return {
        index
        for row in rows
        for index, cell in row.cells.items()
        if not (cell.is_picture or cell.text.lower().endswith(PICTURE_SUFFIXES) or ICON.fullmatch(cell.text))
    }


def art_column(
    body: Sequence[Row], fields: Mapping[int, str], is_wanted: bool, report: LoadReport
) -> str | None:
    """The field of the first column of pictures, if one `is_wanted`. Among words, a picture is an error."""
    pictures = {at: cell for row in reversed(body) for at, cell in row.cells.items() if cell.is_picture}
    worded, found = _columns_of_words(body) if pictures else (), []
    for at in sorted(at for at in pictures.keys() & fields.keys() if fields[at] not in ("art", *RESERVED)):
        if at in worded or fields[at] in USUAL:
            hint = "Give the pictures a column of their own, with the header `art`."
            report.lose(error("bad-cell", pictures[at].place, "this picture is in a column for words", hint))
        else:
            found.append(fields[at])
    return found[0] if found and is_wanted else None


def tell_unused(rows: Sequence[Row], body: Sequence[Row], report: LoadReport) -> None:
    """Of the pictures that float over the `rows`, and are in no cell of the `body`."""
    used = {cell for row in body if row.floating for cell in row.cells.values()}
    if unused := [picture for row in rows for picture in row.floating if picture not in used]:
        others = f", like {len(unused) - 1:,} more" if len(unused) > 1 else ""
        message = f"{unused[0].fault or 'this picture belongs to no card'}, so it is left out{others}"
        hint = "To make it a card's art, put it in that card's row, in an empty cell under the header `art`."
        report.add(note("missing-picture", unused[0].place, message, hint))
