"""Finding and reading the catalogues of a deck."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.diagnostics import Diagnostic, Place, refusal
from cardgen.loader.characters import clean
from cardgen.loader.report import LoadReport
from cardgen.model.catalogue import Catalogue, CatalogueEntry, Phrase
from cardgen.model.deck import Deck
from cardgen.storage.deck_folder import read_bytes

if TYPE_CHECKING:
    from cardgen.text.po_format import PoEntry


def catalogue_files(deck: Deck, language: str) -> list[Path]:
    """Those of the decks that it extends, and last its own. They need not exist.

    An expansion that lies beside its base game keeps its catalogues in a folder of its name.
    """
    chain = (*deck.base_files, deck.source)
    files = []
    for at, source in enumerate(chain):
        home = (deck.folder.root if source == deck.source else source.parent) / "languages"
        is_beside = any(source.parent == base.parent for base in chain[:at])
        home = home / source.stem if is_beside else home
        as_gettext = home / f"{language.replace('-', '_')}.po"  # Weblate and Poedit write `pt_BR.po`.
        files.append(as_gettext if os.path.lexists(as_gettext) else home / f"{language}.po")
    return files


def catalogue_bytes(deck: Deck, file: Path) -> bytes | None:
    """None if there is no such file."""
    if not os.path.lexists(file):
        return None
    return read_bytes(deck.folder.find(file.name, Place(deck.source), base=file.parent), Place(file))


def read_catalogue(deck: Deck, language: str) -> tuple[Catalogue, tuple[Diagnostic, ...]]:
    """An obsolete entry counts too, so that undoing an edit brings its translation back. Raises DeckError."""
    from cardgen.text.phrase_files import CONTEXT
    from cardgen.text.po_format import parse

    entries: dict[Phrase, CatalogueEntry] = {}
    report = LoadReport()
    for file in catalogue_files(deck, language):
        for phrase, entry in by_phrase(parse(catalogue_bytes(deck, file) or b"", file).entries).items():
            place = Place(file, entry.msgstr_line)
            if len(entry.forms[0]) > limits.TEXT_CHARACTERS:
                message = (
                    f"this translation is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
                )
                raise refusal("limit", place, message, "Shorten it.")
            if phrase.context == CONTEXT:
                continue
            if text := clean(entry.forms[0], place, report).strip():
                entries[phrase] = CatalogueEntry(text, place, entry.is_fuzzy)
    return Catalogue(entries), tuple(report.diagnostics)


def by_phrase(entries: Iterable[PoEntry]) -> dict[Phrase, PoEntry]:
    """Where two entries have one phrase, one that is in use wins, then one without space around its text."""

    def rank(entry: PoEntry) -> tuple[bool, bool]:
        return not entry.is_obsolete, entry.text == entry.text.strip()

    found: dict[Phrase, PoEntry] = {}
    for entry in entries:
        phrase = Phrase(entry.context or "", entry.text.strip())
        if phrase not in found or rank(entry) >= rank(found[phrase]):
            found[phrase] = entry
    return found
