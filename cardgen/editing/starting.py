"""The ways to a deck for someone who has none. Each new deck gets a new folder below the current one."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from cardgen import bundled, limits
from cardgen.diagnostics import Answers, DeckError, Place, refusal, usage_error
from cardgen.editing import cannot_edit, pulling, quick_games, settings, uploads
from cardgen.editing.editor import Editor
from cardgen.jobs.decks import open_deck, require_valid
from cardgen.jobs.new import start_deck
from cardgen.jobs.pull import download, tree_of
from cardgen.loader.card_source import form_of
from cardgen.loader.links import Link
from cardgen.loader.locating import DECK_FILES, deck_file_made_from
from cardgen.model.sheets import Artifact
from cardgen.options.values import NO_OPTIONS, LoadOptions
from cardgen.storage.addresses import suffix_for, table_address
from cardgen.storage.installation import install_address
from cardgen.storage.names import numbered
from cardgen.storage.output import write_files

#: Where people print on US Letter, by Unicode CLDR. 419 is Latin America.
_LETTER_REGIONS = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE 419"


class Starter:
    """`tell` gets a sentence about where the deck is. The `options` say how to read dropped files."""

    def __init__(
        self, here: Path, options: LoadOptions = NO_OPTIONS, tell: Callable[[str], None] = lambda _: None
    ) -> None:
        self.here, self.options, self._tell = here.resolve(), options, tell

    def games(self) -> dict[str, Path]:
        return {name: bundled.DECKS / name / "deck.yaml" for name in bundled.deck_names()}

    def own_decks(self) -> dict[str, Path]:
        """The deck files in the folders here and in `decks/`, by their folders' paths."""
        folders = sorted([*self.here.glob("[!.]*"), *self.here.glob("decks/[!.]*")])
        return {it.relative_to(self.here).as_posix(): file for it in folders if (file := _own_deck_file(it))}

    def editor(self, source: Path) -> Editor:
        editor = Editor(source, LoadOptions(self.options.allow))
        self._tell(f"The deck is in {editor.root}")
        return editor

    def pass_on_paper(self, new: Path, language: str = "en") -> None:
        """A new deck is on A4 if the one that was changed last is. The first goes by the `language` tag."""
        with suppress(DeckError, OSError):
            others = (it for it in self.own_decks().values() if it != new)
            last = max(others, key=lambda it: it.stat().st_mtime, default=None)
            is_a4 = _is_on_a4(last) if last else _uses_a4(language)
            if is_a4:
                with Editor(new).splicing(new) as text:
                    settings.splice_in(text, ["print", "paper"], "a4")

    def own_copy(self, source: Path) -> Path:
        """In place of a bundled deck, a copy of it. In place of an input, the deck file that it was given."""
        if replace(self.options, allow=(), language=None) == NO_OPTIONS and (
            made := deck_file_made_from(source)
        ):
            self._tell(f"Editing {made.name}, which keeps your choices for {source.name}.")
            return made
        if not source.is_relative_to(bundled.DECKS):
            return source
        game = source.relative_to(bundled.DECKS).parts[0] if source != bundled.DECKS else ""
        if source != self.games().get(game):
            return source
        folder = next(it for it in self._folders(game) if not os.path.lexists(it) or _own_deck_file(it))
        if earlier := _own_deck_file(folder):
            self._tell(f"Editing your copy of the game, in {folder.name}.")
            return earlier
        copy = self.copy_game(game)
        self._tell(f"Copied the game to {copy.parent.name}, and editing the copy.")
        return copy

    def copy_game(self, name: str) -> Path:
        """Gives the new deck file, as do `new_deck` and `from_files`."""
        if name not in self.games():
            raise usage_error(f"there is no bundled game `{name[:80]}`")
        with self._new_folder(name) as folder:
            start_deck(folder, name, address=install_address())
        return folder / "deck.yaml"

    def new_deck(self, name: str) -> Path:
        with self._new_folder(name) as folder:
            start_deck(folder, address=install_address(), name=" ".join(name.split()) or "My Game")
        return folder / "deck.yaml"

    def quick_game(self, game: str, name: str, files: Sequence[tuple[str, bytes]]) -> Path:
        """The first of the `files` is the list that was typed, and the others are pictures."""
        if game not in quick_games.GAMES or not 0 < len(files) <= limits.DROPPED_FILES:
            raise usage_error(f"this takes a list, and fewer than {limits.DROPPED_FILES:,} pictures")
        with self._new_folder(name) as folder:
            pictures = {}
            for given, data in files[1:]:
                path = uploads.place_for(folder, given, data).relative_to(folder).as_posix()
                pictures[path] = write_files(folder, [Artifact(path, data)])
            text = quick_games.deck_text(
                game, " ".join(name.split()), files[0][1].decode(errors="replace"), [*pictures]
            )
            [deck_file] = write_files(folder, [Artifact("deck.yaml", text.encode())])
            require_valid(open_deck(deck_file))
        return deck_file

    def from_files(self, source: Path, answers: Answers) -> Path:
        """`source` is a table, a PDF or a folder of pictures."""
        options = replace(self.options, allow=()).with_settings(answers)
        if form_of(source) == "table" and not (deck := open_deck(source, options)).cards:
            require_valid(deck)
        if source.is_dir() and not options.template and not uploads.are_finished_cards(source):
            options = replace(options, template="standard")
        with self._new_folder(source.name if source.is_dir() else source.stem) as folder:
            start_deck(folder, str(source), options, install_address(), may_ask=True)
        return folder / "deck.yaml"

    def from_link(self, link: str, scratch: Path, answers: Answers) -> Path:
        """The sheet is saved in `scratch`, under the name that its server or its link gives it."""
        suffix = suffix_for(link)
        address = table_address(link, suffix, None)
        [answer] = download([Link(Path(f"cards{suffix}"), address, None)]).values()
        name = PurePosixPath(answer.name or unquote(urlsplit(link).path))
        stem = name.stem if name.suffix.lower() == suffix else "cards"
        deck_file = self.from_files(uploads.save([(stem + suffix, answer.data)], scratch), answers)
        try:
            pulling.add_link(deck_file, link, answer)
        except BaseException:
            shutil.rmtree(deck_file.parent, ignore_errors=True)
            raise
        return deck_file

    def _folders(self, name: str) -> Iterator[Path]:
        return (self.here / folder for folder in numbered(name))

    @contextmanager
    def _new_folder(self, name: str) -> Iterator[Path]:
        """A folder that did not exist before. It is taken away again if it cannot be filled."""
        hint = "Run `cardgen edit` in a folder of your own."
        if bundled.holds(self.here):
            raise cannot_edit(Place(self.here), "this folder is a part of cardgen itself", hint)
        folder = next(it for it in self._folders(uploads.stem_for(name)) if not os.path.lexists(it))
        try:
            folder.mkdir()
        except OSError as cause:
            message = f"cannot make the folder `{folder.name}`: {cause.strerror}"
            raise refusal("cannot-write", None, message, hint) from cause
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


def _own_deck_file(folder: Path) -> Path | None:
    """Not one of cardgen's own, and not one behind a link."""
    files = (folder / name for name in DECK_FILES if not bundled.holds(folder))
    return next((it for it in files if os.path.isfile(it) and it.resolve() == it), None)  # noqa: PTH113 (never raises)


def _is_on_a4(source: Path) -> bool:
    match (tree := tree_of(source)) and tree.plain():
        case {"print": {"paper": str(paper)}}:
            return paper.lower() == "a4"
    return False


def _uses_a4(tag: str) -> bool:
    """English and Spanish do not tell without their region."""
    language, *more = tag.split("-")
    return more[-1].upper() not in _LETTER_REGIONS.split() if more else language not in ("en", "es")
