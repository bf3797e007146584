"""The `build` job: a proof's cards on sheets, as a PDF."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.diagnostics import DeckError, Diagnostic
from cardgen.impose import impose
from cardgen.loader import print_settings
from cardgen.model import Artifact, Card, Correction, Deck, PrintSettings, Sheet
from cardgen.pipeline.corrections import Applied, correction_for
from cardgen.pipeline.decks import chosen, usage_error
from cardgen.pipeline.output import write_files
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.rulebook import rulebook_pdf, rulebook_problems
from cardgen.pipeline.studio import Proof, Studio


@dataclass(frozen=True)
class Order:
    """What to print, and how. `flags` overrides keys of the deck's `print:`."""

    flags: Mapping[str, str] = field(default_factory=dict)
    only: Sequence[str] = ()
    correction: Correction | None = None
    low_ink: bool = False
    strict: bool = False
    force: bool = False
    printer: str | None = None


@dataclass(frozen=True)
class PrintRun:
    """What a build made. `files` starts with the cards PDF. `correction` is a sentence on the printer's."""

    deck: Deck
    settings: PrintSettings
    cards: tuple[Card, ...]
    sheets: tuple[Sheet, ...]
    files: tuple[Path, ...]
    diagnostics: tuple[Diagnostic, ...]
    correction: str = ""


def settings_for(deck: Deck, flags: Mapping[str, str]) -> PrintSettings:
    return overridden(deck.print, flags)


def overridden(settings: PrintSettings, flags: Mapping[str, str]) -> PrintSettings:
    try:
        return print_settings(settings, flags)
    except ValueError as cause:
        raise usage_error(str(cause)) from None


def examine(studio: Studio, deck: Deck, progress: Progress = silent) -> Proof:
    """The `check` job: all that `build` would say, with nothing written."""
    proof = studio.proof(deck, progress=progress)
    proof = proof.with_problems(rulebook_problems(proof, deck.print))
    try:
        impose(chosen(deck, ()), deck.print, deck.name)
    except DeckError as failure:
        return proof.with_problems(failure.diagnostics if deck.whole else ())
    return proof


def build_deck(deck: Deck, output: Path, order: Order, progress: Progress = silent) -> PrintRun:
    """Raises DeckError, and then leaves the earlier output as it was."""
    settings = settings_for(deck, order.flags)
    proof = Studio().proof(deck, order.low_ink, progress)
    cards: tuple[Card, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    applied = Applied()
    if deck.whole:
        try:
            cards = chosen(deck, order.only)
            applied = correction_for(cards, settings, order.correction, order.printer)
            sheets = impose(cards, settings, deck.name, applied.correction)
        except DeckError as failure:
            proof = proof.with_problems(failure.diagnostics)
    rules, problems = rulebook_pdf(proof, settings)
    proof = proof.with_problems(problems)
    proof.require_printable(order.strict, order.force)
    artifacts = [Artifact(f"{deck.slug}/{deck.slug}-cards.pdf", cards_pdf(proof, sheets, settings, progress))]
    if rules:
        artifacts.append(Artifact(f"{deck.slug}/{deck.slug}-rules.pdf", rules))
    files = write_files(output, artifacts)
    return PrintRun(deck, settings, cards, sheets, files, proof.diagnostics, applied.told)


def cards_pdf(
    proof: Proof, sheets: Sequence[Sheet], settings: PrintSettings, progress: Progress = silent
) -> bytes:
    duplex = settings.flip if is_two_sided(sheets, settings) else "one"
    return proof.document(sheets).finish(duplex, step=progress("Laying out", len(sheets)))


def is_two_sided(sheets: Sequence[Sheet], settings: PrintSettings) -> bool:
    """Whether the printer is to turn each sheet itself."""
    return settings.layout == "duplex" and settings.backs != "last" and any(s.side == "back" for s in sheets)
