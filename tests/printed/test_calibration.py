"""`cardgen calibrate`, tried on a printer that exists only as a known drift of the second side."""

import json
import math

import numpy as np
import pytest

from tests.printed.probes import MM, built, misses, probe_deck, worst_miss
from tests.printed.reading import pages_of, places_of, turned_over
from tests.support import pdf_text, run

SHIFTED = "12 9 12 9 12 9"


def printer(right, down, degrees=0, wider=0, taller=0):
    """Where it puts the points of a second side. It turns them about a corner, as a feed roller might."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return lambda points: (
        points * (1 + wider, 1 + taller) @ [[cos, sin], [-sin, cos]] + (right * MM, down * MM)
    )


def sheet(folder, *flags):
    result = run("calibrate", "-o", folder, *flags)
    assert result.exit_code == 0, result.stderr
    return (folder / ("calibration-proof.pdf" if "--proof" in flags else "calibration.pdf")).read_bytes()


def read_against_the_light(pdf, drift, edge):
    """For each lettered scale, the number at which a line from the back crosses it."""
    front, back = pages_of(pdf)
    lines = [turned_over(drift(mark.points), back.size, edge) for mark in back.marks if mark.width]
    scales = [mark.runs for mark in front.marks if len(mark.runs) == 22]

    def nearest(text, point):
        return min(math.dist(place, point) for place in places_of(pdf, 0, text))

    readings = []
    for letter in "ABCDEF":
        zero, twenty = min((runs[0] for runs in scales), key=lambda ends: nearest(letter, ends[0]))
        assert max(nearest("0", zero), nearest("20", twenty)) < 6 * MM
        start, end = min(lines, key=lambda line: math.dist(line.mean(axis=0), (zero + twenty) / 2))
        along, on_line = np.linalg.solve(np.column_stack([twenty - zero, start - end]), start - zero)
        assert 0 <= along <= 1
        assert 0 <= on_line <= 1
        readings.append(20 * along)
    return np.array(readings)


@pytest.fixture
def deck(tmp_path):
    return probe_deck(tmp_path, rectangle=6)


@pytest.mark.parametrize(
    ("paper", "flip", "drift"),
    [
        ("letter", "long", printer(2, -1)),
        ("letter", "short", printer(-6, 6)),
        ("a4", "long", printer(6, -6, 0.4)),
        ("a4", "short", printer(-1.3, 2.2, -0.5, 0.004, -0.006)),
    ],
)
def test_the_readings_typed_in_cancel_the_drift(deck, tmp_path, paper, flip, drift):
    flags = ("--paper", paper, "--flip", flip)
    assert worst_miss(built(deck, *flags)[0], flip, drift) > 1.5
    readings = read_against_the_light(sheet(tmp_path, *flags), drift, flip)
    # Read to half a millimetre, as a person can, and then exactly.
    for step, left in ((0.5, 0.5), (0.01, 0.1)):
        typed = " ".join(f"{round(reading / step) * step:.2f}" for reading in readings)
        assert run("calibrate", *flags, "--printer", "attic", "--readings", typed).exit_code == 0
        pdf, said = built(deck, *flags)
        assert "Corrected for the printer `attic`" in said
        assert worst_miss(pdf, flip, drift) < left
    proof = sheet(tmp_path, *flags, "--proof")
    assert read_against_the_light(proof, drift, flip) == pytest.approx(10, abs=0.1)


def test_with_backs_first_it_is_the_fronts_that_are_corrected(deck):
    run("calibrate", "--readings", SHIFTED)
    back, front = pages_of(built(deck, "--backs", "before")[0])
    drift = printer(-2, -1)
    drifted = front._replace(shapes=[it._replace(runs=[drift(it.points)]) for it in front.shapes])
    assert max(misses(drifted, back, "long").values()) < 0.1


@pytest.mark.parametrize("asked", ["long", "short"])
@pytest.mark.parametrize("turned", ["long", "short"])
def test_the_spot_tells_the_flip_edge_even_through_drift(tmp_path, asked, turned):
    pdf = sheet(tmp_path, "--flip", asked)
    front, back = pages_of(pdf)
    [spot] = [turned_over(printer(6, 6)(mark.points), back.size, turned) for mark in back.marks if mark.fill]
    [label] = places_of(pdf, 0, "Flip is right" if asked == turned else "Flip is wrong")
    boxes = [(mark.points.min(axis=0), mark.points.max(axis=0)) for mark in front.marks]
    [(low, high)] = [(low, high) for low, high in boxes if (low < label).all() and (label < high).all()]
    assert ((low < spot) & (spot < high)).all()


@pytest.mark.parametrize("percent", [95, 100, 105])
@pytest.mark.parametrize("axis", [0, 1], ids=["across", "down"])
def test_a_bank_card_ends_at_the_size_that_was_printed(tmp_path, percent, axis):
    pdf = sheet(tmp_path)
    lines = [it.points for it in pages_of(pdf)[0].marks if len(it.points) == 2]
    [rule] = [it for it in lines if abs(np.ptp(it[:, axis]) - 85.6 * MM) < 0.05]
    aside = rule[0, 1 - axis]
    ticks = [it[0, axis] for it in lines if min(it[:, 1 - axis]) < aside < max(it[:, 1 - axis])]
    [end] = [at for at in ticks if abs((at - min(ticks)) * percent / 100 - 85.6 * MM) < 0.05]
    beside = [it for it in places_of(pdf, 0, str(percent)) if abs(it[1 - axis] - aside) < 9 * MM]
    assert [0 < end - number[axis] < 5 for number in beside] == [True]


def test_an_offset_moves_the_second_side_right_and_down_and_wins_over_a_saved_printer(deck):
    plain = pages_of(built(deck)[0])
    run("calibrate", "--readings", SHIFTED)
    pdf, said = built(deck, "--offset", "1mm,-0.5mm")
    assert "moved 1 mm right and 0.5 mm up, by --offset" in said
    for before, after, by in zip(plain, pages_of(pdf), [(0, 0), (1, -0.5)], strict=True):
        for old, new in zip(before.shapes + before.marks, after.shapes + after.marks, strict=True):
            assert np.allclose((new.points - old.points) / MM, by, atol=0.001)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--offset", "1mm"], "`1mm` is not an offset"),
        (["--offset", "1,2"], "`1,2` is not an offset"),
        (["--offset", "2in,0"], "is more than 25 mm"),
        (["--offset", "1mm,0", "--printer", "attic"], "both set the correction"),
        (["--printer", "atic"], "Did you mean `attic`?"),
        (
            ["--printer", "attic", "--paper", "a4"],
            "Run `cardgen calibrate --paper a4 --flip long --printer attic`",
        ),
    ],
)
def test_a_correction_that_cannot_be_had_stops_the_build(deck, tmp_path, flags, message):
    run("calibrate", "--readings", SHIFTED, "--printer", "attic")
    result = run("build", deck, "-o", tmp_path / "out", *flags)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--printer", "none"], ""),
        (["--paper", "a4"], "Not corrected: the printer `default` is not calibrated for A4"),
        (["--flip", "short"], "is not calibrated for Letter paper flipped on the short edge"),
        (["--layout", "fold"], ""),
    ],
)
def test_a_correction_holds_only_where_it_was_measured(deck, flags, said):
    before, _ = built(deck, *flags)
    run("calibrate", "--readings", SHIFTED)
    after, told = built(deck, *flags)
    assert after == before
    assert said in told
    assert "Corrected" not in told


@pytest.mark.parametrize(
    "typed", ["12,9,12,9,12,9", "12, 9, 12, 9, 12, 9", "12,0 9,0 12 9 12. 9", "12;9;12;9;12;9"]
)
def test_readings_may_be_typed_in_any_usual_way(typed):
    assert "moved 2 mm right and 1 mm down." in run("calibrate", "--readings", typed).stdout


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--readings", "10 10 10"], 2, "is not 6 readings"),
        (["--readings", "10 10 10 10 10 -2"], 2, "`-2` is not a reading"),
        (["--readings", "10 10 10 10 10 21"], 2, "`21` is not a reading"),
        (["--readings", "12 9 12 9 2 9"], 1, "error[readings-disagree]: the readings contradict"),
        (
            ["--readings", "0 10 20 10 10 10"],
            1,
            "error[readings-disagree]: by these readings the two sides differ in size",
        ),
        (["--readings", SHIFTED, "--printer", "None"], 2, "cannot be named"),
        (["--printer", " "], 2, "cannot be named"),
        (["--proof"], 2, "there is no saved printer"),
        (["--proof", "--list"], 2, "give only one of"),
        (["--paper", "100x150mm"], 1, "error[paper-too-small]"),
    ],
)
def test_slips_save_nothing(tmp_path, flags, status, message):
    result = run("calibrate", "-o", tmp_path / "out", *flags)
    assert result.exit_code == status
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def answering(folder, monkeypatch, answers):
    monkeypatch.setattr("cardgen.cli.calibrate.can_ask", lambda: True)
    return run("calibrate", "-o", folder, input="\n".join(answers.split()) + "\n")


def test_in_a_terminal_it_asks_and_a_slip_costs_no_other_answer(tmp_path, monkeypatch, settings_file):
    result = answering(tmp_path, monkeypatch, f"y y y  12 x 9 12 9 2 9  {SHIFTED}  none Attic")
    assert result.exit_code == 0
    assert [word in result.stderr for word in ("`x` is not a reading", "contradict", "cannot be named")] == [
        True
    ] * 3
    [saved] = json.loads(settings_file.read_bytes())["printers"]
    assert (saved["name"], saved["offset_mm"]) == ("Attic", [2, 1])


@pytest.mark.parametrize(
    ("answers", "cure"), [("n", "When you have"), ("y n", "actual size"), ("y y n", "long edge")]
)
def test_a_sheet_that_was_printed_wrongly_is_not_read(tmp_path, monkeypatch, settings_file, answers, cure):
    assert cure in answering(tmp_path, monkeypatch, answers).stdout.split("[y/N]")[-1]
    assert not settings_file.exists()


def test_the_sheet_names_the_command_that_reads_it(tmp_path):
    assert "cardgen calibrate --paper a4 --flip short" in pdf_text(
        sheet(tmp_path, "--paper", "a4", "--flip", "short")
    )
