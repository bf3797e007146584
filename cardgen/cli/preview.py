"""`cardgen preview`."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import leave, reporting, say, tell

if TYPE_CHECKING:
    from pathlib import Path

    from cardgen.diagnostics import Diagnostic
    from cardgen.loader import LoadOptions
    from cardgen.pipeline.live_deck import PreviewState
    from cardgen.preview import Server

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, metavar="N", help="The port. Default: 8352, or the next free one."),
]
NoOpen = Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")]


def preview(
    name: options.OneDeck = None,
    port: Port = None,
    no_open: NoOpen = False,
    lang: options.Language = None,
    allow: options.Allow = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
    settings: options.Settings = None,
) -> None:
    """Show a deck in the browser, and redraw it whenever a file is saved.

    Only the address that it prints opens the page, and only on this machine. Ctrl-C stops it.
    """
    with reporting():
        from cardgen.pipeline.live_deck import LiveDeck
        from cardgen.preview import Server

        loading = options.loading(allow, sheet, size, template, deck_list, settings)
        source = decks.one(name)
        server = Server(LiveDeck(source, in_one_language(source, loading, lang)), port, Log().add)
    serve(server, "Preview", no_open)


def in_one_language(source: Path, loading: LoadOptions, language: str | None) -> LoadOptions:
    """A page shows one language, so `all` starts with the first. One that the deck lacks is refused now."""
    from dataclasses import replace

    from cardgen.pipeline.decks import in_languages, open_deck

    if not language:
        return loading
    return replace(loading, language=in_languages(open_deck(source, loading), language)[0].language)


def serve(server: Server, what: str, no_open: bool) -> None:
    """Until Ctrl-C."""
    with suppress(KeyboardInterrupt):
        say(f"{what} at {server.url} (Ctrl-C stops it)", bold=True)
        server.start()
        if not no_open:
            _open_browser(server.url_to_open)
        while True:
            time.sleep(3600)
    leave(0)


class Log:
    """A line for each change, and the problems that are new."""

    def __init__(self) -> None:
        self._told: set[object] = set()

    def add(self, news: PreviewState | Diagnostic) -> None:
        from cardgen.diagnostics import Diagnostic, counted, has_errors, tally
        from cardgen.model.deck import noun_for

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


def _open_browser(url: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser in this very terminal.
    screen = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if not (screen and webbrowser.open(url)):
        say("Found no browser to open. Open that address in one.")
