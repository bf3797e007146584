"""Quizlet's exports. It quotes nothing, so a definition may hold the very sign that ends a row."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import Place, note
from cardgen.loader.report import LoadReport, too_many_cards
from cardgen.loader.tables.grid import Cell, Row

BULLET = re.compile(r"(?:[-*•]|\d{1,4}[.)])\s+(?=\S)")


def semicolon_rows(text: str, file: Path) -> list[dict[str, Cell]]:
    """`Hund,dog;Katze,cat;`, with a comma or a tab between the sides. Any other text gives none."""
    text = text.rstrip()
    sign = "\t" if "\t" in text else ","
    pieces = text.split(";")
    if sign == "\t":
        is_export = all(it.count(sign) <= 1 for it in pieces)
        is_export &= text.endswith(";") or any(line.count(sign) > 1 for line in text.split("\n"))
    else:
        # A sentence's own commas have a space after them, and a table has its semicolons in lines.
        is_export = "\n" not in text.strip() and sum(bool(re.search(r",\S", it)) for it in pieces) > 1
    if not is_export or sign not in pieces[0] or text.count(sign) < 2:
        return []
    starts: list[tuple[Place, list[str]]] = []
    line, column = 1, 1
    for piece in pieces:
        if re.search(r"\t|,\S" if sign == "," else sign, piece) or not starts:
            starts.append((Place(file, line, column), []))
            if len(starts) > limits.CARDS:
                raise too_many_cards(starts[-1][0])
        starts[-1][1].append(piece)
        line += piece.count("\n")
        column = len(piece.rpartition("\n")[2]) + 1 + (1 if "\n" in piece else column)
    rows = []
    for place, own in starts:
        sides = zip(("question", "answer"), ";".join(own).rstrip(";").split(sign, 1), strict=False)
        rows.append({name: Cell(side.strip(), place) for name, side in sides if side.strip()})
    return list(filter(None, rows))


def continued_lines(lines: list[Cell]) -> set[int]:
    """In a list of pairs, the numbers of the lines that plainly go on with the definition above them."""
    if any(line.text.count("\t") > 1 for line in lines):
        return set()
    continued = set()
    for above, line in pairwise(lines):
        if "\t" in line.text or not ("\t" in above.text or above.place.line in continued):
            continue
        last = above.text.rpartition("\t")[2]
        is_next_item = BULLET.match(line.text) and BULLET.match(last)
        if is_next_item or line.text.startswith("(") or last.endswith((",", ";", ":")):
            continued.add(line.place.line)
    return continued


def with_lines_joined(rows: list[Row], continued: Collection[int], report: LoadReport) -> list[Row]:
    """Any other line without a tab stays a card, which is told."""
    if max((row.width for row in rows), default=0) != 2:
        return rows
    groups: list[list[Row]] = []
    for row in rows:
        if row.width == 1 and row.place.line in continued and groups and 1 in groups[-1][0].cells:
            groups[-1].append(row)
        else:
            groups.append([row])
    for row in [row for group in groups for row in group[1:]][:1]:
        message = "lines like this have no tab, and go on with the definition above them"
        report.add(note("row-skipped", row.place, message, "To make one a card, put a tab after it."))
    lone = (row for (above, *_), (row, *_) in pairwise(groups) if row.width == 1 < above.width)
    for row in [it for it in lone if not it.first.text.startswith(("#", "//"))][:1]:
        hint = "If it belongs to it, put the whole definition in quotes, or export with `;` between the rows."
        message = "this line has no tab, and is not taken for a part of the definition above it"
        report.add(note("row-skipped", row.place, message, hint))
    return [_joined(*group) if group[1:] else group[0] for group in groups]


def _joined(row: Row, *more: Row) -> Row:
    text = "\n".join([row.cells[1].text, *(it.first.text for it in more)])
    return row._replace(cells=row.cells | {1: row.cells[1]._replace(text=text)})
