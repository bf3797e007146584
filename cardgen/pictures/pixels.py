"""From a picture's bytes to its pixels, and back."""

from __future__ import annotations

import io
import warnings
from functools import cache
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.model.drawing import Raster
from cardgen.pictures.color import in_srgb, nclx_profile

if TYPE_CHECKING:
    from PIL.Image import Image

JPEG_QUALITY = 92
ORIENTATION_TAG = 0x0112
#: As Pillow names them. It tries them in order, and imports all its plugins only if it gets to WebP.
#: TGA is last, since nothing marks its start.
FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "WEBP", "AVIF", "TIFF", "JPEG2000", "PCX", "QOI", "DDS", "TGA")
DAMAGED = "it is damaged, or is not a PNG, JPEG, WebP, HEIC or SVG"


class TooManyPixels(ValueError):
    pass


def _open(data: bytes) -> Image:
    from PIL import Image

    return Image.open(io.BytesIO(data), formats=FORMATS)


def decode_pixels(data: bytes) -> tuple[Raster, Image]:
    """Open a picture, and keep the pixels that checking it gave. A JPEG is checked at an eighth of its size.

    Raises ValueError unless the whole file is sound, and in one of the `FORMATS`.
    """
    from PIL.Image import DecompressionBombError

    try:
        with warnings.catch_warnings(action="ignore"):
            image = _open(data)
            width, height = image.size
            if width * height > limits.PICTURE_PIXELS:
                raise TooManyPixels
            mode, kind = image.mode, "JPEG" if image.format == "MPO" else image.format or ""
            image.draft(None, (1, 1))
            image.load()
            turn = image.getexif().get(ORIENTATION_TAG)
            dpi = float(image.info.get("dpi", (0,))[0])
    except (DecompressionBombError, TooManyPixels):
        raise TooManyPixels from None
    except Exception as cause:  # Pillow's decoders raise many kinds on a damaged file.
        raise ValueError(DAMAGED) from cause
    turn = int(turn) if turn is not None and turn in range(1, 9) else 1
    size = (height, width) if turn > 4 else (width, height)
    profile = image.info.get("icc_profile") or b""
    if kind == "AVIF" and not profile and (nclx := data.partition(b"colrnclx")[2][:4]):
        profile = nclx_profile(int.from_bytes(nclx[:2]), int.from_bytes(nclx[2:]))
    opaque = mode == "RGBA" and image.getchannel("A").getextrema() == (255, 255)
    raster = Raster(data, kind, mode, *size, turn, profile, dpi, opaque, "transparency" in image.info)
    return raster, image


def raster_of(image: Image, lossy: bool = False, profile: bytes = b"", made_from: str = "") -> Raster:
    """From pixels in sRGB or in the colours of `profile`: grey or colour, with or without alpha."""
    buffer = io.BytesIO()
    kind = "JPEG" if lossy and image.mode in ("L", "RGB") else "PNG"
    image.save(buffer, kind, quality=JPEG_QUALITY, subsampling=0, icc_profile=None)
    return Raster(buffer.getvalue(), kind, image.mode, *image.size, profile=profile, made_from=made_from)


def pixels_of(picture: Raster, share: float = 1.0, decoded: Image | None = None) -> Image:
    """Upright, in sRGB, as L, RGB or RGBA, and scaled by `share`. `decoded` is what `decode_pixels` gave."""
    from PIL.Image import Resampling, Transpose

    with warnings.catch_warnings(action="ignore"):
        upright = picture.width, picture.height
        stored = upright[::-1] if picture.orientation > 4 else upright
        size = (max(1, round(stored[0] * share)), max(1, round(stored[1] * share)))
        is_enough = decoded and decoded.width >= size[0] and decoded.height >= size[1]
        image = decoded if decoded and is_enough else _open(picture.data)
        image.draft(None, size)
        image = in_srgb(image.convert("RGB") if picture.opaque else image, picture.profile)
    if image.size != size:
        image = image.resize(size, Resampling.LANCZOS, reducing_gap=3)
    turns = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    return image.transpose(turns[picture.orientation]) if picture.orientation in turns else image


@cache
def solid(color: str) -> Raster:
    from PIL import Image

    return raster_of(Image.new("RGB", (1, 1), color))
