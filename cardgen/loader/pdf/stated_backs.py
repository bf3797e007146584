"""Which pages are backs, where the deck or the small print says so."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardgen.loader.pdf.captions import Caption
from cardgen.loader.pdf.card_pages import CardPage
from cardgen.loader.pdf.options import PdfOptions
from cardgen.loader.pdf.pairing import paired_pages
from cardgen.loader.pdf.sizes import SAME_CARD, same_size
from cardgen.storage.pdf_pages.values import PageScan


def stated_backs(
    numbers: Sequence[int], scans: Mapping[int, PageScan], pages: Mapping[int, CardPage], options: PdfOptions
) -> dict[int, int] | None:
    """Each front page's back page, or None if nothing states them. `numbers` has the blank pages too."""
    if not pages or options.backs == "none":
        return {}
    if options.backs in ("even", "odd"):
        is_back = {number: number % 2 == (options.backs == "odd") for number in numbers}
        step = -1 if is_back[numbers[0] if options.pages else min(pages)] else 1
        fronts = [number for number in (scans if options.pages else pages) if not is_back[number]]
        return {number: number + step for number in fronts if number + step in is_back}
    if options.backs:
        usable = scans if options.pages else pages
        backs = options.named_backs or (max(usable),)
        return _of_one_size(paired_pages([it for it in usable if it not in backs], backs), pages)
    return _from_captions(scans, pages)


def _from_captions(scans: Mapping[int, PageScan], pages: Mapping[int, CardPage]) -> dict[int, int] | None:
    if all(page.caption.one_sided for page in pages.values()):
        return {}
    captions = {it: pages[it].caption if it in pages else Caption(scan, ()) for it, scan in scans.items()}
    sides = {it: caption.side for it, caption in captions.items() if it in pages or caption.numbered}
    backs = [number for number, side in sides.items() if side == "back"]
    fronts = [number for number, side in sides.items() if side != "back"]
    return _of_one_size(paired_pages(fronts, backs), pages) if fronts and backs else None


def _of_one_size(pairs: dict[int, int], pages: Mapping[int, CardPage]) -> dict[int, int]:
    """A page of backs that suits some cards is not meant for those of another size."""

    def suits(front: int, back: int) -> bool:
        if front not in pages or back not in pages:
            return True
        return same_size(pages[front].layout.size, pages[back].layout.size, SAME_CARD)

    suited = {back for front, back in pairs.items() if suits(front, back)}
    return {front: back for front, back in pairs.items() if suits(front, back) or back not in suited}
