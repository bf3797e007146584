"""The frozen values that pass between the stages. Drawn things are in `drawing`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from cardgen.access import Folder
from cardgen.diagnostics import Diagnostic, Place
from cardgen.geometry import IDENTITY, INCH, PAPER_SIZES, Box, CardFormat, Matrix, Outline, Point


class Number:
    """A value that computes as a number and prints as it was typed: `007`, `1.10`."""

    text: str

    def typed(self, text: str) -> Self:
        self.text = text
        return self

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.text


class Integer(Number, int):
    pass


class Real(Number, float):
    pass


Scalar = str | bool | Integer | Real
Value = Scalar | tuple["Value", ...] | Mapping[str, "Value"]

_NUMBER = re.compile(r"[+-]?(?:\d{1,18}(\.\d{1,18})?|(\.\d{1,18}))", re.ASCII)


def scalar(text: str) -> Scalar:
    """What a typed word stands for. Only `true` and `false` are booleans."""
    if found := _NUMBER.fullmatch(text):
        return Real(text).typed(text) if found.lastindex else Integer(text).typed(text)
    if len(text) in (4, 5) and text.lower() in ("true", "false"):
        return text.lower() == "true"
    return text


_COPIES = re.compile(r"\+?(\d{1,9}(?:\.\d{1,9})?)\s*(pages?)?", re.ASCII)


def copies_in(text: str, page: int | None) -> int:
    """How many cards `3` or `2 pages` is, where a page holds `page` cards. Raises ValueError."""
    found = _COPIES.fullmatch(text.strip().lower())
    if not found:
        raise ValueError(f"`{text}` is not a number of cards")
    if found[2] and page is None:
        raise ValueError(
            f"`{text}` counts in pages, but the deck has no `page:` to say how many cards that is"
        )
    number = round(float(found[1]) * (page if found[2] and page else 1), 6)
    if not number.is_integer():
        raise ValueError(f"`{text}` is not a whole number of cards")
    return int(number)


def as_text(value: Value) -> str:
    """A value as it prints."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | Number):
        return str(value)
    if isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    return ", ".join(f"{key}: {as_text(item)}" for key, item in value.items())


def as_key(value: Value) -> object:
    """A value for a cache's key. `1.200` may be 1200 or 1.2, and `1` is neither `01` nor `true`."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return tuple(map(as_key, value))
    if isinstance(value, Mapping):
        return dict, *((key, as_key(item)) for key, item in value.items())
    return type(value), str(value), value


def as_json(value: Value) -> Any:
    """A value for JSON. A number that JSON would respell, such as `007`, stays text."""
    if isinstance(value, Number):
        number = int(value) if isinstance(value, int) else float(value)
        return number if repr(number) == value.text else value.text
    if isinstance(value, str | bool):
        return value
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    return {key: as_json(item) for key, item in value.items()}


@dataclass(frozen=True, slots=True)
class Node:
    """A value with its place, at every depth. `key_place` is where its key stands, in a mapping."""

    value: Scalar | tuple[Node, ...] | dict[str, Node]
    place: Place
    key_place: Place | None = None

    def plain(self) -> Value:
        if isinstance(self.value, tuple):
            return tuple(item.plain() for item in self.value)
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items()}
        return self.value


class PdfPart(NamedTuple):
    """One side of a card in someone's PDF: its trim on a page, which counts from 0.

    It is turned clockwise by `turn` degrees to stand upright.
    """

    page: int
    box: Box
    turn: int = 0


Fit = Literal["cover", "contain"]


class Finish(NamedTuple):
    """How a finished picture is laid on its card. A length that is None is judged from the picture.

    `has_bleed` is the bleed that it comes with, and `inset` is how much of its edge to distrust.
    """

    has_bleed: float | None = None
    inset: float | None = None
    fit: Fit = "cover"
    part: PdfPart | None = None


@dataclass(frozen=True, slots=True)
class Ref:
    """A name or a path as the deck gives it. The stage that uses it resolves it."""

    text: str
    place: Place
    finish: Finish = Finish()  # noqa: RUF009 (a tuple)


@dataclass(frozen=True, slots=True)
class Card:
    """One entry of the expanded deck, printed `count` times.

    `template` and `back` name a built-in template, an SVG file or a picture; `back` is None for no back.
    `places` has each field's place, and that of `count` where the deck gives one. `loop_fields` are the
    fields that the deck file itself uses, as a loop value, in a `$name` or under `skip`.
    """

    id: str
    kind: str
    count: int
    fields: Mapping[str, Value]
    format: CardFormat
    template: Ref
    back: Ref | None
    place: Place
    places: Mapping[str, Place] = field(default_factory=dict)
    loop_fields: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        """What to call the card in a list."""
        return as_text(self.fields.get("title", "")) or self.id

    def place_of(self, printed: str) -> Place | None:
        """Where the field stands that makes up the most of a text or a name that a template printed."""
        wanted = " ".join(printed.split())
        best, found = len(wanted) // 4, None
        for name, value in self.fields.items():
            text = " ".join(as_text(value).split())
            if len(text) > best and text in wanted:
                best, found = len(text), self.places.get(name, self.place)
        return found


@dataclass(frozen=True, slots=True)
class RuleCase:
    """A rule's body for one turn of its `for_each`, with `$names` filled in and `for_each` taken out."""

    loop: Mapping[str, Value]
    body: Node


