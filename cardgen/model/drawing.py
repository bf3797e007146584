"""What render makes and export paints: SVG shapes, with the text and the pictures held apart.

Most faces of a deck differ only in their text and pictures. With those lifted out into slots, the SVG that
is left, the frame, is shared by many faces and painted once.
"""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from cardgen.diagnostics import Place
from cardgen.model.colors import Color
from cardgen.model.deck import Side
from cardgen.model.geometry import IDENTITY, Box, Matrix, Outline, polygon

#: A picture finer than `MOST_DPI` at its printed size is scaled down to `ENOUGH_DPI`.
MOST_DPI = 900
ENOUGH_DPI = 600
#: In a frame, slot n is an `<image>` over the slot's box whose `href` is this prefix and n.
STUB = "stub:"
#: How far a glyph leans, where its font has no italic.
SLANT = 0.2
_RUN, _BOX = struct.Struct("11d").pack, struct.Struct("4d").pack


class StoredBytes(Protocol):
    """A picture's bytes, left on the disk until they are needed."""

    @property
    def digest(self) -> str: ...

    def read(self) -> bytes: ...


class PdfObject(NamedTuple):
    """Out of someone's PDF. `head` is its syntax, with the objects that it refers to. A stream has `data`."""

    head: tuple[str | PdfObject, ...]
    data: bytes | None
    digest: str

    @staticmethod
    def of(head: Iterable[str | PdfObject], data: bytes | None) -> PdfObject:
        parts = tuple(head)
        text = "".join([it if isinstance(it, str) else it.digest for it in parts])
        return PdfObject(parts, data, digest_of(text.encode() + hashlib.sha256(data or b"").digest()))


@dataclass(frozen=True, eq=False)
class Raster:
    """`width` and `height` are those of the picture stood upright; `orientation` is its EXIF code.

    `opaque` says that it has an alpha channel which hides nothing.
    `keyed` says that its file makes some colours transparent, as a palette can.
    `made_from` stands in a record for a picture that cardgen packed, whose bytes vary with the libraries.
    `vector` is a form that paints the same in the unit square, for a card out of someone's PDF.
    """

    content: bytes | StoredBytes
    format: str
    mode: str
    width: int
    height: int
    orientation: int = 1
    profile: bytes = b""
    dpi: float = 0.0
    opaque: bool = False
    keyed: bool = False
    made_from: str = ""
    vector: PdfObject | None = None

    @property
    def data(self) -> bytes:
        """The bytes of its file. Raises DeckError if they are on the disk, and have changed there."""
        return self.content if isinstance(self.content, bytes) else self.content.read()

    @cached_property
    def digest(self) -> str:
        return digest_of(self.content) if isinstance(self.content, bytes) else self.content.digest

    @property
    def lossy(self) -> bool:
        return self.format in ("JPEG", "AVIF") or (self.format == "WEBP" and b"VP8L" not in self.data[:64])

    @property
    def has_alpha(self) -> bool:
        return self.keyed or (self.mode in ("RGBA", "LA", "PA") and not self.opaque)

    def share_needed(self, width: float, height: float) -> float:
        """How much of each side's pixels a print of this size in points can use: 1 for all."""
        dpi = 72 / max(width / self.width, height / self.height, 1e-9)
        return ENOUGH_DPI / dpi if dpi > MOST_DPI else 1.0


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


@dataclass(frozen=True, eq=False)
class Font:
    """One style of one family: the bytes of a static TrueType or OpenType font, or of a collection."""

    name: str
    data: bytes
    index: int = 0

    @cached_property
    def digest(self) -> str:
        return f"{hashlib.sha256(self.data).hexdigest()[:16]}{self.index}"


class Glyph(NamedTuple):
    """Lengths are in ems, y up. `text` is empty for the later glyphs of a cluster."""

    id: int
    advance: float
    dx: float
    dy: float
    text: str


@dataclass(eq=False, slots=True)
class Word:
    """Shaped text, left to right. `top` and `bottom` are its ink's reach above and below the baseline."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]
    width: float
    top: float
    bottom: float


class Brush(NamedTuple):
    """What a run needs beside its colour. Most have the plain one."""

    #: The `url()` of a gradient or a pattern, which only the SVG painter can follow.
    server: str = ""
    join: str = "round"
    miter_limit: float = 4.0
    cap: str = "butt"
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0.0
    #: Underlines and the like: how far the top of each lies below the baseline, and its thickness, in ems.
    bars: tuple[tuple[float, float], ...] = ()
    #: The OpenType features that the words were shaped with.
    features: tuple[tuple[str, int], ...] = ()


PLAIN = Brush()


class Run(NamedTuple):
    """Words of one font, size and colour on a baseline. With a `stroke` width it is only their outline."""

    words: tuple[Word, ...]
    x: float
    y: float
    size: float
    width: float
    color: Color
    stroke: float = 0.0
    slanted: bool = False
    angle: float = 0.0
    brush: Brush = PLAIN

    @property
    def text(self) -> str:
        return "".join([word.text for word in self.words])

    @property
    def matrix(self) -> Matrix:
        """From the font's space, scaled to `size` and with y up, to the slot's."""
        lean = Matrix(1, 0, SLANT if self.slanted else 0, -1)
        return Matrix.move(self.x, self.y) @ Matrix.turn(self.angle) @ lean

    def bars(self) -> Outline:
        """Its underline, strike-through and overline, in the slot's space."""
        boxes = (Box(0, top * self.size, self.width, height * self.size) for top, height in self.brush.bars)
        outline = tuple(segment for box in boxes for segment in polygon(box.corners()))
        return (Matrix.move(self.x, self.y) @ Matrix.turn(self.angle)).outline(outline)


