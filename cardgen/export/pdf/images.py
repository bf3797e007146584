"""Pixel pictures as PDF images, packed on other threads while the pages are written."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cardgen.model.drawing import Drawing, Picture, Raster
from cardgen.model.geometry import IDENTITY, Matrix
from cardgen.pictures.metadata import bare
from cardgen.pictures.pdf_file import PdfObjects, numbers
from cardgen.pictures.pixels import pixels_of, raster_of
from cardgen.pictures.png import is_plain, packed_rows, split_rgba

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

#: What stands a stored picture upright in the unit square, y up, by its EXIF code.
_UPRIGHT = {
    1: IDENTITY,
    2: Matrix(-1, 0, 0, 1, 1, 0),
    3: Matrix(-1, 0, 0, -1, 1, 1),
    4: Matrix(1, 0, 0, -1, 0, 1),
    5: Matrix(0, -1, -1, 0, 1, 1),
    6: Matrix(0, -1, 1, 0, 0, 1),
    7: Matrix(0, 1, 1, 0, 0, 0),
    8: Matrix(0, 1, -1, 0, 1, 0),
}
_SPACES = {"L": ("/DeviceGray", 1, b"GRAY"), "RGB": ("/DeviceRGB", 3, b"RGB ")}
#: By its digest, each picture and the largest zoom that it is drawn at.
Uses = dict[str, tuple[Picture, float]]


class PdfImage(NamedTuple):
    """A picture as PDF stores it."""

    size: tuple[int, int]
    mode: str
    filter: str
    data: bytes
    mask: PdfImage | None = None
    profile: bytes = b""

    def write(self, objects: PdfObjects, number: int = 0) -> int:
        space, channels, signature = _SPACES[self.mode]
        if self.profile[16:20] == signature and _is_sound(self.profile, self.mode):
            profile = objects.shared_stream(f"/N {channels}/Alternate{space}", self.profile)
            space = f"[/ICCBased {profile} 0 R]"
        entries = "/Subtype/Image/Width {}/Height {}/BitsPerComponent 8".format(*self.size)
        mask = f"/SMask {self.mask.write(objects)} 0 R" if self.mask else ""
        return objects.stream(f"{entries}/ColorSpace{space}{mask}{self.filter}", self.data, number, False)


def upright(picture: Raster, share: float) -> str:
    """The operator that turns what `for_print` gives. A JPEG that is passed through may lie on its side."""
    is_turned = _passes_as_jpeg(picture, share) and picture.orientation != 1
    return f" {numbers(_UPRIGHT[picture.orientation])} cm" if is_turned else ""


def _passes_as_jpeg(picture: Raster, share: float) -> bool:
    return picture.format == "JPEG" and picture.mode in _SPACES and share == 1


def for_print(picture: Raster, share: float) -> PdfImage:
    """The picture scaled by `share`. Where PDF can hold its file's data, that is not decoded."""
    if _passes_as_jpeg(picture, share):
        return _jpeg(picture)
    if picture.format == "PNG" and share == 1 and picture.orientation == 1 and (png := _plain_png(picture)):
        return png
    pixels, alpha = _split(pixels_of(picture, share))
    image = _jpeg(raster_of(pixels, lossy=True)) if picture.lossy else _lossless(pixels)
    return image._replace(mask=_lossless(alpha) if alpha else None)


@lru_cache(maxsize=32)
def for_pixels(picture: Raster, share: float) -> PdfImage:
    """Decoded and scaled once, since PDFium would do both again for every page that shows it."""
    pixels, alpha = _split(pixels_of(picture, share))
    mask = PdfImage(alpha.size, "L", "", alpha.tobytes()) if alpha else None
    return PdfImage(pixels.size, pixels.mode, "", pixels.tobytes(), mask)


def _split(pixels: Pixels) -> tuple[Pixels, Pixels | None]:
    return (pixels.convert("RGB"), pixels.getchannel("A")) if pixels.mode == "RGBA" else (pixels, None)


