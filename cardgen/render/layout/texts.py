"""A text as rows and columns see it: how wide it can be, and how tall it then is."""

from __future__ import annotations

import math

from cardgen.model.geometry import Box
from cardgen.render.svg.text_elements import BoxedText
from cardgen.text.flow import height_around
from cardgen.text.wrapping import height_of, unwrapped, wrapped


class MeasuredText:
    def __init__(self, boxed: BoxedText) -> None:
        self.boxed, area = boxed, boxed.area
        self._longest_line = max([line.width for line in unwrapped(boxed.paragraphs, area.size)])
        words = [unit.width for paragraph in boxed.paragraphs for unit in paragraph.units]
        self._longest_word = max(words, default=0) if area.wrap else self._longest_line
        #: The height that flowing round a shape was found to need, at each scale.
        self._found: dict[float, float] = {}

    def widths(self, scale: float) -> tuple[float, float]:
        scale = max(scale, self.boxed.area.floor)
        return self._longest_word * scale, self._longest_line * scale

    def height(self, width: float, scale: float) -> float:
        area, scale = self.boxed.area, self.scale_in(width, scale)
        lines = wrapped(self.boxed.paragraphs, width / scale if area.wrap else math.inf, area.size)
        return max(height_of(lines, area) * scale, self._found.get(scale, 0))

    def scale_in(self, width: float, scale: float) -> float:
        """It shrinks further, and alone, for a word that is too wide."""
        if self._longest_word * scale > width + 1e-6:
            scale = math.floor(50 * width / self._longest_word) / 50
        return max(scale, self.boxed.area.floor)

    def learn_height(self, box: Box, scale: float, gently: bool) -> bool:
        """Flow it round its obstacles in this box, and say whether it needs more height than it was given.

        `gently` asks for only a little more, since a text that grows upwards may then be clear of them.
        """
        area = self.boxed.area._replace(box=box)
        scale = self.scale_in(box.width, scale)
        needed = height_around(self.boxed.paragraphs, area, scale)
        if needed <= max(box.height, self._found.get(scale, 0)) + 1e-6:
            return False
        self._found[scale] = min(needed, box.height + area.size * scale / 4) if gently else needed
        return True
