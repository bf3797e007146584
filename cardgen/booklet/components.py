"""The lists that are made from the deck: its components, and the glossary of its keywords."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cardgen.booklet import blocks as b
from cardgen.booklet.design import GRAY, INK
from cardgen.booklet.figures import centred, fan, in_rows
from cardgen.booklet.strips import Strip, kept, spaced
from cardgen.booklet.text_area import TextArea
from cardgen.booklet.typesetter import Span
from cardgen.model.colors import named_color
from cardgen.model.deck import Card, Deck, noun_for
from cardgen.model.drawing import Drawing
from cardgen.model.geometry import Box
from cardgen.model.language import Phrases
from cardgen.model.nets import counted_pieces
from cardgen.text.keywords import PLACEHOLDER
from cardgen.text.printed import printed_texts, printed_title
from cardgen.text.unicode import initial

#: A deck of one kind is listed card by card, if it has no more different cards than this.
_MOST_ENTRIES = 24
#: A kind's cards are named under it, if it has no more different ones than this.
_MOST_NAMES = 6
#: In ems.
_CELL, _PICTURE, _GAP = 8.4, 5.6, 0.6


class Component(NamedTuple):
    """`detail` has the names of its different cards, each with its count."""

    name: Span
    cards: Sequence[Card]
    detail: Sequence[Span] = ()


def entries(deck: Deck, title_of: Callable[[Card], str]) -> list[Component]:
    kinds: dict[str, list[Card]] = {}
    for card in deck.cards:
        if card.count:
            kinds.setdefault(card.kind, []).append(card)
    if len(kinds) == 1 and len(cards := next(iter(kinds.values()))) <= _MOST_ENTRIES:
        titles: dict[str, list[Card]] = {}
        for card in cards:
            titles.setdefault(title_of(card), []).append(card)
        if all(titles):
            return [Component(_named(title, group[0]), group) for title, group in titles.items()]
    phrases = deck.phrases
    return [_entry(kind, cards, phrases, title_of) for kind, cards in kinds.items()]


def set_components(measure: TextArea) -> list[Strip]:
    listed, em = entries(measure.deck, partial(_name_of, measure)), measure.design.em
    if not listed:
        return []
    gap, phrases = _GAP * em, measure.deck.phrases
    room = measure.width - gap  # A gap at each side too.
    rows = in_rows(listed, int(room / (_CELL * em + gap)))
    cell = measure.within(min(1.6 * _CELL * em, room / len(rows[0]) - gap), align="center")
    tiles = ([_tile(entry, cell, phrases) for entry in row] for row in rows)
    strips = [strip for row in tiles for strip in centred(row, cell.width, gap, measure)]
    total = Span(_total(measure.deck, phrases))
    strips[-1:] = kept(strips[-1:])
    strips += spaced(measure.within(measure.width, align="center").text([total], measure.design.title()), gap)
    return measure.tinted(strips, 0.8 * em)


def _total(deck: Deck, phrases: Phrases) -> str:
    if noun_for(deck.cards, deck.print.paper) == "piece":
        # Translators: cards and tokens, counted together.
        return phrases.ngettext("{count} piece in all", "{count} pieces in all", deck.copies)
    return phrases.ngettext("{count} card in all", "{count} cards in all", deck.copies)


def _entry(kind: str, cards: Sequence[Card], phrases: Phrases, title_of: Callable[[Card], str]) -> Component:
    # Translators: as in "56 × Card", for a deck that names no kinds of cards.
    words = phrases.gettext("Card") if kind == "card" else kind.replace("-", " ").replace("_", " ")
    words = words if cards[0].kind_label == kind else cards[0].kind_label
    name = Span(initial(words[:1], phrases.language) + words[1:], cards[0].place)
    counts: Counter[str] = Counter()
    for card in cards:
        counts[" ".join(title_of(card).split())] += card.count
        if len(counts) > _MOST_NAMES:
            break
    if len(counts) == 1 and (title := title_of(cards[0])).lower() == words.lower():
        name = _named(title, cards[0])
    elif all(counts) and len(counts) <= _MOST_NAMES:
        single = len(counts) == 1 or set(counts.values()) == {1}
        names = (text if single else f"{count} {text}" for text, count in counts.items())
        unbroken = (text.replace(" ", "\xa0") if len(text) < 20 else text for text in names)
        return Component(name, cards, [_named(", ".join(unbroken), cards[0])])
    return Component(name, cards)


def _name_of(measure: TextArea, card: Card) -> str:
    """Its title, or else the one word that its loop gave it. It must be a text of its front, or a colour."""
    cut_out = measure.typesetter.card(card, "front")
    faces = [inset.picture for _, inset in cut_out.insets()] if cut_out else []
    texts = [text for face in faces if isinstance(face, Drawing) for text in printed_texts(face)]
    if "title" in card.fields or len(card.loop_fields) != 1:
        return printed_title(card, texts)
    value = card.fields.get(next(iter(card.loop_fields)))
    if not isinstance(value, str) or len(value) >= 20:
        return ""
    is_color = named_color(value, measure.deck.colors) is not None
    return value if is_color or any(value.casefold() == it.text.casefold() for it in texts) else ""


def _named(title: str, card: Card) -> Span:
    return Span(title, card.places.get("title", card.place), markup=True)


def _tile(entry: Component, cell: TextArea, phrases: Phrases) -> list[Strip]:
    design, cards = cell.design, entry.cards
    shown = cards if len(cards) <= 3 else [cards[0], cards[len(cards) // 2], cards[-1]]
    faces = [face for card in shown if (face := cell.typesetter.card(card, "front"))]
    box = Box(0.2 * design.em, 0, cell.width - 0.4 * design.em, min(_PICTURE * design.em, cell.short))
    copies = sum(card.count for card in cards)
    count = Span(f"{phrases.number(copies)}\xa0× ", accent=True)
    name = cell.text([count, entry.name], design.title(0.95, INK)._replace(accent=design.strong))
    pieces = {card.net and card.net.piece for card in cards}
    what = [Span(f"{counted_pieces(it, copies, phrases)}\n") for it in pieces if it and len(pieces) == 1]
    detail = cell.text([*what, *entry.detail], design.text(0.76, GRAY))
    return [Strip(box.height, fan(faces, box) if faces else ()), *spaced(name, 0.35 * design.em), *detail]


def glossary(deck: Deck) -> Iterator[b.Text]:
    """A paragraph for each keyword that has a reminder, from A to Z. `Poison $n` reads as `Poison N`."""
    phrases = deck.phrases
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
