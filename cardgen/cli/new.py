"""`cardgen new`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli.terminal import reporting, say


def new(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where the deck goes.", show_default=False)
    ],
    original: Annotated[
        str | None, typer.Option("--from", metavar="DECK", help="Copy this bundled deck, with its templates.")
    ] = None,
) -> None:
    """Start a deck: a small one that builds, or a copy of a bundled one. Nothing is overwritten."""
    with reporting():
        from cardgen.diagnostics import counted
        from cardgen.pipeline.starting import start_deck

        files = start_deck(folder, original)
    # Double quotes are the ones that every shell knows.
    typed = f'"{folder}"' if " " in str(folder) else folder
    say(f"Wrote {counted(len(files), 'file')} in {folder}", "green", bold=True)
    say(f"  Edit the cards:  {folder / 'deck.yaml'}")
    say(f"  See them live:   cardgen preview {typed}")
    say(f"  Make the PDF:    cardgen build {typed}")
    say("  On GitHub, set the variable that .github/workflows/cards.yml names, and each push is checked.")
