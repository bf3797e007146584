"""Which landscape cards share their back with portrait ones, and so must not be told apart by it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from cardgen import bundled
from cardgen.model.deck import Card
from cardgen.render.pictures.fitting import on_its_side

_TAG = re.compile(r"<[^<>]*>")


def sharing_portrait_backs(cards: Sequence[Card], filled_back: Callable[[Card], str]) -> dict[str, str]:
    """By id, each landscape card whose back, drawn upright, is that of a portrait card, and that card.

    `filled_back` gives a card's back as SVG. A back with the card's own words is left to read as its front.
    """
    cards = [card for card in cards if card.back and card.format.shape == "rectangle"]
    landscape = {card.id for card in cards if card.format.width > card.format.height}
    if not 0 < len(landscape) < len(cards):
        return {}
    portrait_backs: dict[object, str] = {}
    words: dict[tuple[str, str], set[str]] = {}
    candidates = []
    with_words = _built_in_with_words()
    for card in cards:
        name = card.back.text if card.back else ""
        upright = replace(card, format=on_its_side(card.format)) if card.id in landscape else card
        text = filled_back(upright)
        words_of_kind = words.setdefault((card.kind, name), set())
        words_of_kind.add("".join(_TAG.sub("", text).split()))
        back = (name, upright.format, text)
        if card.id not in landscape:
            portrait_backs.setdefault(back, card.id)
        elif name not in with_words:
            candidates.append((card.id, back, words_of_kind))
    return {
        id: portrait_backs[back]
        for id, back, wordings in candidates
        if back in portrait_backs and len(wordings) == 1
    }


def _built_in_with_words() -> set[str]:
    return {name for name in bundled.template_names() if name == "back-answer" or not name.startswith("back")}
