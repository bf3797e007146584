"""Taking out of an export the parts of its pixel pictures that do not show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from cardgen.export.cropping.embedded import EmbeddedPictures
from cardgen.export.cropping.pixels import WHOLE, Region, cropped, from_cells, hides_pixels, inside, under
from cardgen.export.cropping.probes import Windows
from cardgen.export.images.rasterizer import Rasterizer
from cardgen.export.pdf import Document, Layer, Painter
from cardgen.export.pdf.images import Uses, largest_uses
from cardgen.model.drawing import Drawing, Inset, Part, Picture, Raster, Slot
from cardgen.model.geometry import Box, Matrix, Outline, polygon


class Cropper:
    """Keeps what it has found out about frames, so use one for all the files of an export."""

    def __init__(self, painter: Painter) -> None:
        rasterizer = Rasterizer(painter)
        self._windows, self._embedded = Windows(rasterizer), EmbeddedPictures(rasterizer)

    def crop_document(self, document: Document) -> None:
        """Each picture keeps all that shows of it on any page, so it is still stored once."""
        shown: dict[str, Region] = defaultdict(int)
        for size, layer in document.layers():
            if _has_pixels(layer.picture):
                self._follow(layer.picture, _on_page(layer, Box(0, 0, *size)), shown)
        for inset in document.insets():
            self._follow(inset.picture, WHOLE, shown)
        copies = _Copies(shown, document.uses(), self._embedded.cropped_frame)
        document.redraw(copies.drawing, copies.parts)

    def cropped_face(self, face: Drawing, outline: Outline) -> Drawing:
        """For a file that shows what is inside the outline."""
        shown: dict[str, Region] = defaultdict(int)
        if _has_pixels(face):
            self._follow(face, inside(outline, face.box), shown)
        return _Copies(shown, largest_uses([(face, 1)]), self._embedded.cropped_frame).drawing(face)

    def _follow(self, picture: Picture, region: Region, shown: dict[str, Region]) -> None:
        """Add to `shown` this region of a picture, and what that shows of the pictures inside it."""
        if not _has_pixels(picture) or not region & ~shown[picture.digest]:
            return
        before = shown[picture.digest]
        shown[picture.digest] = before | region if before else region  # So that cards share one in memory.
        if isinstance(picture, Raster):
            return
        shown[picture.frame] |= region
        to_cells = from_cells(picture.box).inverse()
        for number, slot in enumerate(picture.slots):
            if insets := [inset for inset in slot.insets if _has_pixels(inset.picture)]:
                window = region & self._windows.of(picture, number)
                for inner, box, _ in insets:
                    self._follow(inner, under(window, to_cells @ slot.matrix @ from_cells(box)), shown)


class _Copies:
    """Drawings again, with their pixel pictures cropped. `shown` has regions by digest, and by frame."""

    def __init__(self, shown: dict[str, Region], uses: Uses, crop_frame: Callable[[Drawing, Region], str]):
        self._shown, self._uses, self._crop_frame = shown, uses, crop_frame
        self._drawings: dict[str, Drawing] = {}
        self._frames: dict[str, str] = {}
        self._slots: dict[Slot, Slot] = {}
        self._rasters: dict[str, tuple[Raster, Box]] = {}

    def drawing(self, drawing: Drawing) -> Drawing:
        if not _has_pixels(drawing):
            return drawing
        if drawing.frame not in self._frames:
            self._frames[drawing.frame] = self._crop_frame(drawing, self._shown[drawing.frame])
        if drawing.digest not in self._drawings:
            slots = tuple(map(self._slot, drawing.slots))
            self._drawings[drawing.digest] = Drawing(self._frames[drawing.frame], drawing.box, slots)
        return self._drawings[drawing.digest]

    def parts(self, parts: Iterable[Part]) -> tuple[Part, ...]:
        return tuple(filter(None, (self._inset(it) if isinstance(it, Inset) else it for it in parts)))

    def _slot(self, slot: Slot) -> Slot:
        if slot not in self._slots:
            self._slots[slot] = replace(slot, parts=self.parts(slot.parts)) if slot.insets else slot
        return self._slots[slot]

    def _inset(self, inset: Inset) -> Inset | None:
        picture, box, text = inset
        if isinstance(picture, Drawing):
            return Inset(self.drawing(picture), box, text)
        region = self._shown[picture.digest]
        if not region:
            return None
        if not hides_pixels(picture, region):
            # The vectors of a card from a PDF hold its pictures whole.
            return inset._replace(picture=replace(picture, vector=None)) if picture.vector else inset
        if picture.digest not in self._rasters:
            zoom = self._uses[picture.digest][1]
            share = picture.share_needed(picture.width * zoom, picture.height * zoom)
            self._rasters[picture.digest] = cropped(picture, region, share)
        part, place = self._rasters[picture.digest]
        return Inset(part, Matrix(box.width, 0, 0, box.height, box.x, box.y).box(place), text)


def _has_pixels(picture: Picture) -> bool:
    if isinstance(picture, Raster):
        return True
    return "data:image/" in picture.frame or any(_has_pixels(it.picture) for _, it in picture.insets())


def _on_page(layer: Layer, page: Box) -> Region:
    back, box = layer.matrix.inverse(), layer.picture.box
    region = inside(back.outline(polygon(page.corners())), box)
    return region & inside(back.outline(layer.clip), box) if layer.clip else region
