"""A finished picture or SVG as a whole face, with a bleed made for it; and a face cut to shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Finish, Side
from cardgen.model.drawing import Drawing, Inset, Raster, Slot
from cardgen.model.geometry import CORNER_RADIUS, IDENTITY, MM, Box, CardFormat, Matrix, path_data, rounded
from cardgen.pictures.pixels import pixels_of
from cardgen.render import svg
from cardgen.render.compose import face_canvas
from cardgen.render.frames import stub
from cardgen.render.pictures import bleed
from cardgen.render.pictures.edges import CardArea, card_area, plain_edge_color
from cardgen.render.pictures.fitting import PictureFit, Size, fit_notes, fit_picture

if TYPE_CHECKING:
    from PIL.Image import Image

#: Gives the part of each drawing that lies in a box, as so many pixels, in RGBA.
Rasterize = Callable[[Sequence[tuple[Drawing, Box, tuple[int, int]]]], Iterable["Image"]]

#: Pixels to the point.
_ZOOM = 3
_MOST_PIXELS = 1600
#: How many pixels beyond the edge are looked at, for a bleed that the drawing has itself.
_SURROUND = 8
#: A picture is scaled to this size for its bleed. Less will do beyond a bleed of its own.
STRIP_PIXELS, _COARSE_PIXELS = 800, 140


class CloseLook(NamedTuple):
    """`pixels` show the part `box` of the drawing."""

    pixels: Image
    box: Box
    has_own_bleed: bool


class EdgeViewer:
    def __init__(self, rasterize: Rasterize) -> None:
        self._rasterize = rasterize
        self._plain: dict[tuple[str, Box], str | None] = {}

    def prefetch_colors(self, faces: Iterable[tuple[Drawing, Box]]) -> None:
        """Take the coarse look for `plain_color` at many faces, which is far quicker than one by one."""
        unseen = {(face.digest, box): face for face, box in faces if (face.digest, box) not in self._plain}
        views = [(_without_text(face), box, _pixel_size(box, 1)) for (_, box), face in unseen.items()]
        colors = (plain_edge_color(bleed.on_white(image)) for image in self._rasterize(views))
        self._plain.update(zip(unseen, colors, strict=True))

    def plain_color(self, face: Drawing, box: Box) -> str | None:
        """The colour of the edge of `box`, if it has just one, and so needs no closer look."""
        self.prefetch_colors([(face, box)])
        return self._plain[face.digest, box]

    def close_look(self, face: Drawing, box: Box) -> CloseLook:
        """The drawing within `box`, less its outermost pixels, which blur where a shape ends at the edge."""
        whole = Box(0, 0, *_pixel_size(box, _ZOOM))
        to_card, view = svg.mapping(whole, box), whole.grown(_SURROUND)
        width, height = round(view.width), round(view.height)
        [image] = self._rasterize([(_without_text(face), to_card.box(view), (width, height))])
        middles = ((0, height // 2), (width // 2, 0), (width - 1, height // 2), (width // 2, height - 1))
        alpha = image.getchannel("A")
        has_own_bleed = all(alpha.getpixel(point) == 255 for point in middles)
        skip = _SURROUND + 1
        pixels = bleed.on_white(image.crop((skip, skip, width - skip, height - skip)))
        return CloseLook(pixels, to_card.box(whole.grown(-1)), has_own_bleed)


def _pixel_size(box: Box, zoom: float) -> tuple[int, int]:
    zoom = min(zoom, _MOST_PIXELS / max(box.width, box.height))
    return max(3, round(box.width * zoom)), max(3, round(box.height * zoom))


def _without_text(face: Drawing) -> Drawing:
    """Text has no part in a bleed, and its fonts are slow to load."""
    return replace(face, slots=tuple(replace(slot, parts=slot.insets) for slot in face.slots))


class _Surround(NamedTuple):
    """The tiles that fill the canvas around the trusted part of a picture, a box with round corners."""

    tiles: list[bleed.Tile]
    box: Box
    radius: float

    @property
    def outline(self) -> str:
        return path_data(rounded(self.box.corners(), self.radius))


def picture_face(
    picture: Raster,
    card: CardFormat,
    name: str,
    finish: Finish,
    side: Side,
    portrait_first: bool = False,
    decoded: Image | None = None,
) -> tuple[Drawing, list[Diagnostic]]:
    """The picture over a bleed made from its edge, and what there is to tell about how it was laid."""
    size = Size(picture.width, picture.height, picture.dpi)
    placement = fit_picture(size, card, finish, portrait_first)
    canvas, matrix = face_canvas(card), _quarter_turn(card) if placement.turned else IDENTITY
    under, clip = matrix.inverse().box(canvas), ""
    if card.shape == "rectangle":
        shows = _edge_matters(placement, finish._replace(inset=finish.inset or None))
        most = STRIP_PIXELS if shows else _COARSE_PIXELS
        pixels = pixels_of(picture, min(1, most / max(picture.width, picture.height)), decoded)
        flat = bleed.on_white(pixels)
        trusted = _trusted(flat, placement, finish)
        if trusted == CardArea.whole(flat) and not placement.contained:
            tiles = list(bleed.edge_strips(pixels, placement.box, under))
        else:
            made = _bleed_from(flat, trusted, placement, under)
            tiles, clip = made.tiles, made.outline
        insets = bleed.as_insets(tiles)
    else:  # The edge to extend is not the picture's own, so a larger copy goes underneath.
        insets = (Inset(picture, svg.fitted(picture.width, picture.height, canvas, "xMidYMid slice")),)
    slots = (
        Slot(under, insets, False, matrix),
        Slot(under, (Inset(picture, placement.box),), False, matrix, name),
    )
    body = _transformed(_stubs(slots[:1]) + _clipped(_stubs(slots[1:], 1), clip), matrix)
    face = Drawing(f"{svg.canvas_tag(canvas)}{body}</svg>", canvas, slots, bleed_made=True)
    return face, list(fit_notes(size, placement, finish, name, side))


def with_bleed(face: Drawing, placement: PictureFit, finish: Finish, viewer: EdgeViewer | None) -> Drawing:
    """A finished SVG over a bleed made from its edge. Without a `viewer`, the edge is taken to be clean."""
    card, canvas = placement.card, face.box
    if card.shape != "rectangle":
        return _over(face, [Slot(canvas, (Inset(face, canvas.grown(card.bleed * 1.5)),))])
    slivers = bleed.vector_slivers(face, placement.box)
    if not (viewer and _edge_matters(placement, finish)):
        return _over(face, slivers)
    if finish.inset is None and (color := viewer.plain_color(face, placement.box)):
        # Where the drawing is just the card, slivers are what the digests in users' PDFs were made with.
        if placement.box == card.extent():
            return _over(face, slivers)
        page = _Surround([], placement.box, 0)
        return _over(face, [], page.outline, bleed.plain_surround(color, canvas, placement.box, 0))
    pixels, box, has_own_bleed = viewer.close_look(face, placement.box)
    trusted = _trusted(pixels, placement, finish)
    sound = trusted == CardArea.whole(pixels) or (has_own_bleed and finish.inset is None)
    if sound and not placement.contained:
        return _over(face, slivers)
    made = _bleed_from(pixels, trusted, placement._replace(box=box), canvas)
    if color := bleed.only_color(made.tiles):
        return _over(face, [], made.outline, bleed.plain_surround(color, canvas, made.box, made.radius))
    return _over(face, [Slot(canvas, bleed.as_insets(made.tiles))], made.outline)


def turned(face: Drawing, card: CardFormat) -> Drawing:
    """A face that was drawn for `card`, as one for that card on its side."""
    lying = card.turned()
    canvas, matrix = face_canvas(lying), _quarter_turn(lying)
    slots = tuple(replace(slot, matrix=matrix @ slot.matrix) for slot in face.slots)
    frame = f"{svg.canvas_tag(canvas)}{_transformed(_body(face), matrix)}</svg>"
    boxes = tuple(it._replace(matrix=matrix @ it.matrix) for it in face.boxes)
    return replace(face, frame=frame, box=canvas, slots=slots, boxes=boxes)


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


def _edge_matters(placement: PictureFit, finish: Finish) -> bool:
    """A flaw at the far side of a picture's own bleed is cut away with it."""
    near_the_cut = placement.bleed < min(placement.card.bleed, 3 * MM)
    return near_the_cut or placement.contained or finish.inset is not None


