"""One of cardgen's own phrases in another language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class PhraseForms(NamedTuple):
    """A phrase has one form, or one for each plural. `plural` takes a number to its form's index."""

    forms: Sequence[str]
    plural: Callable[[int], int]

    def form_for(self, count: int) -> str:
        return self.forms[min(self.plural(count), len(self.forms) - 1)]


#: By the English singular.
Translations = Mapping[str, PhraseForms]
