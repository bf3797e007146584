"""Which pages are backs, where neither the deck nor the small print says so."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Literal, NamedTuple

from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.card_pages import CardPage
from cardgen.loader.pdf.likeness import Designs, look_different, stands_out
from cardgen.loader.pdf.pairing import matches, paired_pages


class Guess(NamedTuple):
    """Each front page's back page. A `likely` guess warns with its `reason`, and a `doubt` is an error."""

    pairs: dict[int, int]
    certainty: Literal["sure", "likely", "doubt"] = "sure"
    reason: str = ""


class Fold(NamedTuple):
    """A page that is folded down its middle if `sideways`, and else across it."""

    sideways: bool
    fronts_first: bool = True
    guessed: bool = False

    def halves(self, page: CardPage) -> tuple[CardPage, CardPage]:
        """The fronts and the backs."""
        return page.half(self.fronts_first, self.sideways), page.half(not self.fronts_first, self.sideways)


def guess_fold(pages: Sequence[CardPage], designs: Designs) -> Fold | None:
    """The fold of pages that all have one design on one half, and other cards opposite to that."""
    for sideways, fronts_first in product((True, False), repeat=2):
        fold = Fold(sideways, fronts_first, guessed=True)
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


def guess_backs(pages: Sequence[CardPage], designs: Designs, two_sided: bool) -> Guess:
    """Guess the backs among pages of one size of card. `two_sided` is true if the PDF names a flip."""
    guesses = [it for it in (_page_for_page(pages, designs), _shared_page(pages, designs)) if it]
    if two_sided and len(pages) % 2 == 0:
        guesses.append(Guess(_pairs(pages[::2], pages[1::2]), "doubt", "it is to be printed two-sided"))
    order = ("sure", "likely", "doubt")
    return min(guesses, key=lambda guess: order.index(guess.certainty), default=Guess({}))


def _pairs(fronts: Sequence[CardPage], backs: Sequence[CardPage]) -> dict[int, int]:
    return paired_pages([page.number for page in fronts], [page.number for page in backs])


def _page_for_page(pages: Sequence[CardPage], designs: Designs) -> Guess | None:
    """The guess that every second page is backs, or the whole second half, if the pages fit it."""
    half, odd = divmod(len(pages), 2)
    if odd:
        return None
    first, second = pages[::2], pages[1::2]
    if len(designs.on(*first)) < min(half, len(designs.on(*second))):
        first, second = second, first
    most = max(len(page.faces) for page in pages)
    for fronts, backs, alternating in ((first, second, True), (pages[:half], pages[half:], False)):
        pairs = list(zip(fronts, backs, strict=True))
        front_designs, back_designs = designs.on(*fronts), designs.on(*backs)
        if len(front_designs & back_designs) > len(front_designs) / 5:
            continue
        mirrored = any(all(_is_backed(*pair, sideways) for pair in pairs) for sideways in (True, False))
        repeated = half > 1 and len(back_designs) < half and 2 * len(back_designs) <= len(front_designs)
        part_filled = [
            (a, b) for a, b in pairs if len(a.faces) == len(b.faces) < max(most, len(a.layout.cells))
        ]
        swapped = any(len(matches(front, back)) < len(front.faces) for front, back in part_filled)
        if (mirrored and swapped) or (repeated and alternating and (mirrored or len(back_designs) == 1)):
            return Guess(_pairs(fronts, backs))
        if (
            mirrored
            and half > 1
            and 3 * len(back_designs) <= len(front_designs)
            and look_different(fronts, backs)
        ):
            return Guess(_pairs(fronts, backs), "likely", "they repeat a few designs")
        if mirrored and alternating and look_different(fronts, backs):
            certainty: Literal["likely", "doubt"] = "likely" if half > 1 and most * half > 3 else "doubt"
            return Guess(_pairs(fronts, backs), certainty, "the odd and the even pages look different")
        if part_filled and half > 1 and all(len(a.faces) == len(b.faces) for a, b in pairs):
            return Guess(_pairs(fronts, backs), "doubt", "two pages are filled equally far")
    return None


def _is_backed(front: CardPage, back: CardPage, sideways: bool) -> bool:
    """Whether every front has a card behind it, once the sheet is turned over."""
    return len(matches(front, back, mirror(front.scan.size, sideways))) == len(front.faces)


def _shared_page(pages: Sequence[CardPage], designs: Designs) -> Guess | None:
    """The guess that a page of one design backs the pages before it, or after it if it is the first."""
    most = max(len(page.faces) for page in pages)
    uniform = [it for it in pages if most > 1 and len(it.faces) == most and len(designs.on(it)) == 1]
    if len(pages) < 2:
        return None
    if not uniform or not {pages[0], pages[-1]} & set(uniform):
        return _single_card(pages, designs)
    others = [page for page in pages if page not in uniform]
    if pages[-1] not in uniform or 2 * len(uniform) > len(pages):
        uniform = [pages[-1] if pages[-1] in uniform else pages[0]]
    fronts = [page for page in pages if page not in uniform]
    if designs.on(*uniform) & designs.on(*fronts) or not others:
        return None
    pairs = _pairs(fronts, uniform)
    if len(set(pairs.values())) < len(uniform):
        pairs = _pairs(fronts, uniform[-1:]) if len(designs.on(*uniform)) == 1 else {}
        return Guess(pairs, "doubt", "they show one design") if pairs else None
    # Had they been cards, they would have filled the page before them.
    after_gap = pages[-1] in uniform and any(
        len(before.faces) < most and before not in uniform for before, it in pairwise(pages) if it in uniform
    )
    all_different = len(designs.on(*fronts)) > 0.6 * sum(len(page.faces) for page in fronts)
    unlike = look_different(fronts, uniform)
    if after_gap and unlike:
        return Guess(pairs)
    likely = stands_out(uniform[-1], fronts) or (pages[-1] in uniform and (after_gap or all_different))
    if not (likely or unlike):
        return None
    return Guess(pairs, "likely" if likely else "doubt", "every card there has the same design")


def _single_card(pages: Sequence[CardPage], designs: Designs) -> Guess | None:
    """The guess that a card alone on the last or first page is the back, if it is unlike all the others."""
    for lone, fronts in ((pages[-1], pages[:-1]), (pages[0], pages[1:])):
        if len(lone.faces) == 1 and len(designs.on(*fronts)) > 2 and stands_out(lone, fronts):
            return Guess(_pairs(fronts, [lone]), "likely", "that card looks unlike all the others")
    return None
