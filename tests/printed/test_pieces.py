"""Standees, dice, QR codes and shared sheets, measured on the PDF."""

import json
from itertools import pairwise

import numpy as np
import pytest
import zxingcpp
from PIL import Image

import cardgen
from tests.manual import page
from tests.printed.probes import ARROW, MM, STEP, TEMPLATE, TRIM, built, misses, parts, printed
from tests.printed.reading import pages_of, pixels_of
from tests.support import pdf_text, proof_of, run, solid, told, write

FACES = ", ".join(f"{{number: {it}}}" for it in range(1, 7))
PIECES = f"""
name: Probe
kinds:
  die: {{card: {{shape: die, size: 20mm}}, template: probe.svg, faces: [{FACES}]}}
  hero: {{card: {{shape: standee, size: 25x40mm}}, template: probe.svg, number: 7, back_number: 8, count: 2}}
"""


@pytest.fixture
def pieces(tmp_path):
    return write(tmp_path / "probe", {"deck.yaml": PIECES, "probe.svg": TEMPLATE})


def net_of(deck, kind):
    """Each side's corners and its arrow, by its number, and the net."""
    [sheet] = pages_of(built(deck, "--only", kind)[0])
    [card] = (it for it in cardgen.load(deck).cards if it.kind == kind)
    return parts(sheet, "front", TRIM), parts(sheet, "front", ARROW), card.net


def test_the_die_folds_into_a_cube_with_each_face_once_and_a_tab_on_each_open_edge(pieces):
    trims, _, net = net_of(pieces, "die")
    cells = {
        tuple(np.round((it.min(axis=0) - trims[1].min(axis=0)) / (20 * MM)).astype(int)): n
        for n, it in trims.items()
    }
    assert all(np.ptp(it, axis=0) == pytest.approx(20 * MM) for it in trims.values())
    # Roll a cube over the net. Each face has its normal, and the ways that the page's x and y then point.
    folded, waiting = {}, [((0, 0), np.array([0, 0, 1]), np.array([1, 0, 0]), np.array([0, 1, 0]))]
    for (x, y), normal, right, down in waiting:
        if (x, y) in cells and cells[x, y] not in folded:
            folded[cells[x, y]] = normal
            waiting += [((x + it, y), it * right, -it * normal, down) for it in (1, -1)]
            waiting += [((x, y + it), it * down, right, -it * normal) for it in (1, -1)]
    assert len({tuple(it) for it in folded.values()}) == 6
    assert all((folded[it] == -folded[7 - it]).all() for it in folded)
    assert len(net.folds()) == 12  # A cube's edges: five folds between faces, and seven tabs.
    corners = np.array([xy for _, xy in net.cut_line() if xy])
    area = (
        abs(np.sum(corners[:, 0] * np.roll(corners[:, 1], 1) - corners[:, 1] * np.roll(corners[:, 0], 1))) / 2
    )
    assert area / (20 * MM) ** 2 == pytest.approx(6 + 7 * 0.3 * 0.7)


def test_both_sides_of_a_standee_are_upright_once_it_is_folded(pieces):
    trims, arrows, _ = net_of(pieces, "hero")
    fold = (trims[7][:4].mean(axis=0) + trims[8][:4].mean(axis=0)) / 2
    for number in (7, 8):
        middle, tip = trims[number][:4].mean(axis=0), arrows[number][0]
        towards_fold = (fold - middle) / np.linalg.norm(fold - middle)
        assert np.linalg.norm(fold - middle) == pytest.approx(20 * MM, abs=0.01)
        assert (tip - middle) @ towards_fold == pytest.approx(
            28, abs=0.01
        )  # The arrow points up, and up is the fold.


def test_two_standees_and_a_die_take_one_sheet_and_a_changed_face_is_reprinted(pieces, tmp_path):
    pdf, said = built(pieces)
    assert len(pages_of(pdf)) == 1 and "3 pieces on 1 " in said
    (old := tmp_path / "old.pdf").write_bytes(pdf)
    (pieces / "deck.yaml").write_text(PIECES.replace("{number: 4}", "{number: 9}"))
    assert json.loads(run("diff", old, pieces, "--format", "json").stdout)["print"] == {"die": 1}


