"""The commands, and how they are run. They import the engine only when they run."""

from __future__ import annotations

import gc
import io
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

import cardgen
from cardgen.cli import (
    build,
    calibrate,
    check,
    copy_template,
    diff,
    edit,
    export,
    listing,
    new,
    odds,
    preview,
    translate,
)
from cardgen.cli.terminal import leave, say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start in the browser with: cardgen edit. Or in a text editor with: cardgen new my-game",
)
app.command("build")(build.build)
app.command("check")(check.check)
app.command("list")(listing.list_cards)
app.command("new")(new.new)
app.command("copy-template")(copy_template.copy_template)
app.command("preview")(preview.preview)
app.command("edit")(edit.edit)
app.command("export")(export.export)
app.command("translate")(translate.translate)
app.command("calibrate")(calibrate.calibrate)
app.command("odds")(odds.odds)
app.command("diff")(diff.diff)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"cardgen {cardgen.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Print-and-play cards from a YAML file: checked against the rules, laid out on PDF sheets.

    Exit status: 0 fine, 1 the deck has errors, 2 wrong usage.
    """


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A build makes many small objects and frees few, so frequent collections only cost time.
    gc.set_threshold(1_000_000, 20, 20)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that half-written files are cleared away.
    try:
        app(prog_name="cardgen")
    except SystemExit as ending:
        leave(ending.code if isinstance(ending.code, int) else 1)
    except KeyboardInterrupt:
        leave(130)
    except OSError as cause:  # Standard output is closed or full.
        if not isinstance(cause, BrokenPipeError):
            with suppress(OSError):
                say(f"error[cannot-write]: {cause}", "red", err=True)
        leave(1)
