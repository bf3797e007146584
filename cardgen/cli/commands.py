"""The commands, and how they are run. They import the engine only when they run."""

from __future__ import annotations

import gc
import io
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import typer

import cardgen
from cardgen.cli import build, calibrate, check, diff, icons, listing, new, odds, playtest, preview, pull
from cardgen.cli.arguments import with_options
from cardgen.cli.terminal import leave, say

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start in the browser with: cardgen edit. Or in a text editor with: cardgen new my-game",
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "build": build.build,
    "check": check.check,
    "list": listing.list_cards,
    "new": new.new,
    "copy-template": new.copy_template,
    "preview": preview.preview,
    "edit": preview.edit,
    "pull": pull.pull,
    "export": build.export,
    "translate": new.translate,
    "calibrate": calibrate.calibrate,
    "odds": odds.odds,
    "playtest": playtest.playtest,
    "diff": diff.diff,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(with_options(_name, _command))
app.add_typer(icons.app, name="icons")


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
    gc.set_threshold(5_000_000, 20, 20)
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
