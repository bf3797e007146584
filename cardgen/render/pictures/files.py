"""Reading a picture's file. Pixels stay on the disk, so that a deck's pictures need not fit in memory."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Place, refusal
from cardgen.model.raster import Raster, TooManyPixels, digest_of
from cardgen.render.pictures import problems
from cardgen.storage.deck_folder import read_bytes
from cardgen.storage.pictures import decode_picture, is_heic

if TYPE_CHECKING:
    from PIL.Image import Image

_SVG_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff")


class _PictureFile(NamedTuple):
    path: Path
    digest: str

    def read(self) -> bytes:
        """Raises DeckError unless the file is still the one that was checked."""
        place = Place(self.path)
        data = read_bytes(self.path, place, limits.PICTURE_BYTES)
        if digest_of(data) != self.digest:
            message = f"`{self.path.name}` was changed while cardgen was using it"
            raise refusal("unreadable-file", place, message, "Try again.")
        return data


def read_picture(path: Path) -> tuple[Raster | bytes, Image | None]:
    """A pixel picture and what `Raster.decode` gave of it, or else an SVG's bytes. Raises DeckError."""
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
        raise DeckError(problems.too_many_pixels(name)) from None
    except ValueError as cause:
        raise DeckError(problems.unreadable(name, str(cause))) from None
