"""`cardgen check`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from cardgen.cli.arguments import Decks
from cardgen.cli.terminal import one_line, progress_bar, say, say_json, tell
from cardgen.diagnostics import counted, short_path, tally
from cardgen.model.deck import Report
from cardgen.options import Request


def check(
    request: Request,
    names: Decks = None,
    style: Annotated[
        Literal["text", "json", "github", "junit"],
        typer.Option("--format", help="github gives annotations, and junit XML."),
    ] = "text",
) -> None:
    """Check a deck's rules and its preflight, and write nothing."""
    from cardgen.cli.check_formats import junit, report_json
    from cardgen.jobs.check import report_on
    from cardgen.jobs.decks import find_decks

    reports = {}
    for source in find_decks(names):
        with progress_bar() as progress:
            report = reports[source] = report_on(source, request, progress)
        if style in ("text", "github"):
            _print(source, report, style)
    if style == "json":
        say_json([report_json(*pair) for pair in reports.items()])
    elif style == "junit":
        tell(item for report in reports.values() for item in report.diagnostics)
        typer.echo(junit(reports, request.strict))
    raise typer.Exit(0 if all(report.ok for report in reports.values()) else 1)


def _print(source: Path, report: Report, style: str) -> None:
    from cardgen.cli.check_formats import annotation

    say(one_line(report.name or short_path(source)), bold=True)
    for rule in report.rules:
        found = f" ({rule.found})" if rule.found else ""
        label, color = ("ok", None) if rule.passed else ("FAIL", "red")
        say(f"  {label:<4}  {one_line(rule.sentence + found)}", color)
    if style == "github":
        for item in report.diagnostics:
            typer.echo(annotation(item))
    else:
        tell(report.diagnostics)
    held = sum(rule.passed for rule in report.rules)
    rules = f"{held} of {counted(len(report.rules), 'rule')} passed, " if report.rules else ""
    say(f"{rules}{tally(report.diagnostics)}.", "green" if report.ok else "red")
