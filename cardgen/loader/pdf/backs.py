"""Which pages are backs: what is stated, what the pages prove, and what they allow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from statistics import fmean
from typing import NamedTuple

from cardgen.loader.pdf.captions import Caption, mirror
from cardgen.loader.pdf.card_pages import CardPage, Designs
from cardgen.loader.pdf.cells import SAME_CARD, same_size
from cardgen.loader.pdf.options import PdfOptions
from cardgen.loader.pdf.pairing import matches, paired_pages
from cardgen.pictures.pdf.values import PageScan


class Backs(NamedTuple):
    """Each front page's back page. Unless that is `proven`, it is only the first answer to a question.

    `others` are the other sets of pages that could be the backs.
    """

    pairs: dict[int, int]
    proven: bool = False
    others: tuple[set[int], ...] = ()


class Fold(NamedTuple):
    """A page that is folded down its middle if `sideways`, and else across it."""

    sideways: bool
    fronts_first: bool = True
    proven: bool = True

    def halves(self, page: CardPage) -> tuple[CardPage, CardPage]:
        """The fronts and the backs."""
        return page.half(self.fronts_first, self.sideways), page.half(not self.fronts_first, self.sideways)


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
    if options.backs == "fold":
        return None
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


def labels_prove(pairs: Mapping[int, int], pages: Mapping[int, CardPage], designs: Designs) -> bool:
    """The word "back" may be in a heading by chance, unless others say "front" or it stands by one design."""
    backs = (pages[number] for number in pairs.values() if number in pages)
    has_fronts = any(page.caption.side == "front" for page in pages.values())
    return has_fronts or all(page.caption.numbered or len(designs.on(page)) == 1 for page in backs)


def guess_fold(pages: Sequence[CardPage], designs: Designs) -> Fold | None:
    """The fold of pages that all have one design on one half, and other cards opposite to that."""
    for sideways, fronts_first in product((True, False), repeat=2):
        fold = Fold(sideways, fronts_first, proven=False)
        fronts, backs = zip(*map(fold.halves, pages), strict=True)
        front_designs, back_designs = designs.on(*fronts), designs.on(*backs)
        opposite = (
            len(front.faces) == len(back.faces) and _is_backed(front, back, sideways)
            for front, back in zip(fronts, backs, strict=True)
        )
        if (
            len(back_designs) == 1
            and len(front_designs) > 2
            and not front_designs & back_designs
            and all(opposite)
        ):
            return fold
    return None


def find_backs(pages: Sequence[CardPage], designs: Designs, two_sided: bool) -> Backs:
    """The backs among pages of one size of card. `two_sided` is true if the PDF names a flip."""
    guesses = [it for it in (_page_for_page(pages, designs, two_sided), _shared_page(pages, designs)) if it]
    best = max(guesses, key=lambda guess: guess.proven, default=Backs({}))
    if best.proven:
        return best
    others = tuple({page.number for page in backs} for backs in _possible_backs(pages, designs))
    return Backs(best.pairs, not best.pairs and not others, others)


def _possible_backs(pages: Sequence[CardPage], designs: Designs) -> Iterator[Sequence[CardPage]]:
    """Every second page, the second half, and full pages of one design, unless their faces are fronts too."""
    for backs in (pages[1::2], pages[len(pages) // 2 :], pages[::2]):
        fronts = [page for page in pages if page not in backs]
        front_faces, back_faces = designs.exactly_on(*fronts), designs.exactly_on(*backs)
        if len(fronts) == len(backs):
            fits = all(len(front.faces) <= len(back.faces) for front, back in zip(fronts, backs, strict=True))
        else:
            fits = len(backs) > 1 and len(back_faces) == 1
        # Fronts come first, unless the first pages have fewer designs.
        in_order = pages[0] not in backs or len(back_faces) < len(front_faces)
        if fits and in_order and len(front_faces & back_faces) <= len(front_faces) / 5:
            yield backs
    most = max(2, *(len(page.faces) for page in pages))
    uniform = [page for page in pages if len(page.faces) == most and len(designs.on(page)) == 1]
    for backs in (
        uniform,
        [it for it in uniform if it is pages[-1]],
        [it for it in uniform if it is pages[0]],
    ):
        fronts = [page for page in pages if page not in backs]
        if backs and fronts and not designs.on(*backs) & designs.on(*fronts):
            yield backs


def _pairs(fronts: Sequence[CardPage], backs: Sequence[CardPage]) -> dict[int, int]:
    return paired_pages([page.number for page in fronts], [page.number for page in backs])


def _page_for_page(pages: Sequence[CardPage], designs: Designs, two_sided: bool) -> Backs | None:
    """Every second page, or the whole second half.

    A part-filled page with its mirror image proves it, as does a design that every second page has.
    """
    half, odd = divmod(len(pages), 2)
    if odd:
        return None
    first, second = pages[::2], pages[1::2]
    if len(designs.on(*first)) < min(half, len(designs.on(*second))):
        first, second = second, first
    for fronts, backs, alternating in ((first, second, True), (pages[:half], pages[half:], False)):
        pairs = list(zip(fronts, backs, strict=True))
        front_designs, back_designs = designs.on(*fronts), designs.on(*backs)
        if len(front_designs & back_designs) > len(front_designs) / 5:
            continue
        mirrored = any(all(_is_backed(*pair, sideways) for pair in pairs) for sideways in (True, False))
        repeated = len(back_designs) < half and 2 * len(back_designs) <= len(front_designs)
        most = max(len(page.faces) for page in pages)
        part_filled = (
            (front, back)
            for front, back in pairs
            if len(front.faces) == len(back.faces) < max(most, len(front.layout.cells))
        )
        swapped = any(len(matches(front, back)) < len(front.faces) for front, back in part_filled)
        if (mirrored and swapped) or (repeated and alternating and (mirrored or len(back_designs) == 1)):
            return Backs(_pairs(fronts, backs), proven=True)
        few = 3 * len(back_designs) <= len(front_designs)
        if mirrored and half > 1 and (alternating or few) and _look_different(fronts, backs):
            return Backs(_pairs(fronts, backs), proven=two_sided and alternating)
    return None


def _is_backed(front: CardPage, back: CardPage, sideways: bool) -> bool:
    """Whether every front has a card behind it, once the sheet is turned over."""
    return len(matches(front, back, mirror(front.scan.size, sideways))) == len(front.faces)


def _shared_page(pages: Sequence[CardPage], designs: Designs) -> Backs | None:
    """A page of one design, or one card, for the pages before it, or after it if it is the first."""
    most = max(len(page.faces) for page in pages)
    uniform = [it for it in pages if most > 1 and len(it.faces) == most and len(designs.on(it)) == 1]
    if not {pages[0], pages[-1]} & set(uniform):
        for lone, rest in ((pages[-1], pages[:-1]), (pages[0], pages[1:])):
            if len(lone.faces) == 1 and len(designs.on(*rest)) > 2 and _stands_out(lone, rest):
                return Backs(_pairs(rest, [lone]))
        return None
    if len(uniform) == len(pages):
        return None
    if pages[-1] not in uniform or 2 * len(uniform) > len(pages):
        uniform = [pages[-1] if pages[-1] in uniform else pages[0]]
    fronts = [page for page in pages if page not in uniform]
    pairs = _pairs(fronts, uniform)
    if designs.on(*uniform) & designs.on(*fronts) or len(set(pairs.values())) < len(uniform):
        return None
    # Had they been cards, they would have filled the page before them, and have words as the others do.
    after_gap = any(len(before.faces) < most and it in uniform for before, it in pairwise(pages))
    wordless = all(page.texts == {""} for page in uniform) and all("" not in page.texts for page in fronts)
    varied = len(designs.on(*fronts)) > 0.6 * sum(len(page.faces) for page in fronts)
    if _stands_out(uniform[-1], fronts) or (pages[-1] in uniform and (after_gap or varied)):
        return Backs(pairs, proven=after_gap and wordless and _look_different(fronts, uniform))
    return None


def _look_different(first: Sequence[CardPage], second: Sequence[CardPage]) -> bool:
    """Whether the two kinds of face lie apart, by far more than those of one kind vary."""
    kinds = [_thumbnails(first), _thumbnails(second)]
    means = [_mean(kind) for kind in kinds]
    own = [[_distance(it, mean) for it in kind] for kind, mean in zip(kinds, means, strict=True)]
    other = [[_distance(it, mean) for it in kind] for kind, mean in zip(kinds, means[::-1], strict=True)]
    nearer = [near < far for pair in zip(own, other, strict=True) for near, far in zip(*pair, strict=True)]
    return fmean(nearer) > 0.9 and _distance(*means) > 1 + 2 * min(map(fmean, own))


def _stands_out(odd: CardPage, others: Sequence[CardPage]) -> bool:
    """Whether a page's design is much further from the other faces than any of them is."""
    faces = _thumbnails(others)
    mean = _mean(faces)
    return _distance(_mean(_thumbnails([odd])), mean) > 3 + 1.8 * max(_distance(it, mean) for it in faces)


def _thumbnails(pages: Sequence[CardPage]) -> list[bytes]:
    """Every seventh level of each: that takes in all three channels, and is enough to tell kinds apart."""
    return [face.fingerprint.thumbnail[::7] for page in pages for face in page.faces]


def _mean(thumbnails: Sequence[bytes]) -> list[float]:
    return [fmean(levels) for levels in zip(*thumbnails, strict=True)]


def _distance(first: Sequence[float], second: Sequence[float]) -> float:
    return fmean(abs(a - b) for a, b in zip(first, second, strict=True))
