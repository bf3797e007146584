"""`cardgen edit`."""

from __future__ import annotations

import os
from pathlib import Path

from cardgen.cli import decks, options
from cardgen.cli.preview import Log, NoOpen, Port, in_one_language, serve
from cardgen.cli.terminal import reporting, say


def edit(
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
    """Change a deck in the browser. Each change is saved in the deck's own files.

    With no deck named and none here, a start page offers some.
    Only the address that it prints opens the page. Ctrl-C stops it.
    """
    with reporting():
        from cardgen.editing.editor import Editor
        from cardgen.editing.starting import Starter
        from cardgen.loader.locating import DECK_FILES
        from cardgen.pipeline.live_deck import LiveDeck
        from cardgen.preview import Server

        loading = options.loading(allow, sheet, size, template, deck_list, settings)
        starter = Starter(Path.cwd(), loading, say)
        if name or any(map(os.path.lexists, DECK_FILES)):
            source = starter.own_copy(decks.one(name))
            server = Server(
                LiveDeck(source, in_one_language(source, loading, lang)),
                port,
                Log().add,
                Editor(source, loading),
            )
        else:
            server = Server(starter, port, Log().add)
    serve(server, "Editor", no_open)
