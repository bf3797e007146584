"""Which of a deck's texts are words that it prints, and so need translating.

The deck is translated into a made-up language that puts marks around each text, and its templates are
filled. A text whose mark turns up inside a `<text>` is printed. The others are names of files, colours, or
values that are only compared.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardgen import bundled
from cardgen.diagnostics import DeckError, Place
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.pdf import Painter
from cardgen.loader import read_rulebook, with_catalogue
from cardgen.model.deck import SIDES, Card, Deck
from cardgen.model.language import (
    CREDIT,
    KEYWORD,
    KIND,
    MARK,
    NAME,
    REMINDER,
    RULEBOOK,
    Catalogue,
    Phrase,
    has_words,
)
from cardgen.model.values import as_text
from cardgen.render import Renderer, shared_settings
from cardgen.storage.cache import Cache

_FIRST_MARK, _MARKS = 0xF0000, 0x20000
#: The box, the booklet and the virtual tabletops show these, whatever the templates do.
_ALWAYS_PRINTED = (NAME, CREDIT, KIND, KEYWORD, REMINDER, RULEBOOK)


@dataclass(frozen=True)
class _Marker(Catalogue):
    """`seen` has each phrase's number and its first place."""

    seen: dict[Phrase, tuple[int, Place]] = field(default_factory=dict)

    def translate(self, context: str, text: str, place: Place) -> tuple[str, Place]:
        if not has_words(text):
            return text, place
        number, _ = self.seen.setdefault(Phrase(context, text.strip()), (len(self.seen), place))
        mark = chr(_FIRST_MARK + number) if context not in _ALWAYS_PRINTED and number < _MARKS else ""
        # At both ends, since a template may cut off the start of a text, such as the `1.` of a list.
        return text.replace(text.strip(), mark + text.strip() + mark, 1), place


class Renderers:
    """Whoever asks again and again keeps one of these, so that the templates are not compiled each time."""

    def __init__(self) -> None:
        self._caches, self._settings = (Cache(), Cache()), object()

    def of(self, deck: Deck, low_ink: bool) -> Renderer:
        if (settings := shared_settings(deck)) != self._settings:
            self._caches, self._settings = (Cache(), Cache()), settings
        (cache := self._caches[low_ink]).refresh()
        renderer = cache.get(
            "renderer", lambda: Renderer(deck, low_ink, cache, Rasterizer(Painter()).transparent)
        )
        renderer.start(deck)
        return renderer


def printed_phrases(
    deck: Deck, language: str, renderers: Renderers | None = None
) -> tuple[dict[Phrase, Place], dict[Phrase, list[str]]]:
    """The phrases with their places, and with the cards that print them. A `title_de` takes its own out."""
    marker = _Marker()
    marked = with_catalogue(deck.as_written, language, marker)
    cards: dict[int, dict[str, None]] = {}
    for card, text in _printed_texts(marked, renderers or Renderers()):
        for mark in MARK.findall(text):
            cards.setdefault(ord(mark) - _FIRST_MARK, {})[card.id] = None
    if marked.rulebook:
        from cardgen.booklet import parse

        with suppress(DeckError):  # It is told when the booklet is made.
            parse(*read_rulebook(marked.folder, marked.rulebook)[:2], marker)
    printed = {
        phrase: place
        for phrase, (number, place) in marker.seen.items()
        if number in cards or number >= _MARKS or phrase.context in _ALWAYS_PRINTED
    }
    return printed, {phrase: list(cards.get(marker.seen[phrase][0], ())) for phrase in printed}


def rulebook_phrases(text: str, file: Path) -> list[Phrase]:
    """Raises DeckError for a text that cannot be read."""
    from cardgen.booklet import parse

    parse(text, file, marker := _Marker())
    return list(marker.seen)


def _printed_texts(deck: Deck, renderers: Renderers) -> Iterator[tuple[Card, str]]:
    cards, built_in = list(deck.cards), bundled.template_names()
    for low_ink in (False, True):
        templates = renderers.of(deck, low_ink).templates
        yield from ((card, card.title) for card in cards)
        for card in (side for it in cards for side in it.sides()):
            for side, ref in zip(SIDES, (card.template, card.back), strict=True):
                try:
                    if ref and (path := templates.find(ref)).suffix.lower() == ".svg":
                        yield card, templates.fill(path, card, side)[0].words()
                except DeckError:  # It is told when the card is drawn. Any of its fields may be printed.
                    yield card, as_text(card.fields)
        # With low ink, a built-in template prints no other words.
        cards = [
            it for it in cards if any(ref and ref.text not in built_in for ref in (it.template, it.back))
        ]
        if not (cards and templates.may_read("low_ink")):
            return
