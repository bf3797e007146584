"""The `check` job: all that `build` would say, with nothing written."""

from __future__ import annotations

from cardgen.diagnostics import DeckError, Diagnostic, has_errors
from cardgen.jobs import Progress, silent
from cardgen.jobs.build import impose_cards
from cardgen.jobs.decks import PathLike, open_deck, told_in
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.jobs.rulebook import rulebook_problems
from cardgen.loader import translated
from cardgen.model.deck import Deck, Report
from cardgen.options import Request
from cardgen.storage.printers import NO_PRINTER


def check_deck(proofs: ProofCache, deck: Deck, progress: Progress = silent) -> Proof:
    proof = proofs.proof(deck, progress=progress)
    proof = proof.with_problems(rulebook_problems(proof, deck.print))
    # A check must not depend on the printers of whoever runs it.
    return impose_cards(proof, Request(printer=NO_PRINTER))[0]


def report_on(deck: PathLike | Deck, request: Request, progress: Progress = silent) -> Report:
    try:
        proof = check_deck(ProofCache(), open_deck(deck, request.loading), progress)
    except DeckError as failure:
        return Report("", False, (), failure.diagnostics)
    problems = proof.diagnostics if proof.deck.translation else _in_every_language(proof, progress)
    return Report(
        proof.deck.name, not has_errors(problems, request.strict), proof.rules, told_in(proof.deck, problems)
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
