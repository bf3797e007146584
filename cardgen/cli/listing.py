"""`cardgen list`."""

from __future__ import annotations

import sys
from typing import Annotated, Literal

import typer

from cardgen.cli.arguments import OneDeck
from cardgen.cli.terminal import inert, inert_json, one_line, say, tell
from cardgen.diagnostics import counted
from cardgen.model.deck import Deck, noun_for
from cardgen.options import Request

_NARROWEST = 24


def list_cards(
    request: Request,
    name: OneDeck = None,
    style: Annotated[
        Literal["table", "json", "csv"], typer.Option("--format", help="How to list.")
    ] = "table",
) -> None:
    """Show every card of a deck, with its loops and defaults filled in."""
    from cardgen.export import listing
    from cardgen.jobs.decks import find_deck, in_languages, open_deck, require_valid
    from cardgen.storage.decoding import for_excel

    deck, *others = map(
        require_valid, in_languages(open_deck(find_deck(name), request.loading), request.lang)
    )
    tell(dict.fromkeys(item for it in (deck, *others) for item in it.diagnostics))
    deck = listing.side_by_side(deck, others)
    if style == "table":
        _table(deck)
    else:  # As bytes, so that a file gets UTF-8 whatever the terminal's encoding.
        text = inert(listing.as_csv(deck)) if style == "csv" else inert_json(listing.as_list(deck))
        typer.echo(for_excel(text.encode()) if style == "csv" else text.encode(), nl=False)


def _table(deck: Deck) -> None:
    import shutil
    import textwrap

    from rich.cells import cell_len, set_cell_size

    from cardgen.export.listing import fields_text

    rows = [("id", "kind", "count", "fields")]
    rows += [(c.id, one_line(c.kind), str(c.count), one_line(fields_text(c.fields))) for c in deck.cards]
    ids, kinds, counts = (max(cell_len(row[column]) for row in rows) for column in range(3))
    indent = ids + kinds + counts + 6
    # In a pipe each card keeps to one line, for grep.
    room = shutil.get_terminal_size().columns - indent if sys.stdout.isatty() else 0
    for index, (name, kind, count, fields) in enumerate(rows):
        lines = textwrap.wrap(fields, room) if room >= _NARROWEST else [fields]
        start = f"{name:<{ids}}  {set_cell_size(kind, kinds)}  {count:>{counts}}  "
        say((start + f"\n{' ' * indent}".join(lines)).rstrip(), bold=not index)
    say(f"{counted(deck.copies, noun_for(deck.cards))}, {len(deck.cards):,} different.")
