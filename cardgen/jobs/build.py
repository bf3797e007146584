"""The `build` job: a proof's cards on sheets, as PDFs."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import DeckError, Diagnostic, usage_error
from cardgen.impose.print_sets import (
    all_sheets,
    corrections_told,
    imposed,
    kinds_without_backs,
    print_sets,
    split_notes,
)
from cardgen.jobs import Progress, ProgressBar, silent
from cardgen.jobs.decks import in_language_of_print, in_languages, open_deck, told_in
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.jobs.records import (
    comparable,
    deck_record,
    is_pdf,
    narrowed,
    on_sheets,
    open_record,
    without_backs,
)
from cardgen.jobs.rulebook import rulebook_pdf
from cardgen.model.deck import Card, Deck, PrintSettings
from cardgen.model.sheets import CARDS, Artifact, Label, PrintSet, Sheet, is_two_sided
from cardgen.options import Request
from cardgen.query import only_names, select_cards
from cardgen.reprint import Patch, Record, allowing_for_upgrade, patch_between
from cardgen.storage.names import numbered
from cardgen.storage.output import name_on_disk, noting_changes, write_files


@dataclass(frozen=True)
class PrintRun:
    """What a build made. `sets` are what to print, one for each of the first artifacts.

    There are none with a `patch` that needs no card. `record` is of the box once they are printed.
    `settings` are the deck's own. `correction` is a sentence on the printer's, and `files`
    is where the artifacts were written. After a patch, `next_since` is what to compare with next time, and
    `repeated` says that an earlier round had written a file of that name.
    """

    deck: Deck
    settings: PrintSettings
    sets: tuple[PrintSet, ...]
    artifacts: tuple[Artifact, ...]
    diagnostics: tuple[Diagnostic, ...]
    record: Record
    correction: str = ""
    patch: Patch | None = None
    files: tuple[Path, ...] = ()
    next_since: Path | None = None
    repeated: bool = False

    @property
    def cards(self) -> list[Card]:
        return [card for one in self.sets for card in one.cards]

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        return all_sheets(self.sets)


class Refusal(NamedTuple):
    """Why a deck was not built, and which files had changed by then. `language` tells it from its others."""

    problems: tuple[Diagnostic, ...]
    changed: Sequence[Path] = ()
    language: str = ""


def build_decks(
    sources: Sequence[Path], request: Request, progress_bar: ProgressBar
) -> Iterator[PrintRun | Refusal]:
    """Each deck in each language that is asked for. One that fails does not stop the others."""
    if request.since is not None and len(sources) > 1:
        raise usage_error("`--since` takes one deck, and there are several", "Name the deck to build.")
    folders = set()
    for source in sources:
        try:
            decks = in_languages(open_deck(source, request.loading), request.lang)
            if (folder := name_on_disk(decks[0].slug)) in folders:
                message = f"two decks are named `{decks[0].slug}`, and one would overwrite the other"
                raise usage_error(message, "Build them one at a time, each with its own `-o`.")
            folders.add(folder)
        except DeckError as failure:
            yield Refusal(failure.diagnostics)
            continue
        if request.since is not None and is_pdf(request.since) and len(decks) > 1:
            raise usage_error("a PDF is in one language", "Name that language after `--lang`.")
        for deck in decks:
            changed: list[Path] = []
            try:
                with progress_bar() as progress, noting_changes() as changed:
                    run = build_deck(deck, request, progress)
            except DeckError as failure:
                language = deck.language if len(decks) > 1 else ""
                yield Refusal(told_in(deck, failure.diagnostics), changed, language)
            else:
                yield run


def build_deck(deck: Deck, request: Request, progress: Progress = silent) -> PrintRun:
    """Check and draw a deck, and write its PDFs. After a DeckError the earlier output is as it was."""
    output, old_file, earlier = request.output, None, None
    if request.since is not None:
        # An earlier deck is read in the language of the one that is being built.
        loading = replace(request.loading, language=deck.language if deck.translation else None)
        old_file, earlier = Path(request.since), open_record(request.since, deck, request.low_ink, loading)
        deck = in_language_of_print(deck, earlier.language, request.lang)

    def is_old(name: str) -> bool:
        with suppress(OSError):
            return old_file is not None and old_file.samefile(output / name)
        return False

    proof = ProofCache().proof(deck, request.low_ink, progress)
    run = print_files(proof, request, earlier, progress, is_old)
    next_since = output / run.next_since if run.next_since else old_file
    repeated = run.next_since is not None and os.path.lexists(output / run.next_since)
    return replace(run, files=write_files(output, run.artifacts), next_since=next_since, repeated=repeated)


def impose_cards(proof: Proof, request: Request) -> tuple[Proof, tuple[PrintSet, ...]]:
    """The ordered cards on their sheets. Where there can be none, the proof says why."""
    deck = proof.deck
    if deck.whole:
        try:
            sets = print_sets(deck, select_cards(deck, request.only), request)
            done = imposed(sets, proof.faces, deck.name, deck.phrases, request)
            return proof.with_problems(split_notes(done)), done
        except DeckError as failure:
            proof = proof.with_problems(failure.diagnostics)
    return proof, ()


def print_files(
    proof: Proof,
    request: Request,
    earlier: Record | None = None,
    progress: Progress = silent,
    must_keep: Callable[[str], bool] = lambda name: False,
) -> PrintRun:
    """A build's files, and a patch since the `earlier` print. None takes a name that is `must_keep`.

    The PDFs of cards are made only when they are read. Raises DeckError.
    """
    deck, settings = proof.deck, request.over(proof.deck.print)
    proof, sets = impose_cards(proof, request)
    rules, problems = rulebook_pdf(proof, settings)
    proof = proof.with_problems(problems)
    proof.require_printable(request.strict, request.force)
    cards, stem = select_cards(deck, request.only), f"{deck.slug}/{deck.stem}"
    whole = deck_record(proof, request, with_fields=earlier is not None)
    record = narrowed(whole, cards)

    def pdfs(names: Sequence[str], sets: Sequence[PrintSet], record: Record) -> tuple[Artifact, ...]:
        record = on_sheets(record, sets)
        return tuple(
            Artifact(name, partial(cards_pdf, proof, one.sheets, one.settings, progress, record))
            for name, one in zip(names, sets, strict=True)
        )

    names = [f"{stem}-{one.name}.pdf" for one in sets]
    keeps_full_print = earlier and (request.only or any(map(must_keep, [f"{stem}-{CARDS}.pdf", *names])))
    full_print = () if keeps_full_print else pdfs(names, sets, record)
    booklet = (Artifact(f"{stem}-rules.pdf", rules),) if rules else ()
    run = PrintRun(
        deck, settings, sets, (*full_print, *booklet), proof.diagnostics, record, corrections_told(sets)
    )
    if not earlier:
        return run

    old = comparable(earlier, whole, proof)
    old = without_backs(old, kinds_without_backs(deck, request)) if record.backs else old
    old = allowing_for_upgrade(old, whole)
    patch = patch_between(old, record, only_names(request.only), request.new_look)
    needed = (replace(card, count=patch.needed[card.id]) for card in cards if card.id in patch.needed)
    # Translators: the title of the sheets that hold only the cards that have changed.
    title = deck.phrases.gettext("{game}, patch", game=deck.name)
    sets = imposed(print_sets(deck, needed, request), proof.faces, title, deck.phrases, request)
    run = replace(run, sets=sets, patch=patch, record=patch.box)
    if sets:
        names = _free_names(f"{stem}-patch", sets, patch.box.patches, must_keep)
        artifacts = (*pdfs(names, sets, patch.box), *run.artifacts)
    elif patch.pulled or _state(old) != _state(earlier):
        # With nothing to print, the box may still differ from the old record. The next round must know.
        page = [PrintSet(CARDS, (), settings, sheets=(_record_page(deck, settings),))]
        names = _free_names(f"{stem}-record", page, patch.box.patches, must_keep)
        artifacts = (*full_print, *pdfs(names, page, patch.box), *booklet)
    else:
        return run
    return replace(run, artifacts=artifacts, next_since=Path(names[0]))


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
