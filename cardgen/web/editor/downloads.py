"""What `build` and `export` would write for a live deck, as files in memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import PurePosixPath
from typing import NamedTuple

from cardgen import limits
from cardgen.diagnostics import DeckError, Diagnostic, refusal
from cardgen.jobs.build import PrintRun, print_files
from cardgen.jobs.export import export_files, export_folder
from cardgen.jobs.printed import PrintedBox
from cardgen.jobs.proof import Proof
from cardgen.jobs.records import on_sheets
from cardgen.model.deck import Deck
from cardgen.model.sheets import Artifact
from cardgen.options import Request, options_of
from cardgen.storage.output import zipped
from cardgen.web.live_deck import LiveDeck
from cardgen.web.viewer.snapshot import title_on_page


class PrintPlan(NamedTuple):
    """A build whose PDFs of cards are not made yet. `refused` says that `build` would stop.

    `labels` has, by id, the names of the cards without words, both in the deck and in the box.
    """

    proof: Proof
    run: PrintRun
    refused: bool
    labels: Mapping[str, str]

    @property
    def card_files(self) -> list[Artifact]:
        return list(self.run.artifacts[: len(self.run.sets)])

    @property
    def rules_file(self) -> Artifact | None:
        return next(
            (it for it in self.run.artifacts if it.name.endswith(f"/{self.run.deck.stem}-rules.pdf")), None
        )

    def box_afterwards(self, before: PrintedBox | None, request: Request) -> PrintedBox:
        """Some cards that are printed again take the places of their old copies."""
        run = self.run
        if run.patch or not (before and request.only):
            record, layout = on_sheets(run.record, run.sets), run.settings.layout
        else:
            new = on_sheets(replace(run.record, patches=before.record.patches + 1), run.sets)
            ids = {card.id for card in new.cards}
            others = (card for card in before.record.cards if card.id not in ids)
            record = replace(before.record, cards=(*others, *new.cards), patches=new.patches)
            layout = before.layout
        known = {**(before.labels if before else {}), **self.labels}
        labels = {card.id: known[card.id] for card in record.cards if card.id in known}
        return PrintedBox(record, layout, tuple(map(file_name, self.card_files)), labels=labels)


class Download(NamedTuple):
    """`diagnostics` has only what the job adds to those of the deck."""

    file: Artifact
    advice: Sequence[str] = ()
    diagnostics: Sequence[Diagnostic] = ()


def like_the_box(request: Request, box: PrintedBox, deck: Deck) -> Request:
    """New cards with other sides or ink would be marked cards."""
    layout = box.layout if box.record.backs else "fronts"
    return replace(
        request, low_ink=box.record.low_ink, layout=None if layout == deck.print.layout else layout
    )


def plan_print(live_deck: LiveDeck, request: Request, since: PrintedBox | None) -> PrintPlan:
    """A broken rule or a warning does not hide the sheets. Raises DeckError where there can be none."""
    with live_deck.proof(request.low_ink) as proof:
        whole = f"/{proof.deck.stem}-cards.pdf"
        lenient = replace(request, strict=False, force=True)
        run = print_files(proof, lenient, since and since.record, must_keep=lambda name: name.endswith(whole))
    labels = {card.id: title_on_page(card) for card in proof.deck.cards if card.title == card.id}
    plan = PrintPlan(proof, run, False, {**(since.labels if since else {}), **labels})
    try:
        replace(proof, diagnostics=run.diagnostics).require_printable(request.strict, request.force)
    except DeckError:
        return plan._replace(refused=True)
    return plan


def download_export(live_deck: LiveDeck, target: str, request: Request) -> Download:
    """An export's one file, or a ZIP of its several. Raises DeckError where `export` would."""
    with live_deck.proof() as proof:
        deck = proof.deck.as_written if target == "release" else proof.deck
    result = export_files(deck, target, request)
    rest, advice = iter(result.artifacts), list(result.advice)
    if target == "release":  # It has made its own ZIP.
        rest = (it for it in rest if it.name.endswith(".zip"))
    first = list(islice(rest, 2))
    if len(first) == 1:
        file = in_memory(first[0])
    else:
        file = Artifact(f"{deck.stem}-{target}.zip", zipped(_within_limit(chain(first, rest))))
    if "base_url" in options_of(target) and request.base_url is None:
        folder = export_folder(deck, target, request).path.resolve()
        advice.insert(0, f"Unpack the files into {folder}, since the game looks for its pictures there.")
    return Download(file, advice, [item for item in result.diagnostics if item not in proof.diagnostics])


def file_name(artifact: Artifact) -> str:
    return PurePosixPath(artifact.name).name


def in_memory(artifact: Artifact) -> Artifact:
    return Artifact(file_name(artifact), artifact.data)


def _within_limit(artifacts: Iterable[Artifact]) -> Iterator[Artifact]:
    size = 0
    for artifact in artifacts:
        size += len(data := artifact.data)
        if size > limits.DOWNLOAD_BYTES:
            message = f"a download may have at most {limits.DOWNLOAD_BYTES // limits.MB:,} MB"
            raise refusal("limit", None, message, "Choose fewer cards at a time.")
        yield Artifact(artifact.name, data)
