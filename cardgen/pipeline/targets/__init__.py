"""The targets of `export --to`. Each is a module of that name, with `ship(deck, request, progress)`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.diagnostics import Diagnostic
from cardgen.model import Artifact, Card, Deck
from cardgen.pipeline.decks import chosen
from cardgen.pipeline.progress import Progress
from cardgen.pipeline.studio import Proof, Studio


@dataclass(frozen=True)
class Request:
    """The flags of `export`. `flags` overrides keys of the deck's `print:`."""

    output: Path = Path("output")
    only: Sequence[str] = ()
    flags: Mapping[str, str] = field(default_factory=dict)
    low_ink: bool = False
    strict: bool = False
    force: bool = False
    bleed: bool = False
    offset: str | None = None
    printer: str | None = None
    stock: str | None = None
    thickness: str | None = None


@dataclass(frozen=True)
class Shipment:
    """`artifacts` are named from the target's folder, and may come lazily. `advice` tells their use."""

    artifacts: Iterable[Artifact]
    diagnostics: tuple[Diagnostic, ...] = ()
    advice: Sequence[str] = ()


def checked(deck: Deck, request: Request, progress: Progress) -> tuple[Proof, tuple[Card, ...]]:
    """The deck drawn, and the cards to export. Raises DeckError where `build` would stop."""
    proof = Studio().proof(deck, request.low_ink, progress)
    proof.require_printable(request.strict, request.force)
    return proof, chosen(deck, request.only)
