"""From a command's DECK to a Deck, in the languages that are asked for."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.diagnostics import DeckError, Diagnostic, has_errors, merged, usage_error
from cardgen.loader import default_decks, locate, read_deck, translated
from cardgen.model.deck import Deck
from cardgen.options.values import NO_OPTIONS, LoadOptions

PathLike = str | os.PathLike[str]


def find_decks(names: Sequence[str] | None) -> list[Path]:
    """The files of the named decks, or of the default ones. Raises DeckError for an unknown name."""
    return list(dict.fromkeys(map(locate, names or ()))) or default_decks()


def find_deck(name: str | None) -> Path:
    """For a job that takes one. Raises DeckError if there are several to choose from."""
    found = find_decks([name] if name else ())
    if len(found) > 1:
        names = ", ".join(path.parent.name for path in found)
        raise usage_error("this command takes one deck, and there are several here", f"Name one of: {names}.")
    return found[0]


def open_deck(name: PathLike | Deck, options: LoadOptions = NO_OPTIONS) -> Deck:
    """As much of the deck as can be read, with its problems in `diagnostics`. Raises DeckError for none."""
    if isinstance(name, Deck):
        return name
    deck, problems = read_deck(locate(os.fspath(name)), options)
    if deck is None:
        raise DeckError(*merged(problems))
    return replace(deck, diagnostics=merged(problems))


def in_languages(deck: Deck, wanted: str | None) -> list[Deck]:
    """The deck in each language of `--lang`: `de`, `de,fr` or `all`. For None it stays as it is."""
    if not wanted:
        return [deck]
    tags = deck.languages if wanted.strip().lower() == "all" else wanted.split(",")
    return list({it.language: it for it in (translated(deck, tag) for tag in tags)}.values())


def in_language_of_print(deck: Deck, printed: str, asked: str | None) -> Deck:
    """Unless a language is `asked` for, a deck is compared with an earlier print in that print's own."""
    is_free = not (asked or deck.translation) and printed in deck.other_languages
    return translated(deck, printed) if is_free else deck


def told_in(deck: Deck, problems: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The problems, each saying which translation it is in."""
    return tuple(replace(item, language=deck.language) if deck.translation else item for item in problems)


def require_valid(deck: Deck) -> Deck:
    """Raises DeckError if the deck was read with errors."""
    if has_errors(deck.diagnostics):
        raise DeckError(*deck.diagnostics)
    return deck
