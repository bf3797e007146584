"""`--to cut`: sheets with registration marks, and the outlines for a cutting machine to follow."""

from __future__ import annotations

from cardgen.diagnostics import counted
from cardgen.export.cut_files import outline_files
from cardgen.impose import impose_for_machine, machine_settings
from cardgen.model.deck import Deck
from cardgen.model.sheets import Artifact, sheet_count
from cardgen.pipeline.build import cards_pdf, settings_for
from cardgen.pipeline.corrections import correction_for, parse_offset
from cardgen.pipeline.instructions import is_two_sided
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards
from cardgen.text.phrases import phrases_for


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    asked = settings_for(deck, request.flags)
    settings = machine_settings(asked)
    proof, cards = proof_and_cards(deck, request, progress)
    applied = correction_for(cards, settings, parse_offset(request.offset), request.printer)
    pages = impose_for_machine(cards, settings, deck.name, applied.correction, phrases_for(deck))
    pdf = Artifact(f"{deck.stem}-cut.pdf", cards_pdf(proof, pages, settings, progress))
    sheets = sheet_count(pages)
    how = "one-sided"
    if is_two_sided(pages, settings):
        how = f"two-sided, flipping on the {settings.flip} edge"
    elif sheets < len(pages):
        how = f"the fronts and then the backs, turning the sheets on their {settings.flip} edge"
    advice = [
        f"Print {pdf.name} ({counted(sheets, 'sheet')}) at actual size (100%), {how}.",
        "A fold would hide the registration marks, so these are not folded." * (asked.layout == "fold"),
        "Each front comes before its back, to stay true to its outlines." * (asked.backs != settings.backs),
        applied.message,
        "Cut each sheet by its own SVG or DXF. positions.txt has the settings for the cutter's program.",
    ]
    return ExportResult([pdf, *outline_files(pages)], proof.diagnostics, [line for line in advice if line])
