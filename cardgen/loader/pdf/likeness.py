"""Which faces show the same design, and whether two sets of faces look different."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import fmean

from cardgen.loader.pdf.sheets import Sheet
from cardgen.pdf_pages.values import THUMBNAIL, Look

#: Copies of one design differ by no more than this in any level of their thumbnails, out of 255.
_ALIKE = 26


class Designs:
    """Numbers the designs. Copies that lie a little differently in their cells get the same number."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        from PIL import Image, ImageChops

        self._numbers: dict[Look, int] = {}
        known: list[tuple[float, Image.Image]] = []
        for look in dict.fromkeys(face.look for sheet in sheets for face in sheet.faces):
            image = Image.frombytes("L", (3 * THUMBNAIL, THUMBNAIL), look.thumbnail)
            level = sum(look.thumbnail) / len(look.thumbnail)
            near = (at for at, (other, _) in enumerate(known) if abs(other - level) < 1.5)
            same = (
                at for at in near if not any(ImageChops.difference(image, known[at][1]).histogram()[_ALIKE:])
            )
            self._numbers[look] = next(same, len(known))
            if self._numbers[look] == len(known):
                known.append((level, image))

    def on(self, *sheets: Sheet) -> set[int]:
        return {self._numbers[face.look] for sheet in sheets for face in sheet.faces}


def look_different(first: Sequence[Sheet], second: Sequence[Sheet]) -> bool:
    """Whether the two kinds of face lie apart, by far more than those of one kind vary."""
    kinds = [_thumbnails(first), _thumbnails(second)]
    means = [_mean(kind) for kind in kinds]
    own = [[_distance(it, mean) for it in kind] for kind, mean in zip(kinds, means, strict=True)]
    other = [[_distance(it, mean) for it in kind] for kind, mean in zip(kinds, means[::-1], strict=True)]
    nearer = [near < far for pair in zip(own, other, strict=True) for near, far in zip(*pair, strict=True)]
    return fmean(nearer) > 0.8 and _distance(*means) > 1 + 1.5 * min(map(fmean, own))


def stands_out(odd: Sheet, others: Sequence[Sheet]) -> bool:
    """Whether a page's design is much further from the other faces than any of them is."""
    faces = _thumbnails(others)
    mean = _mean(faces)
    return _distance(_mean(_thumbnails([odd])), mean) > 3 + 1.8 * max(_distance(it, mean) for it in faces)


def _thumbnails(sheets: Sequence[Sheet]) -> list[bytes]:
    """Every seventh level of each: that takes in all three channels, and is enough to tell kinds apart."""
    return [face.look.thumbnail[::7] for sheet in sheets for face in sheet.faces]


def _mean(thumbnails: Sequence[bytes]) -> list[float]:
    return [fmean(levels) for levels in zip(*thumbnails, strict=True)]


def _distance(first: Sequence[float], second: Sequence[float]) -> float:
    return fmean(abs(a - b) for a, b in zip(first, second, strict=True))
