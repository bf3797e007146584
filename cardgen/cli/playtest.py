"""`cardgen playtest`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen import limits
from cardgen.cli.terminal import one_line, progress_bar, say, say_json, tell
from cardgen.diagnostics import DeckError, listing, short_path
from cardgen.options import Request

if TYPE_CHECKING:
    from cardgen.jobs.playtest import Playtest
    from cardgen.playtest.report import PlaytestReport


def playtest(
    request: Request,
    name: Annotated[
        str, typer.Argument(metavar="GAME", help="A game.py, its folder, or a bundled deck's name.")
    ],
    players: Annotated[
        list[int] | None,
        typer.Option(min=1, max=limits.SEATS, metavar="N", help="Default: as the deck says, or 2."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=limits.GAMES, metavar="N", help="Default: as the deck says, or 2,000."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another gives other games.")] = 1,
    bots: Annotated[
        Literal["greedy", "random"], typer.Option(help="Whether they go by the game's `prefer`.")
    ] = "greedy",
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD=2..6", help="Try each of these counts for an id, a kind or a title."),
    ] = None,
    show: Annotated[int | None, typer.Option(min=1, metavar="N", help="Tell game N, turn by turn.")] = None,
    style: Annotated[Literal["table", "json"], typer.Option("--format", help="How to answer.")] = "table",
) -> None:
    """Let bots play a game thousands of times, and test its goals.

    This runs the game's file as Python would, so play only one that you trust.
    """
    from cardgen.jobs import playtest as job

    test = job.prepare(name, request, players or (), vary or (), seed, bots)
    tell(test.deck.diagnostics)
    if show:
        return _show(test, show)
    with progress_bar() as progress:
        report = job.play(test, games, progress)
        page = job.write_page(test.deck, report, request.output, progress)
    if style == "json":
        say_json([report.as_json(run) for run in report.runs])
    else:
        _print(report)
        say(f"Charts and all the cards: {short_path(page)}")
    tell(problems := report.problems)
    raise typer.Exit(1 if problems else 0)


def _show(test: Playtest, number: int) -> None:
    from cardgen.playtest.report import PlaytestReport
    from cardgen.playtest.running import play_batch

    run = PlaytestReport.base(test.runs)
    played = play_batch(test.game, run, range(number, number + 1), is_shown=True)
    say(f"{one_line(test.deck.name)}: game {number}, {PlaytestReport.label(run)}", bold=True)
    for line in played.story:
        say(line, bold=not line.startswith(" "))
    if played.failure:
        raise DeckError(played.failure)
    [winners] = played.tally.outcomes
    if winners is None:
        say(f"Stalled: it was stopped after {run.setup.max_turns:,} turns.", bold=True)
    else:
        say(f"Won by {listing(f'seat {it}' for it in winners) or 'nobody'}.", bold=True)


def _print(report: PlaytestReport) -> None:
    from rich.cells import cell_len, set_cell_size

    from cardgen.playtest.report import BOTS

    say(f"{one_line(report.name)}: {report.heading}", bold=True)
    for comparison in report.comparisons:
        rows = [list(map(one_line, row)) for row in comparison.rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        say()
        for row in rows:
            say("  ".join(map(set_cell_size, row, widths)).rstrip(), bold=row is rows[0])
    say(report.legend)
    for run in report.featured:
        say()
        say(f"With {one_line(report.label(run))}", bold=True)
        for line in report.findings(run):
            say(f"  {one_line(line)}")
        for goal, found, problems in report.goals(run):
            label, color = ("FAIL", "red") if problems else ("ok", None)
            say(f"  {label:<4}  {one_line(goal.sentence)}: {found}", color)
    say()
    say(BOTS)
