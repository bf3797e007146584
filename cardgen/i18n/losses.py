"""What a translation has lost of its text: an icon, a `$name`, a picture or a keyword."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from cardgen.diagnostics import Diagnostic, Place, brief, doubt, listing, warning
from cardgen.model.deck import Card, Deck
from cardgen.model.language import KEYWORD, RULEBOOK, TEMPLATE, Phrase, field_suffix
from cardgen.model.values import NAME, Value, as_text, mentioned_names, yes_or_no
from cardgen.text.keywords import NAMING_FIELDS, keywords_of

#: `{{ expression }}`, `{icon}`, and a picture of the rulebook.
_KEPT = re.compile(r"\{\{[^{}]*+\}\}|(?<![\\$])\{[\w-]++\}|(?<=\]\()[^()\s]++")
_PATH = re.compile(rf"\$\{{?({NAME}(?:\.{NAME})*+)")


def losses(deck: Deck, printed: Mapping[Phrase, list[str]]) -> Iterator[Diagnostic]:
    """For a translated deck, and its phrases with the cards that print them."""
    yield from (*_in_catalogue(deck, printed), *_in_columns(deck), *_of_keywords(deck))


def _in_catalogue(deck: Deck, printed: Mapping[Phrase, list[str]]) -> Iterator[Diagnostic]:
    for phrase, cards in printed.items():
        if (entry := deck.catalogue.entry(phrase)) and not entry.is_outdated:
            yield from (it.about(*cards) for it in _lost(phrase, entry.text, entry.place))


def _in_columns(deck: Deck) -> Iterator[Diagnostic]:
    suffix = field_suffix(deck.language)
    for card in deck.cards:
        for column, node in card.origin.translations.items():
            name = column[: -len(suffix)]
            if column.lower().endswith(suffix) and name != "art" and name in card.origin.typed:
                phrase = Phrase(name, as_text(card.origin.typed[name].plain()))
                yield from (it.about(card.id) for it in _lost(phrase, as_text(node.plain()), node.place))


def _lost(phrase: Phrase, translation: str, place: Place) -> Iterator[Diagnostic]:
    def parts(text: str) -> Counter[str]:
        return Counter("".join(part.split()) for part in _KEPT.findall(text))

    lost = list(parts(phrase.text) - parts(translation))
    if phrase.context not in (RULEBOOK, TEMPLATE):
        lost += _lost_names(phrase.text, translation)
    if lost:
        names = listing(f"`{brief(it)}`" for it in lost)
        message = f"the translation of `{brief(phrase.text)}` has lost {names}"
        yield doubt("bad-translation", place, message, "Copy it into the translation, letter for letter.")


def _lost_names(text: str, translation: str) -> Iterator[str]:
    """One part of a value may stand in for another, as `$suit.plural` for `$suit.name`."""

    def paths(text: str, name: str) -> set[str]:
        return {path for path in _PATH.findall(text) if path.partition(".")[0] == name}

    kept = mentioned_names(translation)
    for name in mentioned_names(text):
        before = paths(text, name)
        after = paths(translation, name) if name in kept else set()
        if len(after) < len(before):
            yield from (f"${path}" for path in sorted(before - after))


def _of_keywords(deck: Deck) -> Iterator[Diagnostic]:
    """The cards are compared as they print, since a keyword or its number may come from a `$name`."""
    if not deck.translation or not deck.keywords:
        return
    first, own = keywords_of(deck.as_written), keywords_of(deck)
    spelled = {it: deck.catalogue.translate(KEYWORD, it, Place(deck.source))[0] for it in first.reminders}
    spelled = {keyword: " ".join(translation.split()) for keyword, translation in spelled.items()}
    for card in deck.cards:
        has_reminders = yes_or_no(as_text(card.fields.get("reminders", ""))) is not False
        for name, text, translation in _translated_texts(card):
            kept = own.find(translation)
            reminded = Counter(it.keyword for it in kept if it.reminder)
            for use in first.find(text):
                keyword = spelled[use.keyword]
                is_present = any(it.keyword == keyword for it in kept)
                if use.reminder and has_reminders and not reminded[keyword]:
                    yield _lost_keyword(deck, card, Phrase(name, text), use.keyword, keyword, True)
                elif not is_present:
                    yield _lost_keyword(deck, card, Phrase(name, text), use.keyword, keyword, False)
                elif use.reminder:
                    reminded[keyword] -= 1


def _translated_texts(card: Card) -> Iterator[tuple[str, str, str]]:
    """Each text that may hold keywords and is translated: its field, and its words in both languages."""
    for name, before in card.untranslated.items():
        if name not in NAMING_FIELDS:
            yield from ((name, *pair) for pair in _pairs(before, card.fields[name]) if pair[0] != pair[1])


def _pairs(before: Value, after: Value) -> Iterator[tuple[str, str]]:
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        before, after = (*before, *before.values()), (*after, *after.values())
    if isinstance(before, tuple) and isinstance(after, tuple) and len(before) == len(after):
        for pair in zip(before, after, strict=True):
            yield from _pairs(*pair)
    else:
        yield _as_lines(before), _as_lines(after)


def _as_lines(value: Value) -> str:
    return "\n".join(map(as_text, value if isinstance(value, tuple) else [value])).strip()


def _lost_keyword(
    deck: Deck, card: Card, phrase: Phrase, keyword: str, translation: str, had_reminder: bool
) -> Diagnostic:
    """Without its reminder the card says less. Otherwise only a word is no longer bold."""
    place = card.places[phrase.context]
    is_in_column = any(node.place == place for node in card.origin.translations.values())
    if (entry := deck.catalogue.entry(phrase)) and not is_in_column:
        place = entry.place
    message = f"the translation of `{brief(phrase.text)}` has lost the keyword `{translation}`"
    hint = "Write it letter for letter" + (", alone on its line." if had_reminder else ".")
    if (own := deck.catalogue.entry(Phrase(KEYWORD, keyword))) is None or own.is_outdated:
        hint = f"Translate the keyword itself too, in the catalogue's entry with `{KEYWORD}`."
    if had_reminder:
        found = doubt("bad-translation", place, f"{message}, and so its reminder", hint)
    else:
        found = warning("bad-translation", place, message, hint)
    return found.about(card.id)
