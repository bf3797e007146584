"""A width to set text and pictures in. Printers call it the measure, and so does the booklet's code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgen.booklet.blocks import Align
from cardgen.booklet.design import Design
from cardgen.booklet.strips import Shape, Strip, moved, on_panel, without_widows
from cardgen.booklet.typesetter import Span, Style, Typesetter
from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Deck
from cardgen.model.geometry import Box, Matrix

LEADING = 1.34
_TITLE_LEADING = 1.16
#: Half the height of a capital, in ems. Capitals are centred in their line.
_HALF_CAP = 0.33
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}


@dataclass(frozen=True)
class TextArea:
    """`style` and `align` are those of plain text here, and `depth` counts the lists around it."""

    deck: Deck
    design: Design
    typesetter: Typesetter
    problems: list[Diagnostic]
    width: float
    style: Style
    align: Align = "start"
    depth: int = 0
    on_tint: bool = False

    @property
    def em(self) -> float:
        return self.style.size

    @property
    def short(self) -> float:
        """The height up to which a table or a quote moves to the next column whole, instead of breaking."""
        return self.design.area.height * 0.36

    def within(self, width: float, style: Style | None = None, align: Align | None = None) -> TextArea:
        return replace(self, width=width, style=style or self.style, align=align or self.align)

    def left_of(self, start: float, width: float) -> float:
        """The x of something that lies `start` from the side where lines begin."""
        return self.width - start - width if self.design.right_to_left else start

    def placed(self, strips: Sequence[Strip], start: float, width: float) -> list[Strip]:
        return moved(strips, self.left_of(start, width))

    def text(self, spans: Sequence[Span], style: Style | None = None) -> list[Strip]:
        style = style or self.style
        step = style.size * (_TITLE_LEADING if style.title else LEADING)
        strips = []
        for line in self.typesetter.lines(spans, style, self.width, even=self.align == "center"):
            across = _ACROSS.get(self.align, float(line.right_to_left or self.design.right_to_left))
            at = Matrix.move((self.width - line.width) * across, step / 2 + style.size * _HALF_CAP)
            strips.append(Strip(step, ((at, line.parts),)))
        return without_widows(strips)

    def tinted(self, strips: Sequence[Strip], padding: float) -> list[Strip]:
        """On a pale panel, or in an outline where ink is short or there is a panel already."""
        box, radius, design = Box(0, 0, self.width, 0), 0.6 * self.em, self.design
        outlined = design.low_ink or self.on_tint
        shape = Shape(box, design.rule, radius, 0.7) if outlined else Shape(box, design.tint, radius)
        return on_panel(strips, shape, padding)
