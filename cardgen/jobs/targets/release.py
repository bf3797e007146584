"""`--to release`: the files that a designer uploads for others to print."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from cardgen.diagnostics import DeckError, Diagnostic, counted, merged
from cardgen.jobs import Progress
from cardgen.jobs.decks import in_languages, told_in
from cardgen.jobs.targets import ExportResult, proof_and_cards, require_translated
from cardgen.jobs.targets.edition import PICTURE_SIZE, cover_artwork, cover_picture, edition
from cardgen.model.deck import Deck
from cardgen.model.geometry import PAPER_SIZES, Point, paper_name
from cardgen.model.sheets import Artifact
from cardgen.options import Request
from cardgen.storage.output import zipped

PAPERS = (PAPER_SIZES["letter"], PAPER_SIZES["a4"])
COVER = "cover.png"


def to_release(deck: Deck, request: Request, progress: Progress) -> ExportResult:
    """`--paper`, `--low-ink` and `--lang` each narrow it to what they name."""
    languages, inks, papers = editions(deck, request)
    require_translated(languages, request)
    pdfs, covers, problems = list[Artifact](), list[Artifact](), list[Diagnostic]()
    for translated, low_ink in product(languages, inks):
        try:
            proof, cards = proof_and_cards(translated, replace(request, low_ink=low_ink), progress)
            for paper in papers:
                made = edition(proof, cards, replace(request, paper=paper))
                proof = proof.with_problems(made.diagnostics)
                proof.require_printable(request.strict, request.force)
                pdfs.append(Artifact(pdf_name(translated, low_ink, paper), made.pdf))
        except DeckError as failure:
            raise DeckError(*told_in(translated, failure.diagnostics)) from None
        if not covers:
            covers.append(Artifact(COVER, cover_picture(proof, cover_artwork(proof, made.sets))))
        problems += told_in(translated, proof.diagnostics)
    archive = Artifact(f"{deck.stem}.zip", zipped([*pdfs, *covers]))
    advice = [
        *(f"{pdf.name} ({_megabytes(pdf)})" for pdf in pdfs),
        f"{archive.name} ({_megabytes(archive)}) holds the {counted(len(pdfs), 'PDF')} and the cover.",
        "{} is {} x {} px, for the game's page.".format(COVER, *PICTURE_SIZE),
        "Keep a copy of these files, since the next release replaces them.",
        "With one as --since, the next version prints only what changed.",
    ]
    return ExportResult([*pdfs, *covers, archive], merged(problems), advice)


def pdf_names(deck: Deck, request: Request) -> set[str]:
    return {pdf_name(*choice) for choice in product(*editions(deck, request))}


def narrowing(deck: Deck, request: Request) -> list[str]:
    """The languages, the paper and the ink, where not all are asked for, as parts of a folder's name."""
    decks, inks, papers = editions(deck, request)
    words = sorted(it.language for it in decks) if len(decks) < len(deck.languages) else []
    if len(papers) == 1:
        words.append(paper_name(papers[0]))
    return words if len(inks) > 1 else [*words, "low-ink"]


def editions(deck: Deck, request: Request) -> tuple[list[Deck], list[bool], Sequence[Point]]:
    return (
        in_languages(deck, request.lang or (None if deck.translation else "all")),
        [True] if request.low_ink else [False, True],
        [request.paper] if request.paper else PAPERS,
    )


def pdf_name(deck: Deck, low_ink: bool, paper: Point) -> str:
    return f"{deck.stem}-{paper_name(paper)}{'-low-ink' if low_ink else ''}.pdf"


def _megabytes(file: Artifact) -> str:
    return f"{max(0.1, len(file.data) / 1e6):.1f} MB"
