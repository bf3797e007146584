"""Pieces that are larger than the paper, and kinds with their own `print:`."""

import io
import math
import random

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

import cardgen
from cardgen.impose import impose, is_board
from cardgen.impose.tiling import OVERLAP, art_area, best_tiling
from cardgen.jobs.build import cards_pdf
from cardgen.jobs.decks import open_deck
from cardgen.model.deck import PrintSettings
from cardgen.model.geometry import FLATS, INCH, MM, PAPER_SIZES, Box, CardFormat
from tests import manual
from tests.impose.cards import pile
from tests.printed.reading import pages_of, pixels_of, turned_over
from tests.support import pdf_text, proof_of, run, settings_for, write

#: Squares that each have their own colour, so that a part in the wrong place shows.
CHEQUERS = """
{# Fields: title #}
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ card.width }} {{ card.height }}">
{% for i in range(-1, 26) %}{% for j in range(-1, 26) %}
<rect x="{{ i * 50 }}" y="{{ j * 50 }}" width="51" height="51"
      fill="rgb({{ 8 * i + 10 }},{{ 8 * j + 10 }},{{ 1 if card.side == 'front' else 255 }})"/>
{% endfor %}{% endfor %}
</svg>
"""
GAME = """
name: Game
kinds:
  ship: {title: Sloop, count: 3}
  board: {title: Bay, card: 12x15in, back: none}
  coin: {title: One, count: 5, template: token, card: {shape: circle, size: 1in}, print: {layout: fronts}}
"""
#: A pixel is 0.18 mm.
ZOOM = 2


def board_proof(folder, card):
    deck = f"template: t.svg\nback: t.svg\ncards: [{{title: Map, card: {card}}}]"
    return proof_of(write(folder, {"deck.yaml": deck, "t.svg": CHEQUERS}))


def seam_box(page):
    """Where the diamonds say to cut, as the x of each upright seam and the y of each level one."""
    lines = [run for run in page.marks[0].runs if len(run) == 2]  # One runs through each diamond.
    return [sorted(a[axis] for a, b in lines if abs(a[axis] - b[axis]) < 0.01) for axis in (0, 1)]


@pytest.mark.parametrize(
    ("card", "paper", "parts"),
    [
        ("12x15in", "letter", 4),
        ("17x10.5in", "a4", 3),
        ("{shape: hexagon, size: 12in}", "a4", 4),
        ("{shape: circle, size: 10in}", "letter", 2),
    ],
)
def test_the_parts_joined_at_their_diamonds_give_the_board(tmp_path, card, paper, parts):
    proof = board_proof(tmp_path, card)
    [piece], settings = proof.deck.cards, settings_for(proof.deck, {"paper": paper, "layout": "fronts"})
    sheets = impose([piece], settings, "Game", split=True)
    pdf, size = b"".join(cards_pdf(proof, sheets, settings)), piece.format
    assert len(sheets) == parts
    whole = proof.document()
    whole.add_drawing(proof.faces[piece.id, "front"], size.extent())
    wanted = pixels_of(whole.finish(), 0, ZOOM)
    joined, tiling = np.zeros_like(wanted), best_tiling(size, settings)
    for number, (page, tile) in enumerate(zip(pages_of(pdf), tiling.tiles, strict=True)):
        pixels, (xs, ys) = pixels_of(pdf, number, ZOOM), seam_box(page)
        if tiling.turned:
            pixels, xs, ys = np.rot90(pixels, -1), sorted(len(pixels) / ZOOM - y for y in ys), xs
        # A part is placed by its printed seams alone. Along a side with none, the parts lie level.
        shift = []
        for axis, seams, low, high in (
            (0, xs, tile.own.x, tile.own.right),
            (1, ys, tile.own.y, tile.own.bottom),
        ):
            art = np.flatnonzero(((pixels[..., 2] == 1) & (pixels[..., 0] > 1)).any(axis=axis))
            middle = (art[0] + art[-1] + 1) / ZOOM / 2 - (low + high) / 2
            shift.append(seams[0] - (low if low > 0 else high) if seams else middle)
        columns, rows = (
            np.arange(max(0, round(low * ZOOM)), min(most, round(high * ZOOM)))
            for low, high, most in (
                (tile.own.x, tile.own.right, wanted.shape[1]),
                (tile.own.y, tile.own.bottom, wanted.shape[0]),
            )
        )
        source = np.ix_(rows + round(shift[1] * ZOOM), columns + round(shift[0] * ZOOM))
        joined[np.ix_(rows, columns)] = pixels[source]
    # Each pixel must be that of the board, or of its neighbour there: within 0.2 mm.
    assert 1 / ZOOM < 0.2 * MM
    matches = np.zeros(wanted.shape[:2], bool)
    for step in np.ndindex(3, 3):
        matches |= (np.roll(wanted, np.subtract(step, 1), (0, 1)) == joined).all(axis=2)
    spots = ((row, column) for row, column in np.argwhere(~matches))
    assert not any(size.depth(column / ZOOM, row / ZOOM) > 1 for row, column in spots)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_back_of_each_part_lies_behind_it(tmp_path, flip):
    proof = board_proof(tmp_path, "1250x700pt")
    settings = settings_for(proof.deck, {"flip": flip})
    pages = pages_of(
        b"".join(cards_pdf(proof, impose(proof.deck.cards, settings, "Game", split=True), settings))
    )
    assert len(pages) == 6
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        fronts, backs = ({it.fill[:2]: it.points[:4].mean(axis=0) for it in p.shapes} for p in (front, back))
        shared = [(red, green) for red, green in fronts if (212 - red, green) in backs]
        assert len(shared) > 20
        for red, green in shared:  # Square i lies before square 24 - i. Each is 1 pt larger than its place.
            assert math.dist(turned_over(backs[212 - red, green], back.size, flip), fronts[red, green]) < 1.01


