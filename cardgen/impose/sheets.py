"""Deal the copies onto sheets, and put the pages in the order of printing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, refusal
from cardgen.impose.grid import best_grid, is_board, too_large
from cardgen.impose.labels import sheet_name
from cardgen.impose.plan import PagePlan, plan
from cardgen.impose.sharing import Band, front_of, in_bands
from cardgen.impose.tiling import best_tiling, tile_plans
from cardgen.model.deck import Card, Correction, PrintSettings, Side
from cardgen.model.geometry import IDENTITY, CardFormat, Matrix, Point
from cardgen.model.language import ENGLISH, Phrases
from cardgen.model.sheets import Placement, Sheet

#: A sheet's copies, and its pages.
_Dealt = tuple[list[Card], dict[Side, PagePlan]]
#: Of very many part-filled sheets, only the last few are tried.
_MOST_TRIED = 12


class _Shared(NamedTuple):
    """A part-filled sheet: its place among all, and how many cards of each format it has so far."""

    at: int
    settings: PrintSettings
    batches: list[tuple[CardFormat, int]]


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
    dealt = _deal(cards, settings, corner_size, split, phrases)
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
) -> list[_Dealt]:
    """Each sheet's copies and its plan. Formats come in the order that the deck first uses them.

    What is left of a format goes on to the part-filled sheet of an earlier one, if it fits there.
    """
    piles: dict[CardFormat, list[Card]] = {}
    for card in cards:
        if card.count:
            piles.setdefault(card.format.same_piece(piles), []).extend([card] * card.count)
    problems, sheets, shared = [], list[_Dealt](), list[_Shared]()
    for format, pile in piles.items():
        # With nothing to fold behind them, cards may as well fill the whole sheet.
        flat = settings.layout == "fold" and not any(card.back for card in pile)
        own = replace(settings, layout="fronts") if flat else settings
        if not (grid := best_grid(format, own, corner_size)):
            if split and is_board(format, own) and best_tiling(format, own):
                sheets += _split(pile, own, phrases)
            else:
                problems.append(too_large(pile, own, corner_size))
            continue
        paper, whole = front_of(own, grid.fold), len(pile) - len(pile) % grid.capacity
        full = plan([Band(grid, grid.capacity, paper)], own, corner_size, phrases) if whole else {}
        sheets += ((pile[start : start + grid.capacity], full) for start in range(0, whole, grid.capacity))
        if not (rest := pile[whole:]):
            continue
        for at, _, batches in (it for it in shared[-_MOST_TRIED:] if it.settings == own):
            if bands := in_bands([*batches, (format, len(rest))], own, corner_size):
                batches.append((format, len(rest)))
                sheets[at] = sheets[at][0] + rest, plan(bands, own, corner_size, phrases)
                break
        else:
            shared.append(_Shared(len(sheets), own, [(format, len(rest))]))
            sheets.append((rest, plan([Band(grid, len(rest), paper)], own, corner_size, phrases)))
    if problems:
        raise DeckError(*problems)
    return sheets


def _split(pile: Sequence[Card], settings: PrintSettings, phrases: Phrases) -> Iterator[_Dealt]:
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


def _placed(copies: Sequence[Card], page: PagePlan) -> tuple[Placement, ...]:
    return tuple(
        Placement(
            card,
            side,
            matrix if card.format == format else matrix @ card.format.onto(format, side == "front"),
            clip,
        )
        for side, spots in page.spots.items()
        for card, format, (matrix, clip) in zip(copies, page.formats, spots, strict=True)
        if side == "front" or card.back
    )
