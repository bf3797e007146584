"""The deck's `ignore:`, which switches a warning off where it is meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Deck


def without_ignored(diagnostics: Iterable[Diagnostic], deck: Deck) -> Iterator[Diagnostic]:
    """Of the errors, only those that may be meant can be switched off."""
    kinds = {card.id: card.kind for card in deck.cards}
    for item in diagnostics:
        if (item.severity == "error" and not item.may_be_meant) or item.code not in deck.ignore:
            yield item
        elif targets := set(deck.ignore[item.code]):
            left = [card for card in item.cards if card not in targets and kinds.get(card) not in targets]
            if left or not item.cards:
                yield item.about(*left)
