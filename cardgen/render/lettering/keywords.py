"""The deck's keywords in the spans of a text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.text.fonts import BOLD
from cardgen.text.keywords import Keywords
from cardgen.text.measure import Span, TextStyle


class CardKeywords(NamedTuple):
    """`names` are texts that only name the card, such as a title that happens to be a keyword."""

    keywords: Keywords
    reminders: bool
    names: frozenset[str]


def with_keywords(spans: Sequence[Span], card: CardKeywords, wraps: bool) -> Sequence[Span]:
    """A heading is left as it is, and only a text that `wraps` has room for reminders."""
    whole, first = "".join([text for text, _ in spans]), spans[0][1]
    if whole in card.names or first.family == "title":
        return spans
    marked: list[Span] = []
    at = 0
    for start, end, reminder, line_end, _ in card.keywords.find(whole):
        marked += _between(spans, at, start)
        keyword = list(_between(spans, start, end))
        marked += ((text, pen._replace(weight=max(pen.weight, BOLD))) for text, pen in keyword)
        at = end
        if reminder and card.reminders and wraps:
            marked += (*_between(spans, end, line_end), *_reminder(reminder, keyword[0][1], card))
            at = line_end
    return [*marked, *_between(spans, at, len(whole))] if marked else spans


def _reminder(text: str, pen: TextStyle, card: CardKeywords) -> Sequence[Span]:
    bracketed = text if text.startswith("(") else f"({text})"
    return with_keywords([(f" {bracketed}", pen._replace(italic=True, weight=400))], card, wraps=False)


def _between(spans: Sequence[Span], start: int, end: int) -> Iterator[Span]:
    offset = 0
    for text, pen in spans:
        if part := text[max(0, start - offset) : max(0, end - offset)]:
            yield part, pen
        offset += len(text)
