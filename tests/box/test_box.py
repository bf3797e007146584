"""`export --to box`: the PDF's own lines, cut out and folded up."""

from itertools import pairwise

import numpy as np
import pytest

from tests.printed.probes import MM
from tests.printed.reading import distances, pages_of, pixels_of, places_of
from tests.support import near, pdf_text, run, solid, write


def deck(cards="cards: [{title: Fireball, count: 54}]", head="name: Duel"):
    return f"{head}\n{cards}\n"


def export(folder, text, *flags, files=None):
    write(folder / "duel", {"deck.yaml": text, **(files or {})})
    return run("export", folder / "duel", "--to", "box", "-o", folder / "out", *flags)


def box(folder, text, *flags, files=None):
    result = export(folder, text, *flags, files=files)
    assert result.exit_code == 0, result.stderr
    return (folder / "out/duel/box/duel-box.pdf").read_bytes(), result.stdout


def pieces(pdf):
    """Each piece's cut line and folds, in millimetres."""
    return [
        (cut.points / MM, np.array(folds.runs) / MM)
        for page in pages_of(pdf)
        for folds, cut in pairwise(page.marks)
        if folds.dashed
    ]


def contains(outline, points):
    (x, y), (u, v) = outline.T, np.roll(outline, -1, axis=0).T
    across, down = points[:, :1], points[:, 1:]
    slope = (u - x) / np.where(v == y, 1, v - y)
    return (((y > down) != (v > down)) & (across < x + (down - y) * slope)).sum(axis=1) % 2 == 1


def folded(cut, folds):
    """Every panel's corners in space, once each fold is bent square, away from the printed side.

    The net is cut into cells along all its folds' lines. Starting from the largest, each neighbour joins
    on, turned about the line between them if that is a fold.
    """
    xs, ys = (np.unique(np.round([*folds[..., i].flat, cut[:, i].min(), cut[:, i].max()], 2)) for i in (0, 1))
    cells = {
        (i, j): np.array([(x, y), (u, v)])
        for i, (x, u) in enumerate(pairwise(xs))
        for j, (y, v) in enumerate(pairwise(ys))
    }
    first = max(
        (cell for cell in cells if contains(cut, cells[cell].mean(axis=0)[None])[0]),
        key=lambda cell: np.prod(np.ptp(cells[cell], axis=0)),
    )
    poses, waiting = {first: np.eye(4)}, [first]
    while waiting:
        cell = waiting.pop()
        for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            other = (cell[0] + step[0], cell[1] + step[1])
            gate = cells[cell].mean(axis=0) + np.ptp(cells[cell], axis=0) / 2 * step
            if (
                other in poses
                or other not in cells
                or distances(gate[None], cut)[0] < 0.1
                or not contains(cut, gate[None])[0]
            ):
                continue
            hinged = any(distances(gate[None], fold)[0] < 0.02 for fold in folds)
            poses[other] = poses[cell] @ (bend(gate, step) if hinged else np.eye(4))
            waiting.append(other)
    panels = {}
    for cell, pose in poses.items():
        (x, y), (u, v) = cells[cell]
        spots = np.array(
            [(a, b) for a in np.linspace(x + 0.02, u - 0.02, 13) for b in np.linspace(y + 0.02, v - 0.02, 13)]
        )
        spots = spots[contains(cut, spots)]
        panels.setdefault(tuple(np.round(pose, 1).flat), []).extend(
            (pose @ (*spot, 0, 1))[:3] for spot in spots
        )
    return [np.array(points) for points in panels.values()]


def bend(point, step):
    out, down, pose = np.array([*step, 0.0]), np.array([0, 0, 1.0]), np.eye(4)
    along = np.cross(out, down)
    pose[:3, :3] = np.outer(along, along) + np.outer(down, out) - np.outer(out, down)
    pose[:3, 3] = (*point, 0) - pose[:3, :3] @ (*point, 0)
    return pose


def walls_of(panels):
    """The size of the block that the panels wrap, and for each of its faces the panels that lie in it."""
    low, high = np.vstack(panels).min(axis=0), np.vstack(panels).max(axis=0)
    faces = {}
    for panel in panels:
        [axis] = np.flatnonzero(np.ptp(panel, axis=0) < 0.03)
        [end] = [end for end, at in enumerate((low, high)) if abs(panel[0, axis] - at[axis]) < 0.1]
        whole = np.allclose(np.delete(np.ptp(panel, axis=0), axis), np.delete(high - low, axis), atol=0.1)
        faces.setdefault((axis, end), []).append("wall" if whole else "flap")
    return sorted(high - low), sorted(sorted(found) for found in faces.values())


