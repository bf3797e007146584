"""`cardgen build`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import progress_bar, reporting, say, status_of, tell

if TYPE_CHECKING:
    from cardgen.pipeline.printing import PrintRun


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
    offset: options.Offset = None,
    printer: options.Printer = None,
    low_ink: options.LowInk = False,
    strict: options.Strict = False,
    force: options.Force = False,
    allow: options.Allow = None,
    sheet: options.WorkbookSheet = None,
) -> None:
    """Check a deck, and write its cards and rules as PDFs to print.

    A flag overrides the same key in the deck's `print:`.
    """
    with reporting():
        from cardgen.checks import BROKEN
        from cardgen.diagnostics import DeckError
        from cardgen.pipeline.corrections import by_hand
        from cardgen.pipeline.decks import open_deck, usage_error
        from cardgen.pipeline.printing import Order, build_deck

        flags = options.given(
            paper=paper, layout=layout, flip=flip, backs=backs, spacing=spacing, margin=margin, marks=marks
        )
        order = Order(flags, only or (), by_hand(offset), low_ink, strict, force, printer)
        status, taken = 0, set()
        for source in decks.many(names):
            try:
                deck = open_deck(source, allow or (), sheet)
                if deck.slug.lower() in taken:
                    message = f"two decks are named `{deck.slug}`, and one would overwrite the other"
                    raise usage_error(message, "Build them one at a time, each with its own `-o`.")
                taken.add(deck.slug.lower())
                with progress_bar() as progress:
                    run = build_deck(deck, output, order, progress)
            except DeckError as failure:
                tell(failure.diagnostics)
                errors = {item.code for item in failure.diagnostics if item.severity == "error"}
                offer = " To print it as it is, add --force." if errors == {BROKEN} else ""
                say(
                    f"Nothing was written.{offer or ' --strict lets warnings fail.' * (not errors)}", err=True
                )
                status = max(status, status_of(failure.diagnostics))
                continue
            tell(run.diagnostics)
            _advise(run)
    raise typer.Exit(status)


def _advise(run: PrintRun) -> None:
    from cardgen.diagnostics import counted, short_path
    from cardgen.geometry import PAPER_SIZES, size_text

    known = {size: name.title() for name, size in PAPER_SIZES.items()}
    paper = known.get(run.settings.paper) or size_text(*run.settings.paper)
    cards = counted(sum(card.count for card in run.cards), "card")
    sheets = counted(len({sheet.number for sheet in run.sheets}), f"{paper} sheet")
    say(f"{run.deck.name}: {cards} on {sheets}", "green", bold=True)
    say(f"  {short_path(run.files[0])}")
    for line in _how_to_print(run):
        say(f"    {line}")
    if run.correction:
        say(f"    {run.correction}")
    for path in run.files[1:]:
        say(f"  {short_path(path)}")


def _how_to_print(run: PrintRun) -> Iterator[str]:
    from cardgen.pipeline.printing import is_two_sided

    size, flip = "Print at actual size (100%)", f"{run.settings.flip} edge"
    fronts = sum(sheet.side == "front" for sheet in run.sheets)
    if is_two_sided(run.sheets, run.settings):
        yield f"{size}, two-sided, flipping on the {flip}. Or print one-sided, and glue each pair."
    elif run.settings.layout == "fold":
        yield f"{size}, one-sided. Fold each sheet on its line, glue, then cut."
    elif fronts < len(run.sheets):
        yield f"{size}, one-sided: first {_pages(1, fronts)}."
        yield f"Then turn the sheets over on their {flip}, and print {_pages(fronts + 1, len(run.sheets))}."
    else:
        yield f"{size}, one-sided."


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first} to {last}"
