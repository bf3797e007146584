"""Which pages are backs, where neither the deck nor the small print says so."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Literal, NamedTuple

from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.likeness import Designs, look_different, stands_out
from cardgen.loader.pdf.pairing import matches, paired_pages
from cardgen.loader.pdf.sheets import CardPage


class Guess(NamedTuple):
    """Each front page's back page. A `likely` one is told with its `reason`, and a `doubt` is asked."""

    pairs: dict[int, int]
    certainty: Literal["sure", "likely", "doubt"] = "sure"
    reason: str = ""


class Fold(NamedTuple):
    """A page that is folded down its middle if `sideways`, and else across it."""

    sideways: bool
    fronts_first: bool = True
    guessed: bool = False

    def halves(self, sheet: CardPage) -> tuple[CardPage, CardPage]:
        """The fronts and the backs."""
        return sheet.half(self.fronts_first, self.sideways), sheet.half(not self.fronts_first, self.sideways)


def guess_fold(sheets: Sequence[CardPage], designs: Designs) -> Fold | None:
    """The fold of pages that all have one design on one half, and other cards opposite to that."""
    for sideways, fronts_first in product((True, False), repeat=2):
        fold = Fold(sideways, fronts_first, guessed=True)
        fronts, backs = zip(*map(fold.halves, sheets), strict=True)
        shown, behind = designs.on(*fronts), designs.on(*backs)
        opposite = (
            len(front.faces) == len(back.faces) and _is_backed(front, back, sideways)
            for front, back in zip(fronts, backs, strict=True)
        )
        if len(behind) == 1 and len(shown) > 2 and not shown & behind and all(opposite):
            return fold
    return None


def guess_backs(sheets: Sequence[CardPage], designs: Designs, two_sided: bool) -> Guess:
    """Judge the pages of one size of card. `two_sided` is true if the PDF says how to flip its pages."""
    guesses = [it for it in (_page_for_page(sheets, designs), _shared(sheets, designs)) if it]
    if two_sided and len(sheets) % 2 == 0:
        guesses.append(Guess(_pairs(sheets[::2], sheets[1::2]), "doubt", "it is to be printed two-sided"))
    order = ("sure", "likely", "doubt")
    return min(guesses, key=lambda guess: order.index(guess.certainty), default=Guess({}))


def _pairs(fronts: Sequence[CardPage], backs: Sequence[CardPage]) -> dict[int, int]:
    return paired_pages([sheet.number for sheet in fronts], [sheet.number for sheet in backs])


def _page_for_page(sheets: Sequence[CardPage], designs: Designs) -> Guess | None:
    """Every second page is backs, or the whole second half."""
    half, odd = divmod(len(sheets), 2)
    if odd:
        return None
    first, second = sheets[::2], sheets[1::2]
    if len(designs.on(*first)) < min(half, len(designs.on(*second))):
        first, second = second, first
    most = max(len(sheet.faces) for sheet in sheets)
    for fronts, backs, in_turn in ((first, second, True), (sheets[:half], sheets[half:], False)):
        pairs = list(zip(fronts, backs, strict=True))
        shown, behind = designs.on(*fronts), designs.on(*backs)
        if len(shown & behind) > len(shown) / 5:
            continue
        mirrored = any(all(_is_backed(*pair, sideways) for pair in pairs) for sideways in (True, False))
        repeated = half > 1 and len(behind) < half and 2 * len(behind) <= len(shown)
        part_filled = [
            (a, b) for a, b in pairs if len(a.faces) == len(b.faces) < max(most, len(a.layout.cells))
        ]
        swapped = any(len(matches(front, back)) < len(front.faces) for front, back in part_filled)
        if (mirrored and swapped) or (repeated and in_turn and (mirrored or len(behind) == 1)):
            return Guess(_pairs(fronts, backs))
        if mirrored and half > 1 and 3 * len(behind) <= len(shown) and look_different(fronts, backs):
            return Guess(_pairs(fronts, backs), "likely", "they repeat a few designs")
        if mirrored and in_turn and look_different(fronts, backs):
            certainty: Literal["likely", "doubt"] = "likely" if half > 1 and most * half > 3 else "doubt"
            return Guess(_pairs(fronts, backs), certainty, "the odd and the even pages look different")
        if part_filled and half > 1 and all(len(a.faces) == len(b.faces) for a, b in pairs):
            return Guess(_pairs(fronts, backs), "doubt", "two pages are filled equally far")
    return None


def _is_backed(front: CardPage, back: CardPage, sideways: bool) -> bool:
    return len(matches(front, back, mirror(front.scan.size, sideways))) == len(front.faces)


def _shared(sheets: Sequence[CardPage], designs: Designs) -> Guess | None:
    """A page of one design backs the pages that come before it, or all those after the first page."""
    most = max(len(sheet.faces) for sheet in sheets)
    plain = [it for it in sheets if most > 1 and len(it.faces) == most and len(designs.on(it)) == 1]
    if len(sheets) < 2:
        return None
    if not plain or not {sheets[0], sheets[-1]} & set(plain):
        return _single(sheets, designs)
    others = [sheet for sheet in sheets if sheet not in plain]
    if sheets[-1] not in plain or 2 * len(plain) > len(sheets):
        plain = [sheets[-1] if sheets[-1] in plain else sheets[0]]
    fronts = [sheet for sheet in sheets if sheet not in plain]
    if designs.on(*plain) & designs.on(*fronts) or not others:
        return None
    pairs = _pairs(fronts, plain)
    if len(set(pairs.values())) < len(plain):
        pairs = _pairs(fronts, plain[-1:]) if len(designs.on(*plain)) == 1 else {}
        return Guess(pairs, "doubt", "they show one design") if pairs else None
    # Had they been cards, they would have filled the page before them.
    after_gap = sheets[-1] in plain and any(
        len(before.faces) < most and before not in plain for before, it in pairwise(sheets) if it in plain
    )
    all_different = len(designs.on(*fronts)) > 0.6 * sum(len(sheet.faces) for sheet in fronts)
    unlike = look_different(fronts, plain)
    if after_gap and unlike:
        return Guess(pairs)
    likely = stands_out(plain[-1], fronts) or (sheets[-1] in plain and (after_gap or all_different))
    if not (likely or unlike):
        return None
    return Guess(pairs, "likely" if likely else "doubt", "every card there has the same design")


def _single(sheets: Sequence[CardPage], designs: Designs) -> Guess | None:
    """One card alone on the last page or the first, and unlike all the others."""
    for lone, fronts in ((sheets[-1], sheets[:-1]), (sheets[0], sheets[1:])):
        if len(lone.faces) == 1 and len(designs.on(*fronts)) > 2 and stands_out(lone, fronts):
            return Guess(_pairs(fronts, [lone]), "likely", "that card looks unlike all the others")
    return None
