"""`cardgen odds`."""

from __future__ import annotations

import shutil
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cardgen.cli.arguments import OneDeck
from cardgen.cli.terminal import one_line, say, say_json, tell
from cardgen.diagnostics import DeckError, counted
from cardgen.model.deck import Deck
from cardgen.options import Request

if TYPE_CHECKING:
    from cardgen.checks.probability.charts import Bar, Chart, Odds, Question

_EIGHTHS = " ▏▎▍▌▋▊▉█"
_LONGEST_BAR = 40


def odds(
    request: Request,
    name: OneDeck = None,
    of: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CARDS", help="What the hand should hold. Repeat it for several things at once."
        ),
    ] = None,
    total: Annotated[
        list[str] | None,
        typer.Option(metavar="SUM", help='What a field should add up to in the hand, such as "scrap>=3".'),
    ] = None,
    hand: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The cards in the opening hand. Default: 5.")
    ] = None,
    draws: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Also show N more draws, one by one. Default: 5.")
    ] = None,
    among: Annotated[
        list[str] | None, typer.Option("--from", metavar="CARDS", help="Draw from these cards only.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option("--except", metavar="CARDS", help="Leave these out of the pile.")
    ] = None,
    style: Annotated[Literal["table", "json"], typer.Option("--format", help="How to answer.")] = "table",
) -> None:
    """Give the exact chance of a hand, or sum a deck up.

    CARDS is a kind, a pile, a title, or tests of fields, joined by `and` and `or`. In --of it may start with
    `at least 2`, `exactly 2`, `at most 2`, `1 to 3` or `no`; without these, one is enough.

    \b
    cardgen odds my-game
    cardgen odds my-game --hand 7 --of land
    cardgen odds my-game --of "no land" --except token
    cardgen odds my-game --from starter --total "scrap>=3"
    cardgen odds my-game --of "2 to 4 land" --of "at least 2 cost<=3 and color=red"
    """
    from cardgen.checks.probability.charts import Question
    from cardgen.jobs.decks import find_deck, open_deck, require_valid

    deck = require_valid(open_deck(find_deck(name), request.loading))
    tell(deck.diagnostics)
    pile = tuple(among or ()), tuple(without or ())
    found = _ask(deck, Question(tuple(of or ()), hand, draws, *pile, totals=tuple(total or ())))
    if style == "json":
        say_json(_odds_json(deck, found))
    else:
        _print(deck, found)


def _ask(deck: Deck, question: Question) -> Odds:

    from cardgen.checks.probability import charts

    try:
        found = charts.odds(deck, question)
    except DeckError as failure:  # A fault that is on no card is the command's.
        told = (
            item if item.cards or item.place else replace(item, code="usage") for item in failure.diagnostics
        )
        raise DeckError(*told) from None
    if found.questions:
        raise DeckError(*found.questions)
    return found


def _print(deck: Deck, found: Odds) -> None:

    say(f"{one_line(deck.name)}: {counted(found.copies, 'card')} in {found.pile}")
    if found.answer:
        say(f"{found.answer.label}: {found.answer.percent}", bold=True)
    for chart in found.charts:
        say()
        say(one_line(chart.title), bold=True)
        for line in _rows(chart):
            say(line)
        if chart.note:
            say(f"  {chart.note}")


def _rows(chart: Chart) -> list[str]:
    from rich.cells import cell_len, set_cell_size

    labels = [one_line(bar.label) for bar in chart.bars]
    copies = ["" if bar.copies is None else f"  {bar.copies:,}" for bar in chart.bars]
    left, middle = max(map(cell_len, labels)), max(map(len, copies))
    room = max(10, min(_LONGEST_BAR, shutil.get_terminal_size().columns - left - middle - 14))
    # Chances are drawn against certainty. Shares are only compared with each other, so the largest fills it.
    full = max(bar.chance for bar in chart.bars) if middle else 1
    marking = not all(bar.asked for bar in chart.bars)
    return [
        f"{'>' if marking and bar.asked else ' '} {set_cell_size(label, left)}{count:>{middle}}"
        f"  {bar.percent:>7}  {_bar(float(bar.chance / full) * room)}".rstrip()
        for bar, label, count in zip(chart.bars, labels, copies, strict=True)
    ]


def _bar(cells: float) -> str:
    try:
        _EIGHTHS.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return "#" * round(cells)
    whole, part = divmod(round(cells * 8), 8)
    return _EIGHTHS[-1] * whole + _EIGHTHS[part]


def _bar_json(bar: Bar) -> dict[str, Any]:
    exact = f"{bar.chance.numerator}/{bar.chance.denominator}"
    return {
        "label": bar.label,
        "chance": float(bar.chance),
        "exact": exact,
        "copies": bar.copies,
        "asked": bar.asked,
    }


def _odds_json(deck: Deck, found: Odds) -> dict[str, Any]:
    return {
        "name": deck.name,
        "pile": found.pile,
        "copies": found.copies,
        "answer": _bar_json(found.answer) if found.answer else None,
        "charts": [
            {"title": chart.title, "note": chart.note, "bars": [_bar_json(bar) for bar in chart.bars]}
            for chart in found.charts
        ],
    }
