"""Pixel pictures. A file's bytes are kept as they are, so that a JPEG need not be compressed again."""

from __future__ import annotations

import hashlib
import io
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from cardgen import limits
from cardgen.model.nclx import nclx_profile

if TYPE_CHECKING:
    from PIL.Image import Image

#: A picture finer than `MOST_DPI` at its printed size is scaled down to `ENOUGH_DPI`.
MOST_DPI = 900
ENOUGH_DPI = 600
JPEG_QUALITY = 92
ORIENTATION_TAG = 0x0112
#: As Pillow names them. It tries them in order, and imports all its plugins only if it gets to WebP.
#: TGA is last, since nothing marks its start.
FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "WEBP", "AVIF", "TIFF", "JPEG2000", "PCX", "QOI", "DDS", "TGA")
DAMAGED = "it is damaged, or is not a PNG, JPEG, WebP, HEIC or SVG"


class TooManyPixels(ValueError):
    pass


class StoredBytes(Protocol):
    """A picture's bytes, left on the disk until they are needed."""

    @property
    def digest(self) -> str: ...

    def read(self) -> bytes: ...


@dataclass(frozen=True, eq=False)
class Raster:
    """`width` and `height` are those of the picture stood upright; `orientation` is its EXIF code.

    `opaque` says that it has an alpha channel which hides nothing.
    `keyed` says that its file makes some colours transparent, as a palette can.
    """

    content: bytes | StoredBytes
    format: str
    mode: str
    width: int
    height: int
    orientation: int = 1
    profile: bytes = b""
    dpi: float = 0.0
    opaque: bool = False
    keyed: bool = False

    @staticmethod
    def open(data: bytes) -> Raster:
        """Raises ValueError unless the whole file is sound, and in one of the `FORMATS`."""
        return Raster.decode(data)[0]

    @staticmethod
    def decode(data: bytes) -> tuple[Raster, Image | None]:
        """Open a picture, and keep the pixels that checking it gave. A JPEG is checked without them."""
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
        return raster, None if kind == "JPEG" else image

    @staticmethod
    def of(image: Image, lossy: bool = False, profile: bytes = b"") -> Raster:
        """From pixels in sRGB or in the colours of `profile`: grey or colour, with or without alpha."""
        buffer = io.BytesIO()
        kind = "JPEG" if lossy and image.mode in ("L", "RGB") else "PNG"
        image.save(buffer, kind, quality=JPEG_QUALITY, subsampling=0, icc_profile=None)
        return Raster(buffer.getvalue(), kind, image.mode, *image.size, profile=profile)

    @property
    def data(self) -> bytes:
        """The bytes of its file. Raises DeckError if they are on the disk, and have changed there."""
        return self.content if isinstance(self.content, bytes) else self.content.read()

    @cached_property
    def digest(self) -> str:
        return digest_of(self.content) if isinstance(self.content, bytes) else self.content.digest

    @property
    def record_digest(self) -> str:
        return self.digest

    @property
    def lossy(self) -> bool:
        return self.format in ("JPEG", "AVIF") or (self.format == "WEBP" and b"VP8L" not in self.data[:64])

    @property
    def has_alpha(self) -> bool:
        return self.keyed or (self.mode in ("RGBA", "LA", "PA") and not self.opaque)

    def share_needed(self, width: float, height: float) -> float:
        """How much of each side's pixels a print of this size in points can use: 1 for all."""
        dpi = 72 / max(width / self.width, height / self.height, 1e-9)
        return ENOUGH_DPI / dpi if dpi > MOST_DPI else 1.0

    def pixels(self, share: float = 1.0, decoded: Image | None = None) -> Image:
        """Upright, in sRGB, as L, RGB or RGBA, and scaled by `share`. `decoded` is what `decode` gave."""
        from PIL.Image import Resampling, Transpose

        with warnings.catch_warnings(action="ignore"):
            image = decoded or _open(self.data)
            size = (max(1, round(image.width * share)), max(1, round(image.height * share)))
            image.draft(None, size)
            image = in_srgb(image.convert("RGB") if self.opaque else image, self.profile)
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
        return image.transpose(turns[self.orientation]) if self.orientation in turns else image


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _open(data: bytes) -> Image:
    from PIL import Image

    return Image.open(io.BytesIO(data), formats=FORMATS)


def in_srgb(image: Image, profile: bytes) -> Image:
    if image.mode == "F":  # Its levels run from 0 to 1.
        image = image.point(lambda value: value * 255 + 0.5).convert("L")
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey at 255, and not scale it.
        image = image.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    alpha = None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
    if image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    if profile:
        from PIL import ImageCms

        try:
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
        except ImageCms.PyCMSError:
            pass  # Viewers, too, show a picture whose profile does not fit it as plain sRGB.
    if alpha is not None and alpha.getextrema() != (255, 255):
        image = image.convert("RGB")
        image.putalpha(alpha)
    return image.convert("RGB") if image.mode == "CMYK" else image
