"""Cards and backs are found in PDFs of other tools' styles."""

import math
from dataclasses import replace

import pypdf
import pytest
from pypdf.generic import RectangleObject

from cardgen.loader.pdf import pdf_settings
from tests.loader.pdf import making
from tests.loader.pdf.making import POKER, codes, grid, make, numbers, read, scanned, sizes

FIRST, SECOND = [1, 2, 3, 4, 5, 6], [7, 8]
ODD_SIZE = (153, 207)


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "theirs.pdf"


@pytest.mark.parametrize(
    ("size", "gutter", "draw", "marks", "scan", "bleed"),
    [
        pytest.param(ODD_SIZE, 18, making.with_bleed, making.margin_marks, False, 9, id="marks and bleed"),
        pytest.param(ODD_SIZE, 0, making.filled, making.crosses, False, 0, id="crosses"),
        pytest.param(POKER, 10, making.domino, None, False, 0, id="round outlines with a line across"),
        pytest.param(ODD_SIZE, 0, making.placed, None, False, 0, id="placed pictures"),
        pytest.param(ODD_SIZE, 0, making.in_table, None, False, 0, id="a table"),
        pytest.param(POKER, 18, making.with_bleed, None, False, 9, id="a named size with bleed"),
        pytest.param(POKER, 12, making.outlined, None, True, 0, id="a scan with gutters"),
        pytest.param(POKER, 0, making.filled, making.margin_marks, True, 0, id="a scan with marks"),
    ],
)
def test_the_cards_are_found(pdf, size, gutter, draw, marks, scan, bleed):
    make(pdf, [FIRST, SECOND], grid(3, 2, size, gutter), draw, marks)
    deck, told = read(scanned(pdf) if scan else pdf)
    assert numbers(deck, pdf) == FIRST + SECOND
    assert sizes(deck) == {size}
    assert {card.template.finish.has_bleed for card in deck.cards} == {bleed}
    assert codes(told) == ["pdf-cards"]


@pytest.mark.parametrize("trim_box", [False, True])
def test_one_card_to_a_page_loses_its_bleed(pdf, trim_box):
    size = ODD_SIZE if trim_box else POKER
    page = (size[0] + 18, size[1] + 18)
    make(pdf, [[1], [100], [2], [100], [2], [100], [3], [100]], [(9, 9, *size)], making.with_bleed, page=page)
    if trim_box:
        writer = pypdf.PdfWriter(clone_from=pdf)
        for sheet in writer.pages:
            sheet.trimbox = RectangleObject((9, 9, page[0] - 9, page[1] - 9))
        writer.write(pdf)
    deck, told = read(pdf)
    assert numbers(deck, pdf) == [(1, 100), (2, 100), (2, 100), (3, 100)]
    assert (sizes(deck), codes(told)) == ({size}, ["pdf-cards"])
    assert [card.count for card in deck.cards] == [1, 2, 1]
    assert len({card.back.finish for card in deck.cards}) == 1


def test_a_rotated_and_cropped_page_is_read_as_it_is_shown(pdf):
    writer = pypdf.PdfWriter(clone_from=make(pdf, [FIRST], grid(3, 2), making.placed, making.crosses))
    writer.pages[0].rotate(90).cropbox = RectangleObject((20, 50, 600, 780))
    writer.write(pdf)
    deck, _ = read(pdf)
    assert (sorted(numbers(deck, pdf)), sizes(deck)) == (FIRST, {POKER})


def test_backs_are_paired_by_their_mirrored_places(pdf):
    make(pdf, [FIRST, [103, 102, 101, 106, 105, 104], SECOND, [0, 108, 107]], grid(3, 2))
    deck, told = read(pdf)
    assert numbers(deck, pdf) == [(number, 100 + number) for number in FIRST + SECOND]
    assert codes(told) == ["pdf-cards"]
    assert pdf_settings(pdf) == {"grid": "3x2", "pages": "1-4", "backs": "even"}


def test_the_decks_card_size_is_centred_in_each_cell_of_a_grid(pdf):
    scanned(make(pdf, [FIRST], grid(3, 2, ODD_SIZE, 18), making.with_bleed))
    deck, _ = read(pdf, "grid: 3x2", "card: 153x207pt\n")
    assert numbers(deck, pdf) == FIRST
    assert math.dist(deck.cards[0].template.finish.part.box, (58.5, 180, *ODD_SIZE)) < 1


def test_one_back_on_every_second_page_is_plain(pdf):
    pages = ["rules", FIRST, [100] * 6, [7, 8, 9, 10, 11, 12], [100] * 6]
    deck, told = read(make(pdf, pages, grid(3, 2), marks=making.margin_marks))
    assert numbers(deck, pdf) == [(number, 100) for number in range(1, 13)]
    assert codes(told) == ["pdf-cards"] and "left out page 1" in told[0].message


def test_a_wordless_page_after_a_part_filled_one_has_the_backs(pdf):
    def draw(canvas, number, cell):
        (making.filled if number == 100 else making.titled)(canvas, number, cell)

    deck, told = read(make(pdf, [FIRST, SECOND, [100] * 6], grid(3, 2), draw))
    assert numbers(deck, pdf) == [(number, 100) for number in FIRST + SECOND]
    assert codes(told) == ["pdf-cards"]


def test_pages_and_backs_take_lists(pdf):
    make(pdf, [[1, 2], [9, 10], [3, 4], [102, 101], [104, 103]], grid(2, 1))
    deck, _ = read(pdf, "pages: [1, 3], backs: 4-5")
    assert numbers(deck, pdf) == [(number, 100 + number) for number in (1, 2, 3, 4)]


@pytest.mark.parametrize("keys", ["grid: 3", "pages: 1-9", "backs: all"])
def test_a_bad_key_is_told_at_its_place(pdf, keys):
    _, [problem] = read(make(pdf, [FIRST], grid(3, 2)), keys)
    assert (problem.code, problem.place.line) == ("bad-choice", 1)
    assert f"`{keys.split(':')[0]}`" in problem.message


def test_a_line_that_runs_far_off_the_page_hides_no_card(pdf):
    def marks(canvas, cells):
        making.margin_marks(canvas, cells)
        canvas.line(-2_000_000_000, 20, 2_000_000_000, 20)

    deck, _ = read(make(pdf, [FIRST], grid(3, 2), marks=marks))
    assert len(deck.cards) == len(FIRST)


@pytest.mark.parametrize(
    ("pages", "backs"), [([[103, 102, 101], [106, 105, 104]], range(101, 107)), ([[101] * 3], [101] * 6)]
)
def test_the_backs_may_be_in_a_second_file(pdf, pages, backs):
    cells, second = grid(3, 1), pdf.with_name("backs.pdf")
    make(pdf, [FIRST[:3], FIRST[3:]], cells, making.outlined)
    make(second, [[number - 100 + making.BACK for number in page] for page in pages], cells, making.outlined)
    deck, problems = read(pdf, "backs: backs.pdf")
    assert [it.code for it in problems] == ["pdf-cards"]
    assert {(card.template.text, card.back.text) for card in deck.cards} == {("theirs.pdf", "backs.pdf")}
    sides = ([card.template for card in deck.cards], [card.back for card in deck.cards])
    found = [
        numbers(replace(deck, cards=[replace(deck.cards[0], template=it, back=None) for it in refs]), file)
        for refs, file in zip(sides, (pdf, second), strict=True)
    ]
    assert found == [FIRST, [number - 100 + making.BACK for number in backs]]
