"""What the runs say: goals, tables and findings, for the terminal, the page and JSON alike."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from cardgen.diagnostics import Diagnostic, counted, error, listing
from cardgen.playtest.plan import Goal, Target
from cardgen.playtest.running import Series
from cardgen.playtest.tally import Estimate, Share, margin

BOTS = "These are bots and not people. They show what the counts do, and not what is fun."


class GoalResult(NamedTuple):
    goal: Goal
    found: str
    problems: list[Diagnostic]


class CardResult(NamedTuple):
    """`drawn` and `played` are per game. Chance could be as far off the `edge` as its `reach`."""

    id: str
    title: str
    copies: int
    drawn: float
    played: float
    edge: float | None
    reach: float

    @property
    def is_clear(self) -> bool:
        return self.edge is not None and abs(self.edge) > self.reach + 1e-9


class Comparison(NamedTuple):
    """Runs side by side. The first row has their names, and the first cell of each row its own."""

    runs: Sequence[Series]
    rows: list[list[str]]


_Cell = tuple[str, Estimate | None]


class PlaytestReport:
    def __init__(self, name: str, runs: Sequence[Series], goals: Sequence[Goal]) -> None:
        self.name, self.runs, self._goals = name, runs, goals
        self.is_varied = bool(runs[0].varied)
        self._measures = list(dict.fromkeys(it[0] for run in runs for it in run.tally.measures))
        self._seat_margin = margin(sum(run.players for run in runs))
        self._card_margin = margin(sum(len(run.tally.drawn) for run in runs))

    @property
    def heading(self) -> str:
        first, each = self.runs[0], " in each column" if len(self.runs) > 1 else ""
        return f"{counted(first.tally.games, 'game')}{each}, {first.setup.bots} bots, seed {first.setup.seed}"

    @staticmethod
    def label(run: Series) -> str:
        return ", ".join(filter(None, [counted(run.players, "player"), run.variation]))

    def goals(self, run: Series) -> Iterator[GoalResult]:
        for goal in self._goals:
            if run.players in goal.players or not goal.players:
                judged = [(it, *_judged(run, it)) for it in goal.targets]
                problems = [
                    error(
                        "goal-missed",
                        goal.place,
                        f"{goal.sentence}: with {self.label(run)}, expected {target.text}, found {found}",
                        hint,
                    )
                    for target, found, hint in judged
                    if hint
                ]
                yield GoalResult(goal, listing(found for _, found, _ in judged), problems)

    @property
    def problems(self) -> tuple[Diagnostic, ...]:
        """One for each goal that was missed."""
        missed: dict[Goal, list[Diagnostic]] = {}
        for result in (it for run in self.runs for it in self.goals(run) if it.problems):
            missed.setdefault(result.goal, []).append(result.problems[0])
        told = []
        for first, *more in missed.values():
            also = f", and it is missed in {counted(len(more), 'more column')}" if more else ""
            told.append(replace(first, message=first.message + also))
        return tuple(told)

    def cards(self, run: Series) -> list[CardResult]:
        """The one that helps most comes first."""
        tally, found = run.tally, []
        for (card, _, title, _), copies in zip(run.setup.cards, run.copies, strict=True):
            drawn, played = tally.drawn[card] / tally.games, tally.played[card] / tally.games
            edge = tally.edge(card)
            value, reach = (edge.value, edge.error * self._card_margin) if edge else (None, 0.0)
            found.append(CardResult(card, title, copies, drawn, played, value, reach))
        return sorted(found, key=lambda it: (it.edge is None, -(it.edge or 0)))

    def unfair_seats(self, run: Series) -> list[int]:
        if run.players == 1:
            return []
        intervals = (run.wins(seat).interval(self._seat_margin) for seat in range(run.players))
        return [at for at, (low, high) in enumerate(intervals) if not low <= 1 / run.players <= high + 1e-9]

    def findings(self, run: Series) -> list[str]:
        if not run.wins(0).whole or run.tally.undecided.value == 1:
            return ["No game had a winner. Does `play` return one? Read a game with `--show 1`."]
        found = list(self.differences(run))
        if all(it.edge is None for it in self.cards(run)):
            return [*found, "No card could be judged. That takes `table.draw`, and enough games."]
        return found or ["No seat and no card differs by more than chance explains."]

    def differences(self, run: Series) -> Iterator[str]:
        """Only those that chance does not explain."""
        for word, sign in (("more", 1), ("less", -1)):
            seats = (it for it in self.unfair_seats(run) if sign * (run.wins(it).value - 1 / run.players) > 0)
            if names := [f"seat {it}" for it in seats]:
                yield f"Wins {word} than a fair share: {listing(names)}."
        for word, sign in (("more", 1), ("less", -1)):
            cards = (it for it in self.cards(run)[::sign] if it.is_clear and sign * (it.edge or 0) > 0)
            if names := [f"{it.title} ({100 * (it.edge or 0):+.1f} points)" for it in cards]:
                yield f"Wins {word} often: whoever draws {listing(names, most=2, joint='or')}."

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """With `--vary` there is one for each number of players."""
        if not self.is_varied:
            return [self._comparison("", self.runs)]
        numbers = dict.fromkeys(run.players for run in self.runs)
        return [
            self._comparison(counted(it, "player"), [run for run in self.runs if run.players == it])
            for it in numbers
        ]

    @property
    def legend(self) -> str:
        lines = ["± is how far chance takes one figure, 19 times in 20. Among many, it takes some further."]
        if self.is_varied:
            first, *others = runs = self.comparisons[0].runs
            lines.append(f"* differs from {self.base(runs).variation} by more than chance explains.")
            if others and all(it.tally == first.tally for it in others):
                lines.append("These counts changed no game. Are the copies in a pile that the game uses?")
        return "\n".join(lines)

    @property
    def featured(self) -> list[Series]:
        """Those with the deck's own counts, or else with the first counts."""
        return [self.base(it.runs) for it in self.comparisons] if self.is_varied else list(self.runs)

    @staticmethod
    def base(runs: Sequence[Series]) -> Series:
        """The one that the others are compared with."""
        return next((run for run in runs if run.is_own), runs[0])

    def _comparison(self, title: str, runs: Sequence[Series]) -> Comparison:
        columns = [self._column(run) for run in runs]
        base = columns[runs.index(self.base(runs))]
        names = [*max(columns, key=len)]
        reach = margin(len(names) * (len(self.runs) - 1))

        def cell(column: dict[str, _Cell], name: str) -> str:
            (text, own), (_, other) = column.get(name, ("", None)), base.get(name, ("", None))
            return f"{text} *" if self.is_varied and own and other and own.differs(other, reach) else text

        rows = [[name, *(cell(it, name) for it in columns)] for name in names]
        return Comparison(runs, [[title, *(run.variation or self.label(run) for run in runs)], *rows])

    def _column(self, run: Series) -> dict[str, _Cell]:
        tally, goals = run.tally, list(self.goals(run))
        spread = f"{tally.turns(50)} ({tally.turns(5)} to {tally.turns(95)})" if tally.lengths else "-"
        cells = {"Turns: median (9 in 10)": (spread, None), "Turns: mean": _mean(tally.mean_turns())}
        cells |= {f"Seat {it} wins": _share(run.wins(it)) for it in range(run.players)}
        cells["Stalled"] = _rate(tally.stalled)
        if run.players > 1 and any(it.tally.undecided.part for it in self.runs):
            cells["Nobody won"] = _share(tally.undecided)
        for name in self._measures:
            if any(name in it.tally.amounts for it in self.runs):
                cells[f"{name}: mean"] = _mean(tally.measured(name))
            else:
                cells[name] = _percent(tally.measured(name))
        if self._goals:
            cells["Goals met"] = f"{sum(not it.problems for it in goals)} of {len(goals)}", None
        return cells

    def as_json(self, run: Series) -> dict[str, Any]:
        tally = run.tally
        seats = [(run.wins(it).value, *run.wins(it).interval(margin())) for it in range(run.players)]
        return {
            "players": run.players,
            "vary": dict(run.varied),
            "games": tally.games,
            "stalled": tally.outcomes[None],
            "undecided": tally.outcomes[()],
            "turns": {"median": tally.turns(50), "p5": tally.turns(5), "p95": tally.turns(95)},
            "seats": [
                {"wins": wins, "low": low, "high": high, "clear": seat in self.unfair_seats(run)}
                for seat, (wins, low, high) in enumerate(seats)
            ],
            "measures": {name: it.value for name in self._measures if (it := tally.measured(name))},
            "cards": [
                {
                    **{key: value for key, value in it._asdict().items() if key != "reach"},
                    "low": None if it.edge is None else it.edge - it.reach,
                    "high": None if it.edge is None else it.edge + it.reach,
                    "clear": it.is_clear,
                }
                for it in self.cards(run)
            ],
            "goals": [
                {"goal": goal.sentence, "line": goal.place.line, "passed": not problems, "found": found}
                for goal, found, problems in self.goals(run)
            ],
        }


