"""The `translate` job, what is wrong with a translation, and changing one text of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import (
    DeckError,
    Diagnostic,
    brief,
    has_errors,
    short_path,
    typed,
    usage_error,
    warning,
)
from cardgen.i18n import updating
from cardgen.i18n.catalogues import catalogue_bytes, catalogue_files, read_catalogue
from cardgen.i18n.losses import losses
from cardgen.i18n.rewording import earlier_wordings
from cardgen.jobs.printed_words import printed_phrases
from cardgen.loader import read_rulebook
from cardgen.loader.languages import context_of, spelled_tag
from cardgen.model.deck import Card, Deck
from cardgen.model.language import Phrase, field_suffix
from cardgen.model.values import as_text
from cardgen.storage.output import Rewrite, rewrite_files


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
    change, phrases = updated_catalogue(deck, language)
    tag = spelled_tag(deck, language)
    file = catalogue_file(deck, tag)
    if change.after != change.before:
        rewrite_files(deck.folder.root, {file: change})
    entries = map(read_catalogue(deck, tag).catalogue.entries.get, phrases)
    states = Counter(entry and entry.is_outdated for entry in entries)
    return Updated(tag, file, states[False], states[True], states[None])


def updated_catalogue(deck: Deck, language: str) -> tuple[Rewrite, Collection[Phrase]]:
    """The catalogue as it is and as it should be, and its phrases."""
    if has_errors(deck.diagnostics):
        raise DeckError(*deck.diagnostics)
    if (tag := spelled_tag(deck, language)) == deck.language:
        raise usage_error(f"{deck.name} is written in `{tag}`", "Name the language to translate it into.")
    if deck.rulebook:  # Without it, all its translations would be set aside.
        read_rulebook(deck.folder, deck.rulebook)
    file, known = catalogue_file(deck, tag), read_catalogue(deck, tag).catalogue
    inherited = {phrase for phrase, it in known.entries.items() if it.place.file != file}
    phrases = {it: place for it, place in printed_phrases(deck, tag)[0].items() if it not in inherited}
    before = catalogue_bytes(deck, file)
    return Rewrite(before, updating.updated(before or b"", file, deck, tag, phrases)), phrases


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


def with_translation(deck: Deck, data: bytes, phrase: Phrase, translation: str) -> bytes:
    """The catalogue of a translated deck with one entry set. Give no bytes to start a catalogue."""
    file = catalogue_file(deck, deck.language)
    data = data if data.strip() else updating.updated(b"", file, deck.as_written, deck.language, {})
    return updating.with_translation(data, file, phrase, translation)


def translation_problems(deck: Deck) -> Iterator[Diagnostic]:
    """What a translated deck prints in its first language, and what its translations have lost."""
    if deck.translation is None or has_errors(deck.diagnostics):
        return
    phrases, cards = printed_phrases(deck, deck.language)
    entries = {phrase: deck.catalogue.entry(phrase) for phrase in phrases}
    earlier = earlier_wordings(phrases, deck.catalogue.entries)
    command = f"`cardgen translate {typed(short_path(deck.source))} {deck.language}`"
    name = catalogue_file(deck, deck.language).relative_to(deck.folder.root).as_posix()
    for phrase, entry in entries.items():
        quoted = f"`{brief(phrase.text)}`"
        if entry and not entry.is_outdated:
            continue
        if entry or phrase in earlier:
            hint = "Correct it, and take out its `#, fuzzy`, which Poedit shows as Needs work."
            hint = hint if entry else f"The text has changed. Run {command}, and correct it in `{name}`."
            place = (entry or deck.catalogue.entries[earlier[phrase]]).place
            found = warning("untranslated", place, f"the translation of {quoted} is out of date", hint)
            found = found.or_several(quoted, "the translations of {} are out of date")
        else:
            hint = f"Fill it in, in `{name}`. If it is not listed there yet, run {command}."
            found = warning("untranslated", phrases[phrase], f"{quoted} has no translation", hint)
            found = found.or_several(quoted, "{} have no translation")
        yield found.about(*cards[phrase])
    yield from losses(deck, cards)
