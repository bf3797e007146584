"""Files for a cutting machine: outlines as SVG and DXF in millimetres, and pictures for a Cricut."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence

from cardgen.diagnostics import counted
from cardgen.export.cropping.pixels import with_alpha
from cardgen.export.images.rasterizer import Rasterizer, face_digest, pixel_size, rasterize
from cardgen.export.pdf import Document, Painter
from cardgen.model.drawing import Faces
from cardgen.model.geometry import INCH, MM, Box, Matrix, Outline, Point, decimal, path_data, size_text
from cardgen.model.sheets import Artifact, Sheet
from cardgen.pictures import png

#: Straight pieces to a curve in a DXF. They stray less than 0.03 mm from a circle of 8 inches.
CURVE_STEPS = 36
DPI = 300
SIZES = "sizes.txt"


def outline_files(pages: Sequence[Sheet], four_marks: bool = False) -> list[Artifact]:
    """An SVG and a DXF for each sheet, and a note on where its outlines belong."""
    fronts = [page for page in pages if page.side == "front"]
    digits = len(str(len(fronts)))
    drawn: dict[tuple[Outline, ...], tuple[str, bytes, bytes]] = {}
    files, notes = [], []
    for page in fronts:
        name, cuts = f"sheet-{page.number:0{digits}}", _cuts(page)
        if cuts in drawn:
            notes.append(f"{name}: the same as {drawn[cuts][0]}")
        else:
            drawn[cuts] = (name, _svg(cuts, page.size), _dxf(cuts, page.size))
            notes.append(f"{name}: {_position(cuts)}")
        files += [Artifact(f"{name}.svg", drawn[cuts][1]), Artifact(f"{name}.dxf", drawn[cuts][2])]
    if fronts:
        files.append(Artifact("positions.txt", _note(fronts[0].size, four_marks, notes).encode()))
    return files


def _cuts(page: Sheet) -> tuple[Outline, ...]:
    """Folds are left to the printed dashes."""
    cuts = []
    for card, _, matrix, _ in page.placements:
        line = card.net.cut_line() if card.net else card.format.outline(radius=card.format.corner_radius)
        cuts.append((Matrix.scale(1 / MM) @ matrix).outline(line))
    return tuple(cuts)


def _svg(cuts: Sequence[Outline], paper: Point) -> bytes:
    import svgwrite

    width, height = (decimal(length / MM) for length in paper)
    drawing = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    layer = drawing.add(drawing.g(id="cut", fill="none", stroke="#ff0000", stroke_width=0.1))
    for cut in cuts:
        layer.add(drawing.path(path_data(cut)))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{drawing.tostring()}\n'.encode()


def _dxf(cuts: Sequence[Outline], paper: Point) -> bytes:
    """Release 12 with closed polylines and no arcs, which asks least of the program that reads it."""
    width, height = (length / MM for length in paper)
    codes: list[tuple[int, str | float]] = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    codes += [(9, "$INSUNITS"), (70, 4), (9, "$LIMMIN"), (10, 0), (20, 0)]
    codes += [(9, "$LIMMAX"), (10, width), (20, height), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for cut in cuts:
        codes += [(0, "POLYLINE"), (8, "0"), (66, 1), (10, 0), (20, 0), (30, 0), (70, 1)]
        for x, y in _points(cut):
            codes += [(0, "VERTEX"), (8, "0"), (10, x), (20, height - y)]
        codes += [(0, "SEQEND"), (8, "0")]
    codes += [(0, "ENDSEC"), (0, "EOF")]
    lines = (
        f"{code:>3}\r\n{value if isinstance(value, str) else decimal(value)}\r\n" for code, value in codes
    )
    return "".join(lines).encode("ascii")


def _points(cut: Outline) -> list[Point]:
    """The outline as a polygon. No point comes twice, since a blade would swivel there."""
    points: list[Point] = []
    for verb, xy in cut:
        if verb == "C":
            points += _curve(points[-1], *zip(xy[::2], xy[1::2], strict=True))
        elif xy:
            points.append((xy[0], xy[1]))
    return list(dict.fromkeys((round(x, 4), round(y, 4)) for x, y in points))


def _curve(*handles: Point) -> Iterator[Point]:
    (x, y), (u, v) = handles[0], handles[-1]
    steps = min(CURVE_STEPS, 6 + int(abs(u - x) + abs(v - y)) // 2)
    for t in (i / steps for i in range(1, steps + 1)):
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        across, down = (sum(w * p[axis] for w, p in zip(weights, handles, strict=True)) for axis in (0, 1))
        yield across, down


def _position(cuts: Sequence[Outline]) -> str:
    x, y, width, height = Box.around(point for cut in cuts for point in _points(cut))
    return f"left {x:.2f} mm, top {y:.2f} mm, width {width:.2f} mm, height {height:.2f} mm"


def _note(paper: Point, four_marks: bool, notes: Sequence[str]) -> str:
    kind = "an L in all four corners, " if four_marks else ""
    head = (
        f"Page: {size_text(*paper)}, portrait.",
        f"Registration marks: {kind}10 mm in from each edge, 20 mm long, 0.3 mm thick.",
        "",
        "Some programs move or resize what they import. Select all of a sheet's outlines",
        "and give them this place, measured from the page's top left corner:",
        "",
    )
    return "\n".join((*head, *notes, ""))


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
