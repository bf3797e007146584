"""`cardgen list`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli import decks, options
from cardgen.cli.terminal import plain, reporting, say, tell

if TYPE_CHECKING:
    from cardgen.model import Deck


def list_cards(
    name: options.OneDeck = None,
    style: Annotated[
        Literal["table", "json", "csv"], typer.Option("--format", help="How to list.")
    ] = "table",
    allow: options.Allow = None,
    sheet: options.WorkbookSheet = None,
) -> None:
    """Show every card of a deck, with its loops and defaults filled in."""
    with reporting():
        from cardgen.export import listing
        from cardgen.pipeline.decks import open_deck, sound

        deck = sound(open_deck(decks.one(name), allow or (), sheet))
        tell(deck.diagnostics)
        if style == "table":
            _table(deck)
        else:  # As bytes, so that a file gets UTF-8 whatever the terminal's encoding.
            typer.echo((listing.as_csv(deck) if style == "csv" else listing.as_list(deck)).encode(), nl=False)


def _table(deck: Deck) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    from cardgen.diagnostics import counted
    from cardgen.model import as_text

    columns = (
        Column("id", overflow="fold"),
        "kind",
        Column("count", justify="right"),
        Column("fields", overflow="fold"),
    )
    table = Table(*columns, box=None, pad_edge=False)
    for card in deck.cards:
        fields = "; ".join(f"{key}: {' '.join(as_text(value).split())}" for key, value in card.fields.items())
        table.add_row(*(Text(plain(cell)) for cell in (card.id, card.kind, str(card.count), fields)))
    Console(width=None if sys.stdout.isatty() else 200).print(table)
    say(f"{counted(deck.copies, 'card')}, {len(deck.cards):,} different.")
