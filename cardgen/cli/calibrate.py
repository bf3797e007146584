"""`cardgen calibrate`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cardgen.cli.terminal import can_ask, plain, say, tell
from cardgen.diagnostics import DeckError, short_path, usage_error
from cardgen.model.deck import PrintSettings
from cardgen.options import Request

_Answer = TypeVar("_Answer")
_Name = Annotated[str | None, typer.Option(metavar="NAME", help="The printer that is measured.")]
_Readings = Annotated[
    str | None, typer.Option(metavar='"A B C D E F"', help="Save what the sheet's six scales show.")
]
_Use = Annotated[
    str | None, typer.Option(metavar="NAME", help="Make a saved printer the default, or `none`.")
]


def calibrate(
    request: Request,
    printer: _Name = None,
    readings: _Readings = None,
    proof: Annotated[
        bool, typer.Option("--proof", help="Write the sheet with the correction applied.")
    ] = False,
    show: Annotated[bool, typer.Option("--list", help="Show the saved printers.")] = False,
    use: _Use = None,
    forget: Annotated[str | None, typer.Option(metavar="NAME", help="Remove a saved printer.")] = None,
) -> None:
    """Line up the backs with the fronts on your printer.

    Writes a test sheet to print on both sides and hold to the light. In a terminal it then asks what the
    sheet shows, and saves a correction that `build` applies from then on.
    """
    from cardgen.jobs.calibrate import parse_readings
    from cardgen.storage.printers import read_printers, save_printers

    if sum((readings is not None, proof, show, use is not None, forget is not None)) > 1:
        raise usage_error("give only one of `--readings`, `--proof`, `--list`, `--use` and `--forget`")
    settings = request.over(PrintSettings())
    if use is not None:
        save_printers(read_printers().using(use))
    if forget is not None:
        save_printers(read_printers().without(forget))
    if show or use is not None or forget is not None:
        _list()
    elif readings is not None:
        _save(printer, parse_readings(readings), settings)
    elif proof:
        _write_proof(printer, request.output, settings)
    else:
        _test(printer, request.output, settings)


def _test(printer: str | None, output: Path, settings: PrintSettings) -> None:
    from cardgen.impose.corrections import calibrate_command
    from cardgen.jobs.calibrate import FIRST_NAME, printer_name, write_test_sheet
    from cardgen.storage.printers import read_printers

    printer = None if printer is None else printer_name(printer)
    _advise("Test sheet", write_test_sheet(output, settings), settings)
    if not can_ask():
        say("Then follow the steps on it, and give its six readings:")
        say(f'  {calibrate_command(printer, settings)} --readings "A B C D E F"')
        return
    default = read_printers().default or FIRST_NAME
    if not typer.confirm("Do you have the printed sheet in hand?"):
        say(f"When you have, run: {calibrate_command(printer, settings)}")
    elif not typer.confirm("Does a bank card end at 100, both across and down?"):
        say("Nothing was saved. Choose actual size in the print dialog, and print the sheet again.")
        say("If only one way is off, the printer stretches the page: try another tray or paper type.")
    elif not typer.confirm('Against the light, is the spot in the box "Flip is right"?'):
        say(f"Nothing was saved. Choose the {settings.flip} edge in the print dialog, and print it again.")
        say("If you turn sheets by hand, feed the other end first.")
    else:
        readings, question = _ask_readings(settings), "A name for this printer"
        name = printer or _until_valid(lambda: printer_name(typer.prompt(question, default=plain(default))))
        _save(name, readings, settings)


def _ask_readings(settings: PrintSettings) -> list[float]:
    from cardgen.impose import LETTERS, PERFECT, correction_from
    from cardgen.jobs.calibrate import parse_reading

    def one(letter: str) -> float:
        return _until_valid(lambda: parse_reading(typer.prompt(f"  Scale {letter}")))

    def ask_readings() -> list[float]:
        say(f"Where does the line from the back cross each scale? Perfect is {PERFECT}; halves help.")
        readings = [one(letter) for letter in LETTERS]
        correction_from(readings, settings.paper, settings.flip)
        return readings

    return _until_valid(ask_readings)


def _until_valid(ask: Callable[[], _Answer]) -> _Answer:
    """Ask again after a mistake, so that it does not cost the earlier answers."""

    while True:
        try:
            return ask()
        except DeckError as mistake:
            tell(mistake.diagnostics)


def _save(printer: str | None, readings: list[float], settings: PrintSettings) -> None:
    from cardgen.impose.corrections import calibrate_command, describe_correction, paper_and_flip
    from cardgen.jobs.calibrate import save_readings

    saved = save_readings(printer, readings, settings)
    say(f"Saved `{saved.printer}` for {paper_and_flip(saved.paper, saved.flip)}.", "green", bold=True)
    correction = describe_correction(saved.correction)
    say(f"  `build` now corrects for this printer: each second side is {correction}.")
    say(f"  To see that it worked: {calibrate_command(saved.printer, settings)} --proof")


def _write_proof(printer: str | None, output: Path, settings: PrintSettings) -> None:
    from cardgen.impose import PERFECT
    from cardgen.jobs.calibrate import saved_calibration, write_test_sheet

    saved = saved_calibration(printer, settings)
    _advise(f"Proof for `{saved.printer}`", write_test_sheet(output, settings, saved), settings)
    say(f"Against the light, every scale should now read {PERFECT}.")


def _advise(what: str, path: Path, settings: PrintSettings) -> None:
    from cardgen.impose.corrections import paper_and_flip

    say(f"{what}: {short_path(path)}", "green", bold=True)
    say(f"  Print it at actual size (100%), two-sided, on {paper_and_flip(settings.paper, settings.flip)}.")
    say("  Use plain paper, which lets light through, and turn it the way that you will turn the cards.")
    say("  For other paper or the other edge, give --paper or --flip.")


def _list() -> None:
    from cardgen.impose.corrections import describe_correction, paper_and_flip
    from cardgen.storage.printers import printers_file, read_printers

    printers = read_printers()
    for name in printers.names:
        say(name + (" (the default)" if name == printers.default else ""), bold=True)
        for item in printers.calibrations:
            if item.printer == name:
                say(f"  {paper_and_flip(item.paper, item.flip)}: {describe_correction(item.correction)}")
    if not printers.names:
        say("No printer is saved. Run `cardgen calibrate` to measure one.")
    elif not printers.default:
        say("None is the default, so `build` corrects only with --printer.")
    say(f"Printers are kept in {printers_file()}")
