"""Opening a pixel picture of any format: Pillow reads most here, and a worker reads HEIC."""

from __future__ import annotations

import warnings
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardgen import limits
from cardgen.diagnostics import DeckError
from cardgen.model.raster import DAMAGED, FORMATS, ORIENTATION_TAG, Raster, TooManyPixels
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.libraries import loading
from cardgen.storage.processes import OverLimit, Task, call_in_worker

if TYPE_CHECKING:
    from PIL.Image import Image

_HEAD = 256
_QUARTER_TURNS = (5, 6, 7, 8)


def decode_picture(data: bytes) -> tuple[Raster, Image | None]:
    """As `Raster.decode`, which raises ValueError. Raises DeckError where the picture is not at fault."""
    if is_heic(data):
        return _from_heic("converted", data), None
    # Pillow would pass over a decoder that does not load, and not know the format.
    if decoder := "avif" if data[4:8] == b"ftyp" else "webp" if data[8:12] == b"WEBP" else "":
        with loading(f"lib{decoder}"):
            import_module(f"PIL._{decoder}")
    return Raster.decode(data)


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
    task = Task("cardgen.storage.heic_worker", function, "pillow-heif")
    try:
        return call_in_worker(task, data, seconds=limits.HEIC_SECONDS, memory=limits.HEIC_MEMORY)
    except (DeckError, TooManyPixels):
        raise
    except OverLimit:
        most = f"{limits.HEIC_SECONDS} seconds or {limits.HEIC_MEMORY // limits.MB:,} MB of memory"
        raise ValueError(f"it needs more than {most}") from None
    except Exception as cause:  # The decoder raises many kinds on a damaged file, or crashes.
        raise ValueError(DAMAGED) from cause
