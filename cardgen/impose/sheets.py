"""Deal the copies onto sheets, and put the pages in the order of printing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from cardgen import limits
from cardgen.diagnostics import DeckError, refusal
from cardgen.impose.grid import best_grid, is_board, same_piece, too_large
from cardgen.impose.labels import sheet_name
from cardgen.impose.plan import PagePlan, plan
from cardgen.impose.tiling import best_tiling, tile_plans
from cardgen.model.deck import Card, Correction, PrintSettings, Side
from cardgen.model.geometry import IDENTITY, CardFormat, Matrix, Point
from cardgen.model.language import ENGLISH, Phrases
from cardgen.model.sheets import Placement, Sheet


def impose(
    cards: Sequence[Card],
    settings: PrintSettings,
    title: str,
    correction: Correction | None = None,
    corner_size: float = 0.0,
    phrases: Phrases = ENGLISH,
    split: bool = False,
    credit: str = "",
) -> tuple[Sheet, ...]:
    """The pages to print, with each card `count` times. Raises DeckError if a card does not fit the paper.

    The result is two-sided if any page's side is `back`, and then every sheet has both pages. A square of
    `corner_size` stays clear of cards and labels in each corner, for a cutting machine's marks.
    With `split`, a piece that is larger than the paper is spread over several sheets.
    """
    if not any(card.back and card.count for card in cards):
        settings = replace(settings, layout="fronts")
    dealt = list(_deal(cards, settings, corner_size, split, phrases))
    sides: list[Side] = ["front", "back"] if settings.layout == "duplex" else ["front"]
    if settings.backs == "before":
        sides.reverse()
    shift = correction_matrix(correction, settings.paper) if correction else IDENTITY
    pages = []
    for number, (copies, planned) in enumerate(dealt, 1):
        for side, matrix in zip(sides, (IDENTITY, shift), strict=False):
            page = planned[side]
            which = sheet_name(number, len(dealt), side if len(sides) > 1 else None, phrases)
            name = title
            if page.part:
                name, which = f"{copies[0].title} · {title}", f"{_part_name(page, side, phrases)} · {which}"
            labels = (*page.small_print.for_page(name, which), *page.small_print.credit(credit))
            placed = _placed(copies, page)
            pages.append(Sheet(settings.paper, number, side, placed, page.marks, labels, matrix, page.part))
    if settings.backs == "last":
        pages.sort(key=lambda page: page.side == "back")
    return tuple(pages)


def correction_matrix(correction: Correction, paper: Point) -> Matrix:
    """What a printer's correction does to a page."""
    (x, y), (right, down) = (paper[0] / 2, paper[1] / 2), correction.offset
    about_centre = Matrix.turn(correction.skew) @ Matrix.scale(*correction.scale)
    return Matrix.move(x + right, y + down) @ about_centre @ Matrix.move(-x, -y)


def _deal(
    cards: Sequence[Card], settings: PrintSettings, corner_size: float, split: bool, phrases: Phrases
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
        if not (grid := best_grid(format, own, corner_size)):
            if split and is_board(format, own) and best_tiling(format, own):
                yield from _split(pile, own, phrases)
            else:
                problems.append(too_large(pile, own, corner_size))
            continue
        batches = [pile[start : start + grid.capacity] for start in range(0, len(pile), grid.capacity)]
        plans = {count: plan(grid, count, own, corner_size, phrases) for count in set(map(len, batches))}
        yield from ((batch, plans[len(batch)]) for batch in batches)
    if problems:
        raise DeckError(*problems)


def _split(
    pile: Sequence[Card], settings: PrintSettings, phrases: Phrases
) -> Iterator[tuple[list[Card], dict[Side, PagePlan]]]:
    """The sheets of one copy after another."""

    @cache
    def plans(format: CardFormat, has_back: bool) -> list[dict[Side, PagePlan]]:
        tiling = best_tiling(format, settings)
        assert tiling
        if (parts := len(tiling.tiles)) > limits.BOARD_PARTS:
            message = f"a piece of {format} needs {parts} parts, more than the limit of {limits.BOARD_PARTS}"
            raise refusal("limit", pile[0].place, message, "Use larger paper, or a smaller `size`.")
        return tile_plans(format, tiling, settings, has_back, phrases)

    sheets = [(card, plans(card.format, card.back is not None)) for card in pile]
    if sum(len(planned) for _, planned in sheets) > limits.BOARD_SHEETS:
        message = f"pieces of {pile[0].format} need more than the limit of {limits.BOARD_SHEETS:,} sheets"
        raise refusal("limit", pile[0].place, message, "Check their `size` and their counts.")
    return (([card], sheet) for card, planned in sheets for sheet in planned)


def _part_name(page: PagePlan, side: Side, phrases: Phrases) -> str:
    if side in page.spots:
        return phrases.gettext("part {name}", name=page.part)
    return phrases.gettext("back of part {name}", name=page.part)


def _quarter_turn(card: Card, side: Side) -> Matrix:
    """Turns a card that lies across its page's format. Seen from behind, the turn goes the other way."""
    if (side == "front") == (card.format.width > card.format.height):
        return Matrix.move(0, card.format.width) @ Matrix.turn(-90)
    return Matrix.move(card.format.height, 0) @ Matrix.turn(90)


def _placed(copies: Sequence[Card], page: PagePlan) -> tuple[Placement, ...]:
    return tuple(
        Placement(
            card, side, matrix if card.format == page.format else matrix @ _quarter_turn(card, side), clip
        )
        for side, spots in page.spots.items()
        for card, (matrix, clip) in zip(copies, spots, strict=True)
        if side == "front" or card.back
    )
