"""Problems met while drawing, before it is known which line of the deck they belong to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen import bundled
from cardgen.diagnostics import Diagnostic, Place, choices_hint, error
from cardgen.model.deck import Card

#: Jinja2 moves lines about, so each element of a template carries its own place in this attribute.
ORIGIN = "_at"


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
        return replace(self.diagnostic, place=place, cards=(card.id,), drawn_at=self.diagnostic.place)


def quoted(text: str) -> str:
    """The start of a text or a value, as one of several in a message."""
    text = " ".join(text.split())
    return f"`{text}`" if len(text) <= 24 else f"`{text[:21]}...`"


def shortened(value: str) -> str:
    return value if len(value) <= 40 else value[:37] + "..."


def bad_color(name: str, value: str, place: Place | None, palette: Mapping[str, str]) -> Finding:
    if not value:
        hint = "Give the card that field, or the kind a default for it."
        return Finding(error("bad-color", place, f"the colour for `{name}` is empty", hint))
    shown = f"`{shortened(value)}`"
    hint = choices_hint(value, palette) or "Write it as #rrggbb, or as a CSS name such as `teal`."
    cure = "Name each in `colors:`, or write it as #rrggbb or as a CSS name such as `teal`."
    problem = error("bad-color", place, f"{shown} is not a colour", hint)
    return Finding(problem.or_several(shown, "{} are not colours", cure), value)