def test_any_board_takes_the_fewest_sheets_and_nothing_covers_its_art():
    chance = random.Random(15)
    for _ in range(60):
        shape, width = (
            chance.choice(["rectangle", "rectangle", "hexagon", "circle"]),
            chance.uniform(870, 2000),
        )
        height = {"rectangle": chance.uniform(100, 2000), "hexagon": width * FLATS, "circle": width}[shape]
        size = CardFormat(shape, width, height, chance.choice([0, 9]))
        paper, margin = PAPER_SIZES[chance.choice(["letter", "a4"])], chance.choice([8, 18, 30])
        settings = PrintSettings(paper, "fronts", margin=margin)
        assert is_board(size, settings)
        sheets, area = impose(pile(1, size), settings, "Game", split=True), art_area(settings)
        fewest = min(
            math.prod(
                math.ceil((side - OVERLAP) / (room - OVERLAP))
                for side, room in zip(sides, area[2:], strict=True)
            )
            for sides in ((width, height), (height, width))
        )
        assert len(sheets) == fewest if shape == "rectangle" else len(sheets) <= fewest
        for sheet in sheets:
            [spot] = sheet.placements
            art, into = Box.around(xy for _, xy in spot.clip if xy), spot.matrix.inverse()
            assert all(area.grown(0.01).overlaps(Box(*corner, 0, 0)) for corner in art.corners())
            assert any(f"part {sheet.part}" in label.text for label in sheet.labels)
            assert any(mark.width == 0 for mark in sheet.marks)  # The shaded part of the map.
            points = [xy[-2:] for mark in sheet.marks for _, xy in mark.outline if xy]
            for point in (*points, *((label.x, label.y) for label in sheet.labels)):
                assert not (art.overlaps(Box(*point, 0, 0)) and size.depth(*into.point(*point)) > 0)


def test_with_fold_a_board_s_back_has_sheets_of_its_own():
    board = pile(1, CardFormat("rectangle", 10 * INCH, 12 * INCH))
    sheets = impose(board, PrintSettings(layout="fold"), "Game", split=True)
    found = [(page.number, page.part, page.placements[0].side) for page in sheets]
    assert found == [(1, "A1", "front"), (2, "B1", "front"), (3, "A1", "back"), (4, "B1", "back")]


def test_each_file_has_the_whole_record_and_a_patch_is_shared_out(tmp_path):
    deck, out = write(tmp_path / "game", {"deck.yaml": GAME}), tmp_path / "out"
    built = cardgen.build(deck, out)
    assert [file.name for file in built.files] == ["game-cards.pdf", "game-boards.pdf", "game-coin.pdf"]
    assert [len(pdfium.PdfDocument(file.read_bytes())) for file in built.files] == [2, 4, 1]
    assert (built.cards, built.sheets) == (9, 6)
    for file in built.files:
        again = cardgen.build(deck, out, since=file)
        assert (again.files, again.pull) == ((), {})
    assert cardgen.build(deck, tmp_path / "other", since=deck).cards == 0
    write(deck, {"deck.yaml": GAME.replace("Bay", "Cove").replace("count: 5", "count: 7")})
    patch = cardgen.build(deck, out, since=built.files[1])
    assert [file.name for file in patch.files] == ["game-patch-boards.pdf", "game-patch-coin.pdf"]
    assert (patch.cards, patch.pull) == (3, {"board-bay": 1})
    assert cardgen.build(deck, out, since=patch.next_since).cards == 0


