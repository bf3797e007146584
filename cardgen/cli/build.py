"""`cardgen build`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import changed_so_far, progress_bar, reporting, say, status_of, tell

if TYPE_CHECKING:
    from cardgen.diagnostics import Diagnostic


def build(
    names: options.Decks = None,
    output: options.Output = Path("output"),
    paper: options.Paper = None,
    layout: options.Layout = None,
    flip: options.Flip = None,
    backs: options.Backs = None,
    spacing: options.Spacing = None,
    margin: options.Margin = None,
    marks: options.Marks = None,
    only: options.Only = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="OLD", help="Also write a patch: only what changed since this PDF or deck."),
    ] = None,
    new_look: options.NewLook = False,
    offset: options.Offset = None,
    printer: options.Printer = None,
    low_ink: options.LowInk = False,
    strict: options.Strict = False,
    force: options.Force = False,
    lang: options.Languages = None,
    allow: options.Allow = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
    settings: options.Settings = None,
) -> None:
    """Check a deck, and write its cards and rules as PDFs to print.

    A flag overrides the same key in the deck's `print:`.
    """
    with reporting():
        from cardgen.cli.advice import advise
        from cardgen.diagnostics import DeckError, usage_error
        from cardgen.pipeline.build import BuildOptions, build_deck, earlier_print
        from cardgen.pipeline.corrections import parse_offset
        from cardgen.pipeline.decks import in_languages, open_deck, told_in
        from cardgen.pipeline.records import is_pdf
        from cardgen.storage.output import name_on_disk, noting_changes

        loading = options.loading(allow, sheet, size, template, deck_list, settings)
        flags = options.given(
            paper=paper, layout=layout, flip=flip, backs=backs, spacing=spacing, margin=margin, marks=marks
        )
        sources = decks.many(names)
        if new_look and since is None:
            raise usage_error(
                "`--new-look` goes with `--since`", "Leave it out: a full build has the new look."
            )
        if since is not None and len(sources) > 1:
            raise usage_error("`--since` takes one deck, and there are several", "Name the deck to build.")
        build_options = BuildOptions(
            flags, only or (), parse_offset(offset), low_ink, strict, force, printer, None, new_look
        )
        status, taken, which_deck = 0, set(), " for this deck" if len(sources) > 1 else ""
        for source in sources:
            try:
                editions = in_languages(open_deck(source, loading), lang)
                if (folder := name_on_disk(editions[0].slug)) in taken:
                    message = f"two decks are named `{editions[0].slug}`, and one would overwrite the other"
                    raise usage_error(message, "Build them one at a time, each with its own `-o`.")
                taken.add(folder)
            except DeckError as failure:
                status = max(status, _refuse(failure.diagnostics, [], which_deck))
                continue
            if since is not None and is_pdf(since) and len(editions) > 1:
                raise usage_error("a PDF is in one language", "Name that language after `--lang`.")
            for deck in editions:
                earlier = None if since is None else earlier_print(since, deck, low_ink, loading)
                changed: list[Path] = []
                try:
                    with progress_bar() as progress, noting_changes() as changed:
                        run = build_deck(deck, output, replace(build_options, since=earlier), progress)
                except DeckError as failure:
                    which = f"{which_deck} in `{deck.language}`" if len(editions) > 1 else which_deck
                    status = max(status, _refuse(told_in(deck, failure.diagnostics), changed, which))
                    continue
                tell(told_in(deck, run.diagnostics))
                advise(run, output)
    raise typer.Exit(status)


def _refuse(problems: tuple[Diagnostic, ...], changed: list[Path], which: str) -> int:
    """Tell why a build has failed, and return its exit status."""
    from cardgen.checks.codes import FORCIBLE

    tell(problems)
    errors = {item.code for item in problems if item.severity == "error"}
    if not errors:
        offer = " --strict lets warnings fail."
    else:
        offer = " To print it as it is, add --force." if errors <= FORCIBLE else ""
    say(changed_so_far(changed) if changed else f"Nothing was written{which}.{offer}", err=True)
    return status_of(problems)
