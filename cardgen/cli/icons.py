"""`cardgen icons`: the set of game-icons.net."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from cardgen import limits
from cardgen.cli.terminal import reporting, say
from cardgen.diagnostics import Place, counted, refusal

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Use the 4,000 icons of game-icons.net.")


@app.command()
def install(
    archive: Annotated[
        Path | None,
        typer.Argument(metavar="[ZIP]", help="The set's ZIP file. Without one, it is downloaded."),
    ] = None,
) -> None:
    """Get the set once, for all your decks."""
    from cardgen.storage import icon_set
    from cardgen.storage.deck_folder import read_bytes

    with reporting():
        place = Place(archive) if archive else None
        data = read_bytes(archive, place, limits.ICON_SET_BYTES) if archive else icon_set.download()
        count = icon_set.install(data, place)
        say(f"Installed {counted(count, 'icon')}. Find one with: cardgen icons search WORD")


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Parts of a name, in English.")],
) -> None:
    """List the icons whose names hold these words, with their authors."""
    from cardgen.storage import icon_set

    with reporting():
        if not icon_set.installed():
            raise refusal(
                "unknown-icon", None, "the set of icons is not installed", "Run `cardgen icons install`."
            )
        found = icon_set.search(" ".join(words))
        width = max(map(len, found), default=0)
        for name in found:
            say(f"{name:<{width}}  {icon_set.installed()[name].author}")
        if not found:
            say("No icon has such a name.", err=True)


@app.command()
def add(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="As `search` lists them.")],
    deck: Annotated[
        str | None, typer.Option(metavar="DECK", help="By default, the one in this folder.")
    ] = None,
) -> None:
    """Copy icons into the deck's `icons` folder, with their authors."""
    from cardgen.editing.editor import Editor
    from cardgen.editing.icons import add_from_set
    from cardgen.jobs.decks import find_deck

    with reporting():
        editor = Editor(find_deck(deck))
        with editor.step():
            added = [add_from_set(editor, name) for name in names]
        for name in added:
            say(f"icons/{name}.svg: write {{{name}}} to show it")
