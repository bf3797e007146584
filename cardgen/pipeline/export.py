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
from cardgen.query import only_names
from cardgen.storage.manifest import ExportFolder
from cardgen.storage.names import digest, slug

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
#: Each file of these stands by itself, so `--only` can renew some among the others.
_CARD_BY_CARD = ("svg", "png")


@dataclass(frozen=True)
class Exported:
    folder: Path
    files: tuple[Path, ...]
    advice: Sequence[str]
    diagnostics: tuple[Diagnostic, ...]


def export_deck(deck: Deck, target: str, request: ExportOptions, progress: Progress = silent) -> Exported:
    """Raises DeckError, and then leaves the earlier output as it was."""
    result = export_files(deck, target, request, progress)
    folder, scope = export_folder(deck, target, request), _scope(target, request)
    renewing = target in _CARD_BY_CARD and bool(request.only)
    files = folder.update(result.artifacts, scope, keep_others=renewing)
    advice = list(result.advice)
    if folder.path.name != (usual := deck.in_language(target)):
        advice.append(f"The folder {usual} holds another export, and was left as it was.")
    if renewing and len(folder.files) > len(files):
        advice.append("The other files there are from an earlier export.")
    return Exported(folder.path, files, advice, (*result.diagnostics, *folder.notes))


def export_folder(deck: Deck, target: str, request: ExportOptions) -> ExportFolder:
    """The target's folder. A narrower export that would cost that folder anything gets one of its own."""
    usual = f"{deck.slug}/{deck.in_language(target)}"
    folder = ExportFolder(request.output, usual)
    is_free = not folder.files or folder.scope == _scope(target, request)
    narrowing = [_chosen(target, request)]
    if target == "release":
        from cardgen.pipeline.targets import release

        pdfs = {name for name in folder.files if name.endswith(".pdf")}
        is_free = is_free and pdfs <= release.pdf_names(deck, request)
        narrowing = [*release.narrowing(deck, request), *narrowing]
    return folder if is_free else ExportFolder(request.output, "-".join(filter(None, [usual, *narrowing])))


def _chosen(target: str, request: ExportOptions) -> str:
    """`--only` as a part of a folder's name."""
    names = " ".join(sorted(only_names(request.only)))
    return f"only-{slug(names)}" if names and target not in _CARD_BY_CARD else ""


def _scope(target: str, request: ExportOptions) -> str:
    """The manifest may be passed on with its folder, so it names no card."""
    return digest(chosen) if (chosen := _chosen(target, request)) else ""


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
