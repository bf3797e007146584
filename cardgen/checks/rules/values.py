"""A card's values as rules see them: how they are looked up, compared and shown."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping

from cardgen.model.deck import Card
from cardgen.model.values import Integer, NumberAsText, Value, as_text, scalar

#: What every card has beside its fields.
PROPERTIES = ("kind", "id", "count", "template", "back")


def key(value: Value) -> Hashable:
    """What a value is compared by: `007` is 7, quoted or not, but `true` is not 1."""
    if isinstance(value, str):
        value = scalar(value)
    if isinstance(value, bool):
        return as_text(value)
    if isinstance(value, tuple):
        return tuple(map(key, value))
    if isinstance(value, Mapping):
        return frozenset((name, key(item)) for name, item in value.items())
    return value


def number(value: Value | None) -> float | None:
    if isinstance(value, NumberAsText):
        return value.number
    found = None if value is None else key(value)
    return found if isinstance(found, int | float) else None


def items(value: Value | None) -> Iterator[Value]:
    """What a list holds, at any depth. Any other value is a list of one."""
    if isinstance(value, tuple):
        for item in value:
            yield from items(item)
    elif value is not None and value != "":
        yield value


def words(value: Value | None) -> Iterator[Value]:
    """The single values inside lists and mappings."""
    for item in items(value):
        if isinstance(item, Mapping):
            yield from words(tuple(item.values()))
        else:
            yield item


def shown(value: Value) -> str:
    """A value short enough for a message, with the brackets that tell one list from another."""
    text = f"[{', '.join(map(shown, value))}]" if isinstance(value, tuple) else as_text(value)
    text = " ".join(text.split())
    return text if len(text) <= 70 else f"{text[:67]}..."


def value_of(card: Card, field: str) -> Value | None:
    """A field, a property such as `kind`, or a part of a field such as `suit.name`."""
    if field in card.fields:
        return card.fields[field]
    match field:
        case "kind":
            return card.kind
        case "id":
            return card.id
        case "count":
            return Integer(card.count).typed(str(card.count))
        case "template":
            return card.template.text
        case "back":
            return card.back.text if card.back else "none"
    parent, dot, part = field.rpartition(".")
    whole = value_of(card, parent) if dot else None
    return whole.get(part) if isinstance(whole, Mapping) else None
