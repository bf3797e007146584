"""Keeps the page's state true to the files, on a thread of its own."""

from __future__ import annotations

import secrets
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial

from cardgen.diagnostics import Diagnostic, error
from cardgen.jobs.proof import Proof
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import CardFormat
from cardgen.web.live_deck import LiveDeck, PreviewState
from cardgen.web.viewer.snapshot import Snapshot, format_name
from cardgen.web.watching import watch

#: Seconds that a deck must stay broken before the page says so. Mid-save, a file can be missing or empty.
_GRACE = 0.15
#: Seconds of drawing before progress is shown, and before a newer save may cut the work short.
_SLOW = 0.25
#: Seconds between tries at a file that cannot be read. Nothing tells when a program lets go of one.
_RETRY = 1.0
_MOST_OFFERED = 400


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
        #: How many of the editor's changes the snapshot shows.
        self.edits_shown = self._edits = 0
        self._paused_until = 0.0
        self._offered: dict[str, Callable[[int], bytes]] = {}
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

    def pause(self, seconds: float) -> None:
        """Leave the renderer to the editor for a moment. Work in hand is taken up again afterwards."""
        self._paused_until = time.monotonic() + seconds

    def note_edit(self, pause: float) -> int:
        """The editor has changed a file. Gives the number that `edits_shown` will reach."""
        self.pause(pause)
        self._edits += 1
        self._dirty.set()
        return self._edits

    def offer(self, key: str, draw: Callable[[int], bytes]) -> str:
        """Serve a picture that is not in the snapshot, until many later ones have been offered."""
        others = [item for item in self._offered.items() if item[0] != key]
        self._offered = dict([*others[-_MOST_OFFERED:], (key, draw)])
        return key

    def offer_face(self, proof: Proof, face: Drawing, format: CardFormat) -> str:
        return self.offer(
            face.digest + format_name(format), partial(self.live_deck.face_picture, proof, face, format)
        )

    def picture(self, key: str) -> Callable[[int], bytes] | None:
        return (self.snapshot.pictures.get(key) if self.snapshot else None) or self._offered.get(key)

    def _keep_up(self) -> None:
        held_back = False
        while True:
            last = self.snapshot.state if self.snapshot else PreviewState()
            locked = any(item.code == "unreadable-file" for item in last.diagnostics)
            self._dirty.wait(_RETRY if locked else None)
            while (left := self._paused_until - time.monotonic()) > 0:
                time.sleep(left)
            self._dirty.clear()
            edits = self._edits
            if self._stop.is_set():
                return
            try:
                state = self.live_deck.refresh(last, self._begin)
            except _Superseded:
                self._dirty.set()
                continue
            except Exception as cause:  # A fault of cardgen's must not end the preview.
                state = last.broken_by((_own_fault(cause),))
            # Only once in a row, so that a folder that is never still cannot hide an error.
            held_back = (
                not held_back and bool(self.snapshot) and _worse(state, last) and self._dirty.wait(_GRACE)
            )
            if not held_back:
                self._show(state, edits)

    def _show(self, state: PreviewState, edits: int) -> None:
        snapshot = Snapshot(state, self.live_deck)
        news = self.snapshot is None or snapshot.revision != self.snapshot.revision
        busy, self.snapshot, self.progress = self.progress, snapshot, None
        self.edits_shown, shown = edits, self.edits_shown
        if news or busy or edits != shown:
            self._announce()
        if news:
            self._report(state)

    def _begin(self, task: str, steps: int) -> Callable[[], None]:
        done, due = 0, time.monotonic() + _SLOW

        def step() -> None:
            nonlocal done, due
            done += 1
            if self.snapshot and time.monotonic() < self._paused_until:
                raise _Superseded
            if time.monotonic() > due:
                # What was drawn so far is remembered, so starting again loses nothing.
                if self._dirty.is_set():
                    raise _Superseded
                self.progress, due = (done, steps), time.monotonic() + _SLOW
                self._announce()

        return step

    def _announce(self) -> None:
        self.tick += 1
        self.on_tick()


def _worse(state: PreviewState, last: PreviewState) -> bool:
    def errors(it: PreviewState) -> int:
        return sum(item.severity == "error" for item in it.diagnostics)

    def cards(it: PreviewState) -> int:
        return len(it.proof.deck.cards) if it.proof else 0

    return errors(state) > errors(last) or cards(state) < cards(last)


def _own_fault(cause: Exception) -> Diagnostic:
    message = f"cardgen failed on this deck: {''.join(traceback.format_exception_only(cause)).strip()}"
    return error(
        "internal", None, message, "This is a bug. `cardgen check` prints what a report of it needs."
    )
