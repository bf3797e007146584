"""Lay cards out on sheets of paper. Pure geometry: nothing here knows what a face shows, or what a PDF is."""

from cardgen.impose.calibration import calibration_sheet, correction_from, paper_name
from cardgen.impose.registration import impose_for_machine, machine_settings
from cardgen.impose.sheets import correction_matrix, impose

__all__ = [
    "calibration_sheet",
    "correction_from",
    "correction_matrix",
    "impose",
    "impose_for_machine",
    "machine_settings",
    "paper_name",
]
