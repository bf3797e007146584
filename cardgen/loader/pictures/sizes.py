"""A picture's shape, from its header alone."""

from __future__ import annotations

import re
import warnings
from pathlib import Path

from cardgen import limits
from cardgen.model.raster import formats_to_try, is_heic, open_heic
from cardgen.storage.deck_folder import read_bytes

_HEAD = 65_536
_EXIF_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)


def proportions(file: Path) -> float:
    """Its width over its height. 1 for a file that cannot be read: the stage that draws it says why."""
    try:
        width, height = _svg_size(file) if file.suffix.lower() == ".svg" else _raster_size(file)
        return width / height
    except Exception:  # Pillow has no one error for a damaged file.
        return 1.0


def _raster_size(file: Path) -> tuple[float, float]:
    from PIL import Image

    with file.open("rb") as stream:
        head = stream.read(12)
    if is_heic(head):
        width, height = open_heic(read_bytes(file, None, limits.PICTURE_BYTES)).size
        return width, height
    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats_to_try(head)) as image:
        # Asking a PNG for EXIF that is not in its header would decode all its pixels.
        turned = "exif" in image.info and image.getexif().get(_EXIF_ORIENTATION) in _QUARTER_TURNS
        return (image.height, image.width) if turned else image.size


def _svg_size(file: Path) -> tuple[float, float]:
    with file.open("rb") as stream:
        head = stream.read(_HEAD).decode("utf-8", "replace")
    tag = head.partition("<svg")[2].partition(">")[0]
    given = dict(re.findall(r"""\s(width|height|viewBox)\s*=\s*["']\s*([-+\d.][^"']*)""", tag))
    sides = (
        given["viewBox"].replace(",", " ").split()[2:]
        if "viewBox" in given
        else [given["width"], given["height"]]
    )
    width, height = (float(re.sub(r"[a-z% ]+$", "", side[:40])) for side in sides)
    return width, height