def _mean(it: Estimate | None) -> _Cell:
    if not it:
        return "-", None
    reach, size = it.error * margin(), abs(it.value)
    places = 1 if size >= 10 else 3 if 0 < size < 0.1 else 2
    return f"{it.value:,.{places}f}" + (f" ±{reach:.{places}f}" if 1e-9 < reach < math.inf else ""), it


def _percent(it: Estimate | None) -> _Cell:
    if not it:
        return "-", None
    return f"{it.value:.1%}" + (f" ±{100 * it.error * margin():.1f}" if 0 < it.error < math.inf else ""), it


def _share(it: Share) -> _Cell:
    if not it.whole:
        return "-", None
    low, high = it.interval(margin())
    return f"{it.value:.1%}" + (f" ±{50 * (high - low):.1f}" if 0 < it.value < 1 else ""), it.estimate


def _rate(it: Share) -> _Cell:
    return f"{it.value:.{1 if it.value >= 0.001 else 2}%}" if it.part else "none", it.estimate


def _judged(run: Series, target: Target) -> tuple[str, str]:
    """What was found, and a hint if that misses the target."""
    tally, z = run.tally, margin()
    if target.figure == "turns":
        if (median := tally.turns(50)) is None:
            return "no game that ended", "See one with `--show 1`."
        value = low = high = float(median)
        found = f"a median of {median:,} turns"
    elif target.figure == "measure":
        if not (mean := tally.measured(target.name)):
            return f"no measure `{target.name}`", "Use the name that the game gives to `table.measure`."
        value = mean.value
        found = f"{value:.2%}" if "%" in target.text else f"a mean of {value:,.4g}"
        low, high = value - z * mean.error, value + z * mean.error
    else:
        shares = {f"for seat {it}": run.wins(it) for it in range(run.players)}
        shares = shares if target.figure == "seat" else {target.figure: getattr(tally, target.figure)}
        name = max(shares, key=lambda it: _outside(shares[it].value, target))
        if not shares[name].whole:
            return "no game that was won", "See one with `--show 1`."
        value = shares[name].value
        found = f"{value:.2%} {name}"
        low, high = shares[name].interval(z)
    if _outside(value, target) <= 1e-12:
        return found, ""
    if low < target.high and target.low < high:
        return found, "Chance could explain the miss. Play more games with `--games`."
    return found, "Change the cards or the goal." if run.varied else "Try other counts with `--vary`."


def _outside(value: float, target: Target) -> float:
    return max(target.low - value, value - target.high)
