"""`--to cut`: sheets with registration marks, and the outlines for a cutting machine to follow.

A Cricut gets pictures instead, since it prints its own marks.
"""

from __future__ import annotations

from functools import partial

from cardgen.diagnostics import counted, listing, usage_error
from cardgen.export.cropping import Cropper
from cardgen.export.cutting import SIZES, CricutPictures, outline_files
from cardgen.impose import impose_for_machine, machine_settings
from cardgen.impose.corrections import correction_for
from cardgen.impose.machines import impose_for_cricut
from cardgen.jobs import Progress
from cardgen.jobs.targets import ExportResult, proof_and_cards
from cardgen.model.deck import Deck
from cardgen.model.sheets import Artifact, is_two_sided, sheet_count
from cardgen.options import Request


def to_cut(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    if request.machine == "cricut":
        return _for_cricut(deck, request, progress)
    four_marks = request.machine == "silhouette-4"
    asked = request.over(deck.print)
    settings = machine_settings(asked)
    proof, cards = proof_and_cards(deck, request, progress)
    applied = correction_for(cards, settings, request.offset, request.printer)
    pages = impose_for_machine(
        cards, settings, deck.name, applied.correction, deck.phrases, four_marks, deck.icon_credit
    )
    document = proof.document(pages)
    Cropper(proof.painter).crop_document(document)
    duplex = settings.flip if is_two_sided(pages, settings) else "one"
    pdf = Artifact(
        f"{deck.stem}-cut.pdf", partial(document.pieces, duplex, b"", progress("Laying out", len(pages)))
    )
    sheets = sheet_count(pages)
    how = "one-sided"
    if is_two_sided(pages, settings):
        how = f"two-sided, flipping on the {settings.flip} edge"
    elif sheets < len(pages):
        how = f"the fronts and then the backs, turning the sheets on their {settings.flip} edge"
    advice = [f"Print {pdf.name} ({counted(sheets, 'sheet')}) at actual size (100%), {how}."]
    if asked.layout == "fold":
        advice.append("A fold would hide the registration marks, so these are not folded.")
    if asked.backs != settings.backs:
        advice.append("Each front comes before its back, to stay true to its outlines.")
    if applied.message:
        advice.append(applied.message)
    advice += [
        "Cut each sheet by its own SVG or DXF. positions.txt has the settings for the cutter's program."
    ]
    return ExportResult([pdf, *outline_files(pages, four_marks)], proof.diagnostics, advice)


def _for_cricut(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    others = ("margin", "flip", "backs", "spacing", "offset", "printer")
    if unused := [f"`--{name}`" for name in others if getattr(request, name) is not None]:
        raise usage_error(
            f"`--machine cricut` does not take {listing(unused, joint='or')}",
            "Design Space places and prints the pictures itself. Only `--paper` and `--layout` apply.",
        )
    settings = request.over(deck.print)
    proof, cards = proof_and_cards(deck, request, progress)
    sheets = impose_for_cricut(cards, settings)
    pictures = CricutPictures(sheets, proof.faces)
    advice = [
        f"{counted(len(pictures), 'picture')} for {counted(len(sheets), 'sheet')}.",
        "Upload each to Design Space as a Print Then Cut image, and print it from there with bleed on.",
        f"{SIZES} has the size to give each picture, and how often to print it.",
    ]
    if any(sheet.side == "back" for sheet in sheets):
        advice.append("Backs are cut separately, to glue or sleeve. `--layout fronts` leaves them out.")
    files = pictures.files(proof.painter, progress("Exporting", len(pictures)))
    return ExportResult(files, proof.diagnostics, advice)
