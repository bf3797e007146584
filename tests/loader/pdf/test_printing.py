"""What reaches our sheets from someone's PDF, and which PDFs are refused."""

import subprocess
import sys

import pypdf
import pytest
from pypdf.annotations import Link
from pypdf.generic import DictionaryObject, NameObject, TextStringObject
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from cardgen import limits
from tests.loader.pdf import making
from tests.loader.pdf.making import color, grid, make, read
from tests.support import face_image, near, proof_of


@pytest.fixture
def pdf(tmp_path):
    return make(tmp_path / "theirs.pdf", [[1, 2]], grid(2, 1, gutter=18), making.with_bleed, making.crosses)


def test_a_face_keeps_its_bleed_and_loses_the_cut_lines(pdf):
    image = face_image(proof_of(pdf), grow=8)
    edge = image.crop((0, 0, image.width, 40))
    assert all(near(pixel, color(1)) for _, pixel in edge.getcolors())


def test_a_script_builds_sharp_cards_with_nothing_active(pdf, tmp_path):
    writer = pypdf.PdfWriter(clone_from=pdf)
    script = {"/S": NameObject("/JavaScript"), "/JS": TextStringObject("app.alert('hello')")}
    writer.root_object[NameObject("/OpenAction")] = DictionaryObject(
        {NameObject(k): v for k, v in script.items()}
    )
    writer.add_attachment("notes.txt", b"notes")
    writer.add_annotation(0, Link(rect=(150, 300, 250, 400), url="https://example.org"))
    writer.write(pdf)
    (tmp_path / "script.py").write_text("import cardgen\ncardgen.build('theirs.pdf')\n")
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True)
    [built] = tmp_path.glob("output/theirs/*-cards.pdf")
    data = built.read_bytes()
    assert [
        word for word in (b"JavaScript", b"EmbeddedFile", b"/Annots", b"example.org") if word in data
    ] == []
    assert b"/Width 1650" not in data and len(data) < 30_000


def refusal(path):
    _, [problem] = read(path)
    assert (problem.severity, problem.place.file) == ("error", path) and problem.hint
    return f"{problem.code}: {problem.message}"


@pytest.mark.parametrize("kept", [0, -200])
def test_a_damaged_file_is_refused(pdf, kept):
    pdf.write_bytes(pdf.read_bytes()[:kept])
    assert refusal(pdf) == "bad-pdf: `theirs.pdf` is damaged, or is not a PDF"


@pytest.mark.parametrize("lock", ["secret", StandardEncryption("", "owner", canPrint=0)])
def test_a_locked_file_is_refused(pdf, lock):
    assert refusal(make(pdf, [[1, 2]], grid(2, 1), encrypt=lock)).startswith(
        "bad-pdf: `theirs.pdf` is locked"
    )


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("PDF_INPUT_BYTES", 100, "larger than"),
        ("PDF_PAGES", 0, "pages"),
        ("PICTURE_PIXELS", 100, "pixels"),
        ("PDF_PAGE_SECONDS", 1e-4, "seconds"),
        ("PDF_STEP_SECONDS", 1e-4, "seconds"),
    ],
)
def test_each_limit_stops_the_reading(pdf, monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    told = refusal(pdf)
    assert told.startswith("limit: ") and words in told


@pytest.mark.parametrize(
    ("size", "code"), [((252, 99_999), "limit"), ((2**31, 3), "limit"), ((14_400, 3), "pdf-unsure")]
)
def test_a_page_of_an_absurd_size_gives_a_message(pdf, size, code):
    canvas = Canvas(str(pdf), size)
    canvas.rect(0, 0, size[0] / 2, size[1] / 2, fill=1)
    canvas.save()
    assert read(pdf)[1][0].code == code


def nested_forms(path, depth, times):
    canvas = Canvas(str(path), making.POKER)
    canvas.beginForm("0")
    canvas.rect(20, 20, 99, 99, fill=1)
    canvas.endForm()
    for level in range(1, depth):
        canvas.beginForm(str(level))
        for _ in range(times):
            canvas.doForm(str(level - 1))
        canvas.endForm()
    canvas.doForm(str(depth - 1))
    canvas.save()
    return path


@pytest.mark.parametrize(("depth", "times"), [(30, 2), (limits.PDF_FORM_DEPTH + 1, 1)])
def test_endless_forms_are_refused_before_they_are_unfolded(pdf, depth, times):
    told = refusal(nested_forms(pdf, depth, times))
    assert told.startswith("limit: ") and "forms" in told


def test_forms_are_read_as_deep_as_the_limit(pdf):
    assert len(read(nested_forms(pdf, limits.PDF_FORM_DEPTH, 1))[0].cards) == 1
