"""The `export` job: one module of `targets` makes the files, and they are written under the deck's folder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from cardgen.diagnostics import DeckError, Diagnostic, error, listing
from cardgen.model.deck import Deck
from cardgen.pipeline.progress import Progress, silent
from cardgen.pipeline.targets import ExportOptions, ExportResult
from cardgen.storage.manifest import ExportFolder

#: The flags that each target takes, beside those that all do.
FLAGS: dict[str, tuple[str, ...]] = {
    "svg": ("bleed",),
    "png": ("bleed", "dpi", "transparent"),
    "pdf": (),
    "gamecrafter": (),
    "mpc": (),
    "tts": ("base_url",),
    "pcio": (),
    "cut": ("machine", "paper", "margin", "layout", "flip", "backs", "spacing", "offset", "printer"),
    "box": ("paper", "margin", "layout", "stock", "thickness"),
    "release": ("paper", "margin", "layout", "spacing", "lang"),
}


@dataclass(frozen=True)
class Exported:
    folder: Path
    files: tuple[Path, ...]
    advice: Sequence[str]
    diagnostics: tuple[Diagnostic, ...]


def export_deck(deck: Deck, target: str, request: ExportOptions, progress: Progress = silent) -> Exported:
    """Raises DeckError, and then leaves the earlier output as it was."""
    result = export_files(deck, target, request, progress)
    folder = ExportFolder(request.output, f"{deck.slug}/{deck.in_language(target)}")
    files = folder.update(result.artifacts, result.must_keep)
    return Exported(folder.path, files, result.advice, (*result.diagnostics, *folder.notes))


def export_files(
    deck: Deck, target: str, request: ExportOptions, progress: Progress = silent
) -> ExportResult:
    """An export's files, in memory. Raises DeckError."""
    if misplaced := list(_misplaced_flags(target, request)):
        raise DeckError(*misplaced)
    result: ExportResult = import_module(f"cardgen.pipeline.targets.{target}").export(deck, request, progress)
    return result


def _misplaced_flags(target: str, request: ExportOptions) -> Iterator[Diagnostic]:
    for name in dict.fromkeys(name for names in FLAGS.values() for name in names):
        value = request.flags.get(name, getattr(request, name, None))
        if value is not None and value is not False and name not in FLAGS[target]:
            takers = listing((f"`--to {other}`" for other in FLAGS if name in FLAGS[other]), joint="or")
            message = f"`--{name.replace('_', '-')}` does not apply to `--to {target}`"
            yield error("usage", None, message, f"Leave it out. It goes with {takers}.")
