"""What `build` and `export` would write for a live deck, as files in memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, Place, refusal
from cardgen.jobs.build import PrintRun, print_files
from cardgen.jobs.export import export_files, export_folder
from cardgen.jobs.proof import Proof
from cardgen.model.sheets import Artifact
from cardgen.options import Request, options_of
from cardgen.reprint import parse_record
from cardgen.storage.output import zipped
from cardgen.web.live_deck import LiveDeck

EARLIER = Place(Path("the earlier PDF"))


class PrintPlan(NamedTuple):
    """A build without its PDFs of cards. `refused` says that `build` would stop at the run's diagnostics."""

    proof: Proof
    run: PrintRun
    refused: bool


class Download(NamedTuple):
    """`diagnostics` has only what the job adds to those of the deck."""

    file: Artifact
    advice: Sequence[str] = ()
    diagnostics: Sequence[Diagnostic] = ()


def plan_print(live_deck: LiveDeck, request: Request) -> PrintPlan:
    """A broken rule or a warning does not hide the sheets. Raises DeckError where there can be none."""
    with live_deck.proof(request.low_ink) as proof:
        run = _run(proof, replace(request, strict=False, force=True))
    try:
        replace(proof, diagnostics=run.diagnostics).require_printable(request.strict, request.force)
    except DeckError:
        return PrintPlan(proof, run, refused=True)
    return PrintPlan(proof, run, refused=False)


def download_print(live_deck: LiveDeck, request: Request, rules: bool = False) -> Download:
    """The cards, the patch or the new record; or else the `rules`. Several PDFs come as a ZIP.

    Raises DeckError where `build` would.
    """
    with live_deck.proof(request.low_ink) as proof:
        run = _run(proof, request)
        files = [_in_memory(artifact) for artifact in run.artifacts if is_rules(artifact, run) == rules]
    if files:
        return Download(
            files[0] if len(files) == 1 else Artifact(f"{run.deck.stem}.zip", zipped(_within_limit(files)))
        )
    why = "this deck has no rulebook" if rules else "no card has changed since that PDF"
    raise refusal("nothing-to-print", None, why)


def download_export(live_deck: LiveDeck, target: str, request: Request) -> Download:
    """An export's one file, or a ZIP of its several. Raises DeckError where `export` would."""
    with live_deck.proof() as proof:
        deck = proof.deck
    result = export_files(deck, target, request)
    rest = iter(result.artifacts)
    if target == "release":  # It has made its own ZIP.
        rest = (it for it in rest if it.name.endswith(".zip"))
    first = list(islice(rest, 2))
    if len(first) == 1:
        file = _in_memory(first[0])
    else:
        file = Artifact(f"{deck.stem}-{target}.zip", zipped(_within_limit(chain(first, rest))))
    advice = list(result.advice)
    if "base_url" in options_of(target) and request.base_url is None:
        folder = export_folder(deck, target, request).path.resolve()
        advice.insert(0, f"Unpack the files into {folder}, since the game looks for its pictures there.")
    return Download(file, advice, [item for item in result.diagnostics if item not in proof.diagnostics])


def is_rules(artifact: Artifact, run: PrintRun) -> bool:
    return PurePosixPath(artifact.name).name == f"{run.deck.stem}-rules.pdf"


def _run(proof: Proof, request: Request) -> PrintRun:
    """`since` is the text of a record here. Beside a patch, the whole deck's PDF is not made."""
    earlier = parse_record(request.since.encode(errors="replace"), EARLIER) if request.since else None
    whole = f"/{proof.deck.stem}-cards.pdf"
    return print_files(proof, request, earlier, must_keep=lambda name: name.endswith(whole))


def _in_memory(artifact: Artifact) -> Artifact:
    return Artifact(PurePosixPath(artifact.name).name, artifact.data)


def _within_limit(artifacts: Iterable[Artifact]) -> Iterator[Artifact]:
    size = 0
    for artifact in artifacts:
        size += len(data := artifact.data)
        if size > limits.DOWNLOAD_BYTES:
            message = f"a download may have at most {limits.DOWNLOAD_BYTES // limits.MB:,} MB"
            raise refusal("limit", None, message, "Choose fewer cards at a time.")
        yield Artifact(artifact.name, data)
