"""Drawings as form XObjects: the painted frame, with each stub swapped for its text or picture."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cardgen.export.pdf.images import ImageQueue
from cardgen.export.pdf.paint import REFERENCE, Painter, TypstPdf
from cardgen.export.pdf.text import EmbeddedFont
from cardgen.model.drawing import Drawing, Font, Inset, Part, Picture, Raster, Run, Slot
from cardgen.model.geometry import Box, Matrix, decimal
from cardgen.pictures.pdf_file import PdfObjects, numbers, path

_DRAW = re.compile(r"/(x\d+) Do\b")
_LONG_NUMBER = re.compile(r"(\d++\.\d{4,})")
_SECTION = re.compile(r"/(ExtGState|XObject|ColorSpace|Pattern|Shading)<<(.*?)>>", re.DOTALL)
_REWRITTEN = re.compile(r"/Length \d+|/Filter/FlateDecode|/Resources \d+ 0 R|^<<|>>$")


class Resources(dict[tuple[str, str], None]):
    """The names that one content stream uses, each with its section."""

    def use(self, section: str, entry: str) -> None:
        self[section, entry] = None

    def __str__(self) -> str:
        return _dictionary(tuple(self))


@lru_cache(maxsize=256)
def _dictionary(entries: tuple[tuple[str, str], ...]) -> str:
    sections = dict.fromkeys([section for section, _ in entries], "")
    for section, entry in entries:
        sections[section] += entry
    return "<<" + "".join([f"/{name}<<{inside}>>" for name, inside in sections.items()]) + ">>"


class _Plan(NamedTuple):
    """A painted stream cut at its stubs: operators, slot numbers, and groups that hold stubs themselves."""

    entries: str
    steps: list[str | int | _Plan]
    resources: Resources


class Forms:
    """Writes each font, picture and drawing once. The painter has painted the frames."""

    def __init__(self, objects: PdfObjects, painter: Painter, images: ImageQueue) -> None:
        self._objects, self._painter, self._images = objects, painter, images
        self._fonts: dict[str, EmbeddedFont] = {}
        self._written: dict[str, tuple[int, str]] = {}
        self._slots: dict[Slot, tuple[str, Resources]] = {}
        self._plans: dict[str, _Plan] = {}
        self._copies: dict[tuple[TypstPdf, int], int] = {}
        self._alike: dict[tuple[str, bytes | None], int] = {}

    def finish(self) -> None:
        for font in self._fonts.values():
            font.write(self._objects)

    def place(self, picture: Picture, matrix: Matrix, resources: Resources) -> str:
        """Operators that draw a picture. `matrix` starts from its own points or pixels, y down."""
        if (written := self._written.get(picture.digest)) is None:
            written = self._written[picture.digest] = self._write(picture)
        number, upright = written
        resources.use("XObject", f"/D{number} {number} 0 R")
        if isinstance(picture, Raster):
            matrix @= Matrix(picture.width, 0, 0, -picture.height, 0, picture.height)
        else:
            matrix @= Matrix(1, 0, 0, -1, picture.box.x, picture.box.bottom)
        return f"q {numbers(matrix, 6)} cm{upright}/D{number} Do Q"

    def parts(self, parts: Iterable[Part], resources: Resources) -> str:
        """Operators that draw runs and insets, y down."""
        operators, ink, last = [], None, None
        for part in parts:
            if isinstance(part, Inset):
                operators.append(("Q " if ink else "") + self.place(part.picture, _onto(part), resources))
                ink = None
                continue
            if ink != (part.color, part.stroke, part.brush):
                operators.append(("Q q " if ink else "q ") + _ink(part, resources))
                ink = (part.color, part.stroke, part.brush)
            if part.words[0].font is not last:
                font = self._font(last := part.words[0].font)
                resources.use("Font", f"/F{font.number} {font.number} 0 R")
            operators.append(font.show(part))
            if part.brush.bars and part.color.alpha:
                operators.append(f"{path(part.bars())} {'S' if part.stroke else 'f'}")
        return "\n".join(operators) + (" Q" if ink else "")

    def _font(self, font: Font) -> EmbeddedFont:
        if font.digest not in self._fonts:
            self._fonts[font.digest] = EmbeddedFont(font, self._objects.reserve())
        return self._fonts[font.digest]

    def _write(self, picture: Picture) -> tuple[int, str]:
        if isinstance(picture, Raster):
            return (self._objects.copy(picture.vector), "") if picture.vector else self._images.add(picture)
        if (plan := self._plans.get(picture.frame)) is None:
            page = self._painter[picture.frame]
            entries = f"/Subtype/Form/BBox[0 0 {numbers(picture.box[2:])}]"
            plan = self._plans[picture.frame] = self._plan(
                page.painted, page.content, page.resources, entries
            )
        return self._form(plan, picture), ""

    def _form(self, plan: _Plan, drawing: Drawing) -> int:
        resources = Resources(plan.resources)
        operators = []
        for step in plan.steps:
            if isinstance(step, str):
                operators.append(step)
            elif isinstance(step, int):
                operators.append(self._slot(drawing.slots[step], resources))
            else:
                number = self._form(step, drawing)
                resources.use("XObject", f"/D{number} {number} 0 R")
                operators.append(f"/D{number} Do")
        return self._objects.stream(
            f"{plan.entries}/Resources{resources}", "".join(operators).encode("latin-1")
        )

    def _slot(self, slot: Slot, resources: Resources) -> str:
        if not slot.opacity:  # Its words could still be copied out of the file.
            return ""
        if slot not in self._slots:
            clip, own = " 0 0 1 1 re W n" if slot.clipped else "", Resources()
            self._slots[slot] = f"{clip} {_from_stub(slot.box)} cm\n{self.parts(slot.parts, own)}", own
        operators, own = self._slots[slot]
        resources.update(own)
        return operators

    def _plan(self, painted: TypstPdf, stream: int, resources: str, entries: str) -> _Plan:
        sections = dict(_SECTION.findall(resources))
        targets = dict(re.findall(r"/(x\d+) (\d+) 0 R", sections.pop("XObject", "")))
        plan = _Plan(entries, [], Resources())
        for section, names in sections.items():
            plan.resources.use(section, self._renumbered(painted, names))
        pieces = _DRAW.split(painted.content(stream))
        for at, text in enumerate(pieces):
            if at % 2 == 0:  # What lies between stubs is written again for every face.
                plan.steps.append(_shortened(text) if len(pieces) > 1 else text)
            elif (slot := painted.slot(number := int(targets[text]))) is not None:
                plan.steps.append(slot)
            elif _holds_stub(painted, number):
                head = painted.objects[number][0]
                own = self._renumbered(painted, _REWRITTEN.sub("", head))
                plan.steps.append(self._plan(painted, number, painted.entry(head, "Resources"), own))
            else:
                plan.resources.use("XObject", f"/{text} {self._copy(painted, number)} 0 R")
                plan.steps.append(f"/{text} Do")
        return plan

    def _renumbered(self, painted: TypstPdf, text: str) -> str:
        return REFERENCE.sub(lambda found: f"{self._copy(painted, int(found[1]))} 0 R", text)

    def _copy(self, painted: TypstPdf, number: int) -> int:
        """Equal objects are stored once, so the file is the same however its frames were batched."""
        if (painted, number) not in self._copies:
            head, stream = painted.objects[number]
            key = (self._renumbered(painted, head), stream)
            if key not in self._alike:
                tail = b"" if stream is None else b"\nstream\n" + stream + b"\nendstream"
                self._alike[key] = self._objects.add(key[0].encode("latin-1") + tail)
            self._copies[painted, number] = self._alike[key]
        return self._copies[painted, number]


@lru_cache(maxsize=256)
def _shortened(operators: str) -> str:
    pieces = _LONG_NUMBER.split(operators)
    pieces[1::2] = map(_six_digits, pieces[1::2])
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _six_digits(number: str) -> str:
    """That is finer than any printer."""
    return decimal(float(f"{float(number):.6g}"), 10)


def _holds_stub(painted: TypstPdf, number: int) -> bool:
    drawn = painted.entry(painted.entry(painted.objects[number][0], "Resources"), "XObject")
    inner = map(int, REFERENCE.findall(drawn))
    return any(painted.slot(child) is not None or _holds_stub(painted, child) for child in inner)


def _onto(inset: Inset) -> Matrix:
    picture, box, _ = inset
    stretch = Matrix(box.width / picture.width, 0, 0, box.height / picture.height, box.x, box.y)
    return stretch @ Matrix.move(-picture.box.x, -picture.box.y) if isinstance(picture, Drawing) else stretch


@lru_cache(maxsize=256)
def _from_stub(box: Box) -> str:
    """Where a stub is drawn, the unit square is its box. This leads back to the SVG's own units."""
    x, y, width, height = box
    return numbers((1 / width, 0, 0, -1 / height, -x / width, 1 + y / height), 10)


def _ink(run: Run, resources: Resources) -> str:
    if 0 < (alpha := run.color.alpha) < 1:
        name = f"/A{round(alpha * 1000)}"
        resources.use("ExtGState", f"{name}<</ca {alpha:.3f}/CA {alpha:.3f}>>")
        return f"{name} gs {_color(run)}"
    return _color(run)


def _color(run: Run) -> str:
    if not run.color.alpha:
        return "3 Tr"
    if not run.stroke:
        return f"{numbers(run.color[:3])} rg"
    brush = run.brush
    join, cap = ("miter", "round", "bevel").index(brush.join), ("butt", "round", "square").index(brush.cap)
    dashes = f"[{numbers(brush.dashes)}]{decimal(brush.dash_offset)} d"
    line = f"{join} j {decimal(brush.miter_limit)} M {cap} J{dashes}"
    return f"{numbers(run.color[:3])} RG {decimal(run.stroke)} w {line} 1 Tr"
