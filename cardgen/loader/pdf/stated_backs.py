"""Which pages are backs, where the deck or the small print says so."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardgen.loader.pdf.captions import Caption
from cardgen.loader.pdf.options import Options
from cardgen.loader.pdf.pairing import paired_pages
from cardgen.loader.pdf.sheets import CardPage
from cardgen.loader.pdf.sizes import same_size
from cardgen.storage.pdf_pages.values import PageScan


def stated_backs(
    numbers: Sequence[int], scans: Mapping[int, PageScan], sheets: Mapping[int, CardPage], options: Options
) -> dict[int, int] | None:
    """Each front page's back page, or None if nothing states them. `numbers` has the blank pages too."""
    if not sheets or options.backs == "none":
        return {}
    if options.backs in ("even", "odd"):
        is_back = {number: number % 2 == (options.backs == "odd") for number in numbers}
        step = -1 if is_back[numbers[0] if options.pages else min(sheets)] else 1
        fronts = [number for number in (scans if options.pages else sheets) if not is_back[number]]
        return {number: number + step for number in fronts if number + step in is_back}
    if options.backs:
        pages = scans if options.pages else sheets
        backs = options.named_backs or (max(pages),)
        return _of_one_size(paired_pages([it for it in pages if it not in backs], backs), sheets)
    return _from_captions(scans, sheets)


def _from_captions(scans: Mapping[int, PageScan], sheets: Mapping[int, CardPage]) -> dict[int, int] | None:
    if all(sheet.caption.one_sided for sheet in sheets.values()):
        return {}
    captions = {it: sheets[it].caption if it in sheets else Caption(scan, ()) for it, scan in scans.items()}
    sides = {it: caption.side for it, caption in captions.items() if it in sheets or caption.numbered}
    backs = [number for number, side in sides.items() if side == "back"]
    fronts = [number for number, side in sides.items() if side != "back"]
    return _of_one_size(paired_pages(fronts, backs), sheets) if fronts and backs else None


def _of_one_size(pairs: dict[int, int], sheets: Mapping[int, CardPage]) -> dict[int, int]:
    """A page of backs that suits some cards is not meant for those of another size."""

    def suits(front: int, back: int) -> bool:
        if front not in sheets or back not in sheets:
            return True
        return same_size(sheets[front].layout.size, sheets[back].layout.size, 4)

    suited = {back for front, back in pairs.items() if suits(front, back)}
    return {front: back for front, back in pairs.items() if suits(front, back) or back not in suited}
