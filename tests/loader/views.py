"""Short forms of a deck and its messages, to compare in tests."""

from cardgen.model.values import as_text


def printed(deck, field="title"):
    return [as_text(card.fields.get(field, "")) for card in deck.cards]


def contents(deck):
    return [(card.id, card.kind, card.count, dict(card.fields)) for card in deck.cards]


def told(problems):
    return [
        f"{p.place.line}:{p.place.column} {p.severity}[{p.code}] {p.message} | {p.hint}" for p in problems
    ]


def assert_told(problems, expected):
    """Exactly one problem, which holds each part of `expected` between `...`."""
    [line] = told(problems)
    start, *parts = expected.split("...")
    assert line.startswith(start), line
    assert all(part in line for part in parts), line
