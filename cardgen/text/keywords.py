"""A game's keywords in a text: each is set in bold, and one that is alone on its line gets its reminder."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardgen.diagnostics import Place
from cardgen.model.deck import Deck
from cardgen.model.language import REMINDER
from cardgen.model.values import Value

#: `$n` or `${n}` stands for a value, as in `Poison $n`.
PLACEHOLDER = re.compile(r"\$(?:([^\W\d]\w*)|\{(\w+)\})")
#: A keyword in one of these only names the card.
NAMING_FIELDS = ("title", "name", "type")
#: These stand for an amount, and never for a word.
_NAMES_OF_AMOUNTS = ("n", "num", "number", "amount", "count", "cost")
#: `2`, `+1/+1`, `X`, `2{coin}` or `2d6`, or a numeral such as `III` or `½`.
_AMOUNT = (
    r"(?:[+−-]?\d++(?:(?:[.,]|/[+−-]?)\d++)?|[A-Z](?!\w)|\{[\w-]++\})+"
    r"|[^\W\d]?\d\w*|[IVX]+|[¼-¾⅐-ↂ〇一二三四五六七八九十]+"
)
#: In scripts without spaces, a keyword always touches a letter.
_LETTER = r"(?:(?![\u0e00-\u1cff\u2e80-\ua4cf])\w)"
_AROUND_A_LONE_KEYWORD = " \t*.•-"


class Found(NamedTuple):
    """`reminder` is empty unless the keyword is alone on its line, which ends at `line_end`."""

    start: int
    end: int
    reminder: str
    line_end: int
    keyword: str


@dataclass(frozen=True, eq=False)
class Keywords:
    """`reminders` has the text for each keyword, as the deck gives both.

    `numbered` has each keyword and `$name` that some card gives a number.
    """

    reminders: Mapping[str, str]
    numbered: frozenset[tuple[str, str]] = frozenset()

    def takes_word(self, keyword: str, name: str) -> bool:
        return name.lower() not in _NAMES_OF_AMOUNTS and (keyword, name) not in self.numbered

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        """The longest first, so that `First Strike` wins over `Strike`."""
        return [(it, self._pattern(it)) for it in sorted(self.reminders, key=len, reverse=True)]

    def _pattern(self, keyword: str) -> re.Pattern[str]:
        first, *rest = map(re.escape, PLACEHOLDER.sub("\0", keyword).split("\0"))
        values = (
            rf"({_AMOUNT}|\w+)" if self.takes_word(keyword, it) else f"({_AMOUNT})" for it in _names(keyword)
        )
        return re.compile(first + "".join(value + words for value, words in zip(values, rest, strict=True)))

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
                keyword, values = self._use(match[0])
                is_alone = not rest.strip(_AROUND_A_LONE_KEYWORD)
                reminder = _filled(self.reminders[keyword], values) if is_alone else ""
                found.append(Found(match.start(), match.end(), reminder, end, keyword))
        return found

    def numbers_in(self, text: str) -> Iterator[tuple[str, str]]:
        """Each keyword and `$name` with a number, unless a word follows: `Protection from 2 attacks`."""
        for found in self.find(text):
            if not text[found.end : found.line_end].lstrip()[:1].isalpha():
                keyword, values = self._use(text[found.start : found.end])
                yield from ((keyword, name) for name, it in values.items() if it.lstrip("+−-")[0].isdigit())

    def _use(self, used: str) -> tuple[str, dict[str, str]]:
        """Which keyword this is, and the value of each of its names."""
        keyword, match = next(
            (name, it) for name, pattern in self._patterns if (it := pattern.fullmatch(used))
        )
        return keyword, dict(zip(_names(keyword), match.groups(), strict=True))


def keywords_of(deck: Deck) -> Keywords:
    """A `$name` that stands for a number on one card stands for no word on another."""
    plain = Keywords({**_still_in_first_language(deck), **deck.keywords})
    if not any(plain.takes_word(keyword, name) for keyword in plain.reminders for name in _names(keyword)):
        return plain
    texts = {text for card in deck.cards for value in card.fields.values() for text in _texts(value)}
    return Keywords(plain.reminders, frozenset(found for text in texts for found in plain.numbers_in(text)))


def _still_in_first_language(deck: Deck) -> dict[str, str]:
    """A text that is not translated yet keeps its reminders, though its keywords are translated."""
    if not deck.translation or not deck.keywords:
        return {}
    texts: set[str] = set()
    for card in deck.cards:
        for name in card.fields.keys() - NAMING_FIELDS:
            texts |= {*_texts(card.fields[name])} & {*_texts(card.untranslated.get(name, card.fields[name]))}
    first = keywords_of(deck.as_written)
    used = sorted({found.keyword for text in texts for found in first.find(text) if found.reminder})
    return {it: deck.catalogue.translate(REMINDER, first.reminders[it], Place(deck.source))[0] for it in used}


def _texts(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)


def _names(keyword: str) -> list[str]:
    return [bare or braced for bare, braced in PLACEHOLDER.findall(keyword)]


def _filled(reminder: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda name: values.get(name[1] or name[2], name[0]), reminder)
