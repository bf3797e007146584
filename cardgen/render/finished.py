"""A finished picture as a whole face, with a bleed made by extending its edges; and a face cut to shape."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.diagnostics import Diagnostic, warning
from cardgen.drawing import Drawing, Inset, Slot
from cardgen.geometry import CORNER_RADIUS, INCH, MM, Box, CardFormat, Matrix, path_data, size_text
from cardgen.raster import Raster
from cardgen.render import svg
from cardgen.render.compose import face_canvas
from cardgen.render.lifting import stub

#: Bleeds that finished pictures often come with: most shops', MakePlayingCards', and the metric one.
_USUAL_BLEEDS = (INCH / 8, 0.12 * INCH, 3 * MM)
_CROP_TOLERANCE = 0.03
#: How far an edge strip reaches under the picture, so that no hairline shows between them.
_OVERLAP = 0.5
_STRIP_PIXELS = 800
#: A vector edge is extended by stretching this much of the drawing, in points, across the bleed.
_SLIVER = 0.4


def picture_face(picture: Raster, card: CardFormat, name: str) -> tuple[Drawing, list[Diagnostic]]:
    trim, canvas, matrix = Box(0, 0, card.width, card.height), face_canvas(card), Matrix()
    if card.shape == "rectangle" and _lies_across(picture, card):
        matrix = Matrix.move(0, card.height) @ Matrix.turn(-90)
        card = CardFormat("rectangle", card.height, card.width, card.bleed)
    area = card.extent(_own_bleed(picture, card))
    box = svg.fitted(picture.width, picture.height, area, "xMidYMid slice")
    under = matrix.inverse().box(canvas)
    if card.shape == "rectangle":
        insets = list(_edges(picture, box, under))
    else:  # The edge to extend is not the picture's own, so a larger copy goes underneath.
        insets = [Inset(picture, svg.fitted(picture.width, picture.height, canvas, "xMidYMid slice"))]
    slots = [Slot(under, tuple(insets)), Slot(under, (Inset(picture, box),), False, matrix, name)]
    turn = " ".join(f"{n:g}" for n in matrix)
    frame = f'{svg.canvas_tag(canvas)}<g transform="matrix({turn})">{_stubs(slots)}</g></svg>'
    lost = 1 - area.width * area.height / (box.width * box.height)
    problems = []
    if lost > _CROP_TOLERANCE and card.shape == "rectangle":
        message = f"a picture of {picture.width} x {picture.height} px loses {lost:.0%} on a card of "
        hint = "Set `card: size:` to the picture's proportions, or crop it yourself."
        problems.append(warning("picture-cropped", None, message + size_text(*trim[2:]), hint))
    return Drawing(frame, canvas, tuple(slots)), problems


def with_edges_extended(face: Drawing, card: CardFormat) -> Drawing:
    """A finished SVG over stretched slivers of its own edges. Its own bleed, if it has one, hides them."""
    canvas = face.box
    if card.shape != "rectangle":
        slots = [Slot(canvas, (Inset(face, canvas.grown(card.bleed * 1.5)),))]
    else:
        zoom = -canvas.x / _SLIVER

        def bands(size: float) -> list[tuple[float, float, float, float]]:
            """Each band's start and length, and those of the stretched drawing behind it."""
            margin, whole = -canvas.x, size - 2 * canvas.x
            return [
                (-margin, margin, -margin * zoom - margin * 1.5, whole * zoom),
                (0, size, -margin, whole),
                (size, margin, size + margin * 1.5 - (size + margin) * zoom, whole * zoom),
            ]

        slots = [
            Slot(Box(x, y, width, height).grown(0.05), (Inset(face, Box(left, top, across, down)),), True)
            for column, (x, width, left, across) in enumerate(bands(card.width))
            for row, (y, height, top, down) in enumerate(bands(card.height))
            if (column, row) != (1, 1)
        ]
    head = svg.canvas_tag(canvas)
    frame = head + _stubs(slots, len(face.slots)) + face.frame.removeprefix(head)
    return Drawing(frame, canvas, (*face.slots, *slots))


def cut_out(face: Drawing, card: CardFormat) -> Drawing:
    """The card as it lies on the table, with a thin edge so that a white one shows on white."""
    trim = Box(0, 0, card.width, card.height)
    radius = CORNER_RADIUS if card.shape == "rectangle" else 0
    slots = [Slot(face.box, (Inset(face, face.box),))]
    outline, edge = path_data(card.outline(0, radius)), path_data(card.outline(-0.3, radius))
    frame = (
        f'{svg.canvas_tag(trim)}<clipPath id="cut"><path d="{outline}"/></clipPath>'
        f'<path d="{edge}" fill="#fff"/><g clip-path="url(#cut)">{_stubs(slots)}</g>'
        f'<path d="{edge}" fill="none" stroke="#000" stroke-opacity=".35" stroke-width=".6"/></svg>'
    )
    return Drawing(frame, trim, tuple(slots))


def _stubs(slots: Sequence[Slot], first: int = 0) -> str:
    shapes = (stub(slot.box, first + at)[1] for at, slot in enumerate(slots))
    return "".join("<image " + " ".join(f'{k}="{v}"' for k, v in shape.items()) + "/>" for shape in shapes)


def _lies_across(picture: Raster, card: CardFormat) -> bool:
    aspect, wanted = picture.width / picture.height, card.width / card.height
    return (aspect - 1) * (wanted - 1) < 0 and abs(aspect * wanted - 1) < 0.1


def _own_bleed(picture: Raster, card: CardFormat) -> float:
    """The bleed that the picture comes with: by its size in inches if that fits one, else by its shape."""
    bleeds = (0.0, card.bleed, *_USUAL_BLEEDS)
    for dpi in (picture.dpi, 300, 600):
        for bleed in bleeds if dpi > 100 else ():
            _, _, width, height = card.extent(bleed)
            if max(abs(picture.width - width * dpi / INCH), abs(picture.height - height * dpi / INCH)) <= 1.5:
                return bleed

    def misfit(bleed: float) -> float:
        _, _, width, height = card.extent(bleed)
        return abs(picture.width / picture.height * height / width - 1)

    best = min(bleeds, key=misfit)
    return best if misfit(best) < 0.004 and misfit(0) > 0.01 else 0.0


def _edges(picture: Raster, box: Box, canvas: Box) -> Iterator[Inset]:
    """The outermost pixels of each side and corner, stretched out to the canvas."""
    pixels = picture.pixels(min(1, _STRIP_PIXELS / max(picture.width, picture.height)))

    def bands(
        count: int, start: float, end: float, low: float, high: float
    ) -> list[tuple[int, int, float, float]]:
        return [
            (0, 1, low, start - low + _OVERLAP),
            (0, count, start, end - start),
            (count - 1, count, end - _OVERLAP, high - end + _OVERLAP),
        ]

    columns = bands(pixels.width, box.x, box.right, canvas.x, canvas.right)
    rows = bands(pixels.height, box.y, box.bottom, canvas.y, canvas.bottom)
    for column, (left, right, x, width) in enumerate(columns):
        for row, (top, bottom, y, height) in enumerate(rows):
            if (column, row) != (1, 1) and min(width, height) > _OVERLAP:
                yield Inset(Raster.of(pixels.crop((left, top, right, bottom))), Box(x, y, width, height))
