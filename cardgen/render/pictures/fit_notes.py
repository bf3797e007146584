"""Telling what was assumed about a finished picture, and which card would suit its shape."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardgen.diagnostics import Diagnostic, note, warning
from cardgen.model.deck import Finish, Side
from cardgen.model.geometry import CARD_SIZES, INCH, CardFormat, decimal, size_text
from cardgen.render.pictures.fitting import (
    CROP_TOLERANCE,
    USUAL_BLEEDS,
    WIDE_BLEED,
    PictureFit,
    Size,
    on_its_side,
)

#: A named size suits a picture whose proportions are this near.
_NEAR = 0.015
_HAS_BLEED_HINT = (
    "If that is wrong, give the true bleed in a deck file, as in `cards: {file: FOLDER, has_bleed: 0}` or "
    "`template: {file: FILE, has_bleed: 3mm}`. `cardgen new FOLDER --from INPUT` writes a deck file."
)


def fit_notes(
    size: Size, placement: PictureFit, finish: Finish, name: str, side: Side
) -> Iterator[Diagnostic]:
    if finish.has_bleed is None and (guess := _bleed_guess(size, placement, name)):
        yield guess
    if placement.loss > CROP_TOLERANCE:
        yield _other_shape(size, placement, name, side)


def _bleed_guess(size: Size, placement: PictureFit, name: str) -> Diagnostic | None:
    if placement.bleed:
        amount = "0.12 in" if placement.bleed == 0.12 * INCH else size_text(placement.bleed)
        message = f"`{name}` is taken to come with {amount} of bleed, which the cut takes off"
    elif size.vector and any(size.measures_at(placement.card.extent(it), 300) for it in USUAL_BLEEDS):
        amount = "none"
        message = f"`{name}` is taken to have no bleed, though it has the size of a card with one"
    else:
        return None
    several = "the bleed that these come with, which the cut takes off, is judged from their size: {}"
    return note("bleed-assumed", None, message, _HAS_BLEED_HINT).or_several(f"`{name}` ({amount})", several)


def _other_shape(size: Size, placement: PictureFit, name: str, side: Side) -> Diagnostic:
    card = on_its_side(placement.card) if placement.turned else placement.card
    suited = _suited_size(size, placement)
    resize = f"For cards of that shape, use `--size {suited}`, or `card: {suited}` in a deck file."
    hint = resize if side == "front" else "Give the back's picture the proportions of the fronts."
    if placement.contained:
        message = f"`{name}` does not have the card's shape, so it is fitted whole, with margins"
        several = "{} do not have the card's shape, so they are fitted whole, with margins"
        return note("picture-fitted", None, message, hint).or_several(f"`{name}`", several, resize)
    measure = f"{decimal(size.width, 2)} x {decimal(size.height, 2)}" + ("" if size.vector else " px")
    message = f"a picture of {measure} loses {placement.loss:.0%} on a card of {card}"
    whole = " Or show it all with `fit: contain`, as in `cards: {file: FOLDER, fit: contain}`."
    several = "{} do not have the card's shape, so they are cropped"
    return warning("picture-cropped", None, message, hint + whole).or_several(
        f"`{name}`", several, resize + whole
    )


def _suited_size(size: Size, placement: PictureFit) -> str:
    """A card of the picture's shape, as typed after `--size`: a named one, else one as long as today's."""
    card, landscape = placement.card, size.width > size.height
    upright = size._replace(width=min(size[:2]), height=max(size[:2]))
    named = {name: replace(card, width=width, height=height) for name, (width, height) in CARD_SIZES.items()}

    def is_made_for(other: CardFormat) -> bool:
        bleeds = (placement.bleed,) if placement.bleed else (0.0, *USUAL_BLEEDS, WIDE_BLEED)
        return any(upright.measures(other.extent(bleed)) for bleed in bleeds)

    names = [name for name in named if is_made_for(named[name])]
    names = names or [name for name in named if upright.misfit(named[name].extent(placement.bleed)) < _NEAR]
    length = max(card.width, card.height)
    lying = landscape and not placement.turned
    if names:
        best = min(names, key=lambda name: abs(named[name].height - length))
        return f"{best}-landscape" if lying and named[best].width != named[best].height else best
    breadth = (length + 2 * placement.bleed) * upright.width / upright.height - 2 * placement.bleed
    sides = (length, breadth) if lying else (breadth, length)
    return "x".join(decimal(side / INCH, 2) for side in sides) + "in"
