import io
import random
import zlib

import numpy
import pytest
from PIL import Image

from cardgen.export.images import rasterizer
from cardgen.pictures import png
from tests.export.samples import (
    BLACK,
    WHITE,
    at,
    attempt,
    card,
    contents,
    deck_of,
    exported,
    ink,
    picture,
    rim,
)
from tests.support import face_image, proof_of, solid, template, write


def test_each_side_has_a_picture_at_300_dpi(tmp_path):
    folder = exported(deck_of(tmp_path, [card(1, count=3), card(2, back=None), card(3, count=0)]), "png")
    assert set(contents(folder)) == {"fronts/c1.png", "backs/c1.png", "fronts/c2.png", "contact-sheet.png"}
    for name, number in (("fronts/c1", 1), ("backs/c1", 999), ("fronts/c2", 2)):
        image = picture(folder / f"{name}.png")
        assert (image.size, image.mode, rim(image)) == ((750, 1050), "RGB", {ink(number)})
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.02)
        assert at(image, 0.3, 0.3) == BLACK


@pytest.mark.parametrize(
    ("size", "flags", "dpi", "pixels"),
    [
        ("poker", ["--bleed"], 300, (825, 1125)),
        ("poker", [], 72, (180, 252)),
        ("trading", [], 150, (372, 520)),
        ("3.5x2.5in", ["--bleed"], 96, (360, 264)),
        ("5/8in", [], 1, (1, 1)),
    ],
)
def test_size_follows_dpi_and_bleed(tmp_path, size, flags, dpi, pixels):
    folder = exported(deck_of(tmp_path, [card(1)], card={"size": size}), "png", "--dpi", dpi, *flags)
    image = picture(folder / "fronts/c1.png")
    assert image.size == pixels
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
    assert dpi == 1 or rim(image) == {ink(1)}


def test_the_picture_is_what_the_pdf_shows(tmp_path):
    deck = write(tmp_path / "game", {"deck.yaml": "cards:\n  - title: Fire\n    text: Deal **3** damage."})
    image = picture(exported(deck, "png", "--dpi", 144) / "fronts/card-fire.png")
    assert image.tobytes() == face_image(proof_of(deck)).tobytes()


@pytest.mark.parametrize(("shape", "area"), [("rectangle", 0.998), ("hexagon", 0.75), ("circle", 0.7854)])
@pytest.mark.parametrize("flags", [(), ("--bleed",)])
def test_a_card_cut_to_shape_has_no_white_fringe(tmp_path, shape, area, flags):
    deck = deck_of(tmp_path, [card(1)], card={"shape": shape, "size": "2.5in"})
    image = picture(exported(deck, "png", "--transparent", "--dpi", 100, *flags) / "fronts/c1.png")
    pixels = numpy.asarray(image)
    alpha = pixels[..., 3]
    assert (at(image, 0, 0)[3], at(image, 0.5, 0.01), at(image, 0.01, 0.5)[3]) == (0, (*ink(1), 255), 255)
    assert alpha.mean() / 255 == pytest.approx(area, abs=0.006)
    assert {tuple(color) for color in pixels[(alpha > 0) & (alpha < 255)][:, :3]} == {ink(1)}


def test_bare_paper_stays_white_inside_the_cut(tmp_path):
    deck = deck_of(tmp_path, [card(1)], {"front.svg": template("{# #}")})
    image = picture(exported(deck, "png", "--transparent", "--dpi", 50) / "fronts/c1.png")
    assert at(image, 0.5, 0.5) == (*WHITE, 255)


def test_an_uncut_hexagon_lies_on_white(tmp_path):
    deck = deck_of(tmp_path, [card(1)], card={"shape": "hexagon", "size": "2in"})
    image = picture(exported(deck, "png", "--dpi", 100) / "fronts/c1.png")
    assert (image.size, at(image, 0, 0), at(image, 0.02, 0.5)) == ((231, 200), WHITE, ink(1))


