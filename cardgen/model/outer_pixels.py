"""The outermost pixels of a picture that is scaled down, without the cost of scaling the rest.

They are exactly those that Pillow's Lanczos filter gives, since the digests in users' PDFs hold them.
"""

from __future__ import annotations

import math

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
        column = _blend({at: image.crop((at, 0, at + 1, image.height)) for at in weights}, weights)
        result.paste(column.resize((1, height), Image.Resampling.LANCZOS), (x, 0))
    for y in (0, height - 1):
        weights = _weights(image.height, height, y)
        rows = {at: image.crop((0, at, image.width, at + 1)) for at in weights}
        narrower = {at: row.resize((width, 1), Image.Resampling.LANCZOS) for at, row in rows.items()}
        result.paste(_blend(narrower, weights), (0, y))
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


def _blend(lines: dict[int, Image.Image], weights: dict[int, int]) -> Image.Image:
    """The weighted sum of rows or columns. ImageMath takes one channel, so each is laid out as one."""
    first = next(iter(lines.values()))
    length = first.width * first.height * len(first.mode)
    flat = {str(at): Image.frombytes("L", (length, 1), line.tobytes()) for at, line in lines.items()}
    half = 2 ** (_BITS - 1)
    total = ImageMath.lambda_eval(
        lambda levels: sum((levels[str(at)] * weight for at, weight in weights.items()), half) >> _BITS,
        **flat,
    )
    return Image.frombytes(first.mode, first.size, total.convert("L").tobytes())
