"""One deck that is read again and again, while its cards keep their identities."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.editing.identities import Identities
from cardgen.jobs.decks import open_deck
from cardgen.loader import is_deck_file
from cardgen.loader.locating import DECK_FILES
from cardgen.model.deck import Deck
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.deck_folder import read_bytes


class DeckReader:
    """Any thread may call it. All that shows or edits one deck shares one reader."""

    def __init__(self, source: Path, options: LoadOptions = NO_OPTIONS) -> None:
        self.source, self.options = source, options
        self.root = source if source.is_dir() else source.parent
        self.lock = threading.RLock()
        self.identities = Identities()
        self._deck: Deck | None = None
        #: The deck files and the tables, as the deck was read from them.
        self._contents: dict[Path, bytes] = {}
        #: The identities that the cards have if the files hold just these contents.
        self._expected: tuple[dict[Path, bytes], Sequence[str] | None] = {}, None

    def deck(self, afresh: bool = False) -> Deck:
        """As its deck files and tables are now. Only `afresh` notices other files. Raises DeckError."""
        with self.lock:
            self._deck = None if afresh else self._deck
            while self._deck is None or self._read(self._contents) != self._contents:
                self._deck = None
                self._follow_rename()
                known = self._read([*self._contents, self.source])
                deck = self._open()
                # What was read before the deck counts, so that a save in between is seen as a change.
                self._contents = self._read(_text_files(deck)) | known
                if self._read(known) == known:
                    (contents, order), self._expected = self._expected, ({}, None)
                    identities = self.identities.identify(deck.cards, order if contents == known else None)
                    self._deck = replace(deck, identities=identities)
            return self._deck

    def _open(self) -> Deck:
        return open_deck(self.source, self.options)

    def _follow_rename(self) -> None:
        """`deck.yaml` may have become `deck.yml`, or the reverse."""
        if self.source.name in DECK_FILES and not os.path.lexists(self.source):
            others = (self.root / name for name in DECK_FILES)
            self.source = next((it for it in others if it.is_file() and not it.is_symlink()), self.source)

    def _read(self, paths: Iterable[Path]) -> dict[Path, bytes]:
        inside = (path for path in paths if path.is_relative_to(self.root) and path.is_file())
        return {path: read_bytes(path, None) for path in inside if is_deck_file(path) or _is_table(path)}


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _text_files(deck: Deck) -> list[Path]:
    """Those that its cards' values are written in."""
    shared = {id(it): it for card in deck.cards for it in (card.origin.defaults, card.origin.shared)}
    given = (node.place.file for keys in shared.values() for node in keys.values())
    return list({deck.source, *given, *(card.place.file for card in deck.cards)})
