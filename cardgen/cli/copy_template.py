"""`cardgen copy-template`."""

from __future__ import annotations

from typing import Annotated

import typer

from cardgen.cli.terminal import reporting, say


def copy_template(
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
    with reporting():
        from cardgen.diagnostics import short_path
        from cardgen.pipeline import copy_template as job

        (template, *parts), kept = job.copy_template(name, deck)
    say(f"Wrote {short_path(template)}", "green", bold=True)
    for part in parts:
        say(f"  and its part {part.name}")
    for part in kept:
        say(f"  It uses the {part.name} that is there already.")
    say("To use it, put this line in the deck file:")
    say(f"{'back' if template.name.startswith('back') else 'template'}: {template.name}")
