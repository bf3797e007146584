"""Problems met while drawing, before it is known which line of the deck they belong to."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model import Card


class Finding(NamedTuple):
    """`about` is the text, name or colour at fault. Where a card's field holds it, that field is to blame."""

    diagnostic: Diagnostic
    about: str = ""

    def on(self, card: Card) -> Diagnostic:
        # A template that refuses a card is doing its job, so its own line is no help.
        own = None if self.diagnostic.code == "template-refused" else self.diagnostic.place
        place = card.place_of(self.about) or own or card.place
        return replace(self.diagnostic, place=place, cards=(card.id,))


def quoted(text: str) -> str:
    """The start of a text or a value, as one of several in a message."""
    text = " ".join(text.split())
    return f"`{text}`" if len(text) <= 24 else f"`{text[:21]}...`"
