"""Which printer correction a build applies, and how it says so."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.diagnostics import usage_error
from cardgen.model.deck import Card, Correction, PrintSettings
from cardgen.model.geometry import MM, Point, decimal, paper_name, paper_text
from cardgen.storage.printers import NO_PRINTER, read_printers


class AppliedCorrection(NamedTuple):
    """`message` is a sentence for the user, or empty where no correction was in question."""

    correction: Correction | None = None
    message: str = ""


def correction_for(
    cards: Sequence[Card], settings: PrintSettings, offset: Correction | None, printer: str | None
) -> AppliedCorrection:
    """`offset` if given, else what is saved for `printer` or the default one. Raises DeckError."""
    skipped = printer is not None and printer.lower() == NO_PRINTER
    asked = printer is not None and not skipped
    if offset and asked:
        raise usage_error("`--offset` and `--printer` both set the correction", "Give only one of them.")
    if settings.layout != "duplex" or not any(card.back for card in cards):
        return AppliedCorrection(message="There is no second side to correct." if offset or asked else "")
    if offset:
        return AppliedCorrection(offset, f"Each second side is {describe_correction(offset)}, by --offset.")
    if skipped:
        return AppliedCorrection()
    printers = read_printers()
    if not (name := printers.default if printer is None else printers.known(printer)):
        return AppliedCorrection()
    if saved := printers.find(name, settings.paper, settings.flip):
        correction = describe_correction(saved.correction)
        message = f"Corrected for the printer `{name}`: each second side is {correction}."
        return AppliedCorrection(
            saved.correction, f"{message} To leave that out, add --printer {NO_PRINTER}."
        )
    message, hint = not_calibrated(name, settings)
    if asked:
        raise usage_error(message, hint)
    return AppliedCorrection(message=f"Not corrected: {message}. {hint}")


def not_calibrated(printer: str, settings: PrintSettings) -> tuple[str, str]:
    """A message and its hint."""
    message = f"the printer `{printer}` is not calibrated for {paper_and_flip(settings.paper, settings.flip)}"
    return message, f"Run `{calibrate_command(printer, settings)}`."


def calibrate_command(printer: str | None, settings: PrintSettings) -> str:
    command = f"cardgen calibrate --paper {paper_name(settings.paper)} --flip {settings.flip}"
    if not printer:
        return command
    return f"{command} --printer " + (printer if re.fullmatch(r"[\w.-]+", printer) else f'"{printer}"')


def paper_and_flip(paper: Point, flip: str) -> str:
    return f"{paper_text(paper)} paper flipped on the {flip} edge"


def describe_correction(correction: Correction) -> str:
    """`moved 1 mm right and 0.5 mm up, turned 0.2 degrees clockwise`."""

    def amounts(*parts: tuple[float, str, str]) -> str:
        kept = ((decimal(abs(size), 2), more if size > 0 else less) for size, more, less in parts)
        return " and ".join(size + way for size, way in kept if size != "0")

    right, down = (length / MM for length in correction.offset)
    wider, taller = (100 * (factor - 1) for factor in correction.scale)
    steps = {
        "moved": amounts((right, " mm right", " mm left"), (down, " mm down", " mm up")),
        "turned": amounts((correction.skew, " degrees clockwise", " degrees anticlockwise")),
        "made": amounts((wider, "% wider", "% narrower"), (taller, "% taller", "% shorter")),
    }
    return ", ".join(f"{verb} {how}" for verb, how in steps.items() if how) or "left where it is"