class Inset(NamedTuple):
    """A whole picture, stretched over a box. `text` is what it stands for, if it is an icon or an emoji."""

    picture: Picture
    box: Box
    text: str = ""


Part = Run | Inset


class SourceElement(NamedTuple):
    """An element as it was written. In a template, `number` counts the elements of its file, from 0."""

    place: Place
    number: int | None = None


class DrawnBox(NamedTuple):
    """A row, a column or a part of one, where it came to lie. `matrix` leads to the drawing's points."""

    element: SourceElement
    box: Box
    matrix: Matrix


@dataclass(eq=False, slots=True)
class Slot:
    """A text or a picture, clipped to `box` if `clipped`. Faces share the slots that they have in common.

    The rest is for preflight: `matrix` leads to the drawing's points, and `source` is the text or the
    picture's name as typed.
    """

    box: Box
    parts: tuple[Part, ...]
    clipped: bool = False
    matrix: Matrix = IDENTITY
    source: str = ""
    element: SourceElement | None = None
    opacity: float = 1.0
    #: Whether the deck has said which part of the picture to show.
    aimed: bool = False
    insets: tuple[Inset, ...] = field(init=False)
    _digest: bytes = field(init=False, default=b"")

    @property
    def place(self) -> Place | None:
        return self.element.place if self.element else None

    def __post_init__(self) -> None:
        self.insets = tuple([part for part in self.parts if type(part) is Inset])

    @property
    def digest(self) -> bytes:
        """The same only for slots that paint the same."""
        if not self._digest:
            marks = [b"clipped" if self.clipped else b""]
            for part in self.parts:
                if isinstance(part, Run):
                    words, x, y, size, width, color, stroke, slanted, angle, brush = part
                    marks.append(_RUN(x, y, size, width, *color, stroke, slanted, angle))
                    marks.append(f"{words[0].font.digest}{brush != PLAIN and brush}{part.text}".encode())
                else:
                    marks += (_BOX(*part.box), part.picture.digest.encode())
            self._digest = hashlib.sha256(b"\0".join(marks)).digest()
        return self._digest


@dataclass(eq=False)
class Drawing:
    """`box` is the canvas in points. A face's has the trim's top left corner at the origin.

    `bleed_made` marks a finished or low-ink face, whose bleed is our doing. `unstamped` is the same face with
    fixed words in its stamps, so that a change to those alone needs no reprint.
    """

    frame: str
    box: Box
    slots: tuple[Slot, ...] = ()
    boxes: tuple[DrawnBox, ...] = ()
    bleed_made: bool = False
    unstamped: Drawing | None = None
    #: Those of a standee or a die, which this face shows unfolded.
    sides: tuple[Drawing, ...] = ()

    @property
    def width(self) -> float:
        return self.box.width

    @property
    def height(self) -> float:
        return self.box.height

    @cached_property
    def digest(self) -> str:
        """The same only for drawings that are the same, so that each is stored once."""
        return digest_of(b"".join([_digest_of_frame(self.frame), *[slot.digest for slot in self.slots]]))

    @cached_property
    def elements(self) -> int:
        """About how many it draws, with those of its pictures."""
        inner = [it.picture.elements for _, it in self.insets() if isinstance(it.picture, Drawing)]
        return self.frame.count("/>") + sum(inner)

    def frames(self) -> Iterator[str]:
        """Its own, and those of the drawings that it shows."""
        yield self.frame
        yield from (inset.picture.frame for _, inset in self.insets() if isinstance(inset.picture, Drawing))

    def insets(self) -> list[tuple[Slot, Inset]]:
        return [(slot, inset) for slot in self.slots for inset in slot.insets]


@lru_cache(maxsize=256)
def _digest_of_frame(frame: str) -> bytes:
    return hashlib.sha256(frame.encode()).digest()


Picture = Raster | Drawing
#: The sides of a deck's cards, by card id. A card without a back has no entry for it.
Faces = Mapping[tuple[str, Side], Drawing]
