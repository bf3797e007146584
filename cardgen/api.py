"""The public functions. Their names, arguments and results are kept from release to release."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardgen.diagnostics import DeckError, Diagnostic, has_errors
from cardgen.loader import NO_OPTIONS, LoadOptions, translated
from cardgen.model.deck import Deck, RuleResult
from cardgen.model.sheets import sheet_count
from cardgen.pipeline.build import BuildOptions, build_deck, check_deck, earlier_print
from cardgen.pipeline.corrections import parse_offset
from cardgen.pipeline.decks import PathLike, open_deck, require_valid, told_in
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.proof import Proof, ProofCache


@dataclass(frozen=True)
class Report:
    """What `check` found. `ok` is false where the command would exit with 1."""

    name: str
    ok: bool
    rules: tuple[RuleResult, ...]
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True)
class Built:
    """What `build` wrote, the PDF to print first. `sheets` counts pieces of paper.

    After `since`, the counts are the patch's, and `pull` has the copies to take out of the box, by id.
    `old_look` has those that stay although an upgrade has redrawn them. `next_since` is the next `since`.
    """

    files: tuple[Path, ...]
    cards: int
    sheets: int
    diagnostics: tuple[Diagnostic, ...]
    pull: Mapping[str, int]
    old_look: Mapping[str, int]
    next_since: Path | None


def load(
    deck: PathLike,
    *,
    allow: Iterable[PathLike] = (),
    sheet: str | Sequence[str] | None = None,
    size: str | None = None,
    template: PathLike | None = None,
    deck_list: PathLike | None = None,
    lang: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Deck:
    """Read a deck from a path, or a bundled one by name. Raises DeckError if it has errors."""
    options = LoadOptions(
        tuple(map(Path, allow)),
        (sheet,) if isinstance(sheet, str) else tuple(sheet or ()),
        size,
        None if template is None else os.fspath(template),
        None if deck_list is None else Path(deck_list),
        lang,
    )
    return require_valid(open_deck(deck, options.with_settings(settings or {})))


def check(deck: PathLike | Deck, *, strict: bool = False) -> Report:
    """Run the deck's rules and the preflight. Writes nothing, and raises for no fault of the deck's."""
    return report_on(deck, strict)


def report_on(
    deck: PathLike | Deck,
    strict: bool,
    options: LoadOptions = NO_OPTIONS,
    progress: Progress = silent,
) -> Report:
    try:
        proof = check_deck(ProofCache(), open_deck(deck, options), progress)
    except DeckError as failure:
        return Report("", False, (), failure.diagnostics)
    problems = proof.diagnostics if proof.deck.translation else _in_every_language(proof, progress)
    return Report(
        proof.deck.name, not has_errors(problems, strict), proof.rules, told_in(proof.deck, problems)
    )


def _in_every_language(first: Proof, progress: Progress) -> tuple[Diagnostic, ...]:
    """A problem that the first language has too is told only once."""
    problems = first.diagnostics
    known = {(item.code, item.message, item.cards) for item in problems}
    for language in first.deck.other_languages if first.deck.whole else ():
        deck = translated(first.deck, language)
        found = check_deck(ProofCache(), deck, progress).diagnostics
        problems += told_in(deck, (it for it in found if (it.code, it.message, it.cards) not in known))
    return problems


def build(
    deck: PathLike | Deck,
    output: PathLike = "output",
    *,
    paper: str | None = None,
    layout: str | None = None,
    flip: str | None = None,
    backs: str | None = None,
    spacing: str | None = None,
    margin: str | None = None,
    marks: str | None = None,
    only: Sequence[str] = (),
    since: PathLike | None = None,
    new_look: bool = False,
    offset: str | None = None,
    printer: str | None = None,
    low_ink: bool = False,
    strict: bool = False,
    force: bool = False,
    lang: str | None = None,
) -> Built:
    """Check the deck and write its PDFs. The arguments are the command's flags. Raises DeckError."""
    flags = {"paper": paper, "layout": layout, "flip": flip, "backs": backs}
    flags |= {"spacing": spacing, "margin": margin, "marks": marks}
    given = {name: value for name, value in flags.items() if value is not None}
    names = [only] if isinstance(only, str) else only
    opened = translated(open_deck(deck), lang) if lang else open_deck(deck)
    earlier = None if since is None else earlier_print(since, opened, low_ink)
    build_options = BuildOptions(
        given, names, parse_offset(offset), low_ink, strict, force, printer, earlier, new_look
    )
    run = build_deck(opened, Path(output), build_options)
    copies = sum(card.count for card in run.cards)
    pull = {card.id: card.copies for card in run.patch.pulled} if run.patch else {}
    old_look = run.patch.old_look if run.patch else {}
    return Built(run.files, copies, sheet_count(run.sheets), run.diagnostics, pull, old_look, run.next_since)
