"""`cardgen translate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import reporting, say


def translate(
    name: options.OneDeck = None,
    languages: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LANGUAGE]...", help="Such as de or pt-BR. Default: those that the deck lists."
        ),
    ] = None,
    allow: options.Allow = None,
    sheet: options.Sheets = None,
) -> None:
    """Write a deck's words into languages/LANGUAGE.po for a translator, or bring that file up to date."""
    with reporting():
        from cardgen import bundled
        from cardgen.diagnostics import short_path, usage_error
        from cardgen.loader import is_deck_file
        from cardgen.pipeline.decks import open_deck
        from cardgen.pipeline.translate import update_catalogue

        source = decks.one(name)
        if name and source.is_relative_to(bundled.DECKS) and not Path(name).exists():
            raise usage_error(
                "a bundled deck cannot be changed", f"Copy it: `cardgen new DIR --from {name}`."
            )
        if not is_deck_file(source):
            hint = f"Make one with `cardgen new DIR --from {short_path(source)}`."
            raise usage_error("only a deck file can list languages", hint)
        deck = open_deck(source, options.loading(allow, sheet, None, None, None, None))
        if not (tags := languages or deck.other_languages):
            raise usage_error(f"{deck.name} lists no `languages:`", "Name one: `cardgen translate DECK de`.")
        for tag in tags:
            done = update_catalogue(deck, tag)
            states = f"{done.done:,} translated, {done.outdated:,} out of date, {done.missing:,} missing"
            say(f"{short_path(done.file)}: {states}.", "green", bold=True)
            if done.language not in deck.languages:
                listed = ", ".join((*deck.other_languages, done.language))
                say(f"  To print it, write `languages: [{listed}]` in {short_path(source)}.")
