"""A table's header row: which field each column fills."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from cardgen.diagnostics import choices_hint, error, refusal
from cardgen.loader.decoding import clean
from cardgen.loader.grid import Cell, Row, familiar, field_name
from cardgen.loader.keys import COUNT_KEYS, RESERVED, near_miss
from cardgen.loader.report import Report, brief, key_place, mapping_of, text_of
from cardgen.model import Node, Number, scalar

_BARRED = ("card", "cards", "columns", "deck", "for_each")


class Column(NamedTuple):
    """`field` is empty where the header is at fault, which has been reported."""

    field: str
    is_list: bool = False


def read_renames(node: Node | None) -> dict[str, Node]:
    given = mapping_of(node, "`columns`", "Write it as `columns: {Card: title}`.") if node else {}
    return {field_name(header): target for header, target in given.items()}


def read_header(
    header: Row, renames: Mapping[str, Node], minds_slips: bool, report: Report
) -> dict[int, Column]:
    texts = {index: clean(cell.text, cell.place, report) for index, cell in header.cells.items()}
    if not familiar(header, renames) and (data := next(filter(_looks_like_data, texts.values()), None)):
        message = f"the table has no header row: `{brief(data)}` is not a column's name"
        raise refusal("bad-table", header.place, message, "Add a first row such as `title,text,count`.")
    columns: dict[int, Column] = {}
    taken: dict[str, Cell] = {}
    for index, cell in header.cells.items():
        name, is_list = field_name(texts[index]), texts[index].replace(" ", "").endswith("[]")
        if not name and name not in renames:
            continue
        columns[index] = Column("")
        with report.part(costly=True):
            if name in renames:
                target = text_of(renames[name], "a column's new name").strip()
                name, is_list = target.removesuffix("[]"), is_list or target.endswith("[]")
            name = "count" if name in COUNT_KEYS else name
            _check_name(name, cell, taken, minds_slips and field_name(texts[index]) not in renames)
            taken[name] = cell
            columns[index] = Column(name, is_list)
    for name in sorted(renames.keys() - map(field_name, texts.values())):
        message = f"`{header.place.file.name}` has no column `{brief(name)}`"
        place = key_place(renames[name])
        report.lose(
            error("unknown-column", place, message, choices_hint(name, report.search(texts.values(), place)))
        )
    return columns


def _looks_like_data(text: str) -> bool:
    return isinstance(scalar(text), Number) or len(text) > 60 or (text.endswith(".") and text.count(" ") > 1)


def _check_name(name: str, cell: Cell, taken: Mapping[str, Cell], minds_slips: bool) -> None:
    typed = brief(cell.text)
    if name in taken:
        message = f"the columns `{brief(taken[name].text)}` and `{typed}` both give `{name}`"
        raise refusal("repeated-column", cell.place, message, "Rename or remove one of them.")
    if name in _BARRED:
        other = "title" if name == "card" else f"{name}_name"
        hint = (
            f"Call the column `{other}`, in the table or with `columns: {{{typed}: {other}}}` in a deck file."
        )
        raise refusal("reserved-key", cell.place, f"`{typed}` is reserved, so it cannot name a column", hint)
    if minds_slips and name not in RESERVED and (meant := near_miss(name)):
        hint = f"Write `{meant}`. To keep it as a field, put `columns: {{{typed}: {name}}}` in a deck file."
        raise refusal("near-miss", cell.place, f"the column `{typed}` looks like a slip for `{meant}`", hint)
