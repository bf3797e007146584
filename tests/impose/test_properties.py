"""What holds for any card, paper and settings."""

import math
from collections import Counter
from itertools import pairwise, permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import DeckError
from cardgen.impose import impose
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import CARD_SIZES, FLATS, INCH, MM, PAPER_SIZES, Box, CardFormat, Matrix
from tests.impose.cards import pile

CLOSE = 0.002

bleeds = st.sampled_from([0, 0.5 * MM, 2 * MM, 3 * MM, INCH / 8, INCH / 4])
lengths = st.floats(20 * MM, 110 * MM) | st.sampled_from([INCH, 2 * INCH, 2.5 * INCH])
rectangles = st.builds(
    lambda size, bleed: CardFormat("rectangle", *size, bleed),
    st.sampled_from(list(CARD_SIZES.values())) | st.tuples(lengths, lengths),
    bleeds,
)
hexagons = st.builds(lambda size, bleed: CardFormat("hexagon", size / FLATS, size, bleed), lengths, bleeds)
circles = st.builds(lambda size, bleed: CardFormat("circle", size, size, bleed), lengths, bleeds)
print_settings = st.builds(
    PrintSettings,
    paper=st.sampled_from([*PAPER_SIZES.values(), (100 * MM, 150 * MM)]),
    layout=st.sampled_from(["duplex", "fronts", "fold"]),
    flip=st.sampled_from(["long", "short"]),
    backs=st.sampled_from(["after", "before", "last"]),
    spacing=st.sampled_from(["bleed", "touching"]),
    margin=st.sampled_from([INCH / 4, 0, 3 * MM, 15 * MM]),
    marks=st.sampled_from(["crop", "outline", "none"]),
)


@st.composite
def jobs(draw, formats=rectangles | hexagons | circles):
    chosen, cards = draw(print_settings), pile(draw(st.integers(1, 13)), draw(formats))
    try:
        return chosen, cards, impose(cards, chosen, "Garden Party")
    except DeckError:
        assume(False)


seeded = settings(derandomize=True, deadline=None, max_examples=35)


def along(outline, steps=6):
    """Points on an outline: along its straight lines, and at the ends of its curves."""
    for (_, start), (verb, end) in pairwise(outline):
        if verb == "L":
            for i in range(steps + 1):
                yield tuple(a + (b - a) * i / steps for a, b in zip(start[-2:], end, strict=True))
        elif verb == "C":
            yield end[-2:]


def depth(placement, point):
    """How far a point of the page lies inside the card's trim line."""
    return placement.card.format.depth(*placement.matrix.inverse().point(*point))


def trim(placement):
    format = placement.card.format
    return placement.matrix.box(format.extent())


@seeded
@given(jobs())
def test_every_copy_is_printed_once_in_order_at_true_size(job):
    chosen, cards, pages = job
    placed = [placement for page in pages for placement in page.placements]
    assert [p.card for p in placed if p.side == "front"] == cards
    assert [p.card for p in placed if p.side == "back"] == ([] if chosen.layout == "fronts" else cards)
    for a, b, c, d, _, _ in (placement.matrix for placement in placed):
        assert (a * d - b * c, math.hypot(a, b)) == (1, 1)


@seeded
@given(jobs())
def test_trims_stay_inside_the_margin(job):
    chosen, _, pages = job
    inside = Box(0, 0, *chosen.paper).grown(CLOSE - chosen.margin)
    for box in (trim(placement) for page in pages for placement in page.placements):
        assert inside.x <= box.x < box.right <= inside.right
        assert inside.y <= box.y < box.bottom <= inside.bottom


@seeded
@given(jobs())
def test_a_clip_holds_its_own_card_and_none_of_another(job):
    chosen, _, pages = job
    placements = pages[0].placements
    for one, other in permutations(placements, 2):
        if trim(one).grown(40).overlaps(trim(other)):
            assert all(depth(other, point) < CLOSE for point in along(one.clip))
    for one in placements:
        depths, bleed = [depth(one, point) for point in along(one.clip)], one.card.format.bleed
        assert max(depths) < CLOSE - (bleed if chosen.spacing == "bleed" else 0)
        assert min(depths) > -bleed - 0.5


@seeded
@given(jobs())
def test_each_back_lies_behind_its_front_top_to_top(job):
    chosen, cards, pages = job
    assume(chosen.layout != "fronts")
    width, height = chosen.paper
    turns = {"long": Matrix(-1, 0, 0, 1, width, 0), "short": Matrix(1, 0, 0, -1, 0, height)}
    found = {(p.card.id, p.side): (page.number, p) for page in pages for p in page.placements}
    edge = chosen.flip
    if chosen.layout == "fold":
        [line] = [mark.outline for mark in pages[0].marks if mark.dash]
        edge = "long" if line[0][1][0] == line[1][1][0] else "short"
    for card in cards:
        (sheet, front), (same_sheet, back) = found[card.id, "front"], found[card.id, "back"]
        assert sheet == same_sheet
        for x, y in card.format.extent().corners():
            seen_through = turns[edge].point(*back.matrix.point(card.format.width - x, y))
            assert seen_through == pytest.approx(front.matrix.point(x, y), abs=CLOSE)


@seeded
@given(jobs())
def test_marks_stay_off_the_faces(job):
    """Only what lies on a cut itself may touch a card: a tick in a corner, or an outline that two share."""
    chosen, cards, pages = job
    format = cards[0].format
    for page in pages[:2]:
        for mark in page.marks:
            for placement in page.placements:
                near, into = trim(placement).grown(1), placement.matrix.inverse()
                for x, y in along(mark.outline, 4):
                    if near.x < x < near.right and near.y < y < near.bottom:
                        spot = into.point(x, y)
                        if (inside := format.depth(*spot)) > CLOSE - mark.width / 2:
                            corner = min(math.dist(spot, corner) for corner in format.extent().corners())
                            assert inside < mark.width
                            assert placement.side == "front"
                            assert chosen.marks == "outline" or (format.shape == "rectangle" and corner < 4)


@seeded
@given(jobs())
def test_labels_stay_on_the_page_and_off_the_bleed_and_each_other(job):
    chosen, _, pages = job
    for page in pages:
        boxes = [
            (Matrix.move(label.x, label.y) @ Matrix.turn(label.angle)).box(Box(0, -4.8, label.room, 6.3))
            for label in page.labels
        ]
        bleeds = [p.matrix.box(p.card.format.extent(p.card.format.bleed)) for p in page.placements]
        for i, box in enumerate(boxes):
            assert min(box.x, box.y, chosen.paper[0] - box.right, chosen.paper[1] - box.bottom) >= 10 - CLOSE
            assert not any(box.overlaps(other) for other in bleeds + boxes[:i])


@seeded
@given(jobs(rectangles | hexagons))
def test_no_straight_cut_runs_into_a_card(job):
    _, cards, pages = job
    format = cards[0].format
    corners = [xy for _, xy in format.outline() if xy]
    shapes = [[p.matrix.point(*xy) for xy in corners] for p in pages[0].placements if p.side == "front"]
    for shape in shapes:
        for (x, y), (u, v) in pairwise([*shape, shape[0]]):
            for other in shapes:
                sides = [
                    ((a - x) * (v - y) - (b - y) * (u - x)) / math.dist((x, y), (u, v)) for a, b in other
                ]
                assert min(sides) > -CLOSE or max(sides) < CLOSE


@seeded
@given(jobs())
def test_every_sheet_has_the_same_number_of_pages(job):
    chosen, _, pages = job
    assert set(Counter(page.number for page in pages).values()) == {2 if chosen.layout == "duplex" else 1}
