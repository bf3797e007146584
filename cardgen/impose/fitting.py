"""What to say when a card does not fit the paper."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.diagnostics import Diagnostic, error, listing, note
from cardgen.impose.grid import best_grid
from cardgen.impose.labels import is_metric
from cardgen.model.deck import Card, PrintSettings
from cardgen.model.geometry import MM, PAPER_SIZES, CardFormat, paper_text, size_text

#: The narrowest margin worth suggesting: few printers reach further.
LEAST_MARGIN_MM = 3


def is_board(format: CardFormat, settings: PrintSettings) -> bool:
    """Whether it is too large for a whole page, and so must be split."""
    return best_grid(format, replace(settings, layout="fronts")) is None


def needless_splits(cards: Sequence[Card], settings: PrintSettings) -> Iterator[Diagnostic]:
    """A note for each size that a narrower margin would keep in one piece."""
    for format, card in {card.format: card for card in reversed(cards)}.items():
        margins = other_margins(settings) if is_board(format, settings) else {}
        if flag := next((flag for flag, tried in margins.items() if best_grid(format, tried)), None):
            paper = paper_text(settings.paper)
            message = f"a piece of {format} is split over several sheets, since it just fails to fit {paper}"
            yield note("split-piece", card.place, message, f"To keep it whole, use {flag}.")


def too_large(cards: Sequence[Card], settings: PrintSettings, corner_size: float) -> Diagnostic:
    """The error for cards of one format that no grid holds, with only the fixes that would work."""
    format = cards[0].format
    where = "half of the" if settings.layout == "fold" else "the"
    limit = "the registration marks" if corner_size else f"a margin of {size_text(settings.margin)}"
    message = f"a card of {format} does not fit on {where} {size_text(*settings.paper)} paper, inside {limit}"
    fixes = listing([*_fixes(format, settings, corner_size), "a smaller `size`"], joint="or")
    hint = f"Use {fixes}. Or pick the other cards with `--only`." if corner_size else f"Use {fixes}."
    ids = dict.fromkeys(card.id for card in cards)
    return error("card-too-large", cards[0].place, message, hint).about(*ids)


def other_margins(settings: PrintSettings) -> dict[str, PrintSettings]:
    """Narrower margins to try, widest first, each under its flag."""
    margins = range(int(min(settings.margin / MM, 25)), LEAST_MARGIN_MM - 1, -1)
    return {f"`--margin {mm}mm`": replace(settings, margin=mm * MM) for mm in margins}


def other_papers(settings: PrintSettings) -> dict[str, PrintSettings]:
    """Papers to try, each under its flag. Someone with A4 can buy A3, and someone with Letter, Tabloid."""
    metric = is_metric(settings.paper)
    papers = sorted(PAPER_SIZES.items(), key=lambda item: (is_metric(item[1]) != metric, item[1]))
    return {f"`--paper {name}`": replace(settings, paper=size) for name, size in papers}


def _fixes(format: CardFormat, settings: PrintSettings, corner_size: float) -> list[str]:
    unfolded = {"`--layout duplex`": replace(settings, layout="duplex")}
    choices = (unfolded, {} if corner_size else other_margins(settings), other_papers(settings))
    working = (
        [flag for flag, tried in group.items() if best_grid(format, tried, corner_size)] for group in choices
    )
    return [flags[0] for flags in working if flags]
