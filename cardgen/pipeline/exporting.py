"""The `export` job: one module of `targets` makes the files, and they are written under the deck's folder."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from cardgen.diagnostics import Diagnostic
from cardgen.model import Deck
from cardgen.pipeline.output import write_files
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.targets import Request, Shipment


@dataclass(frozen=True)
class Exported:
    folder: Path
    files: tuple[Path, ...]
    advice: Sequence[str]
    diagnostics: tuple[Diagnostic, ...]


def export_deck(deck: Deck, target: str, request: Request, progress: Progress = silent) -> Exported:
    """Raises DeckError, and then leaves the earlier output as it was."""
    shipment: Shipment = import_module(f"cardgen.pipeline.targets.{target}").ship(deck, request, progress)
    inside = f"{deck.slug}/{target}"
    files = write_files(
        request.output, (replace(it, name=f"{inside}/{it.name}") for it in shipment.artifacts)
    )
    return Exported(request.output / inside, files, shipment.advice, shipment.diagnostics)
