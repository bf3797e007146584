"""Which decks a command line names."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path


def many(names: Sequence[str] | None) -> list[Path]:
    """The decks for a command that takes several."""
    from cardgen.pipeline.decks import find_decks

    return find_decks(names or ())


def one(name: str | None) -> Path:
    """The deck for a command that takes one. Raises DeckError if there are several to choose from."""
    from cardgen.diagnostics import usage_error
    from cardgen.pipeline.decks import find_decks

    found = find_decks([name] if name else ())
    if len(found) > 1:
        names = ", ".join(path.parent.name for path in found)
        raise usage_error("this command takes one deck, and there are several here", f"Name one of: {names}.")
    return found[0]
