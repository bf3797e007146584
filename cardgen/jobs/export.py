"""The `export` job: one module of `targets` makes the files, and they are written under the deck's folder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from cardgen.diagnostics import Diagnostic
from cardgen.jobs import Progress, ProgressBar, silent
from cardgen.jobs.decks import in_languages, open_deck, told_in
from cardgen.jobs.targets import ExportResult
from cardgen.model.deck import Deck
from cardgen.options import Request
from cardgen.query import only_names
from cardgen.storage.manifest import ExportFolder
from cardgen.storage.names import digest, slug

#: The targets that share a module. Any other has one of its own name.
_MODULES = {
    **dict.fromkeys(("svg", "png", "pdf"), "faces"),
    **dict.fromkeys(("gamecrafter", "mpc"), "shops"),
    **dict.fromkeys(("tts", "pcio"), "tabletop"),
}
#: Each file of these stands by itself, so `--only` can renew some among the others.
_CARD_BY_CARD = ("svg", "png")


@dataclass(frozen=True)
class Exported:
    deck: Deck
    folder: Path
    files: tuple[Path, ...]
    advice: Sequence[str]
    diagnostics: tuple[Diagnostic, ...]


def export_languages(
    source: Path, target: str, request: Request, progress_bar: ProgressBar
) -> Iterator[Exported]:
    """Each language that is asked for gets a folder, but a release holds them all in one."""
    wanted = None if target == "release" else request.lang
    for deck in in_languages(open_deck(source, request.loading), wanted):
        with progress_bar() as progress:
            done = export_deck(deck, target, request, progress)
        yield done


def export_deck(deck: Deck, target: str, request: Request, progress: Progress = silent) -> Exported:
    """Raises DeckError, and then leaves the earlier output as it was."""
    result = export_files(deck, target, request, progress)
    folder, scope = export_folder(deck, target, request), _scope(target, request)
    renewing = target in _CARD_BY_CARD and bool(request.only)
    files = folder.update(result.artifacts, scope, keep_others=renewing)
    advice = list(result.advice)
    if folder.path.name != (usual := _usual_name(deck, target, request)):
        advice.append(f"The folder {usual} holds another export, and was left as it was.")
    if renewing and len(folder.files) > len(files):
        advice.append("The other files there are from an earlier export.")
    return Exported(deck, folder.path, files, advice, told_in(deck, (*result.diagnostics, *folder.notes)))


def export_folder(deck: Deck, target: str, request: Request) -> ExportFolder:
    """The target's folder. A narrower export that would cost that folder anything gets one of its own."""
    usual = f"{deck.slug}/{_usual_name(deck, target, request)}"
    folder = ExportFolder(request.output, usual)
    is_free = not folder.files or folder.scope == _scope(target, request)
    narrowing = [_chosen(target, request)]
    if target == "release":
        from cardgen.jobs.targets import release

        pdfs = {name for name in folder.files if name.endswith(".pdf")}
        is_free = is_free and pdfs <= release.pdf_names(deck, request)
        narrowing = [*release.narrowing(deck, request), *narrowing]
    return folder if is_free else ExportFolder(request.output, "-".join(filter(None, [usual, *narrowing])))


def _usual_name(deck: Deck, target: str, request: Request) -> str:
    return deck.in_language(f"{target}-cmyk" if request.cmyk else target)


def _chosen(target: str, request: Request) -> str:
    """`--only` as a part of a folder's name."""
    names = " ".join(sorted(only_names(request.only)))
    return f"only-{slug(names)}" if names and target not in _CARD_BY_CARD else ""


def _scope(target: str, request: Request) -> str:
    """The manifest may be passed on with its folder, so it names no card."""
    return digest(chosen) if (chosen := _chosen(target, request)) else ""


def export_files(deck: Deck, target: str, request: Request, progress: Progress = silent) -> ExportResult:
    """An export's files, in memory. Raises DeckError."""
    module = import_module(f"cardgen.jobs.targets.{_MODULES.get(target, target)}")
    result: ExportResult = getattr(module, f"to_{target}")(deck, request, progress)
    return result
