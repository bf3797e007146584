"""The gettext catalogues of cardgen's own words: those that it ships, and a deck's."""

from __future__ import annotations

import gettext
import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path

from cardgen import bundled
from cardgen.diagnostics import DeckError, Diagnostic, Place, listing, note, refusal, warning
from cardgen.model.deck import Deck
from cardgen.storage.deck_folder import read_bytes
from cardgen.text.po_format import PoEntry, parse
from cardgen.text.translations import PLACEHOLDER, PhraseForms, Translations

#: The `msgctxt` that tells cardgen's words from a deck's own.
CONTEXT = "cardgen"
TEMPLATE = bundled.LANGUAGES / "cardgen.pot"
_PLURAL = re.compile(r"\bplural\s*=([^;]*)")
_PLURALS_HINT = "Set the language in a translator's tool, which writes `Plural-Forms`."


def shipped() -> dict[str, Translations]:
    """By language."""
    return {file.stem: _read(file)[0] for file in sorted(bundled.LANGUAGES.glob("*.po"))}


def translations_for(deck: Deck) -> tuple[Translations, tuple[Diagnostic, ...]]:
    """The deck's catalogues win over cardgen's, and `de-CH` over `de`."""
    language, *rest = deck.language.lower().split("-")
    found: dict[str, PhraseForms] = {}
    problems: list[Diagnostic] = []
    if has_words := (file := bundled.LANGUAGES / f"{language}.po").is_file():
        found |= _read(file)[0]
        if language == "de" and {"ch", "li"}.intersection(rest):
            found = {
                text: it._replace(forms=[form.replace("ß", "ss") for form in it.forms])
                for text, it in found.items()
            }
    for file in reversed(list(_own_files(deck, problems))):
        try:
            own, faults = _read(file)
            found |= own
            problems += faults
        except DeckError as failure:
            problems += failure.diagnostics
    if not has_words and language != "en":
        problems += _left_in_english(deck, found)
    return found, tuple(dict.fromkeys(problems))


def english_entries() -> list[PoEntry]:
    """An empty entry for each of cardgen's phrases."""
    return parse(TEMPLATE.read_bytes(), TEMPLATE).entries


def _own_files(deck: Deck, problems: list[Diagnostic]) -> Iterator[Path]:
    """The nearest first."""
    parts = deck.language.split("-")
    names = dict.fromkeys(joint.join(parts[:end]) for end in range(len(parts), 0, -1) for joint in "-_")
    # An expansion that lies beside its base game keeps its catalogues in a folder of its name.
    folders = (f"languages/{deck.source.stem}", "languages")
    for name, home, folder in product(names, (deck.folder.root, *deck.folder.bases), folders):
        if os.path.lexists(home / (file := f"{folder}/{name}.po")):
            try:
                yield deck.folder.find(file, Place(deck.source), base=home)
            except DeckError as failure:
                problems += failure.diagnostics


def _left_in_english(deck: Deck, found: Translations) -> Iterator[Diagnostic]:
    phrases = [entry.text for entry in english_entries()]
    if missing := [text for text in phrases if text not in found]:
        some = f"{len(missing)} of the {len(phrases)} phrases" if found else "the phrases"
        language = "" if deck.original else f"in `{deck.language}`, "  # A translation's problems all say so.
        message = f"{language}{some} that cardgen adds to sheets, booklet and box stay English"
        hint = f"Translate the entries of {TEMPLATE} in `languages/{deck.language}.po`."
        if deck.original:
            hint = f"`cardgen translate DECK {deck.language}` adds them to the catalogue, to be filled in."
        yield note("english-phrases", Place(deck.source), message, hint)


def _read(file: Path) -> tuple[Translations, tuple[Diagnostic, ...]]:
    return _parsed(read_bytes(file, Place(file)), file)


@lru_cache(maxsize=16)
def _parsed(data: bytes, file: Path) -> tuple[Translations, tuple[Diagnostic, ...]]:
    """Entries that are empty, fuzzy or faulty are left out. Raises DeckError for a broken file."""
    if f'"{CONTEXT}"'.encode() not in data.replace(b"\0", b""):  # Most hold only the deck's own words.
        return {}, ()
    catalogue = parse(data, file)
    entries = [entry for entry in catalogue.entries if entry.context == CONTEXT and not entry.is_fuzzy]
    # A tool that updates a catalogue from the deck alone marks these as obsolete, so such count too.
    entries.sort(key=lambda entry: not entry.is_obsolete)
    if not entries:
        return {}, ()
    plural, needed = _plural_rule(catalogue.settings.get("Plural-Forms", ""), file)
    found, problems = {}, []
    for entry in entries:
        if not all(entry.forms):
            continue
        if fault := _fault(entry, needed):
            message = f"the translation of `{entry.text}` {fault[0]}, and is not used"
            problems.append(warning("bad-phrase", Place(file, entry.first_line), message, fault[1]))
        else:
            found[entry.text] = PhraseForms(entry.forms, plural)
    return found, tuple(problems)


def _plural_rule(header: str, file: Path) -> tuple[Callable[[int], int], int]:
    """What takes a number to its form, and how many forms that needs."""
    try:
        rule = gettext.c2py(found[1].strip() if (found := _PLURAL.search(header)) else "n != 1")
        # Every language's rule repeats itself from here on.
        forms = [rule(number) for number in range(200)]
    except (ValueError, ArithmeticError) as cause:
        message = f"the `Plural-Forms` of `{file.name}` cannot be read"
        raise refusal("bad-catalogue", Place(file), message, _PLURALS_HINT) from cause
    return lambda number: max(0, forms[min(number, 100 + number % 100)]), max(forms) + 1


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
