"""One deck that is being edited. Each edit is written at once, read back, and taken back if it went wrong."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from cardgen import bundled, limits
from cardgen.diagnostics import Choice, DeckError, Diagnostic, Place
from cardgen.editing import cannot_edit, conflict, sources, uploads
from cardgen.editing.history import History, Step
from cardgen.editing.sources import OpenFiles
from cardgen.editing.values import NewValue, comparable, set_values
from cardgen.jobs.decks import open_deck
from cardgen.loader import is_deck_file
from cardgen.loader.infer.deck_file import deck_file_for
from cardgen.loader.text_files import read_rulebook
from cardgen.model.deck import Card, Deck
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.output import Rewrite, rewrite_files

#: These read back in another spelling than they are given in.
_RESPELLED = ("count", "card", "id", "kind", "template", "back")
_CARD = re.compile(rb"card:([\w.-]+)")
_DRAWING = re.compile(r"\]\(<?([^()<>\n]+?\.svg)", re.IGNORECASE)


class Editor:
    """Any thread may call it. Every method raises DeckError, and then leaves the files as they were."""

    def __init__(self, source: Path, options: LoadOptions = NO_OPTIONS) -> None:
        self.source, self.options = source, options
        self.root = source if source.is_dir() else source.parent
        if bundled.holds(self.root):
            raise cannot_edit(Place(source), "this deck is a part of cardgen itself", "Edit a copy of it.")
        self.history = History()
        self.lock = threading.RLock()
        self._deck: Deck | None = None
        self._contents: dict[Path, bytes] = {}
        self._step: Step | None = None
        #: Pictures that were copied in, and belong to the next edit.
        self._copied: dict[Path, Rewrite] = {}

    def deck(self) -> Deck:
        """As the files are now."""
        with self.lock:
            while self._deck is None or self._read(self._contents) != self._contents:
                known, self._deck = self._read([*self._contents, self.source]), None
                deck = open_deck(self.source, self.options)
                # What was read before the deck counts, so that a save in between is seen as a change.
                self._deck, self._contents = deck, self._read(_text_files(deck)) | known
            return self._deck

    def files(self) -> OpenFiles:
        return OpenFiles(self._contents, self._deck.trees if self._deck else {})

    def index_of(self, card: str) -> int:
        for _ in range(2):
            with suppress(ValueError):
                return [it.id for it in self.deck().cards].index(card)
            self._deck = None  # It may come from a picture or a workbook that has changed.
        raise conflict(None, "this card")

    def card(self, card: str) -> Card:
        index = self.index_of(card)
        return self.deck().cards[index]

    @contextmanager
    def step(self, label: str, typing: object = None) -> Iterator[None]:
        """All the changes inside are undone together."""
        with self.lock:
            if self._step:
                yield
                return
            step = self._step = Step(label, {}, typing)
            try:
                yield
            except BaseException:
                rewrite_files(self.root, step.reversed())
                raise
            finally:
                self._step = None
            if step.files:
                step.files, self._copied = self._copied | step.files, {}
                self.history.add(step)

    def change(self, label: str, edit: Callable[[Deck, OpenFiles], None]) -> Deck:
        """Make an edit, and give the deck as it then is. One that adds an error of loading is taken back."""
        with self.step(label):
            before = self.deck()
            edit(before, files := self.files())
            self.write({path: Rewrite(self._contents[path], data) for path, data in files.changed().items()})
            after = self.deck()
            if len(errors := _errors(after)) > len(known := _errors(before)):
                raise DeckError(*(it for it in errors if it.message not in {old.message for old in known}))
            return after

    def set(self, edits: Sequence[NewValue]) -> list[Card]:
        """Returns the card of each edit as it then is. Its id may have changed with its title."""
        with self.lock:
            by_id = {card.id: at for at, card in enumerate(self.deck().cards)}
            indexes = [by_id[it.card] if it.card in by_id else self.index_of(it.card) for it in edits]
            before, fields = self.deck(), {it.field for it in edits}
            label = f"the change to {', '.join(sorted(fields))}" if len(fields) < 3 else "the changes"
            with self.step(label, typing=(*indexes, *fields) if len(edits) < 3 else None):
                cards = [before.cards[at] for at in indexes]
                after = self.change(label, lambda deck, files: set_values(deck, cards, edits, files))
                if len(after.cards) != len(before.cards):
                    raise cannot_edit(
                        cards[0].place, "this would add or lose a card", "To lose one, delete it."
                    )
                for at, edit in zip(indexes, edits, strict=True):
                    _require_as_typed(after.cards[at], edit)
                if "id" not in fields:
                    own = {at for at, edit in zip(indexes, edits, strict=True) if edit.scope == "card"}
                    after = self._with_shown_ids(before, after, sorted(own))
                return [after.cards[at] for at in indexes]

    def _with_shown_ids(self, before: Deck, after: Deck, indexes: list[int]) -> Deck:
        """Give each of these cards its old id again, if the rulebook shows it by that."""
        ids = ((before.cards[at].id, after.cards[at].id) for at in indexes)
        changed = [(old, new) for old, new in ids if old != new]
        shown = ids_in_rulebook(after) if changed else set()
        if edits := [NewValue(new, "id", old) for old, new in changed if old in shown]:
            self.set(edits)
            return self.deck()
        return after

    def add_picture(self, name: str, data: bytes) -> str:
        """Copy a picture into the deck's folder, and give its path from there."""
        with self.lock:
            path = uploads.place_for(self.root, name, data)
            if not os.path.lexists(path):
                rewrite_files(self.root, copy := {path: Rewrite(None, data)})
                self._copied |= copy
            return path.relative_to(self.root).as_posix()

    def make_deck_file(self) -> None:
        """Write down what was inferred for a table or a folder, so that its settings can be changed."""
        with self.lock:
            if is_deck_file(self.source):
                return
            text, copies = deck_file_for(self.source, self.options, self.root)
            name = f"{self.source.stem}.yaml" if any(self.root.glob("deck.y*ml")) else "deck.yaml"
            files = {self.root / path: Rewrite(None, read_bytes(file, None)) for path, file in copies.items()}
            rewrite_files(self.root, files | {self.root / name: Rewrite(None, text.encode())})
            self.source, self.options, self._deck = self.root / name, LoadOptions(self.options.readable), None
            self.history.forget_answers()

    def answer(self, question: Diagnostic, choice: Choice) -> None:
        """Write the choice into the deck file. Without one, it holds as `--set` does, until there is one."""
        with self.lock:
            if not (at := question.answer_at):
                options = self.options, self.options.with_settings(choice.settings)
                self.history.add(Step("the answer to a question", {}, options=options))
                self.options, self._deck = options[1], None
                return
            files = OpenFiles(contents := self._read([at.file]), {})
            text = files.yaml(at.file)
            if not (span := text.spans.under_key(at)) or span.kind not in ("scalar", "mapping"):
                raise conflict(at, "this question")
            settings = {key: it if isinstance(it, str) else list(it) for key, it in choice.settings.items()}
            if span.kind == "mapping":
                text.update(span, settings)
            else:
                text.replace(span, {"file": span.value, **settings})
            with self.step("the answer to a question"):
                self.write({path: Rewrite(contents[path], data) for path, data in files.changed().items()})

    def undo(self) -> None:
        with self.lock:
            if self.history.done:
                step = self.history.done[-1]
                rewrite_files(self.root, step.reversed())
                self.history.undone.append(self.history.done.pop())
                if step.options:
                    self.options, self._deck = step.options[0], None

    def redo(self) -> None:
        with self.lock:
            if self.history.undone:
                step = self.history.undone[-1]
                rewrite_files(self.root, step.files)
                self.history.done.append(self.history.undone.pop())
                if step.options:
                    self.options, self._deck = step.options[1], None

    def write(self, files: dict[Path, Rewrite]) -> None:
        """Inside a step, it is undone with it."""
        rewrite_files(self.root, files)
        if self._step:
            self._step.extend(files)

    def _read(self, paths: Sequence[Path] | dict[Path, bytes]) -> dict[Path, bytes]:
        inside = (path for path in paths if path.is_relative_to(self.root) and path.is_file())
        return {path: read_bytes(path, None) for path in inside if is_deck_file(path) or _is_table(path)}


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv")


