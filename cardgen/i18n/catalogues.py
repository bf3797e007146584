"""Finding and reading gettext catalogues. Each may hold a deck's words, and cardgen's own phrases."""

from __future__ import annotations

import gettext
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from cardgen import bundled, limits
from cardgen.diagnostics import Diagnostic, Place, listing, note, refusal, warning
from cardgen.i18n.po_format import PoEntry, PoFile, parse
from cardgen.model.deck import Deck
from cardgen.model.language import (
    PLACEHOLDER,
    Catalogue,
    CatalogueEntry,
    Phrase,
    PhraseForms,
    Phrases,
    Translations,
)
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.decoding import clean

#: The `msgctxt` that tells cardgen's words from a deck's own.
CONTEXT = "cardgen"
TEMPLATE = bundled.LANGUAGES / "cardgen.pot"
_PLURAL = re.compile(r"\bplural\s*=([^;]*)")
_PLURALS_HINT = "Set the language in a translator's tool, which writes `Plural-Forms`."


class Words(NamedTuple):
    """What the catalogues of one language hold. `problems` are those of the deck's own words."""

    catalogue: Catalogue
    phrases: Phrases
    problems: tuple[Diagnostic, ...]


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


def read_catalogue(deck: Deck, language: str) -> Words:
    """The deck's phrases win over cardgen's, and `de-CH` over `de`. Raises DeckError."""
    entries: dict[Phrase, CatalogueEntry] = {}
    phrases = dict(shipped_for(language))
    problems: list[Diagnostic] = []
    bad_phrases: list[Diagnostic] = []
    for tag in accumulate(language.split("-"), "{}-{}".format):
        for file in catalogue_files(deck, tag):
            parsed = parse(catalogue_bytes(deck, file) or b"", file)
            phrases |= _phrases_in(parsed, file, bad_phrases)
            if tag == language:
                entries |= _words_in(parsed, file, problems)
    notes = (*bad_phrases, *_left_in_english(deck, language, phrases))
    return Words(Catalogue(entries), Phrases(language, phrases, notes), tuple(problems))


def _words_in(catalogue: PoFile, file: Path, problems: list[Diagnostic]) -> dict[Phrase, CatalogueEntry]:
    """An obsolete entry counts too, so that undoing an edit brings its translation back."""
    entries = {}
    for phrase, entry in by_phrase(catalogue.entries).items():
        place = Place(file, entry.msgstr_line)
        if len(entry.forms[0]) > limits.TEXT_CHARACTERS:
            message = f"this translation is longer than the limit of {limits.TEXT_CHARACTERS:,} characters"
            raise refusal("limit", place, message, "Shorten it.")
        if phrase.context != CONTEXT and (text := clean(entry.forms[0], place, problems.append).strip()):
            entries[phrase] = CatalogueEntry(text, place, entry.is_fuzzy)
    return entries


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


def has_shipped(language: str) -> bool:
    """Whether cardgen's own phrases need no translator."""
    base = language.lower().partition("-")[0]
    return base == "en" or (bundled.LANGUAGES / f"{base}.po").is_file()


def shipped() -> dict[str, Translations]:
    """By language."""
    return {file.stem: shipped_for(file.stem) for file in sorted(bundled.LANGUAGES.glob("*.po"))}


@cache
def shipped_for(language: str) -> Translations:
    base, *rest = language.lower().split("-")
    if not (file := bundled.LANGUAGES / f"{base}.po").is_file():
        return {}
    data = file.read_bytes()
    if base == "de" and {"ch", "li"}.intersection(rest):
        data = data.replace("ß".encode(), b"ss")
    return _phrases_in(parse(data, file), file, [])


def english_entries() -> list[PoEntry]:
    """An empty entry for each of cardgen's phrases."""
    return parse(TEMPLATE.read_bytes(), TEMPLATE).entries


def _left_in_english(deck: Deck, language: str, found: Translations) -> Iterator[Diagnostic]:
    phrases = [] if has_shipped(language) else [entry.text for entry in english_entries()]
    if missing := [text for text in phrases if text not in found]:
        some = f"{len(missing)} of the {len(phrases)} phrases" if found else "the phrases"
        message = f"{some} that cardgen adds to sheets, booklet and box stay English"
        hint = f"`cardgen translate DECK {language}` adds them to the catalogue, to be filled in."
        if language == deck.as_written.language:  # A translation's problems all name their language.
            message = f"in `{language}`, {message}"
            hint = f"Translate the entries of {TEMPLATE} in `languages/{language}.po`."
        yield note("english-phrases", Place(deck.source), message, hint)


def _phrases_in(catalogue: PoFile, file: Path, problems: list[Diagnostic]) -> Translations:
    """Entries that are empty, fuzzy or faulty are left out."""
    entries = [entry for entry in catalogue.entries if entry.context == CONTEXT and not entry.is_fuzzy]
    # A tool that updates a catalogue from the deck alone marks these as obsolete, so such count too.
    entries.sort(key=lambda entry: not entry.is_obsolete)
    plurals = _plurals(catalogue.settings.get("Plural-Forms", ""), file) if entries else []
    found = {}
    for entry in (entry for entry in entries if all(entry.forms)):
        if fault := _fault(entry, max(plurals) + 1):
            message = f"the translation of `{entry.text}` {fault[0]}, and is not used"
            problems.append(warning("bad-phrase", Place(file, entry.first_line), message, fault[1]))
        else:
            found[entry.text] = PhraseForms(entry.forms, plurals)
    return found


def _plurals(header: str, file: Path) -> list[int]:
    try:
        rule = gettext.c2py(found[1].strip() if (found := _PLURAL.search(header)) else "n != 1")
        return [max(0, rule(number)) for number in range(200)]
    except (ValueError, ArithmeticError) as cause:
        message = f"the `Plural-Forms` of `{file.name}` cannot be read"
        raise refusal("bad-catalogue", Place(file), message, _PLURALS_HINT) from cause


def _fault(entry: PoEntry, needed: int) -> tuple[str, str] | None:
    """What is wrong, and a hint. A plural form may spell its `{count}` out."""
    if entry.plural and len(entry.forms) < needed:
        return f"has {len(entry.forms)} of its {needed} plural forms", _PLURALS_HINT
    given = set(PLACEHOLDER.findall(entry.text))
    for form in entry.forms:
        used = set(PLACEHOLDER.findall(form))
        lost = given - used - ({"count"} if entry.plural else set())
        for names, what in ((used - given, "has the unknown"), (lost, "lacks")):
            if names:
                braced = listing(f"`{{{name}}}`" for name in sorted(names))
                return f"{what} {braced}", "Keep each word in braces as it is in English."
    return None
