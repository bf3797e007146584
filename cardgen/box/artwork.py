"""The six faces of a deck's box, made of its own cards, name, fonts and colours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardgen.diagnostics import DeckError, Diagnostic, Place, warning
from cardgen.model.colors import WHITE, Color, contrast
from cardgen.model.deck import Card, Side
from cardgen.model.drawing import Drawing, Picture, Run
from cardgen.model.geometry import CORNER_RADIUS, MM, Box, CardFormat, Matrix, Outline, path_data, polygon
from cardgen.render.renderer import Renderer
from cardgen.text.markup import literal, plain

DARK = Color(0.11, 0.09, 0.1)
CREAM = Color(1, 0.98, 0.94)
#: How far lettering stays from a fold.
PADDING = 4 * MM
SMALLEST_TEXT = 5.0
#: How much of a back may be cropped for it to cover the front.
_CROP = 0.06
#: A side or a lid this broad has room for a picture.
_BROAD = 50 * MM
_NO_FONT = "Add a font that has them to `fonts:`."
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

Shown = tuple[Card, Side]


@dataclass(frozen=True)
class BoxStyle:
    """The colours and cards that a box shows.

    `cover` is the face that stands for the deck, `samples` are a few different cards, and `contents` has a
    line for each pile.
    """

    ground: Color
    accent: Color
    cover: Shown
    samples: Sequence[Card]
    contents: Sequence[str]

    @property
    def contents_line(self) -> str:
        return " · ".join(line.replace(" ", "\xa0") for line in self.contents)

    @property
    def dark(self) -> bool:
        return contrast(CREAM, self.ground) > contrast(DARK, self.ground)

    @property
    def ink(self) -> Color:
        return CREAM if self.dark else DARK


class BoxArtwork:
    """Draws the panels of a box. `problems` gathers the words that had to be cut short or left out."""

    noun = "box"

    def __init__(self, renderer: Renderer, style: BoxStyle, bleed: float) -> None:
        self._renderer, self._style, self._bleed = renderer, style, bleed
        self._pictures: dict[str, Picture] = {}
        self.problems: list[Diagnostic] = []

    def ground(self, bounds: Box, printed: Outline, bare: Outline) -> Drawing:
        """The colour under a whole net, with its bleed. The corner of `bounds` is at the origin."""
        svg, color = canvas(bounds), self._style.ground.hex
        svg.add(
            svg.path(
                path_data(printed),
                fill=color,
                stroke=color,
                stroke_width=2 * self._bleed,
                stroke_linejoin="round",
            )
        )
        svg.add(svg.path(path_data(bare), fill=WHITE.hex))
        return self._finish(svg, bounds)

    def panel(self, name: str, width: float, height: float) -> Drawing:
        box = Box(0, 0, width, height)
        svg = canvas(box)
        if name == "front":
            self._front(svg, box)
        elif name == "back":
            self._back(svg, box)
        elif name != "bottom" and min(width, height) >= _BROAD:
            self._poster(svg, box)
        elif name in ("top", "bottom"):
            self._spine(svg, svg, box, name == "bottom")
        else:  # Both sides read from the top down, like the spine of a book.
            turned = svg.add(svg.g(transform=f"translate({width} 0) rotate(90)"))
            self._spine(svg, turned, Box(0, 0, height, width), False)
        return self._finish(svg, box)

    def _front(self, svg: Any, box: Box) -> None:
        style, name = self._style, self._renderer.deck.name
        if (own := self._own_picture(svg, box.grown(self._bleed), "cover")) is not None:
            svg.add(own)
            return
        size, (face, _) = style.cover[0].format, self._renderer.face(*style.cover)
        zooms = (box.width / size.width, box.height / size.height)
        fills = size.shape == "rectangle" and min(zooms) / max(zooms) > 1 - _CROP
        if face and fills and size.bleed >= 2 * MM and style.cover[1] == "back" and _shows_name(face, name):
            middle = Matrix.move(box.width / 2, box.height / 2) @ Matrix.scale(max(zooms))
            svg.add(self._image(svg, face, middle.box(_about_centre(face.box, size))))
        else:
            self._poster(svg, box)

    def _own_picture(self, svg: Any, box: Box, fit: str) -> Any:
        """The deck's `cover`, if it has one and there is ink to spare."""
        if not (cover := self._renderer.deck.cover) or self._renderer.low_ink:
            return None
        name = f"cover {cover.text}"
        self._pictures[name], _ = self._renderer.illustration(
            cover.text, cover.place, self._renderer.deck.folder.root
        )
        return svg.image(name, box[:2], box[2:], fit=fit)

    def _poster(self, svg: Any, box: Box) -> None:
        style, name = self._style, self._renderer.deck.name
        self._rays(svg, box, box.height * 0.64)
        title = Box(PADDING, PADDING, box.width - 2 * PADDING, box.height * 0.27)
        svg.add(self._title(svg, name, title, title.height * 0.42))
        area = Box(PADDING, title.bottom + 2, title.width, box.height - title.bottom - PADDING - 2)
        self._fan(svg, [*((card, "front") for card in style.samples[1:]), style.cover], area)

    def _back(self, svg: Any, box: Box) -> None:
        style, credit = self._style, self._renderer.deck.credit
        unit = min(box.width / 185, box.height / 230, 1.5)
        area = box.grown(-PADDING)
        foot = Box(area.x, area.bottom - 22 * unit, area.width, 22 * unit)
        tall = (20 + 12 * min(len(style.contents), 4)) * unit + 6
        plaque = Box(area.x + 8 * unit, (foot.y - 3 if credit else area.bottom) - tall, 0, tall)
        plaque = plaque._replace(width=box.width - 2 * plaque.x)
        top = min(9 * MM, box.width / 6 + 2)  # Clear of the thumb notch.
        self._rays(svg, box, (top + plaque.y) / 2)
        shown: list[Shown] = [(card, "front") for card in (*style.samples[1:], style.samples[0])]
        self._fan(svg, shown, Box(area.x, top, area.width, plaque.y - top - 5 * unit))
        paper = WHITE if self._renderer.low_ink else CREAM
        svg.add(
            svg.rect(
                plaque[:2], plaque[2:], rx=7 * unit, fill=paper.hex, stroke=style.accent.hex, stroke_width=1.5
            )
        )
        heading = Box(plaque.x + 4, plaque.y + 4, plaque.width - 8, 14 * unit)
        deep = style.ground if contrast(style.ground, paper) >= 4.5 else DARK
        words = self._renderer.deck.phrases.gettext("In the box")
        svg.add(self._text(svg, [words], heading, 11 * unit, deep, "title"))
        lines = Box(heading.x, heading.bottom, heading.width, plaque.bottom - heading.bottom - 4)
        contents = style.contents if len(style.contents) <= 4 else [style.contents_line]
        svg.add(self._text(svg, contents, lines, 10.5 * unit, DARK))
        if credit:
            svg.add(self._text(svg, [credit], foot, 7.5 * unit, style.ink))

    def _spine(self, svg: Any, into: Any, box: Box, counts: bool) -> None:
        """The name, or what the box holds, between two rules where there is room for them."""
        edge = min(PADDING, box.height * 0.14)
        area = Box(PADDING, edge, box.width - 2 * PADDING, box.height - 2 * edge)
        if box.height >= 14 * MM:
            rules = "".join(f"M{area.x} {y}H{area.right}" for y in (area.y, area.bottom))
            into.add(svg.path(rules, stroke=self._style.accent.hex, stroke_width=1.2, stroke_linecap="round"))
            area = area.grown(-3)
        if counts:
            size = min(11, area.height * 0.6)
            into.add(self._text(svg, [self._style.contents_line], area, size, self._style.ink))
        else:
            size = min(area.height * 0.62, area.width / 7.5)
            into.add(self._title(svg, self._renderer.deck.name, area, size))

    def _rays(self, svg: Any, box: Box, y: float) -> None:
        if not self._renderer.low_ink:
            far, centre = box.width + box.height, Matrix.move(box.width / 2, y)
            ray = polygon([(0, 0), (far, -far / 12), (far, far / 12)])
            rays = "".join(path_data((centre @ Matrix.turn(way)).outline(ray)) for way in range(10, 360, 20))
            svg.add(
                svg.path(rays, fill=self._style.ground.mixed(WHITE, 0.09 if self._style.dark else 0.2).hex)
            )

    def _fan(self, svg: Any, shown: Sequence[Shown], area: Box) -> None:
        """Up to three cards as a hand holds them, as large as the area allows. The last lies on top."""
        unit = max(max(card.format.width, card.format.height) for card, _ in shown)
        ways = {1: (0,), 2: (0.9, -0.9), 3: (-1, 1, 0)}[len(shown)]
        spots, corners = [], []
        for (card, _), way in zip(shown, ways, strict=True):
            size = card.format
            if size.shape == "rectangle":
                spot = Matrix.move(way * size.width * 0.36, abs(way) * unit * 0.03) @ Matrix.turn(way * 13)
            else:  # Overlapping would hide the middle, where these have their picture.
                spot = Matrix.move(way * size.width * 0.5, -abs(way) * size.height * 0.68)
            spots.append(spot @ Matrix.move(-size.width / 2, -size.height / 2))
            corners += [spots[-1].point(*xy[-2:]) for _, xy in size.outline() if xy]
        whole = Box.around(corners)
        zoom = min(area.width / whole.width, area.height / whole.height, 1.3)
        onto = Matrix.move(area.x + area.width / 2, area.y + area.height / 2) @ Matrix.scale(zoom)
        onto @= Matrix.move(-whole.x - whole.width / 2, -whole.y - whole.height / 2)
        for (card, side), spot in zip(shown, spots, strict=True):
            group = svg.add(svg.g(transform=f"matrix({' '.join(map(str, onto @ spot))})"))
            radius = CORNER_RADIUS if card.format.shape == "rectangle" else 1
            rim = path_data(card.format.outline(1.2 / zoom, radius + 1.2 / zoom))
            if not self._renderer.low_ink:
                group.add(
                    svg.path(rim, fill=DARK.hex, fill_opacity=0.3, transform=f"translate(0 {2 / zoom})")
                )
                group.add(svg.path(rim, fill=CREAM.hex))
            group.add(self._image(svg, self._renderer.cut_out(card, side), card.format.extent()))

    def _image(self, svg: Any, drawing: Drawing, box: Box) -> Any:
        self._pictures[drawing.digest] = drawing
        return svg.image(drawing.digest, box[:2], box[2:], fit="stretch")

    def _title(self, svg: Any, text: str, box: Box, size: float) -> Any:
        style = self._style
        color = style.accent if contrast(style.accent, style.ground) >= 3 else style.ink
        return self._text(svg, [text], box, size, color, "title")

    def _text(
        self, svg: Any, lines: Sequence[str], box: Box, size: float, color: Color, font: str = "text"
    ) -> Any:
        """Centred in its box. What cannot be set is cut short or left out, with a warning."""
        text = whole = "\u2028".join(_NOT_IN_XML.sub(" ", line).strip() for line in lines)
        attributes = {
            "font_family": font,
            "font_weight": "bold" if font == "title" else "normal",
            "font_size": max(size, SMALLEST_TEXT),
            "min_font_size": SMALLEST_TEXT,
            "line_height": 1.1,
            "text_align": "center",
            "vertical_align": "middle",
            "text_wrap": "balance",
        }
        while True:
            element = svg.text(literal(text), box[:2], width=box.width, height=box.height, fill=color.hex)
            element.update(attributes)
            if not (text and (faults := self._faults(element, box))):
                return element
            if faults == {"text-overflow"}:
                text = text[: len(text) * 4 // 5 - 1].rstrip() + "…" if len(text) > 2 else ""
                self._warn(whole, f"is too long for the {self.noun}, and is cut short on it", "Shorten it.")
            else:
                text = ""
                self._warn(whole, f"has letters that no font has, and is left off the {self.noun}", _NO_FONT)

    def _faults(self, element: Any, box: Box) -> set[str]:
        (trial := canvas(box)).add(element)
        try:
            self._finish(trial, box)
        except DeckError as failure:
            if (codes := {item.code for item in failure.diagnostics}) <= {"text-overflow", "missing-glyph"}:
                return codes
            raise
        return set()

    def _warn(self, text: str, what: str, hint: str) -> None:
        message = f"`{text[:30]}{'...' if len(text) > 30 else ''}` {what}"
        self.problems.append(warning("box-text-cut", Place(self._renderer.deck.source), message, hint))

    def _finish(self, svg: Any, box: Box) -> Drawing:
        size = CardFormat("rectangle", box.width, box.height, self._bleed)
        return self._renderer.drawing(svg.tostring(), size, self._pictures.get)


def canvas(view: Box) -> Any:
    import svgwrite

    return svgwrite.Drawing(viewBox=" ".join(map(str, view)), debug=False)


def _about_centre(box: Box, size: CardFormat) -> Box:
    return box._replace(x=box.x - size.width / 2, y=box.y - size.height / 2)


def _shows_name(face: Drawing, name: str) -> bool:
    """Whether the name is among the face's texts, however it is broken into lines."""
    texts = (plain(slot.source) for slot in face.slots if any(isinstance(p, Run) for p in slot.parts))
    return "".join(name.casefold().split()) in "".join("".join(texts).casefold().split())
