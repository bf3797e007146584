"""A deck, with its cards, its rules and its print settings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from cardgen.diagnostics import Diagnostic, Place
from cardgen.model.geometry import INCH, PAPER_SIZES, Box, CardFormat, Point
from cardgen.model.language import ENGLISH, Catalogue, Phrases
from cardgen.model.nets import Net
from cardgen.model.values import QR, Node, ParsedFile, Value, as_text, is_picture, scalar

if TYPE_CHECKING:
    from cardgen.storage.deck_folder import Folder


LARGEST_OFFSET_MM = 25
#: The field that lists what is on a die.
FACES = "faces"
#: The key that makes the cards of a kind.
GENERATE = "generate"
_NUMBERED = tuple(scalar(str(it)) for it in range(1, 7))


class PdfPart(NamedTuple):
    """One side of a card in someone's PDF: its trim on a page, which counts from 0.

    It is turned clockwise by `turn` degrees to stand upright.
    """

    page: int
    box: Box
    turn: int = 0

    def grown(self, by: float) -> PdfPart:
        return self._replace(box=self.box.grown(by))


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

    @property
    def is_svg(self) -> bool:
        """Whether it names an SVG file or a built-in template, and not pixels or a PDF."""
        return Path(self.text).suffix.lower() in ("", ".svg") or self.text.startswith(QR)


class TableLayout(NamedTuple):
    """How a CSV or TSV file holds its cards. `header_line` is 0 where it has no header row."""

    file: Path
    encoding: str | None
    delimiter: str
    header_line: int
    #: Each field's column, from 0, and the fields whose cells are lists.
    columns: Mapping[str, int]
    lists: frozenset[str]


class Origin(NamedTuple):
    """A card's values as they are written, for the editor: its own, its kind's, the deck's and its loops'."""

    own: Mapping[str, Node] = {}
    defaults: Mapping[str, Node] = {}
    shared: Mapping[str, Node] = {}
    turn: Mapping[str, Node] = {}
    table: TableLayout | None = None
    #: Whether it is a kind without `cards`, and so has only that kind's values.
    is_kind: bool = False
    #: Its fields before their `$names` are filled in, and those of them in which a `$` means nothing.
    typed: Mapping[str, Node] = {}
    literal: Mapping[str, Node] = {}
    #: Its values for other languages, such as `title_de`. They are not among its fields.
    translations: Mapping[str, Node] = {}
    #: The field that each header of its table became.
    headers: Mapping[str, str] = {}
    #: The `cards:` that it comes from.
    source: Node | None = None
    is_generated: bool = False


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
    #: Its place among the deck's different cards, from 1. One that is left out by a count of 0 has 0.
    number: int = 0
    origin: Origin = field(default=Origin(), compare=False, repr=False)
    #: In a translated deck, the first language's value of each field that differs, and the word for its kind.
    untranslated: Mapping[str, Value] = field(default_factory=dict, repr=False)
    translated_kind: str = field(default="", repr=False)
    #: What draws the other side of a standee, which has no `back` on the sheet.
    reverse: Ref | None = field(default=None, repr=False)

    @property
    def net(self) -> Net | None:
        return self.format if isinstance(self.format, Net) else None

    @property
    def flat(self) -> Card:
        """A standee or a die as the plain card that its template draws."""
        return replace(self.sides()[0], back=self.reverse) if self.net else self

    def sides(self) -> list[Card]:
        """Each side of a standee or a die, as a card without a back. Any other card is itself."""
        if not (net := self.net):
            return [self]
        plain = replace(self, format=net.side, reverse=None)
        if net.piece == "standee":
            other = {
                name[5:]: it for name, it in self.fields.items() if name.startswith("back_") and it != ""
            }
            return [
                plain,
                replace(plain, template=self.reverse or self.template, fields={**self.fields, **other}),
            ]
        shared = {name: it for name, it in self.fields.items() if name not in (FACES, "title", "name")}
        places = {**self.places, **dict.fromkeys(("art", "value"), self.places.get(FACES, self.place))}
        given = self.fields.get(FACES)
        faces = given if isinstance(given, tuple) else _NUMBERED
        return [
            replace(plain, fields=shared | _face_fields(it), places=places, untranslated={}) for it in faces
        ]

    @property
    def kind_label(self) -> str:
        """What to print for its kind."""
        return self.translated_kind or self.kind

    @property
    def title(self) -> str:
        """What to call the card in a list."""
        return as_text(self.fields.get("title", "")) or self.id

    def design(self, side: Side) -> Ref | None:
        """The template or picture of one side."""
        return self.template if side == "front" else self.back

    def place_of(self, printed: str) -> Place | None:
        """Where the field stands that makes up the most of a text or a name that a template printed."""
        wanted = " ".join(printed.split())
        best, found = len(wanted) // 4, None
        for name, value in self.fields.items():
            text = " ".join(as_text(value).split())
            if len(text) > best and text in wanted:
                best, found = len(text), self.places.get(name, self.place)
        return found


def _face_fields(face: Value) -> dict[str, Value]:
    if isinstance(face, Mapping):
        return dict(face)
    return {"art" if is_picture(face) else "value": face}


def noun_for(cards: Iterable[Card], paper: Point | None = None) -> str:
    """What to count these as: `piece` if one is a token, a mat, folded, or larger than the `paper`."""

    def is_piece(card: Card) -> bool:
        short, long = sorted((card.format.width, card.format.height))
        large = paper is not None and (short > paper[0] or long > paper[1])
        return (
            large
            or card.format.is_mat
            or bool(card.net)
            or card.format.shape == "circle"
            or card.template.text == "token"
        )

    return "piece" if any(is_piece(card) for card in cards if card.count) else "card"


class RuleCase(NamedTuple):
    """A rule's body for one turn of its `for_each`, with `$names` filled in and `for_each` taken out."""

    loop: Mapping[str, Value]
    body: Node


