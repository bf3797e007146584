"""A card's fields as a template gets them."""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import Any

from cardgen.diagnostics import Place
from cardgen.model.deck import Card
from cardgen.model.values import Number, NumberAsText, Unsure, as_text, yes_or_no
from cardgen.render.templates.switches import Answer
from cardgen.render.templates.translated_text import as_written, paired
from cardgen.render.templates.unsure_numbers import asking


def card_fields(card: Card, mixed: Set[str], as_typed: Set[str]) -> dict[str, Any]:
    """`mixed` fields hold a word for no among other text. In those `as_typed`, such a word is only text."""

    def prepared(value: Any, field: str, place: Place | None) -> Any:
        if isinstance(value, Unsure):
            return asking(value, place)
        if isinstance(value, str):
            written = as_written(value)
            if yes_or_no(written) is None or field in as_typed:
                return str(value) if isinstance(value, NumberAsText) else value
            return Answer.of(value, written, field, place, field in mixed)
        if isinstance(value, Number | bool):
            return value
        if isinstance(value, Mapping):
            return {key: prepared(item, f"{field}.{as_written(key)}", place) for key, item in value.items()}
        return tuple(prepared(item, field, place) for item in value)

    fields = dict(card.fields)
    for name, written in card.untranslated.items():
        is_text = isinstance(written, str | bool) and isinstance(fields[name], str)
        fields[name] = paired(str(as_text(written)) if is_text else written, fields[name])
    return {name: prepared(value, name, card.places.get(name)) for name, value in fields.items()}
