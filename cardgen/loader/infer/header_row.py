"""Whether a table starts with a header row, or with its first card."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.diagnostics import Choice, brief, question
from cardgen.loader.card_source import CardSource
from cardgen.loader.infer import headers
from cardgen.loader.tables.columns import looks_like_data
from cardgen.loader.tables.grid import Row, familiar, field_name, header_index
from cardgen.loader.tables.table import is_remark
from cardgen.model.values import PICTURE_SUFFIXES

_SAMPLE = 200


def has_header(rows: Sequence[Row], source: CardSource) -> bool:
    """Asks where nothing tells."""
    if stated := source.choice("header", ("true", "false")):
        return stated == "true"
    rows = [row for row in rows[:_SAMPLE] if not is_remark(row)] or rows
    start = header_index(rows, ())
    if (verdict := _is_header(rows[start], rows[start + 1 :])) is not None:
        return verdict
    choices = Choice("a card", {"header": "false"}), Choice("the names of the columns", {"header": "true"})
    message = f"what is the first row, `{brief(', '.join(_texts(rows[start])))}`?"
    source.ask(question("header-unsure", rows[start].place, message, *choices))
    return True


def _is_header(first: Row, below: Sequence[Row]) -> bool | None:
    """Its words settle it if they can, and else how unlike the rows below it is."""
    texts = _texts(first)
    known = sum(field_name(text) in headers.ALL and len(text) > 1 for text in texts)
    if familiar(first, ()):
        return True
    if any(looks_like_data(text) or text.lower().endswith(("?", *PICTURE_SUFFIXES)) for text in texts):
        return False
    with_hint = sum(not headers.ALL.isdisjoint(_long_words(text)) for text in texts)
    if (
        known
        or (with_hint and len(texts) > 2)
        or any(_texts(row) == texts for row in below if len(texts) > 2)
    ):
        return True
    if len(texts) < 3 and any(text.count(" ") > 1 for text in texts):
        return False
    votes = [
        _vote(cell.text, [row.cells[index].text for row in below if index in row.cells])
        for index, cell in first.cells.items()
    ]
    if sum(votes):
        return sum(votes) > 0
    may_be_names = len(texts) > 2 or all(text[0].isupper() and " " not in text for text in texts)
    return None if may_be_names and below else False


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.cells.values()]


def _long_words(header: str) -> list[str]:
    """`Nombre del Perfil` is a header for its first word. A sentence may hold any word."""
    words = field_name(header).split("_")
    return [word for word in words if len(word) > 3] if len(words) < 4 else []


def _vote(top: str, column: list[str]) -> int:
    """More than 0 if the top cell stands out from its column, and less if it belongs to it."""
    if len(column) < 2:
        return 0
    if top in column or len(top.split()) > 4:
        return -2
    usual_length = sorted(map(len, column))[len(column) // 2]
    if _traits(top) - set().union(*map(_traits, column)) or usual_length > max(20, 3 * len(top)):
        return 2
    in_order = [text.casefold() for text in column]
    if len(set(in_order)) > 5 and in_order == sorted(in_order):
        return -1 if top.casefold() <= in_order[0] else 1
    return 0


def _traits(text: str) -> set[str]:
    """What kind of sign it starts with, and whether it is written in Latin letters alone."""
    tests = {"digit": str.isdigit, "capital": str.isupper, "letter": str.isalpha}
    kind = next((name for name, test in tests.items() if test(text[0])), "sign")
    return {kind, "latin" if max(text) < "\u0250" else "other", "code" if "_" in text.strip("_") else kind}
