"""Playing a batch of games. This is the only code that runs a `game.py`, and only ever in a worker."""

from __future__ import annotations

import _thread
import io
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, brief, refusal
from cardgen.playtest.table import Scoresheet, Setup, Stalled, Table
from cardgen.playtest.tally import Outcome, Tally, tally_of
from cardgen.storage.processes import restart_clock

_TICKS = 20


class Played(NamedTuple):
    """A batch ends at its first `failure`, which is in the game `number`. That is 0 before any game."""

    tally: Tally
    story: list[str]
    failure: Diagnostic | None = None
    number: int = 0


class _Overdue(BaseException):
    pass


def play_games(file: Path, code: bytes, setup: Setup, numbers: range, is_shown: bool) -> Played:
    """The file is run afresh for each batch, so it cannot matter which worker had which batches before."""
    games: list[tuple[Scoresheet, Outcome]] = []
    piles, story, number = setup.laid_out(), list[str](), 0
    try:
        with _clock(lambda: number), redirect_stdout(printed := _Printed()):
            random.seed(setup.seed)
            play = _load(file, code)
            for number in numbers:
                sheet = Scoresheet(story=story if is_shown else None)
                table = printed.table = Table(setup, piles, number, sheet)
                random.seed(table.random.getrandbits(64))  # For a game that uses Python's own.
                games.append((sheet, _outcome(play, table, setup.players)))
    except BaseException as failure:
        return Played(Tally(), story, _explained(failure, file), number)
    return Played(tally_of(games), story)


def _load(file: Path, code: bytes) -> Callable[[Table], object]:
    sys.dont_write_bytecode = True
    if str(file.parent) not in sys.path:
        sys.path.insert(0, str(file.parent))
    module = sys.modules[file.stem] = ModuleType(file.stem)
    module.__file__ = str(file)
    exec(compile(code, file, "exec", dont_inherit=True), vars(module))
    play: Callable[[Table], object] | None = getattr(module, "play", None)
    if not callable(play):
        raise refusal("bad-game", Place(file), "it has no function `play`", "Write `def play(table):`.")
    return play


def _outcome(play: Callable[[Table], object], table: Table, players: int) -> Outcome:
    try:
        result = play(table)
    except Stalled:
        return None
    if result is None:
        return ()
    winners = result if isinstance(result, list | tuple | set | range) else [result]
    if any(isinstance(it, bool) or it not in range(players) for it in winners):
        place = Place(Path(play.__code__.co_filename), play.__code__.co_firstlineno)
        hint = f"Return the winner's seat, from 0 to {players - 1}, a list of seats, or None for a draw."
        raise refusal("bad-game", place, f"`play` returned {brief(repr(result))}", hint)
    return tuple(it for it in range(players) if it in winners)


class _Printed(io.TextIOBase):
    """What a game prints goes into its log."""

    table: Table | None = None
    _line = ""

    def write(self, text: str) -> int:
        lines, _, self._line = (self._line + text).rpartition("\n")
        if self.table:
            self.table.log(lines)
        return len(text)


@contextmanager
def _clock(current_game: Callable[[], int]) -> Iterator[None]:
    """Interrupt a game that takes too long. If it goes on all the same, the worker ends."""
    is_over = threading.Event()

    def interrupt(*_: object) -> None:
        raise _Overdue

    def watch() -> None:
        game, ticks = current_game(), 0
        while not is_over.wait(limits.GAME_SECONDS / _TICKS):
            ticks += 1
            if (now := current_game()) != game:
                game, ticks = now, 0
                restart_clock(2 * limits.GAME_SECONDS)
            elif ticks == _TICKS:
                _thread.interrupt_main(signal.SIGABRT)

    signal.signal(signal.SIGABRT, interrupt)
    restart_clock(2 * limits.GAME_SECONDS)
    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()


def _explained(failure: BaseException, file: Path) -> Diagnostic:
    """The problem at the user's own line, with the lines that led to it."""
    if isinstance(failure, DeckError):
        return failure.diagnostics[0]
    lines = [
        (Place(Path(it.filename), it.lineno or 0), f"called from `{it.name}`")
        for it in traceback.extract_tb(failure.__traceback__)
        if Path(it.filename) == file or Path(it.filename).parent == file.parent
    ]
    words = failure.args[0] if isinstance(failure, KeyError) and failure.args else failure
    if isinstance(failure, SyntaxError):
        lines.append((Place(Path(failure.filename or file), failure.lineno or 0, failure.offset or 0), ""))
        words = failure.msg
    message = f"{type(failure).__name__}: {words}".removesuffix(": ")
    if isinstance(failure, _Overdue):
        message = f"the game was stopped here, after {limits.GAME_SECONDS} seconds without an end"
    place, _ = lines.pop() if lines else (Place(file), "")
    callers = tuple(dict.fromkeys(reversed(lines)))[:5]
    return Diagnostic("game-failed", "error", place, message[:1000], related=callers)
