"""A text as a row or a column sees it: how wide it can be, and how high it is at a width."""

from __future__ import annotations

import math
from typing import Any

from cardgen.model.geometry import Box
from cardgen.render.lettering.boxes import BoxedText
from cardgen.text.wrapping import height_around, height_of, unwrapped, wrapped


class MeasuredText:
    """Cards that have the same text share one. `settings` has what it became in each box."""

    def __init__(self, boxed: BoxedText) -> None:
        self.boxed = boxed
        self.settings: dict[tuple[Box, float], Any] = {}
        self._lines = unwrapped(boxed.paragraphs, boxed.area.size)
        self._longest_line = max([line.width for line in self._lines])
        words = [unit.width for paragraph in boxed.paragraphs for unit in paragraph.units]
        self._longest_word = max(words, default=0) if boxed.area.wrap else self._longest_line
        self._heights: dict[tuple[float | Box, float], float] = {}

    def widths(self, scale: float) -> tuple[float, float]:
        scale = max(scale, self.boxed.area.floor)
        return self._longest_word * scale, self._longest_line * scale

    def height(self, width: float, scale: float) -> float:
        if (height := self._heights.get(key := (width, scale))) is None:
            area, scale = self.boxed.area, self.scale_in(width, scale)
            lines = self._lines
            if area.wrap and self._longest_line > width / scale:
                lines = wrapped(self.boxed.paragraphs, width / scale, area.size)
            height = self._heights[key] = height_of(lines, area) * scale
        return height

    def height_around(self, box: Box, scale: float) -> float:
        """Its height when it flows round its obstacles, from the top of this box."""
        if (key := (box, scale)) not in self._heights:
            self._heights[key] = height_around(
                self.boxed.paragraphs, self.boxed.area._replace(box=box), scale
            )
        return self._heights[key]

    def scale_in(self, width: float, scale: float) -> float:
        """It shrinks further, and alone, for a word that is too wide."""
        if self._longest_word * scale > width + 1e-6:
            scale = math.floor(50 * width / self._longest_word) / 50
        return max(scale, self.boxed.area.floor)


class FlowingText:
    """A text with obstacles, on one card. How high it is depends on where it lands."""

    def __init__(self, text: MeasuredText) -> None:
        self._text, self.widths = text, text.widths
        #: The height that flowing round a shape was found to need, at each scale.
        self._found: dict[float, float] = {}

    def height(self, width: float, scale: float) -> float:
        return max(self._text.height(width, scale), self._found.get(self._text.scale_in(width, scale), 0))

    def learn_height(self, box: Box, scale: float, gently: bool) -> bool:
        """Flow it round its obstacles in this box, and say whether it needs more height than it was given.

        `gently` asks for only a little more, since a text that grows upwards may then be clear of them.
        """
        scale = self._text.scale_in(box.width, scale)
        needed = self._text.height_around(box, scale)
        if needed <= max(box.height, self._found.get(scale, 0)) + 1e-6:
            return False
        little = self._text.boxed.area.size * scale / 4
        self._found[scale] = min(needed, box.height + little) if gently else needed
        return True
