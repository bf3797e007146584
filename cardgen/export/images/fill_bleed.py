"""Colour for the part of a shop's canvas that a template leaves unpainted."""

from __future__ import annotations

from PIL import Image, ImageChops

_ONLY_FULL = [0] * 255 + [255]
_TILE = 128

_Area = tuple[int, int, int, int]


def with_bleed_filled(face: Image.Image, inside: Image.Image) -> Image.Image:
    """An RGBA face on white paper, with its outermost colours carried on to the picture's edges.

    `inside` masks the trimmed card, which stays as it is.
    """
    alpha = face.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return face.convert("RGB")
    image = Image.new("RGB", face.size, "white")
    image.paste(face, mask=face)
    image.putalpha(ImageChops.lighter(alpha, inside).point(_ONLY_FULL))
    width, height = image.size
    holes = [
        (x, y, min(x + _TILE, width), min(y + _TILE, height))
        for x in range(0, width, _TILE)
        for y in range(0, height, _TILE)
    ]
    # Each round doubles the band of borrowed colour, and borrows only from that band and the edge.
    reach = 1
    while reach < max(image.size) and (holes := [left for hole in holes if (left := _bare(image, hole))]):
        for x, y in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            for hole in holes:
                beside = image.crop((hole[0] + x, hole[1] + y, hole[2] + x, hole[3] + y))
                image.paste(Image.alpha_composite(beside, image.crop(hole)), hole)
        reach *= 2
    return image.convert("RGB")


def _bare(image: Image.Image, area: _Area) -> _Area | None:
    """The box around what is still unpainted in an area."""
    found = ImageChops.invert(image.crop(area).getchannel("A")).getbbox()
    x, y = area[:2]
    return (x + found[0], y + found[1], x + found[2], y + found[3]) if found else None
