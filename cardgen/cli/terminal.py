"""What the commands print: problems with their source lines, and a progress bar."""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer

from cardgen.diagnostics import DeckError, Diagnostic, Place, listing, short_path

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from cardgen.jobs import Progress


_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
#: A CI runner obeys a line that starts with `::`, and `##[error]` or `##vso[...]` anywhere in a line.
_CI_LINE = re.compile(r"^([^\S\n]*:)(?=:)", re.MULTILINE)
_CI_TAG = re.compile(r"##(?=\w{0,12}\[)")
_EXCERPT_WIDTH = 100
#: Work that ends sooner than this many seconds shows no bar.
_SLOW = 0.4


def plain(text: str) -> str:
    """A user's text, with nothing in it that a terminal or a CI runner would obey, or could not show."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return inert(_CONTROL.sub("?", text)).encode(encoding, "backslashreplace").decode(encoding)


def inert(text: str) -> str:
    """The text with a space inside each command that a CI runner would see."""
    return _CI_TAG.sub("## ", _CI_LINE.sub(r"\1 ", text))


def one_line(text: str) -> str:
    """As the terminal will show it, so that columns line up where it must spell a letter out."""
    return " ".join(plain(text).split())


def say(text: str = "", color: str | None = None, bold: bool = False, err: bool = False) -> None:
    typer.secho(plain(text), fg=color, bold=bold or None, err=err)


def inert_json(text: str) -> str:
    """The same JSON, in which a CI runner sees no command."""
    return _CI_TAG.sub(r"#\\u0023", text)


def say_json(value: object) -> None:
    import json

    typer.echo(inert_json(json.dumps(value, indent=2)))


def tell(diagnostics: Iterable[Diagnostic]) -> None:
    """Problems go to standard error."""

    _lines.cache_clear()
    for item in diagnostics:
        label = typer.style(f"{item.severity}[{item.code}]", fg=_COLORS[item.severity], bold=True)
        where = f"{item.place}: " if item.place else ""
        typer.echo(f"{plain(where)}{label}: {plain(' '.join(item.summary.splitlines()))}", err=True)
        for line in _excerpt(item.place) if item.place else ():
            say(line, err=True)
        for place, text in item.related:
            say(f"  {place}: {text}", err=True)
        if item.repeats:
            say(f"  also at {listing(map(str, item.repeats), most=3)}", err=True)
        width = max((len(one_line(name)) for name, _ in item.rows), default=0)
        for name, words in item.rows:
            say(f"  {one_line(name):<{width}}  {words}", err=True)
        width = max((len(choice.label) for choice in item.choices), default=0)
        for choice in item.choices:
            answer = (choice.line or choice.flags).replace("\n", "\n" + " " * (width + 4))
            say(f"  {one_line(choice.label) + ':':<{width + 1}} {answer}", err=True)
        if item.hint:
            say(f"  hint: {item.hint}", "cyan", err=True)


def _excerpt(place: Place) -> list[str]:
    lines = () if place.excerpt or not place.line else _lines(place.file)
    text = place.excerpt or "".join(lines[place.line - 1 : place.line]).rstrip()
    if not text.strip():
        return []
    column = 0 if place.excerpt else place.column
    start = max(0, column - _EXCERPT_WIDTH // 2) if len(text) > _EXCERPT_WIDTH else 0
    shown = text[start : start + _EXCERPT_WIDTH].replace("\t", " ").replace("\n", " ")
    gutter = f"{place.line:>5} | "
    marker = [f"{'| ':>{len(gutter)}}{' ' * (column - start - 1)}^"] if column else []
    return [f"{gutter}{shown}{'...' if len(text) > start + _EXCERPT_WIDTH else ''}", *marker]


@lru_cache(maxsize=8)
def _lines(file: Path) -> tuple[str, ...]:
    from cardgen.loader import source_lines

    return tuple(source_lines(file))


def leave(status: int) -> NoReturn:
    """End at once. Freeing each object, or waiting for drawing that nobody will see, only costs time."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            status = status or 1
    os._exit(status)


def status_of(diagnostics: Iterable[Diagnostic]) -> int:
    """The exit status of a job that these stopped."""
    return 2 if any(item.code in ("usage", "no-deck") for item in diagnostics) else 1


def changed_so_far(files: Sequence[Path]) -> str:
    """What a job that stopped halfway has done to the output."""

    if not files:
        return "Earlier output is as it was."
    return f"Already changed: {listing(map(short_path, files), most=3)}. All other output is as it was."


@contextmanager
def reporting() -> Iterator[None]:
    """Turn a failed job into its messages and an exit status."""
    from cardgen.storage.output import noting_changes

    changed: list[Path] = []
    try:
        with noting_changes() as changed:
            yield
    except DeckError as failure:
        tell(failure.diagnostics)
        if changed:
            say(changed_so_far(changed), err=True)
        raise typer.Exit(status_of(failure.diagnostics)) from None
    except KeyboardInterrupt:
        say(f"Interrupted. {changed_so_far(changed)}", err=True)
        raise typer.Exit(130) from None
    except ImportError as cause:
        from cardgen.storage.libraries import broken_library

        tell(broken_library(cause.name or "that was needed next", cause).diagnostics)
        raise typer.Exit(1) from None
    except MemoryError:
        say("error[limit]: this machine ran out of memory", "red", err=True)
        say("  hint: Use smaller pictures or JPEGs, or do the deck in parts with `--only`.", "cyan", err=True)
        raise typer.Exit(1) from None


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal and the work turns out to be long."""
    bars: list[Bar] = []
    due = time.monotonic() + _SLOW if sys.stderr.isatty() else float("inf")

    def begin(task: str, steps: int) -> Callable[[], None]:
        done = 0

        def step() -> None:
            nonlocal done
            done += 1
            if not bars and time.monotonic() > due:
                bars.append(_start_bar())
            for bar in bars:
                bar.update(bar.task_ids[0], description=task, total=steps, completed=done)

        return step

    try:
        yield begin
    finally:
        for bar in bars:
            bar.stop()


def _start_bar() -> Bar:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    bar = Progress(
        "{task.description}", BarColumn(), MofNCompleteColumn(), console=Console(stderr=True), transient=True
    )
    bar.add_task("")
    bar.start()
    return bar


def can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def open_browser(url: str) -> None:
    import webbrowser

    # With no screen, Python would start a text browser in this very terminal.
    screen = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if not (screen and webbrowser.open(url)):
        say("Found no browser to open. Open that address in one.")
