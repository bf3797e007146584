"""`export --to cut --machine cricut`."""

import math
import re
from collections import Counter

import numpy
import pytest

from tests.export.samples import attempt, card, contents, deck_of, exported, ink, picture

CRICUT = ("cut", "--machine", "cricut")


def listed(folder):
    """Each picture with its size in inches, and how often to print it."""
    note = (folder / "sizes.txt").read_text(encoding="utf-8")
    for name, width, height, times in re.findall(r"(\S+): (\S+) x (\S+) in .* print (\d+)", note):
        yield name, picture(folder / name), (float(width), float(height)), int(times)


def test_every_copy_and_back_is_printed_once_and_like_sheets_share_a_picture(tmp_path):
    cards = [card(1, count=9), card(2, back=7), card(3, back=None)]
    folder = exported(deck_of(tmp_path, cards), *CRICUT)
    areas = Counter()
    for name, image, _, times in listed(folder):
        for count, (*colour, alpha) in image.getcolors(10_000):
            areas[name[:5], tuple(colour)] += times * count * (alpha == 255)
    copies = {key: round(area / (750 * 1050)) for key, area in areas.items() if area > 100_000}
    fronts = {("front", ink(1)): 9, ("front", ink(2)): 1, ("front", ink(3)): 1}
    assert copies == fronts | {("backs", ink(999)): 9, ("backs", ink(7)): 1}
    assert sorted(contents(folder)) == [
        *("backs-1.png", "backs-2.png", "fronts-1.png", "fronts-2.png", "sizes.txt")
    ]


@pytest.mark.parametrize(
    ("shape", "size", "area"),
    [
        ("rectangle", "3.5x2.5in", 2.5 * 3.5 - (4 - math.pi) / 64),
        ("hexagon", "2in", 2 * math.sqrt(3)),
        ("circle", "2in", math.pi),
    ],
)
def test_cards_are_cut_to_shape_at_true_size_within_the_machines_area(tmp_path, shape, size, area):
    deck = deck_of(tmp_path, [card(1, count=13)], card={"shape": shape, "size": size})
    covered = 0
    for _, image, inches, times in listed(exported(deck, *CRICUT, "--layout", "fronts")):
        assert inches[0] <= 6.75 and inches[1] <= 9.25
        assert image.size == pytest.approx([length * 300 for length in inches], abs=1)
        assert image.getchannel("A").getbbox() == (0, 0, *image.size), "Design Space crops an empty border"
        pixels = numpy.asarray(image)
        edge = (pixels[..., 3] > 0) & (pixels[..., 3] < 255)
        assert (pixels[edge][:, :3] == ink(1)).all(), "its bleed is made of the edge's colours"
        covered += times * pixels[..., 3].mean() / 255 * math.prod(inches)
    assert covered == pytest.approx(13 * area, rel=0.002)


@pytest.mark.parametrize(("size", "paper"), [("7x9in", "a3"), ("6.7x9in", "a4")])
def test_a_card_beyond_the_machines_area_is_refused(tmp_path, size, paper):
    result = attempt(deck_of(tmp_path, [card(1)], card={"size": size}), *CRICUT, "--paper", paper)
    assert re.search(r"deck.yaml:\d+:\d+: error\[card-too-large\]: .*Cricut", result.stderr)
    assert (result.exit_code, "`--paper letter`" in result.stderr) == (1, paper == "a4")


def test_flags_that_would_do_nothing_are_refused(tmp_path):
    deck = deck_of(tmp_path, [card(1)])
    result = attempt(deck, *CRICUT, "--flip", "short", "--offset", "1mm,0")
    assert (result.exit_code, "does not take `--flip` or `--offset`" in result.stderr) == (2, True)
    assert "`--machine` does not apply to `--to png`" in attempt(deck, "png", *CRICUT[1:]).stderr
