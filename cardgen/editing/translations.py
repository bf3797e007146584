"""Changing the translation of a card's text, in its column or in the catalogue."""

from __future__ import annotations

from dataclasses import replace

from cardgen.diagnostics import Place
from cardgen.editing import conflict
from cardgen.editing.editor import Editor
from cardgen.editing.values import NewValue, comparable
from cardgen.i18n.catalogues import catalogue_bytes
from cardgen.jobs.printed_words import printed_phrases
from cardgen.jobs.translate import FieldText, catalogue_file, field_text, with_translation
from cardgen.loader import translated
from cardgen.model.deck import Card, Deck
from cardgen.model.language import field_suffix
from cardgen.storage.output import Rewrite


def with_one_translated(deck: Deck, index: int, language: str | None) -> tuple[Deck, dict[str, FieldText]]:
    """The deck with only one card translated, which is quick, and that card's printed texts by field."""
    if language not in deck.other_languages:
        return deck, {}
    alone = _alone(deck, deck.cards[index], language)
    [card], (printed, _) = alone.cards, printed_phrases(alone, language)
    found = {name: field_text(alone, card, name) for name in card.fields}
    texts = {name: text for name, text in found.items() if text and (text.column or text.phrase in printed)}
    translation = alone.translation and alone.translation._replace(original=deck)
    cards = (*deck.cards[:index], card, *deck.cards[index + 1 :])
    return replace(alone, translation=translation, cards=cards), texts


def set_translation(editor: Editor, edit: NewValue) -> None:
    """Write a translation, or raise DeckError. The edit's field is named like a column: `title_de`."""
    deck, card = editor.deck(), editor.card(edit.card)
    languages = [it for it in deck.other_languages if edit.field.endswith(field_suffix(it))]
    if not languages:
        raise conflict(Place(deck.source), "the list of languages")
    alone = _alone(deck, card, language := max(languages, key=len))
    text = field_text(alone, alone.cards[0], edit.field.removesuffix(field_suffix(language)))
    if text is None:
        raise conflict(card.place, "the text that is translated")
    if text.column:
        editor.set([edit._replace(field=text.column, scope="written")])
        return
    file = catalogue_file(deck, language)
    if edit.was is not None and comparable(text.translation) not in map(comparable, (edit.was, edit.value)):
        raise conflict(Place(file), "this translation")
    before = catalogue_bytes(deck, file)
    after = with_translation(alone, before or b"", text.phrase, str(edit.value or ""))
    with editor.step("the change to a translation", typing=(language, text.phrase)):
        editor.write({file: Rewrite(before, after)})


def in_each_language(deck: Deck, card: Card) -> list[Card]:
    return [card, *(_alone(deck, card, language).cards[0] for language in deck.other_languages)]


def _alone(deck: Deck, card: Card, language: str) -> Deck:
    return translated(replace(deck, cards=(card,), rulebook=None), language)