TOKENS = "kinds: {spell: {count: 20}, coin: {count: 60, template: token, card: {shape: circle, size: 16mm}}}"
HEXAGONS = "card: {shape: hexagon, size: 2.5in}\ncards: [{title: A, count: 30}]"


@pytest.mark.parametrize(
    ("text", "flags", "inside"),
    [
        (deck(), [], (65.5, 90.9, 54 * 0.33 + 2)),
        (deck(head="print: {layout: fold}"), [], (65.5, 90.9, 54 * 0.5 + 2)),
        (deck(), ["--stock", "sleeved", "--paper", "a4"], (68.5, 93.9, 54 * 0.53 + 2)),
        (deck(), ["--thickness", "3.5cm"], (65.5, 90.9, 37)),
        (deck(head="card: {size: 88x63mm}"), [], (65, 90, 54 * 0.33 + 2)),
        (deck("cards: [{title: A}]"), [], (65.5, 90.9, 8)),
        (deck(HEXAGONS), [], (65.5, 63.5 / 0.866 + 2, 30 * 0.33 + 2)),
        (deck(TOKENS), [], (65.5, 90.9, (20 + 8) * 0.33 + 2)),
        (deck(TOKENS), ["--only", "spell"], (65.5, 90.9, 20 * 0.33 + 2)),
    ],
)
def test_folded_up_it_is_a_closed_box_that_holds_the_deck(tmp_path, text, flags, inside):
    [piece] = pieces(box(tmp_path, text, *flags)[0])
    size, faces = walls_of(folded(*piece))
    assert size == pytest.approx(sorted(inside), abs=0.1)
    # Two dust flaps lie under each lid, a tongue behind the front and the back, and the glue flap in a side.
    assert faces == [["flap", "flap", "wall"]] * 2 + [["flap", "wall"]] * 3 + [["wall"]]


@pytest.mark.parametrize(
    ("text", "sheets", "inside"),
    [
        (deck(head="card: {size: jumbo}"), 1, (90.9, 141.7, 19.82)),
        (deck("cards: [{title: A, count: 300}]"), 2, (65.5, 90.9, 101)),
    ],
)
def test_a_large_box_comes_in_two_parts_that_match(tmp_path, text, sheets, inside):
    pdf, said = box(tmp_path, text)
    assert "two parts" in said
    assert len(pages_of(pdf)) == sheets
    assert sum(len(places_of(pdf, page, "glue")) for page in range(sheets)) == 2
    halves = [walls_of(folded(*piece)) for piece in pieces(pdf)]
    assert len(halves) == 2
    for size, faces in halves:
        assert size == pytest.approx(sorted(inside), abs=0.1)
        # A broad wall, a side and a lid with a dust flap; and a dust flap, a tongue and a glue flap for the other.
        assert faces == [["flap"]] * 3 + [["flap", "wall"]] + [["wall"]] * 2


def test_the_two_parts_have_their_lids_at_opposite_ends(tmp_path):
    [page] = pages_of(box(tmp_path, deck(head="card: {size: jumbo}"))[0])
    ends = []
    for cut, glue in (page.marks[1:3], page.marks[4:6]):
        # A lid draws the middle of its piece towards its own end of the glue flap.
        middle = (cut.points.min(axis=0) + cut.points.max(axis=0)) / 2
        ends.append((middle - glue.points.mean(axis=0)) @ (glue.points[-1] - glue.points[0]))
    assert ends[0] == pytest.approx(-ends[1], rel=0.01)
    assert abs(ends[0]) > 1000


@pytest.mark.parametrize(("flags", "margin"), [([], 6.35), (["--margin", "15mm", "--paper", "a4"], 15)])
def test_it_keeps_inside_the_margin_and_bleeds_past_every_cut_but_the_glue_flaps(tmp_path, flags, margin):
    pdf, _ = box(tmp_path, deck(), *flags)
    [page], pixels = pages_of(pdf), pixels_of(pdf, 0, 2)
    _, cut, glue = (mark.points for mark in page.marks[:3])
    assert min(cut.min(), (page.size - cut).min()) >= margin * MM - 0.01
    middles = (cut[1:] + cut[:-1]) / 2
    spots = np.vstack([middles + np.array(step) * 2.8 * MM for step in ((1, 0), (-1, 0), (0, 1), (0, -1))])
    spots = spots[~contains(cut, spots) & (distances(spots, cut) > 1) & (distances(spots, glue) > 4 * MM)]
    assert len(spots) > 100
    assert all(pixels[int(y), int(x)].max() < 200 for x, y in spots * 2)
    x, y = glue[:2].mean(axis=0) * 1.5 + glue[2:].mean(axis=0) * 0.5
    assert pixels[int(y), int(x)].min() == 255


