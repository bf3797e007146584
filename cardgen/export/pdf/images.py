"""Pixel pictures as PDF images."""

from __future__ import annotations

import io
import struct
from typing import TYPE_CHECKING

from cardgen.export.pdf.objects import Objects, numbers
from cardgen.geometry import IDENTITY, Matrix
from cardgen.raster import Raster

if TYPE_CHECKING:
    from PIL.Image import Image

#: What stands a stored picture upright in the unit square, y up, by its EXIF code.
_UPRIGHT = {
    1: IDENTITY,
    2: Matrix(-1, 0, 0, 1, 1, 0),
    3: Matrix(-1, 0, 0, -1, 1, 1),
    4: Matrix(1, 0, 0, -1, 0, 1),
    5: Matrix(0, -1, -1, 0, 1, 1),
    6: Matrix(0, -1, 1, 0, 0, 1),
    7: Matrix(0, 1, 1, 0, 0, 0),
    8: Matrix(0, 1, -1, 0, 1, 0),
}
_SPACES = {"L": ("/DeviceGray", 1, b"GRAY"), "RGB": ("/DeviceRGB", 3, b"RGB ")}


def write_image(objects: Objects, picture: Raster, share: float) -> tuple[int, str]:
    """The image's number, and the operator that stands it upright. `share` scales its pixels."""
    if picture.format == "JPEG" and picture.mode in _SPACES and share == 1:
        turn = "" if picture.orientation == 1 else f" {numbers(_UPRIGHT[picture.orientation])} cm"
        return _jpeg(objects, picture, ""), turn
    pixels, mask = picture.pixels(share), ""
    if pixels.mode == "RGBA":
        mask = f"/SMask {_lossless(objects, pixels.getchannel('A'), '')} 0 R"
        pixels = pixels.convert("RGB")
    if picture.lossy:
        return _jpeg(objects, Raster.of(pixels, lossy=True), mask), ""
    return _lossless(objects, pixels, mask), ""


def _entries(width: int, height: int, space: str) -> str:
    return f"/Subtype/Image/Width {width}/Height {height}/ColorSpace{space}/BitsPerComponent 8"


def _jpeg(objects: Objects, picture: Raster, more: str) -> int:
    space, channels, signature = _SPACES[picture.mode]
    if picture.profile[16:20] == signature:
        space = f"[/ICCBased {objects.stream(f'/N {channels}/Alternate{space}', picture.profile)} 0 R]"
    size = (picture.height, picture.width) if picture.orientation > 4 else (picture.width, picture.height)
    return objects.stream(f"{_entries(*size, space)}{more}/Filter/DCTDecode", picture.data, compress=False)


def _lossless(objects: Objects, pixels: Image, more: str) -> int:
    """PDF reads a PNG's filtered rows as they are, and they pack far better than plain ones."""
    pixels.save(buffer := io.BytesIO(), "PNG", compress_level=4, icc_profile=None)
    png, at, rows = buffer.getvalue(), 8, []
    while at < len(png):
        size, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            rows.append(png[at + 8 : at + 8 + size])
        at += size + 12
    space, channels, _ = _SPACES[pixels.mode]
    filtered = f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {channels}/Columns {pixels.width}>>"
    return objects.stream(_entries(*pixels.size, space) + more + filtered, b"".join(rows), compress=False)
