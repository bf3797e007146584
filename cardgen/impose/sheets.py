"""Deal the copies onto sheets, and put the pages in the order of printing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.diagnostics import DeckError
from cardgen.impose.fitting import too_large
from cardgen.impose.grid import best_grid, same_piece
from cardgen.impose.labels import sheet_name
from cardgen.impose.plan import PagePlan, plan
from cardgen.model.deck import Card, Correction, PrintSettings, Side
from cardgen.model.geometry import IDENTITY, CardFormat, Matrix, Point
from cardgen.model.sheets import Placement, Sheet
from cardgen.text.phrases import ENGLISH, Phrases


def impose(
    cards: Sequence[Card],
    settings: PrintSettings,
    title: str,
    correction: Correction | None = None,
    corners: float = 0.0,
    phrases: Phrases = ENGLISH,
) -> tuple[Sheet, ...]:
    """The pages to print, with each card `count` times. Raises DeckError if a card does not fit the paper.

    The result is two-sided if any page's side is `back`, and then every sheet has both pages. A square of
    the size `corners` stays clear of cards and labels in each corner, for a cutting machine's marks.
    """
    if not any(card.back and card.count for card in cards):
        settings = replace(settings, layout="fronts")
    dealt = list(_deal(cards, settings, corners, phrases))
    sides: list[Side] = ["front", "back"] if settings.layout == "duplex" else ["front"]
    if settings.backs == "before":
        sides.reverse()
    shift = correction_matrix(correction, settings.paper) if correction else IDENTITY
    pages = []
    for number, (copies, planned) in enumerate(dealt, 1):
        for side, matrix in zip(sides, (IDENTITY, shift), strict=False):
            page = planned[side]
            which = sheet_name(number, len(dealt), side if len(sides) > 1 else None, phrases)
            labels = page.small_print.for_page(title, which)
            pages.append(
                Sheet(settings.paper, number, side, _placed(copies, page), page.marks, labels, matrix)
            )
    if settings.backs == "last":
        pages.sort(key=lambda page: page.side == "back")
    return tuple(pages)


def correction_matrix(correction: Correction, paper: Point) -> Matrix:
    """What a printer's correction does to a page."""
    (x, y), (right, down) = (paper[0] / 2, paper[1] / 2), correction.offset
    about_centre = Matrix.turn(correction.skew) @ Matrix.scale(*correction.scale)
    return Matrix.move(x + right, y + down) @ about_centre @ Matrix.move(-x, -y)


def _deal(
    cards: Sequence[Card], settings: PrintSettings, corners: float, phrases: Phrases
) -> Iterator[tuple[list[Card], dict[Side, PagePlan]]]:
    """Each sheet's copies and its plan. Formats come in the order that the deck first uses them."""
    piles: dict[CardFormat, list[Card]] = {}
    for card in cards:
        if card.count:
            piles.setdefault(same_piece(card.format, piles), []).extend([card] * card.count)
    problems = []
    for format, pile in piles.items():
        # With nothing to fold behind them, cards may as well fill the whole sheet.
        flat = settings.layout == "fold" and not any(card.back for card in pile)
        own = replace(settings, layout="fronts") if flat else settings
        if not (grid := best_grid(format, own, corners)):
            problems.append(too_large(pile, own, corners))
            continue
        hands = [pile[start : start + grid.capacity] for start in range(0, len(pile), grid.capacity)]
        plans = {count: plan(grid, count, own, corners, phrases) for count in set(map(len, hands))}
        yield from ((hand, plans[len(hand)]) for hand in hands)
    if problems:
        raise DeckError(*problems)


def _quarter(card: Card, side: Side) -> Matrix:
    """Turns a card that lies across its page's format. Seen from behind, the turn goes the other way."""
    if (side == "front") == (card.format.width > card.format.height):
        return Matrix.move(0, card.format.width) @ Matrix.turn(-90)
    return Matrix.move(card.format.height, 0) @ Matrix.turn(90)


def _placed(copies: Sequence[Card], page: PagePlan) -> tuple[Placement, ...]:
    return tuple(
        Placement(card, side, matrix if card.format == page.format else matrix @ _quarter(card, side), clip)
        for side, spots in page.spots.items()
        for card, (matrix, clip) in zip(copies, spots, strict=True)
        if side == "front" or card.back
    )
