"""The glossary, made from the deck: each keyword in bold, and its reminder."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

from cardgen.booklet import blocks as b
from cardgen.booklet.typesetter import Span
from cardgen.model.deck import Deck
from cardgen.text.keywords import PLACEHOLDER
from cardgen.text.phrases import phrases_for


def glossary(deck: Deck) -> Iterator[b.Text]:
    """A paragraph for each keyword that has a reminder, from A to Z. `Poison $n` reads as `Poison N`."""
    phrases = phrases_for(deck)
    for keyword in sorted(filter(deck.keywords.get, deck.keywords), key=_alphabetical):
        place, reminder = deck.keyword_places.get(keyword), deck.keywords[keyword]
        if reminder.startswith("(") and reminder.find(")") == len(reminder) - 1:
            reminder = reminder[1:-1]
        # Translators: a keyword in the glossary, before its meaning.
        term = phrases.gettext("{keyword}:", keyword=_with_capitals(keyword, keyword))
        name = Span(term, place, bold=True, accent=True, markup=True)
        yield b.Text((name, Span(f" {_with_capitals(reminder, keyword)}", place, markup=True)))


def _with_capitals(text: str, keyword: str) -> str:
    own = {bare or braced for bare, braced in PLACEHOLDER.findall(keyword)}
    # `{$color}` is an icon only on a card, once the value is known.
    text = text.replace("{$", "\\{$")
    return PLACEHOLDER.sub(lambda it: name.upper() if (name := it[1] or it[2]) in own else it[0], text)


def _alphabetical(keyword: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", keyword.casefold())))
