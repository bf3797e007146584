"""The `build` job: a proof's cards on sheets, as PDFs."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError, Diagnostic
from cardgen.loader import NO_OPTIONS, LoadOptions
from cardgen.model.deck import Card, Correction, Deck, PrintSettings
from cardgen.model.sheets import Artifact, Label, Sheet
from cardgen.pipeline.decks import PathLike
from cardgen.pipeline.instructions import is_two_sided
from cardgen.pipeline.print_sets import (
    CARDS,
    PrintSet,
    all_sheets,
    corrections_told,
    imposed,
    kinds_without_backs,
    print_sets,
    split_notes,
    with_flags,
)
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.proof import Proof, ProofCache
from cardgen.pipeline.records import comparable, deck_record, narrowed, on_sheets, open_record, without_backs
from cardgen.pipeline.rulebook import rulebook_pdf, rulebook_problems
from cardgen.query import only_names, select_cards
from cardgen.reprint import Patch, Record, allowing_for_upgrade, patch_between
from cardgen.storage.names import numbered
from cardgen.storage.output import write_files
from cardgen.storage.printers import NO_PRINTER


class EarlierPrint(NamedTuple):
    """What was printed earlier, and the file that says so."""

    record: Record
    file: Path


@dataclass(frozen=True)
class BuildOptions:
    """What to print, and how. `flags` overrides keys of the deck's `print:`."""

    flags: Mapping[str, str] = field(default_factory=dict)
    only: Sequence[str] = ()
    correction: Correction | None = None
    low_ink: bool = False
    strict: bool = False
    force: bool = False
    printer: str | None = None
    since: EarlierPrint | None = None
    new_look: bool = False


@dataclass(frozen=True)
class PrintRun:
    """What a build made. `sets` are what to print, one for each of the first artifacts.

    `cards` and `sheets` are those of all the sets, and empty with a `patch` that needs no card.
    `settings` are the deck's own. `correction` is a sentence on the printer's, and `files`
    is where the artifacts were written. After a patch, `next_since` is what to compare with next time, and
    `repeated` says that an earlier round had written a file of that name.
    """

    deck: Deck
    settings: PrintSettings
    cards: tuple[Card, ...]
    sheets: tuple[Sheet, ...]
    artifacts: tuple[Artifact, ...]
    diagnostics: tuple[Diagnostic, ...]
    correction: str = ""
    patch: Patch | None = None
    files: tuple[Path, ...] = ()
    next_since: Path | None = None
    repeated: bool = False
    sets: tuple[PrintSet, ...] = ()


def earlier_print(
    since: PathLike, deck: Deck, low_ink: bool, options: LoadOptions = NO_OPTIONS
) -> EarlierPrint:
    """What `--since` names. A deck is read in the language of the one that is being built."""
    options = replace(options, language=deck.language if deck.translation else None)
    return EarlierPrint(open_record(since, low_ink, options), Path(since))


def settings_for(deck: Deck, flags: Mapping[str, str]) -> PrintSettings:
    return with_flags(deck.print, flags)


def check_deck(proofs: ProofCache, deck: Deck, progress: Progress = silent) -> Proof:
    """The `check` job: all that `build` would say, with nothing written."""
    proof = proofs.proof(deck, progress=progress)
    proof = proof.with_problems(rulebook_problems(proof, deck.print))
    # A check must not depend on the printers of whoever runs it.
    return impose_cards(proof, BuildOptions(printer=NO_PRINTER))[0]


def build_deck(deck: Deck, output: Path, options: BuildOptions, progress: Progress = silent) -> PrintRun:
    """Check and draw a deck, and write its PDFs. After a DeckError the earlier output is as it was."""
    settings_for(deck, options.flags)  # A mistyped flag is told before the drawing, not after it.

    def is_old(name: str) -> bool:
        with suppress(OSError):
            return options.since is not None and options.since.file.samefile(output / name)
        return False

    run = print_files(ProofCache().proof(deck, options.low_ink, progress), options, progress, is_old)
    next_since = output / run.next_since if run.next_since else options.since.file if options.since else None
    repeated = run.next_since is not None and os.path.lexists(output / run.next_since)
    return replace(run, files=write_files(output, run.artifacts), next_since=next_since, repeated=repeated)


def impose_cards(proof: Proof, options: BuildOptions) -> tuple[Proof, tuple[PrintSet, ...]]:
    """The ordered cards on their sheets. Where there can be none, the proof says why."""
    deck = proof.deck
    if deck.whole:
        try:
            sets = print_sets(deck, select_cards(deck, options.only), options.flags)
            done = imposed(proof, sets, deck.name, options.correction, options.printer)
            return proof.with_problems(split_notes(done)), done
        except DeckError as failure:
            proof = proof.with_problems(failure.diagnostics)
    return proof, ()


