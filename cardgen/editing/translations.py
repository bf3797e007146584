"""Typing translations, and keeping the catalogues in step with the texts that they translate."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen.diagnostics import DeckError
from cardgen.editing import settings
from cardgen.editing.editor import Editor
from cardgen.editing.identities import seen
from cardgen.i18n import updating
from cardgen.i18n.catalogues import catalogue_bytes
from cardgen.i18n.rewording import earlier_wordings
from cardgen.jobs.printed_words import printed_phrases, rulebook_phrases
from cardgen.jobs.translate import FieldText, catalogue_file, field_text, updated_catalogue, with_translation
from cardgen.loader import translated
from cardgen.loader.languages import spelled_tag
from cardgen.model.deck import Card, Deck
from cardgen.model.language import RULEBOOK, TEMPLATE, Phrase
from cardgen.model.values import as_text
from cardgen.storage.output import Rewrite


def with_one_translated(
    editor: Editor, card: Card, language: str | None
) -> tuple[Deck, Card, dict[str, FieldText]]:
    """The deck with only one card translated, which is quick, that card, and its printed texts by field."""
    if language not in (deck := editor.deck()).other_languages:
        return deck, card, {}
    alone = translated(_with_only(deck, [card]), language)
    [done], (printed, _) = alone.cards, printed_phrases(alone, language, editor.renderers)
    found = {name: field_text(alone, done, name) for name in done.fields}
    texts = {name: text for name, text in found.items() if text and (text.column or text.phrase in printed)}
    translation = alone.translation and alone.translation._replace(original=deck)
    cards = tuple(done if it is card else it for it in deck.cards)
    return replace(alone, translation=translation, cards=cards), done, texts


def translation_of(deck: Deck, language: str, phrase: Phrase) -> str:
    entry = translated(_with_only(deck, []), language).catalogue.entry(phrase)
    return entry.text if entry else ""


def set_translation(editor: Editor, language: str, phrase: Phrase, text: str) -> None:
    """It is then no longer out of date."""
    deck = editor.deck()
    before = catalogue_bytes(deck, file := catalogue_file(deck, language))
    after = with_translation(translated(_with_only(deck, []), language), before or b"", phrase, text)
    editor.write({file: Rewrite(before, after)})


def add_language(editor: Editor, typed: str) -> str:
    """With a catalogue of all the deck's texts. For a language that it has, that is brought up to date."""
    tag = spelled_tag(deck := editor.deck(), typed)
    editor.write({catalogue_file(deck, tag): updated_catalogue(deck, tag)[0]})
    if tag not in deck.other_languages:
        settings.set_setting(editor, ["languages"], [*deck.other_languages, tag])
    return tag


def remove_language(editor: Editor, tag: str) -> None:
    """Its catalogue stays, so that no translator's work is lost."""
    settings.set_setting(
        editor, ["languages"], [it for it in editor.deck().other_languages if it != tag] or None
    )


def follow_cards(editor: Editor, before: Deck) -> None:
    """Only the cards that have changed are looked at, since this happens at each keystroke."""
    if not (after := editor.deck()).other_languages:
        return
    old, new = ({seen(card).values: card for card in deck.cards} for deck in (before, after))
    was = _with_only(before, [card for values, card in old.items() if values not in new])
    now = _with_only(after, [card for values, card in new.items() if values not in old])
    others = (card.origin for card in after.cards)
    in_use = {
        as_text(node.plain()).strip() for it in others for node in (*it.typed.values(), *it.turn.values())
    }
    for language, file in _catalogues(editor):
        earlier, later = (printed_phrases(deck, language, editor.renderers)[0] for deck in (was, now))
        gone = [it for it in earlier if it not in later and it.text not in in_use and it.context != TEMPLATE]
        _reword(editor, file, earlier, later, gone)


def follow_rulebook(editor: Editor, rulebook: Path, before: str, after: str) -> None:
    for _, file in _catalogues(editor):
        with suppress(DeckError):  # What is wrong with the text is told beside it.
            earlier, later = (rulebook_phrases(text, rulebook) for text in (before, after))
            _reword(editor, file, earlier, later, [it for it in earlier if it not in later])


def rewrite_rulebook(editor: Editor, change: Callable[[str], str]) -> None:
    """Make one change to the rulebook's texts and to their translations, which then still hold."""
    for _, file in _catalogues(editor):
        data = editor.bytes_of(file) or b""
        editor.write({file: Rewrite(data, updating.rewritten(data, file, RULEBOOK, change))})


def _reword(
    editor: Editor, file: Path, earlier: Collection[Phrase], later: Collection[Phrase], gone: Sequence[Phrase]
) -> None:
    """A text that takes the place of one other gets its translation, however little the two are alike."""
    new, lost = [it for it in later if it not in earlier], [it for it in earlier if it not in later]
    sources = earlier_wordings(later, earlier)
    for context in {it.context for it in new}:
        now, was = ([it for it in phrases if it.context == context] for phrases in (new, lost))
        sources |= zip(now, was, strict=True) if len(now) == len(was) else ()
    if new or gone:
        data = editor.bytes_of(file) or b""
        after = updating.reworded(data, file, {it: sources.get(it) for it in new}, gone)
        editor.write({file: Rewrite(data, after)})


def _catalogues(editor: Editor) -> Iterator[tuple[str, Path]]:
    """One that is missing or damaged is left alone. The checks tell of it."""
    deck = editor.deck()
    for language in deck.other_languages:
        file = catalogue_file(deck, language)
        if updating.is_readable(editor.bytes_of(file), file):
            yield language, file


def _with_only(deck: Deck, cards: Sequence[Card]) -> Deck:
    return replace(deck, cards=tuple(cards), rulebook=None)