class Rule(NamedTuple):
    sentence: str
    place: Place
    cases: tuple[RuleCase, ...]


class Recount(NamedTuple):
    """The place of the number that a rule's count misses, and what the count is."""

    place: Place
    found: int


@dataclass(frozen=True, slots=True)
class RuleResult:
    """`found` is a few words on what was counted, for the rule's line in `check`."""

    sentence: str
    place: Place
    passed: bool
    found: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    recount: Recount | None = field(default=None, repr=False)


Side = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")


@dataclass(frozen=True, slots=True)
class PrintSettings:
    """The deck's `print:`. The paper is always portrait, and `options` has the choices."""

    paper: Point = PAPER_SIZES["letter"]
    layout: str = "duplex"
    flip: str = "long"
    backs: str = "after"
    spacing: str = "bleed"
    margin: float = INCH / 4
    marks: str = "crop"


class Correction(NamedTuple):
    """What cancels one printer's drift on each sheet's second side, as seen on that page.

    The side is stretched by `scale` and turned clockwise by `skew` degrees about the page's centre, then
    moved right and down by `offset`.
    """

    offset: Point = (0.0, 0.0)
    skew: float = 0.0
    scale: Point = (1.0, 1.0)


class Translation(NamedTuple):
    """What makes a deck the translation of another."""

    original: Deck
    catalogue: Catalogue
    kind_labels: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Deck:
    """A whole deck, expanded.

    `slug` names its output. `fonts` maps a role (`title`, `text`, `more`, or `listed` for a plain list) to
    files, folders or installed families. `substitutes` has the font to use for a family, or for any missing
    one under `*`. `keywords` has the reminder of each, both as typed.
    `icons` has a picture's path for each name. `tell_apart` has groups of colours, by name or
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
    version: str = ""
    language: str = "en"
    rulebook: Ref | None = None
    cover: Ref | None = None
    page: int | None = None
    print: PrintSettings = PrintSettings()
    #: For each kind with its own `print:`, the fields of `print` that it changes.
    kind_print: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    fonts: Mapping[str, tuple[Ref, ...]] = field(default_factory=dict)
    substitutes: Mapping[str, Ref] = field(default_factory=dict)
    icons: Mapping[str, Ref] = field(default_factory=dict)
    icon_authors: tuple[str, ...] = ()
    colors: Mapping[str, str] = field(default_factory=dict)
    lists: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    keywords: Mapping[str, str] = field(default_factory=dict)
    keyword_places: Mapping[str, Place] = field(default_factory=dict)
    #: The fields of the cards in the decks that it extends, which their templates may name.
    base_fields: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    #: As they are written. `query.piles` fills them.
    piles: Mapping[str, Node] = field(default_factory=dict)
    playtest: Node | None = None
    tell_apart: tuple[tuple[Ref, ...], ...] = ()
    ignore: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    whole: bool = True
    diagnostics: tuple[Diagnostic, ...] = ()
    #: The languages under `languages:`, without the one that it is written in.
    other_languages: tuple[str, ...] = ()
    translation: Translation | None = field(default=None, compare=False, repr=False)
    #: What cardgen itself prints, in the deck's language.
    phrases: Phrases = field(default=ENGLISH, compare=False, repr=False)
    #: The deck files that it extends, the first base first.
    base_files: tuple[Path, ...] = ()
    #: Its deck files as they were read, for the editor.
    trees: Mapping[Path, ParsedFile] = field(default_factory=dict, compare=False, repr=False)
    #: In the preview and the editor, each card's identity by its id, in the cards' order.
    identities: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    @property
    def icon_credit(self) -> str:
        """What the licence of its icons from game-icons.net wants with every copy."""
        if not self.icon_authors:
            return ""
        made_by = self.phrases.gettext("Icons made by {authors}", authors=", ".join(self.icon_authors))
        return f"{made_by}: game-icons.net, creativecommons.org/licenses/by/3.0"

    @property
    def as_written(self) -> Deck:
        """The deck in its first language, which the rules are checked on."""
        return self.translation.original if self.translation else self

    @property
    def catalogue(self) -> Catalogue:
        return self.translation.catalogue if self.translation else Catalogue()

    @property
    def languages(self) -> tuple[str, ...]:
        """All its languages. The first is the one that it is written in."""
        return (self.as_written.language, *self.other_languages)

    @property
    def stem(self) -> str:
        """What the names of its output files start with: `my-game`, or `my-game-de` for a translation."""
        return self.in_language(self.slug)

    def ignores(self, code: str, card: Card) -> bool:
        """Whether `ignore:` has this code for the card."""
        targets = self.ignore.get(code)
        return targets is not None and (not targets or card.id in targets or card.kind in targets)

    def in_language(self, name: str) -> str:
        """The name of an output, kept apart from that of the same output in another language."""
        return f"{name}-{self.language}" if self.translation else name

    @property
    def field_names(self) -> tuple[str, ...]:
        """The fields that a template may name."""
        return tuple(
            dict.fromkeys([*(name for card in self.cards for name in card.fields), *self.base_fields])
        )

    @property
    def total(self) -> int:
        """How many different cards it prints."""
        return max((card.number for card in self.cards), default=0)

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)


def without_ignored(diagnostics: Iterable[Diagnostic], deck: Deck) -> Iterator[Diagnostic]:
    """Of the errors, only those that may be meant can be switched off."""
    kinds = {card.id: card.kind for card in deck.cards}
    for item in diagnostics:
        if (item.severity == "error" and not item.may_be_meant) or item.code not in deck.ignore:
            yield item
        elif targets := set(deck.ignore[item.code]):
            left = [card for card in item.cards if card not in targets and kinds.get(card) not in targets]
            if left or not item.cards:
                yield item.about(*left)


@dataclass(frozen=True)
class Report:
    """What `check` found. `ok` is false where the command would exit with 1."""

    name: str
    ok: bool
    rules: tuple[RuleResult, ...]
    diagnostics: tuple[Diagnostic, ...]
