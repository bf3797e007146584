"""Comparing pictures as an eye would. Run the tests with `NEW_REFERENCES=1` to write the reference pictures."""

import os

from PIL import Image, ImageChops, ImageFilter

#: How far two softened pixels may differ, of 255, and how many of them may differ further.
SHADE, SPECKS = 48, 6


def difference(one, other):
    """How many pixels differ visibly. No two programs smooth an edge alike, or round to the same pixel."""
    assert one.size == other.size
    one, other = (image.convert("RGB").filter(ImageFilter.GaussianBlur(0.8)) for image in (one, other))
    red, green, blue = ImageChops.lighter(_lighter_by(one, other), _lighter_by(other, one)).split()
    count = sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[SHADE:])
    return count if count > SPECKS else 0


def _lighter_by(one, other):
    """How much lighter each pixel is than the other picture's, and than all of that one's neighbours."""
    return ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3)))


def assert_alike(picture, wanted, folder):
    """Where they differ, `folder` gets the two side by side."""
    if count := difference(picture, wanted):
        both = Image.new("RGB", (2 * picture.width + 4, picture.height), "magenta")
        both.paste(picture)
        both.paste(wanted, (picture.width + 4, 0))
        both.save(folder / "both.png")
    assert not count, f"{count} pixels differ. Ours is on the left in {folder / 'both.png'}"


def assert_as_reference(picture, file, folder):
    if os.environ.get("NEW_REFERENCES"):
        picture.quantize(128, dither=Image.Dither.NONE).save(file, optimize=True)
    with Image.open(file) as reference:
        assert_alike(picture, reference, folder)
