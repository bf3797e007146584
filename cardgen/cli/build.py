"""`cardgen build`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import changed_so_far, progress_bar, reporting, say, status_of, tell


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
    allow: options.Allow = None,
    sheet: options.Sheets = None,
    size: options.Size = None,
    template: options.Template = None,
    deck_list: options.DeckList = None,
) -> None:
    """Check a deck, and write its cards and rules as PDFs to print.

    A flag overrides the same key in the deck's `print:`.
    """
    with reporting():
        from cardgen.checks.codes import FORCIBLE
        from cardgen.cli.advice import advise
        from cardgen.diagnostics import DeckError, usage_error
        from cardgen.pipeline.build import BuildOptions, EarlierPrint, build_deck
        from cardgen.pipeline.corrections import parse_offset
        from cardgen.pipeline.decks import open_deck
        from cardgen.pipeline.records import open_record
        from cardgen.storage.output import noting_changes

        loading = options.loading(allow, sheet, size, template, deck_list)
        flags = options.given(
            paper=paper, layout=layout, flip=flip, backs=backs, spacing=spacing, margin=margin, marks=marks
        )
        sources, earlier = decks.many(names), None
        if new_look and since is None:
            raise usage_error(
                "`--new-look` goes with `--since`", "Leave it out: a full build has the new look."
            )
        if since is not None:
            if len(sources) > 1:
                raise usage_error(
                    "`--since` takes one deck, and there are several", "Name the deck to build."
                )
            earlier = EarlierPrint(open_record(since, low_ink, loading), Path(since))
        order = BuildOptions(
            flags, only or (), parse_offset(offset), low_ink, strict, force, printer, earlier, new_look
        )
        status, taken = 0, set()
        for source in sources:
            changed: list[Path] = []
            try:
                deck = open_deck(source, loading)
                if deck.slug.lower() in taken:
                    message = f"two decks are named `{deck.slug}`, and one would overwrite the other"
                    raise usage_error(message, "Build them one at a time, each with its own `-o`.")
                taken.add(deck.slug.lower())
                with progress_bar() as progress, noting_changes() as changed:
                    run = build_deck(deck, output, order, progress)
            except DeckError as failure:
                tell(failure.diagnostics)
                errors = {item.code for item in failure.diagnostics if item.severity == "error"}
                offer = " To print it as it is, add --force." if errors and errors <= FORCIBLE else ""
                offer = offer or " --strict lets warnings fail." * (not errors)
                nothing = f"Nothing was written{' for this deck' * (len(sources) > 1)}.{offer}"
                say(changed_so_far(changed) if changed else nothing, err=True)
                status = max(status, status_of(failure.diagnostics))
                continue
            tell(run.diagnostics)
            advise(run, output)
    raise typer.Exit(status)
