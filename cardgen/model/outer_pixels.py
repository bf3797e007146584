"""The outermost pixels of a picture that is scaled down, without the cost of scaling the rest.

They are exactly those that Pillow's Lanczos filter gives, since the digests in users' PDFs hold them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from PIL import Image, ImageMath

#: Pillow weighs pixels in whole numbers, with this many bits after the point.
_BITS = 22


def is_plain_scaling(image: Image.Image, size: tuple[int, int]) -> bool:
    """Whether Pillow scales just across and then down, as it does not for alpha, tall or huge pictures."""
    shrinks_a_little = all(1 < image.size[axis] / size[axis] < 6 for axis in (0, 1))
    return shrinks_a_little and image.mode in ("L", "RGB") and image.height < 1.8 * image.width


def outer_pixels(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The picture at a smaller size, black but for its first and last rows and columns."""
    (width, height), result = size, Image.new(image.mode, size)
    for x in (0, width - 1):
        weights = _weights(image.width, width, x)
        column = _blend([image.crop((at, 0, at + 1, image.height)) for at in weights], weights.values())
        result.paste(column.resize((1, height), Image.Resampling.LANCZOS), (x, 0))
    for y in (0, height - 1):
        weights = _weights(image.height, height, y)
        band = image.crop((0, min(weights), image.width, max(weights) + 1))
        band = band.resize((width, band.height), Image.Resampling.LANCZOS)
        rows = [band.crop((0, at, width, at + 1)) for at in range(band.height)]
        result.paste(_blend(rows, weights.values()), (0, y))
    return result


def _weights(old_count: int, new_count: int, new_line: int) -> dict[int, int]:
    """How much each of the old rows or columns counts in a new one."""
    scale = old_count / new_count
    centre = (new_line + 0.5) * scale
    near = range(max(0, int(centre - 3 * scale + 0.5)), min(old_count, int(centre + 3 * scale + 0.5)))
    shares = {at: _lanczos((at - centre + 0.5) / scale) for at in near}
    total = sum(shares.values())
    return {at: round(share / total * 2**_BITS) for at, share in shares.items()}


def _lanczos(x: float) -> float:
    return 3 * math.sin(math.pi * x) * math.sin(math.pi * x / 3) / (math.pi * x) ** 2 if x else 1.0


def _blend(lines: list[Image.Image], weights: Iterable[int]) -> Image.Image:
    """The weighted sum of rows or columns. ImageMath takes one channel, so each is laid out as one."""
    mode, size = lines[0].mode, lines[0].size
    length = size[0] * size[1] * len(mode)
    flat = {str(at): Image.frombytes("L", (length, 1), line.tobytes()) for at, line in enumerate(lines)}

    def rounded_sum(levels: dict[str, Any]) -> Any:
        total = sum(levels[name] * weight for name, weight in zip(flat, weights, strict=True))
        return (total + 2 ** (_BITS - 1)) >> _BITS

    return Image.frombytes(mode, size, ImageMath.lambda_eval(rounded_sum, **flat).convert("L").tobytes())