def _jpeg(picture: Raster) -> PdfImage:
    size = (picture.height, picture.width) if picture.orientation > 4 else (picture.width, picture.height)
    data = bare(picture.data)  # PDF keeps the profile beside the picture.
    return PdfImage(size, picture.mode, "/Filter/DCTDecode", data, None, picture.profile)


@lru_cache(maxsize=8)
def _is_sound(profile: bytes, mode: str) -> bool:
    """A viewer may refuse a whole page for one damaged profile."""
    from PIL import ImageCms

    try:
        ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return False
    return int.from_bytes(profile[:4]) <= len(profile)


def _lossless(pixels: Pixels) -> PdfImage:
    pixels.save(buffer := io.BytesIO(), "PNG", compress_level=4, icc_profile=None)
    return _png(packed_rows(buffer.getvalue()), pixels.size, pixels.mode)


def _plain_png(picture: Raster) -> PdfImage | None:
    """One of 8 bits that is not interlaced, and has no profile or colour key, needs no decoding."""
    data, size = picture.data, (picture.width, picture.height)
    if picture.profile or not is_plain(data):
        return None
    if picture.mode in _SPACES:
        return _png(packed_rows(data), size, picture.mode)
    if picture.mode != "RGBA":
        return None
    colors, *alpha = split_rgba(data, size, ["RGB"] if picture.opaque else ["RGB", "A"])
    return _png(colors, size, "RGB")._replace(mask=_png(alpha[0], size, "L") if alpha else None)


def _png(rows: bytes, size: tuple[int, int], mode: str) -> PdfImage:
    """PDF reads a PNG's filtered rows as they are, and they pack far better than plain ones."""
    options = f"/Predictor 15/Colors {_SPACES[mode][1]}/Columns {size[0]}"
    return PdfImage(size, mode, f"/Filter/FlateDecode/DecodeParms<<{options}>>", rows)


def largest_uses(pictures: Iterable[tuple[Picture, float]]) -> Uses:
    """These pictures, each given with a zoom, and all the pictures inside them."""
    largest: Uses = {}
    waiting = list(pictures)
    while waiting:
        picture, zoom = waiting.pop()
        if picture.digest in largest and zoom <= largest[picture.digest][1]:
            continue
        largest[picture.digest] = picture, zoom
        for slot, (inner, box, _) in picture.insets() if isinstance(picture, Drawing) else ():
            stretch = max(box.width / inner.width, box.height / inner.height)
            waiting.append((inner, zoom * slot.matrix.zoom * stretch))
    return largest


class ImageQueue:
    """`pixels` to the point is for a PDF that is only rasterised."""

    def __init__(self, objects: PdfObjects, uses: Uses, pixels: float) -> None:
        self._objects, self._uses, self._pixels = objects, uses, pixels
        self._pool = ThreadPoolExecutor(2)  # Pillow releases the GIL.
        self._waiting: deque[tuple[int, Future[PdfImage]]] = deque()

    def add(self, picture: Raster) -> tuple[int, str]:
        """Start to pack it. Returns its object's number, and the operator that stands it upright."""
        zoom = self._uses[picture.digest][1]
        if self._pixels:
            share = min(1.0, round(zoom * self._pixels, 5))
            job, turn = self._pool.submit(for_pixels, picture, share), ""
        else:
            share = picture.share_needed(picture.width * zoom, picture.height * zoom)
            job, turn = self._pool.submit(for_print, picture, share), upright(picture, share)
        number = self._objects.reserve()
        self._waiting.append((number, job))
        return number, turn

    def write(self, leave: int = 0) -> None:
        """Add the waiting pictures to the PDF, all but the newest `leave`."""
        while len(self._waiting) > leave:
            number, job = self._waiting.popleft()
            job.result().write(self._objects, number)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
