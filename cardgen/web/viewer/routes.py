"""What the server answers. No part of a request ever becomes a path on the disk."""

from __future__ import annotations

import asyncio
import json
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from cardgen import bundled
from cardgen.checks.vision import VISIONS
from cardgen.diagnostics import DeckError
from cardgen.model.deck import Deck
from cardgen.web.http import Guard, is_key, json_response, language_of
from cardgen.web.live_deck import LARGEST_PICTURE
from cardgen.web.session import Session, Sessions

STATIC = Path(__file__).parents[1] / "static"
#: Not from `mimetypes`, since the Windows registry often calls a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_FONTS = ("SourceSans3_400Regular.ttf", "SourceSans3_700Bold.ttf", "Fredoka_700Bold.ttf")
_EDITOR_FILES = (
    '<link rel="stylesheet" href="/static/editor/editor.css">'
    '<script type="module" src="/static/editor/main.js"></script>'
)
#: Seconds after which a page that is waiting for news is told that there is none.
_LONGEST_WAIT = 25


class Routes:
    """Those of one deck, or of the start page. Each has its own secret, so no tab can reach another deck."""

    _sessions: Sessions

    def __init__(self, own: Sequence[BaseRoute], sessions: Sessions | None = None) -> None:
        """`own` are the editor's routes or the start page's."""
        self._page, self._is_editor = "index.html" if sessions else "start/index.html", bool(own)
        self.secret = secrets.token_urlsafe(18)
        #: Each stands for the secret once.
        self.tickets: set[str] = set()
        self._news = asyncio.Event()
        files = {file.relative_to(STATIC).as_posix(): file for file in STATIC.rglob("*")}
        files |= {name: bundled.FONTS / name for name in _FONTS}
        self._static = {name: file for name, file in files.items() if file.suffix in _TYPES}
        routes = [*own, Route("/", self.page), Route("/static/{name:path}", self.static)]
        if sessions:
            self._sessions = sessions
            routes += [
                Route("/state", self.state),
                Route("/picture/{key}", self.picture),
                Route("/pdf/{which}", self.pdf),
                Route("/odds", self.overview),
                Route("/odds/answer", self.answer),
            ]
        self.app = Starlette(
            routes=routes,
            middleware=[Middleware(Guard, self.secret)],
            exception_handlers={DeckError: self.refused},
        )

    def wake(self) -> None:
        """Answer the pages that are waiting. Call it on the server's own thread."""
        self._news.set()
        self._news = asyncio.Event()

    async def page(self, request: Request) -> Response:
        given = request.query_params.get("ticket", "")
        if any(is_key(given, it) for it in tuple(self.tickets)):
            self.tickets.discard(given)
            return RedirectResponse(f"/?key={self.secret}")
        if not is_key(request.query_params.get("key", ""), self.secret):
            return Response((STATIC / "no-key.html").read_bytes(), 403, media_type="text/html")
        html = (STATIC / self._page).read_text(encoding="utf-8")
        html = html.replace("<!--editor-->", _EDITOR_FILES if self._is_editor else "")
        filters = (f'<filter id="{name}">{it.svg_filter()}</filter>' for name, it in VISIONS.items())
        choices = (f'<option value="{name}">{escape(it.label)}</option>' for name, it in VISIONS.items())
        html = html.replace("<!--filters-->", "".join(filters)).replace("<!--visions-->", "".join(choices))
        return Response(html, media_type="text/html")

    async def static(self, request: Request) -> Response:
        if (file := self._static.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

    async def state(self, request: Request) -> Response:
        """Waits for something that the page has not `seen`. The deck is left out if it `has` it."""
        session = self._session(request)
        if request.query_params.get("seen") == f"{session.run}-{session.tick}":
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _LONGEST_WAIT)
        # The tick is read first: if the rest is newer, the page only asks once more.
        head: dict[str, object] = {
            "seen": f"{session.run}-{session.tick}",
            "run": session.run,
            "progress": session.progress,
            "edits": session.edits_shown,
        }
        snapshot, deck = session.snapshot, ""
        if snapshot and request.query_params.get("has") != (revision := session.run + snapshot.revision):
            deck = f',"revision":"{revision}","deck":{snapshot.json}'
        return Response(f"{json.dumps(head)[:-1]}{deck}}}", media_type="application/json")

    def picture(self, request: Request) -> Response:
        width = request.query_params.get("width", "")
        if (draw := self._sessions.picture(request.path_params["key"])) is None:
            raise HTTPException(404)
        if not (width.isascii() and width.isdigit() and len(width) < 6):
            raise HTTPException(400)
        png = draw(min(int(width), LARGEST_PICTURE))
        return Response(png, media_type="image/png", headers={"Cache-Control": "max-age=86400, immutable"})

    def pdf(self, request: Request) -> Response:
        which, session = request.path_params["which"], self._session(request)
        snapshot = session.snapshot
        known = ("cards", "rules", *(one.name for one in (snapshot.state.sets if snapshot else ())))
        if which in known and (pdf := session.live_deck.pdf(which)):
            return Response(pdf, media_type="application/pdf")
        raise HTTPException(404)

    def overview(self, request: Request) -> Response:
        from cardgen.web.viewer.odds import overview

        return self._of_deck(request, overview)

    def answer(self, request: Request) -> Response:
        from cardgen.web.viewer.odds import answer

        return self._of_deck(request, lambda deck: answer(deck, request.query_params))

    def refused(self, request: Request, failure: Exception) -> Response:
        assert isinstance(failure, DeckError)
        problems = [*map(self._session(request).sources().problem, failure.diagnostics)]
        return json_response({"problems": problems}, 422)

    def _session(self, request: Request) -> Session:
        return self._sessions.of(language_of(request))

    def _of_deck(self, request: Request, work_out: Callable[[Deck], object]) -> Response:
        """With cards missing, every figure would be wrong."""
        snapshot = self._session(request).snapshot
        if not (snapshot and snapshot.state.proof and snapshot.state.proof.deck.whole):
            raise DeckError
        return json_response(work_out(snapshot.state.proof.deck))
