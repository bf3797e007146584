from dataclasses import replace
from itertools import pairwise

import pytest

from cardgen.box.packing import pack
from cardgen.diagnostics import DeckError
from cardgen.impose import impose
from cardgen.model.deck import Correction, PrintSettings
from cardgen.model.geometry import IDENTITY, INCH, MM, PAPER_SIZES, Box, CardFormat
from tests.impose.cards import HEXAGON, POKER, TOKEN, pile


def sheets(cards, paper="letter", correction=None, title="Duel", **chosen):
    return impose(cards, PrintSettings(PAPER_SIZES[paper], **chosen), title, correction)


def order(pages):
    return " ".join(f"{page.side[0]}{page.number}:{len(page.placements)}" for page in pages)


@pytest.mark.parametrize(
    ("format", "layout", "spacing", "on_letter", "on_a4"),
    [
        (POKER, "duplex", "bleed", 6, 8),
        (POKER, "duplex", "touching", 9, 9),
        (POKER, "fold", "bleed", 3, 4),
        (POKER, "fold", "touching", 4, 4),
        (HEXAGON, "duplex", "bleed", 8, 8),
        (HEXAGON, "duplex", "touching", 9, 9),
        (TOKEN, "duplex", "bleed", 56, 60),
        (TOKEN, "duplex", "touching", 90, 84),
    ],
)
def test_cards_to_a_sheet(format, layout, spacing, on_letter, on_a4):
    for paper, expected in (("letter", on_letter), ("a4", on_a4)):
        first = sheets(pile(1, format, count=100), paper, layout=layout, spacing=spacing)[0]
        assert sum(placement.side == "front" for placement in first.placements) == expected


@pytest.mark.parametrize("across", range(2, 12))
def test_a_grid_that_fits_exactly_keeps_its_last_row(across):
    format = CardFormat("rectangle", 200 * MM / across, 287 * MM / across)
    pages = sheets(pile(across**2, format), "a4", spacing="touching", margin=5 * MM, layout="fronts")
    assert len(pages) == 1


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({"backs": "after"}, "f1:6 b1:6 f2:1 b2:1"),
        ({"backs": "before"}, "b1:6 f1:6 b2:1 f2:1"),
        ({"backs": "last"}, "f1:6 f2:1 b1:6 b2:1"),
        ({"layout": "fronts", "backs": "before"}, "f1:6 f2:1"),
        ({"layout": "fold"}, "f1:6 f2:6 f3:2"),
    ],
)
def test_order_of_pages(chosen, expected):
    assert order(sheets(pile(7), **chosen)) == expected


def test_formats_share_a_sheet_only_where_all_that_is_left_of_them_fits():
    cards = [*pile(1), *pile(2, HEXAGON), *pile(1, TOKEN, count=0), *pile(1, name="late", count=2)]
    assert order(sheets(cards)) == "f1:5 b1:5"
    assert order(sheets([*pile(5), *pile(4, HEXAGON)])) == "f1:5 b1:5 f2:4 b2:4"
    assert sheets(pile(1, count=0)) == ()


def test_cards_a_quarter_turn_apart_are_one_pile_on_sheets_and_in_the_box():
    cards = [*pile(1, replace(POKER, width=POKER.height, height=POKER.width), name="wide"), *pile(9)]
    assert order(sheets(cards, "a4", layout="fronts")) == "f1:8 f2:2"
    assert pack(cards, "plain") == pack(pile(10), "plain")


def test_a_sheet_without_backs_keeps_later_sheets_paired():
    assert order(sheets([*pile(7, back=False), *pile(1, name="backed")])) == "f1:6 b1:0 f2:2 b2:1"


@pytest.mark.parametrize("layout", ["duplex", "fold"])
def test_a_deck_without_backs_is_printed_on_one_side(layout):
    assert order(sheets(pile(7, back=False), layout=layout)) == "f1:6 f2:1"


def test_a_format_without_backs_is_not_folded():
    folded, flat = sheets([*pile(1), *pile(56, TOKEN, back=False)], layout="fold")
    assert any(mark.dash for mark in folded.marks)
    assert not any(mark.dash for mark in flat.marks)
    assert len(flat.placements) == 56


