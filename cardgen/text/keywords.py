"""A game's keywords in a text: each is set in bold, and one that is alone on its line gets its reminder."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

#: `$n` or `${n}` stands for a number, an `X`, or icons, as in `Poison $n`.
PLACEHOLDER = re.compile(r"\$(?:([^\W\d]\w*)|\{(\w+)\})")
_VALUE = r"((?:[+−-]?\d+(?:[.,/]\d+)?|[A-Z](?!\w)|\{[\w-]+\})+|\w+)"
#: In scripts without spaces, a keyword always touches a letter.
_LETTER = r"(?:(?![\u0e00-\u1cff\u2e80-\ua4cf])\w)"
_AROUND_A_LONE_KEYWORD = " \t*.•-"


class Found(NamedTuple):
    """`reminder` is empty unless the keyword is alone on its line, which ends at `line_end`."""

    start: int
    end: int
    reminder: str
    line_end: int


@dataclass(frozen=True, eq=False)
class Keywords:
    """`reminders` has the text for each keyword, as the deck gives both."""

    reminders: Mapping[str, str]

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        """The longest first, so that `First Strike` wins over `Strike`."""
        typed = sorted(self.reminders, key=len, reverse=True)
        parts = ([re.escape(it) for it in PLACEHOLDER.sub("\0", keyword).split("\0")] for keyword in typed)
        return [(keyword, re.compile(_VALUE.join(own))) for keyword, own in zip(typed, parts, strict=True)]

    @cached_property
    def _any(self) -> re.Pattern[str]:
        either = "|".join(pattern.pattern for _, pattern in self._patterns)
        return re.compile(rf"\{{[\w-]+\}}|(?<!{_LETTER})(?P<keyword>{either})(?!{_LETTER})")

    def find(self, text: str) -> list[Found]:
        found = []
        for match in self._any.finditer(text):
            if match["keyword"]:
                start, end = text.rfind("\n", 0, match.start()) + 1, (text + "\n").index("\n", match.end())
                rest = text[start : match.start()] + text[match.end() : end]
                reminder = "" if rest.strip(_AROUND_A_LONE_KEYWORD) else self._reminder(match[0])
                found.append(Found(match.start(), match.end(), reminder, end))
        return found

    def _reminder(self, used: str) -> str:
        keyword, match = next(
            (name, it) for name, pattern in self._patterns if (it := pattern.fullmatch(used))
        )
        values = dict(zip((a or b for a, b in PLACEHOLDER.findall(keyword)), match.groups(), strict=True))
        return PLACEHOLDER.sub(lambda name: values.get(name[1] or name[2], name[0]), self.reminders[keyword])
