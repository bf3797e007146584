"""The `translate` job, what is wrong with a translation, and changing one text of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError, Diagnostic, Place, has_errors, listing, usage_error, warning
from cardgen.loader import read_rulebook
from cardgen.loader.characters import decode
from cardgen.loader.expand.substitution import mentioned_names
from cardgen.loader.languages import updating
from cardgen.loader.languages.po_files import catalogue_bytes, catalogue_files, read_catalogue
from cardgen.loader.languages.tags import field_suffix, spelled_tag
from cardgen.loader.languages.translating import context_of
from cardgen.loader.report import LoadReport, brief
from cardgen.model.catalogue import RULEBOOK, TEMPLATE, Phrase
from cardgen.model.deck import Card, Deck
from cardgen.model.values import as_text
from cardgen.pipeline.printed_words import printed_phrases
from cardgen.storage.rewriting import Rewrite, rewrite_files

#: `{{ expression }}`, `{icon}`, and a picture of the rulebook.
_KEPT = re.compile(r"\{\{[^{}]*+\}\}|(?<![\\$])\{[\w-]++\}|(?<=\]\()[^()\s]++")


class Updated(NamedTuple):
    """A catalogue, and how many of its texts are in each state."""

    language: str
    file: Path
    done: int
    outdated: int
    missing: int


class FieldText(NamedTuple):
    """A card's text as typed in both languages. `column` names the field that translates it, if any."""

    phrase: Phrase
    translation: str
    is_outdated: bool = False
    column: str = ""


def update_catalogue(deck: Deck, language: str) -> Updated:
    """Write the catalogue, or bring it up to date. Raises DeckError, and then leaves it as it was."""
    if has_errors(deck.diagnostics):
        raise DeckError(*deck.diagnostics)
    if (tag := spelled_tag(deck, language)) == deck.language:
        raise usage_error(f"{deck.name} is written in `{tag}`", "Name the language to translate it into.")
    if deck.rulebook:  # Without it, all its translations would be set aside.
        read_rulebook(deck.folder, deck.rulebook)
    file, (known, _) = catalogue_file(deck, tag), read_catalogue(deck, tag)
    inherited = {phrase for phrase, it in known.entries.items() if it.place.file != file}
    phrases = {it: place for it, place in printed_phrases(deck, tag)[0].items() if it not in inherited}
    before = catalogue_bytes(deck, file)
    after = updating.updated(decode(before or b"", file, LoadReport()), file, deck, tag, phrases).encode()
    if after != before:
        rewrite_files(deck.folder.root, {file: Rewrite(before, after)})
    entries = map(read_catalogue(deck, tag)[0].entries.get, phrases)
    states = Counter(entry and entry.is_outdated for entry in entries)
    return Updated(tag, file, states[False], states[True], states[None])


def catalogue_file(deck: Deck, language: str) -> Path:
    """The deck's own catalogue, which need not exist."""
    return catalogue_files(deck, language)[-1]


def field_text(deck: Deck, card: Card, name: str) -> FieldText | None:
    """For a card of a translated deck. None unless the field is typed as one text."""
    node = card.origin.typed.get(name) or card.origin.turn.get(name)
    if node is None or not isinstance(node.value, str):
        return None
    phrase = Phrase(context_of(card, name), node.value.strip())
    wanted = {(it + field_suffix(deck.language)).lower() for it in (name, phrase.context)}
    for column, given in card.origin.translations.items():
        if column.lower() in wanted:
            return FieldText(phrase, as_text(given.plain()), column=column)
    entry = deck.catalogue.entry(phrase)
    return FieldText(phrase, entry.text, entry.is_outdated) if entry else FieldText(phrase, "")


def with_translation(deck: Deck, text: str, phrase: Phrase, translation: str) -> str:
    """The text of a translated deck's catalogue with one entry set. Give no text to start a catalogue."""
    file = catalogue_file(deck, deck.language)
    text = text if text.strip() else updating.updated("", file, deck.original or deck, deck.language, {})
    return updating.with_translation(text, file, phrase, translation)


def translation_problems(deck: Deck) -> Iterator[Diagnostic]:
    """What a translated deck prints in its first language, and what its translations have lost."""
    if deck.original is None or has_errors(deck.diagnostics):
        return
    phrases, cards = printed_phrases(deck, deck.language)
    entries = {phrase: deck.catalogue.entry(phrase) for phrase in phrases}
    gone = [phrase for phrase in deck.catalogue.entries if phrase not in phrases]
    earlier = updating.earlier_wordings((phrase for phrase, it in entries.items() if not it), gone)
    command = f"`cardgen translate DECK {deck.language}`"
    name = catalogue_file(deck, deck.language).relative_to(deck.folder.root).as_posix()
    for phrase, entry in entries.items():
        found: Diagnostic | None
        quoted = f"`{brief(phrase.text)}`"
        if entry and not entry.is_outdated:
            found = _lost(phrase, entry.text, entry.place)
        elif entry or phrase in earlier:
            hint = "Correct it, and take out its `#, fuzzy`, which Poedit shows as Needs work."
            hint = hint if entry else f"The text has changed. Run {command}, and correct it in `{name}`."
            place = (entry or deck.catalogue.entries[earlier[phrase]]).place
            found = warning("untranslated", place, f"the translation of {quoted} is out of date", hint)
            found = found.or_several(quoted, "the translations of {} are out of date")
        else:
            hint = f"Run {command}, and fill in `{name}`."
            found = warning("untranslated", phrases[phrase], f"{quoted} has no translation", hint)
            found = found.or_several(quoted, "{} have no translation")
        if found:
            yield found.about(*cards[phrase])
    yield from _lost_in_columns(deck)


def _lost_in_columns(deck: Deck) -> Iterator[Diagnostic]:
    suffix = field_suffix(deck.language)
    for card in deck.cards:
        for column, node in card.origin.translations.items():
            name = column[: -len(suffix)]
            if column.lower().endswith(suffix) and name != "art" and name in card.origin.typed:
                phrase = Phrase(name, as_text(card.origin.typed[name].plain()))
                if found := _lost(phrase, as_text(node.plain()), node.place):
                    yield replace(found, cards=(card.id,))


def _lost(phrase: Phrase, translation: str, place: Place) -> Diagnostic | None:
    def parts(text: str) -> Counter[str]:
        names = [] if phrase.context in (RULEBOOK, TEMPLATE) else mentioned_names(text)
        kept = Counter("".join(part.split()) for part in _KEPT.findall(text))
        return kept + Counter(f"${name}" for name in names)

    if not (lost := parts(phrase.text) - parts(translation)):
        return None
    message = f"the translation of `{brief(phrase.text)}` has lost {listing(f'`{brief(it)}`' for it in lost)}"
    return warning("bad-translation", place, message, "Copy it into the translation, letter for letter.")
