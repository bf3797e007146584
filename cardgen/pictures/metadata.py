"""Picture files without their metadata, alone or inside an SVG. Their pixels are not packed again.

A picture is known by the digest of its whole file, so it is stripped only on its way out.
"""

from __future__ import annotations

import base64
import re
import struct
from collections.abc import Callable, Iterator

#: Inside a JPEG's packed pixels, 0xFF is followed only by 0 or by the number of a restart.
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_SCAN, _END, _JFIF, _ADOBE = 0xDA, 0xD9, 0xE0, 0xEE
_WITHOUT_LENGTH = (0x01, 0xD8)
#: The frame, the scans and their tables. Every other segment is an application's, or a comment.
_JPEG_PIXELS = {*range(0xC0, 0xD0), *range(0xDA, 0xE0)}
_PLAIN_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_PNG_PIXELS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"sRGB", b"gAMA", b"cHRM", b"cICP"}
_DATA_URI = re.compile(r'(?<=href=")data:image/(jpeg|png|svg\+xml);base64,([A-Za-z0-9+/=]*)')


def bare(picture: bytes) -> bytes:
    """A JPEG or a PNG with only what it takes to decode it. Its ICC profile is left out too."""
    return b"".join(_jpeg_pieces(picture) if picture.startswith(b"\xff") else _png_pieces(picture))


def _jpeg_pieces(jpeg: bytes) -> Iterator[bytes]:
    yield jpeg[:2]
    at, in_scan = 2, False
    while True:
        found = _JPEG_MARKER.search(jpeg, at)
        if in_scan:
            yield jpeg[at : found.start() if found else None]
        if not found or (kind := found[0][1]) == _END:
            break
        start = found.start()
        length = 0 if kind in _WITHOUT_LENGTH else int.from_bytes(jpeg[start + 2 : start + 4])
        at, in_scan = start + 2 + length, kind == _SCAN
        # These two applications' segments tell the decoder what the channels mean.
        if kind == _JFIF and jpeg.startswith(b"JFIF\0", start + 4):
            yield _PLAIN_JFIF
        elif kind == _ADOBE and jpeg.startswith(b"Adobe", start + 4) and length >= 14:
            yield b"\xff\xee\x00\x0e" + jpeg[start + 4 : start + 16]
        elif kind in _JPEG_PIXELS:
            yield jpeg[start:at]
    yield b"\xff\xd9"


def _png_pieces(png: bytes) -> Iterator[bytes | memoryview]:
    yield png[:8]
    yield from (chunk for kind, chunk in png_chunks(png) if kind in _PNG_PIXELS)


def png_chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each chunk's kind, and all its bytes: eight come before its data, and four after."""
    at, kind = 8, b""
    while at + 8 <= len(png) and kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", png, at)
        yield kind, memoryview(png)[at : at + size + 12]
        at += size + 12


def with_embedded(
    svg: str, change: Callable[[bytes], bytes], change_svg: Callable[[str], str] = lambda svg: svg
) -> str:
    """One of our SVGs, with each JPEG and PNG in it changed, in order and at any depth, and each SVG too."""

    def changed(found: re.Match[str]) -> str:
        data = base64.b64decode(found[2])
        if found[1] == "svg+xml":
            kind, data = found[1], change_svg(with_embedded(data.decode(), change, change_svg)).encode()
        else:
            data = change(data)
            kind = "jpeg" if data.startswith(b"\xff") else "png"
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    return _DATA_URI.sub(changed, svg) if "data:" in svg else svg
