"""The `calibrate` job: write the printer test sheet, and save what it shows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cardgen.diagnostics import usage_error
from cardgen.export.pdf import Document, Painter
from cardgen.impose import LETTERS, PERFECT, calibration_sheet, correction_from
from cardgen.impose.corrections import not_calibrated
from cardgen.model.deck import PrintSettings
from cardgen.model.sheets import Artifact
from cardgen.storage.output import write_files
from cardgen.storage.printers import NO_PRINTER, Calibration, read_printers, save_printers
from cardgen.text.lines import bundled_measurer, set_label

FIRST_NAME = "default"


def write_test_sheet(output: Path, settings: PrintSettings, proving: Calibration | None = None) -> Path:
    return write_files(output, [calibration_pdf(settings, proving)])[0]


def calibration_pdf(settings: PrintSettings, proving: Calibration | None) -> Artifact:
    """The sheet that a printer is measured with. With `proving`, that correction is applied."""
    pages = calibration_sheet(settings.paper, settings.flip, proving.correction if proving else None)
    lettering = partial(set_label, bundled_measurer())
    document = Document(Painter(), "cardgen printer test")
    for page in pages:
        document.add_sheet(page, {}, lettering)
    name = f"calibration{'-proof' if proving else ''}.pdf"
    return Artifact(name, document.finish(settings.flip))


def saved_calibration(name: str | None, settings: PrintSettings) -> Calibration:
    """Raises DeckError if that printer, or the default one, has none for this paper and flip."""
    printers = read_printers()
    printer = printers.known(name or printers.default or FIRST_NAME)
    if found := printers.find(printer, settings.paper, settings.flip):
        return found
    raise usage_error(*not_calibrated(printer, settings))


def save_readings(name: str | None, readings: Sequence[float], settings: PrintSettings) -> Calibration:
    """Save the correction under that printer's name, or the default one's. Raises DeckError."""
    printers = read_printers()
    printer = printers.spelled(printer_name((printers.default or FIRST_NAME) if name is None else name))
    correction = correction_from(readings, settings.paper, settings.flip)
    calibration = Calibration(printer, settings.paper, settings.flip, correction)
    save_printers(printers.with_calibration(calibration))
    return calibration


def printer_name(text: str) -> str:
    """A name as it is saved. Raises DeckError if no printer can have it."""
    name = " ".join(text.split())
    if name.lower() in ("", NO_PRINTER) or not name.isprintable():
        raise usage_error(f"a printer cannot be named `{name}`", "Choose a name such as `office`.")
    return name


def parse_readings(text: str) -> list[float]:
    """Six numbers. Where spaces part them, a comma inside one is its decimal sign. Raises DeckError."""
    words = [word.strip(",") for word in re.split(r"[\s;]+", text) if word.strip(",")]
    if len(words) == 1:
        words = words[0].split(",")
    if len(words) != len(LETTERS):
        hint = 'Give scales A to F in order, as in `--readings "10 9.5 10 11 10 11"`.'
        raise usage_error(f"`{text}` is not {len(LETTERS)} readings", hint)
    return [parse_reading(word) for word in words]


def parse_reading(word: str) -> float:
    """A number read off the test sheet. Raises DeckError if it is not on the scale."""
    number = word.strip().replace(",", ".")
    if not re.fullmatch(r"\d{1,2}(\.\d*)?|\.\d+", number, re.ASCII) or float(number) > 2 * PERFECT:
        hint = f"Give the number on the scale, from 0 to {2 * PERFECT}, such as `8.5`. Perfect is {PERFECT}."
        raise usage_error(f"`{word}` is not a reading", hint)
    return float(number)
