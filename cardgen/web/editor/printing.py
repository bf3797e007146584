"""The print dialog's addresses, under `/edit/print/`. They write only the records of prints and printers."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from cardgen import limits, options
from cardgen.diagnostics import FORCIBLE, UNFINISHED, DeckError, Place, choices_hint, refusal, usage_error
from cardgen.editing.editor import Editor
from cardgen.export.pdf.read_record import stored_record
from cardgen.impose import LETTERS
from cardgen.impose.corrections import describe_correction
from cardgen.jobs import calibrate, printed
from cardgen.jobs.decks import in_languages
from cardgen.jobs.printed import PrintedBox
from cardgen.model.deck import Deck
from cardgen.options import EXPORTS
from cardgen.options.requests import make_request
from cardgen.reprint import parse_record
from cardgen.storage.output import Rewrite
from cardgen.web.editor import downloads, print_dialog
from cardgen.web.editor.downloads import Download, PrintPlan
from cardgen.web.editor.wording import advice_in_page_words
from cardgen.web.http import Json, body_of, cache_key, json_response
from cardgen.web.session import Session, Sessions

_EARLIER = Place(Path("the earlier PDF"))
#: What is said about a download travels in a header, which must stay small.
_MOST_NOTES, _LONGEST_NOTE = 20, 500


class _Order(NamedTuple):
    """What the dialog asks for, with the deck and the session of its language."""

    request: options.Request
    deck: Deck
    session: Session
    since: PrintedBox | None


class PrintRoutes:
    def __init__(self, sessions: Sessions, editor: Editor) -> None:
        self.sessions, self.editor = sessions, editor
        self._file = editor.root / printed.FILE_NAME
        #: The colour profile that was chosen last, by the key that the page has for it.
        self._profiles: dict[str, bytes] = {}
        self._unconfirmed = editor.root / printed.UNCONFIRMED
        self._undoing: dict[Path, Rewrite] = {}

    def routes(self) -> list[BaseRoute]:
        posts = (self.plan, self.download, self.pulled, self.printed, self.test_sheet, self.readings)
        return [
            Route("/edit/print/options", self.offer),
            Route("/edit/print/earlier", self.earlier, methods=["POST"]),
            Route("/edit/print/profile", self.profile, methods=["POST"]),
            *(Route(f"/edit/print/{it.__name__}", _taking_json(it), methods=["POST"]) for it in posts),
        ]

    def offer(self, request: Request) -> Response:
        deck = self.editor.deck()
        return json_response(
            {
                "jobs": {
                    job: print_dialog.settings_of(job, deck) for job in ("build", *EXPORTS, "calibrate")
                },
                "exports": EXPORTS,
                "forcible": sorted({*FORCIBLE, UNFINISHED}),
                "largest": {"earlier": limits.PDF_INPUT_BYTES, "profile": limits.PROFILE_BYTES},
                **self._boxes(),
            }
        )

    async def earlier(self, request: Request) -> Response:
        """The page keeps the PDF's record, and sends it back as `since`."""
        pdf = await body_of(request, limits.PDF_INPUT_BYTES, "an earlier PDF")
        record = await run_in_threadpool(lambda: parse_record(stored_record(pdf, _EARLIER), _EARLIER))
        text = record.stored.decode(errors="replace")
        return json_response({"record": text, **_facts(self._box_of(text))})

    async def profile(self, request: Request) -> Response:
        """The page sends its `key` back as `cmyk`."""
        from cardgen.export.pdf.cmyk import press_of

        data = await body_of(request, limits.PROFILE_BYTES, "a colour profile")
        press, key = await run_in_threadpool(press_of, data, None), cache_key(data)
        self._profiles = {key: data}
        return json_response({"key": key, "name": press.name})

    def plan(self, request: Request, given: Json) -> Response:
        order = self._order(job := request.query_params.get("job", "build"), given)
        if job != "build":
            return json_response(print_dialog.export_plan(order.deck, job, order.request))
        return json_response(print_dialog.print_plan(order.session, _planned(order)))

    def download(self, request: Request, given: Json) -> Response:
        """Of a build, the `file` that the plan named."""
        order = self._order(job := request.query_params.get("job", ""), given)
        if job != "build":
            return _as_file(downloads.download_export(order.session.live_deck, job, order.request))
        if (plan := _planned(order)).refused:
            raise DeckError(*plan.run.diagnostics)
        files = {downloads.file_name(it): it for it in (*plan.card_files, plan.rules_file) if it}
        if not (file := files.get(request.query_params.get("file", ""))):
            raise refusal("nothing-to-print", None, "the deck has changed, and no longer has this file")
        made = Download(downloads.in_memory(file))
        if file is not plan.rules_file:
            with suppress(DeckError):  # A folder that is read-only could keep no record either.
                self._ask_if_printed(order, plan)
        return _as_file(made)

    def pulled(self, request: Request, given: Json) -> Response:
        """There was nothing to print, and the old cards are out of the box."""
        if (plan := _planned(order := self._order("build", given))).run.sets or not plan.run.patch:
            raise refusal("edit-conflict", None, "the deck has changed meanwhile, and has cards to print")
        self._ask_if_printed(order, plan)
        return self.printed(request, {"answer": "yes"})

    def printed(self, request: Request, given: Json) -> Response:
        """The `answer` to "Did you print it?" is `yes` or `no`. With `undo`, it is asked again.

        Its `key` says which question the page showed.
        """
        with self.editor.lock:
            if given.get("answer") == "undo":
                self.editor.write(self._undoing)
                self._undoing = {}
            elif not (asked := self._asked()) or given.get("key") not in (None, self._question_key()):
                message = "another tab has answered this, or has downloaded other sheets"
                raise refusal("edit-conflict", None, message, "Nothing was noted.")
            else:
                files = {self._unconfirmed: Rewrite(self.editor.bytes_of(self._unconfirmed), None)}
                if given.get("answer") == "yes":
                    after = printed.with_box(self._file, *asked)
                    files[self._file] = Rewrite(self.editor.bytes_of(self._file), after)
                self.editor.write(files)
                self._undoing = {path: Rewrite(it.after, it.before) for path, it in files.items()}
            return json_response(self._boxes())

    def test_sheet(self, request: Request, given: Json) -> Response:
        """For a printer's `name`, with its correction applied."""
        settings = make_request("calibrate", _known("calibrate", given)).over(self.editor.deck().print)
        name = request.query_params.get("name")
        proving = calibrate.saved_calibration(name, settings) if name else None
        return _as_file(Download(calibrate.calibration_pdf(settings, proving)))

    def readings(self, request: Request, given: Json) -> Response:
        settings = make_request("calibrate", _known("calibrate", given)).over(self.editor.deck().print)
        readings = list(map(calibrate.parse_reading, request.query_params.getlist("reading")))
        if len(readings) != len(LETTERS):
            raise HTTPException(400)
        saved = calibrate.save_readings(request.query_params.get("name", ""), readings, settings)
        return json_response({"name": saved.printer, "correction": describe_correction(saved.correction)})

    def _order(self, job: str, given: Json) -> _Order:
        """`since` is the text of a PDF's record, or the name of the deck's own."""
        if job not in ("build", *EXPORTS):
            raise usage_error(f"there is no export `{job}`", choices_hint(job, EXPORTS))
        request, since = make_request(job, _known(job, given)), None
        if request.cmyk:
            if not (profile := self._profiles.get(str(request.cmyk))):
                raise usage_error("the editor no longer has that colour profile", "Choose it again.")
            request = replace(request, cmyk=profile)
        deck = self.editor.deck()
        if job != "release":
            deck = in_languages(deck, request.lang)[0]
        if request.since == printed.FILE_NAME:
            since = printed.required_box(self._file, deck)
        elif request.since:
            since = self._box_of(request.since)
            deck = in_languages(
                deck, since.record.language if since.record.language in deck.languages else None
            )[0]
        request = downloads.like_the_box(request, since, deck) if since else request
        return _Order(request, deck, self.sessions.of(deck.language), since)

    def _box_of(self, record: str) -> PrintedBox:
        """A PDF's record does not say whether it was folded."""
        layout = self.editor.deck().print.layout
        found = parse_record(record.encode(errors="replace"), _EARLIER)
        two_sided = "duplex" if layout == "fronts" else layout
        return PrintedBox(found, two_sided if found.backs else "fronts")

    def _ask_if_printed(self, order: _Order, plan: PrintPlan) -> None:
        """The question is kept on the disk, since the printing and cutting may outlast this run."""
        before = printed.printed_box(self._file, order.deck) if order.request.only else None
        pulled = print_dialog.pulled_in_words(order.session, plan)
        box = plan.box_afterwards(before, order.request)._replace(pulled=pulled)
        with self.editor.lock:
            after = printed.with_box(None, order.deck, box)
            self.editor.write({self._unconfirmed: Rewrite(self.editor.bytes_of(self._unconfirmed), after)})

    def _asked(self) -> tuple[Deck, PrintedBox] | None:
        """What the box holds if the last download was printed. Raises DeckError if the deck does not load."""
        for deck in in_languages(self.editor.deck(), "all"):
            with suppress(DeckError):
                if box := printed.printed_box(self._unconfirmed, deck):
                    return deck, box
        return None

    def _question(self) -> Json | None:
        if not (asked := self._asked()):
            return None
        box = asked[1]
        sides = options.OPTIONS["layout"].choices[box.layout].lower()
        how = [sides, "saving ink"] if box.record.low_ink else [sides]
        return {"files": box.files, "how": how, "pulled": box.pulled, "key": self._question_key()}

    def _question_key(self) -> str:
        return cache_key(self.editor.bytes_of(self._unconfirmed) or b"")

    def _boxes(self) -> Json:
        """What is in the box for each language, and the files that may have been printed since."""
        about: Json = {"boxes": {}, "unconfirmed": None}
        try:
            about["unconfirmed"] = self._question()
            for deck in in_languages(self.editor.deck(), "all"):
                if noted := printed.printed_box(self._file, deck):
                    about["boxes"][deck.language] = _facts(noted)
        except DeckError as failure:
            about["damage"] = f"{failure.diagnostics[0].message}. {failure.diagnostics[0].hint}"
        return about


