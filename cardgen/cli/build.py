"""`cardgen build` and `cardgen export`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli.arguments import Decks, OneDeck
from cardgen.cli.terminal import changed_so_far, progress_bar, say, status_of, tell
from cardgen.diagnostics import FORCIBLE, counted, short_path
from cardgen.options import EXPORTS, Request

if TYPE_CHECKING:
    from cardgen.jobs.build import Refusal

    Target = str
else:
    Target = Literal[tuple(EXPORTS)]


def build(request: Request, names: Decks = None) -> None:
    """Check a deck, and write its cards and rules as PDFs to print.

    A flag overrides the same key in the deck's `print:`.
    """
    from cardgen.cli.advice import advise
    from cardgen.jobs.build import Refusal, build_decks
    from cardgen.jobs.decks import find_decks, told_in

    sources, status = find_decks(names), 0
    for outcome in build_decks(sources, request, progress_bar):
        if isinstance(outcome, Refusal):
            _refuse(outcome, " for this deck" if len(sources) > 1 else "")
            status = max(status, status_of(outcome.problems))
        else:
            tell(told_in(outcome.deck, outcome.diagnostics))
            advise(outcome, request.output)
    raise typer.Exit(status)


def _refuse(refusal: Refusal, which: str) -> None:
    problems, changed, language = refusal
    tell(problems)
    errors = {item.code for item in problems if item.severity == "error"}
    if not errors:
        offer = " --strict lets warnings fail."
    else:
        offer = " To print it as it is, add --force." if errors <= FORCIBLE else ""
    which += f" in `{language}`" if language else ""
    say(changed_so_far(changed) if changed else f"Nothing was written{which}.{offer}", err=True)


def export(
    request: Request,
    target: Annotated[Target, typer.Option("--to", help="What to make.", show_default=False)],
    name: OneDeck = None,
) -> None:
    """Write a deck as pictures, for a print shop, a tabletop or a cutter, or make its box or a release."""
    from cardgen.jobs.decks import find_deck
    from cardgen.jobs.export import export_languages

    for done in export_languages(find_deck(name), target, request, progress_bar):
        tell(done.diagnostics)
        files = counted(len(done.files), "file")
        say(f"{done.deck.name}: {files} in {short_path(done.folder)}", "green", bold=True)
        for line in done.advice:
            say(f"  {line}")
