"""One deck that is being edited. Each edit is written at once, read back, and taken back if it went wrong."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen import bundled, limits
from cardgen.diagnostics import Choice, DeckError, Diagnostic, Place, error, refusal
from cardgen.editing import cannot_edit, conflict, uploads
from cardgen.editing.history import History, Step, merged
from cardgen.editing.identities import Seen
from cardgen.editing.reading import DeckReader
from cardgen.editing.sources import OpenFiles
from cardgen.editing.yaml_text import YamlText
from cardgen.jobs.deck_file import deck_file_for
from cardgen.jobs.printed_words import Renderers
from cardgen.loader import is_deck_file
from cardgen.loader.locating import DECK_FILES
from cardgen.model.deck import Card, Deck
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.output import Rewrite, rewrite_files

#: `ignore:` names a card that was renamed or deleted. `following` mends that within the same step.
_MENDED_LATER = "unknown-card"


class Overtaken(DeckError):
    """A file was saved elsewhere in the middle of a step, which then can be neither judged nor taken back."""


class _Typing(NamedTuple):
    """The last step, if it was typing in one box, with the deck and its files as they were before it."""

    name: str
    step: Step
    deck: Deck
    contents: dict[Path, bytes]
    cards: Mapping[str, Seen]


class Editor(DeckReader):
    """Every method raises DeckError, and then leaves the files as they were."""

    def __init__(self, source: Path, options: LoadOptions = NO_OPTIONS) -> None:
        super().__init__(source, options)
        if bundled.holds(self.root):
            raise cannot_edit(Place(source), "this deck is a part of cardgen itself", "Edit a copy of it.")
        self.history = History()
        self.renderers = Renderers()
        self._step: Step | None = None
        self._typing: _Typing | None = None
        #: Files that were copied in, and belong to the next edit.
        self._copied: dict[Path, Rewrite] = {}

    def _open(self) -> Deck:
        """The page can rename a game and not its folder, so downloads are named after the game."""
        deck = super()._open()
        return replace(deck, slug=uploads.stem_for(deck.name)) if self.source.name in DECK_FILES else deck

    def files(self) -> OpenFiles:
        return OpenFiles(self._contents, self._deck.trees if self._deck else {})

    def cards(self, identities: Sequence[str]) -> list[Card]:
        for afresh in (False, True):  # One may come from a picture or a workbook that has changed.
            deck = self.deck(afresh)
            known = {deck.identities[card.id]: card for card in deck.cards}
            if known.keys() >= set(identities):
                return [known[it] for it in identities]
        raise refusal("card-gone", None, "this card is no longer in the deck", "Nothing was changed.")

    def card(self, identity: str) -> Card:
        return self.cards([identity])[0]

    def is_typing(self, name: str) -> bool:
        """Whether the last thing that happened to its files was typing of this name."""
        last = self._typing
        return bool(
            last
            and last.name == name
            and self.history.done[-1:] == [last.step]
            and list(self.deck().identities.values()) == last.step.order[1]
            and all(self.bytes_of(path) == it.after for path, it in last.step.files.items())
        )

    @contextmanager
    def step(self, typing: str = "") -> Iterator[Step]:
        """All the changes inside are undone together. Give the step its `label`.

        Keystrokes with the same name for their `typing` are one step. Each starts again from the files as
        they were before the first, so that nothing stays of what was typed on the way.
        """
        with self.lock:
            last = self._typing if typing and self.is_typing(typing) else None
            with self._all_or_nothing() as step:
                if last:
                    self.write(last.step.reversed())
                    self.identities.cards = last.cards
                    self._deck, self._contents = last.deck, last.contents
                start = None
                if typing:
                    start = _Typing(typing, step, self.deck(), self._contents, self.identities.cards)
                before = self.identities.cards
                yield step
            after = self.identities.cards
            step.cards, step.order = _differing(before, after), (list(before), list(after))
            if last:
                self.history.done.pop().extend(step.files)
                step.files = last.step.files
            self._typing = start
            if step.files and not typing:
                step.files, self._copied = self._copied | step.files, {}
            if step.files or step.options:
                self.history.add(step)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[Step]:
        step = self._step = Step()
        with suppress(DeckError):  # An answer or an undo may be what lets it load.
            self.deck()
        start = self._contents, list(self.identities.cards)
        try:
            yield step
        except BaseException:
            for path in (path for path, it in step.files.items() if self.bytes_of(path) != it.after):
                message = f"`{path.name}` was saved elsewhere at the same moment"
                hint = "See if your change is there."
                raise Overtaken(error("edit-conflict", Place(path), message, hint)) from None
            if step.files:
                rewrite_files(self.root, step.reversed())
                self._expected = start
            raise
        finally:
            self._step = None

    def change(self, edit: Callable[[Deck, OpenFiles], object], order: Sequence[str] | None = None) -> Deck:
        """Splice the files, and give the deck as it then is. Its cards should come in this `order`."""
        before = self.deck()
        edit(before, files := self.files())
        changed = {path: Rewrite(self._contents[path], data) for path, data in files.changed().items()}
        self.write(changed, order)
        return _without_new_errors(before, self.deck())

    def change_values(self, edit: Callable[[Deck, OpenFiles], object]) -> Deck:
        """A change that leaves every card in its place."""
        before = self.deck()
        after = self.change(edit, list(before.identities.values()))
        if len(after.cards) != len(before.cards):
            raise cannot_edit(None, "this would add or lose a card", "To lose one, delete it.")
        return after

    def write(self, files: Mapping[Path, Rewrite], order: Sequence[str] | None = None) -> None:
        """Inside a step, it is undone with it."""
        if not (files := {path: it for path, it in files.items() if it.before != it.after}):
            return
        earlier = self._step.files if self._step else {}
        for path in (it for it in files if it in earlier and earlier[it].after != files[it].before):
            # Saved elsewhere in the middle of this step. That save must not be undone with it.
            raise conflict(Place(path), f"`{path.name}`")
        rewrite_files(self.root, files)
        if self._step:
            self._step.extend(files)
        written = {path: it.after or b"" for path, it in files.items() if path in self._contents}
        self._expected = self._contents | written, order

    def bytes_of(self, path: Path) -> bytes | None:
        """None where there is no such file."""
        return read_bytes(path, None, limits.PICTURE_BYTES) if path.is_file() else None

    def copy_in(self, path: Path, data: bytes) -> str:
        """A picture or a font that is about to be used. Gives its path from the deck's folder."""
        with self.lock:
            if not os.path.lexists(path):
                rewrite_files(self.root, copy := {path: Rewrite(None, data)})
                self._copied |= copy
            return path.relative_to(self.root).as_posix()

    def make_deck_file(self) -> None:
        """Write down what was inferred for a table or a folder, so that its settings can be changed."""
        with self.lock:
            if is_deck_file(self.source):
                return
            text, copies = deck_file_for(self.source, self.options, self.root, may_ask=True)
            name = f"{self.source.stem}.yaml" if any(self.root.glob("deck.y*ml")) else "deck.yaml"
            files = {self.root / path: Rewrite(None, read_bytes(file, None)) for path, file in copies.items()}
            rewrite_files(self.root, files | {self.root / name: Rewrite(None, text.encode())})
            self.source, self.options, self._deck = self.root / name, LoadOptions(self.options.readable), None
            self.history.forget_answers()

    @contextmanager
    def splicing(self, file: Path) -> Iterator[YamlText]:
        """Change a deck file, whether or not the deck loads."""
        files = OpenFiles(contents := self._read([file]), {})
        yield files.yaml(file)
        self.write({path: Rewrite(contents[path], data) for path, data in files.changed().items()})

    def read_with(self, options: LoadOptions) -> None:
        """For an input without a deck file. Inside a step, it is undone with it."""
        assert self._step
        self._step.options = self.options, options
        self.options, self._deck = options, None

    def answer(self, question: Diagnostic, choice: Choice) -> None:
        """Write the choice into the deck file. Without one, it holds as `--set` does, until there is one."""
        if not (at := question.answer_at):
            self.read_with(self.options.with_settings(choice.settings))
            return
        settings = {key: it if isinstance(it, str) else list(it) for key, it in choice.settings.items()}
        with self.splicing(at.file) as text:
            if not (span := text.spans.under_key(at)) or span.kind not in ("scalar", "mapping"):
                raise conflict(at, "this question")
            if span.kind == "mapping":
                text.update(span, settings)
            else:
                text.replace(span, {"file": span.value, **settings})

    def undo(self, number: int | None = None) -> Step:
        """The last step, or the one of that number."""
        return self._replay(self.history.done, self.history.undone, number)

    def redo(self, number: int | None = None) -> Step:
        return self._replay(self.history.undone, self.history.done, number)

    def _replay(self, source: list[Step], target: list[Step], number: int | None) -> Step:
        """Where the files have changed since, it must leave alone every card that the step left alone."""
        with self.lock:
            if not (step := next((it for it in source[::-1] if number in (None, it.number)), None)):
                raise cannot_edit(None, "that has been done already", "")
            is_redo = source is self.history.undone
            wanted = step.files if is_redo else step.reversed()
            try:
                now = {path: self.bytes_of(path) for path in wanted}
                files = {path: Rewrite(now[path], merged(it, now[path])) for path, it in wanted.items()}
            except ValueError:
                raise _changed_since(step) from None
            with self._all_or_nothing():
                deck, before = self._deck, self.identities.cards
                self.write(files, step.order[is_redo] if list(before) == step.order[not is_redo] else None)
                if files != wanted and deck:
                    _without_new_errors(deck, self.deck())
                    if not _differing(before, self.identities.cards) <= step.cards:
                        raise _changed_since(step)
            if step.options:
                self.options, self._deck = step.options[is_redo], None
            source.remove(step)
            target.append(step)
            self._typing = None
            return step


def _changed_since(step: Step) -> DeckError:
    hint = "Nothing was overwritten."
    return refusal("edit-conflict", None, f"{step.label} touched what has been changed again since", hint)


def _differing(before: Mapping[str, Seen], after: Mapping[str, Seen]) -> set[str]:
    return {identity for identity, _ in before.items() ^ after.items()}


def _without_new_errors(before: Deck, after: Deck) -> Deck:
    """A message may name a line that has moved, so errors are counted by their codes."""
    known, errors = _errors(before), _errors(after)
    if more := Counter(it.code for it in errors) - Counter(it.code for it in known):
        new = (it for it in dict.fromkeys(errors) if it.code in more)
        raise DeckError(*sorted(new, key=lambda it: it.message in {old.message for old in known}))
    return after


def _errors(deck: Deck) -> list[Diagnostic]:
    """Each as often as it stands. A question is left out, since the page can answer it."""
    errors = (it for it in deck.diagnostics if it.severity == "error" and not it.choices)
    return [it for it in errors if it.code != _MENDED_LATER for _ in (it.place, *it.repeats)]
