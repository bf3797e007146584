"""The listening socket and the threads behind it. Only this module knows uvicorn."""

from __future__ import annotations

import asyncio
import errno
import os
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Self

import uvicorn
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from cardgen.diagnostics import usage_error
from cardgen.editing.editor import Editor
from cardgen.editing.reading import DeckReader
from cardgen.editing.starting import Starter
from cardgen.web.editor.problems import EditorSources
from cardgen.web.editor.routes import EditorRoutes
from cardgen.web.editor.start import StartRoutes
from cardgen.web.http import is_key, key_of
from cardgen.web.session import Report, Sessions
from cardgen.web.viewer.routes import Routes
from cardgen.web.viewer.snapshot import plain_sources

HOST = "127.0.0.1"
USUAL_PORT = 8352
_PORTS_TRIED = 20


class Server:
    """Serves in the background, inside `with`. `report` is called from its threads with each new state."""

    def __init__(
        self,
        deck: DeckReader | Starter,
        port: int | None = None,
        report: Report = lambda _: None,
        language: str = "",
    ) -> None:
        """With an `Editor`, the page can write. With a `Starter`, it is the start page.

        Raises DeckError if `port` cannot be had.
        """
        self._socket, self._report = _listener(port), report
        self._wake: Callable[[], None] = lambda: None
        #: Set when the editor's page asks cardgen to end.
        self.quit = threading.Event()
        self.decks: dict[Sessions, Routes] = {}
        if isinstance(deck, Starter):
            self._first = Routes([self._quitting(), *StartRoutes(deck, self._edit).routes()])
        else:
            sessions = self._show(deck, language)
            self._first = self.decks[sessions]
        self._address = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self.url = f"{self._address}?key={self._first.secret}"
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._uvicorn.should_exit = True
        for session in chain.from_iterable(self.decks):
            session.stop()
        while self._thread.is_alive():
            self._wake()
            self._thread.join(0.02)

    def url_to_open(self) -> str:
        """It works once, since other users can read the address that starts a browser."""
        self._first.tickets.add(ticket := secrets.token_urlsafe(18))
        return f"{self._address}?ticket={ticket}"

    def start(self) -> None:
        for sessions in self.decks:
            sessions.first.start()
        self._thread.start()

    def _show(self, reader: DeckReader, language: str = "", home: str = "") -> Sessions:
        """`home` is the start page's address, if there is one."""
        editor = reader if isinstance(reader, Editor) else None
        sessions = Sessions(reader, language, self._report, EditorSources if editor else plain_sources)
        sessions.on_tick = lambda: self._wake()
        own = [self._quitting(), *EditorRoutes(sessions, editor, home).routes()] if editor else []
        self.decks = self.decks | {sessions: Routes(own, sessions)}
        return sessions

    def _quitting(self) -> Route:
        def answer(_: Request) -> Response:
            return Response(background=BackgroundTask(self.quit.set))

        return Route("/edit/quit", answer, methods=["POST"])

    def _edit(self, editor: Editor) -> str:
        """Go on from the start page. Gives the deck's address."""
        if not (sessions := next((it for it in self.decks if it.reader.source == editor.source), None)):
            sessions = self._show(editor, home=f"/?key={self._first.secret}")
            sessions.first.start()
        return f"/?key={self.decks[sessions].secret}"

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        routes = next((it for it in self.decks.values() if is_key(key_of(scope), it.secret)), self._first)
        await routes.app(scope, receive, send)

    def _run(self) -> None:
        # Windows' default loop prints a traceback whenever a browser drops a connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                for routes in self.decks.values():
                    loop.call_soon_threadsafe(routes.wake)

        self._wake = wake
        await self._uvicorn.serve([self._socket])


def _listener(port: int | None) -> socket.socket:
    """With no port given, the usual one or the next that is free."""
    for number in (*range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED), 0) if port is None else (port,):
        # asyncio turns off the delay for small packets only if the protocol is named.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        # This lets a restart have its port back. On Windows it would let two servers share one.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
        try:
            listener.bind((HOST, number))
            listener.listen()
        except OSError as cause:
            listener.close()
            why = "another program has it" if cause.errno == errno.EADDRINUSE else cause.strerror
        else:
            return listener
    hint = "Choose another, or leave out `--port` to get a free one."
    raise usage_error(f"cannot listen on port {number}: {why}", hint)
