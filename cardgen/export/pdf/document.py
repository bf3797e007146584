"""A PDF of pages, each with drawings, marks and labels on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from cardgen.export.pdf.forms import Forms, Resources
from cardgen.export.pdf.images import ImageQueue, Uses, largest_uses
from cardgen.export.pdf.paint import Painter
from cardgen.model.deck import SIDES, Card, Side
from cardgen.model.drawing import Drawing, Faces, Inset, Part, Picture
from cardgen.model.geometry import IDENTITY, Box, Matrix, Outline, Point, decimal
from cardgen.model.sheets import Label, Mark, Sheet
from cardgen.pictures.pdf_file import PdfObjects, numbers, path, string

#: The catalog's key for the record of what a cards PDF holds.
RECORD_KEY = "/CardgenRecord"
#: Without it, Acrobat blends a page that has any transparency in CMYK, and dulls its colours.
_GROUP = "/Group<</S/Transparency/I true/CS/DeviceRGB>>"
#: So many pictures may still be in the making when the next page is begun.
_PACKED_AHEAD = 24
_DUPLEX = {
    "long": "/Duplex/DuplexFlipLongEdge",
    "short": "/Duplex/DuplexFlipShortEdge",
    "one": "/Duplex/Simplex",
}


class Layer(NamedTuple):
    """`matrix` takes the drawing's own points to the page, y down. `clip` is on the page."""

    picture: Drawing
    matrix: Matrix = IDENTITY
    clip: Outline = ()


class DocumentPage(NamedTuple):
    size: Point
    layers: Sequence[Layer]
    marks: tuple[Mark, ...]
    lettering: Sequence[tuple[Matrix, Sequence[Part]]]
    matrix: Matrix
    boxes: Mapping[str, Box]
    backdrop: str