def _trusted(pixels: Image, placement: PictureFit, finish: Finish) -> CardArea:
    if not _edge_matters(placement, finish):
        return CardArea.whole(pixels)
    trusted = card_area(pixels, pixels.width / placement.box.width, finish.inset, placement.contained)
    if not placement.contained or finish.inset is not None or min(pixels.size) < 3:
        return trusted
    # A fringe too faint to see in a bleed would show across a wide margin.
    left, top, right, bottom = trusted.box
    right, bottom = min(right, pixels.width - 1), min(bottom, pixels.height - 1)
    return CardArea(max(left, 1), max(top, 1), right, bottom, trusted.radius)


def _bleed_from(pixels: Image, trusted: CardArea, placement: PictureFit, canvas: Box) -> _Surround:
    to_card = svg.mapping(Box(0, 0, *pixels.size), placement.box)
    pixels = pixels.crop(trusted.box)
    box = to_card.box(Box(trusted.left, trusted.top, *pixels.size))
    corners = bleed.fill_corners(pixels, box, trusted.radius)
    if placement.contained:
        bleed.smooth_sides(pixels, box.x > box.y)
    return _Surround([*bleed.edge_strips(pixels, box, canvas), *corners], box, trusted.radius * to_card.zoom)


def _over(face: Drawing, slots: list[Slot], clip: str = "", ground: str = "") -> Drawing:
    """The face, cut to the path `clip` if there is one, on top of a ground and more slots."""
    body = ground + _stubs(slots, len(face.slots)) + _clipped(_body(face), clip)
    frame = f"{svg.canvas_tag(face.box)}{body}</svg>"
    return Drawing(frame, face.box, (*face.slots, *slots), face.boxes, bleed_made=True)


def _body(face: Drawing) -> str:
    return face.frame.removeprefix(svg.canvas_tag(face.box)).removesuffix("</svg>")


def _clipped(body: str, outline: str) -> str:
    if not outline:
        return body
    clip = f'<clipPath id="cardgen-edge"><path d="{outline}"/></clipPath>'
    return f'{clip}<g clip-path="url(#cardgen-edge)">{body}</g>'


def _transformed(body: str, matrix: Matrix) -> str:
    numbers = " ".join(f"{n:g}" for n in matrix)
    return f'<g transform="matrix({numbers})">{body}</g>'


def _quarter_turn(card: CardFormat) -> Matrix:
    """Takes what is drawn for the card on its side to the card itself."""
    return Matrix.move(0, card.height) @ Matrix.turn(-90)


def _stubs(slots: Sequence[Slot], first: int = 0) -> str:
    shapes = (stub(slot.box, first + at) for at, slot in enumerate(slots))
    return "".join(f"<image {svg.attribute_text(shape)}/>" for shape in shapes)
