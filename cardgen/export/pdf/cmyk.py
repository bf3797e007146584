"""PDF/X-1a. It allows no transparency, so each face is one fine CMYK picture."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from PIL import Image, ImageChops, ImageCms

from cardgen import limits
from cardgen.diagnostics import Place, refusal
from cardgen.export.images.rasterizer import Rasterizer, RasterJob, parallel_map, pixel_size
from cardgen.export.pdf.document import Document, Layer, boxes_of
from cardgen.export.pdf.paint import Painter
from cardgen.model.colors import Color
from cardgen.model.drawing import Drawing, Inset, Part
from cardgen.model.geometry import INCH, Matrix
from cardgen.pictures.pdf_file import PdfObjects, numbers, path, string
from cardgen.pictures.png import deflated

#: Fine enough for small text. A board gets fewer, so that it stays within the limit on pixels.
DPI = 600
#: Text with no more than this of red, green or blue is black. Most designs use a shade near black.
_BLACK = 0.25
#: A face that packs to more than this share of its pixels has a photo, and becomes a JPEG.
_PHOTO = 0.1
#: An icon takes the colour of its text.
_ICON_COLOR = re.compile(' color="#([0-9a-f]{6})"')
_CLEAR, _WHITE, _INK = Color(0, 0, 0, 0), Color(1, 1, 1, 1), Color(0, 0, 0, 1)


class Press(NamedTuple):
    """A shop's profile, and the way into it."""

    profile: bytes
    name: str
    transform: ImageCms.ImageCmsTransform


def press_of(data: bytes, place: Place | None) -> Press:
    """Raises DeckError."""
    hint = "Ask the shop for its CMYK output profile, a file that ends in `.icc`."
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
        if (profile.profile.xcolor_space, profile.profile.device_class) != ("CMYK", "prtr"):
            raise refusal("bad-profile", place, "this is not the profile of a CMYK press", hint)
        if profile.profile.version >= 4:
            message = "this profile is of version 4, which PDF/X-1a cannot hold"
            raise refusal("bad-profile", place, message, "Ask the shop for one of version 2.")
        transform = ImageCms.buildTransform(
            ImageCms.createProfile("sRGB"),
            profile,
            "RGB",
            "CMYK",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,  # White is bare paper.
            flags=ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,
        )
    except (OSError, ImageCms.PyCMSError) as cause:
        raise refusal("bad-profile", place, "this is not a colour profile, or it is damaged", hint) from cause
    return Press(data, profile.profile.profile_description or "CMYK", transform)


def pdfx_pieces(
    document: Document, painter: Painter, press: Press, step: Callable[[], None]
) -> Iterator[bytes]:
    """The pages of a document that has at most one face on each."""
    objects = PdfObjects(version="1.4")
    tree, kids = objects.reserve(), []
    faces = {layer.picture.digest: layer.picture for _, layer in document.layers()}
    pictures = _pictures(list(faces.values()), Rasterizer(painter), press)
    images: dict[str, int] = {}
    for page in document.pages:
        operators = names = ""
        for layer in page.layers:
            if (digest := layer.picture.digest) not in images:
                images[digest] = objects.stream(*next(pictures), compress=False)
            operators, names = _drawn(layer, page.size[1]), f"/XObject<</Face {images[digest]} 0 R>>"
        content = objects.stream("", operators.encode())
        head = f"/Type/Page/Parent {tree} 0 R{boxes_of(page)}/Resources<<{names}>>/Contents {content} 0 R"
        kids.append(f"{objects.add(f'<<{head}>>')} 0 R")
        yield objects.take()
        step()
    objects.add(f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>", tree)
    intent = (
        f"<</Type/OutputIntent/S/GTS_PDFX/OutputConditionIdentifier(Custom)/Info{string(press.name)}"
        f"/DestOutputProfile {objects.stream('/N 4', press.profile)} 0 R>>"
    )
    now = f"(D:{datetime.now(UTC):%Y%m%d%H%M%S}Z)"
    info = (
        f"<</Title{string(document.title)}/Producer(cardgen)/GTS_PDFXVersion(PDF/X-1a:2003)/Trapped/False"
        f"/CreationDate{now}/ModDate{now}>>"
    )
    catalog = objects.add(f"<</Type/Catalog/Pages {tree} 0 R/OutputIntents[{intent}]>>")
    yield objects.end(catalog, objects.add(info))


def _drawn(layer: Layer, height: float) -> str:
    box = layer.picture.box
    onto = layer.matrix @ Matrix(box.width, 0, 0, -box.height, box.x, box.bottom)
    clip = f"{path(layer.clip)} W n " if layer.clip else ""
    return f"q 1 0 0 -1 0 {numbers([height])} cm {clip}{numbers(onto, 6)} cm/Face Do Q"


def _pictures(faces: Sequence[Drawing], rasterizer: Rasterizer, press: Press) -> Iterator[tuple[str, bytes]]:
    """Each face is drawn without its black text. Drawn in white and in black, that text shows its shape."""

    def layered(face: Drawing) -> Image.Image:
        """The face, with its black text as the fourth channel."""
        most = INCH * (limits.PICTURE_PIXELS / 2 / (face.width * face.height)) ** 0.5
        size = pixel_size(face.box, min(DPI, most))
        variants = {it.digest: it for it in (_with_ink(face, ink) for ink in (_CLEAR, _WHITE, _INK))}
        ground, *text = rasterizer.render([RasterJob(it, face.box, size) for it in variants.values()])
        ground.putalpha(ImageChops.difference(*text).getchannel("G") if text else 0)
        return ground

    def separated(_: int, image: Image.Image) -> tuple[str, bytes]:
        *colors, black = press.transform.apply(image.convert("RGB")).split()
        black = ImageChops.screen(black, image.getchannel("A"))  # It overprints, so no plate has a hole.
        return _packed(Image.merge("CMYK", [*colors, black]))

    return parallel_map(map(layered, faces), separated)


def _with_ink(drawing: Drawing, ink: Color) -> Drawing:
    def recolored(color: re.Match[str]) -> str:
        is_black = max(bytes.fromhex(color[1])) <= 255 * _BLACK
        return f' color="#{bytes(round(255 * it) for it in ink).hex()}"' if is_black else color[0]

    def inked(part: Part) -> Part:
        if isinstance(part, Inset):
            if not isinstance(picture := part.picture, Drawing):
                return part
            frame = _ICON_COLOR.sub(recolored, picture.frame) if part.text else picture.frame
            return part._replace(picture=_with_ink(replace(picture, frame=frame), ink))
        is_black = part.color.alpha == 1 and max(part.color[:3]) <= _BLACK
        return part._replace(color=ink) if is_black else part

    slots = (replace(slot, parts=tuple(map(inked, slot.parts))) for slot in drawing.slots)
    return replace(drawing, slots=tuple(slots))


def _packed(image: Image.Image) -> tuple[str, bytes]:
    width, height = image.size
    entries = f"/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceCMYK/BitsPerComponent 8"
    if len(data := deflated(image.tobytes())) <= _PHOTO * 4 * width * height:
        return f"{entries}/Filter/FlateDecode", data
    # A JPEG packs each plate by itself. It holds them inverted.
    image.save(buffer := io.BytesIO(), "JPEG", quality=92, subsampling=0)
    return f"{entries}/Filter/DCTDecode/Decode[1 0 1 0 1 0 1 0]", buffer.getvalue()