class Document:
    def __init__(self, painter: Painter, title: str = "") -> None:
        self._painter, self.title = painter, title
        self.pages: list[DocumentPage] = []
        self._bookmarks: list[Bookmark] = []

    def __len__(self) -> int:
        """How many pages it has so far."""
        return len(self.pages)

    def add_page(
        self,
        size: Point,
        layers: Iterable[Layer] = (),
        marks: Iterable[Mark] = (),
        lettering: Iterable[tuple[Matrix, Sequence[Part]]] = (),
        matrix: Matrix = IDENTITY,
        boxes: Mapping[str, Box] | None = None,
        backdrop: str = "",
    ) -> None:
        """`lettering` is set text, each with its place. `boxes` are such as `TrimBox`, y down.

        `backdrop` goes under all else: PDF operators, y up, that use no font or other resource.
        """
        page = DocumentPage(size, list(layers), tuple(marks), list(lettering), matrix, boxes or {}, backdrop)
        self.pages.append(page)

    def add_bookmark(self, title: str, level: int, y: float) -> None:
        """A bookmark to the page that was added last. Levels count from 0."""
        self._bookmarks.append(Bookmark(title, level, len(self.pages) - 1, self.pages[-1].size[1] - y))

    def add_drawing(self, drawing: Drawing, view: Box, clip: Outline = ()) -> None:
        """A page that shows one part of a drawing. `clip` is in the drawing's points."""
        shift = Matrix.move(-view.x, -view.y)
        self.add_page((view.width, view.height), [Layer(drawing, shift, shift.outline(clip))])

    def add_sheet(self, sheet: Sheet, faces: Faces, set_label: Callable[[Label], Sequence[Part]]) -> None:
        """A face that is missing, because it has an error, leaves its place blank."""
        layers = (
            Layer(faces[spot.card.id, spot.side], spot.matrix, spot.clip)
            for spot in sheet.placements
            if (spot.card.id, spot.side) in faces
        )
        labels = ((Matrix.move(it.x, it.y) @ Matrix.turn(it.angle), set_label(it)) for it in sheet.labels)
        self.add_page(sheet.size, layers, sheet.marks, labels, sheet.matrix)

    def layers(self) -> Iterator[tuple[Point, Layer]]:
        """Each with the size of its page."""
        return ((page.size, layer) for page in self.pages for layer in page.layers)

    def insets(self) -> Iterator[Inset]:
        """The pictures in its lettering."""
        parts = (part for page in self.pages for _, parts in page.lettering for part in parts)
        return (part for part in parts if isinstance(part, Inset))

    def uses(self) -> Uses:
        zooms: list[tuple[Picture, float]] = [(it.picture, it.matrix.zoom) for _, it in self.layers()]
        zooms += ((it, max(box.width / it.width, box.height / it.height)) for it, box, _ in self.insets())
        return largest_uses(zooms)

    def redraw(
        self, drawing: Callable[[Drawing], Drawing], parts: Callable[[Sequence[Part]], Sequence[Part]]
    ) -> None:
        """Swap each layer's drawing, and the parts of each lettering, for what these functions give."""
        self.pages = [
            page._replace(
                layers=[layer._replace(picture=drawing(layer.picture)) for layer in page.layers],
                lettering=[(matrix, parts(old)) for matrix, old in page.lettering],
            )
            for page in self.pages
        ]

    def finish(self, duplex: str = "", record: bytes = b"", step: Callable[[], None] = lambda: None) -> bytes:
        """`duplex` asks the printer to flip on the `long` or `short` edge, or to print `one` side.

        `step` is called for each page.
        """
        return b"".join(self.pieces(duplex, record, step))

    def draft(self, zoom: float) -> bytes:
        """The same pages, made to be rasterised quickly at `zoom` pixels to the point."""
        return b"".join(self.pieces(pixels=zoom))

    def pieces(
        self,
        duplex: str = "",
        record: bytes = b"",
        step: Callable[[], None] = lambda: None,
        pixels: float = 0,
    ) -> Iterator[bytes]:
        """The file that `finish` gives, about a page at a time. With `pixels` it is a draft."""
        objects = PdfObjects(draft=bool(pixels))
        tree, kids = objects.reserve(), []
        shown = self.uses()
        self._painter.paint(it.frame for it, _ in shown.values() if isinstance(it, Drawing))
        with closing(ImageQueue(objects, shown, pixels)) as images:
            forms = Forms(objects, self._painter, images)
            for page in self.pages:
                kids.append(f"{_write_page(page, tree, objects, forms)} 0 R")
                images.write(leave=_PACKED_AHEAD)
                yield objects.take()
                step()
            images.write()
        forms.finish()
        objects.add(f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>", tree)
        wishes = f"/ViewerPreferences<</PrintScaling/None/PickTrayByPDFSize true{_DUPLEX.get(duplex, '')}>>"
        kept = f"{RECORD_KEY} {objects.stream('', record)} 0 R" if record else ""
        if self._bookmarks:
            kept += f"/Outlines {write_bookmarks(objects, self._bookmarks, kids)} 0 R"
        catalog = objects.add(f"<</Type/Catalog/Pages {tree} 0 R{wishes}{kept}>>")
        yield objects.end(catalog, objects.add(f"<</Title{string(self.title)}/Producer(cardgen)>>"))


def _write_page(page: DocumentPage, tree: int, objects: PdfObjects, forms: Forms) -> int:
    upright, resources = Matrix(1, 0, 0, -1, 0, page.size[1]), Resources()
    operators = [f"q {page.backdrop} Q"] if page.backdrop else []
    operators.append(f"q {numbers(upright @ page.matrix, 8)} cm")
    for picture, matrix, clip in page.layers:
        drawn = forms.place(picture, matrix, resources)
        operators.append(f"q {path(clip)} W n {drawn} Q" if clip else drawn)
    operators.append(_marks(page.marks))
    for matrix, parts in page.lettering:
        operators.append(f"q {numbers(matrix)} cm {forms.parts(parts, resources)} Q")
    content = objects.stream("", "\n".join([*operators, "Q"]).encode("latin-1"))
    head = f"/Type/Page/Parent {tree} 0 R{boxes_of(page)}{_GROUP}"
    return objects.add(f"<<{head}/Resources{resources}/Contents {content} 0 R>>")


def boxes_of(page: DocumentPage) -> str:
    height = page.size[1]
    return "".join(
        f"/{name}[{numbers((box.x, height - box.bottom, box.right, height - box.y))}]"
        for name, box in {"MediaBox": Box(0, 0, *page.size), **page.boxes}.items()
    )


@lru_cache(maxsize=16)
def _marks(marks: tuple[Mark, ...]) -> str:
    operators, pen = ["q"], None
    for mark in marks:
        if pen != (mark.gray, mark.width, mark.dash):
            pen = (mark.gray, mark.width, mark.dash)
            gray = decimal(mark.gray)
            operators.append(f"{gray} g {gray} G {decimal(mark.width)} w[{numbers(mark.dash)}]0 d")
        operators.append(f"{path(mark.outline)} {'S' if mark.width else 'f'}")
    return "\n".join([*operators, "Q"])


class Bookmark(NamedTuple):
    """`page` counts from 0, and `y` is up from the page's foot."""

    title: str
    level: int
    page: int
    y: float


def write_bookmarks(objects: PdfObjects, bookmarks: Sequence[Bookmark], pages: Sequence[str]) -> int:
    """Each goes under the last one of a lower level. `pages` are references."""
    root = objects.reserve()
    heads, sizes = {root: "/Type/Outlines"}, {root: 0}
    children: dict[int, list[int]] = {root: []}
    path: list[tuple[float, int]] = [(-1, root)]
    for title, level, page, y in bookmarks:
        path = [step for step in path if step[0] < level]
        number, parent = objects.reserve(), path[-1][1]
        heads[number] = (
            f"/Title{string(title)}/Parent {parent} 0 R/Dest[{pages[page]}/XYZ 0 {decimal(y)} null]"
        )
        if siblings := children[parent]:
            heads[number] += f"/Prev {siblings[-1]} 0 R"
            heads[siblings[-1]] += f"/Next {number} 0 R"
        siblings.append(number)
        children[number], sizes[number] = [], 0
        for _, above in path:
            sizes[above] += 1
        path.append((level, number))
    for number, head in heads.items():
        if below := children[number]:
            head += f"/First {below[0]} 0 R/Last {below[-1]} 0 R/Count {sizes[number]}"
        objects.add(f"<<{head}>>", number)
    return root


def sides_of(cards: Sequence[Card]) -> tuple[Side, ...]:
    """Once any card has a back, all get a page for one, so that fronts stay on the odd pages."""
    return SIDES if any(card.back for card in cards) else ("front",)


def add_cards(document: Document, cards: Sequence[Card], faces: Faces) -> None:
    """Every page has the size of the first card's, so one that lies across it is turned."""
    sides, size = sides_of(cards), cards[0].format
    page = size.extent(size.bleed)
    shift = Matrix.move(-page.x, -page.y)
    clip = () if size.shape == "rectangle" else shift.outline(size.outline(size.bleed))
    boxes = {"BleedBox": shift.box(page), "TrimBox": shift.box(size.extent())}
    for card in cards:
        for side in sides * card.count:
            face = faces.get((card.id, side))
            layers = [Layer(face, shift @ card.format.onto(size, side == "front"), clip)] if face else []
            document.add_page((page.width, page.height), layers, boxes=boxes)
