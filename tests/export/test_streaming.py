"""Pixel pictures stay on the disk until their page of the PDF is written."""

import io
import random
import tracemalloc

import pytest
from PIL import Image
from pypdf import PdfReader

import cardgen
from cardgen.jobs.build import print_files
from cardgen.options import Request
from tests.support import encoded, face_pdf, one_card, proof_of, solid, write

PICTURE = '<image href="a.png" x="20" y="20" width="140" height="140"/>'


def noise(mode, size, seed=0):
    return Image.frombytes(mode, size, random.Random(seed).randbytes(size[0] * size[1] * len(mode)))


@pytest.mark.parametrize("opaque", [False, True])
def test_an_rgba_picture_keeps_every_pixel_and_has_a_mask_only_if_it_needs_one(tmp_path, opaque):
    # Scaled noise is smooth enough for the rows to get different filters.
    picture = noise("RGBA", (40, 30)).resize((601, 599))
    if opaque:
        picture.putalpha(255)
    pdf = face_pdf(one_card(tmp_path, PICTURE, files={"a.png": picture}))
    [stored] = PdfReader(io.BytesIO(pdf), strict=True).pages[0].images
    assert stored.image.mode == ("RGB" if opaque else "RGBA")
    assert stored.image.convert("RGBA").tobytes() == picture.tobytes()


def test_a_picture_that_changes_after_its_check_is_not_printed(tmp_path):
    proof = one_card(tmp_path, PICTURE, files={"a.png": solid("red")})
    write(tmp_path, {"a.png": solid("blue")})
    with pytest.raises(cardgen.DeckError, match=r"`a\.png` was changed"):
        face_pdf(proof)


def test_a_deck_s_pictures_are_never_all_in_memory(tmp_path):
    face, size = noise("RGB", (300, 420)), 0
    for number in range(160):
        face.putpixel((150, 200), (number, 0, 0))
        size += (tmp_path / f"{number}.png").write_bytes(encoded(face, "PNG", compress_level=0))
    proof = proof_of(tmp_path)
    [pdf] = print_files(proof, Request(layout="fronts")).artifacts
    tracemalloc.start()
    try:
        written = sum(map(len, pdf.pieces()))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert written > size
    assert peak < size / 2
    rasters = (inset.picture for face in proof.faces.values() for _, inset in face.insets())
    assert sum(len(it.content) for it in rasters if isinstance(getattr(it, "content", 0), bytes)) < size / 10