def _planned(order: _Order) -> PrintPlan:
    return downloads.plan_print(order.session.live_deck, order.request, order.since)


def _facts(box: PrintedBox) -> Json:
    record = box.record
    settings = {"layout": box.layout, "low_ink": record.low_ink, "lang": record.language}
    return {"copies": sum(card.copies for card in record.cards), "settings": settings}


def _known(job: str, given: Json) -> Json:
    for name in given.keys() - print_dialog.offered(job):
        raise usage_error(f"`{job}` has no setting `{name}`", choices_hint(name, print_dialog.offered(job)))
    return given


def _as_file(made: Download) -> Response:
    notes = map(
        advice_in_page_words, [*made.advice, *(f"{it.summary}. {it.hint}" for it in made.diagnostics)]
    )
    about = {"name": made.file.name, "advice": [note[:_LONGEST_NOTE] for note in notes if note][:_MOST_NOTES]}
    headers = {"X-Cardgen-Download": json.dumps(about)}
    return Response(made.file.data, media_type="application/octet-stream", headers=headers)


def _taking_json(answer: Callable[[Request, Json], Response]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        body = await body_of(request, limits.TEXT_FILE_BYTES, "the print settings")
        try:
            given = dict(json.loads(body).items())
        except (AttributeError, ValueError, RecursionError) as cause:
            raise HTTPException(400, "The print settings must be a JSON object.") from cause
        return await run_in_threadpool(answer, request, given)

    return endpoint
