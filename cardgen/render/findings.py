"""Problems met while drawing, before it is known which line of the deck they belong to."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from cardgen import bundled
from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Card


class Finding(NamedTuple):
    """`about` is the text, name or colour at fault. Where a card's field holds it, that field is to blame."""

    diagnostic: Diagnostic
    about: str = ""

    def on(self, card: Card) -> Diagnostic:
        code, own = self.diagnostic.code, self.diagnostic.place
        built_in = own is not None and own.file.parent == bundled.TEMPLATES
        # The template's own line is no help where it refuses a card, or where the user cannot edit it.
        if code == "template-refused" or (built_in and self.about):
            own = None
        place = card.place_of(self.about) or own or card.place
        return replace(self.diagnostic, place=place, cards=(card.id,))


def quoted(text: str) -> str:
    """The start of a text or a value, as one of several in a message."""
    text = " ".join(text.split())
    return f"`{text}`" if len(text) <= 24 else f"`{text[:21]}...`"
