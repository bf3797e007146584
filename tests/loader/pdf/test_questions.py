"""What a PDF leaves in doubt is asked, and each answer works when it is pasted."""

import pytest

from cardgen.loader.pdf import pdf_settings
from tests.loader.pdf import making
from tests.loader.pdf.making import POKER, codes, grid, make, numbers, read, scanned, sizes
from tests.questions import asked, pasted
from tests.support import write

#: For the PDFs that are slow to read. The others show that a flag does what the line does.
in_a_deck_file = pytest.mark.parametrize("answers", ["deck file"], indirect=True)
FOUR, COPPER = [1, 2, 3, 4], [20] * 4
ODD_SIZE = (153, 207)


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "theirs.pdf"


@pytest.fixture(params=["--set", "deck file"])
def answers(request, pdf):
    """Gives the deck after each choice, by the words before its count of cards."""

    def paste(code):
        if request.param == "deck file":
            write(pdf.parent, {"deck.yaml": "cards: theirs.pdf\n"})
        decks = pasted(pdf.parent, code, "deck.yaml" if request.param == "deck file" else pdf.name)
        return {label.partition(" (")[0]: deck for label, deck in decks.items()}

    return paste


def faces(decks, pdf):
    return {label: numbers(deck, pdf) for label, deck in decks.items()}


def choices(pdf, keys=None):
    [question] = read(pdf, keys)[1]
    return [dict(choice.settings) for choice in question.choices]


def test_a_page_of_one_design_may_be_backs_or_copies(pdf, answers):
    make(pdf, [FOUR, COPPER], grid(2, 2), making.titled)
    assert faces(answers("pdf-guess"), pdf) == {"page 2": [(n, 20) for n in FOUR], "none": FOUR + COPPER}


@pytest.mark.parametrize(
    ("pages", "offered"),
    [
        pytest.param([[1] * 4, [21] * 4, [4] * 4, [25] * 4], {"even", "3-4", "none"}, id="money"),
        pytest.param([[1] * 4, [11] * 4, [21] * 4], {"3", "none"}, id="three kinds of money"),
        pytest.param([FOUR, [5], COPPER], {"3", "none"}, id="copies on a page of their own"),
        pytest.param([FOUR, [100] * 4, [5, 6, 7, 8]], {"2", "none"}, id="backs in the middle"),
        pytest.param([[1, 4, 7, 10], [100]], {"even", "none"}, id="one odd card"),
    ],
)
def test_backs_that_nothing_proves_are_asked_about(pdf, pages, offered):
    make(pdf, pages, grid(2, 2), making.titled)
    assert {choice["backs"] for choice in choices(pdf)} >= offered
    assert pdf_settings(pdf) == {}


def test_answers_that_look_like_their_questions_may_be_backs_either_way_up(pdf):
    make(pdf, [[1, 3, 5, 7], [4, 2, 8, 6]], grid(2, 2), making.titled)
    assert choices(pdf) == [{"backs": "none"}, {"backs": "even"}, {"backs": "even", "flip": "short"}]
    assert numbers(read(pdf, "backs: even")[0], pdf) == [(1, 2), (3, 4), (5, 6), (7, 8)]


def test_the_word_back_in_a_heading_proves_nothing(pdf):
    headings = iter(["The journey out", "The way back"])
    make(pdf, [FOUR, [9, 14, 19, 24]], grid(2, 2), marks=lambda it, _: it.drawString(99, 760, next(headings)))
    assert {"backs": "none"} in choices(pdf)


def test_half_a_page_of_one_design_may_be_folded(pdf, answers):
    make(pdf, [[1, 100, 5, 100, 9, 100]], grid(2, 3, ODD_SIZE, 12))
    assert faces(answers("pdf-guess"), pdf) == {
        "yes, across a fold": [(1, 100), (5, 100), (9, 100)],
        "none": [1, 100, 100, 100, 5, 9],
    }


@in_a_deck_file
def test_a_grid_is_asked_for_where_nothing_parts_the_cards(pdf, answers):
    scanned(make(pdf, [[1, 2, 3, 4, 5, 6]], grid(3, 2)))
    deck = answers("pdf-unsure")["3 across and 2 down"]
    assert (numbers(deck, pdf), sizes(deck)) == ([1, 2, 3, 4, 5, 6], {POKER})


def test_cuts_in_a_scan_that_give_no_usual_size_are_asked_about(pdf):
    scanned(make(pdf, [FOUR], grid(2, 2, ODD_SIZE, 12), making.outlined))
    assert choices(pdf)[0] == {"grid": "auto"}


@in_a_deck_file
def test_marks_that_miss_some_cards_are_not_trusted(pdf, answers):
    cells = grid(3, 3, (150, 210))
    scanned(make(pdf, [range(1, 10)], cells, marks=lambda it, _: making.margin_marks(it, cells[:6])))
    decks = answers("pdf-left-out")
    assert decks["as found, 3 across and 2 down"].copies == 6
    assert numbers(decks["3 across and 3 down"], pdf) == list(range(1, 10))


@in_a_deck_file
def test_a_bleed_that_nothing_shows_is_asked_about(pdf, answers):
    def clipped(canvas, number, cell):
        x, y, width, height = cell
        canvas.saveState()
        (path := canvas.beginPath()).rect(*cell)
        canvas.clipPath(path, stroke=0)
        canvas.beginForm(str(number))
        making.filled(canvas, number, (x - 3, y - 3, width + 6, height + 6))
        canvas.endForm()
        canvas.doForm(str(number))
        canvas.restoreState()

    make(pdf, [FOUR], grid(2, 2, (171, 225), 20), clipped)
    assert [sizes(deck) for deck in answers("pdf-guess").values()] == [{ODD_SIZE}, {(171, 225)}]


@in_a_deck_file
def test_a_page_without_cards_is_asked_about(pdf, answers):
    make(pdf, ["rules", FOUR, FOUR, "board"], grid(2, 2))
    assert numbers(answers("pdf-left-out")["yes"], pdf) == sorted(2 * FOUR)


def test_a_stated_page_without_cards_is_asked_about(pdf):
    assert choices(make(pdf, ["rules", FOUR], grid(2, 2)), "pages: 1-2") == [{"pages": "2"}]


def test_stated_backs_that_no_front_uses_are_asked_about(pdf):
    make(pdf, [[1, 2], [100, 100], [101, 101]], grid(2, 1))
    write(pdf.parent, {"deck.yaml": "cards: {file: theirs.pdf, backs: 2-3}"})
    assert numbers(pasted(pdf.parent, "pdf-unsure").popitem()[1], pdf) == [1, 2, 100, 100, 101, 101]


def test_one_run_asks_everything_and_ignoring_takes_the_guess(pdf):
    make(pdf, [FOUR, [100] * 4, "board"], grid(2, 2))
    assert sorted(asked(pdf.parent, pdf.name)) == ["pdf-guess", "pdf-left-out"]
    deck, told = read(pdf, "", "ignore: [pdf-guess, pdf-left-out]")
    assert (numbers(deck, pdf), codes(told)) == ([(n, 100) for n in FOUR], ["pdf-cards"])
