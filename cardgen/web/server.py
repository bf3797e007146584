"""The listening socket and the threads behind it. Only this module knows uvicorn."""

from __future__ import annotations

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import uvicorn

from cardgen.diagnostics import Diagnostic, usage_error
from cardgen.editing.editor import Editor
from cardgen.editing.starting import Starter
from cardgen.web.editor.routes import EditorRoutes
from cardgen.web.editor.start import StartRoutes
from cardgen.web.live_deck import LiveDeck, PreviewState
from cardgen.web.session import Session
from cardgen.web.viewer.routes import Routes

HOST = "127.0.0.1"
USUAL_PORT = 8352
_PORTS_TRIED = 20


class Server:
    """Serves in the background, inside `with`. `report` is called from its threads with each new state."""

    def __init__(
        self,
        deck: LiveDeck | Starter,
        port: int | None = None,
        report: Callable[[PreviewState | Diagnostic], None] = lambda _: None,
        editor: Editor | None = None,
    ) -> None:
        """With an `editor`, the page can write. With a `Starter` for a deck, it is the start page.

        Raises DeckError if `port` cannot be had.
        """
        self._socket = _listener(port)
        self._report = report
        self._wake: Callable[[], None] = lambda: None
        self.session: Session | None = None
        self._routes = routes = Routes(is_editor=bool(editor) or isinstance(deck, Starter))
        if isinstance(deck, Starter):
            routes.add(StartRoutes(deck, self._edit).routes())
        else:
            self._show(deck, editor)
        address = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self.url = f"{address}?key={routes.secret}"
        self.url_to_open = f"{address}?ticket={routes.ticket}"
        config = uvicorn.Config(
            routes.app,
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
        if self.session:
            self.session.stop()
        while self._thread.is_alive():
            self._wake()
            self._thread.join(0.02)

    def start(self) -> None:
        if self.session:
            self.session.start()
        self._thread.start()

    def _show(self, live_deck: LiveDeck, editor: Editor | None) -> Session:
        self.session = session = Session(live_deck, self._report)
        session.on_tick = lambda: self._wake()
        self._routes.show(session, EditorRoutes(session, editor).routes() if editor else ())
        return session

    def _edit(self, editor: Editor) -> None:
        """Go on from the start page."""
        self._show(LiveDeck(editor.source, editor.options), editor).start()

    def _run(self) -> None:
        # Windows' default loop prints a traceback whenever a browser drops a connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._routes.wake)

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
