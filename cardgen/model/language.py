"""Words in another language: a deck's catalogue, and the phrases that cardgen itself prints on paper.

Write each phrase as a whole English sentence, straight in the call, with `{names}` for what varies:

    phrases.gettext("sheet {number} of {total}", number=1, total=4)
    phrases.ngettext("{count} card", "{count} cards", 56)

A `# Translators:` comment on the line above goes into the catalogues.
Then run `python -m tests.catalogues`, which adds it to the catalogues in `cardgen/languages/`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic, Place
from cardgen.model.geometry import size_text

#: The contexts of the words that are not on a card. A card's words have their field's name as their context.
NAME, CREDIT, KIND, KEYWORD = "(name)", "(credit)", "(kind)", "(keyword)"
REMINDER, TEMPLATE, RULEBOOK = "(reminder)", "(template)", "(rulebook)"

#: What is put around a text to find out whether it is printed: a character of the planes for private use.
MARK = re.compile("[\U000f0000-\U0010ffff]")
#: `$name`, `${name}`, `{{ expression }}`, `{icon}`, and the address of a picture or a link.
_NOT_WORDS = re.compile(r"\$\{?\w[\w.]*+\}?|\{\{[^{}]*+\}\}|\{[\w$.-]++\}|\]\([^()]*+\)")
PLACEHOLDER = re.compile(r"\{(\w+)\}")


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


class PhraseForms(NamedTuple):
    """A phrase has one form, or one for each plural. `plurals` has the form's index for 0 to 199."""

    forms: Sequence[str]
    plurals: Sequence[int]

    def form_for(self, count: int) -> str:
        # Every language's rule repeats itself from 100 on.
        index = self.plurals[min(count, 100 + count % 100)]
        return self.forms[min(index, len(self.forms) - 1)]


#: By the English singular.
Translations = Mapping[str, PhraseForms]


@dataclass(frozen=True)
class Phrases:
    """What `translations` lack stays English. `problems` are the faults of the catalogues."""

    language: str = "en"
    translations: Translations = field(default_factory=dict)
    problems: tuple[Diagnostic, ...] = ()

    def gettext(self, text: str, /, **values: str | int) -> str:
        found = self.translations.get(text)
        return self._filled(found.forms[0] if found else text, values)

    def ngettext(self, one: str, many: str, count: int, /, **values: str | int) -> str:
        """The form that suits `count`, which also fills `{count}`."""
        text = one if count == 1 else many
        if found := self.translations.get(one):
            text = found.form_for(count)
        return self._filled(text, {"count": self.number(count), **values})

    def number(self, number: int) -> str:
        """`1,200`, or in German `1.200`."""
        return self._decimal(str(number), True) if self.translations else f"{number:,}"

    def size(self, *lengths: float) -> str:
        """`2.5 x 3.5 in`, or in German `2,5 × 3,5 Zoll`."""
        if not self.translations:
            return size_text(*lengths)
        numbers, unit = size_text(*lengths).rsplit(" ", 1)
        size = " × ".join(self._decimal(number, False) for number in numbers.split(" x "))
        # Translators: a size such as 63 × 88, in inches or in millimetres.
        return self.gettext("{size} in", size=size) if unit == "in" else self.gettext("{size} mm", size=size)

    def listing(self, items: Sequence[str], most: int) -> str:
        """`a, b and c`, cut short after `most` items."""
        if len(items) > most + 1:
            # Translators: the end of a list that is cut short.
            items = [*items[:most], self.ngettext("{count} more", "{count} more", len(items) - most)]
        if len(items) < 2:
            return "".join(items)
        return self.gettext("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])

    def ranks(self) -> dict[str, str]:
        """What the corner of a playing card shows, by its English letter."""
        return {
            # Translators: the letter in the corner of an ace.
            "A": self.gettext("A"),
            # Translators: the letter in the corner of a jack.
            "J": self.gettext("J"),
            # Translators: the letter in the corner of a queen.
            "Q": self.gettext("Q"),
            # Translators: the letter in the corner of a king.
            "K": self.gettext("K"),
            # Translators: it runs down the edge of a joker, with room for 7 letters.
            "Joker": self.gettext("JOKER"),
        }

    def _decimal(self, number: str, grouped: bool) -> str:
        from icu4py.messageformat import MessageFormat

        pattern = "{n,number,::.####}" if grouped else "{n,number,::.#### group-off}"
        return MessageFormat(pattern, self.language).format({"n": float(number)})

    @staticmethod
    def _filled(text: str, values: Mapping[str, str | int]) -> str:
        # Not `str.format`, which would let a deck's catalogue reach into the values.
        return PLACEHOLDER.sub(lambda found: str(values[found[1]]), text)


ENGLISH = Phrases()


def field_suffix(language: str) -> str:
    """`_de`, or `_pt_br`."""
    return "_" + language.lower().replace("-", "_")
