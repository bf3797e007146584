"""Ids: short, readable, safe as file names, and made from nothing but the card itself."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from cardgen.diagnostics import Diagnostic, Place, brief, note
from cardgen.loader.report import LoadReport
from cardgen.model.deck import Card
from cardgen.model.values import Value, as_json, as_text
from cardgen.storage.names import digest, safe_id


def label(value: Value) -> str:
    """A loop value in a few words. A mapping goes by its name."""
    if isinstance(value, dict) and value:
        key = next(key for key in ("id", "name", "title", *value) if key in value)
        return label(value[key])
    return as_text(value)


def content_digest(fields: Mapping[str, Value], *more: str) -> str:
    return digest(json.dumps([as_json(fields), *more], sort_keys=True))


def respelled_note(typed: str, place: Place) -> Diagnostic:
    message = f"ids name files, so `{brief(typed)}` becomes `{safe_id(typed)}`, and so on for others like it"
    return note("id-respelled", place, message, "To print such a code, give it a field with another name.")


def with_unique_ids(cards: list[Card], report: LoadReport) -> tuple[Card, ...]:
    """Cards that would share an id are told apart by their content, so their order does not matter."""
    uses = Counter(card.id.lower() for card in cards)
    given: dict[str, Card] = {}
    repeats: Counter[str] = Counter()
    unique = []
    for card in cards:
        key = card.id.lower()
        if uses[key] > 1 and ("id" not in card.places or given.setdefault(key, card) is not card):
            if "id" in card.places:
                report.add(_repeated(card, given[key]))
            designs = (ref.text for ref in (card.template, card.back) if ref)
            name = stem = f"{card.id}-{content_digest(card.fields, *designs)}"
            while name.lower() in uses:
                repeats[stem] += 1
                name = f"{stem}-{repeats[stem] + 1}"
            uses[name.lower()] = 1
            card = replace(card, id=name)
        unique.append(card)
    return tuple(unique)


def _repeated(card: Card, first: Card) -> Diagnostic:
    hint = "Give each card its own, whatever the case. In a loop, put a `$name` in it."
    here, there = card.places["id"], first.places["id"]
    related = () if here == there else ((there, "first used here"),)
    return Diagnostic(
        "repeated-id", "error", here, f"two cards have the id `{card.id}`", hint, related=related
    )
