"""The print dialog's addresses, under `/edit/print/`. None of them writes a file."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cardgen import limits
from cardgen.checks.codes import FORCIBLE
from cardgen.diagnostics import counted
from cardgen.model.deck import PrintSettings, noun_for
from cardgen.model.geometry import paper_text
from cardgen.model.sheets import Sheet, sheet_count
from cardgen.pipeline import downloads, print_options
from cardgen.pipeline.instructions import how_to_print_sets
from cardgen.pipeline.targets import UNFINISHED
from cardgen.preview.bodies import body_of, json_response
from cardgen.preview.problems import Sources
from cardgen.preview.session import Session
from cardgen.reprint import Patch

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
            Route("/edit/print/options", self.options),
            Route("/edit/print/earlier", self.earlier, methods=["POST"]),
            Route("/edit/print/plan", _taking_options(self.plan), methods=["POST"]),
            Route("/edit/print/download", _taking_options(self.download), methods=["POST"]),
        ]

    def options(self, request: Request) -> Response:
        proof = snapshot.state.proof if (snapshot := self.session.snapshot) else None
        described = print_options.describe_options(proof.deck.print if proof else PrintSettings())
        return json_response(
            {
                "jobs": print_options.job_options(),
                "options": {
                    name: {**it._asdict(), "type": it.type.__name__} for name, it in described.items()
                },
                "forcible": sorted({*FORCIBLE, UNFINISHED}),
                "largestPdf": limits.PDF_INPUT_BYTES,
            }
        )

    async def earlier(self, request: Request) -> Response:
        """The page keeps the PDF's record, and sends it back as `since`."""
        pdf = await body_of(request, limits.PDF_INPUT_BYTES, "an earlier PDF")
        record = await run_in_threadpool(print_options.record_in, pdf)
        facts = {"name": record.name, "lowInk": record.low_ink, "backs": record.backs}
        return json_response({"record": record.stored.decode(errors="replace"), **facts})

    def plan(self, request: Request, given: Json) -> Response:
        plan = downloads.plan_print(self.session.live_deck, print_options.build_options(given))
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
        if job == print_options.BUILD:
            options = print_options.build_options(given)
            made = downloads.download_print(live_deck, options, rules="rules" in request.query_params)
        else:
            made = downloads.download_export(live_deck, job, print_options.export_options(job, given))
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
