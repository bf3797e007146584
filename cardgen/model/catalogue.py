"""The translations of a deck's words into one language."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.diagnostics import Place

#: The contexts of the words that are not on a card. A card's words have their field's name as their context.
NAME, CREDIT, KIND, KEYWORD = "(name)", "(credit)", "(kind)", "(keyword)"
REMINDER, TEMPLATE, RULEBOOK = "(reminder)", "(template)", "(rulebook)"

#: What is put before a text to find out whether it is printed: a character of the planes for private use.
MARK = re.compile("[\U000f0000-\U0010ffff]")
#: `$name`, `${name}`, `{{ expression }}`, `{icon}`, and the address of a picture or a link.
_NOT_WORDS = re.compile(r"\$\{?\w[\w.]*+\}?|\{\{[^{}]*+\}\}|\{[\w$.-]++\}|\]\([^()]*+\)")


class Phrase(NamedTuple):
    """A text as it was typed, without the space around it."""

    context: str
    text: str


class CatalogueEntry(NamedTuple):
    """One that `is_outdated` is gettext's "fuzzy". It is not printed until someone has looked at it."""

    text: str
    place: Place
    is_outdated: bool = False


def has_words(text: str) -> bool:
    return any(map(str.isalpha, _NOT_WORDS.sub("", text)))


@dataclass(frozen=True)
class Catalogue:
    entries: Mapping[Phrase, CatalogueEntry] = field(default_factory=dict)

    def entry(self, phrase: Phrase) -> CatalogueEntry | None:
        """An entry without a context serves for all."""
        return self.entries.get(phrase) or self.entries.get(Phrase("", phrase.text))

    def translate(self, context: str, text: str, place: Place) -> tuple[str, Place]:
        """What to print for a text, and where that stands."""
        core = text.strip()
        found = self.entry(Phrase(context, core))
        if found is None or found.is_outdated:
            return text, place
        return text.replace(core, found.text, 1), found.place

    def template_words(self) -> list[tuple[str, str]]:
        """The part of it that templates depend on."""
        usable = ((phrase, it) for phrase, it in self.entries.items() if not it.is_outdated)
        return sorted((phrase.text, it.text) for phrase, it in usable if phrase.context in (TEMPLATE, ""))
