"""The record inside a cards PDF. docs/reprints.md gives its format, which every later release must read."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from cardgen.diagnostics import Place, refusal
from cardgen.model.values import Value, as_json, as_text

FORMAT = 2
_T = TypeVar("_T")


class Spot(NamedTuple):
    """Where a card was printed: in which `patch`, or 0 for the full print, and in which `part` of that.

    The rest count from 1. Where the `sheet` is not known it is 0, and `place` is that among the deck's cards.
    """

    patch: int = 0
    part: int = 1
    sheet: int = 0
    place: int = 0

    def __str__(self) -> str:
        file = f"patch {self.patch}" if self.patch else "the full print"
        if not self.sheet:
            return f"design {self.place} of {file}"
        part = f", part {self.part}" if self.part > 1 else ""
        return f"card {self.place} on sheet {self.sheet} of {file}{part}"


class RecordedCard(NamedTuple):
    """One card. `front` and `back` are digests of their looks, and `back` is empty where there is none.

    The sources are digests of what the deck put on each side, and `drawn_by` of what cardgen added.
    `old_look` counts the copies that an earlier cardgen drew otherwise. `name` and the words are as printed.

    PDFs get passed around, so `id`, `kind` and `fields` are never stored. A record of format 1 has them,
    with only a digest of each field that is `sealed`.
    """

    id: str
    kind: str
    copies: int
    size: str
    front: str
    back: str
    front_source: str = ""
    back_source: str = ""
    drawn_by: str = ""
    old_look: int = 0
    spot: Spot = Spot()
    name: str = ""
    front_words: tuple[str, ...] | None = None
    back_words: tuple[str, ...] = ()
    fields: Mapping[str, str] | None = None
    sealed: Mapping[str, str] = {}

    @property
    def title(self) -> str:
        """What to call it in the terminal."""
        return self.name or " ".join((self.fields or {}).get("title", "").split())

    def look(self, backs: bool) -> tuple[str, str, str]:
        """The same for two cards that can stand in for each other on the table."""
        return self.size, self.front, self.back if backs else ""

    def words(self, backs: bool) -> tuple[str, ...]:
        return (*(self.front_words or ()), *(self.back_words if backs else ()))

    def digests(self) -> dict[str, str]:
        return {**{name: _seal(text) for name, text in (self.fields or {}).items()}, **self.sealed}

    def without_back(self) -> RecordedCard:
        return self._replace(back="", back_source="", back_words=())


@dataclass(frozen=True)
class Record:
    """The cards in the box once a PDF is printed. `patches` counts those printed since the whole deck.

    `language` is empty where an earlier cardgen did not record it. A record that was read from a PDF has
    the JSON that was `stored` there. One made from a deck has the fields that its templates can show in
    `shown`, and by kind what a template prints for it in `kind_labels`.
    """

    name: str
    cards: tuple[RecordedCard, ...]
    backs: bool = True
    low_ink: bool = False
    patches: int = 0
    language: str = ""
    format: int = FORMAT
    stored: bytes = field(default=b"", repr=False)
    shown: frozenset[str] = frozenset()
    kind_labels: Mapping[str, str] = field(default_factory=dict)

    def encoded(self, on_pages: Container[str]) -> bytes:
        """For a PDF whose pages show the cards of these ids. It gets no word of any other."""
        return json.dumps(self.as_json(on_pages), separators=(",", ":")).encode()

    def as_json(self, on_pages: Container[str]) -> dict[str, Any]:
        whole = {key: getattr(self, key) for key in ("name", "backs", "low_ink", "patches", "language")}
        cards = [
            _as_stored(card if self.backs else card.without_back(), card.id in on_pages)
            for card in self.cards
        ]
        return {"format": FORMAT, **whole, "cards": cards}


_DIGESTS = ("front", "back", "front_source", "back_source", "drawn_by")


def _as_stored(card: RecordedCard, with_words: bool) -> dict[str, object]:
    words = ("name", "front_words", "back_words") if with_words else ()
    return {key: getattr(card, key) for key in ("copies", "size", *_DIGESTS, "old_look", "spot", *words)}


def recorded_noun(cards: Iterable[RecordedCard]) -> str:
    """What to count these as. A record knows a token only by its shape."""
    return "piece" if any(card.size.startswith("circle") for card in cards) else "card"


def spelled(fields: Mapping[str, Value]) -> dict[str, str]:
    """Lists keep their brackets, since `[[a], [b]]` is not `[[a, b]]`."""
    return {
        name: json.dumps(as_json(value), ensure_ascii=False) if isinstance(value, tuple) else as_text(value)
        for name, value in fields.items()
    }


def parse_record(data: bytes, place: Place) -> Record:
    """The record of a print, from its JSON. Raises DeckError if it is damaged or too new."""
    try:
        whole = json.loads(data)
        if (version := _count(whole["format"])) > FORMAT:
            message = f"this PDF's record has format {version}, and this cardgen reads up to {FORMAT}"
            raise refusal("newer-format", place, message, "Upgrade cardgen.")
        entry = _entry if version == FORMAT else _entry_of_format_1
        return Record(
            _typed(whole["name"], str),
            tuple(entry(card, number) for number, card in enumerate(whole["cards"], 1)),
            _typed(whole["backs"], bool),
            _typed(whole["low_ink"], bool),
            _count(whole["patches"]),
            _typed(whole.get("language", ""), str),
            FORMAT if version == FORMAT else 1,
            data,
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        hint = "Use the PDF as cardgen wrote it, or the deck as it was then."
        raise refusal("bad-record", place, "the record inside this PDF is damaged", hint) from None


def _entry(card: Any, number: int) -> RecordedCard:
    known = _common(card, number)._replace(spot=Spot(*map(_count, card["spot"])))
    if "name" not in card:
        return known
    front, back = (
        tuple(_typed(text, str) for text in _typed(card[key], list)) for key in ("front_words", "back_words")
    )
    return known._replace(name=_typed(card["name"], str), front_words=front, back_words=back)


def _entry_of_format_1(card: Any, number: int) -> RecordedCard:
    fields, sealed = (
        {name: _typed(text, str) for name, text in _typed(card[key], dict).items()}
        for key in ("fields", "sealed")
    )
    name, kind = _typed(card["id"], str), _typed(card["kind"], str)
    return _common(card, number)._replace(id=name, kind=kind, fields=fields, sealed=sealed)


def _common(card: Any, number: int) -> RecordedCard:
    size, front, back = (_typed(card[key], str) for key in ("size", "front", "back"))
    front_source, back_source, drawn_by = (_typed(card.get(key, ""), str) for key in _DIGESTS[2:])
    copies = _count(card["copies"])
    old_look = min(copies, _count(card.get("old_look", 0)))
    return RecordedCard(
        "", "", copies, size, front, back, front_source, back_source, drawn_by, old_look, Spot(place=number)
    )


def _typed(value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise TypeError
    return value


def _count(value: object) -> int:
    if not 0 <= (number := _typed(value, int)) < 10**9:
        raise ValueError
    return number


def _seal(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
