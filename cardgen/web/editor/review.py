"""The review screen: what was understood of each file that the deck takes its cards from."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from cardgen.diagnostics import DeckError, brief
from cardgen.editing.editor import Editor
from cardgen.editing.review import DeckInput, answers_given, inputs_of, pictures
from cardgen.editing.review.columns import ReviewedTable
from cardgen.jobs.deck_file import come_first
from cardgen.loader import is_deck_file
from cardgen.loader.report import LoadReport
from cardgen.loader.roles.profile import name_of
from cardgen.loader.settings import read_finish
from cardgen.model.deck import Deck
from cardgen.model.geometry import CARD_SIZES, MM, decimal, size_text
from cardgen.model.values import as_text
from cardgen.pictures.files import proportions
from cardgen.storage.cache import file_version
from cardgen.web.http import Json, cache_key
from cardgen.web.session import Session

Pictures = dict[str, Callable[[int], bytes]]
_MOST_ROWS = 100
#: So many pages are painted by one process.
_PAGES_AT_ONCE = 8
_painting = threading.Lock()


def review_of(editor: Editor, session: Session) -> Json:
    """Without a deck file, the open questions must be answered before one can be written."""
    inputs, report, deck, offered = list[DeckInput](), LoadReport(), None, Pictures()
    with suppress(DeckError):
        inputs = inputs_of(editor, report)
    with suppress(DeckError):
        deck = editor.deck()
    size = inputs[0].top.get("card") if inputs else None
    review: Json = {
        "isWaiting": not is_deck_file(editor.source)
        and bool(come_first(report, deck.diagnostics if deck else ())),
        "answers": answers_given(editor, inputs),
        "size": as_text(size.plain()) if size else "poker",
        "sizes": {name: f"{name}: {size_text(*it)}" for name, it in CARD_SIZES.items()},
        "tables": [],
        "pdfs": [],
    }
    for given in inputs:
        with suppress(DeckError):  # The page has the deck's problems already.
            if given.source.form == "table":
                review["tables"].append(_table(given, deck))
            elif given.source.form == "PDF":
                review["pdfs"].append(_pdf(given, offered))
    if deck and (folders := [it for it in inputs if it.source.form == "folder of pictures"]):
        review["pictures"] = _pictures(folders, deck, session, offered)
    session.in_review = offered
    return review


def _table(given: DeckInput, deck: Deck | None) -> Json:
    table = ReviewedTable(given)
    filled = [it for it in table.columns if it.values]
    columns = [
        {
            "name": name_of(it, filled),
            "role": table.roles.of(it)[0],
            "samples": [brief(text) for text in islice(dict.fromkeys(it.values[:50]), 3)],
        }
        for it in table.roles.in_print_order(filled)
    ]
    cards = {(it.place.file, it.place.sheet, it.place.line) for it in deck.cards} if deck else None

    def marked() -> Iterator[Json]:
        for row, is_in_doubt in table.rows():
            is_card = cards is None or (row.place.file, row.place.sheet, row.place.line) in cards
            if is_in_doubt or (not is_card and deck and deck.whole):
                cells = [brief(cell.text) for cell in islice(row.cells.values(), 6)]
                yield {"line": row.place.line, "cells": cells, "isCard": is_card}

    name = given.source.name + (f", {table.sheet.name}" if table.sheet.name else "")
    return {"kind": given.kind, "name": name, "columns": columns, "rows": list(islice(marked(), _MOST_ROWS))}


def _pictures(inputs: Sequence[DeckInput], deck: Deck, session: Session, offered: Pictures) -> Json:
    def picture(file: Path, side: str, given: DeckInput) -> Json:
        key = cache_key(f"{file}{file_version(file)}")
        offered[key] = partial(session.live_deck.file_picture, deck, file)
        return {"name": pictures.name_of(file, given), "side": side, "key": key}

    sides = pictures.sides_of(deck, inputs)
    bleed = read_finish(inputs[0].source.given).has_bleed
    shape = next((proportions(file) for it in sides for file in it if it[file] == "front"), 0) or 1
    return {
        "folders": [
            {"kind": given.kind, "pictures": [picture(*item, given) for item in own.items()]}
            for given, own in zip(inputs, sides, strict=True)
        ],
        "isFramed": "template" in inputs[0].keys,
        "bleed": None if bleed is None else bleed / MM,
        "ownSize": f"{decimal(3.5 * min(shape, 1 / shape), 2)}x3.5in",
    }


def _pdf(given: DeckInput, offered: Pictures) -> Json:
    from cardgen.editing.review.pages import ReviewedPdf
    from cardgen.loader.pdf.options import ranges

    pdf = ReviewedPdf(given)
    files, reading, pages = pdf.files, pdf.reading, []
    for number, role in pdf.roles.items():
        is_own = number <= files.own
        path, index = (files.path, number - 1) if is_own else (files.backs, number - files.own - 1)
        assert path
        key = cache_key(f"{path}{file_version(path)}{index}")
        offered[key] = partial(_page_picture, path, index, files.own if is_own else files.pages - files.own)
        page: Json = {"number": number, "role": role, "key": key, "isFixed": not is_own, "cells": []}
        page["fronts"] = ranges(front for front, back in reading.pairs.items() if back == number)
        if scan := reading.scans.get(number):
            page["size"] = scan.size
        if (found := reading.pages.get(number)) and role != "none":
            cards = {face.box for face in found.faces}
            # Those that were stated, since the found ones have a size that is rounded.
            drawn = reading.options.cells if found.layout.evidence == "area" else found.layout.cells
            cells = [(*box, it in cards) for box, it in zip(drawn, found.layout.cells, strict=True)]
            page |= {"grid": found.layout.grid, "cells": cells}
        pages.append(page)
    return {
        "kind": given.kind,
        "name": given.source.name,
        "pages": pages,
        "flip": reading.flip,
        "hasArea": "area" in given.source.given,
    }


def _page_picture(path: Path, index: int, count: int, _width: int) -> bytes:
    first = index - index % _PAGES_AT_ONCE
    indexes = range(first, min(count, first + _PAGES_AT_ONCE))
    with _painting:
        return _page_pictures(path, indexes, file_version(path))[index - first]


@lru_cache(maxsize=4)
def _page_pictures(path: Path, indexes: range, _version: object) -> list[bytes]:
    from cardgen.pictures import pdf

    return pdf.pages(path, indexes)
