"""Keeps the page's state true to the files, on a thread of its own."""

from __future__ import annotations

import secrets
import threading
import time
import traceback
from collections.abc import Callable

from cardgen.diagnostics import Diagnostic, error
from cardgen.pipeline.live_deck import LiveDeck, PreviewState
from cardgen.preview.snapshot import Snapshot
from cardgen.preview.watching import watch

#: Seconds that a deck must stay broken before the page says so. Mid-save, a file can be missing or empty.
_GRACE = 0.15
#: Seconds of drawing before progress is shown, and before a newer save may cut the work short.
_PATIENCE = 0.25
#: Seconds between tries at a file that cannot be read. Nothing tells when a program lets go of one.
_RETRY = 1.0


class _Superseded(Exception):
    pass


class Session:
    """`tick` grows with every change to `snapshot` or `progress`, and `on_tick` is then called."""

    def __init__(self, live_deck: LiveDeck, report: Callable[[PreviewState | Diagnostic], None]) -> None:
        self.live_deck, self._report = live_deck, report
        #: Tells this run from an earlier one on the same port.
        self.run = secrets.token_hex(4)
        self.snapshot: Snapshot | None = None
        self.progress: tuple[int, int] | None = None
        self.tick = 0
        self.on_tick: Callable[[], None] = lambda: None
        self._dirty, self._stop = threading.Event(), threading.Event()
        self._threads = [
            threading.Thread(target=self._keep_up, daemon=True),
            threading.Thread(
                target=watch,
                args=(live_deck.folders, live_deck.settings_files, self._dirty.set, report, self._stop),
                daemon=True,
            ),
        ]

    def start(self) -> None:
        self._dirty.set()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._dirty.set()
        for thread in self._threads:
            thread.join()

    def _keep_up(self) -> None:
        doubted = False
        while True:
            last = self.snapshot.look if self.snapshot else PreviewState()
            locked = any(item.code == "unreadable-file" for item in last.diagnostics)
            self._dirty.wait(_RETRY if locked else None)
            self._dirty.clear()
            if self._stop.is_set():
                return
            try:
                look = self.live_deck.look(last, self._begin)
            except _Superseded:
                continue
            except Exception as cause:  # A fault of cardgen's must not end the designer's sitting.
                look = last.broken_by((_own_fault(cause),))
            # Only once in a row, so that a folder that is never still cannot hide an error.
            doubted = not doubted and bool(self.snapshot) and _worse(look, last) and self._dirty.wait(_GRACE)
            if not doubted:
                self._show(look)

    def _show(self, look: PreviewState) -> None:
        snapshot = Snapshot(look, self.live_deck)
        news = self.snapshot is None or snapshot.revision != self.snapshot.revision
        busy, self.snapshot, self.progress = self.progress, snapshot, None
        if news or busy:
            self._announce()
        if news:
            self._report(look)

    def _begin(self, task: str, steps: int) -> Callable[[], None]:
        done, due = 0, time.monotonic() + _PATIENCE

        def step() -> None:
            nonlocal done, due
            done += 1
            if time.monotonic() > due:
                # What was drawn so far is remembered, so starting again loses nothing.
                if self._dirty.is_set():
                    raise _Superseded
                self.progress, due = (done, steps), time.monotonic() + _PATIENCE
                self._announce()

        return step

    def _announce(self) -> None:
        self.tick += 1
        self.on_tick()


def _worse(look: PreviewState, last: PreviewState) -> bool:
    def errors(it: PreviewState) -> int:
        return sum(item.severity == "error" for item in it.diagnostics)

    def cards(it: PreviewState) -> int:
        return len(it.proof.deck.cards) if it.proof else 0

    return errors(look) > errors(last) or cards(look) < cards(last)


def _own_fault(cause: Exception) -> Diagnostic:
    message = f"cardgen failed on this deck: {''.join(traceback.format_exception_only(cause)).strip()}"
    return error(
        "internal", None, message, "This is a bug. `cardgen check` prints what a report of it needs."
    )
