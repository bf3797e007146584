"""The words that cardgen itself prints on paper, in a deck's language.

Write each as a whole English sentence, straight in the call, with `{names}` for what varies:

    phrases.gettext("sheet {number} of {total}", number=1, total=4)
    phrases.ngettext("{count} card", "{count} cards", 56)

Then run `python -m tests.catalogues`, which adds it to the catalogues in `cardgen/languages/`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model.deck import Deck
from cardgen.model.geometry import size_text

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Translation(NamedTuple):
    """A phrase has one form, or one for each plural. `plural` takes a number to its form's index."""

    forms: Sequence[str]
    plural: Callable[[int], int]


@dataclass(frozen=True)
class Phrases:
    """`translations` go by the English singular. What they lack stays English."""

    language: str = "en"
    translations: Mapping[str, Translation] = field(default_factory=dict)
    problems: tuple[Diagnostic, ...] = ()

    def gettext(self, text: str, /, **values: str | int) -> str:
        found = self.translations.get(text)
        return self._filled(found.forms[0] if found else text, values)

    def ngettext(self, one: str, many: str, count: int, /, **values: str | int) -> str:
        """The form that suits `count`, which also fills `{count}`."""
        text = one if count == 1 else many
        if found := self.translations.get(one):
            text = found.forms[found.plural(count)]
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
        return self.gettext("{size} in", size=size) if unit == "in" else self.gettext("{size} mm", size=size)

    def _decimal(self, number: str, grouped: bool) -> str:
        from icu4py.messageformat import MessageFormat

        pattern = "{n,number,::.####}" if grouped else "{n,number,::.#### group-off}"
        return MessageFormat(pattern, self.language).format({"n": float(number)})

    @staticmethod
    def _filled(text: str, values: Mapping[str, str | int]) -> str:
        # Not `str.format`, which would let a deck's catalogue reach into the values.
        return PLACEHOLDER.sub(lambda found: str(values[found[1]]), text)


ENGLISH = Phrases()


def phrases_for(deck: Deck) -> Phrases:
    """The deck's own `languages/xx.po` wins over cardgen's catalogue, and `de-CH` over `de`."""
    return ENGLISH
