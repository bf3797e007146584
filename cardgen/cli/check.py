"""`cardgen check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import one_line, progress_bar, reporting, say, say_json, tell

if TYPE_CHECKING:
    from cardgen.api import Report


def check(
    names: options.Decks = None,
    style: Annotated[
        Literal["text", "json", "github", "junit"],
        typer.Option("--format", help="github gives annotations, and junit XML."),
    ] = "text",
    strict: options.Strict = False,
    allow: options.Allow = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
    settings: options.Settings = None,
) -> None:
    """Check a deck's rules and its preflight, and write nothing."""
    with reporting():
        from cardgen.api import report_on
        from cardgen.cli.check_formats import junit, report_json

        loading = options.loading(allow, sheet, size, template, deck_list, settings)
        reports = {}
        for source in decks.many(names):
            with progress_bar() as progress:
                report = reports[source] = report_on(source, strict, loading, progress)
            if style in ("text", "github"):
                _print(source, report, style)
        if style == "json":
            say_json([report_json(*pair) for pair in reports.items()])
        elif style == "junit":
            tell(item for report in reports.values() for item in report.diagnostics)
            typer.echo(junit(reports, strict))
    raise typer.Exit(0 if all(report.ok for report in reports.values()) else 1)


def _print(source: Path, report: Report, style: str) -> None:
    from cardgen.cli.check_formats import annotation
    from cardgen.diagnostics import counted, short_path, tally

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