def test_they_arrive_as_figures_and_dice_and_the_box_names_them(pieces, tmp_path):
    (pieces / "deck.yaml").write_text(PIECES + "  plain: {title: Card}\ncover: c.png")
    solid("orange", (900, 1200)).save(pieces / "c.png")
    run("export", pieces, "--to", "tts", "-o", tmp_path)
    objects = json.loads((tmp_path / "probe/tts/probe.json").read_text())["ObjectStates"]
    assert [it["Name"] for it in objects] == ["CardCustom", "Custom_Dice", *["Figurine_Custom"] * 2]
    with Image.open(next(tmp_path.glob("probe/tts/die-*"))) as texture:
        reds = [texture.getpixel((x * 682 + 600, y * 682 + 600))[0] // STEP for y in (1, 2) for x in range(3)]
    assert reds == [2, 4, 5, 1, 3, 6]
    said = run("export", pieces, "--to", "box", "-o", tmp_path).stdout
    assert "cannot take them: 1 x die (20 mm die) and 2 x hero (25 x 40 mm standee)" in said
    pixels = pixels_of((tmp_path / "probe/box/probe-box.pdf").read_bytes(), 0, 1)
    assert (np.abs(pixels.astype(int) - (255, 165, 0)).max(axis=2) < 4).sum() > 180 * 252


def test_a_die_needs_six_faces(tmp_path):
    deck = write(tmp_path, {"deck.yaml": "kinds:\n  d: {card: {shape: die}, faces: [1, 2]}"})
    assert (
        "deck.yaml:2:34: error[bad-faces]: a die has six `faces`, and this has 2" in run("check", deck).stderr
    )


@pytest.mark.parametrize("flip", ["long", "short"])
def test_on_a_shared_sheet_each_back_meets_its_front_and_straight_cuts_part_the_sizes(mixed, flip):
    pages = pages_of(printed(mixed, paper="tabloid", flip=flip))
    [at] = [
        at
        for at in range(0, len(pages), 2)
        if len({(n - 1) // 10 for n in parts(pages[at], "front", TRIM)}) > 1
    ]
    assert max(misses(pages[at], pages[at + 1], flip).values()) < 0.1
    strokes = np.array([it for mark in pages[at].marks for it in mark.strokes])
    partings = sorted({start[1] for start, end in strokes if end[0] - start[0] > 400})
    trims = parts(pages[at], "front", TRIM)
    bands = [
        {(n - 1) // 10 for n, it in trims.items() if top < it[:, 1].min() and it[:, 1].max() < bottom}
        for top, bottom in pairwise([0, *partings, 1e4])
    ]
    assert sorted(map(sorted, bands)) == [[it] for it in sorted({(n - 1) // 10 for n in trims})]
    assert "Cut here first" in pdf_text(printed(mixed, paper="tabloid"))


def test_portrait_and_landscape_cards_share_a_pdf(tmp_path):
    deck = write(tmp_path / "g", {"deck.yaml": "cards: [{title: A}, {title: B, card: poker landscape}]"})
    run("export", deck, "--to", "pdf", "-o", tmp_path / "out")
    [file] = tmp_path.glob("out/**/*.pdf")
    assert [it.size for it in pages_of(file.read_bytes())] == [(198, 270)] * 4


@pytest.mark.parametrize("low_ink", [False, True])
def test_qr_codes_are_read_back_from_the_sheet_at_200_dpi(tmp_path, low_ink):
    texts = ["https://example.org/a?b=1&c=$2.png", "Grüße 漢字", "x" * 100, "behind"]
    cards = [
        {"title": "A", "link": texts[0].replace("$", "${$}")},
        {"title": "B", "link": texts[1], "template": "collectible"},
    ]
    cards += [{"title": "C", "link": texts[2], "back": "qr:behind"}]
    deck = write(
        tmp_path / "g", {"deck.yaml": json.dumps({"kinds": {"song": {"art": "qr:$link", "cards": cards}}})}
    )
    pdf = cardgen.build(deck, tmp_path, strict=True, low_ink=low_ink).files[0].read_bytes()
    found = [it.text for number in (0, 1) for it in zxingcpp.read_barcodes(pixels_of(pdf, number, 200 / 72))]
    assert sorted(found) == sorted(texts)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [("x" * 200, "warning[small-qr]"), ("", "error[bad-qr]"), ("x" * 3000, "error[bad-qr]")],
)
def test_a_code_that_would_not_scan_is_told(tmp_path, text, wanted):
    deck = write(
        tmp_path, {"deck.yaml": f"card: 1x1in\ntemplate: token\nback: none\ncards:\n  - art: 'qr:{text}'"}
    )
    assert told(proof_of(deck).diagnostics)[0].startswith(f"deck.yaml:5: {wanted}")


def test_the_manuals_examples_are_clean(tmp_path):
    examples = [it.split("```")[0] for it in page("pieces.md").split("```yaml\n")[1:]]
    assert len(examples) == 4
    for text in examples:
        assert cardgen.check(write(tmp_path, {"deck.yaml": text}), strict=True).ok
