"""`cardgen new`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli import options
from cardgen.cli.terminal import reporting, say


def new(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where the deck goes.", show_default=False)
    ],
    original: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="INPUT", help="A table, a list, a PDF, a folder of pictures, or a bundled deck."
        ),
    ] = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
    settings: options.Settings = None,
) -> None:
    """Start a deck: a small one that builds, or one from what you have. Nothing is overwritten.

    An input is copied, and gets a deck.yaml with the settings that `build` infers for it.
    """
    with reporting():
        from cardgen.diagnostics import counted
        from cardgen.pipeline.new import start_deck
        from cardgen.storage.installation import install_address

        address = install_address()
        files = start_deck(
            folder, original, options.loading(None, sheet, size, template, deck_list, settings), address
        )
    # Double quotes are the ones that every shell knows.
    typed = f'"{folder}"' if " " in str(folder) else folder
    say(f"Wrote {counted(len(files), 'file')} in {folder}", "green", bold=True)
    say(f"  Edit the cards:  cardgen edit {typed}")
    say(f"  Or as text:      {folder / 'deck.yaml'}, with cardgen preview {typed}")
    say(f"  Make the PDF:    cardgen build {typed}")
    if address:
        say(f"  On GitHub, each push is checked, with cardgen from {address}")
    else:
        say("  On GitHub, set the variable that .github/workflows/cards.yml names, and each push is checked.")
