"""`export --to cut`: the outlines against the PDF that they belong to."""

import re
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest

from tests.printed.probes import INCH, MM, TRIM, misses, parts, probe_deck
from tests.printed.reading import curve, distances, pages_of, pixels_of
from tests.support import run


def exported(folder, *flags, **counts):
    result = run("export", probe_deck(folder, **counts), "--to", "cut", "-o", folder, *flags)
    assert result.exit_code == 0, result.stderr
    return folder / "probe/cut", (folder / "probe/cut/probe-cut.pdf").read_bytes(), result.stdout


def from_svg(path, size):
    root = ElementTree.parse(path).getroot()
    width, height = root.get("viewBox").split()[2:]
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert (float(width) * MM, float(height) * MM) == pytest.approx(size, abs=0.01)
    for element in root.findall(".//{*}path"):
        assert element.get("d").endswith("Z")
        points = []
        for verb, numbers in re.findall(r"([MLC])([^A-Z]+)", element.get("d")):
            pairs = list(np.array(numbers.split(), float).reshape(-1, 2))
            points += list(curve([points[-1], *pairs])) if verb == "C" else pairs
        yield np.array(points) * MM


def from_dxf(path, size):
    drawing = ezdxf.readfile(path)
    assert not drawing.audit().has_errors
    for line in drawing.modelspace():
        assert line.is_closed
        yield np.array([(x * MM, size[1] - y * MM) for x, y, _ in line.points()])


@pytest.mark.parametrize(
    "flags", [[], ["--paper", "a4", "--spacing", "touching", "--flip", "short"]], ids=str
)
def test_outlines_lie_on_the_trim_lines_but_for_their_round_corners(tmp_path, flags):
    folder, pdf, _ = exported(tmp_path, *flags, rectangle=7, hexagon=3, circle=3)
    pages, numbers = pages_of(pdf), []
    for sheet, (front, back) in enumerate(zip(pages[::2], pages[1::2], strict=True), 1):
        assert max(misses(front, back, "short" if flags else "long").values()) < 0.1
        trims = parts(front, "front", TRIM)
        numbers += trims
        for read, suffix in ((from_svg, "svg"), (from_dxf, "dxf")):
            cuts = read(folder / f"sheet-{sheet}.{suffix}", front.size)
            for (number, trim), cut in zip(trims.items(), cuts, strict=True):
                off = distances(cut, trim)
                if number > 10:
                    assert off.max() < 0.05 * MM
                    assert distances(trim, cut).max() < 0.05 * MM
                    continue
                assert distances((trim[1:] + trim[:-1]) / 2, cut).max() < 0.01 * MM
                to_corner = np.linalg.norm(cut[:, None] - trim, axis=2).min(axis=1)
                assert (off[to_corner > INCH / 8 - 0.01] < 0.01 * MM).all()
                # How far an arc of 1/8 in passes from the corner that it replaces.
                half_angle = np.radians(45 if number <= 7 else 60)
                assert distances(trim, cut) == pytest.approx(INCH / 8 * (1 / np.sin(half_angle) - 1), abs=0.1)
    assert numbers == list(range(1, 14))


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_registration_marks_stand_on_clear_paper_around_all_the_cuts(tmp_path, paper):
    _, pdf, _ = exported(tmp_path, "--paper", paper, "--layout", "fronts", rectangle=8, hexagon=8)
    for index, page in enumerate(pages_of(pdf)):
        right, bottom = np.array(page.size) / MM - 10
        square, upper, lower = page.marks[-3:]
        assert square.fill == (0, 0, 0)
        assert np.allclose(
            [square.points.min(axis=0), square.points.max(axis=0)], np.array([[10], [15]]) * MM, atol=0.01
        )
        assert np.allclose(upper.points / MM, [(right - 20, 10), (right, 10), (right, 30)], atol=0.01)
        assert np.allclose(lower.points / MM, [(10, bottom - 20), (10, bottom), (30, bottom)], atol=0.01)
        assert [upper.width, lower.width] == pytest.approx([0.3 * MM] * 2, abs=0.01)
        for trim in parts(page, "front", TRIM).values():
            assert ((trim / MM > 9.99) & (trim / MM < (right + 0.01, bottom + 0.01))).all()
        inked, zone = pixels_of(pdf, index, 1).min(axis=2) < 250, int(32 * MM)
        for mark, corner in (
            (square, np.s_[:zone, :zone]),
            (upper, np.s_[:zone, -zone:]),
            (lower, np.s_[-zone:, :zone]),
        ):
            here = np.zeros_like(inked)
            here[corner] = True
            spots = np.argwhere(inked & here)[:, ::-1] + 0.5
            assert distances(spots, np.vstack([mark.points, mark.points[::-1]])).max() < (
                8 if mark.fill else 2
            )


def test_a_correction_never_moves_the_fronts_off_their_outlines(tmp_path):
    _, plain, _ = exported(tmp_path, rectangle=1)
    _, pdf, said = exported(
        tmp_path, "--offset", "3mm,0", "--backs", "before", "--layout", "fold", rectangle=1
    )
    (front, back), (same, _) = pages_of(pdf), pages_of(plain)
    assert np.allclose(parts(front, "front", TRIM)[1], parts(same, "front", TRIM)[1])
    assert misses(front, back, "long")[1] == pytest.approx(3, abs=0.01)
    assert [words in said for words in ("not folded", "Each front comes before", "3 mm right")] == [True] * 3


def test_the_note_gives_each_sheets_place_and_tells_which_are_alike(tmp_path):
    folder, pdf, _ = exported(tmp_path, rectangle=13)
    note = (folder / "positions.txt").read_text(encoding="utf-8")
    assert "sheet-2: the same as sheet-1" in note
    [trim] = parts(pages_of(pdf)[4], "front", TRIM).values()
    told = [float(number) for number in re.findall(r"([\d.]+) mm", note.split("sheet-3")[1])]
    assert told == pytest.approx([*trim.min(axis=0) / MM, *np.ptp(trim, axis=0) / MM], abs=0.01)


def test_four_marks_are_an_l_in_each_corner_around_the_same_cuts(tmp_path):
    folder, usual, _ = exported(tmp_path, "--paper", "a4", rectangle=8)
    cuts = (folder / "sheet-1.svg").read_bytes()
    assert exported(tmp_path, "--paper", "a4", "--machine", "silhouette", rectangle=8)[1] == usual
    _, pdf, _ = exported(tmp_path, "--paper", "a4", "--machine", "silhouette-4", rectangle=8)
    marks = pages_of(pdf)[0].marks[-4:]
    wanted = [
        [(10, 30), (10, 10), (30, 10)],
        [(180, 10), (200, 10), (200, 30)],
        [(10, 267), (10, 287), (30, 287)],
        [(180, 287), (200, 287), (200, 267)],
    ]
    assert np.allclose([mark.points / MM for mark in marks], wanted, atol=0.01)
    assert [mark.width for mark in marks] == pytest.approx([0.3 * MM] * 4, abs=0.01)
    inked, zone = pixels_of(pdf, 0, 1).min(axis=2) < 250, int(32 * MM)
    inked[zone:-zone], inked[:, zone:-zone] = False, False
    spots = np.argwhere(inked)[:, ::-1] + 0.5
    assert np.min([distances(spots, mark.points) for mark in marks], axis=0).max() < 2
    assert (folder / "sheet-1.svg").read_bytes() == cuts
    assert "all four corners" in (folder / "positions.txt").read_text(encoding="utf-8")
