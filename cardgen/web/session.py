"""Keeps the page's state true to the files, on a thread of its own."""

from __future__ import annotations

import secrets
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial

from cardgen.diagnostics import Diagnostic, error
from cardgen.editing.reading import DeckReader
from cardgen.jobs.proof import Proof
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import CardFormat
from cardgen.web.live_deck import LiveDeck, PreviewState
from cardgen.web.viewer.snapshot import Snapshot, Sources, SourcesOf, format_name, plain_sources
from cardgen.web.watching import watch

#: Seconds that a deck must stay broken before the page says so. Mid-save, a file can be missing or empty.
_GRACE = 0.15
#: Seconds of drawing before progress is shown, and before a newer save may cut the work short.
_SLOW = 0.25
#: Seconds between tries at a file that cannot be read. Nothing tells when a program lets go of one.
_RETRY = 1.0
_MOST_OFFERED = 400

Report = Callable[[PreviewState | Diagnostic], None]


class _Superseded(Exception):
    pass


class Sessions:
    """One deck, with a session for each language that a tab has asked for."""

    def __init__(self, reader: DeckReader, language: str, report: Report, sources: SourcesOf) -> None:
        """Only the session in the first `language` is reported."""
        self.reader, self._sources = reader, sources
        self.first = Session(LiveDeck(reader, language), report, sources)
        self.on_tick: Callable[[], None] = lambda: None
        self.first.on_tick = lambda: self.on_tick()
        self._all = {language: self.first}
        self._lock = threading.Lock()

    def of(self, language: str | None) -> Session:
        """For None, and for a language that the deck does not have, the first."""
        shown = self.first.snapshot and self.first.snapshot.state.proof
        listed = shown.deck.languages if shown else ()
        if language is None or language not in listed:
            return self.first
        if language == listed[0] and not self.first.live_deck.language:
            return self.first
        with self._lock:
            if language not in self._all:
                session = self._all[language] = Session(
                    LiveDeck(self.reader, language), lambda _: None, self._sources
                )
                session.on_tick, session.edits = self.first.on_tick, self.first.edits
                session.start()
            return self._all[language]

    def __iter__(self) -> Iterator[Session]:
        return iter(list(self._all.values()))

    def picture(self, key: str) -> Callable[[int], bytes] | None:
        return next(filter(None, (session.picture(key) for session in self)), None)


class Session:
    """`tick` grows with every reading of the files and every step of `progress`, and calls `on_tick`."""

    def __init__(self, live_deck: LiveDeck, report: Report, sources: SourcesOf = plain_sources) -> None:
        self.live_deck, self._report, self._sources = live_deck, report, sources
        #: Tells this session from any other, also of an earlier run on the same port.
        self.run = secrets.token_hex(4)
        self.snapshot: Snapshot | None = None
        self.progress: tuple[int, int] | None = None
        self.tick = 0
        #: How many changes the editor has made, and how many of them the snapshot shows.
        self.edits = self.edits_shown = 0
        self._paused_until = 0.0
        self._offered: dict[str, Callable[[int], bytes]] = {}
        #: The pictures and pages that the review screen shows.
        self.in_review: dict[str, Callable[[int], bytes]] = {}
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

    @property
    def is_paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def note_edit(self, pause: float) -> None:
        """The editor has changed a file."""
        self.pause(pause)
        self.edits += 1
        self._dirty.set()

    def offer(self, key: str, draw: Callable[[int], bytes]) -> str:
        """Serve a picture that is not in the snapshot, until many later ones have been offered."""
        others = [item for item in self._offered.items() if item[0] != key]
        self._offered = dict([*others[-_MOST_OFFERED:], (key, draw)])
        return key

    def offer_face(self, proof: Proof, face: Drawing, format: CardFormat) -> str:
        return self.offer(
            face.digest + format_name(format), partial(self.live_deck.face_picture, proof, face, format)
        )

    def sources(self, proof: Proof | None = None) -> Sources:
        """By default, for the problems of the deck that is on show."""
        return self._sources(self.live_deck, proof or (self.snapshot.state.proof if self.snapshot else None))

    def picture(self, key: str) -> Callable[[int], bytes] | None:
        shown = self.snapshot.pictures.get(key) if self.snapshot else None
        return shown or self._offered.get(key) or self.in_review.get(key)

    def _keep_up(self) -> None:
        held_back = False
        while True:
            last = self.snapshot.state if self.snapshot else PreviewState()
            locked = any(item.code == "unreadable-file" for item in last.diagnostics)
            self._dirty.wait(_RETRY if locked else None)
            while (left := self._paused_until - time.monotonic()) > 0:
                time.sleep(left)
            self._dirty.clear()
            edits = self.edits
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
        snapshot = Snapshot(state, self.live_deck, self._sources(self.live_deck, state.proof))
        news = self.snapshot is None or snapshot.revision != self.snapshot.revision
        self.snapshot, self.progress, self.edits_shown = snapshot, None, edits
        self._announce()
        if news:
            self._report(state)

    def _begin(self, task: str, steps: int) -> Callable[[], None]:
        done, due = 0, time.monotonic() + _SLOW

        def step() -> None:
            nonlocal done, due
            done += 1
            if self.snapshot and self.is_paused:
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
