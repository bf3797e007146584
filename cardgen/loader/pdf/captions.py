"""What the small print around the cards says: which side a page is, and how it is flipped or folded."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from typing import cast

from cardgen.loader.pdf.ink import Ink, box_of
from cardgen.model.deck import Side
from cardgen.model.geometry import Box, Matrix, Point
from cardgen.model.language import PLACEHOLDER
from cardgen.pictures.pdf.values import PageScan, Stroke, packed

_NUMBERED = re.compile(r"sheet \d+ of \d+, (front|back)\b")
_SIDE = re.compile(r"\b(front|back)s?\b")
_FLIP = re.compile(r"flip on (?:the )?(long|short)[ -](?:edge|side)")
_FOLD = re.compile(r"\bfold (?:on|along|here|line)\b")
_MOST_WORDS = 40
#: The labels of cardgen's own sheets, which may be in any language that it ships.
_OUR_LABELS = (
    "sheet {number} of {total}, front",
    "sheet {number} of {total}, back",
    "Print at actual size (100%), flip on the long edge",
    "Print at actual size (100%), flip on the short edge",
    "Print at actual size (100%), fold on the dashes, glue",
    "Print at actual size (100%), on one side",
)


class Caption:
    """The words on a page that are on none of its `cells`, in lower case."""

    def __init__(self, scan: PageScan, cells: Sequence[Box]) -> None:
        words = [word.text for word in scan.words if not any(map(word.box.overlaps, cells))]
        self._text = _in_english(words) if len(words) <= _MOST_WORDS else ""
        self._page = _text(scan)

    @property
    def side(self) -> Side | None:
        sides = set(_NUMBERED.findall(self._page) or _SIDE.findall(self._text))
        return cast(Side, sides.pop()) if len(sides) == 1 and not self.one_sided else None

    @property
    def numbered(self) -> bool:
        """Whether it names its sheet of paper and its side of that."""
        return bool(_NUMBERED.search(self._page))

    @property
    def flip(self) -> str | None:
        found = _FLIP.search(self._page)
        return found[1] if found else None

    @property
    def one_sided(self) -> bool:
        return "on one side" in self._text


def _text(scan: PageScan) -> str:
    return _in_english([word.text for word in scan.words])


def _in_english(words: Sequence[str]) -> str:
    """The words in lower case, with cardgen's translated labels put back into English."""
    text = " ".join(words).casefold()
    for pattern, english in _translated_labels():
        text = pattern.sub(english, text)
    return text


@cache
def _translated_labels() -> list[tuple[re.Pattern[str], str]]:
    from cardgen.i18n.catalogues import shipped

    def pattern(label: str) -> re.Pattern[str]:
        between = PLACEHOLDER.split(label.casefold())[::2]
        return re.compile(r"\s*\d+\s*".join(r"\s*".join(map(re.escape, it.split())) for it in between))

    return [
        (pattern(translations[label].forms[0]), PLACEHOLDER.sub("1", label.lower()))
        for translations in shipped().values()
        for label in _OUR_LABELS
    ]


def mirror(page: Point, sideways: bool) -> Matrix:
    """Take a point to the one behind it, once the page is turned over left to right or top to bottom."""
    return Matrix(-1, 0, 0, 1, page[0], 0) if sideways else Matrix(1, 0, 0, -1, 0, page[1])


def fold_line(scan: PageScan) -> Stroke | None:
    """The line across the middle of a page that says it is to be folded."""
    if not _FOLD.search(_text(scan)):
        return None
    for stroke in scan.strokes:
        across, along = scan.size if stroke.upright else scan.size[::-1]
        if abs(stroke.at - across / 2) < 1 and stroke.end - stroke.start > 0.8 * along:
            return stroke
    return None


def unfolded(scan: PageScan, fold: Stroke) -> PageScan:
    """The page without its fold line, and with the marks of each half on the other half too."""
    over, ink = mirror(scan.size, fold.upright), Ink(scan)
    strokes = [stroke for stroke in scan.strokes if stroke != fold]
    for stroke in list(filter(ink.is_on_paper, strokes)):
        box = over.box(box_of(stroke))
        ends = (box.x, box.y, box.bottom) if stroke.upright else (box.y, box.x, box.right)
        strokes.append(Stroke(stroke.upright, *ends))
        ink.grey.paste(0, ink.pixels(box))
    return scan._replace(strokes=strokes, picture=packed(ink.grey))
