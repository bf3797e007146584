"""Lay cards out on sheets of paper. Pure geometry: nothing here knows what a face shows, or what a PDF is."""

from cardgen.impose.calibration import LETTERS, PERFECT, calibration_sheet, correction_from
from cardgen.impose.grid import is_board, needless_splits
from cardgen.impose.machines import impose_for_machine, machine_settings
from cardgen.impose.sheets import impose

__all__ = [
    "LETTERS",
    "PERFECT",
    "calibration_sheet",
    "correction_from",
    "impose",
    "impose_for_machine",
    "is_board",
    "machine_settings",
    "needless_splits",
]
