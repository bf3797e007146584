"""Where a finished picture or a template lies on its card: which way round, with what bleed, how large."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from cardgen.model.deck import Finish
from cardgen.model.geometry import INCH, MM, Box, CardFormat
from cardgen.render import svg

#: Bleeds that finished pictures often come with: most shops', MakePlayingCards', and the metric one.
USUAL_BLEEDS = (INCH / 8, 0.12 * INCH, 3 * MM)
WIDE_BLEED = INCH / 4
#: A picture that would lose more than this share of itself has other proportions than the card.
CROP_TOLERANCE = 0.03
#: An SVG whose proportions are off by no more than this is stretched to fit.
STRETCH_TOLERANCE = 0.02
#: An SVG's units may also be points, CSS pixels, hundredths of an inch or millimetres.
_SVG_UNITS_PER_INCH = (300, 600, 72, 96, 100, 25.4)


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
        turned = not lies_across(size, on_its_side(card), finish)
    if turned:
        card = on_its_side(card)
    bleed = _own_bleed(size, card) if finish.has_bleed is None else finish.has_bleed
    area = card.extent(bleed)
    if size.vector and size.misfit(area) <= STRETCH_TOLERANCE:
        return PictureFit(card, turned, bleed, area)
    loss = size.loss(area) if card.shape == "rectangle" else 0.0
    contained = finish.fit == "contain" and loss > CROP_TOLERANCE
    box = svg.fitted(size.width, size.height, area, "xMidYMid meet" if contained else "xMidYMid slice")
    return PictureFit(card, turned, bleed, box, loss, contained)


def on_its_side(card: CardFormat) -> CardFormat:
    return replace(card, width=card.height, height=card.width)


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
