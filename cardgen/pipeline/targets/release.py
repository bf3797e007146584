"""`--to release`: the files that a designer uploads for others to print."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from cardgen.diagnostics import DeckError, Diagnostic, counted, merged
from cardgen.model.deck import Deck
from cardgen.model.geometry import paper_name
from cardgen.model.sheets import Artifact
from cardgen.pipeline.build import settings_for
from cardgen.pipeline.decks import in_languages, told_in
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.release.cover import PICTURE_SIZE, cover_artwork, cover_picture
from cardgen.pipeline.release.edition import edition
from cardgen.pipeline.targets import ExportOptions, ExportResult, proof_and_cards, require_translated

PAPERS = ("letter", "a4")
COVER = "cover.png"


def export(deck: Deck, request: ExportOptions, progress: Progress) -> ExportResult:
    """`--paper`, `--low-ink` and `--lang` each narrow it to what they name."""
    languages, inks, papers = _editions(deck, request)
    require_translated(languages, request)
    pdfs, covers, problems = list[Artifact](), list[Artifact](), list[Diagnostic]()
    for translated, low_ink in product(languages, inks):
        try:
            proof, cards = proof_and_cards(translated, replace(request, low_ink=low_ink), progress)
            for paper in papers:
                made = edition(proof, cards, {**request.flags, "paper": paper})
                proof = proof.with_problems(made.diagnostics)
                proof.require_printable(request.strict, request.force)
                pdfs.append(Artifact(_pdf_name(translated, low_ink, paper), made.pdf))
        except DeckError as failure:
            raise DeckError(*told_in(translated, failure.diagnostics)) from None
        if not covers:
            covers.append(Artifact(COVER, cover_picture(proof, cover_artwork(proof, made.sets))))
        problems += told_in(translated, proof.diagnostics)
    archive = Artifact(f"{deck.stem}.zip", _zipped([*pdfs, *covers]))
    advice = [
        *(f"{pdf.name} ({_megabytes(pdf)})" for pdf in pdfs),
        f"{archive.name} ({_megabytes(archive)}) holds the {counted(len(pdfs), 'PDF')} and the cover.",
        "{} is {} x {} px, for the game's page.".format(COVER, *PICTURE_SIZE),
        "Keep these files: with one as --since, the next version prints only what changed.",
    ]
    return ExportResult([*pdfs, *covers, archive], merged(problems), advice)


def pdf_names(deck: Deck, request: ExportOptions) -> set[str]:
    return {_pdf_name(*choice) for choice in product(*_editions(deck, request))}


def narrowing(deck: Deck, request: ExportOptions) -> list[str]:
    """The languages, the paper and the ink, where not all are asked for, as parts of a folder's name."""
    decks, inks, papers = _editions(deck, request)
    words = sorted(it.language for it in decks) if len(decks) < len(deck.languages) else []
    if len(papers) == 1:
        words.append(_paper_word(deck, papers[0]))
    return words if len(inks) > 1 else [*words, "low-ink"]


def _editions(deck: Deck, request: ExportOptions) -> tuple[list[Deck], list[bool], Sequence[str]]:
    settings_for(deck, request.flags)  # A mistyped flag is told before the drawing, not after it.
    return (
        in_languages(deck, request.lang or (None if deck.translation else "all")),
        [True] if request.low_ink else [False, True],
        [request.flags["paper"]] if "paper" in request.flags else PAPERS,
    )


def _paper_word(deck: Deck, paper: str) -> str:
    return paper if paper in PAPERS else paper_name(settings_for(deck, {"paper": paper}).paper)


def _pdf_name(deck: Deck, low_ink: bool, paper: str) -> str:
    size = _paper_word(deck, paper)
    return f"{deck.stem}-{size}{'-low-ink' if low_ink else ''}.pdf"


def _megabytes(file: Artifact) -> str:
    return f"{max(0.1, len(file.data) / 1e6):.1f} MB"


def _zipped(files: Sequence[Artifact]) -> bytes:
    """The files are packed already. They carry no date, so the same deck gives the same ZIP."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, file.data)
    return buffer.getvalue()
