"""What a rules text says, before anything is measured."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardgen.booklet.typesetter import Span
from cardgen.diagnostics import Place

Align = Literal["start", "left", "center", "right"]
Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Text:
    spans: Spans


@dataclass(frozen=True)
class Heading:
    spans: Spans
    level: int


class Figure(NamedTuple):
    name: str
    caption: Spans
    place: Place


@dataclass(frozen=True)
class Figures:
    """Pictures side by side."""

    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class ListBlock:
    """A list. `start` is its first number, or None for bullets."""

    items: tuple[Blocks, ...]
    start: int | None


@dataclass(frozen=True)
class RulesTable:
    """The first row is the header."""

    rows: tuple[tuple[Blocks, ...], ...]
    aligns: tuple[Align, ...]
    place: Place


@dataclass(frozen=True)
class Quote:
    blocks: Blocks


@dataclass(frozen=True)
class Code:
    spans: Spans


@dataclass(frozen=True)
class Divider:
    pass


@dataclass(frozen=True)
class Components:
    """Where the list of the deck's cards goes."""


@dataclass(frozen=True)
class Glossary:
    """Where the deck's keywords go."""

    place: Place | None = None


Block = Text | Heading | Figures | ListBlock | RulesTable | Quote | Code | Divider | Components | Glossary
Blocks = tuple[Block, ...]


@dataclass(frozen=True)
class Rulebook:
    """Unless the text `lists_components` and `lists_keywords` itself, the booklet adds each at its end."""

    blocks: Blocks
    lists_components: bool
    right_to_left: bool
    lists_keywords: bool = False


def wording(spans: Spans) -> str:
    """The words alone, as for a bookmark."""
    return " ".join("".join(span.text for span in spans if not span.markup).split())
