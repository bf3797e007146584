"""Where a finished picture or a template lies on its card: which way round, with what bleed, how large."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen import bundled
from cardgen.diagnostics import Diagnostic, note, warning
from cardgen.model.deck import Card, Finish, Side
from cardgen.model.geometry import CARD_SIZES, INCH, MM, Box, CardFormat, decimal, size_text
from cardgen.render import svg
from cardgen.template.filled import Filled

#: Bleeds that finished pictures often come with: most shops', MakePlayingCards', and the metric one.
USUAL_BLEEDS = (INCH / 8, 0.12 * INCH, 3 * MM)
WIDE_BLEED = INCH / 4
#: A picture that would lose more than this share of itself has other proportions than the card.
CROP_TOLERANCE = 0.03
#: An SVG whose proportions are off by no more than this is stretched to fit.
STRETCH_TOLERANCE = 0.02
#: An SVG's units may also be points, CSS pixels, hundredths of an inch or millimetres.
_SVG_UNITS_PER_INCH = (300, 600, 72, 96, 100, 25.4)
#: A named size suits a picture whose proportions are this near.
_NEAR = 0.015
_HAS_BLEED_HINT = (
    "If that is wrong, give the true bleed in a deck file, as in `cards: {file: FOLDER, has_bleed: 0}` or "
    "`template: {file: FILE, has_bleed: 3mm}`. `cardgen new FOLDER --from INPUT` writes a deck file."
)


class Size(NamedTuple):
    """A picture's size in pixels, or an SVG's in its own units."""

    width: float
    height: float
    dpi: float = 0.0
    vector: bool = False

    def misfit(self, area: Box) -> float:
        """How far its proportions are from those of the area: 0 where they are the same."""
        return abs(self.width / self.height / (area.width / area.height) - 1)

    def loss(self, area: Box) -> float:
        """The share of it that is cropped when it covers the area."""
        ratio = self.width / self.height / (area.width / area.height)
        return 1 - min(ratio, 1 / ratio)

    def measures(self, area: Box) -> bool:
        """Whether it has the very size of the area, at its own resolution or a usual one."""
        usual = _SVG_UNITS_PER_INCH if self.vector else (self.dpi, 300, 600)
        return any(self.measures_at(area, dpi) for dpi in usual if self.vector or dpi > 100)

    def measures_at(self, area: Box, dpi: float) -> bool:
        off = max(abs(self.width - area.width * dpi / INCH), abs(self.height - area.height * dpi / INCH))
        return off <= (min(1.5, dpi / 200) if self.vector else 1.5)


class PictureFit(NamedTuple):
    """`card` is the card as the picture sees it, so on its side if `turned`. The picture fills `box` on it.

    `bleed` is what the picture comes with. `loss` is the share that covering the card takes, or would take.
    """

    card: CardFormat
    turned: bool
    bleed: float
    box: Box
    loss: float = 0.0
    contained: bool = False


def fit_picture(size: Size, card: CardFormat, finish: Finish, portrait_first: bool = False) -> PictureFit:
    """With `portrait_first`, a landscape card shows the picture just as a portrait one would."""
    turned = lies_across(size, card, finish)
    if portrait_first:
        turned = not lies_across(size, card.turned(), finish)
    if turned:
        card = card.turned()
    bleed = _own_bleed(size, card) if finish.has_bleed is None else finish.has_bleed
    area = card.extent(bleed)
    if size.vector and size.misfit(area) <= STRETCH_TOLERANCE:
        return PictureFit(card, turned, bleed, area)
    loss = size.loss(area) if card.shape == "rectangle" else 0.0
    contained = finish.fit == "contain" and loss > CROP_TOLERANCE
    box = svg.fitted(size.width, size.height, area, "xMidYMid meet" if contained else "xMidYMid slice")
    return PictureFit(card, turned, bleed, box, loss, contained)


def lies_across(size: Size, card: CardFormat, finish: Finish) -> bool:
    """Whether a landscape picture is meant for a portrait card, or the other way round."""
    aspect, wanted = size.width / size.height, card.width / card.height
    if card.shape != "rectangle" or (aspect - 1) * (wanted - 1) >= 0:
        return False
    if size.vector and size.misfit(card.extent()) <= STRETCH_TOLERANCE:
        return False
    return abs(aspect * wanted - 1) < 0.1 or (finish.fit == "contain" and abs(aspect - 1) > 0.02)


def _own_bleed(size: Size, card: CardFormat) -> float:
    """The bleed that the picture comes with: by its size in inches if that fits one, else by its shape."""

    def misfit(bleed: float) -> float:
        return size.misfit(card.extent(bleed))

    if size.vector and misfit(0) <= STRETCH_TOLERANCE:
        return 0.0
    bleeds = (0.0, card.bleed, *USUAL_BLEEDS)
    for dpi in (size.dpi, 300, 600):
        for bleed in bleeds if dpi > 100 else ():
            if size.measures_at(card.extent(bleed), dpi):
                return bleed
    best = min(bleeds, key=misfit)
    if misfit(best) < 0.004 and misfit(0) > 0.01 and _could_be(size, card.extent(best)):
        return best
    # With this bleed a poker card has the shape of a phone's photo, so its shape alone is no sign.
    wide = size.measures(card.extent(WIDE_BLEED)) and size.loss(card.extent()) > CROP_TOLERANCE
    return WIDE_BLEED if wide else 0.0


def _could_be(size: Size, area: Box) -> bool:
    """Pixels have no size. An SVG must have about that of the area in a usual unit, or just its shape."""
    if not size.vector or size.misfit(area) < 0.0001:
        return True
    return any(abs(size.width / units * INCH / area.width - 1) < 0.02 for units in _SVG_UNITS_PER_INCH)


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
    card = placement.card.turned() if placement.turned else placement.card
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


def sharing_portrait_backs(cards: Sequence[Card], filled_back: Callable[[Card], Filled]) -> dict[str, str]:
    """By id, each landscape card whose back, drawn upright, is that of a portrait card, and that card.

    A back with the card's own words is left to read as its front.
    """
    cards = [card for card in cards if card.back and card.format.shape == "rectangle"]
    landscape = {card.id for card in cards if card.format.width > card.format.height}
    if not 0 < len(landscape) < len(cards):
        return {}
    portrait_backs: dict[object, str] = {}
    words: dict[tuple[str, str], set[str]] = {}
    candidates = []
    with_words = _built_in_with_words()
    for card in cards:
        name = card.back.text if card.back else ""
        upright = replace(card, format=card.format.turned()) if card.id in landscape else card
        filled = filled_back(upright)
        words_of_kind = words.setdefault((card.kind, name), set())
        words_of_kind.add("".join(filled.words().split()))
        back = (name, upright.format, filled)
        if card.id not in landscape:
            portrait_backs.setdefault(back, card.id)
        elif name not in with_words:
            candidates.append((card.id, back, words_of_kind))
    return {
        id: portrait_backs[back]
        for id, back, wordings in candidates
        if back in portrait_backs and len(wordings) == 1
    }


def _built_in_with_words() -> set[str]:
    return {name for name in bundled.template_names() if name == "back-answer" or not name.startswith("back")}
