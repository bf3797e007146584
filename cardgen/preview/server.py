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
from cardgen.pipeline.live_deck import LiveDeck, PreviewState
from cardgen.preview.editor.routes import EditorRoutes
from cardgen.preview.routes import Routes
from cardgen.preview.session import Session

HOST = "127.0.0.1"
USUAL_PORT = 8352
_PORTS_TRIED = 20


class Server:
    """Serves in the background, inside `with`. `report` is called from its threads with each new look."""

    def __init__(
        self,
        live_deck: LiveDeck,
        port: int | None = None,
        report: Callable[[PreviewState | Diagnostic], None] = lambda _: None,
        editor: Editor | None = None,
    ) -> None:
        """With an `editor`, the page can write. Raises DeckError if `port` cannot be had."""
        self._socket = _listener(port)
        self.session = Session(live_deck, report)
        self._routes = routes = Routes(
            self.session, EditorRoutes(self.session, editor).routes() if editor else ()
        )
        address = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self.url = f"{address}?key={routes.secret}" if editor else address
        self.url_to_open = f"{address}?ticket={routes.ticket}" if editor else address
        config = uvicorn.Config(
            self._routes.app(),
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
        self.session.stop()
        while self._thread.is_alive():
            self.session.on_tick()
            self._thread.join(0.02)

    def start(self) -> None:
        self._thread.start()
        self.session.start()

    def _run(self) -> None:
        # Windows' default loop prints a traceback whenever a browser drops a connection.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._routes.wake)

        self.session.on_tick = wake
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
