"""Fields that nothing reads: often a slip in the name, and always text that will not be on the card."""

from __future__ import annotations

from collections.abc import Iterator, Set

from cardgen.diagnostics import Diagnostic, closest, warning
from cardgen.model import Deck, Node


def unused_fields(deck: Deck, drawn: Set[str]) -> Iterator[Diagnostic]:
    """`drawn` has the names that the deck's templates read."""
    used = {"title", *drawn}
    used.update(word for rule in deck.rules for case in rule.cases for word in _words(case.body))
    used.update(name for card in deck.cards for name in card.loop_fields)
    holders: dict[str, list[int]] = {}
    for at, card in enumerate(deck.cards):
        for name in card.fields.keys() - used:
            holders.setdefault(name, []).append(at)
    for name, positions in sorted(holders.items()):
        first = deck.cards[positions[0]]
        near = closest(name, sorted(drawn - first.fields.keys()), cutoff=0.75)
        hint = f"Did you mean `{near}`?" if near else "Show it in a template, or take it out."
        message = f"no template or rule uses the field `{name}`"
        found = warning("unused-field", first.places.get(name, first.place), message, hint)
        yield found.about(*(deck.cards[at].id for at in positions))


def _words(node: Node) -> Iterator[str]:
    if isinstance(node.value, dict):
        yield from (key.partition(".")[0] for key in node.value)
        children = tuple(node.value.values())
    elif isinstance(node.value, tuple):
        children = node.value
    else:
        yield str(node.value).partition(".")[0]
        return
    for child in children:
        yield from _words(child)
