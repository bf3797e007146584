"""`cardgen edit`."""

from __future__ import annotations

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
) -> None:
    """Change a deck in the browser. Each change is saved in the deck's own files.

    Only the address that it prints can make changes. Ctrl-C stops it.
    """
    with reporting():
        from cardgen.editing.editor import Editor
        from cardgen.pipeline.live_deck import LiveDeck
        from cardgen.preview import Server

        loading = options.loading(allow, sheet, size, template, deck_list)
        source = _own_copy(decks.one(name))
        server = Server(
            LiveDeck(source, in_one_language(source, loading, lang)), port, Log().add, Editor(source, loading)
        )
    serve(server, "Editor", no_open)


def _own_copy(source: Path) -> Path:
    """A bundled deck is copied into a folder of its name first."""
    from cardgen import bundled
    from cardgen.pipeline.new import start_deck

    if not source.is_relative_to(bundled.DECKS):
        return source
    folder = Path(source.parent.name)
    start_deck(folder, folder.name)
    say(f"Copied the game to {folder}, and editing the copy.")
    return (folder / source.name).resolve()
