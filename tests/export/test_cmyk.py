"""`--to pdf --cmyk`, read back as Ghostscript separates it."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms
from pypdf import PdfReader

from tests.support import needs, run, template, write

PROFILE = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")
FACE = template("""
<rect x="-20" y="100" width="220" height="60" fill="#ffe800"/>
<text x="20" y="60" font-size="40" fill="#1c1c22">{{ title }}{coin}</text>
<text x="20" y="145" font-size="40">{{ title }}</text>
<text x="20" y="220" font-size="40">{{ title }}</text>
<rect x="-20" y="180" width="220" height="90" fill="#fff"/>
<circle cx="150" cy="210" r="15" fill="#00f" opacity="0.5"/>
""")


def plates(pdf, page):
    """The ink on each, from 0 to 255, with two pixels to the point and no bleed."""
    command = f"gs -q -o plate.tif -sDEVICE=tiffsep -r144 -dUseTrimBox -dFirstPage={page} -dLastPage={page}"
    subprocess.run([*command.split(), pdf], cwd=pdf.parent, check=True, capture_output=True)
    for name in ("Cyan", "Magenta", "Yellow", "Black"):
        with Image.open(pdf.with_name(f"plate({name}).tif")) as plate:
            yield 255 - np.asarray(plate).astype(int)


def test_it_is_pdfx_and_black_text_is_on_the_black_plate_alone(tmp_path):
    needs(shutil.which("gs") and PROFILE.exists(), "Ghostscript")
    deck = "template: t.svg\nback: none\ncards: [{title: HHH, count: 2}, {template: noise.png, card: poker landscape}]"
    noise = np.random.default_rng(1).integers(0, 60, (750, 1050, 3), np.uint8)
    noise[:, :525, 0] += 190
    write(tmp_path / "g", {"deck.yaml": deck, "t.svg": FACE, "noise.png": Image.fromarray(noise)})
    assert run("export", tmp_path / "g", "--to", "pdf", "--cmyk", PROFILE, "-o", tmp_path).exit_code == 0
    assert run("export", tmp_path / "g", "--to", "pdf", "-o", tmp_path).exit_code == 0  # It replaces nothing.
    reader = PdfReader(pdf := tmp_path / "g/pdf-cmyk/g-cmyk.pdf", strict=True)
    [intent] = reader.root_object["/OutputIntents"]
    assert intent["/S"] == "/GTS_PDFX" and intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()
    assert reader.pdf_header == "%PDF-1.4" and "/ID" in reader.trailer
    assert reader.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003" and reader.metadata["/Trapped"] == "/False"
    assert reader.metadata.title and reader.metadata.creation_date == reader.metadata.modification_date
    assert [list(page.trimbox) for page in reader.pages] == [[9, 9, 189, 261]] * 3
    faces = [page["/Resources"]["/XObject"]["/Face"] for page in reader.pages]
    assert [(it["/ColorSpace"], it["/Filter"]) for it in faces[1:]] == [
        ("/DeviceCMYK", "/FlateDecode"),
        ("/DeviceCMYK", "/DCTDecode"),
    ]
    assert pdf.read_bytes().count(b"/Subtype/Image") == 2

    cyan, magenta, yellow, black = plates(pdf, 1)
    on_paper, on_yellow, covered = np.s_[:190], np.s_[210:310], np.s_[370:, :250]
    assert (black[on_paper] == 255).sum() > 1500 and (black[on_yellow] == 255).sum() > 1500
    assert (cyan + magenta + yellow)[on_paper].max() == 0
    assert np.ptp(yellow[on_yellow]) == 0 < yellow[on_yellow].min() and np.ptp(magenta[on_yellow]) == 0
    assert black[covered].max() == 0 and 60 < cyan[420, 300] < 200
    # The landscape photo is turned: its red left half lies at the foot.
    cyan, magenta, _, black = plates(pdf, 3)
    assert black[:200].mean() > 150 and black[300:].mean() < 40 and magenta[300:].mean() > 200


@pytest.mark.parametrize(
    "data", [b"", b"x" * 200, ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()], ids=len
)
def test_any_other_file_is_refused(tmp_path, data):
    write(tmp_path, {"deck.yaml": "cards: [{title: A}]", "shop.icc": data})
    done = run("export", tmp_path, "--to", "pdf", "--cmyk", tmp_path / "shop.icc", "-o", tmp_path / "out")
    assert "shop.icc: error[bad-profile]" in done.stderr and not (tmp_path / "out").exists()
