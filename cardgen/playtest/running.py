"""From a deck and `--vary` to runs, and from a run to its games, on all cores."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import (
    DeckError,
    Diagnostic,
    Place,
    choices_hint,
    error,
    has_errors,
    typed,
    usage_error,
)
from cardgen.model.deck import Deck
from cardgen.model.values import Unsure
from cardgen.playtest.plan import PlaytestPlan
from cardgen.playtest.playing import Played
from cardgen.playtest.table import Setup
from cardgen.playtest.tally import Share, Tally
from cardgen.query.piles import fill_piles
from cardgen.storage.processes import Crashed, OverLimit, Task, call_in_worker, workers

#: Results depend on how games are batched, so this may not depend on the number of cores.
_BATCH = 250
_PLAYING = Task("cardgen.playtest.playing", "play_games", "the playtest")
_COUNTS = re.compile(r"(\d{1,4})(?: *(?:\.\.|-|to) *(\d{1,4}))?", re.ASCII)


class GameFile(NamedTuple):
    """`name` is what the command called it."""

    name: str
    path: Path
    code: bytes


@dataclass(frozen=True)
class Series:
    """The games of one number of players, with one set of varied counts. `is_own` if those are the deck's."""

    setup: Setup
    copies: Sequence[int]
    varied: Mapping[str, int]
    is_own: bool
    tally: Tally = field(default_factory=Tally)

    @property
    def players(self) -> int:
        return self.setup.players

    def wins(self, seat: int) -> Share:
        """A player who is alone can lose, so there every game counts."""
        wins = self.tally.wins(seat)
        return wins if self.players > 1 else wins._replace(whole=self.tally.games)

    @property
    def variation(self) -> str:
        return _spelled(self.varied)

    @property
    def flags(self) -> str:
        words = ["--players", self.players, "--seed", self.setup.seed, "--bots", self.setup.bots]
        words += (it for name, count in self.varied.items() for it in ("--vary", f"{name}={count}"))
        return " ".join(typed(str(it)) for it in words)


def plan_runs(deck: Deck, plan: PlaytestPlan, vary: Sequence[str], seed: int, bots: str) -> list[Series]:
    """Raises DeckError."""
    values: Iterator[object] = (it for card in deck.cards for it in card.fields.values())
    if unsure := [it.question for it in values if isinstance(it, Unsure)]:
        raise DeckError(unsure[0])
    choices = list(map(_counts, vary))
    named = [_named(deck, name) for name, _ in choices]
    if len(set().union(*named)) < sum(map(len, named)):
        raise usage_error("`--vary` names a card twice", "Give each card its counts once.")
    if math.prod(len(counts) for _, counts in choices) > limits.VARIATIONS:
        raise usage_error(f"`--vary` asks for over {limits.VARIATIONS} decks", "Try fewer counts.")
    cards = tuple((it.id, it.kind, it.title, dict(it.fields)) for it in deck.cards)
    runs = []
    for counts in product(*(counts for _, counts in choices)):
        varied = {name: count for (name, _), count in zip(choices, counts, strict=True)}
        changed = {card: count for ids, count in zip(named, counts, strict=True) for card in ids}
        recounted = tuple(replace(it, count=changed.get(it.id, it.count)) for it in deck.cards)
        piles, sets = _piles(replace(deck, cards=recounted), varied)
        for players in plan.players:
            setup = Setup(cards, piles, sets, players, seed, bots, plan.max_turns)
            runs.append(Series(setup, [it.count for it in recounted], varied, recounted == deck.cards))
    return sorted(runs, key=lambda it: plan.players.index(it.players))


def _spelled(varied: Mapping[str, int]) -> str:
    return ", ".join(f"{name}={count}" for name, count in varied.items())


def _counts(text: str) -> tuple[str, list[int]]:
    name, _, counts = text.rpartition("=")
    spans = [_COUNTS.fullmatch(it.strip()) for it in counts.split(",")]
    found = [n for it in spans if it for n in range(int(it[1]), int(it[2] or it[1]) + 1)]
    if not (name and all(spans) and found):
        raise usage_error(f"cannot read `--vary {text}`", "Write it as `shield=2..6` or `shield=0,4,8`.")
    return name.strip(), list(dict.fromkeys(found))


def _named(deck: Deck, name: str) -> list[str]:
    """As a pile's `take` finds them, but whatever the capitals."""
    for part in ("title", "id", "kind"):
        if found := [it.id for it in deck.cards if getattr(it, part).casefold() == name.casefold()]:
            return found
    hint = choices_hint(name, dict.fromkeys([*deck.kinds, *(it.title for it in deck.cards)]))
    raise usage_error(f"no card has `{name}` as its title, id or kind", hint)


def _piles(deck: Deck, varied: Mapping[str, int]) -> tuple[dict[str, tuple[int, ...]], dict[str, int]]:
    piles = fill_piles(deck)
    if has_errors(piles.diagnostics):
        cause = f"with `--vary {_spelled(varied)}`, " if varied else ""
        raise DeckError(*(replace(it, message=cause + it.message) for it in piles.diagnostics))
    copies = {"all": {it.id: it.count for it in deck.cards}}
    copies |= {kind: {it.id: it.count for it in deck.cards if it.kind == kind} for kind in deck.kinds}
    copies |= {pile.name: dict(pile.copies) for pile in piles.named}
    positions = {card.id: at for at, card in enumerate(deck.cards)}
    laid = {
        name: tuple(positions[card] for card, count in pile.items() for _ in range(count))
        for name, pile in copies.items()
    }
    return laid, {pile.name: pile.sets for pile in piles.named if pile.sets > 1}


def play_runs(game: GameFile, runs: Sequence[Series], games: int, step: Callable[[], None]) -> None:
    """Fill each run's tally. Raises DeckError for the first game that fails."""
    numbers = range(1, games + 1)
    batches = [(run, numbers[at : at + _BATCH]) for run in runs for at in range(0, games, _BATCH)]
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        with workers.kept():
            results = pool.map(lambda it: play_batch(game, *it), batches)
            for (run, some), played in zip(batches, results, strict=True):
                if played.failure:
                    raise DeckError(with_replay(game, run, played.failure, played.number))
                run.tally.add(played.tally)
                for _ in some:
                    step()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def play_batch(game: GameFile, run: Series, numbers: range, is_shown: bool = False) -> Played:
    given = game.path, game.code, run.setup, numbers, is_shown
    seconds = (len(numbers) + 10) * limits.GAME_SECONDS
    try:
        played: Played = call_in_worker(_PLAYING, *given, seconds=seconds, memory=limits.GAME_MEMORY)
    except (OverLimit, Crashed) as cause:
        what = "ended Python" if isinstance(cause, Crashed) else "did not end, and could not be interrupted"
        hint = "Look for an `except:` that catches everything, a wait, or an endless call of a library."
        return Played(Tally(), [], error("game-failed", Place(game.path), f"a game {what}", hint))
    return played


def with_replay(game: GameFile, run: Series, failure: Diagnostic, number: int) -> Diagnostic:
    replay = f"To replay this game: cardgen playtest {typed(game.name)} {run.flags} --show {number}"
    return replace(failure, hint=f"{failure.hint} {replay}".strip()) if number else failure
