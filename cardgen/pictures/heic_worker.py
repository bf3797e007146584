"""The only code that opens a HEIC. It runs in a worker, so that a damaged photo cannot end cardgen."""

from __future__ import annotations

import pillow_heif

from cardgen import limits
from cardgen.model.drawing import Raster, digest_of
from cardgen.pictures.color import in_srgb, nclx_profile
from cardgen.pictures.pixels import TooManyPixels, raster_of


def size(data: bytes) -> tuple[int, int]:
    width, height = pillow_heif.open_heif(data).size
    return width, height


def converted(data: bytes) -> Raster:
    """Neither PDF nor SVG can hold HEIC, and it is slow to decode, so it becomes a JPEG or a PNG at once."""
    photo = pillow_heif.open_heif(data)
    if photo.size[0] * photo.size[1] > limits.PICTURE_PIXELS:
        raise TooManyPixels
    profile = photo.info.get("icc_profile") or b""
    if not profile and (nclx := photo.info.get("nclx_profile")):
        profile = nclx_profile(nclx["color_primaries"], nclx["transfer_characteristics"])
    # The decoder stands it upright. Its EXIF tag only repeats that turn.
    return raster_of(in_srgb(photo.to_pillow(), b""), lossy=True, profile=profile, made_from=digest_of(data))
