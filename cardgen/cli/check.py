"""`cardgen check`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import progress_bar, reporting, say, tell

if TYPE_CHECKING:
    from cardgen.api import Report
    from cardgen.diagnostics import Diagnostic, Place

#: What GitHub needs escaped in an annotation's properties.
_PROPERTY = "%\r\n:,"


def check(
    names: options.Decks = None,
    style: Annotated[
        Literal["text", "json", "github"], typer.Option("--format", help="github gives annotations.")
    ] = "text",
    strict: options.Strict = False,
    allow: options.Allow = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
) -> None:
    """Check a deck's rules and its preflight, and write nothing."""
    with reporting():
        import json

        from cardgen.api import report_on

        loading = options.loading(allow, sheet, size, template, deck_list)
        reports = {}
        for source in decks.many(names):
            with progress_bar() as progress:
                report = reports[source] = report_on(source, strict, loading, progress)
            if style != "json":
                _print(source, report, style)
        if style == "json":
            typer.echo(json.dumps([_report_json(*pair) for pair in reports.items()], indent=2))
    raise typer.Exit(0 if all(report.ok for report in reports.values()) else 1)


def _print(source: Path, report: Report, style: str) -> None:
    from cardgen.diagnostics import counted, short_path, tally

    say(_one_line(report.name or short_path(source)), bold=True)
    for rule in report.rules:
        found = f" ({rule.found})" if rule.found else ""
        line = f"  {'ok  ' if rule.passed else 'FAIL'}  {_one_line(rule.sentence + found)}"
        say(line, None if rule.passed else "red")
    if style == "github":
        for item in report.diagnostics:
            typer.echo(_annotation(item))
    else:
        tell(report.diagnostics)
    held = sum(rule.passed for rule in report.rules)
    rules = f"{held} of {counted(len(report.rules), 'rule')} passed, " if report.rules else ""
    say(f"{rules}{tally(report.diagnostics)}.", "green" if report.ok else "red")


def _one_line(text: str) -> str:
    """A line that starts with `::` would be a command to a CI runner."""
    return " ".join(text.split()).removeprefix("::")


def _annotation(item: Diagnostic) -> str:
    def escaped(text: str, signs: str = "%\r\n") -> str:
        return "".join(f"%{ord(char):02X}" if char in signs else char for char in text)

    where = {key: value for key, value in _place_json(item.place).items() if value}
    where["col"] = where.pop("column", None)
    keys = ",".join(
        f"{k}={escaped(str(v), _PROPERTY)}" for k, v in {**where, "title": item.code}.items() if v
    )
    others = (f"{at}: {what}" for at, what in item.other_places)
    text = "\n".join(filter(None, [item.summary, *others, item.hint]))
    return f"::{'notice' if item.severity == 'note' else item.severity} {keys}::{escaped(text)}"


def _place_json(place: Place | None) -> dict[str, Any]:
    from cardgen.diagnostics import short_path

    if place is None:
        return {"file": None, "line": None, "column": None}
    file = Path(short_path(place.file)).as_posix()
    return {"file": file, "line": place.line or None, "column": place.column or None}


def _report_json(source: Path, report: Report) -> dict[str, Any]:
    from cardgen.diagnostics import short_path

    return {
        "deck": Path(short_path(source)).as_posix(),
        "name": report.name,
        "ok": report.ok,
        "rules": [
            {"rule": rule.sentence, "ok": rule.passed, "found": rule.found, **_place_json(rule.place)}
            for rule in report.rules
        ],
        "diagnostics": [
            {
                "code": item.code,
                "severity": item.severity,
                **_place_json(item.place),
                "message": item.message,
                "hint": item.hint,
                "cards": list(item.cards),
                "related": [{**_place_json(place), "message": text} for place, text in item.other_places],
            }
            for item in report.diagnostics
        ],
    }
