"""Pictures' colours in sRGB, and an ICC profile for the `nclx` colour of a HEIC or an AVIF.

That colour is given as numbers from ITU-T H.273.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


#: Colour spaces by coloraide's names. The primaries that are not listed are those of sRGB, or nearly so.
_PRIMARIES = {9: "rec2020-linear", 11: "display-p3-linear", 12: "display-p3-linear"}
#: Viewers show a still picture that names one of video's usual curves with that of sRGB.
_CURVES = {8: "srgb-linear", 16: "rec2100-pq", 18: "rec2100-hlg"}
_D50 = (0.9642, 1.0, 0.8249)
_NAME = b"nclx\0"


def nclx_profile(primaries: int, transfer: int) -> bytes:
    """Empty for sRGB. What is brighter than paper in an HDR picture becomes white."""
    if primaries not in _PRIMARIES and transfer not in _CURVES:
        return b""
    from coloraide import Color

    greys = (Color(_CURVES.get(transfer, "srgb"), [level / 255] * 3) for level in range(256))
    levels = (round(65535 * min(1.0, grey.convert("xyz-d65")["y"])) for grey in greys)
    curve = b"curv" + struct.pack(">4xI256H", 256, *levels)
    tags = {
        b"desc": b"desc" + struct.pack(">4xI", len(_NAME)) + _NAME + bytes(79),
        b"cprt": b"text" + bytes(8),
        b"wtpt": _xyz(_D50),
    }
    for channel in b"rgb":
        pure = Color(_PRIMARIES.get(primaries, "srgb-linear"), [float(it == channel) for it in b"rgb"])
        tags[b"%cXYZ" % channel] = _xyz(pure.convert("xyz-d50").coords())
        tags[b"%cTRC" % channel] = curve
    return _profile(tags)


def _xyz(color: Iterable[float]) -> bytes:
    return b"XYZ " + struct.pack(">4x3i", *(round(value * 65536) for value in color))


def _profile(tags: dict[bytes, bytes]) -> bytes:
    """A display's profile of version 2.1: a header, an index of the tags, and their data."""
    at, index = 132 + 12 * len(tags), b""
    for name, data in tags.items():
        index += struct.pack(">4sII", name, at, len(data))
        at += len(data)
    header = struct.pack(">I4xI12s3H6x4s28x", at, 0x02100000, b"mntrRGB XYZ ", 2000, 1, 1, b"acsp")
    header += _xyz(_D50)[8:]
    return b"".join([header.ljust(128, b"\0"), len(tags).to_bytes(4), index, *tags.values()])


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
