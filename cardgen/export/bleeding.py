"""Colour for the part of a shop's canvas that a template leaves unpainted."""

from __future__ import annotations

from PIL import Image, ImageChops

_ONLY_FULL = [0] * 255 + [255]


def bled(face: Image.Image, inside: Image.Image) -> Image.Image:
    """An RGBA face on white paper, with its outermost colours carried on to the picture's edges.

    `inside` masks the trimmed card, which stays as it is.
    """
    alpha = face.getchannel("A")
    if alpha.getextrema() == (255, 255):
        return face.convert("RGB")
    image = Image.new("RGB", face.size, "white")
    image.paste(face, mask=face)
    image.putalpha(ImageChops.lighter(alpha, inside).point(_ONLY_FULL))
    # Each round doubles the band of borrowed colour, and borrows only from that band and the edge.
    reach = 1
    while reach < max(image.size) and image.getchannel("A").getextrema() != (255, 255):
        for x, y in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            image = Image.alpha_composite(image.crop((x, y, x + image.width, y + image.height)), image)
        reach *= 2
    return image.convert("RGB")
