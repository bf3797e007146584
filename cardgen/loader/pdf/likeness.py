"""Which faces show the same design, and whether two sets of faces look different."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING

from cardgen.loader.pdf.card_pages import CardPage
from cardgen.storage.pdf_pages.values import THUMBNAIL, Fingerprint

if TYPE_CHECKING:
    from PIL.Image import Image

#: By how much, out of 255, rounding alone makes two copies differ.
_ROUNDING = 6


class Designs:
    """Sorts faces into those that print the same, and into the wider groups that show one design."""

    def __init__(self, pages: Iterable[CardPage]) -> None:
        fingerprints = list(dict.fromkeys(face.fingerprint for page in pages for face in page.faces))
        self._designs = _firsts(fingerprints, _show_one_design)
        self.originals = _firsts(fingerprints, _print_the_same)

    def on(self, *pages: CardPage) -> set[Fingerprint]:
        """One look for each design on these pages."""
        return {self._designs[face.fingerprint] for page in pages for face in page.faces}


def _firsts(
    fingerprints: Sequence[Fingerprint], same: Callable[[Fingerprint, Fingerprint], bool]
) -> dict[Fingerprint, Fingerprint]:
    """For each look, the first one that is the same. Only those that are about as light are compared."""
    firsts, levels = {}, dict[Fingerprint, float]()
    for fingerprint in fingerprints:
        level = sum(fingerprint.thumbnail) / len(fingerprint.thumbnail)
        near = (other for other, its in levels.items() if abs(its - level) < 3)
        firsts[fingerprint] = next((other for other in near if same(fingerprint, other)), fingerprint)
        levels.setdefault(firsts[fingerprint], level)
    return firsts


def _show_one_design(first: Fingerprint, second: Fingerprint) -> bool:
    """Whether they differ only as much as a slight shift would make them."""
    from PIL import ImageChops

    (one, slack), (other, _) = _with_slack(first), _with_slack(second)
    return ImageChops.subtract(ImageChops.difference(one, other), slack).getbbox() is None


@lru_cache(maxsize=4096)
def _with_slack(fingerprint: Fingerprint) -> tuple[Image, Image]:
    """A thumbnail, and how far each level may stray. That is further where the levels around it vary."""
    from PIL import Image, ImageChops, ImageFilter

    image = Image.frombytes("RGB", (THUMBNAIL, THUMBNAIL), fingerprint.thumbnail)
    lightest, darkest = image.filter(ImageFilter.MaxFilter()), image.filter(ImageFilter.MinFilter())
    return image, ImageChops.subtract(lightest, darkest, scale=3.5, offset=2 * _ROUNDING)


def _print_the_same(first: Fingerprint, second: Fingerprint) -> bool:
    if not _within(first.thumbnail, second.thumbnail, 2):
        return False
    return _within(zlib.decompress(first.pixels), zlib.decompress(second.pixels), _ROUNDING)


def _within(first: bytes, second: bytes, most: int) -> bool:
    from PIL import Image, ImageChops

    rows = [Image.frombytes("L", (len(levels), 1), levels) for levels in (first, second)]
    return len(first) == len(second) and not any(ImageChops.difference(*rows).histogram()[most + 1 :])


def look_different(first: Sequence[CardPage], second: Sequence[CardPage]) -> bool:
    """Whether the two kinds of face lie apart, by far more than those of one kind vary."""
    kinds = [_thumbnails(first), _thumbnails(second)]
    means = [_mean(kind) for kind in kinds]
    own = [[_distance(it, mean) for it in kind] for kind, mean in zip(kinds, means, strict=True)]
    other = [[_distance(it, mean) for it in kind] for kind, mean in zip(kinds, means[::-1], strict=True)]
    nearer = [near < far for pair in zip(own, other, strict=True) for near, far in zip(*pair, strict=True)]
    return fmean(nearer) > 0.9 and _distance(*means) > 1 + 2 * min(map(fmean, own))


def stands_out(odd: CardPage, others: Sequence[CardPage]) -> bool:
    """Whether a page's design is much further from the other faces than any of them is."""
    faces = _thumbnails(others)
    mean = _mean(faces)
    return _distance(_mean(_thumbnails([odd])), mean) > 3 + 1.8 * max(_distance(it, mean) for it in faces)


def _thumbnails(pages: Sequence[CardPage]) -> list[bytes]:
    """Every seventh level of each: that takes in all three channels, and is enough to tell kinds apart."""
    return [face.fingerprint.thumbnail[::7] for page in pages for face in page.faces]


def _mean(thumbnails: Sequence[bytes]) -> list[float]:
    return [fmean(levels) for levels in zip(*thumbnails, strict=True)]


def _distance(first: Sequence[float], second: Sequence[float]) -> float:
    return fmean(abs(a - b) for a, b in zip(first, second, strict=True))
