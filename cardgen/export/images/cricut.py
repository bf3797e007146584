"""Sheets as pictures for a Cricut, which cuts around whatever is not transparent."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence

from cardgen.diagnostics import counted
from cardgen.export.cropping.pixels import with_alpha
from cardgen.export.images import png
from cardgen.export.images.pdfium import rasterize
from cardgen.export.images.rasterizer import Rasterizer, face_digest, pixel_size
from cardgen.export.pdf import Document, Painter
from cardgen.model.drawing import Faces
from cardgen.model.geometry import INCH, MM, Box
from cardgen.model.sheets import Artifact, Sheet

DPI = 300
SIZES = "sizes.txt"


class CricutPictures:
    """The sheets as PNGs. Each is uploaded and sized by hand, so sheets that look alike share one."""

    def __init__(self, sheets: Sequence[Sheet], faces: Faces) -> None:
        self._faces = faces
        alike: dict[Hashable, list[Sheet]] = {}
        for sheet in sheets:
            look = tuple((face_digest(faces.get((it.card.id, it.side))), it.clip) for it in sheet.placements)
            alike.setdefault((sheet.side, look), []).append(sheet)
        self._pictures: dict[str, list[Sheet]] = {}
        for side in ("front", "back"):
            groups = [group for group in alike.values() if group[0].side == side]
            for number, group in enumerate(groups, 1):
                self._pictures[f"{side}s-{number:0{len(str(len(groups)))}}.png"] = group

    def __len__(self) -> int:
        return len(self._pictures)

    def files(self, painter: Painter, step: Callable[[], None]) -> Iterator[Artifact]:
        for name, (sheet, *_) in self._pictures.items():
            yield Artifact(name, self._picture(sheet, painter))
            step()
        yield Artifact(SIZES, self._note().encode())

    def _picture(self, sheet: Sheet, painter: Painter) -> bytes:
        view, document = Box(0, 0, *sheet.size), Document(painter)
        size = pixel_size(view, DPI)
        document.add_sheet(sheet, self._faces, set_label=lambda _: ())
        [image] = rasterize(document.draft(DPI / INCH), [size])
        cuts = (it.matrix.outline(it.card.format.cut_line()) for it in sheet.placements)
        stencil = Rasterizer(painter).stencil(tuple(part for cut in cuts for part in cut), view, size)
        return png.encode(with_alpha(image, stencil), DPI)

    def _note(self) -> str:
        lines = ["Design Space may resize what it imports. Give each picture this width and height:", ""]
        for name, sheets in self._pictures.items():
            width, height = sheets[0].size
            inches = f"{width / INCH:.3f} x {height / INCH:.3f} in"
            centimetres = f"{width / MM / 10:.2f} x {height / MM / 10:.2f} cm"
            lines.append(f"{name}: {inches} ({centimetres}), print {counted(len(sheets), 'sheet')}")
        return "\n".join([*lines, ""])
