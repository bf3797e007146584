"""`cardgen pull`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from cardgen.cli.arguments import OneDeck
from cardgen.cli.terminal import one_line, say
from cardgen.diagnostics import has_errors, short_path
from cardgen.options import Request

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

_COLORS = {"Added": "green", "Changed": "yellow", "Removed": "red"}
_MOST_CARDS = 40


def pull(
    request: Request,
    deck: OneDeck = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a file although it was edited here.")
    ] = False,
) -> None:
    """Download each online sheet that the deck names with `from`, and say which cards changed."""
    from cardgen.editing.pulling import changed_cards
    from cardgen.jobs.decks import find_deck
    from cardgen.jobs.pull import download, links_of, rewrites
    from cardgen.loader import read_deck
    from cardgen.storage.output import rewrite_files

    source = find_deck(deck)
    downloads = download(links_of(source))
    files = rewrites(source.parent, downloads, overwrite)
    before, _ = read_deck(source, request.loading)
    rewrite_files(source.parent, files)
    for link in downloads:
        verb = "pulled" if link.path in files else "no change"
        say(f"{one_line(short_path(link.path))}: {verb} from {link.address.host}")
    after, problems = read_deck(source, request.loading)
    if after:
        _tell(changed_cards(before, after))
    if has_errors(problems):
        say("The deck has errors or questions. `cardgen check` lists them.", "yellow")


def _tell(changes: Mapping[str, Sequence[str]]) -> None:
    for verb, cards in changes.items():
        say(f"{verb} ({len(cards):,})", _COLORS[verb], bold=True)
        for card in cards[:_MOST_CARDS]:
            say(f"  {one_line(card)}")
        if len(cards) > _MOST_CARDS:
            say(f"  and {len(cards) - _MOST_CARDS:,} more")
    if not changes:
        say("No card differs.")