def print_files(
    proof: Proof,
    options: BuildOptions,
    progress: Progress = silent,
    must_keep: Callable[[str], bool] = lambda name: False,
) -> PrintRun:
    """A build's files. None takes a name that is `must_keep`. Raises DeckError.

    The PDFs of cards are made only when they are read.
    """
    deck, settings = proof.deck, settings_for(proof.deck, options.flags)
    proof, sets = impose_cards(proof, options)
    rules, problems = rulebook_pdf(proof, settings)
    proof = proof.with_problems(problems)
    proof.require_printable(options.strict, options.force)
    cards, stem = select_cards(deck, options.only), f"{deck.slug}/{deck.stem}"
    whole = deck_record(proof, options.flags, with_fields=options.since is not None)
    record, correction = narrowed(whole, cards), corrections_told(sets)

    def pdfs(names: Sequence[str], sets: Sequence[PrintSet], record: Record) -> list[Artifact]:
        record = on_sheets(record, sets)
        return [
            Artifact(name, partial(cards_pdf, proof, one.sheets, one.settings, progress, record))
            for name, one in zip(names, sets, strict=True)
        ]

    names = [f"{stem}-{one.name}.pdf" for one in sets]
    artifacts, patch, next_since = [], None, None
    if not (options.since and (options.only or any(map(must_keep, [f"{stem}-{CARDS}.pdf", *names])))):
        artifacts += pdfs(names, sets, record)
    if options.since:
        old = comparable(options.since.record, whole, proof)
        old = without_backs(old, kinds_without_backs(deck, options.flags)) if record.backs else old
        old = allowing_for_upgrade(old, whole)
        patch = patch_between(old, record, only_names(options.only), options.new_look)
        cards = tuple(replace(card, count=patch.needed[card.id]) for card in cards if card.id in patch.needed)
        needed = print_sets(deck, cards, options.flags)
        # Translators: the title of the sheets that hold only the cards that have changed.
        title = deck.phrases.gettext("{game}, patch", game=deck.name)
        sets = imposed(proof, needed, title, options.correction, options.printer)
        if sets:
            names = _free_names(f"{stem}-patch", sets, patch.box.patches, must_keep)
            artifacts[:0], next_since = pdfs(names, sets, patch.box), names[0]
        elif patch.pulled or _state(old) != _state(options.since.record):
            # With nothing to print, the box may still differ from the old record. The next round must know.
            page = [PrintSet(CARDS, (), settings, sheets=(_record_page(deck, settings),))]
            [next_since] = _free_names(f"{stem}-record", page, patch.box.patches, must_keep)
            artifacts += pdfs([next_since], page, patch.box)
    if rules:
        artifacts.append(Artifact(f"{stem}-rules.pdf", rules))
    return PrintRun(
        deck,
        settings,
        cards,
        all_sheets(sets),
        tuple(artifacts),
        proof.diagnostics,
        correction,
        patch,
        next_since=Path(next_since) if next_since else None,
        sets=sets,
    )


def _state(record: Record) -> list[tuple[int, bool]]:
    """What a round can change about the box without printing or pulling a card."""
    return [(card.old_look, bool(card.back)) for card in record.cards]


def _free_names(
    stem: str, sets: Sequence[PrintSet], first: int, must_keep: Callable[[str], bool]
) -> list[str]:
    """`-patch.pdf` and `-patch-boards.pdf`, or with the first number from `first` on that is free."""
    endings = ["" if one.name == CARDS else f"-{one.name}" for one in sets]
    rounds = ([f"{name}{ending}.pdf" for ending in endings] for name in numbered(stem, first=first))
    return next(names for names in rounds if not any(map(must_keep, names)))


def _record_page(deck: Deck, settings: PrintSettings) -> Sheet:
    phrases = deck.phrases
    lines = (
        deck.name,
        phrases.gettext("There is nothing to print."),
        phrases.gettext("This file records the cards in the box, for the next --since."),
    )
    middle, room = settings.paper[0] / 2, settings.paper[0] * 0.8
    labels = (Label(text, middle, 72 + 20 * at, 12, "middle", room=room) for at, text in enumerate(lines))
    return Sheet(settings.paper, 1, "front", (), (), tuple(labels))


def cards_pdf(
    proof: Proof,
    sheets: Sequence[Sheet],
    settings: PrintSettings,
    progress: Progress = silent,
    record: Record | None = None,
) -> Iterator[bytes]:
    """The PDF of some sheets, piece by piece."""
    duplex = settings.flip if is_two_sided(sheets, settings) else "one"
    on_pages = {spot.card.id for sheet in sheets for spot in sheet.placements}
    stored = record.encoded(on_pages) if record else b""
    return proof.document(sheets).pieces(duplex, stored, progress("Laying out", len(sheets)))
