"""The print dialog's addresses, under `/edit/print/`. None of them writes a file."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cardgen import limits, options
from cardgen.diagnostics import FORCIBLE, UNFINISHED, DeckError, choices_hint, counted, usage_error
from cardgen.export.pdf.read_record import stored_record
from cardgen.impose.instructions import how_to_print_sets
from cardgen.model.deck import PrintSettings, noun_for
from cardgen.model.geometry import paper_name, paper_text, size_text
from cardgen.model.sheets import Sheet, sheet_count
from cardgen.options import EXPORTS, OPTIONS, options_of
from cardgen.options.requests import make_request
from cardgen.reprint import Patch, parse_record
from cardgen.storage.printers import NO_PRINTER, read_printers
from cardgen.web.editor import downloads
from cardgen.web.editor.downloads import EARLIER
from cardgen.web.http import body_of, json_response
from cardgen.web.session import Session
from cardgen.web.viewer.snapshot import Sources

Json = dict[str, Any]
#: The session serves only so many pictures beside the deck's own.
_MOST_PAGES = 200
#: What is said about a download travels in a header, which must stay small.
_MOST_NOTES, _LONGEST_NOTE = 20, 500


class PrintRoutes:
    def __init__(self, session: Session) -> None:
        self.session = session

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/edit/print/options", self.offer),
            Route("/edit/print/earlier", self.earlier, methods=["POST"]),
            Route("/edit/print/plan", _taking_options(self.plan), methods=["POST"]),
            Route("/edit/print/download", _taking_options(self.download), methods=["POST"]),
        ]

    def offer(self, request: Request) -> Response:
        proof = snapshot.state.proof if (snapshot := self.session.snapshot) else None
        settings = proof.deck.print if proof else PrintSettings()
        return json_response(
            {
                "jobs": {job: _offered(job) for job in ("build", *EXPORTS)},
                "exports": EXPORTS,
                "options": {name: _field(name, settings) for name, option in OPTIONS.items() if option.label},
                "forcible": sorted({*FORCIBLE, UNFINISHED}),
                "largestPdf": limits.PDF_INPUT_BYTES,
            }
        )

    async def earlier(self, request: Request) -> Response:
        """The page keeps the PDF's record, and sends it back as `since`."""
        pdf = await body_of(request, limits.PDF_INPUT_BYTES, "an earlier PDF")
        record = await run_in_threadpool(lambda: parse_record(stored_record(pdf, EARLIER), EARLIER))
        facts = {"name": record.name, "lowInk": record.low_ink, "backs": record.backs}
        return json_response({"record": record.stored.decode(errors="replace"), **facts})

    def plan(self, request: Request, given: Json) -> Response:
        plan = downloads.plan_print(self.session.live_deck, _request("build", given))
        run, sources = plan.run, Sources(self.session.live_deck.folders)
        files = [downloads.is_rules(artifact, run) for artifact in run.artifacts]
        return json_response(
            {
                "cards": counted(sum(card.count for card in run.cards), noun_for(run.cards)),
                "sheets": sheet_count(run.sheets),
                "paper": {"name": paper_text(run.settings.paper), "size": run.settings.paper},
                "pageCount": len(run.sheets),
                "pages": [self._page(plan, sheet) for sheet in run.sheets[:_MOST_PAGES]],
                "advice": [*filter(None, [*how_to_print_sets(run.sets), run.correction])],
                "hasPdf": not all(files),
                "hasRules": any(files),
                "patch": run.patch and _patch(run.patch),
                "refused": plan.refused,
                "problems": [sources.problem(item) for item in run.diagnostics if item.severity != "note"],
            }
        )

    def download(self, request: Request, given: Json) -> Response:
        job, live_deck = request.query_params.get("job", ""), self.session.live_deck
        if job == "build":
            made = downloads.download_print(
                live_deck, _request(job, given), rules="rules" in request.query_params
            )
        else:
            made = downloads.download_export(live_deck, job, _request(job, given))
        notes = [*made.advice, *(f"{item.summary}. {item.hint}" for item in made.diagnostics)]
        about = {"name": made.file.name, "advice": [note[:_LONGEST_NOTE] for note in notes[:_MOST_NOTES]]}
        headers = {"X-Cardgen-Download": json.dumps(about)}
        return Response(made.file.data, media_type="application/octet-stream", headers=headers)

    def _page(self, plan: downloads.PrintPlan, sheet: Sheet) -> Json:
        """The picture's key changes whenever its look does, since the browser keeps it."""
        faces = [
            (spot.matrix, spot.clip, plan.proof.faces[spot.card.id, spot.side].digest)
            for spot in sheet.placements
        ]
        look = ascii((sheet.size, sheet.matrix, sheet.marks, sheet.labels, faces))
        draw = partial(self.session.live_deck.sheet_picture, plan.proof, sheet)
        key = self.session.offer(hashlib.sha256(look.encode()).hexdigest()[:24], draw)
        return {"key": key, "sheet": sheet.number, "side": sheet.side}


def _offered(job: str) -> list[str]:
    """The page has its own choice of language, which only a release does not follow."""
    return [name for name, it in options_of(job).items() if it.label and (name != "lang" or job == "release")]


def _request(job: str, given: Json) -> options.Request:
    if job not in ("build", *EXPORTS):
        raise usage_error(f"there is no export `{job}`", choices_hint(job, EXPORTS))
    for name in given.keys() - _offered(job):
        raise usage_error(f"`{job}` has no setting `{name}`", choices_hint(name, _offered(job)))
    return make_request(job, given)


def _field(name: str, settings: PrintSettings) -> Json:
    """An option as the form shows it. `usual` is what holds where it is not given."""
    option = OPTIONS[name]
    choices = {"": option.unset} if option.unset else {}
    choices |= _printers() if name == "printer" else option.choices
    own = asdict(settings) | {"paper": paper_name(settings.paper), "margin": size_text(settings.margin)}
    return {
        "type": option.type.__name__,
        "label": option.label,
        "about": option.about,
        "isRare": option.is_rare,
        "needs": option.needs and option.needs[0],
        "choices": list(choices.items()),
        "usual": own.get(name, next(iter(choices), "")),
    }


def _printers() -> dict[str, str]:
    names: Sequence[str] = ()
    with suppress(DeckError):  # The job that needs them says what is wrong.
        names = read_printers().names
    return {**{name: name for name in names}, NO_PRINTER: "No correction"}


def _patch(patch: Patch) -> Json:
    """A card is known by its title, unless the box has others of that title."""
    titles = Counter(
        title for title, _ in {(card.title, card.id) for card in (*patch.pulled, *patch.box.cards)}
    )
    return {
        "pull": [
            (card.copies, card.title if card.title and titles[card.title] == 1 else patch.names[card.id])
            for card in patch.pulled
        ],
        "remarks": patch.upgrade_remarks,
    }


def _taking_options(answer: Callable[[Request, Json], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        body = await body_of(request, limits.TEXT_FILE_BYTES, "the print settings")
        try:
            given = dict(json.loads(body).items())
        except (AttributeError, ValueError, RecursionError) as cause:
            raise HTTPException(400, "The print settings must be a JSON object.") from cause
        return await run_in_threadpool(answer, request, given)

    return endpoint
