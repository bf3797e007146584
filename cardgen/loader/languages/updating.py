"""Writing gettext catalogues: bringing one up to date with its deck, and setting one translation."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from pathlib import Path

import polib

from cardgen import bundled
from cardgen.diagnostics import Place
from cardgen.loader.languages.po_files import parse
from cardgen.model.catalogue import Phrase
from cardgen.model.deck import Deck
from cardgen.text.phrase_files import CONTEXT, TEMPLATE

#: Comparing two texts is slow, so only this many pairs are tried.
_MOST_COMPARISONS = 50_000
_INTRODUCTION = (
    "Keep each $name, {icon} and {{ expression }} as it is, wherever your sentence needs it.\n"
    "Use a keyword's translation, letter for letter, in the texts of the cards."
)


def earlier_wordings(new: Iterable[Phrase], gone: Collection[Phrase]) -> dict[Phrase, Phrase]:
    """For each new phrase that looks like an edit of one that is gone, that one."""
    by_text = {phrase.text: phrase for phrase in gone}
    found, budget = {}, _MOST_COMPARISONS
    for phrase in new:
        budget -= len(gone)
        if phrase.text in by_text:
            found[phrase] = by_text[phrase.text]
        elif budget > 0:
            alike = [it.text for it in gone if it.context == phrase.context]
            for text in difflib.get_close_matches(phrase.text, alike, n=1, cutoff=0.6):
                found[phrase] = Phrase(phrase.context, text)
    return found


def updated(text: str, file: Path, deck: Deck, language: str, phrases: Mapping[Phrase, Place]) -> str:
    """A catalogue of these phrases. An edited one is marked fuzzy, and one that is gone stays as obsolete."""
    catalogue, found = parse(text, file)
    old = {phrase: it.entry for phrase, it in found.items()}
    added = [old.pop(phrase) for phrase in list(old) if phrase.context == CONTEXT]
    gone = {phrase: it for phrase, it in old.items() if phrase not in phrases and _holds_work(it)}
    earlier = earlier_wordings((phrase for phrase in phrases if phrase not in old), gone)
    catalogue.clear()
    for phrase, place in phrases.items():
        entry = old.get(phrase) or _successor(phrase, gone[earlier[phrase]] if phrase in earlier else None)
        entry.obsolete, entry.occurrences = False, [_reference(place, deck)]
        catalogue.append(entry)
    catalogue.extend(_cardgens_words(added, language) if phrases and not deck.base_files else added)
    for entry in gone.values():
        entry.obsolete, entry.previous_msgid, entry.previous_msgctxt = True, None, None
        catalogue.append(entry)
    catalogue.header = catalogue.header if text.strip() else _INTRODUCTION
    catalogue.metadata = {
        "Project-Id-Version": " ".join(deck.name.split()),
        **dict.fromkeys(("PO-Revision-Date", "Last-Translator", "Language-Team"), ""),
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Transfer-Encoding": "8bit",
        "X-Source-Language": deck.language.replace("-", "_"),
        **catalogue.metadata,
        "Content-Type": "text/plain; charset=UTF-8",
    }
    return str(catalogue)


def with_translation(text: str, file: Path, phrase: Phrase, translation: str) -> str:
    """The catalogue's text with one entry set and no longer fuzzy. Every other line stays as it is."""
    found = parse(text, file)[1].get(phrase)
    entry = found.entry if found else _successor(phrase, None)
    entry.msgstr, entry.obsolete = translation.strip(), False
    entry.flags = [flag for flag in entry.flags if flag != "fuzzy"]
    entry.previous_msgid = entry.previous_msgctxt = None
    ending = "\r" if "\r\n" in text else ""
    written = [line + ending for line in str(entry).rstrip("\n").split("\n")]
    lines = text.split("\n")
    if found:
        lines[found.lines.start : found.lines.stop] = written
    else:
        lines[-1:] = [*filter(None, lines[-1:]), ending, *written, ""]
    return "\n".join(lines)


def _cardgens_words(own: list[polib.POEntry], language: str) -> list[polib.POEntry]:
    """The catalogue's entries for the words that cardgen adds, and the rest if it does not ship them."""
    base = language.lower().partition("-")[0]
    if base == "en" or (bundled.LANGUAGES / f"{base}.po").is_file():
        return own
    known = {entry.msgid for entry in own}
    return own + [entry for entry in polib.pofile(str(TEMPLATE)) if entry.msgid not in known]


def _holds_work(entry: polib.POEntry) -> bool:
    return bool(entry.msgstr or entry.tcomment or any(entry.msgstr_plural.values()))


def _successor(phrase: Phrase, earlier: polib.POEntry | None) -> polib.POEntry:
    entry = polib.POEntry(msgctxt=phrase.context, msgid=phrase.text)
    if earlier and earlier.msgstr:
        entry.msgstr, entry.tcomment, entry.flags = earlier.msgstr, earlier.tcomment, copy(earlier.flags)
        # An entry without a context served this phrase already.
        if earlier.msgctxt or earlier.msgid != phrase.text:
            entry.flags = list(dict.fromkeys(("fuzzy", *entry.flags)))
            entry.previous_msgid = earlier.previous_msgid or earlier.msgid
    return entry


def _reference(place: Place, deck: Deck) -> tuple[str, str]:
    file, root = place.file, deck.folder.root
    name = file.relative_to(root).as_posix() if file.is_relative_to(root) else file.name
    return "_".join(name.split()), str(place.line or "")
