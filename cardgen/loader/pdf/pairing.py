"""Which face lies behind which, and which way up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.loader.pdf.captions import mirror
from cardgen.loader.pdf.card_pages import CardPage, Designs, FoundFace
from cardgen.loader.pdf.cells import SAME_CARD, centre, difference, same_size
from cardgen.loader.pdf.trims import DRIFT
from cardgen.model.deck import PdfPart
from cardgen.model.geometry import IDENTITY, Matrix, Point
from cardgen.pictures.pdf.values import Fingerprint


class CardSide(NamedTuple):
    """One side of a card, with the bleed that it comes with."""

    part: PdfPart
    bleed: float
    fingerprint: Fingerprint


class FoundCard(NamedTuple):
    """A card with its back, if it has one. `place` counts the cards of its page from 1."""

    page: CardPage
    place: int
    front: CardSide
    back: CardSide | None

    @property
    def size(self) -> Point:
        """Its width and height once it stands upright."""
        width, height = self.page.layout.size
        return (height, width) if self.front.part.turn % 180 else (width, height)


def paired_pages(fronts: Sequence[int], backs: Sequence[int]) -> dict[int, int]:
    """Each front page's back page: in order if there are as many, and else the nearest on the backs' side."""
    if len(fronts) == len(backs):
        return dict(zip(fronts, backs, strict=True))
    pairs = {}
    for front in fronts if backs else ():
        before, after = [it for it in backs if it < front], [it for it in backs if it > front]
        nearest = before[-1:] if backs[0] < fronts[0] else after[:1]
        if nearest or len(backs) == 1:
            pairs[front] = nearest[0] if nearest else backs[0]
    return pairs


def matches(front: CardPage, back: CardPage, over: Matrix = IDENTITY) -> dict[FoundFace, FoundFace]:
    """The face of `back` that each face of `front` comes to lie on."""
    reach = min(DRIFT, min(front.layout.size) / 2.5)
    return {
        face: other
        for face in front.faces
        for other in back.faces
        if difference(over.point(*centre(face.box)), centre(other.box)) < reach
    }


def is_sideways(front: CardPage, flip: str) -> bool:
    """Whether a flip on this edge swaps the page's left and right."""
    width, height = front.scan.size
    return (flip == "long") == (width <= height)


def turns_sideways(pairs: Sequence[tuple[CardPage, CardPage]]) -> bool:
    """Whether the sheets turn over sideways: the way that backs more cards, or keeps their tops together."""

    def merit(sideways: bool) -> tuple[int, int, bool]:
        backed = sum(len(matches(front, back, mirror(front.scan.size, sideways))) for front, back in pairs)
        upright = sum(back.turn == _turn_behind(front.turn or 0, sideways) for front, back in pairs)
        return backed, upright, sideways

    return max((True, False), key=merit)


def _turn_behind(turn: int, sideways: bool) -> int:
    """The turn that stands a back upright, given that of its front."""
    return (-turn if sideways else 180 - turn) % 360


def cards_of(
    front: CardPage, back: CardPage | None, sideways: bool, designs: Designs, gaps: bool = False
) -> list[FoundCard] | None:
    """A page's cards with their backs, or None if the backs do not lie behind them.

    With `gaps`, an empty cell among the backs is a card that has none.
    """
    turn = front.turn or 0
    backs: dict[FoundFace, CardSide] = {}
    if back and back.faces:
        if not same_size(front.layout.size, back.layout.size, SAME_CARD):
            return None
        found = matches(front, back, mirror(front.scan.size, sideways))
        complete = len(found) == len(front.faces) or (gaps and len(found) == len(back.faces))
        one_for_one = complete and difference(front.layout.size, back.layout.size) <= SAME_CARD
        if not one_for_one and len(designs.on(back)) == len(_letters(back)) == 1:
            backs = dict.fromkeys(front.faces, _shared_back(front, back))
        elif one_for_one or len(found) == len(back.faces):
            backs = {face: _side(back, it, _turn_behind(turn, sideways)) for face, it in found.items()}
        else:
            return None
    return [
        FoundCard(front, place, _side(front, face, turn), backs.get(face))
        for place, face in enumerate(front.faces, 1)
    ]


def _letters(page: CardPage) -> set[str]:
    """The letters on each face. Faces that look alike from afar may still say different things."""
    return {"".join(sorted(text)) for text in page.texts}


def _shared_back(front: CardPage, back: CardPage) -> CardSide:
    """The one design of a page, upright, or on its side where only that fits the card."""
    turn = back.turn or 0
    lies_across = difference(front.layout.size, back.layout.size) > SAME_CARD
    if (turn - (front.turn or 0)) % 180 != 90 * lies_across:
        turn = (turn + 270) % 360
    return _side(back, back.faces[0], turn)


def _side(page: CardPage, face: FoundFace, turn: int) -> CardSide:
    return CardSide(PdfPart(page.number - 1, face.box, turn), page.bleed, face.fingerprint)