def _text_files(deck: Deck) -> list[Path]:
    """Those that its cards' values are written in."""
    shared = {id(it): it for card in deck.cards for it in (card.origin.defaults, card.origin.shared)}
    given = (node.place.file for keys in shared.values() for node in keys.values())
    return list({deck.source, *given, *(card.place.file for card in deck.cards)})


def _errors(deck: Deck) -> list[Diagnostic]:
    """A question is no reason to take an edit back, since the page can answer it."""
    return [item for item in deck.diagnostics if item.severity == "error" and not item.choices]


def _require_as_typed(card: Card, edit: NewValue) -> None:
    if edit.scope != "card" or edit.value is None or edit.field in _RESPELLED:
        return
    if comparable(sources.value_of(card, edit.field)) != comparable(edit.value):
        why = "would not read back as typed" if edit.value else "would take its kind's value if it were empty"
        raise cannot_edit(card.place, f"`{edit.field}` {why}")


def ids_in_rulebook(deck: Deck) -> set[str]:
    """The cards that its text and its SVG pictures show. It names them by id, so a new title must keep that.

    A file that cannot be read is reported by the checks.
    """
    contents = []
    if deck.rulebook:
        with suppress(DeckError):
            text, file, _ = read_rulebook(deck.folder, deck.rulebook)
            contents.append(text.encode())
            for name in set(_DRAWING.findall(text)):
                with suppress(DeckError):
                    drawing = deck.folder.find(name, None, "picture", file.parent)
                    contents.append(read_bytes(drawing, None, limits.PICTURE_BYTES))
    return {found.decode() for content in contents for found in _CARD.findall(content)}
