"""The cards PDF, measured: by its pixels, and by its own coordinates."""

import io
from itertools import product

import numpy as np
import pytest
from pypdf import PdfReader

from tests.printed.probes import (
    ARROW,
    BLEED,
    INCH,
    MM,
    SIDES,
    STEP,
    TRIM,
    built,
    misses,
    painted,
    parts,
    printed,
    probe_deck,
)
from tests.printed.reading import distances, pages_of, pixels_of
from tests.support import pdf_text, proof_of

PAPERS = {"letter": (8.5 * INCH, 11 * INCH), "a4": (210 * MM, 297 * MM)}
SPACINGS = ("bleed", "touching")


def spans(mask):
    """The first and the last row and column that a mask holds."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    return np.array([columns[0], rows[0]]), np.array([columns[-1], rows[-1]]) + 1


@pytest.fixture(scope="module")
def nineteen(tmp_path_factory):
    return probe_deck(tmp_path_factory.mktemp("nineteen"), rectangle=19)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_card_trims_to_its_size_with_an_eighth_inch_of_bleed(nineteen, paper):
    pdf, _ = built(nineteen, "--paper", paper, "--marks", "none", "--only", "rectangle-1,rectangle-2")
    assert pages_of(pdf)[0].size == pytest.approx(PAPERS[paper], abs=0.01)
    zoom = 3
    for page, side in enumerate(SIDES):
        pixels = pixels_of(pdf, page, zoom)[: 300 * zoom]
        for number in (1, 2):
            (low, high), (outer_low, outer_high) = (
                spans(painted(pixels, number, side, it)) for it in (TRIM, BLEED)
            )
            assert sorted((high - low) / zoom) == pytest.approx([2.5 * INCH, 3.5 * INCH], abs=1.01 / zoom)
            bleeds = np.concatenate([low - outer_low, outer_high - high]) / zoom
            assert bleeds == pytest.approx(INCH / 8, abs=1.01 / zoom)


@pytest.mark.parametrize(("paper", "flip"), list(product(PAPERS, ["long", "short"])))
def test_nineteen_cards_each_show_their_own_back_when_the_sheet_is_turned_over(nineteen, paper, flip):
    pdf, _ = built(nineteen, "--paper", paper, "--flip", flip)
    seen = []
    for sheet in range({"letter": 4, "a4": 3}[paper]):
        front, back = (pixels_of(pdf, 2 * sheet + side, 1) for side in (0, 1))
        back = back[:, ::-1] if flip == "long" else back[::-1]
        numbers = [np.unique(page[..., 0][page[..., 2] == TRIM]) // STEP for page in (front, back)]
        for number in (
            np.unique(front[..., 0][(front[..., 1] == SIDES["front"]) & (front[..., 2] == ARROW)]) // STEP
        ):
            assert number in numbers[1]
            for part in (TRIM, ARROW):
                one, other = painted(front, number, "front", part), painted(back, number, "back", part)
                assert np.abs(np.subtract(spans(one), spans(other))).max() <= 1
                assert (one & other).sum() > 0.8 * one.sum()
            seen.append(number)
    assert seen == list(range(1, 20))


def assert_all_meet(pairs, edge):
    found = {
        number: miss for front, back in pairs for number, miss in misses(front, back, edge(front)).items()
    }
    assert sorted(found) == list(range(1, 28))
    assert max(found.values()) < 0.1


@pytest.mark.parametrize(
    ("paper", "flip", "spacing", "backs"),
    [
        *product(PAPERS, ["long", "short"], SPACINGS, ["after"]),
        *product(["a4"], ["long", "short"], ["bleed"], ["before", "last"]),
        ("legal", "short", "touching", "before"),
        ("a3", "long", "touching", "last"),
        ("tabloid", "short", "bleed", "last"),
        ("130x180mm", "long", "bleed", "before"),
    ],
)
def test_turned_over_each_back_is_within_a_tenth_of_a_millimetre(mixed, paper, flip, spacing, backs):
    pages = pages_of(printed(mixed, paper=paper, flip=flip, spacing=spacing, backs=backs, marks="none"))
    half = len(pages) // 2
    stacks = {
        "after": (pages[::2], pages[1::2]),
        "before": (pages[1::2], pages[::2]),
        "last": (pages[:half], pages[half:]),
    }
    assert_all_meet(zip(*stacks[backs], strict=True), lambda _: flip)


@pytest.mark.parametrize(("paper", "spacing"), list(product([*PAPERS, "tabloid"], SPACINGS)))
def test_folded_on_its_dashed_line_each_back_is_within_a_tenth_of_a_millimetre(mixed, paper, spacing):
    def fold(page):
        [(start, end)] = [mark.points for mark in page.marks if mark.dashed]
        assert (start + end) == pytest.approx(page.size, abs=0.01)
        return "long" if start[0] == pytest.approx(end[0]) else "short"

    pages = pages_of(printed(mixed, paper=paper, spacing=spacing, layout="fold", marks="none"))
    assert_all_meet(zip(pages, pages, strict=True), fold)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_landscape_card_shares_the_sheet_of_portrait_ones(tmp_path, flip):
    deck = probe_deck(tmp_path, rectangle=5)
    with (deck / "deck.yaml").open("a", encoding="utf-8") as file:
        file.write("\n  wide: {card: {size: 3.5x2.5in}, number: 6}")
    pdf, _ = built(deck, "--flip", flip)
    front, back = pages_of(pdf)
    assert len(misses(front, back, flip)) == 6
    assert max(misses(front, back, flip).values()) < 0.1
    for index, (side, page) in enumerate(zip(SIDES, (front, back), strict=True)):
        rows, columns = within(parts(page, side, TRIM)[6], 1, 1.3)
        assert painted(pixels_of(pdf, index, 1)[rows, columns], 6, side, TRIM, ARROW).all()


def test_the_wrong_flip_edge_would_be_noticed(mixed):
    front, back = pages_of(printed(mixed, flip="short", marks="none"))[:2]
    assert min(misses(front, back, "long").values()) > 5


def test_every_shape_has_its_true_size(mixed):
    trims = {
        n: points
        for page in pages_of(printed(mixed, layout="fronts"))
        for n, points in parts(page, "front", TRIM).items()
    }
    for number, size in {1: (2.5, 3.5), 11: (2.5, 5 / 3**0.5), 21: (1, 1)}.items():
        assert sorted(np.ptp(trims[number], axis=0) / INCH) == pytest.approx(size, abs=1e-4)


def within(outline, zoom, by):
    """The rows and columns of the pixels whose middles lie `by` or more inside a convex outline."""
    (left, top), (right, bottom) = np.floor(outline.min(axis=0) * zoom), np.ceil(outline.max(axis=0) * zoom)
    rows, columns = np.mgrid[int(top) : int(bottom), int(left) : int(right)]
    middle, inside = (outline.min(axis=0) + outline.max(axis=0)) / 2, np.ones(rows.shape, bool)
    for start, end in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        if (length := np.hypot(*(end - start))) > 0.01:
            normal = np.array([start[1] - end[1], end[0] - start[0]]) / length
            normal *= np.sign(normal @ (middle - start))
            inside &= ((columns + 0.5) / zoom - start[0]) * normal[0] + (
                (rows + 0.5) / zoom - start[1]
            ) * normal[1] >= by
    return rows[inside], columns[inside]


@pytest.mark.parametrize(
    "flags",
    [
        {"paper": "a4"},
        {"paper": "letter", "spacing": "touching"},
        {"paper": "a4", "spacing": "touching", "layout": "fold"},
        {"paper": "letter", "marks": "outline", "layout": "fronts"},
    ],
    ids=str,
)
def test_a_face_holds_nothing_else_no_bleed_no_mark_and_no_label(mixed, flags):
    pdf, zoom, checked = printed(mixed, **flags), 1, 0
    for index, page in enumerate(pages_of(pdf)):
        pixels = pixels_of(pdf, index, zoom)
        for side in SIDES:
            for number, trim in parts(page, side, TRIM).items():
                rows, columns = within(trim, zoom, 1.3)
                assert painted(pixels[rows, columns], number, side, TRIM, ARROW).all(), (number, side)
                checked += 1
    assert checked == (27 if flags.get("layout") == "fronts" else 54)


def test_nine_touching_cards_have_bleed_around_the_block_only(nineteen):
    pdf, _ = built(nineteen, "--spacing", "touching", "--marks", "none", "--layout", "fronts")
    pixels = pixels_of(pdf, 0, 1)
    ours = pixels[..., 1] == SIDES["front"]
    trims, bleeds = (ours & (pixels[..., 2] == part) for part in (TRIM, BLEED))
    (low, high), (outer_low, outer_high) = spans(trims), spans(bleeds)
    assert list(high - low) == [7.5 * INCH, 10.5 * INCH]
    assert [*(low - outer_low), *(outer_high - high)] == [INCH / 8] * 4
    assert not bleeds[low[1] : high[1], low[0] : high[0]].any()


@pytest.mark.parametrize(("paper", "spacing", "layout"), list(product(PAPERS, SPACINGS, ["fronts", "fold"])))
def test_a_ruler_laid_on_any_guide_crosses_no_card_and_every_edge_has_a_guide(mixed, paper, spacing, layout):
    flags = {"paper": paper, "spacing": spacing, "layout": layout}
    for page in (it for shape in ("rectangle", "hexagon") for it in pages_of(printed(mixed, shape, **flags))):
        trims = parts(page, "front", TRIM).values()
        starts, ends = np.array(page.marks[1].strokes).transpose(1, 0, 2)
        normals = (ends - starts)[:, ::-1] * (1, -1) / np.linalg.norm(ends - starts, axis=1)[:, None]
        for trim in trims:
            sides = ((trim[:, None] - starts) * normals).sum(axis=2)
            assert ((sides.min(axis=0) > -0.05) | (sides.max(axis=0) < 0.05)).all()
            on_line = np.abs(sides) < 0.05
            assert ((on_line[:-1] & on_line[1:]).sum(axis=1) >= 2).all()


def test_each_circle_has_a_ring_just_outside_it(mixed):
    page = pages_of(printed(mixed, "circle", layout="fronts"))[-1]
    for trim in parts(page, "front", TRIM).values():
        assert (np.abs(distances(page.marks[1].points, trim) - 0.9) < 0.1).sum() == 36


@pytest.mark.parametrize(
    ("flags", "duplex"),
    [
        ({}, "/DuplexFlipLongEdge"),
        ({"flip": "short"}, "/DuplexFlipShortEdge"),
        ({"backs": "last"}, "/Simplex"),
        ({"layout": "fold"}, "/Simplex"),
    ],
)
def test_the_pdf_asks_for_actual_size_and_the_right_edge(mixed, flags, duplex):
    wishes = PdfReader(io.BytesIO(printed(mixed, **flags))).root_object["/ViewerPreferences"]
    assert (wishes["/PrintScaling"], wishes["/Duplex"]) == ("/None", duplex)


@pytest.mark.parametrize(
    ("paper", "caption", "length"), [("letter", "4 in", 4 * INCH), ("a4", "100 mm", 100 * MM)]
)
def test_the_ruler_is_as_long_as_it_says(tmp_path, paper, caption, length):
    pdf = printed(proof_of(probe_deck(tmp_path, rectangle=1)), paper=paper)
    assert caption in pdf_text(pdf)
    assert "Probe · sheet 1 of 1, back" in pdf_text(pdf)
    assert np.ptp(pages_of(pdf)[0].marks[-1].points, axis=0).max() == pytest.approx(length, abs=0.01)
