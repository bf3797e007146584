"""`qr:TEXT` as a picture."""

from __future__ import annotations

import re
from functools import lru_cache

from cardgen.diagnostics import refusal
from cardgen.model.values import QR

#: The white around a code that a scanner needs, in its own squares.
_QUIET = 4


@lru_cache(maxsize=256)
def squares_of(name: str) -> list[bytes]:
    """The rows of the code for `qr:TEXT`, with a 1 for each dark square. Raises DeckError."""
    import segno

    if not (text := name.removeprefix(QR).strip()):
        raise refusal("bad-qr", None, "this QR code is empty", "Write an address or a text after `qr:`.")
    try:
        code = segno.make_qr(
            text, error="m", encoding=None if text.isascii() else "utf-8", eci=not text.isascii()
        )
    except segno.DataOverflowError:
        raise refusal("bad-qr", None, "this is too long for a QR code", "Use a link in its place.") from None
    return [bytes(row) for row in code.matrix_iter(border=_QUIET)]


def qr_svg(name: str) -> bytes:
    rows = squares_of(name)
    size = len(rows)
    runs = ((y, run.start(), len(run[0])) for y, row in enumerate(rows) for run in re.finditer(b"\x01+", row))
    dark = "".join(f"M{x} {y}h{length}v1h-{length}z" for y, x, length in runs)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">'
        f'<rect width="{size}" height="{size}" fill="#fff"/><path d="{dark}"/></svg>'
    ).encode()
