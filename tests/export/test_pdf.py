import pytest
from pypdf import PdfReader

from cardgen.export.images.rasterizer import rasterize
from tests.export.samples import WHITE, at, card, contents, deck_of, exported, ink, rim


def pages(file):
    return list(rasterize(file.read_bytes(), [(100, 100)] * len(PdfReader(file).pages)))


def test_every_copy_has_its_front_and_then_its_back(tmp_path):
    folder = exported(deck_of(tmp_path, [card(1, count=2), card(2, back=None), card(3, back=4)]), "pdf")
    shown = [rim(page) for page in pages(folder / "game.pdf")]
    assert shown == [{color} for color in (*[ink(1), ink(999)] * 2, ink(2), WHITE, ink(3), ink(4))]


def test_without_backs_there_are_no_blank_pages(tmp_path):
    folder = exported(deck_of(tmp_path, [card(1, back=None), card(2, back=None)]), "pdf")
    assert [at(page, 0.5, 0.5) for page in pages(folder / "game.pdf")] == [ink(1), ink(2)]


@pytest.mark.parametrize(
    ("size", "bleed", "trim"),
    [
        ({"size": "poker"}, (198, 270), (9, 9, 189, 261)),
        ({"size": "3x2in", "bleed": "0"}, (216, 144), (0, 0, 216, 144)),
        ({"shape": "hexagon", "size": "2in"}, (187.06, 162), (10.39, 9, 176.67, 153)),
    ],
)
def test_each_page_has_its_boxes(tmp_path, size, bleed, trim):
    reader = PdfReader(exported(deck_of(tmp_path, [card(1)], card=size), "pdf") / "game.pdf", strict=True)
    assert len(reader.pages) == 2
    for page in reader.pages:
        assert list(page["/TrimBox"]) == pytest.approx(trim, abs=0.01)
        assert list(page["/BleedBox"]) == list(page.mediabox) == pytest.approx((0, 0, *bleed), abs=0.01)


def test_each_size_has_its_own_file(tmp_path):
    cards = [card(1), card(2, card={"bleed": "3mm"}), card(3, card={"shape": "circle", "size": "20mm"})]
    folder = exported(deck_of(tmp_path, cards), "pdf")
    assert {name: at(pages(folder / name)[0], 0.5, 0.5) for name in contents(folder)} == {
        "game-2.5x3.5in.pdf": ink(1),
        "game-2.5x3.5in-2.pdf": ink(2),
        "game-20mm-circle.pdf": ink(3),
    }