def test_files_that_a_build_did_not_write_are_named(tmp_path):
    deck = write(tmp_path / "game", {"deck.yaml": GAME})
    assert "game-boards.pdf: 1 piece on 4 Letter sheets" in run("build", deck, "-o", tmp_path).stdout
    said = run("build", deck, "-o", tmp_path, "--only", "board").stdout
    assert "game-cards.pdf is from an earlier build" in said
    write(deck, {"deck.yaml": GAME.replace(", print: {layout: fronts}", "")})
    said = run("build", deck, "-o", tmp_path, "--paper", "20x20in").stdout
    assert all(f"game-{name}.pdf is from an earlier build" in said for name in ("boards", "coin"))


@pytest.mark.parametrize("value", ["foil", "{run: 2}"])
def test_a_print_that_is_not_settings_stays_a_field(tmp_path, value):
    deck = open_deck(write(tmp_path, {"deck.yaml": f"kinds:\n  ship: {{title: A, print: {value}}}"}))
    assert ("print" in deck.cards[0].fields, deck.kind_print, deck.diagnostics) == (True, {}, ())


@pytest.mark.parametrize(
    ("value", "code"), [("{layout: front}", "bad-choice"), ("{layuot: fold}", "unknown-key")]
)
def test_a_slip_in_a_kind_s_print_is_an_error(tmp_path, value, code):
    deck = open_deck(write(tmp_path, {"deck.yaml": f"kinds:\n  ship: {{title: A, print: {value}}}"}))
    assert [(item.severity, item.code) for item in deck.diagnostics] == [("error", code)]


def test_a_kind_s_file_never_takes_another_s_name_and_a_flag_wins(tmp_path):
    kinds = "".join(f"  {name}: {{title: A, print: {{paper: a3}}}}\n" for name in ("rules", "boards", "../x"))
    deck = write(tmp_path / "g", {"deck.yaml": f"kinds:\n{kinds}  mat: {{title: B, card: 9x12in}}"})
    files = cardgen.build(deck, tmp_path / "out", paper="a4").files
    assert [file.name for file in files] == ["g-boards.pdf", "g-kind-rules.pdf", "g-boards-2.pdf", "g-x.pdf"]
    assert all(round(pages_of(file.read_bytes())[0].size[0]) == 595 for file in files)


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("card: 8.25x10in", "split-piece"),
        ("card: 12x12in, print: {paper: 2x2in}", "card-too-large"),
        ("card: 12x12in, count: 2000", "limit"),
        ("card: 48x48in, print: {paper: 4x6in}", "limit"),
    ],
)
def test_what_is_told_of_a_split(tmp_path, keys, code):
    deck = write(tmp_path, {"deck.yaml": f"kinds:\n  mat: {{title: A, {keys}}}"})
    assert [item.code for item in cardgen.check(deck).diagnostics] == [code]


def test_the_booklet_and_a_tabletop_count_a_board_once(tmp_path):
    text = "rulebook: r.md\nkinds:\n  ship: {title: Sloop}\n  board: {title: Bay, card: 12x15in}"
    deck = write(tmp_path / "g", {"deck.yaml": text, "r.md": "Sail."})
    assert "2 pieces in all" in pdf_text(cardgen.build(deck, tmp_path).files[-1].read_bytes())
    assert " 2 pieces in 2 piles" in run("export", deck, "--to", "tts", "-o", tmp_path).stdout


def test_the_box_leaves_a_board_out_and_a_cutting_machine_says_how_to(tmp_path):
    export = ("export", write(tmp_path / "g", {"deck.yaml": GAME}), "-o", tmp_path, "--to")
    assert "since a tuck box cannot take them: 1 x" in run(*export, "box").stdout
    assert "with `--only`" in run(*export, "cut").stderr
    assert run(*export, "cut", "--only", "ship,coin").exit_code == 0


def test_a_part_s_ruler_is_in_the_deck_s_language(tmp_path):
    deck = write(tmp_path / "g", {"deck.yaml": f"language: de{GAME}"})
    assert "4 Zoll" in pdf_text(cardgen.build(deck, tmp_path, only=["board"]).files[0].read_bytes())


def test_a_board_too_large_for_300_dpi_leaves_the_cards_at_300(tmp_path, monkeypatch):
    monkeypatch.setattr("cardgen.limits.PICTURE_PIXELS", 1_800_000)
    deck = write(tmp_path / "g", {"deck.yaml": GAME})
    assert "1200 x 1500 px at 100 dpi" in run("export", deck, "--to", "png", "-o", tmp_path).stdout
    picture = Image.open(io.BytesIO((tmp_path / "g/png/fronts/ship-sloop.png").read_bytes()))
    assert picture.size == (750, 1050)


def test_the_manual_s_example(tmp_path):
    text = manual.page("printing.md").split("```yaml\n")[1].split("```")[0]
    said = run("build", write(tmp_path / "harbour", {"deck.yaml": text}), "-o", tmp_path).stdout
    assert "harbour-boards.pdf: 1 piece on 6 Letter sheets" in said
    assert "harbour-coin.pdf: 40 pieces on 1 Letter sheet" in said
