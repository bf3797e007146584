"""One line of plain text, as printed around the cards of a sheet."""

from __future__ import annotations

import math

from cardgen import bundled
from cardgen.model.colors import Color
from cardgen.model.drawing import Part, Run
from cardgen.model.sheets import Label
from cardgen.storage.cache import Cache
from cardgen.storage.deck_folder import Folder
from cardgen.text.fonts import BOLD, FontBook
from cardgen.text.lines import line_parts, share_across
from cardgen.text.markup import literal
from cardgen.text.measure import Measurer, TextStyle
from cardgen.text.wrapping import unwrapped

#: A label shrinks to this share of its size before it is cut short.
_LABEL_FLOOR = 0.75


def bundled_measurer() -> Measurer:
    """Measures with the bundled fonts, for a sheet that belongs to no deck."""
    return Measurer(FontBook(Folder(bundled.FONTS), {}, {}, Cache()))


def set_label(measurer: Measurer, label: Label) -> list[Part]:
    """A sheet's label, at the origin. What no font has is left out, and what has no room is cut."""
    text = " ".join(label.text.split())
    pen = TextStyle("Source Sans 3", label.size, BOLD if label.bold else 400, color=Color(0.15, 0.15, 0.15))
    room = label.room or math.inf
    while True:
        line = unwrapped(measurer.paragraphs([(literal(text), pen)], []), pen.size)[0]
        if line.width * _LABEL_FLOOR <= room or len(text) < 2:
            break
        text = text[: min(len(text) - 2, int(len(text) * room / line.width / _LABEL_FLOOR))] + "…"
    scale = min(1, room / (line.width or 1))
    across = share_across("center" if label.anchor == "middle" else label.anchor, False)
    parts = line_parts(line, -line.width * scale * across, 0, scale)
    return [part for part in parts if isinstance(part, Run)]
