"""What a deck says that its templates pass over. It is often a slip, and it will not be on the card."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set

from cardgen.diagnostics import Diagnostic, closest, listing, warning
from cardgen.model import Card, Deck, Node

#: What people call the fields that the built-in templates have.
_USUAL = {
    **dict.fromkeys(("description", "effect", "ability", "rules", "body"), "text"),
    **dict.fromkeys(("image", "picture", "img", "photo", "icon"), "art"),
    **dict.fromkeys(("amount", "number"), "count"),
    "name": "title",
    "colour": "color",
}


def unused_fields(deck: Deck, drawn: Callable[[Card], Set[str]]) -> Iterator[Diagnostic]:
    """`drawn` gives the names that a card's own templates read."""
    used = {"title"}
    used.update(word for rule in deck.rules for case in rule.cases for word in _words(case.body))
    used.update(name for card in deck.cards for name in card.loop_fields)
    some_have_fields = any(card.fields for card in deck.cards)
    holders: dict[str, list[Card]] = {}
    for card in deck.cards:
        for name in card.fields.keys() - used - drawn(card):
            holders.setdefault(name, []).append(card)
        if not card.fields and card.kind == "card" and card.template.text == "standard" and some_have_fields:
            hint = "In a list of cards, only a card's first line starts with `- `."
            yield warning(
                "blank-card", card.place, "this card has no fields, so it prints blank", hint
            ).about(card.id)
    for name, cards in sorted(holders.items()):
        first = cards[0]
        message = f"no template or rule uses the field `{name}`"
        found = warning(
            "unused-field", first.places.get(name, first.place), message, _hint(name, first, drawn(first))
        )
        yield found.about(*(card.id for card in cards))


def _hint(name: str, card: Card, drawn: Set[str]) -> str:
    free = sorted(drawn - card.fields.keys())
    if _USUAL.get(name) in (*free, "count"):
        return f"Did you mean `{_USUAL[name]}`?"
    if near := closest(name, free, cutoff=0.75):
        return f"Did you mean `{near}`?"
    if name == "answer":
        return "`back: back-answer` prints it on the back."
    shown = f" This card's templates show {listing(sorted(drawn), most=10)}." if drawn else ""
    return f"Show it in a template, or take it out.{shown}"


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
