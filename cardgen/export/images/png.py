"""Pixels as a PNG file.

Pillow tries every filter on every row, which takes longer than drawing the card. One filter for all rows is
far faster, and on cards the files come out about as small.
"""

from __future__ import annotations

import struct

from PIL import Image, ImageChops

from cardgen.export.deflate import zlib

_COLOR_TYPES = {"RGB": 2, "RGBA": 6}
#: The filter that stores each row as its difference from the one above.
_UP = b"\x02"
#: A band this large stays in the processor's cache.
_BAND_PIXELS = 100_000
_METRES_PER_INCH = 0.0254


def encode(image: Image.Image, dpi: float = 0) -> bytes:
    """An RGB or RGBA picture, tagged as sRGB and with its `dpi` if it has one."""
    header = struct.pack(">IIBBBBB", *image.size, 8, _COLOR_TYPES[image.mode], 0, 0, 0)
    chunks = [chunk(b"IHDR", header), chunk(b"sRGB", b"\0")]
    if dpi:
        per_metre = round(dpi / _METRES_PER_INCH)
        chunks.append(chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks, chunk(b"IDAT", _packed(image)), chunk(b"IEND", b"")])


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind)))


def _packed(image: Image.Image) -> bytes:
    width, height = image.size
    row, rows = width * len(image.mode), max(1, _BAND_PIXELS // width)
    packer, parts = zlib.compressobj(1), []
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        band, above = image.crop((0, top, width, bottom)), image.crop((0, top - 1, width, bottom - 1))
        data = memoryview(ImageChops.subtract_modulo(band, above).tobytes())
        parts.append(
            packer.compress(_UP.join([b"", *(data[at : at + row] for at in range(0, len(data), row))]))
        )
    return b"".join([*parts, packer.flush()])
