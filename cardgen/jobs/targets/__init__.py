"""The targets of `export --to`, and what they share. Each is a function such as `to_png`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardgen.diagnostics import UNFINISHED, DeckError, Diagnostic, error, listing, merged
from cardgen.jobs import Progress
from cardgen.jobs.decks import told_in
from cardgen.jobs.proof import Proof, ProofCache
from cardgen.model.deck import Card, Deck, Side, without_ignored
from cardgen.model.sheets import Artifact
from cardgen.options import Request
from cardgen.query import select_cards


@dataclass(frozen=True)
class ExportResult:
    """What a target made, and `advice` on how to use it.

    The names of the `artifacts` start at the target's folder, and each may be made only when it is asked for.
    """

    artifacts: Iterable[Artifact]
    diagnostics: tuple[Diagnostic, ...] = ()
    advice: Sequence[str] = ()


def proof_and_cards(deck: Deck, request: Request, progress: Progress) -> tuple[Proof, tuple[Card, ...]]:
    """The deck drawn, and the cards to export. Raises DeckError where `build` would stop."""
    proof = ProofCache().proof(deck, request.low_ink, progress)
    proof.require_printable(request.strict, request.force)
    return proof, select_cards(deck, request.only)


def left_out(cards: Sequence[Card], taken: Sequence[Card], taker: str) -> Iterator[str]:
    """A sentence that names the pieces which are not among those that were taken."""
    ids, left = {card.id for card in taken}, Counter[str]()
    for card in (it for it in cards if it.id not in ids):
        left[f"{card.title if card.kind == 'card' else card.kind} ({card.format})"] += card.count
    if left:
        names = listing((f"{n:,} x {name}" for name, n in left.items()), most=12)
        yield f"Left out, since {taker} cannot take them: {names}."


def side_file(card: Card, side: Side, suffix: str) -> str:
    return f"{side}s/{card.id}.{suffix}"


def require_translated(decks: Sequence[Deck], request: Request) -> None:
    """For what goes to strangers or costs money. `decks` are the languages asked for. Raises DeckError."""
    gaps = {deck.language: _untranslated(deck, request) for deck in decks if not request.force}
    if not (unfinished := [language for language in gaps if gaps[language]]):
        return
    finished = [deck.language for deck in decks if deck.language not in unfinished] or decks[0].languages[:1]
    which = listing(f"`{language}`" for language in unfinished)
    message = (
        f"some words would be printed in `{decks[0].languages[0]}`, since they are not finished in {which}"
    )
    hint = (
        f"Finish the translation, or export only what is finished with `--lang {','.join(finished)}`. "
        "To export it as it is, add `--force`."
    )
    raise DeckError(*(it for found in gaps.values() for it in found), error(UNFINISHED, None, message, hint))


def _untranslated(deck: Deck, request: Request) -> tuple[Diagnostic, ...]:
    if not (deck.translation and deck.whole):
        return ()
    from cardgen.jobs.translate import translation_problems

    chosen = {card.id for card in select_cards(deck, request.only)}
    problems = (it for it in without_ignored(translation_problems(deck), deck) if it.code == "untranslated")
    return told_in(deck, merged(it for it in problems if not it.cards or not chosen.isdisjoint(it.cards)))