@pytest.mark.parametrize(("backs", "moved"), [("after", "back"), ("before", "front"), ("last", "back")])
def test_the_correction_moves_the_side_printed_second(backs, moved):
    for page in sheets(pile(7), correction=Correction((3, -2)), backs=backs):
        assert page.matrix.point(10, 10) == ((13, 8) if page.side == moved else (10, 10))


@pytest.mark.parametrize("layout", ["fronts", "fold"])
def test_one_sided_sheets_are_not_corrected(layout):
    assert {page.matrix for page in sheets(pile(7), correction=Correction((3, -2)), layout=layout)} == {
        IDENTITY
    }


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("spacing", ["bleed", "touching"])
@pytest.mark.parametrize("format", [POKER, HEXAGON])
def test_common_sheets_say_what_they_are_and_carry_a_ruler(paper, spacing, format):
    for page in sheets(pile(9, format), paper, spacing=spacing, flip="short")[:2]:
        name, advice, ruler = (label.text for label in page.labels)
        assert name == f"Duel · sheet 1 of {1 if spacing == 'touching' else 2}, {page.side}"
        assert advice == "Print at actual size (100%), flip on the short edge"
        number, unit = ruler.split()
        (_, start), (_, end) = page.marks[-1].outline[:2]
        assert max(Box.around([start, end])[2:]) == pytest.approx(int(number) * {"in": INCH, "mm": MM}[unit])


def test_a_long_name_gives_way_to_the_sheet_number():
    label = sheets(pile(1), title="A very\nlong name " * 20)[0].labels[0]
    assert label.text.startswith("A very long name")
    assert label.text.endswith("… · sheet 1 of 1, front")


def test_where_touching_cards_reach_the_margin_each_cut_still_has_both_ends_marked():
    [page] = sheets(pile(9), spacing="touching", layout="fronts")
    strokes = [(start, end) for (_, start), (verb, end) in pairwise(page.marks[1].outline) if verb == "L"]
    for x in (36, 216, 396, 576):
        printable = [y for stroke in strokes for u, y in stroke if u == x and 18 < y < 774]
        assert sorted(printable) == [21.5, 770.5]


def test_backs_have_guides_to_glue_by_but_none_in_their_bleed():
    back = sheets(pile(6), backs="last")[1]
    points = [xy for _, xy in back.marks[0].outline]
    assert len(points) >= 40
    for box in (placement.matrix.box(POKER.extent(POKER.bleed)) for placement in back.placements):
        assert not any(box.overlaps(Box(x, y, 0, 0)) for x, y in points)


@pytest.mark.parametrize(
    ("size", "chosen", "message", "hint"),
    [
        (
            (8.25, 10),
            {},
            "a card of 8.25 x 10 in does not fit on the 8.5 x 11 in paper, inside a margin of 0.25 in",
            "Use `--margin 3mm`, `--paper tabloid` or a smaller `size`.",
        ),
        (
            (6, 9),
            {"layout": "fold"},
            "a card of 6 x 9 in does not fit on half of the 8.5 x 11 in paper, inside a margin of 0.25 in",
            "Use `--layout duplex`, `--paper tabloid` or a smaller `size`.",
        ),
        (
            (20, 20),
            {},
            "a card of 20 x 20 in does not fit on the 8.5 x 11 in paper, inside a margin of 0.25 in",
            "Use a smaller `size`.",
        ),
    ],
)
def test_card_too_large(size, chosen, message, hint):
    board = CardFormat("rectangle", size[0] * INCH, size[1] * INCH)
    with pytest.raises(DeckError) as caught:
        sheets([*pile(1), *pile(2, board, name="board"), *pile(1, replace(board, bleed=8))], **chosen)
    first, _ = caught.value.diagnostics
    assert (first.code, first.message, first.hint) == ("card-too-large", message, hint)
    assert (first.place.line, first.cards) == (3, ("board-0", "board-1"))
