"""A PDF's cards stay vectors, and bring along only what shows on them."""

import io

import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageChops
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject
from reportlab.lib.utils import ImageReader

import cardgen
from tests.loader.pdf import making
from tests.loader.pdf.making import filled, grid, make
from tests.support import face_image, near, pdf_text, proof_of, run

CELLS = grid(2, 1, gutter=18)


def theirs(folder, draw=making.titled):
    return make(folder / "theirs.pdf", [[1, 2]], CELLS, draw, making.margin_marks)


def built(pdf, **flags):
    cardgen.build(pdf, pdf.parent, **flags)
    return pdf.parent / "theirs/theirs-cards.pdf"


def everything(path):
    """Each object, with its stream unpacked."""
    reader = pypdf.PdfReader(path)
    objects = (reader.get_object(number) for number in range(1, reader.trailer["/Size"]))
    return b"".join(repr(it).encode() + getattr(it, "get_data", bytes)() for it in objects)


def are_vectors(pdf):
    faces = (face for (_, side), face in proof_of(pdf).faces.items() if side == "front")
    return [bool(face.slots[-1].insets[0].picture.vector) for face in faces]


def entries(**given):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in given.items()})


@pytest.mark.parametrize("turn", [0, 90])
def test_a_card_looks_as_it_did_and_its_words_are_still_words(tmp_path, turn):
    pdf = theirs(tmp_path, making.ornate)
    with pypdfium2.PdfDocument(pdf) as document:
        x, y, width, height = CELLS[0]
        original = document[0].render(4, crop=(x, y, 612 - x - width, 792 - y - height)).to_pil()
    writer = pypdf.PdfWriter(clone_from=pdf)
    writer.pages[0].rotate(turn)
    writer.write(pdf)
    assert are_vectors(pdf) == [True, True]
    face = face_image(proof_of(pdf), zoom=4).convert("RGB").resize((45, 63), Image.Resampling.BOX)
    difference = ImageChops.difference(face, original.convert("RGB").resize((45, 63), Image.Resampling.BOX))
    assert max(high for _, high in difference.getextrema()) < 24
    assert [pdf_text(built(pdf)).count(f"Card {number}") for number in (1, 2)] == [1, 1]


def test_a_cut_line_on_the_trim_is_taken_out(tmp_path):
    def ruled(pdf, number, cell):
        making.with_bleed(pdf, number, cell)
        pdf.rect(*cell)

    pdf = theirs(tmp_path, ruled)
    assert are_vectors(pdf) == [True, True]
    image = face_image(proof_of(pdf), grow=8)
    assert all(near(pixel, making.color(1)) for _, pixel in image.crop((0, 0, image.width, 40)).getcolors())


def test_words_that_do_not_show_on_a_printed_card_stay_behind(tmp_path):
    def with_secrets(pdf, number, cell):
        x, y, *_ = cell
        pdf.drawString(x + 20, y + 100, "covered")
        making.titled(pdf, number, cell)
        pdf.drawString(x, 40, "margin")
        pdf.saveState()
        pdf.drawString(x + 20, y + 60, "invisible", mode=3)
        pdf.restoreState()
        pdf.addLiteral("% commented\n/Span <</ActualText (marked)>> BDC EMC")

    pdf = theirs(tmp_path, with_secrets)
    secrets = (b"covered", b"margin", b"invisible", b"commented", b"marked", b"Card 2")
    assert all(secret in everything(pdf) for secret in secrets)
    ours = everything(built(pdf, only="card-page-1-card-1"))
    assert b"(Card 1)" in ours and [secret for secret in secrets if secret in ours] == []


def test_a_nested_form_loses_its_script_and_a_photo_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "Photographer"
    Image.new("RGB", (40, 40), "red").save(photo := io.BytesIO(), "JPEG", exif=exif)

    def in_a_form(pdf, number, cell):
        pdf.beginForm(f"card{number}")
        making.titled(pdf, number, cell)
        pdf.drawImage(ImageReader(io.BytesIO(photo.getvalue())), cell[0] + 40, cell[1] + 60, 80, 80)
        pdf.endForm()
        pdf.doForm(f"card{number}")

    writer = pypdf.PdfWriter(clone_from=(pdf := theirs(tmp_path, in_a_form)))
    for form in writer.pages[0]["/Resources"]["/XObject"].values():
        form.get_object().update(entries(AA=entries(O=entries(JS=TextStringObject("app.alert(1)")))))
    writer.write(pdf)
    assert b"app.alert" in everything(pdf) and b"Photographer" in everything(pdf)
    ours = everything(built(pdf))
    assert ours.count(b"DCTDecode") == 1 and b"app.alert" not in ours and b"Photographer" not in ours


def test_a_card_with_a_hidden_layer_becomes_pixels_without_it(tmp_path):
    def layered(pdf, number, cell):
        making.titled(pdf, number, cell)
        if number == 1:
            pdf.addLiteral("/OC /Draft BDC")
            filled(pdf, 20, cell)
            pdf.addLiteral("EMC")

    writer = pypdf.PdfWriter(clone_from=(pdf := theirs(tmp_path, layered)))
    layer = writer._add_object(entries(Type=NameObject("/OCG"), Name=TextStringObject("Draft")))
    writer.pages[0]["/Resources"].update(entries(Properties=entries(Draft=layer)))
    layers = ArrayObject([layer])
    writer.root_object.update(entries(OCProperties=entries(OCGs=layers, D=entries(OFF=layers))))
    writer.write(pdf)
    assert are_vectors(pdf) == [False, True]
    image = face_image(proof_of(pdf))
    assert near(image.getpixel((image.width // 2, image.height // 2)), making.color(1))
    assert built(pdf).read_bytes().count(b"/Width 1500/Height 2100") == 1


def test_a_release_has_pixels_and_needs_no_reprint(tmp_path):
    pdf = theirs(tmp_path)
    assert run("export", pdf, "--to", "release", "-o", tmp_path).exit_code == 0
    released = tmp_path / "theirs/release/theirs-a4.pdf"
    assert "Card 1" not in pdf_text(released) and b"/Width 1500/Height 2100" in released.read_bytes()
    assert cardgen.build(pdf, tmp_path, since=released).cards == 0


def test_a_word_that_is_blacked_out_within_a_line_stays_behind(tmp_path):
    def redacted(pdf, number, cell):
        making.titled(pdf, number, cell)
        pdf.drawString(cell[0] + 10, cell[1] + 100, "Sold to Somebody today")
        if number == 1:
            pdf.rect(cell[0] + 50, cell[1] + 95, 62, 18, stroke=0, fill=1)

    pdf = theirs(tmp_path, redacted)
    assert are_vectors(pdf) == [False, True]
    assert pdf_text(built(pdf)).count("Somebody") == 1
