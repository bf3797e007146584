"""The packed rows inside a PNG file, which a PDF can hold as they are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from cardgen.export.deflate import zlib
from cardgen.model.picture_data import png_chunks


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
    from PIL import Image

    width, height = size
    stride = 1 + 4 * width
    rows = zlib.decompressobj().decompress(packed_rows(png), stride * height).ljust(stride * height, b"\0")
    filtered = Image.frombytes("RGBA", size, memoryview(rows)[1:], "raw", "RGBA", stride)
    for part in parts:
        channels, length = filtered.tobytes("raw", part), len(part) * width
        lines = (
            rows[y * stride : y * stride + 1] + channels[y * length : (y + 1) * length] for y in range(height)
        )
        yield zlib.compress(b"".join(lines), 1)
