"""The gettext catalogues of cardgen's own words: those that it ships, and a deck's."""

from __future__ import annotations

import gettext
import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from pathlib import Path

import polib

from cardgen import bundled, limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, listing, note, refusal, warning
from cardgen.model.deck import Deck
from cardgen.storage.deck_folder import read_bytes
from cardgen.text.translations import PLACEHOLDER, PhraseForms, Translations

#: The `msgctxt` that tells cardgen's words from a deck's own.
CONTEXT = "cardgen"
TEMPLATE = bundled.LANGUAGES / "cardgen.pot"
_ENTRY_START = re.compile(r'\s*(?:#~\s+)?msgid\s+"')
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


def check_entry_lengths(text: str, file: Path) -> None:
    """Raises DeckError. polib's time grows with the square of an entry's lines."""
    start = 1
    for number, line in enumerate(text.splitlines(), 1):
        if _ENTRY_START.match(line):
            start = number
        elif number - start >= limits.ENTRY_LINES:
            message = f"this entry is longer than the limit of {limits.ENTRY_LINES:,} lines"
            raise refusal("limit", Place(file, start), message, "Shorten its texts and comments.")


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
    phrases = [entry.msgid for entry in polib.pofile(str(TEMPLATE))]
    if missing := [text for text in phrases if text not in found]:
        some = f"{len(missing)} of the {len(phrases)} phrases" if found else "the phrases"
        message = f"in `{deck.language}`, {some} that cardgen adds to sheets, booklet and box stay English"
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
    catalogue = _catalogue(data, file)
    entries = [entry for entry in catalogue if entry.msgctxt == CONTEXT and "fuzzy" not in entry.flags]
    # A tool that updates a catalogue from the deck alone marks these as obsolete, so such count too.
    entries.sort(key=lambda entry: not entry.obsolete)
    if not entries:
        return {}, ()
    plural, needed = _plural_rule(catalogue.metadata.get("Plural-Forms", ""), file)
    found, problems = {}, []
    for entry in entries:
        forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        if not all(forms):
            continue
        if fault := _fault(entry, forms, needed):
            message = f"the translation of `{entry.msgid}` {fault[0]}, and is not used"
            problems.append(warning("bad-phrase", Place(file, entry.linenum or 1), message, fault[1]))
        else:
            found[entry.msgid] = PhraseForms(forms, plural)
    return found, tuple(problems)


def _catalogue(data: bytes, file: Path) -> polib.POFile:
    try:
        # The line break keeps polib from taking the text for a file's name.
        text = data.decode(polib.detect_encoding(data.decode("latin-1").replace("\0", "") + "\n"))
        check_entry_lengths(text, file)
        return polib.pofile(text.removeprefix("\ufeff") + "\n")
    except (OSError, ValueError, LookupError) as cause:
        line = re.search(r"\(line (\d+)\)", str(cause))  # polib gives it in no other way.
        place = Place(file, int(line[1])) if line else Place(file)
        hint = "Check its quotes, and save it as UTF-8."
        raise refusal("bad-catalogue", place, f"`{file.name}` is not a gettext catalogue", hint) from cause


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


def _fault(entry: polib.POEntry, forms: list[str], needed: int) -> tuple[str, str] | None:
    """What is wrong, and a hint. A plural form may spell its `{count}` out."""
    if entry.msgid_plural and len(forms) < needed:
        return f"has {len(forms)} of its {needed} plural forms", _PLURALS_HINT
    given = set(PLACEHOLDER.findall(entry.msgid))
    for form in forms:
        used = set(PLACEHOLDER.findall(form))
        lost = given - used - ({"count"} if entry.msgid_plural else set())
        for names, what in ((used - given, "has the unknown"), (lost, "lacks")):
            if names:
                braced = listing(f"`{{{name}}}`" for name in sorted(names))
                return f"{what} {braced}", "Keep each word in braces as it is in English."
    return None
