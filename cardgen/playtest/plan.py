"""A deck's `playtest:`: who plays, how many games, and the goals."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen import limits
from cardgen.diagnostics import Diagnostic, Place
from cardgen.model.deck import Deck
from cardgen.model.values import Node
from cardgen.query.doubts import Doubts
from cardgen.query.index import DeckIndex
from cardgen.query.reader import Reader, at_key, listed
from cardgen.query.syntax import BOUNDS, read_count, read_percentages

_EXAMPLE = "A game is short: {turns: {at_most: 40}}"
_FIGURES = ("turns", "seat", "stalled", "undecided", "measure")


class Target(NamedTuple):
    """Bounds for one of the `_FIGURES`. Only a measure has a `name`."""

    figure: str
    name: str
    low: float
    high: float
    text: str


class Goal(NamedTuple):
    """Without `players`, it holds for any number of them."""

    sentence: str
    place: Place
    players: tuple[int, ...]
    targets: tuple[Target, ...]


class PlaytestPlan(NamedTuple):
    players: tuple[int, ...] = (2,)
    games: int = 2000
    max_turns: int = 1000
    goals: tuple[Goal, ...] = ()
    problems: tuple[Diagnostic, ...] = ()


def read_plan(deck: Deck) -> PlaytestPlan:
    plan = PlaytestPlan()
    if not deck.playtest:
        return plan
    index = DeckIndex(deck)
    reader = Reader(index, Doubts(index))
    entries = reader.entries(deck.playtest, "`playtest`", plan._fields[:-1], "players: [3, 4]")
    if "players" in entries:
        plan = plan._replace(players=_players(reader, entries["players"]))
    for key in (it for it in ("games", "max_turns") if it in entries):
        number: Any = reader.whole_number(entries[key], f"`{key}`", f"{key}: 2000", 1, limits.GAMES)
        plan = plan._replace(**{key: number})
    goals = entries.get("goals")
    if goals and isinstance(goals.value, dict):
        plan = plan._replace(goals=tuple(_goal(reader, plan, *it) for it in goals.value.items()))
    elif goals:
        reader.wrong_shape(goals, "`goals`", "sentences, each with what it tests", _EXAMPLE)
    problems = reader.errors or reader.idle
    return plan._replace(problems=tuple(replace(it, code="bad-playtest") for it in problems))


def _players(reader: Reader, node: Node) -> tuple[int, ...]:
    given = listed(node) or [node]
    numbers = (reader.whole_number(it, "`players`", "players: [3, 4]", 1, limits.SEATS) for it in given)
    return tuple(dict.fromkeys(numbers))


def _goal(reader: Reader, plan: PlaytestPlan, sentence: str, node: Node) -> Goal:
    entries = reader.entries(node, "a goal", (*_FIGURES, "players"), _EXAMPLE)
    players = _players(reader, entries["players"]) if "players" in entries else ()
    if players and not set(players) & set(plan.players):
        hint = "Add the number to `players` under `playtest`."
        reader.cannot_fail(entries["players"].place, "no playtest has so many players", hint)
    targets = tuple(it for key in _FIGURES if key in entries for it in _targets(reader, key, entries[key]))
    if not targets:
        reader.cannot_fail(at_key(node), "the goal tests nothing", f"For example: `{_EXAMPLE}`.")
    return Goal(sentence, at_key(node), players, targets)


def _targets(reader: Reader, figure: str, node: Node) -> Iterator[Target]:
    if figure != "measure":
        yield _target(reader, figure, "", node)
    elif isinstance(node.value, dict):
        yield from (_target(reader, figure, name, it) for name, it in node.value.items())
    else:
        reader.wrong_shape(node, "`measure`", "names with their bounds", "measure: {score: {at_least: 9}}")


def _target(reader: Reader, figure: str, name: str, node: Node) -> Target:
    if figure not in ("turns", "measure") or (name and "%" in str(node.plain())):
        entries = reader.entries(node, f"`{name or figure}`", BOUNDS, f"{name or figure}: {{at_most: 40%}}")
        low, high, text = read_percentages(reader, entries, figure)
        return Target(figure, name, float(low) or -math.inf, float(high) if high < 1 else math.inf, text)
    bounds = read_count(reader, node, f"`{name or figure}`", counting=not name)
    lowest = -math.inf if bounds.low is None else bounds.low
    return Target(figure, name, lowest, math.inf if bounds.high is None else bounds.high, bounds.text)
