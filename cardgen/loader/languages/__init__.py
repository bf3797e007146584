"""A deck in its other languages."""

from __future__ import annotations

from dataclasses import replace

from cardgen.diagnostics import listing, usage_error
from cardgen.loader.report import brief
from cardgen.model.deck import Deck


def translated(deck: Deck, language: str) -> Deck:
    """The deck in one of its `languages`. Raises DeckError for a language that it does not list."""
    deck = deck.original or deck
    tag = listed_language(deck, language)
    return deck if tag == deck.language else replace(deck, language=tag, original=deck)


def listed_language(deck: Deck, typed: str) -> str:
    """The tag as the deck spells it."""
    for tag in deck.languages:
        if tag.lower() == typed.strip().replace("_", "-").lower():
            return tag
    known = listing(f"`{tag}`" for tag in deck.languages)
    hint = f"It has {known}. To add one, list it under `languages:` and run `cardgen translate`."
    raise usage_error(f"{deck.name} has no language `{brief(typed)}`", hint)
