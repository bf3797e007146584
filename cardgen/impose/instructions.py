"""How to put a set of sheets through the printer, in the words that `build` and the preview share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.model.deck import PrintSettings
from cardgen.model.language import ENGLISH, Phrases
from cardgen.model.sheets import Sheet, how_to_fold, is_two_sided


def how_to_print(
    sheets: Sequence[Sheet], settings: PrintSettings, phrases: Phrases = ENGLISH
) -> Iterator[str]:
    yield from _feeding(sheets, settings, phrases)
    yield from how_to_fold([spot.card for sheet in sheets for spot in sheet.placements], phrases)
    if any(sheet.part for sheet in sheets):
        yield phrases.gettext("At each seam, cut one part between its diamonds, and glue it onto the other.")


def _feeding(sheets: Sequence[Sheet], settings: PrintSettings, phrases: Phrases) -> Iterator[str]:
    fronts, long = sum(sheet.side == "front" for sheet in sheets), settings.flip == "long"
    if is_two_sided(sheets, settings):
        if long:
            flip = phrases.gettext("Print at actual size (100%), two-sided, flipping on the long edge.")
        else:
            flip = phrases.gettext("Print at actual size (100%), two-sided, flipping on the short edge.")
        yield f"{flip} {phrases.gettext('Or print one-sided, and glue each pair.')}"
    elif settings.layout == "fold" and not (sheets and all(sheet.part for sheet in sheets)):
        yield phrases.gettext(
            "Print at actual size (100%), one-sided. Fold each sheet on its line, glue, then cut."
        )
    elif fronts < len(sheets):
        first, then = _pages(1, fronts, phrases), _pages(fronts + 1, len(sheets), phrases)
        # Translators: {pages} is "page 1" or "pages 1 to 4".
        yield phrases.gettext("Print at actual size (100%), one-sided: first {pages}.", pages=first)
        if long:
            yield phrases.gettext(
                "Then turn the sheets over on their long edge, and print {pages}.", pages=then
            )
        else:
            yield phrases.gettext(
                "Then turn the sheets over on their short edge, and print {pages}.", pages=then
            )
    else:
        yield phrases.gettext("Print at actual size (100%), one-sided.")


def _pages(first: int, last: int, phrases: Phrases) -> str:
    if first == last:
        return phrases.gettext("page {number}", number=first)
    return phrases.gettext("pages {first} to {last}", first=first, last=last)
