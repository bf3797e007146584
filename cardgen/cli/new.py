"""`cardgen new`, `copy-template` and `translate`, which each write files for a person to fill in."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli.arguments import OneDeck
from cardgen.cli.terminal import say
from cardgen.diagnostics import counted, short_path, usage_error
from cardgen.options import Request


def new(
    request: Request,
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where the deck goes.", show_default=False)
    ],
    original: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="INPUT", help="A table, a list, a PDF, a folder of pictures, or a bundled deck."
        ),
    ] = None,
) -> None:
    """Start a deck: a small one that builds, or one from what you have. Nothing is overwritten.

    An input is copied, and gets a deck.yaml with the settings that `build` infers for it.
    """
    from cardgen.jobs.new import start_deck
    from cardgen.storage.installation import install_address

    address = install_address()
    files = start_deck(folder, original, request.loading, address)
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


def copy_template(
    _: Request,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A built-in template, such as standard.", show_default=False)
    ],
    deck: Annotated[
        str | None,
        typer.Argument(
            metavar="[DECK]", help="A deck or its folder. By default, this folder.", show_default=False
        ),
    ] = None,
) -> None:
    """Copy a built-in template into a deck's folder, to edit. Nothing is overwritten."""
    from cardgen.jobs.new import copy_template as copy

    (template, *parts), kept = copy(name, deck)
    say(f"Wrote {short_path(template)}", "green", bold=True)
    for part in parts:
        say(f"  and its part {part.name}")
    for part in kept:
        say(f"  It uses the {part.name} that is there already.")
    say("To use it, put this line in the deck file:")
    say(f"{'back' if template.name.startswith('back') else 'template'}: {template.name}")


def translate(
    request: Request,
    name: OneDeck = None,
    languages: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LANGUAGE]...", help="Such as de or pt-BR. Default: those that the deck lists."
        ),
    ] = None,
) -> None:
    """Write a deck's words into languages/LANGUAGE.po for a translator, or bring that file up to date."""
    from cardgen import bundled
    from cardgen.jobs.decks import find_deck, open_deck
    from cardgen.jobs.translate import update_catalogue
    from cardgen.loader import is_deck_file

    source = find_deck(name)
    if name and source.is_relative_to(bundled.DECKS) and not Path(name).exists():
        raise usage_error("a bundled deck cannot be changed", f"Copy it: `cardgen new DIR --from {name}`.")
    if not is_deck_file(source):
        hint = f"Make one with `cardgen new DIR --from {short_path(source)}`."
        raise usage_error("only a deck file can list languages", hint)
    deck = open_deck(source, request.loading)
    if not (tags := languages or deck.other_languages):
        raise usage_error(f"{deck.name} lists no `languages:`", "Name one: `cardgen translate DECK de`.")
    for tag in tags:
        done = update_catalogue(deck, tag)
        states = f"{done.done:,} translated, {done.outdated:,} out of date, {done.missing:,} missing"
        say(f"{short_path(done.file)}: {states}.", "green", bold=True)
        if done.language not in deck.languages:
            listed = ", ".join((*deck.other_languages, done.language))
            say(f"  To print it, write `languages: [{listed}]` in {short_path(source)}.")
