"""The record inside a cards PDF. docs/reprints.md gives its format, which every later release must read."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cardgen.diagnostics import Place, refusal
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Faces
from cardgen.model.geometry import decimal
from cardgen.model.values import Value, as_json, as_text

FORMAT = 1
_T = TypeVar("_T")


class RecordedCard(NamedTuple):
    """One card. `front` and `back` are digests of their looks, and `back` is empty where there is none.

    PDFs get passed around, so a field that no template reads is `sealed`: only its digest is kept.

    The sources are digests of what else the deck gave for each side, and `drawn_by` of what cardgen added.
    The first release wrote none of them. `old_look` counts the copies that an earlier cardgen drew otherwise.
    """

    id: str
    kind: str
    copies: int
    size: str
    front: str
    back: str
    fields: Mapping[str, str]
    sealed: Mapping[str, str]
    front_source: str = ""
    back_source: str = ""
    drawn_by: str = ""
    old_look: int = 0

    @property
    def title(self) -> str:
        return " ".join(self.fields.get("title", "").split())

    def look(self, backs: bool) -> tuple[str, str, str]:
        """The same for two cards that can stand in for each other on the table."""
        return self.size, self.front, self.back if backs else ""

    def digests(self) -> dict[str, str]:
        return {**{name: _seal(text) for name, text in self.fields.items()}, **self.sealed}


@dataclass(frozen=True)
class Record:
    """The cards in the box once a PDF is printed. `patches` counts those printed since the whole deck.

    `unread` names the fields that are in words although no template shows them. `looked_up` has every name
    that a template asked for, in case one shows a field that it does not declare. A PDF keeps neither.
    `language` is empty where an earlier cardgen did not record it.
    """

    name: str
    cards: tuple[RecordedCard, ...]
    backs: bool = True
    low_ink: bool = False
    patches: int = 0
    unread: frozenset[str] = frozenset()
    looked_up: frozenset[str] = frozenset()
    language: str = ""

    def encoded(self) -> bytes:
        whole = {"format": FORMAT, **vars(self), "cards": [card._asdict() for card in self.cards]}
        del whole["unread"], whole["looked_up"]
        return json.dumps(whole, separators=(",", ":")).encode()


def recorded_noun(cards: Iterable[RecordedCard]) -> str:
    """What to count these as. A record knows a token only by its shape."""
    return "piece" if any(card.size.startswith("circle") for card in cards) else "card"


def record_of(
    name: str,
    cards: Iterable[Card],
    faces: Faces,
    shown: Set[str],
    backs: bool,
    low_ink: bool,
    source: Callable[[Card, Side], str],
    drawn_by: str,
) -> Record:
    """`shown` names the fields that are kept in words."""

    def entry(card: Card) -> RecordedCard:
        back, size = faces.get((card.id, "back")), card.format
        texts = {name: _spelled(value) for name, value in card.fields.items()}
        return RecordedCard(
            card.id,
            card.kind,
            card.count,
            f"{size.shape} {decimal(size.width, 1)} {decimal(size.height, 1)}",
            faces[card.id, "front"].record_digest,
            back.record_digest if back else "",
            {name: text for name, text in texts.items() if name in shown},
            {name: _seal(text) for name, text in texts.items() if name not in shown},
            source(card, "front"),
            source(card, "back"),
            drawn_by,
        )

    return Record(name, tuple(entry(card) for card in cards if card.count), backs, low_ink)


def parse_record(data: bytes, place: Place) -> Record:
    """The record of a print, from its JSON. Raises DeckError if it is damaged or too new."""
    try:
        whole = json.loads(data)
        if _typed(whole["format"], int) > FORMAT:
            message = f"this PDF's record has format {whole['format']}, and this cardgen reads up to {FORMAT}"
            raise refusal("newer-format", place, message, "Upgrade cardgen.")
        return Record(
            _typed(whole["name"], str),
            tuple(map(_entry, whole["cards"])),
            _typed(whole["backs"], bool),
            _typed(whole["low_ink"], bool),
            _count(whole["patches"]),
            language=_typed(whole.get("language", ""), str),
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        hint = "Use the PDF as cardgen wrote it, or the deck as it was then."
        raise refusal("bad-record", place, "the record inside this PDF is damaged", hint) from None


def _entry(card: Any) -> RecordedCard:
    name, kind, size, front, back = (
        _typed(card[key], str) for key in ("id", "kind", "size", "front", "back")
    )
    fields, sealed = (
        {name: _typed(text, str) for name, text in _typed(card[key], dict).items()}
        for key in ("fields", "sealed")
    )
    front_source, back_source, drawn_by = (
        _typed(card.get(key, ""), str) for key in ("front_source", "back_source", "drawn_by")
    )
    copies = _count(card["copies"])
    old_look = min(copies, _count(card.get("old_look", 0)))
    return RecordedCard(
        name, kind, copies, size, front, back, fields, sealed, front_source, back_source, drawn_by, old_look
    )


def _typed(value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _count(value: object) -> int:
    if not 0 <= (number := _typed(value, int)) < 10**9:
        raise ValueError
    return number


def _spelled(value: Value) -> str:
    """Lists keep their brackets, since `[[a], [b]]` is not `[[a, b]]`."""
    return json.dumps(as_json(value), ensure_ascii=False) if isinstance(value, tuple) else as_text(value)


def _seal(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
