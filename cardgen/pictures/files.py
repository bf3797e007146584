"""Opening a picture's file. Pillow reads most formats here, and a worker reads HEIC."""

from __future__ import annotations

import re
import warnings
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, error, refusal
from cardgen.model.drawing import Raster, digest_of
from cardgen.pictures.pixels import DAMAGED, FORMATS, ORIENTATION_TAG, TooManyPixels, decode_pixels
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.libraries import loading
from cardgen.storage.processes import OverLimit, Task, call_in_worker

if TYPE_CHECKING:
    from PIL.Image import Image


_HEAD = 256
_QUARTER_TURNS = (5, 6, 7, 8)
_SVG_HEAD = 65_536
_SVG_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff")


def decode_picture(data: bytes) -> tuple[Raster, Image | None]:
    """As `decode_pixels`, which raises ValueError. Raises DeckError where the picture is not at fault."""
    if is_heic(data):
        return _from_heic("converted", data), None
    # Pillow would pass over a decoder that does not load, and not know the format.
    if data[4:8] == b"ftyp" or data[8:12] == b"WEBP":
        decoder = "avif" if data[4:8] == b"ftyp" else "webp"
        with loading(f"lib{decoder}"):
            import_module(f"PIL._{decoder}")
    return decode_pixels(data)


def upright_size(file: Path) -> tuple[int, int]:
    """From its header alone. Raises one of many kinds of error if that is damaged."""
    from PIL import Image

    with file.open("rb") as stream:
        head = stream.read(_HEAD)
    if is_heic(head):
        width, height = _from_heic("size", read_bytes(file, None, limits.PICTURE_BYTES))
        return width, height
    with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as image:
        # Asking a PNG for EXIF that is not in its header would decode all its pixels.
        turned = "exif" in image.info and image.getexif().get(ORIENTATION_TAG) in _QUARTER_TURNS
        return (image.height, image.width) if turned else image.size


def is_heic(data: bytes) -> bool:
    """By a file's first box, since phones also give such photos the name of a JPEG. AVIF has that box too."""
    brands = data[8 : min(int.from_bytes(data[:4]), _HEAD)]
    return data[4:8] == b"ftyp" and b"avif" not in brands and b"avis" not in brands


def _from_heic(function: str, data: bytes) -> Any:
    task = Task("cardgen.pictures.heic_worker", function, "pillow-heif")
    try:
        return call_in_worker(task, data, seconds=limits.HEIC_SECONDS, memory=limits.HEIC_MEMORY)
    except (DeckError, TooManyPixels):
        raise
    except OverLimit:
        most = f"{limits.HEIC_SECONDS} seconds or {limits.HEIC_MEMORY // limits.MB:,} MB of memory"
        raise ValueError(f"it needs more than {most}") from None
    except Exception as cause:  # The decoder raises many kinds on a damaged file, or crashes.
        raise ValueError(DAMAGED) from cause


def proportions(file: Path) -> float:
    """Its width over its height. 0 for a file that cannot be read: the stage that draws it says why."""
    try:
        width, height = _svg_size(file) if file.suffix.lower() == ".svg" else upright_size(file)
        return width / height
    except Exception:  # Pillow has no one error for a damaged file.
        return 0.0


def _svg_size(file: Path) -> tuple[float, float]:
    with file.open("rb") as stream:
        head = stream.read(_SVG_HEAD).decode("utf-8", "replace")
    tag = head.partition("<svg")[2].partition(">")[0]
    given = dict(re.findall(r"""\s(width|height|viewBox)\s*=\s*["']\s*([-+\d.][^"']*)""", tag))
    sides = (
        given["viewBox"].replace(",", " ").split()[2:]
        if "viewBox" in given
        else [given["width"], given["height"]]
    )
    width, height = (float(re.sub(r"[a-z% ]+$", "", side[:40])) for side in sides)
    return width, height


class _PictureFile(NamedTuple):
    path: Path
    digest: str

    def read(self) -> bytes:
        """Raises DeckError unless the file is still the one that was checked."""
        data = read_bytes(self.path, Place(self.path), limits.PICTURE_BYTES)
        if digest_of(data) != self.digest:
            raise changed_meanwhile(self.path)
        return data


def changed_meanwhile(path: Path) -> DeckError:
    message = f"`{path.name}` was changed while cardgen was using it"
    return refusal("unreadable-file", Place(path), message, "Try again.")


def read_picture(path: Path) -> tuple[Raster | bytes, Image | None]:
    """A pixel picture and what `decode_pixels` gave of it, or else an SVG's bytes. Raises DeckError."""
    data = read_bytes(path, None, limits.PICTURE_BYTES)
    picture, decoded = open_picture(data, path.name)
    if isinstance(picture, Raster) and not is_heic(data):  # A HEIC has become a JPEG, which is on no disk.
        picture = replace(picture, content=_PictureFile(path, picture.digest))
    return picture, decoded


def open_picture(data: bytes, name: str) -> tuple[Raster | bytes, Image | None]:
    """Like `read_picture`, for one that is in memory."""
    try:
        return (data, None) if _SVG_START.match(data) else decode_picture(data)
    except TooManyPixels:
        raise DeckError(too_many_pixels(name)) from None
    except ValueError as cause:
        raise DeckError(unreadable(name, str(cause))) from None


def too_many_pixels(name: str) -> Diagnostic:
    most = f"more than the limit of {limits.PICTURE_PIXELS:,} pixels"
    problem = error("limit", None, f"`{name}` has {most}", "Scale it down: 600 dpi is plenty.")
    return problem.or_several(f"`{name}`", "{} have " + most, "Scale them down: 600 dpi is plenty.")


def unreadable(name: str, reason: str) -> Diagnostic:
    problem = error(
        "bad-picture", None, f"cannot read `{name}`: {reason}", "Save it again as a PNG or a JPEG."
    )
    return problem.or_several(
        f"`{name}`", "cannot read the pictures {}", "Save them again as PNG, JPEG, WebP, HEIC or SVG."
    )
