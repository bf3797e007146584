"""How to put a set of sheets through the printer, in the words that `build` and the preview share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.model.deck import PrintSettings
from cardgen.model.sheets import Sheet


def is_two_sided(sheets: Sequence[Sheet], settings: PrintSettings) -> bool:
    """Whether the printer is to turn each sheet itself."""
    return settings.layout == "duplex" and settings.backs != "last" and any(s.side == "back" for s in sheets)


def how_to_print(sheets: Sequence[Sheet], settings: PrintSettings) -> Iterator[str]:
    yield from _feeding(sheets, settings)
    if any(sheet.part for sheet in sheets):
        yield "Cut each part between its diamonds, and glue it onto the next one, as its map shows."


def _feeding(sheets: Sequence[Sheet], settings: PrintSettings) -> Iterator[str]:
    size, flip = "Print at actual size (100%)", f"{settings.flip} edge"
    fronts = sum(sheet.side == "front" for sheet in sheets)
    if is_two_sided(sheets, settings):
        yield f"{size}, two-sided, flipping on the {flip}. Or print one-sided, and glue each pair."
    elif settings.layout == "fold" and not (sheets and all(sheet.part for sheet in sheets)):
        yield f"{size}, one-sided. Fold each sheet on its line, glue, then cut."
    elif fronts < len(sheets):
        yield f"{size}, one-sided: first {_pages(1, fronts)}."
        yield f"Then turn the sheets over on their {flip}, and print {_pages(fronts + 1, len(sheets))}."
    else:
        yield f"{size}, one-sided."


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first} to {last}"