@dataclass(frozen=True, slots=True)
class Rule:
    sentence: str
    place: Place
    cases: tuple[RuleCase, ...]


@dataclass(frozen=True, slots=True)
class RuleResult:
    """`found` is a few words on what was counted, for the rule's line in `check`."""

    sentence: str
    place: Place
    passed: bool
    found: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()


Layout = Literal["duplex", "fronts", "fold"]
Flip = Literal["long", "short"]
Backs = Literal["after", "before", "last"]
Spacing = Literal["bleed", "touching"]
Marks = Literal["crop", "outline", "none"]
Side = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")


@dataclass(frozen=True, slots=True)
class PrintSettings:
    """The deck's `print:`. The paper is always portrait."""

    paper: Point = PAPER_SIZES["letter"]
    layout: Layout = "duplex"
    flip: Flip = "long"
    backs: Backs = "after"
    spacing: Spacing = "bleed"
    margin: float = INCH / 4
    marks: Marks = "crop"


@dataclass(frozen=True, slots=True)
class Correction:
    """What cancels one printer's drift on each sheet's second side, as seen on that page.

    The side is stretched by `scale` and turned clockwise by `skew` degrees about the page's centre, then
    moved right and down by `offset`.
    """

    offset: Point = (0.0, 0.0)
    skew: float = 0.0
    scale: Point = (1.0, 1.0)


@dataclass(frozen=True, slots=True)
class Deck:
    """A whole deck, expanded.

    `slug` names its output. `fonts` maps a role (`title`, `text`, `more`, or `listed` for a plain list) to
    files, folders or installed families. `substitutes` has the font to use for a family, or for any missing
    one under `*`. `icons` has a picture's path for each name. `tell_apart` has groups of colours, by name or
    value. `ignore` maps a warning's code to the kinds and ids that it is switched off for, or to nothing for
    all. `whole` is false where errors cost the deck some cards, counts or fields. `diagnostics` is what
    loading it found.
    """

    name: str
    slug: str
    source: Path
    folder: Folder
    cards: tuple[Card, ...]
    kinds: tuple[str, ...] = ("card",)
    credit: str = ""
    rulebook: Ref | None = None
    page: int | None = None
    print: PrintSettings = PrintSettings()
    fonts: Mapping[str, tuple[Ref, ...]] = field(default_factory=dict)
    substitutes: Mapping[str, Ref] = field(default_factory=dict)
    icons: Mapping[str, Ref] = field(default_factory=dict)
    colors: Mapping[str, str] = field(default_factory=dict)
    lists: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    tell_apart: tuple[tuple[Ref, ...], ...] = ()
    ignore: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    whole: bool = True
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)


@dataclass(frozen=True, slots=True)
class Placement:
    """One side of one copy on a page. `matrix` takes the face's own points there; `clip` is on the page."""

    card: Card
    side: Side
    matrix: Matrix
    clip: Outline


@dataclass(frozen=True, slots=True)
class Mark:
    """A line on a page, or a filled shape where `width` is 0. `gray` runs from black at 0 to white at 1."""

    outline: Outline
    width: float = 0.3
    gray: float = 0.0
    dash: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Label:
    """One line of plain text on a page, at its baseline. It is made to fit where `room` limits its length."""

    text: str
    x: float
    y: float
    size: float = 7.0
    anchor: Literal["start", "middle", "end"] = "start"
    angle: float = 0.0
    room: float | None = None
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page of a PDF: a side of the sheet of paper `number`. Marks and labels print over the cards.

    `matrix` moves everything on the page, to correct for the printer.
    """

    size: Point
    number: int
    side: Side
    placements: tuple[Placement, ...] = ()
    marks: tuple[Mark, ...] = ()
    labels: tuple[Label, ...] = ()
    matrix: Matrix = IDENTITY


def sheet_count(pages: Iterable[Sheet]) -> int:
    """How many pieces of paper the pages take."""
    return len({page.number for page in pages})


@dataclass(frozen=True, slots=True)
class Artifact:
    """A file to write. `name` is relative to the output folder, with `/` between its parts."""

    name: str
    data: bytes
