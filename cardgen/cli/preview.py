"""`cardgen preview` and `cardgen edit`."""

from __future__ import annotations

import gc
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen.cli.arguments import OneDeck
from cardgen.cli.terminal import leave, open_browser, say, tell
from cardgen.diagnostics import Diagnostic, counted, has_errors, tally
from cardgen.model.deck import noun_for
from cardgen.options import Request

if TYPE_CHECKING:
    from cardgen.web import Server
    from cardgen.web.live_deck import PreviewState


Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, metavar="N", help="The port. Default: 8352, or the next free one."),
]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")]


def preview(request: Request, name: OneDeck = None, port: Port = None, no_open: NoOpen = False) -> None:
    """Show a deck in the browser, and redraw it whenever a file is saved.

    Only the address that it prints opens the page, and only on this machine. Ctrl-C stops it.
    """
    from cardgen.editing.reading import DeckReader
    from cardgen.jobs.decks import find_deck
    from cardgen.web import Server

    source = find_deck(name)
    server = Server(DeckReader(source, request.loading), port, Log().add, _one_language(source, request))
    serve(server, "Preview", no_open)


def _one_language(source: Path, request: Request) -> str:
    """A page shows one language, so `all` starts with the first. One that the deck lacks is refused now."""
    from cardgen.jobs.decks import in_languages, open_deck

    if not request.lang:
        return ""
    first, *_ = in_languages(open_deck(source, request.loading), request.lang)
    return first.language if first.translation else ""


def serve(server: Server, what: str, no_open: bool) -> None:
    """Until Ctrl-C, or the page's Quit."""
    gc.set_threshold(1_000_000)  # It runs for hours, so it collects sooner than a build does.
    with suppress(KeyboardInterrupt):
        say(f"{what} at {server.url} (Ctrl-C stops it)", bold=True)
        server.start()
        if not no_open:
            open_browser(server.url_to_open())
        while not server.quit.wait(0.5):  # On Windows, Ctrl-C cannot end a wait.
            pass
    leave(0)


class Log:
    """A line for each change, and the problems that are new."""

    def __init__(self) -> None:
        self._told: set[object] = set()

    def add(self, news: PreviewState | Diagnostic) -> None:

        # The page is still of use when whatever read this output has gone.
        with suppress(OSError):
            if isinstance(news, Diagnostic):
                return tell([news])
            # An edit further up moves a problem to another line, and does not make it news.
            problems = {(item.code, item.message, item.cards): item for item in news.diagnostics}
            tell(item for key, item in problems.items() if key not in self._told)
            self._told = set(problems)
            deck = news.proof.deck if news.proof and not news.stale else None
            cards = f"{counted(deck.copies, noun_for(deck.cards))}, " if deck else ""
            line = f"{time.strftime('%H:%M:%S')}  {cards}{tally(news.diagnostics)}."
            say(line, "red" if has_errors(news.diagnostics) else None)


def edit(request: Request, name: OneDeck = None, port: Port = None, no_open: NoOpen = False) -> None:
    """Change a deck in the browser. Each change is saved in the deck's own files.

    With no deck named and none here, a start page offers some.
    Only the address that it prints opens the page. Ctrl-C stops it.
    """
    from cardgen.editing.editor import Editor
    from cardgen.editing.starting import Starter
    from cardgen.jobs.decks import find_deck
    from cardgen.loader.locating import DECK_FILES
    from cardgen.web import Server

    starter = Starter(Path.cwd(), request.loading, say)
    if name or any(map(os.path.lexists, DECK_FILES)):
        source = starter.own_copy(find_deck(name))
        server = Server(Editor(source, request.loading), port, Log().add, _one_language(source, request))
    else:
        server = Server(starter, port, Log().add)
    serve(server, "Editor", no_open)
