"""The targets of `export --to`. Each is a module of that name, with `export(deck, request, progress)`."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import SIDES, Card, Deck, Side
from cardgen.model.sheets import Artifact
from cardgen.pipeline.decks import select_cards
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.proof import Proof, ProofCache


@dataclass(frozen=True)
class ExportOptions:
    """The flags of `export`. `flags` overrides keys of the deck's `print:`."""

    output: Path = Path("output")
    only: Sequence[str] = ()
    flags: Mapping[str, str] = field(default_factory=dict)
    low_ink: bool = False
    strict: bool = False
    force: bool = False
    bleed: bool = False
    dpi: int | None = None
    transparent: bool = False
    base_url: str | None = None
    machine: str | None = None
    offset: str | None = None
    printer: str | None = None
    stock: str | None = None
    thickness: str | None = None
    #: The languages of a release, which holds them all in one folder.
    lang: str | None = None


@dataclass(frozen=True)
class ExportResult:
    """What a target made, and `advice` on how to use it.

    The names of the `artifacts` start at the target's folder, and each may be made only when it is asked for.
    Files of an earlier export are deleted, but for those in `must_keep`.
    """

    artifacts: Iterable[Artifact]
    diagnostics: tuple[Diagnostic, ...] = ()
    advice: Sequence[str] = ()
    must_keep: Container[str] = ()


def proof_and_cards(deck: Deck, request: ExportOptions, progress: Progress) -> tuple[Proof, tuple[Card, ...]]:
    """The deck drawn, and the cards to export. Raises DeckError where `build` would stop."""
    proof = ProofCache().proof(deck, request.low_ink, progress)
    proof.require_printable(request.strict, request.force)
    return proof, select_cards(deck, request.only)


def side_file(card: Card, side: Side, suffix: str) -> str:
    return f"{side}s/{card.id}.{suffix}"


def side_files(deck: Deck, suffix: str) -> set[str]:
    """The files of the whole deck, which an export of some of its cards leaves in place."""
    sides = ((card, side) for card in deck.cards if card.count for side in SIDES)
    return {side_file(card, side, suffix) for card, side in sides if side == "front" or card.back}
