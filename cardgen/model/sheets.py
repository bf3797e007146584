"""What stands on a printed page, and a file to write."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardgen.model.deck import Card, PrintSettings, Side
from cardgen.model.geometry import IDENTITY, Matrix, Outline, Point
from cardgen.model.language import Phrases

CARDS, BOARDS = "cards", "boards"


class Placement(NamedTuple):
    """One side of one copy on a page. `matrix` takes the face's own points there; `clip` is on the page."""

    card: Card
    side: Side
    matrix: Matrix
    clip: Outline


class Mark(NamedTuple):
    """A line on a page, or a filled shape where `width` is 0. `gray` runs from black at 0 to white at 1."""

    outline: Outline
    width: float = 0.3
    gray: float = 0.0
    dash: tuple[float, ...] = ()


class Label(NamedTuple):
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

    `matrix` moves everything on the page, to correct for the printer. `part` is such as `B2`, where the
    page shows a part of a piece that is larger than the paper.
    """

    size: Point
    number: int
    side: Side
    placements: tuple[Placement, ...] = ()
    marks: tuple[Mark, ...] = ()
    labels: tuple[Label, ...] = ()
    matrix: Matrix = IDENTITY
    part: str = ""


def sheet_count(pages: Iterable[Sheet]) -> int:
    """How many pieces of paper the pages take."""
    return len({page.number for page in pages})


@dataclass(frozen=True, slots=True)
class Artifact:
    """A file to write. `name` is relative to the output folder, with `/` between its parts.

    A file that may be too large for memory has as its `content` a function that makes it piece by piece.
    """

    name: str
    content: bytes | Callable[[], Iterable[bytes]]

    def pieces(self) -> Iterable[bytes]:
        return [self.content] if isinstance(self.content, bytes) else self.content()

    @property
    def data(self) -> bytes:
        return b"".join(self.pieces())


@dataclass(frozen=True)
class PrintSet:
    """Cards that go through the printer together. `name` ends their file's name, as in `<deck>-boards.pdf`.

    `kind` is the kind whose own settings these are. `correction` tells what was done for the printer.
    `credit` is for the margin of each sheet.
    """

    name: str
    cards: tuple[Card, ...]
    settings: PrintSettings
    kind: str | None = None
    sheets: tuple[Sheet, ...] = ()
    correction: str = ""
    credit: str = ""


def is_two_sided(sheets: Sequence[Sheet], settings: PrintSettings) -> bool:
    """Whether the printer is to turn each sheet itself."""
    return settings.layout == "duplex" and settings.backs != "last" and any(s.side == "back" for s in sheets)


def how_to_fold(cards: Sequence[Card], phrases: Phrases) -> Iterator[str]:
    pieces = {card.net.piece for card in cards if card.net}
    if "standee" in pieces:
        yield phrases.gettext(
            "Fold a standee on its dashes, and glue its two grey flaps together as its base."
        )
    if "die" in pieces:
        yield phrases.gettext(
            "Cut a die along its solid line, fold it on the dashes, and glue its grey tabs inside."
        )