def test_it_says_what_is_in_it_in_the_decks_own_words(tmp_path):
    head = "name: R&D <Lab> *{{ 7*7 }}*\ncredit: By {nobody}"
    cards = TOKENS.replace("spell: {", "map: {card: {size: tarot}}, spell: {title: Fireball, ")
    pdf, said = box(tmp_path, deck(cards, head))
    text = " ".join(pdf_text(pdf).split())
    assert text.count("R&D <Lab> *{{ 7*7 }}*") >= 5
    for words in (
        "In the box",
        "20 cards (2.5 x 3.5 in)",
        "1 card (2.75 x 4.75 in)",
        "60 tokens",
        "By {nobody}",
        "Fireball",
    ):
        assert words in text
    assert "lie loose" in said


def commonest_colour(pdf):
    colors, counts = np.unique(pixels_of(pdf, 0, 0.3).reshape(-1, 3), axis=0, return_counts=True)
    return colors[np.argsort(counts)[-2]].tolist()  # The commonest of all is the paper's.


def test_it_takes_its_colour_from_the_back_of_most_cards(tmp_path):
    cards = "cards: [{title: A, back: blue.png}, {title: B, count: 9, back: red.png}]"
    files = {"red.png": solid("#8a1020", (750, 1050)), "blue.png": solid("#10208a", (750, 1050))}
    assert near(commonest_colour(box(tmp_path, deck(cards), files=files)[0]), (0x8A, 0x10, 0x20))


def test_a_deck_without_backs_gets_a_box_too(tmp_path):
    pdf, _ = box(tmp_path, deck("cards: [{title: A, color: '#14532d'}]", "name: Duel\nback: none"))
    assert near(commonest_colour(pdf), (0x14, 0x53, 0x2D))


def test_low_ink_leaves_it_white_and_the_same_input_gives_the_same_bytes(tmp_path):
    full, again, low = (box(tmp_path, deck(), *flags)[0] for flags in ([], [], ["--low-ink"]))
    assert full == again
    assert (255 - pixels_of(low, 0, 0.5)).sum() < (255 - pixels_of(full, 0, 0.5)).sum() / 5


def test_words_too_long_for_the_box_are_cut_short_with_a_warning(tmp_path):
    text = deck(head=f"name: Duel\ncredit: {'Thanks to everyone. ' * 40}")
    result = export(tmp_path, text)
    assert (result.exit_code, result.stderr.count("warning[box-text-cut]")) == (0, 1)
    assert export(tmp_path, text, "--strict").exit_code == 1


def test_a_name_that_no_font_has_is_left_off_with_a_warning(tmp_path):
    result = export(tmp_path, deck(head="name: 卡牌\nback: none"))
    assert result.exit_code == 0
    assert result.stderr.count("warning[box-text-cut]: `卡牌` has letters that no font has") == 1


def test_a_box_too_large_for_two_parts_names_cures_that_work(tmp_path):
    text = deck("cards: [{title: A, count: 600}]")
    result = export(tmp_path, text)
    assert result.exit_code == 1
    assert "error[box-too-large]" in result.stderr
    assert "Use `--paper a3`. This paper holds a stack of 126 mm" in result.stderr
    flags = (("--paper", "a3"), ("--thickness", "126mm"), ("--thickness", "127mm"))
    assert [export(tmp_path, text, *tried).exit_code for tried in flags] == [0, 0, 1]


@pytest.mark.parametrize(
    ("typed", "message"),
    [("18", "has no unit"), ("thick", "not a length"), ("0.3mm", "too thin"), ("-5mm", "too thin")],
)
def test_a_thickness_must_be_that_of_a_stack(tmp_path, typed, message):
    result = export(tmp_path, deck(), "--thickness", typed)
    assert result.exit_code == 2
    assert message in result.stderr
