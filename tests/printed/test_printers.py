"""The file of saved printers."""

import json

import pytest

from tests.printed.probes import built, probe_deck
from tests.support import run, write

ENTRY = {
    "name": "attic",
    "paper_mm": [215.9, 279.4],
    "flip": "long",
    "offset_mm": [2, 1],
    "skew_degrees": 0,
    "scale": [1, 1],
}
SAVED = {"format": 1, "default": "attic", "printers": [ENTRY]}


def save(name, readings="12 9 12 9 12 9", *flags):
    return run("calibrate", "--printer", name, "--readings", readings, *flags)


def changed(**entry):
    return json.dumps({**SAVED, "printers": [{**ENTRY, **entry}]})


def test_format_1_is_what_is_written(settings_file):
    save("attic")
    assert json.loads(settings_file.read_bytes()) == SAVED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_is_read_however_an_editor_saved_it(settings_file, encoding):
    write(settings_file.parent, {settings_file.name: changed(flip="short").encode(encoding)})
    assert "short edge: moved 2 mm right and 1 mm down" in run("calibrate", "--list").stdout


def test_printers_are_added_replaced_chosen_and_forgotten(tmp_path):
    deck = probe_deck(tmp_path, rectangle=1)
    assert "No printer is saved" in run("calibrate", "--list").stdout
    save("Büro 2")
    save("Büro 2", "10 13 10 13 10 13", "--paper", "a4")
    save("attic")
    save("ATTIC", "9 10 9 10 9 10")
    assert run("calibrate", "--list").stdout.splitlines()[:5] == [
        "Büro 2",
        "  Letter paper flipped on the long edge: moved 2 mm right and 1 mm down",
        "  A4 paper flipped on the long edge: moved 3 mm up",
        "attic (the default)",
        "  Letter paper flipped on the long edge: moved 1 mm left",
    ]
    assert "`Büro 2`" in built(deck, "--printer", "büro 2")[1]
    run("calibrate", "--use", "Büro 2")
    assert "`Büro 2`" in built(deck)[1]
    assert "None is the default" in run("calibrate", "--forget", "Büro 2").stdout
    assert "orrected" not in built(deck)[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            json.dumps({"format": 2, "profiles": {}}),
            "error[newer-settings]: the saved printers are in format 2",
        ),
        ('{"format": 1,\n"default": }', "printers.json:2:12: error[damaged-settings]"),
        ("", "this is not JSON"),
        (b"\x80\x81\x82", "error[damaged-settings]"),
        ("[]", "error[damaged-settings]"),
        ('{"format": "1"}', "error[damaged-settings]"),
        ('{"format": 1}', "`printers` is missing"),
        (json.dumps({**SAVED, "default": "cellar"}), "the default `cellar` is not among them"),
        (changed(offset_mm=[2, 90]), "`90` is out of range"),
        (changed(offset_mm=[float("nan"), 0]), "`nan` is out of range"),
        (changed(scale=[0, 1]), "`0` is out of range"),
        (changed(flip="up"), "error[damaged-settings]"),
        (changed(paper_mm="a4"), "error[damaged-settings]"),
    ],
)
def test_a_file_that_cannot_be_read_is_told_and_never_overwritten(settings_file, content, message):
    write(settings_file.parent, {settings_file.name: content})
    before, result = settings_file.read_bytes(), save("office")
    assert result.exit_code == 1
    assert message in result.stderr
    assert settings_file.read_bytes() == before


def test_a_damaged_file_stops_a_build_that_would_use_it_and_no_other(settings_file, tmp_path):
    write(settings_file.parent, {settings_file.name: "{"})
    deck = probe_deck(tmp_path, rectangle=1)
    result = run("build", deck, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "--printer none" in result.stderr
    for flags in (("--printer", "none"), ("--offset", "1mm,0"), ("--layout", "fronts")):
        assert built(deck, *flags)[0].startswith(b"%PDF")


def test_a_settings_folder_that_cannot_be_made_names_the_way_out(settings_file):
    settings_file.parent.write_bytes(b"")
    result = save("attic")
    assert result.exit_code == 1
    assert "CARDGEN_CONFIG_DIR" in result.stderr