def test_the_contact_sheet_shows_each_front_and_each_back_once(tmp_path):
    cards = [card(1, count=4), card(2), card(3, back=500), card(4, card={"shape": "circle", "size": "1in"})]
    sheet = picture(exported(deck_of(tmp_path, cards), "png", "--bleed", "--dpi", 100) / "contact-sheet.png")
    inches = {color: count / sheet.info["dpi"][0] ** 2 for count, color in sheet.getcolors(10**6)}
    areas = {1: 8.66, 2: 8.66, 3: 8.66, 500: 8.66, 4: 0.77, 999: 8.66 + 0.77}
    assert {number: inches[ink(number)] for number in areas} == pytest.approx(areas, abs=0.1)


def test_a_large_deck_is_drawn_in_batches_and_its_contact_sheet_stays_small(tmp_path, monkeypatch):
    drawn, real = [], rasterizer.rasterize
    monkeypatch.setattr(rasterizer, "_JOBS_PER_PDF", 16)
    monkeypatch.setattr(
        rasterizer,
        "rasterize",
        lambda pdf, sizes, *more, **also: drawn.append(len(sizes)) or real(pdf, sizes, *more, **also),
    )
    monkeypatch.setattr("cardgen.export.images.card_images._MOST_PIXELS", 40_000)
    folder = exported(deck_of(tmp_path, [card(n) for n in range(40)]), "png", "--dpi", 20)
    assert drawn[-3:] == [16, 16, 9], "40 fronts and one back"
    assert [at(picture(folder / f"fronts/c{n}.png"), 0.5, 0.5) for n in range(40)] == list(
        map(ink, range(40))
    )
    sheet = picture(folder / "contact-sheet.png")
    assert sheet.width * sheet.height < 40_500
    assert {color for _, color in sheet.getcolors(10**6)} >= set(map(ink, range(40)))


def test_cards_that_share_a_picture_come_out_as_they_do_alone(tmp_path):
    body = '<image href="{{ art }}" width="99" height="99"/><circle cx="{{ x }}" cy="150" r="9"/>'
    files = {"front.svg": template(body), "a.png": solid("red"), "b.jpg": solid("blue")}
    cards = [card(n, art=art, x=30 * n) for n, art in enumerate(["a.png", "b.jpg", "a.png", "", "a.png"], 1)]
    deck = deck_of(tmp_path, cards, files, ignore=["unused-field", "no-bleed"])
    folder, proof = exported(deck, "png", "--dpi", 144), proof_of(deck)
    for entry in proof.deck.cards:
        alone = face_image(proof, proof.faces[entry.id, "front"])
        assert picture(folder / f"fronts/{entry.id}.png").tobytes() == alone.tobytes()


def test_pictures_are_drawn_only_a_little_ahead_of_their_use():
    source = iter([Image.new("L", (1, 1))] * 100)
    results = rasterizer.parallel_map(source, lambda number, _: number)
    assert [next(results) for _ in range(3)] == [0, 1, 2]
    assert len(list(source)) > 85
    results.close()


@pytest.mark.parametrize("dpi", [0, -300, 3381, 10**400])
def test_an_absurd_dpi_is_refused(tmp_path, dpi):
    result = attempt(deck_of(tmp_path, [card(1)]), "png", f"--dpi={dpi}")
    assert result.exit_code == 2
    assert "error[usage]: `--dpi` must be from 1 to 3380 for these cards" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (7, 3), (333, 700), (100_001, 2)])
@pytest.mark.parametrize("packer", [png.zlib, zlib], ids=["installed", "fallback"])
def test_the_encoder_loses_nothing(monkeypatch, packer, mode, size):
    monkeypatch.setattr(png, "zlib", packer)
    image = Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))
    data = png.encode(image)
    Image.open(io.BytesIO(data)).verify()
    assert picture(io.BytesIO(data)).tobytes() == image.tobytes()
