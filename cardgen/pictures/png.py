"""PNG files: writing pixels as one, and taking out the packed rows that a PDF can hold as they are.

Pillow tries every filter on every row, which takes longer than drawing the card. One filter for all rows is
far faster, and on cards the files come out about as small.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator

from PIL import Image, ImageChops

from cardgen.pictures.metadata import png_chunks

_COLOR_TYPES = {"RGB": 2, "RGBA": 6}
#: The filter that stores each row as its difference from the one above.
_UP = b"\x02"
#: A band this large stays in the processor's cache.
_BAND_PIXELS = 100_000
_METRES_PER_INCH = 0.0254


try:
    from isal import isal_zlib as zlib  # Three times as fast, but there is no build for every processor.
except ImportError:
    import zlib  # type: ignore[no-redef]


#: At level 1, isal now and then packs the same data into other bytes.
_LEVEL = 2


def deflated(data: bytes) -> bytes:
    return zlib.compress(data, _LEVEL)


def inflated(data: bytes) -> bytes:
    return zlib.decompress(data)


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
    packer, parts = zlib.compressobj(_LEVEL), []
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        band, above = image.crop((0, top, width, bottom)), image.crop((0, top - 1, width, bottom - 1))
        data = memoryview(ImageChops.subtract_modulo(band, above).tobytes())
        parts.append(
            packer.compress(_UP.join([b"", *(data[at : at + row] for at in range(0, len(data), row))]))
        )
    return b"".join([*parts, packer.flush()])


def is_plain(png: bytes) -> bool:
    """Whether it has 8 bits to a channel, is not interlaced, and makes no colour transparent."""
    depth, _, _, _, interlaced = png[24:29]
    return depth == 8 and not interlaced and all(kind != b"tRNS" for kind, _ in png_chunks(png))


def packed_rows(png: bytes) -> bytes:
    return b"".join([chunk[8:-4] for kind, chunk in png_chunks(png) if kind == b"IDAT"])


def split_rgba(png: bytes, size: tuple[int, int], parts: Iterable[str]) -> Iterator[bytes]:
    """The packed rows of each part, `RGB` or `A`, of a plain RGBA file.

    A row is the number of a filter, and then the filtered pixels. Each channel is filtered by itself, so
    channels can be parted without undoing the filters, which is most of the work of decoding.
    """
    width, height = size
    stride = 1 + 4 * width
    rows = zlib.decompressobj().decompress(packed_rows(png), stride * height).ljust(stride * height, b"\0")
    filtered = Image.frombytes("RGBA", size, memoryview(rows)[1:], "raw", "RGBA", stride)
    for part in parts:
        channels, length = filtered.tobytes("raw", part), len(part) * width
        lines = (
            rows[y * stride : y * stride + 1] + channels[y * length : (y + 1) * length] for y in range(height)
        )
        yield deflated(b"".join(lines))
