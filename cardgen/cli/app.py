"""A double click on the app. It starts the editor, or shows the one that is running."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path

import platformdirs

from cardgen.cli.terminal import open_browser, say
from cardgen.storage.names import digest
from cardgen.storage.printers import settings_folder


def double_click() -> None:
    (decks := platformdirs.user_documents_path() / "cardgen").mkdir(parents=True, exist_ok=True)
    bell = _bell_address(digest(f"{sys.executable} {decks}"))
    with suppress(OSError), Client(bell):
        return say("cardgen is running already, and opens its page again.")
    listener = None
    with suppress(OSError):  # Without a bell, the next click starts an editor of its own.
        listener = _listen(bell)

    from cardgen.cli.preview import Log, serve
    from cardgen.editing.starting import Starter
    from cardgen.web import Server

    def open_pages() -> None:
        """On one thread, since `webbrowser` finds no browser while another thread is looking for one."""
        open_browser(server.url_to_open())
        while listener:
            with suppress(ConnectionError), listener.accept():
                open_browser(server.url_to_open())

    os.chdir(decks)
    server = Server(Starter(decks, tell=say), None, Log().add)
    threading.Thread(target=open_pages, daemon=True).start()
    serve(server, "Editor", no_open=True)


def _bell_address(name: str) -> str:
    """Nothing is ever sent there. To connect is to ring."""
    return rf"\\.\pipe\cardgen-{name}" if sys.platform == "win32" else str(settings_folder() / f"{name}.sock")


def _listen(address: str) -> Listener:
    if sys.platform != "win32":
        Path(address).parent.mkdir(parents=True, exist_ok=True)
        Path(address).unlink(missing_ok=True)  # An editor that has ended leaves it behind.
    return Listener(address)
